"""Drawing a printout, whatever its text. The non-Latin names need the fonts that `make test` fetches."""

import subprocess
import sys
from io import BytesIO

import pytest
from pypdf import PdfReader

from bot.core.printed_sheet import Block, Figure, Paragraph, PrintedSheet, Printout
from bot.core.text import bold, italic
from bot.ui.pdf.drawing import draw
from tests.support.pdf import pages_of

NO_FONT = "has no font for"


def drawn(*paragraphs, name="Wenna"):
    sheet = PrintedSheet(name, "Level 1", [[Figure("HP", "9/18")], []], [Block("Notes", list(paragraphs))])
    return draw(Printout("A game", "A campaign", sheet, followers=[]))


def test_names_in_left_to_right_scripts_are_read_back_whole():
    names = [
        "Siân Łukasz Nguyễn Þór",
        "Ярослава Їжак",
        "Ἀριάδνη",
        "李小龍",
        "さくらカタナ",
        "김민준",
        "สมชาย",
        "🐭",
    ]
    [page] = pages_of(drawn(*[Paragraph(name) for name in names]))
    assert [name for name in names if name not in page] == []
    assert NO_FONT not in page


@pytest.mark.parametrize("name", ["ليلى", "שרה", "कमला"])
def test_names_that_are_shaped_or_reordered_keep_their_letters(name):
    """A PDF holds such letters in the order of drawing, and readers differ in how they restore the order."""
    pdf = drawn(name=name)
    [page] = pages_of(pdf)
    assert name in page or name[::-1] in page
    assert NO_FONT not in page
    assert PdfReader(BytesIO(pdf)).metadata.title == name


def test_a_character_that_no_font_has_is_printed_as_its_number_and_explained():
    [page] = pages_of(drawn(name="Zoë\U0010fff0"))
    assert "Zoë[U+10FFF0]" in page and NO_FONT in page


def test_typed_text_is_never_markup_and_emphasis_leaves_no_marks():
    typed = '#panic("no") $x$ *b* _i_ \\ // <tag> @ref -- ]'
    [page] = pages_of(drawn(Paragraph(text=typed), Paragraph(text=f"{bold('Dazed')}: {italic('slow')}")))
    assert typed in page and "Dazed: slow" in page and NO_FONT not in page


@pytest.mark.parametrize(("paragraph_count", "fits"), [(220, True), (900, False)])
def test_the_type_shrinks_to_fit_two_pages_and_a_longer_sheet_loses_nothing(paragraph_count, fits):
    lines = [f"Item {number}." for number in range(paragraph_count)]
    pages = pages_of(drawn(*[Paragraph(text=line) for line in lines]))
    assert (len(pages) <= 2) == fits
    assert [line for line in lines if line not in " ".join(pages)] == []


def test_the_bots_own_process_never_imports_typst():
    program = """
import sys
from bot.core.printed_sheet import PrintedSheet, Printout
from bot.ui.pdf.drawing import draw
assert draw(Printout("", "", PrintedSheet("Wenna", ""), [])).startswith(b"%PDF")
assert "typst" not in sys.modules
"""
    subprocess.run([sys.executable, "-c", program], check=True)
