import click


@click.command(epilog="Example: nutgraf extract --json page.html")
@click.argument("files", nargs=-1, required=True, metavar="PAGE...")
@click.option("--json", "as_json", is_flag=True, help="Answer one line of JSON a file.")
def extract(files: tuple[str, ...], as_json: bool) -> None:
    """Print the headline and useful text of saved web pages."""
    from ingest import extraction
    from portal.cli.saved_files import answer_each
    from summarizer.errors import Refusal

    def read(body: bytes) -> tuple[dict[str, object], str]:
        page = extraction.extract(body)
        if not page.text:
            raise Refusal("No article text was found. Is it a web page?")
        return {"title": page.title, "text": page.text}, f"{page.title}\n\n{page.text}".strip()

    answer_each(files, read, as_json)
