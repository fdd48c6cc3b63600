"""Small PDF and DOCX files."""

import io

import docx
import pypdf
from pypdf.generic import DecodedStreamObject, DictionaryObject, NameObject


def pdf(*pages, password=None):
    """Each page is a list of lines."""
    writer = pypdf.PdfWriter()
    font = {"/Type": "/Font", "/Subtype": "/Type1", "/BaseFont": "/Helvetica"}
    fonts = {NameObject("/F"): DictionaryObject({NameObject(k): NameObject(v) for k, v in font.items()})}
    for lines in pages:
        page, stream = writer.add_blank_page(595, 842), DecodedStreamObject()
        page[NameObject("/Resources")] = DictionaryObject({NameObject("/Font"): DictionaryObject(fonts)})
        shown = "".join(f"({line}) Tj T* " for line in lines)
        stream.set_data(f"BT /F 11 Tf 14 TL 50 800 Td {shown}ET".encode())
        page.replace_contents(stream)
        page.compress_content_streams()
    if password:
        writer.encrypt(password)
    writer.write(file := io.BytesIO())
    return file.getvalue()


def word(title, *paragraphs):
    document = docx.Document()
    document.add_heading(title)
    for paragraph in paragraphs[:-1]:
        document.add_paragraph(paragraph)
    document.add_table(1, 1).cell(0, 0).text = paragraphs[-1]
    document.save(file := io.BytesIO())
    return file.getvalue()
