"""Level Up and Bolster."""

from bot.core.card import Card, Control, Tone
from bot.core.events import LevelledUp, MarkedXp
from bot.core.prompt import Answer, Personal
from bot.core.refusal import Refusal
from bot.core.text import bold, change, code, dotted
from bot.core.turn import Turn
from bot.games.stonetop.characters import counts, finishing
from bot.games.stonetop.characters.playbooks import questions
from bot.games.stonetop.characters.xp import PREPARE
from bot.games.stonetop.content.books import MOVES
from bot.games.stonetop.effects import using
from bot.games.stonetop.move_options import MoveOptions
from bot.games.stonetop.results import Result
from bot.games.stonetop.state import Hero, Sheet

_PREPARATION_BY_TIME = {"A week": 1, "A month": 2, "A season": 3}


# Level Up


def level_up(turn: Turn, hero: Sheet, options: MoveOptions) -> Card:
    """Pay for a level, and ask for the new move and for whatever else the level brings."""
    if not isinstance(hero, Hero):
        raise Refusal(f"Level Up is for player characters. Change a follower with {code('/character set')}.")
    cost = hero.level_cost
    if hero.xp < cost:
        raise Refusal(f"Level Up costs 6 + twice the level, so {cost} XP, and {hero.name} has XP {hero.xp}.")

    dues_before = finishing.dues(turn, hero)
    counter_watch = counts.CounterWatch(turn, hero)
    hero.xp -= cost
    hero.level += 1
    hero.moves_due += 1
    turn.note(MarkedXp(who=hero.id, amount=-cost, spent=True), LevelledUp(who=hero.id, level=hero.level))

    results: list[Result] = [LevelGained(level=hero.level, xp_before=hero.xp + cost, xp_after=hero.xp)]
    results += counter_watch.changes()
    results += using.at_moment(turn, hero, "level")
    if hero.afield:
        results.append(LevelledOnTheRoad())
    can_offer_a_move = questions.LEVEL in finishing.dues(turn, hero)
    if not can_offer_a_move:
        hero.moves_due = 0
        results.append(NoMoveToOffer())
    # The questions that were open before, and that the new level did not touch, are not asked now.
    left_for_later = finishing.unaffected_questions(turn, hero, dues_before)
    return finishing.start_asking(turn, hero, "level", results, left_for_later)


class LevelGained(Result):
    kind = "level gained"

    level: int
    xp_before: int
    xp_after: int

    def words(self, turn: Turn) -> str:
        levels = change("Level", self.level - 1, self.level)
        return dotted(bold(levels), change("XP", self.xp_before, self.xp_after))


class LevelledOnTheRoad(Result):
    kind = "levelled on the road"

    def words(self, turn: Turn) -> str:
        return "This is done at home, so it is the GM's call on the road."


class NoMoveToOffer(Result):
    """The character's playbook is not one of the book's, or has no move left that they qualify for."""

    kind = "no move to offer"

    def words(self, turn: Turn) -> str:
        return f"Choose a new move, and note it with {code('/character set field:moves value:+Name')}."


# Bolster


def bolster(turn: Turn, who: Sheet, options: MoveOptions) -> Card:
    return Bolster(characters=[who.id], slot=f"stonetop.bolster:{who.id}").open(turn).show(turn)


class Bolster(Personal):
    """Asks how long a character prepares."""

    kind = "stonetop.bolster"
    draft = True

    def show(self, turn: Turn) -> Card:
        who = turn.campaign.get(Sheet, self.character_id)
        buttons: list[Control] = [self.button(time, time) for time in _PREPARATION_BY_TIME]
        lines = [MOVES["Bolster"].about]
        if who.preparation:
            lines.append(f"This replaces the {who.preparation} {PREPARE} that {who.name} holds.")
        lines.append("How long?")
        return Card(dotted("Bolster", who.name), lines, controls=buttons)

    def answer(self, turn: Turn, answer: Answer) -> Card:
        who = turn.campaign.get(Sheet, self.character_id)
        time = answer.action
        before = who.preparation
        who.preparation = _PREPARATION_BY_TIME[time]  # Bolstering again ends any earlier Preparation.
        self.close(turn)
        return Card(
            dotted("Bolster", who.name),
            [f"{time} of getting ready."],
            outcome=change(PREPARE, before, who.preparation),
            hint="After a roll, a button spends 1 Preparation for +1.",
            tone=Tone.GOOD,
        )
