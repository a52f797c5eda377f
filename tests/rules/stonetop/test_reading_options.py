"""Read them, which shows the options of a playbook's question a page at a time."""

import pytest

from bot.core.refusal import Refusal
from bot.core.text import plain
from tests.support.paper import labels, offered


def test_the_pages_hold_every_move_of_the_menu_once(band):
    band.join("Ann", "Heavy", xp=8)
    panel = band.move("Level Up", who="Ann")
    pages = [band.press(panel, "Read them")]
    while "Next" in labels(pages[-1]):
        pages.append(band.press(pages[-1], "Next"))

    summaries = []
    for page in pages:
        summaries += page.lines
    assert len(pages) > 1 and all(page.private for page in pages)
    assert [plain(summary).partition(":")[0] for summary in summaries] == offered(panel)
    assert band.press(pages[1], "Previous").lines == pages[0].lines


def test_a_page_is_not_turned_after_the_move_is_chosen(band):
    band.join("Ann", "Heavy", xp=8)
    panel = band.move("Level Up", who="Ann")
    first_page = band.press(panel, "Read them")
    band.answer(panel, "Carved Out of Wood")
    with pytest.raises(Refusal, match="answered"):
        band.press(first_page, "Next")
