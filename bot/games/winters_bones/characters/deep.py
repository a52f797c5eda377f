"""Where the Deep reaches a mouse: triples, ageing and Echoes."""

from dataclasses import replace

from bot.core.card import Card, Option, Tone
from bot.core.prompt import Answer
from bot.core.refusal import Refusal
from bot.core.text import bold, change, clip, code, dotted
from bot.core.turn import Turn
from bot.games.winters_bones.dice import PlainRoll, roll
from bot.games.winters_bones.saves import NO_EDGE, Edge, make_save
from bot.games.winters_bones.state.mouse import Mouse, MouseChoice
from bot.games.winters_bones.state.scenes import Scene, scene_of
from bot.games.winters_bones.state.skills import SKILLS, skill_named
from bot.games.winters_bones.state.world import Calendar, WorldMap, surroundings, whereabouts
from bot.games.winters_bones.tables import kept_text, roll_on, source


def touch(turn: Turn, marks: list[str]) -> str:
    """Roll on Touched by the Deep, and add the result to a mouse's marks."""
    drawn = roll_on(turn, "touched")
    marks.append(kept_text(drawn))
    return f"{bold('Touched by the Deep')} · {source(drawn.working, drawn.starter)}: {drawn.text}"


def roll_skill(turn: Turn, marks: list[str]) -> tuple[PlainRoll, str]:
    """3d6 for a skill, with the line for the Deep's touch if they were a triple."""
    rolled = roll(turn, 3, 6)
    return rolled, touch(turn, marks) if rolled.is_triple else ""


def _derived(mouse: Mouse, movement: int, slots: int) -> str:
    """What followed from new ratings, given the movement and slots of before."""
    return dotted(
        change("Movement", movement, mouse.movement) if movement != mouse.movement else "",
        f"Slots {mouse.slots_used}/{slots} → {mouse.slots_used}/{mouse.slots}"
        if slots != mouse.slots
        else "",
    )


def age(turn: Turn, mouse: Mouse) -> Card:
    """Reroll every skill, and keep the lower."""
    lines, before = [], (mouse.movement, mouse.slots)
    for skill in SKILLS:
        old = mouse.rating(skill)
        rolled, touched = roll_skill(turn, mouse.touched)
        mouse.set_rating(skill, min(old, rolled.total))
        lines += [dotted(str(rolled), change(skill, old, mouse.rating(skill))), touched]
    return Card(f"Ageing · {mouse.name}", [*lines, _derived(mouse, *before)], tone=Tone.COLD, fresh=True)


class Ageing(MouseChoice):
    """The reroll that a mouse owes for one winter."""

    kind = "winters-bones.ageing"
    version = 2

    year: int | None = None  # version 1 kept none

    @property
    def winter(self) -> str:
        return "an earlier winter" if self.year is None else f"the winter of year {self.year}"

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
        if answer.action == "age":
            return replace(age(turn, self.mouse(turn)), footer=f"For {self.winter}.")
        turn.require_gm("spare a mouse its ageing")
        mouse = self.mouse(turn)
        return Card(f"Ageing · {mouse.name}", [f"The GM waives it for {self.winter}."])


def face_echo(turn: Turn, mouse: Mouse, skill: str | None = None, edge: Edge = NO_EDGE) -> Card:
    skill = skill_named(skill) if skill else None
    if turn.campaign.one(Calendar).season != "winter":
        raise Refusal("Echoes can only be reached in winter, and it is summer.")
    if turn.campaign.one(WorldMap).hexes:
        _take_try(turn, mouse)
    elif not turn.is_gm:
        raise Refusal(
            f"{mouse.name} knows of no Echo here. With no map, the GM says when you reach one, "
            f"and uses {code('/echo character')} for you."
        )

    made = make_save(turn, mouse, "Intelligence", edge)
    title = f"Echo of the Deep · {mouse.name}"
    if not made.passed:
        loss = "The Deep takes an item or an ally that matters (never another player's mouse), now or soon."
        return Card(title, [made.line, f"{loss} The GM says which."], tone=Tone.BAD)
    lines = [made.line, touch(turn, mouse.touched)]
    if skill:
        return Card(title, [*lines, *_deepen(turn, mouse, skill)], tone=Tone.SECRET)
    return (
        EchoReward(characters=[mouse.id], lines=lines, won=scene_of(turn, mouse.group)).open(turn).show(turn)
    )


def _take_try(turn: Turn, mouse: Mouse) -> None:
    """Only the public map is read, so a refusal says nothing about an Echo that is still hidden."""
    here, land = whereabouts(turn, mouse.group), surroundings(turn, mouse.group)
    if not (here and land and land.echo):
        raise Refusal(
            f"{mouse.name} knows of no Echo here. The GM reveals one when it is found, "
            f"and then {code('/map show')} has it."
        )
    if here in mouse.echoes_faced:
        raise Refusal(f"{mouse.name} has faced this Echo already. A mouse has one try at each in a winter.")
    mouse.echoes_faced.append(here)


def _deepen(turn: Turn, mouse: Mouse, skill: str) -> list[str]:
    """Reroll one skill, and keep the higher."""
    old, before = mouse.rating(skill), (mouse.movement, mouse.slots)
    rolled, touched = roll_skill(turn, mouse.touched)
    mouse.set_rating(skill, max(old, rolled.total))
    return [dotted(str(rolled), change(skill, old, mouse.rating(skill))), touched, _derived(mouse, *before)]


class EchoReward(MouseChoice):
    """The reroll that an Echo owes, however long the mouse takes to choose."""

    kind = "winters-bones.echo"
    version = 2

    lines: list[str]
    won: Scene | None = None  # version 1 kept none

    def _owed(self, turn: Turn) -> str:
        if self.won is None or self.won == scene_of(turn, self.mouse(turn).group):
            return ""
        where = f" at {self.won.hex}" if self.won.hex else ""
        return f"Owed from the Echo{where}, in the winter of year {self.won.year}."

    def show(self, turn: Turn) -> Card:
        mouse = self.mouse(turn)
        options = [Option(skill, skill, f"Now {mouse.rating(skill)}") for skill in SKILLS]
        return Card(
            f"Echo of the Deep · {mouse.name}",
            [self._owed(turn), *self.lines, "Choose a skill to roll again. The higher rating stays."],
            tone=Tone.SECRET,
            controls=[self.menu("Reroll which skill?", "skill", options)],
        )

    def answer(self, turn: Turn, answer: Answer) -> Card:
        self.close(turn)
        mouse = self.mouse(turn)
        lines = _deepen(turn, mouse, skill_named("".join(answer.values)))
        return Card(
            f"Echo of the Deep · {mouse.name}", [self._owed(turn), *self.lines, *lines], tone=Tone.SECRET
        )
