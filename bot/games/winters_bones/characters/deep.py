"""Rolling 3d6 for a skill: for a new mouse, when a mouse ages, and as the reward of an Echo.

The Deep is the power behind winter, and an Echo is a place where a mouse can face the Deep. A triple on the
3d6, or success at an Echo, rolls on the table Touched by the Deep. The result stays on the sheet as a mark.
"""

from typing import NamedTuple

from bot.common.fights.wording import add_working
from bot.common.tables.lookup import find_table
from bot.core.card import Card, Option, Shortcut, Tone
from bot.core.dice.source import RecordedDice
from bot.core.documents import Model
from bot.core.events import Aged, FacedEcho, TouchedByTheDeep
from bot.core.prompt import Answer
from bot.core.refusal import Refusal
from bot.core.tables.drawing import draw
from bot.core.text import bold, change, clip, code, dotted, plural
from bot.core.turn import Turn
from bot.games.winters_bones.dice import PlainRoll, roll
from bot.games.winters_bones.saves import NO_EDGE, Edge, Save, make_save, save_card
from bot.games.winters_bones.state.mouse import Mouse, MouseChoice
from bot.games.winters_bones.state.scenes import Scene, scene_of
from bot.games.winters_bones.state.skills import SKILLS, skill_named
from bot.games.winters_bones.state.world import Calendar, WorldMap, surroundings, whereabouts
from bot.games.winters_bones.tables import describe_working, text_to_store

_LONGEST_WORKING = 200  # characters; a GM's table can roll very many dice


class Touch(Model):
    """A roll on Touched by the Deep."""

    dice: list[PlainRoll]  # each die of the table, and then any dice in the result
    text: str
    starter: bool  # whether the table was the starter table

    @property
    def result(self) -> str:
        return f"{bold('Touched by the Deep')}: {self.text}"

    @property
    def working(self) -> str:
        return f"Touched by the Deep: {self._dice_rolled()}"

    def _dice_rolled(self) -> str:
        dice = clip(dotted(*(str(die) for die in self.dice)), _LONGEST_WORKING)
        return describe_working(dice, self.starter)


def roll_touch(turn: Turn, marks: list[str]) -> Touch:
    """Roll on Touched by the Deep, and add the result to a mouse's marks."""
    recorded = RecordedDice(turn.dice)
    drawn = draw(recorded, find_table(turn, "touched"))
    marks.append(text_to_store(drawn))
    dice = [PlainRoll(sides, [face]) for sides, face in recorded.rolled]
    return Touch(dice=dice, text=drawn.text, starter=drawn.starter)


class SkillRoll(Model):
    """3d6 for a skill. A triple also rolls on Touched by the Deep."""

    dice: PlainRoll
    touch: Touch | None = None

    @property
    def total(self) -> int:
        return self.dice.total

    def lines(self, headline: str) -> list[str]:
        """A line about the roll, followed by the dice of any touch of the Deep."""
        if self.touch:
            return [headline, self.touch.working]
        return [headline]


def roll_skill(turn: Turn, marks: list[str]) -> SkillRoll:
    """Roll 3d6. A triple also adds a mark of the Deep to `marks`."""
    dice = roll(turn, 3, 6)
    if dice.is_triple:
        return SkillRoll(dice=dice, touch=roll_touch(turn, marks))
    return SkillRoll(dice=dice)


class _DerivedFigures(NamedTuple):
    """The figures that follow from a mouse's ratings."""

    movement: int
    slots: int


def _describe_derived_changes(mouse: Mouse, before: _DerivedFigures) -> str:
    changes = []
    if mouse.movement != before.movement:
        changes.append(change("Movement", before.movement, mouse.movement))
    if mouse.slots != before.slots:
        changes.append(f"Slots {mouse.slots_used}/{before.slots} → {mouse.slots_used}/{mouse.slots}")
    return dotted(*changes)


def _note_newest_mark(turn: Turn, mouse: Mouse) -> None:
    turn.note(TouchedByTheDeep(who=mouse.id, mark=mouse.touched[-1]))


