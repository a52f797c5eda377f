"""A program that reads a `Printout` as JSON from its standard input, and writes a PDF to its output.

The program imports nothing from the bot, so that it starts quickly. A player's text reaches Typst only as
data, and so is never read as markup.
"""

import json
import sys
from pathlib import Path
from typing import Any

import typst

_LAYOUT = Path(__file__).with_name("sheet.typ")
_OWN_FONTS = Path(sys.prefix) / "share" / "fonts"  # where `make` puts fonts, in the virtual environment

_MOST_PAGES = 2
_TYPE_SIZES = (10.5, 9.5, 8.5, 7.5)  # in points

_MARKERS = "\ufdd0\ufdd1\ufdd2\ufdd3\ufdd4"  # of emphasis, as in core/text.py; the layout reads them
_IN_NO_FONT = "\U0010fffd"  # a character for private use
# Draws each of some characters on a page of its own.
_SPECIMEN = b"""
#set page(width: 40pt, height: 40pt, margin: 10pt)
#set text(dir: ltr)
#for character in json(bytes(sys.inputs.characters)) { page(character) }
"""


def typeset(printout: dict[str, Any]) -> bytes:
    """Use the largest type with which the sheet fits on two pages. A sheet that never fits runs on."""
    fonts = typst.Fonts(font_paths=[_OWN_FONTS])
    printout_json = json.dumps(printout, ensure_ascii=False)
    missing = _characters_without_font(printout_json, fonts)
    codes = {ord(character): f"[U+{ord(character):04X}]" for character in missing}
    inputs = {"printout": printout_json.translate(codes), "has-missing-characters": json.dumps(bool(missing))}

    for size in _TYPE_SIZES:
        compiler = typst.Compiler(_LAYOUT, font_paths=fonts, sys_inputs=inputs | {"type-size": str(size)})
        page_count = json.loads(compiler.query("<page-count>", field="value", one=True))
        if page_count <= _MOST_PAGES:
            break
    pdf = compiler.compile(format="pdf")
    assert isinstance(pdf, bytes)
    return pdf


def _characters_without_font(text: str, fonts: typst.Fonts) -> list[str]:
    """The characters that Typst could draw only as an empty box.

    Typst does not report such characters. So each character is drawn, and compared with the drawing of a
    character that no font has.
    """
    characters = sorted(character for character in set(text) - set(_MARKERS) if not character.isascii())
    if not characters:
        return []
    inputs = {"characters": json.dumps([_IN_NO_FONT, *characters])}
    drawings = typst.Compiler(_SPECIMEN, font_paths=fonts, sys_inputs=inputs).compile(format="svg")
    assert isinstance(drawings, list)
    empty_box = drawings[0]
    drawn = zip(characters, drawings[1:], strict=True)
    return [character for character, drawing in drawn if drawing == empty_box]


if __name__ == "__main__":
    sys.stdout.buffer.write(typeset(json.load(sys.stdin.buffer)))
