"""The Moves button and the PDF's data, for a character who has every move of a playbook."""

from contextlib import suppress
from dataclasses import asdict

import pytest

from bot.common import sheet_download, sheet_moves
from bot.core.card import Card, Form, Shortcut
from bot.core.refusal import Refusal
from bot.core.text import plain
from bot.games.stonetop.content.playbook import playbooks
from bot.games.stonetop.state import Hero
from tests.support.dice import SeededDice
from tests.support.paper import PLAYER, labels


def veteran(band, playbook):
    """Give Ann a whole playbook, and return its entries."""
    book = playbooks()[playbook]
    moves, possessions = book.entries("moves"), book.entries("possessions")
    background = book.entries("backgrounds")[0]
    band.join("Ann", playbook, level=8)

    def write_everything_down(turn):
        hero = turn.any_character(Hero, "Ann")
        hero.background = background.name
        hero.moves = [move.name for move in moves]
        hero.specials = [possession.name for possession in possessions]

    band.play(write_everything_down)
    return [background, *moves, *possessions]


def pages_of_moves(band):
    turn, hero_id = band.turn(), band["Ann"].id
    pages = [sheet_moves.show(turn, f"{hero_id}:0")]
    while "Next" in labels(pages[-1]):
        pages.append(sheet_moves.show(turn, f"{hero_id}:{len(pages)}"))
    return pages


@pytest.mark.parametrize("playbook", playbooks())
def test_every_entry_is_printed_with_its_text(band, playbook):
    entries = veteran(band, playbook)
    printout = asdict(sheet_download.printout_of(band.turn(), band["Ann"]))
    texts = {}
    for block in printout["character"]["blocks"]:
        texts |= {paragraph["name"]: paragraph["text"] for paragraph in block["paragraphs"]}
    assert [entry.name for entry in entries if entry.about not in texts[entry.name]] == []


@pytest.mark.slow
@pytest.mark.parametrize("playbook", playbooks())
def test_every_entry_is_listed_and_each_button_makes_its_move_or_refuses(band, playbook):
    entries = veteran(band, playbook)
    pages = pages_of_moves(band)
    rows = [row for page in pages for row in page.rows]
    headings = {plain(row.text): row for row in rows}
    assert [entry.name for entry in entries if entry.name not in headings] == []
    assert [entry.name for entry in entries if entry.stat and not headings[entry.name].controls] == []

    replies = []
    for row in rows:
        for button in row.controls:
            assert isinstance(button, Shortcut)
            turn = band.turn(PLAYER, SeededDice(1))
            with suppress(Refusal):
                replies.append(sheet_moves.make(turn, button.argument))
    assert replies and all(isinstance(reply, Card | Form) for reply in replies)