class _Rerolls(NamedTuple):
    """The words for some skills that were rolled again."""

    lines: list[str]  # each skill's rating, and then whatever else changed
    working: list[str]


def _reroll(turn: Turn, mouse: Mouse, skills: list[str], *, keep_higher: bool) -> _Rerolls:
    """Roll some skills again, keep the higher or the lower rating of each, and describe what changed."""
    before = _DerivedFigures(mouse.movement, mouse.slots)
    changed = []
    unchanged = []
    touches = []
    working = []
    for skill in skills:
        old_rating = mouse.rating(skill)
        rolled = roll_skill(turn, mouse.touched)
        working.append(f"{skill}: {rolled.dice}")
        if rolled.touch:
            _note_newest_mark(turn, mouse)
            touches.append(rolled.touch.result)
            working.append(rolled.touch.working)
        if keep_higher:
            mouse.set_rating(skill, max(old_rating, rolled.total))
        else:
            mouse.set_rating(skill, min(old_rating, rolled.total))
        if mouse.rating(skill) == old_rating:
            unchanged.append(f"{skill} stays {old_rating}")
        else:
            changed.append(change(skill, old_rating, mouse.rating(skill)))
    return _Rerolls([*changed, *unchanged, _describe_derived_changes(mouse, before), *touches], working)


# Ageing


def age(turn: Turn, mouse: Mouse, footer: str = "") -> Card:
    old_ratings = {skill: mouse.rating(skill) for skill in SKILLS}
    rerolls = _reroll(turn, mouse, list(SKILLS), keep_higher=False)
    lowered = tuple(skill for skill in SKILLS if mouse.rating(skill) < old_ratings[skill])
    turn.note(Aged(who=mouse.id, lowered=lowered))
    outcome = "No skill falls"
    if lowered:
        outcome = plural(len(lowered), "skill falls", "skills fall")
    return Card(
        f"Ageing · {mouse.name}",
        rerolls.lines,
        outcome=outcome,
        details=rerolls.working,
        footer=footer,
        tone=Tone.COLD,
        fresh=True,
    )


class Ageing(MouseChoice):
    """The reroll that a mouse owes for one winter."""

    kind = "winters-bones.ageing"
    is_debt = True
    version = 3

    year: int  # of the winter that has ended

    @property
    def winter(self) -> str:
        return f"the winter of year {self.year}"

    def show(self, turn: Turn) -> Card:
        mouse = self.mouse(turn)
        return Card(
            f"Ageing · {mouse.name}",
            [f"Owed for {self.winter}. Each skill is rolled again on 3d6, and the lower rating stays."],
            tone=Tone.COLD,
            controls=[
                self.button(clip(f"Age {mouse.name}", 40), "age"),
                self.button("Waive (GM)", "waive", "secondary"),
            ],
        )

    def answer(self, turn: Turn, answer: Answer) -> Card:
        self.close(turn)
        mouse = self.mouse(turn)
        if answer.action == "age":
            return age(turn, mouse, footer=f"For {self.winter}.")
        turn.require_gm("spare a mouse its ageing")
        return Card(f"Ageing · {mouse.name}", [f"The GM waives it for {self.winter}."])


# Echoes


def face_echo(turn: Turn, mouse: Mouse, skill: str | None = None, edge: Edge = NO_EDGE) -> Card:
    """`skill` is the skill to roll again on a success. With no skill, the player is asked afterwards."""
    if skill:
        skill = skill_named(skill)
    if turn.campaign.one(Calendar).season != "winter":
        raise Refusal("Echoes can only be reached in winter, and it is summer.")
    if turn.campaign.one(WorldMap).hexes:
        _use_up_try(turn, mouse)
    elif not turn.is_gm:
        raise Refusal(
            f"{mouse.name} knows of no Echo here. With no map, the GM says when you reach one, "
            f"and uses {code('/echo character')} for you."
        )

    made = make_save(turn, mouse, "Intelligence", edge)
    turn.note(FacedEcho(who=mouse.id, withstood=made.passed))
    if not made.passed:
        loss = "The Deep takes an item or an ally that matters (never another player's mouse), now or soon."
        return save_card(_echo_title(mouse), made, [f"{loss} The GM says which."])
    touch = roll_touch(turn, mouse.touched)
    _note_newest_mark(turn, mouse)
    if skill:
        return _take_reward(turn, mouse, skill, _success_card(mouse, [made, touch]))
    reward = EchoReward(characters=[mouse.id], rolls=[made, touch], won=scene_of(turn, mouse.group))
    return reward.open(turn).show(turn)


