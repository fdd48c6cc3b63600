"""The paragraphs of a Word document."""

import io
import zipfile

import docx

from summarizer.errors import Refusal

MOST_UNPACKED_BYTES = 20_000_000
# Tracked insertions and links count; deletions, and the spare copy that Word keeps of a text box, do not.
PARAGRAPHS = ".//w:p[not(ancestor::*[local-name() = 'Fallback'])]"
RUNS = "./w:r | ./*[not(self::w:r or self::w:del or self::w:moveFrom)]//w:r"


def read_docx(content: bytes) -> tuple[str, str]:
    """The first heading is the title. Headings are not sentences, so the text leaves them out."""
    headings: list[str] = []
    paragraphs: list[str] = []
    try:
        document = docx.Document(_markup_only(content))
        heading_styles = {
            style.style_id for style in document.styles if (style.name or "").startswith(("Heading", "Title"))
        }
        for paragraph in document.element.body.xpath(PARAGRAPHS):
            if text := "".join(run.text for run in paragraph.xpath(RUNS)):
                (headings if paragraph.style in heading_styles else paragraphs).append(text)
    except Refusal:
        raise
    except Exception as error:  # a damaged file can raise nearly anything
        raise Refusal("This is not a DOCX file, or it is damaged or has a password.") from error
    return next(iter(headings), ""), "\n".join(paragraphs)


def _markup_only(content: bytes) -> io.BytesIO:
    """An unpacked copy with its pictures emptied, which cannot hold more than the archive declares."""
    copy = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(content)) as packed, zipfile.ZipFile(copy, "w") as unpacked:
        members = {member.filename: member for member in packed.infolist()}
        sizes = {name: one.file_size for name, one in members.items() if name.endswith((".xml", ".rels"))}
        if sum(sizes.values()) > MOST_UNPACKED_BYTES:
            raise Refusal(
                f"It unpacks to more than {MOST_UNPACKED_BYTES // 1_000_000} MB, which is the limit."
            )
        for name, member in members.items():
            if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
                raise zipfile.BadZipFile("Word uses no other compression, and zipfile bounds no other")
            with packed.open(member) as part:
                unpacked.writestr(name, part.read(sizes.get(name, 0)))
    return copy
