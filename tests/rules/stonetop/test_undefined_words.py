"""What a card calls undefined marks can be typed back, as can the book's own word."""

import pytest

from bot.games.stonetop.content.listed_gear import UNDEFINED, UNDEFINED_SMALL
from bot.games.stonetop.gear.undefined_marks import undefined_words


@pytest.mark.parametrize("count", [1, 4])
@pytest.mark.parametrize("name", [UNDEFINED, UNDEFINED_SMALL])
def test_a_cards_words_and_the_books_word_mean_the_same_marks(village, name, count):
    for typed in (undefined_words(name, count), f"{count} {name}"):
        village.outfit("Rhianna", f"supplies, {typed}")
        [_, mark] = village["Rhianna"].last_outfit
        assert (mark.name, mark.count) == (name, count)
