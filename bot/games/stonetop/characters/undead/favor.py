"""Gaining Favor. A Thrall who gains Favor on a full track empties the track, and earns a reward."""

from bot.core import names
from bot.core.card import Card
from bot.core.game_parts import GainRule
from bot.core.refusal import Refusal
from bot.core.text import code
from bot.core.turn import Turn
from bot.games.stonetop.characters import counts
from bot.games.stonetop.characters.undead.choosing import ask_open_questions
from bot.games.stonetop.characters.undead.inserts import FAVOR, insert_of
from bot.games.stonetop.results import Result
from bot.games.stonetop.state import Hero, Sheet


def gain(turn: Turn, thrall: Hero, amount: int, follow_ups: list[Card]) -> list[Result]:
    """Add Favor. If that earns a reward, the card that asks for the reward is added to `follow_ups`."""
    favor = counts.counter(turn, thrall, FAVOR)
    assert favor.most is not None
    favor_for_a_reward = favor.most + 1
    if amount > favor_for_a_reward:
        raise Refusal(
            f"A Thrall gains at most {favor_for_a_reward} Favor at once. "
            f"To correct the track, give {code('/counter')} a {code('value')}."
        )
    new_value = favor.value + amount
    if new_value >= favor_for_a_reward:
        new_value -= favor_for_a_reward
        thrall.undeath.rewards_due += 1
        ask_open_questions(turn, thrall, follow_ups)
    return counts.put(turn, thrall, FAVOR, new_value)


def gain_rule(turn: Turn, who: Sheet, counter_name: str) -> GainRule | None:
    """The rule for adding to a Thrall's Favor with `/counter`. Any other counter has no such rule."""
    insert = insert_of(who)
    if not isinstance(who, Hero) or insert is None or not insert.has_master:
        return None
    if not names.same(counter_name, FAVOR) or who.undeath.has_task:  # A task keeps Favor's maximum at 0.
        return None

    def gain_favor(amount: int) -> list[Card]:
        follow_ups: list[Card] = []
        gain(turn, who, amount, follow_ups)
        return follow_ups

    return gain_favor
