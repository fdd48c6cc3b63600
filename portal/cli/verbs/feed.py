import click


@click.command(epilog="Example: nutgraf feed --json feed.xml")
@click.argument("files", nargs=-1, required=True, metavar="FEED...")
@click.option("--json", "as_json", is_flag=True, help="Answer one line of JSON a file.")
def feed(files: tuple[str, ...], as_json: bool) -> None:
    """List the entries of saved feeds. Each may be RSS, Atom, JSON Feed or a news sitemap."""
    from ingest.feeds import parse_feed
    from portal.cli.saved_files import answer_each

    def read(body: bytes) -> tuple[dict[str, object], str]:
        entries = parse_feed(body).entries
        dates = [entry.published.isoformat() if entry.published else None for entry in entries]
        rows = [
            {"title": entry.title, "link": entry.link, "published": date}
            for entry, date in zip(entries, dates, strict=True)
        ]
        return {"entries": rows}, "\n".join(
            f"{row['published'] or '-'}\t{row['title']}\t{row['link']}" for row in rows
        )

    answer_each(files, read, as_json)
