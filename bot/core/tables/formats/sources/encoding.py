"""Turning a file's bytes into text."""

import re
from dataclasses import dataclass

from bot.core.refusal import Refusal

NOT_A_TABLE = (
    "I cannot read that kind of file. Save the table as CSV UTF-8 or xlsx, "
    "or as TSV, Markdown or plain text in UTF-8."
)
NOT_UNICODE = (
    "The file was read as Windows-1252, and not as Unicode. If any letter or sign looks wrong, save the file "
    "again as “CSV UTF-8” in a spreadsheet, or with the encoding “UTF-8” in a text editor."
)

_WINDOWS_1252 = "cp1252"
# A short table has too little text to tell other code pages apart.
_ENCODINGS = ["utf_8", "utf_16", "utf_32", _WINDOWS_1252]
_CHARACTERS_PER_STRAY_CODE = 100  # a text may have one control character, and one more for each so many
# NUL as padding, and the mark that old programs put at the end of a file.
_END_OF_FILE_CODES = "\x00\x1a"
_BYTE_ORDER_MARK = "\ufeff"

# The start of a PDF, RTF, XML or HTML file, or of nested JSON lists: `%PDF-1.7`, `<html>`, `[[1, 2]]`.
_OTHER_FORMAT = re.compile(r"\s*(%PDF|\{\\rtf|<\?xml|<!doctype|<html|<table|\[\s*\[)", re.IGNORECASE)
# A character that is common in a binary file and has no place in text, such as NUL.
_CONTROL_CHARACTER = re.compile("[\x00-\x08\x0e-\x19]")
# A colour code in text that was copied from a terminal: the escape character and then `[32m`.
_TERMINAL_COLOUR = re.compile(r"\x1b\[[0-9;]*m")


@dataclass(frozen=True)
class DecodedFile:
    text: str
    is_unicode: bool


def decode(data: bytes) -> DecodedFile:
    from charset_normalizer import from_bytes

    # An empty sample keeps the library from judging by how the text looks, so bytes that are valid Unicode
    # are read as Unicode. Judged by looks, a short list with `£3` in UTF-8 can be read as `Â£3`.
    match = from_bytes(data, cp_isolation=_ENCODINGS, steps=1, chunk_size=0).best()
    if match is None:
        raise Refusal(NOT_A_TABLE)
    return DecodedFile(str(match), is_unicode=match.encoding != _WINDOWS_1252)


def tidy_text(text: str) -> str:
    """Remove stray codes and make the line endings alike. Refuse text that is another kind of file."""
    text = text.replace(_BYTE_ORDER_MARK, "").rstrip(_END_OF_FILE_CODES)
    text = _TERMINAL_COLOUR.sub("", text)
    cleaned, control_characters = _CONTROL_CHARACTER.subn("", text)
    is_binary = control_characters > 1 + len(text) // _CHARACTERS_PER_STRAY_CODE
    if is_binary or _OTHER_FORMAT.match(text):
        raise Refusal(NOT_A_TABLE)
    return cleaned.replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n")
