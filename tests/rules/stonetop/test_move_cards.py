"""How a move's card is laid out, and the line of fiction that a player can put on it."""

import pytest

from bot.core.refusal import Refusal
from bot.core.text import plain
from bot.games.stonetop.characters.counts import CounterChanged
from bot.games.stonetop.content.books import MOVES
from bot.games.stonetop.content.playbook import makeable
from bot.games.stonetop.effects import library
from bot.games.stonetop.effects.effect_used import EffectUsed
from bot.games.stonetop.moves.rolled_move import RolledMove
from bot.games.stonetop.outcomes import Tier
from tests.support.paper import FRIEND, GM, words

SAID = "I lean over the edge."


def lines(card):
    return [plain(line) for line in card.lines if line]


def posted_fiction(card):
    """How many times the table is shown the line of fiction."""
    public_cards = [posted for posted in (card, *card.then) if not posted.private]
    return sum(words(posted).count(SAID) for posted in public_cards)


# The layout


def test_the_outcome_leads_and_the_dice_are_the_working(village):
    card = village.move("Seek Insight", [6, 2, 2], mode="advantage")
    assert card.outcome == "Strong hit · 10"
    assert [plain(line) for line in card.working] == ["3d6 [6, 2, 2] +2 WIS = 10", "advantage: called for"]


def test_an_outcome_that_the_total_would_not_give_is_shown_without_the_total(band):
    band.join("Ann", "Fox")
    card = band.move("Know Things", [3, 3], who="Ann")
    band.adjust(card, "Count it as 10+")
    [roll] = band.turn().campaign.all(RolledMove)
    redrawn = roll.show(band.turn())
    assert redrawn.outcome == "Strong hit" and "= 6, counted as 10+" in words(redrawn)


def test_the_rules_text_stays_until_the_last_pick_and_a_cost_stays_after(band):
    band.join("Ann", "Fox", "Ambush", "The Hammer and the Book")
    rules_text = makeable()["ambush"].strong
    card = band.press(band.move("Ambush", [5, 5], who="Ann"), "Silence them")
    assert rules_text in words(card)
    assert rules_text not in words(band.press(card, "Slip away"))

    card = band.press(band.move("The Hammer and the Book", [4, 4], who="Ann"), "Drive it out")
    assert "with one pick" not in words(card) and "open to harm" in words(card)


def test_whatever_stays_after_the_picks_is_for_a_real_outcome():
    for move in (*MOVES.values(), *makeable().values()):
        assert set(move.after_picks) <= {tier.key for tier in Tier}, move.name


def test_allies_who_gain_the_same_share_a_line(band):
    band.join("Ann", "Marshal", "We Happy Few")
    for name in ("Bob", "Cat", "Dai"):
        band.join(name, "Fox", by=FRIEND)
    band.do("counter", name="Inspiration", value=1, character="Cat", who=GM)
    card = band.move("We Happy Few", [5, 5], who="Ann")
    assert lines(card)[-2:] == ["Bob and Dai: Inspiration 0 → 2", "Cat: Inspiration 1 → 2"]


def test_the_presses_of_a_button_that_stacks_share_a_line(band):
    band.join("Ann", "Judge")
    band.do("counter", name="Diligence", value=3)
    card = band.move("Know Things", [1, 1], who="Ann")
    for left in (2, 1, 0):
        card = band.press(card, "Chronicler of Stonetop: Diligence")
        [line] = [line for line in lines(card) if "Diligence" in line]
        assert line.endswith(f"Diligence 3 → {left}/3")


def test_no_effect_says_its_name_again_as_a_counter(band):
    named_alike = []
    for effect in library.all_effects().values():
        counters = [name for part in (*effect.actions, *effect.benefits) for name in part.counters()]
        if effect.on and effect.cause in counters:
            named_alike.append(effect)
    assert "Unstoppable" in [effect.cause for effect in named_alike]

    for effect in named_alike:
        change = CounterChanged(name=effect.cause, before=0, after=1, most=5)
        used = EffectUsed(effect=effect.full_id, cause=effect.cause, results=[change])
        heading, _, rest = plain(used.words(band.turn())).partition(": ")
        assert heading == f"{effect.cause} 0 → 1/5" and "0 → 1" not in rest


def test_a_pressed_button_leads_its_moves_card_and_the_counter_is_shown_once(band):
    band.join("Ann", "Judge")
    card = band.press(band.move("Chronicler of Stonetop", who="Ann"), "Notes are shared")
    assert (card.outcome, lines(card)) == ("Notes are shared", ["Diligence 0 → 1/3"])


# The line of fiction


def test_fiction_stays_on_a_roll_through_its_picks(village):
    card = village.do("move", name="Seek Insight", say=f"  {SAID}\n", dice=[5, 5])
    assert lines(card)[0] == SAID
    assert lines(village.press(card, "Act on it"))[0] == SAID
    assert SAID in village.journal.entries(limit=2, secrets=False)[1].text


def test_fiction_waits_for_the_stat(village):
    question = village.do("move", name="Defy Danger", say=SAID)
    assert posted_fiction(village.press(question, "WIS +2", dice=[3, 3])) == 1


def test_fiction_stays_when_the_damage_takes_over_the_card(village):
    card = village.do("move", name="Clash", say=SAID, dice=[4, 4])
    assert posted_fiction(village.press(card, "Deal damage", dice=[3])) == 1


def test_fiction_goes_from_a_playbook_moves_card_to_its_roll(band):
    band.join("Ann", "Blessed", "Amulets & Talismans")
    card = band.do("move", name="Amulets & Talismans", say=SAID)
    assert posted_fiction(card) == 1
    assert posted_fiction(band.press(card, "Roll: +INT", dice=[4, 4])) == 1


@pytest.mark.parametrize(
    "move", ["Convalesce", "Keep Company", "Aid", "Outfit", "End of Session", "Struggle as One", "Bolster"]
)
def test_a_move_with_no_roll_of_its_own_shows_the_fiction_once(village, move):
    assert posted_fiction(village.do("move", name=move, say=SAID)) == 1


def test_fiction_outlasts_a_moves_form(village):
    form = village.do("move", name="Make a Plan", say=SAID)
    assert posted_fiction(village.fill(form, {"0": "A bridge"})) == 1


def test_fiction_that_is_too_long_rolls_nothing(village):
    with pytest.raises(Refusal, match="300"):
        village.do("move", name="Seek Insight", say="word " * 70)