def echo_button(hex_name: str) -> Shortcut:
    return Shortcut("Face the Echo", "echo", hex_name, style="primary")


def face_echo_at(turn: Turn, hex_name: str) -> Card:
    """Answer a Face the Echo button, for the presser's active mouse."""
    mouse = turn.controlled_character(Mouse, None)
    if whereabouts(turn, mouse.group) != hex_name:
        raise Refusal(f"That Echo is at {hex_name}, and {mouse.name} is not there.")
    return face_echo(turn, mouse)


def _success_card(mouse: Mouse, rolls: list[Save | Touch]) -> Card:
    """The card for a mouse that has withstood an Echo, up to the reroll."""
    card = Card(_echo_title(mouse), tone=Tone.SECRET)
    for rolled in rolls:
        card.working.append(rolled.working)
        if isinstance(rolled, Save):
            card.outcome = rolled.headline
            card.lines.append(rolled.remark)
        else:
            card.lines.append(rolled.result)
    return card


def _take_reward(turn: Turn, mouse: Mouse, skill: str, card: Card) -> Card:
    """Roll a skill again, and add the result to an Echo's card."""
    rerolls = _reroll(turn, mouse, [skill], keep_higher=True)
    card.lines += rerolls.lines
    add_working(card, rerolls.working)
    return card


def _echo_title(mouse: Mouse) -> str:
    return f"Echo of the Deep · {mouse.name}"


def _use_up_try(turn: Turn, mouse: Mouse) -> None:
    """Spend a mouse's one try this winter at the Echo in its hex. Refuses if there is no Echo or no try.

    Only the public map is read, so a refusal says nothing about an Echo that is still hidden.
    """
    here = whereabouts(turn, mouse.group)
    map_hex = surroundings(turn, mouse.group)
    if here is None or map_hex is None or not map_hex.echo:
        raise Refusal(
            f"{mouse.name} knows of no Echo here. The GM reveals one when it is found, "
            f"and then {code('/map show')} has it."
        )
    if here in mouse.echoes_faced:
        raise Refusal(f"{mouse.name} has faced this Echo already. A mouse has one try at each in a winter.")
    mouse.echoes_faced.append(here)


class EchoReward(MouseChoice):
    """The reroll that a mouse won at an Echo. The reroll stays owed however long the player takes."""

    kind = "winters-bones.echo"
    is_debt = True
    version = 3

    rolls: list[Save | Touch] = []  # what was rolled at the Echo, in order
    won: Scene  # when and where the mouse faced the Echo

    def show(self, turn: Turn) -> Card:
        mouse = self.mouse(turn)
        options = [Option(skill, skill, f"Now {mouse.rating(skill)}") for skill in SKILLS]
        card = self._card_so_far(turn)
        card.lines.append("Choose a skill to roll again. The higher rating stays.")
        card.controls.append(self.menu("Reroll which skill?", "skill", options))
        return card

    def answer(self, turn: Turn, answer: Answer) -> Card:
        self.close(turn)
        skill = skill_named("".join(answer.values))
        return _take_reward(turn, self.mouse(turn), skill, self._card_so_far(turn))

    def _card_so_far(self, turn: Turn) -> Card:
        mouse = self.mouse(turn)
        card = _success_card(mouse, self.rolls)
        has_moved_on = self.won != scene_of(turn, mouse.group)
        if has_moved_on:
            echo = "the Echo"
            if self.won.hex:
                echo += f" at {self.won.hex}"
            card.lines.insert(0, f"Owed from {echo}, in the winter of year {self.won.year}.")
        return card
