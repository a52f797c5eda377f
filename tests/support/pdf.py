"""Reading a PDF back."""

from io import BytesIO

from pypdf import PdfReader


def pages_of(pdf):
    """The text of each page, on one line."""
    return [" ".join(page.extract_text().split()) for page in PdfReader(BytesIO(pdf)).pages]


async def downloaded(player, character=None):
    """The pages of the PDF that a player gets from a sheet's Download button."""
    options = {}
    if character:
        options["character"] = character
    card = await player.press(await player.do("sheet", **options), "Download")
    assert card.private
    [file] = card.messages[0].sent.attachments
    assert file.filename.isascii() and file.filename.endswith(".pdf")
    return pages_of(await file.read())
