"""Making a mouse, step by step or from a sheet that already exists."""

import re

from bot.core import limits, names
from bot.core.card import Blank, Card, Control, Form, Reply, Section, Tone
from bot.core.documents import Named, Note
from bot.core.prompt import Answer, Prompt
from bot.core.refusal import Refusal
from bot.core.requests import NewCharacter
from bot.core.text import bold, code, dotted, listing, plain_commas
from bot.core.turn import Turn
from bot.games.winters_bones.characters.deep import roll_skill
from bot.games.winters_bones.characters.sheet import sheet
from bot.games.winters_bones.dice import PlainRoll, roll
from bot.games.winters_bones.gear.item_names import LIGHT_WEAPONS
from bot.games.winters_bones.gear.pack import new_item, stow
from bot.games.winters_bones.gear.starting_gear import (
    STARTING_GEAR,
    FreeGear,
    choose_gear,
    gear_blank,
    gear_options,
    typed_gear,
)
from bot.games.winters_bones.state.callings import CALLINGS, Calling
from bot.games.winters_bones.state.mouse import Mouse
from bot.games.winters_bones.state.skills import HIGHEST_RATING, LOWEST_RATING, SKILLS, skill_named


def create(turn: Turn, request: NewCharacter) -> Card:
    calling = names.resolve(request.archetype, CALLINGS, "Calling")
    if request.stats is not None:
        ratings = read_ratings(request.stats)
        mouse = _born(turn, request.name, request.owner, calling, ratings, ratings["Strength"])
        return _welcome(turn, mouse, [])
    turn.require_room()
    panel = Creation(
        users=list(dict.fromkeys([request.owner, turn.actor.id])),
        slot=f"creation:{request.owner}:{names.fold(request.name)}",
        name=request.name,
        calling=calling.name,
    ).open(turn)
    panel.roll_next(turn)
    return panel.show(turn)


def read_ratings(typed: str) -> dict[str, int]:
    """Nine numbers in sheet order, or each after its skill's name."""
    parts = re.findall(r"(\D*)(\d{1,4})", typed)
    labels = [plain_commas(label).strip(" \t\n,;:=/|.") for label, _ in parts]
    if len(parts) != len(SKILLS) or any(labels) != all(labels):
        raise Refusal(
            f"{code('stats')} takes nine ratings, each after its skill's name or all in this order: "
            f"{listing(SKILLS)}. Leave it out to roll them."
        )
    skills = [skill_named(label) for label in labels] if all(labels) else list(SKILLS)
    ratings = {skill: int(number) for skill, (_, number) in zip(skills, parts, strict=True)}
    if missing := [skill for skill in SKILLS if skill not in ratings]:
        raise Refusal(f"{code('stats')} has no rating for {listing(missing)}.")
    for skill, rating in ratings.items():
        if not LOWEST_RATING <= rating <= HIGHEST_RATING:
            raise Refusal(
                f"A skill runs from {LOWEST_RATING} to {HIGHEST_RATING}, so {skill} cannot be {rating}."
            )
    return ratings


def _born(
    turn: Turn, name: str, owner: int, calling: Calling, ratings: dict[str, int], resolve: int
) -> Mouse:
    skills = {SKILLS[skill]: rating for skill, rating in ratings.items()}
    basics = {"name": name, "owner": owner, "calling": calling.name}
    mouse = Mouse.model_validate(basics | skills | {"resolve": resolve, "max_resolve": resolve})
    mouse.items = [new_item(turn, item) for item in (LIGHT_WEAPONS, calling.keepsake) if item]
    return turn.enlist(mouse)


def _welcome(turn: Turn, mouse: Mouse, rolls: list[str]) -> Card:
    card = sheet(turn, mouse)
    card.title = f"New mouse · {card.title}"
    card.sections.append(Section("Rolled", rolls))
    card.tone, card.footer = Tone.GOOD, "The road takes supplies: /buy them, or the GM may /item add a few."
    return card


class Creation(Prompt, Named):
    """Three steps: place each 3d6, settle Resolve, then choose gear and describe the mouse."""

    kind = "winters-bones.creation"
    draft = True

    calling: str
    ratings: dict[str, int] = {}  # with the Calling's bonus
    waiting: list[int] = []  # the 3d6 that has yet to be placed
    waiting_touch: str = ""  # what it rolled on Touched by the Deep, if it is a triple
    touched: list[str] = []
    resolve: int | None = None
    gear: list[str] = []
    description: Note = ""
    latest: list[str] = []  # the working of the last step

    @property
    def owned_by(self) -> int | None:
        return self.users[0]

    @property
    def unrated(self) -> list[str]:
        return [skill for skill in SKILLS if skill not in self.ratings]

    def show(self, turn: Turn) -> Card:
        bonus = CALLINGS[self.calling].bonus
        controls: list[Control]
        lines = list(self.latest)
        if self.unrated:
            lines += [
                f"Roll {len(self.ratings) + 1} of {len(SKILLS)}: {PlainRoll(6, self.waiting)}",
                self.waiting_touch,
            ]
            ask = f"Which skill gets the {bold(sum(self.waiting))}? Higher is better, and {bonus} gains 1."
            controls = [self.button(skill, f"rate:{skill}") for skill in self.unrated]
            controls.append(self.button("Fill the rest in order", "fill", "secondary"))
        elif self.resolve is None:
            strength = self.ratings["Strength"]
            ask = f"Resolve is your Strength, {strength}. Or roll 4d6, and live with what comes."
            controls = [self.button(f"Keep {strength}", "keep"), self.button("Roll 4d6", "gamble", "danger")]
        else:
            ask = "Choose two pieces of gear and describe your mouse. Finishing rolls 2d8 Waxbits."
            options = gear_options(turn, self.gear)
            controls = [self.menu("Two pieces of gear", "gear", options, 0, STARTING_GEAR)] if options else []
            controls += [self.button("Describe", "describe"), self.button("Finish", "finish", "success")]
        ratings = [f"{skill} {self.ratings[skill]}" for skill in SKILLS if skill in self.ratings]
        so_far = [
            dotted(*ratings),
            dotted(f"Resolve {self.resolve}" if self.resolve else "", listing(self.gear)),
            self.description,
        ]
        return Card(
            f"Making a mouse · {self.name}",
            [*lines, ask],
            sections=[Section(self.calling, so_far), Section("Touched by the Deep", self.touched)],
            controls=[*controls, self.button("Discard", "discard", "secondary")],
            private=True,
            logged=[line for line in lines if line],
        )

    def blank_form(self, turn: Turn, action: str) -> Form:
        return self.form("Finishing touches", action, self._blanks())

    def answer(self, turn: Turn, answer: Answer) -> Reply:
        action, _, skill = answer.action.partition(":")
        if action == "describe":
            return self.blank_form(turn, "described")
        self.latest = []
        match action:
            case "rate":
                self._place(turn, skill)
                if len(self.unrated) == 1:
                    self._place(turn, self.unrated[0])
            case "fill":
                for skill in self.unrated:
                    self._place(turn, skill)
            case "keep":
                self.resolve = self.ratings["Strength"]
            case "gamble":
                rolled = roll(turn, 4, 6)
                self.resolve, self.latest = rolled.total, [f"Resolve: {rolled}"]
            case "gear":
                self.gear = choose_gear(turn, answer.values)
            case "described":
                self.name = turn.free_name(answer.typed.get("name", self.name))
                self.description = answer.typed.get("description", "").strip()
                if (gear := answer.typed.get("gear")) != ", ".join(self.gear):
                    self.gear = choose_gear(turn, typed_gear(turn, gear))
            case "finish":
                return self._finish(turn)
            case "discard":
                self.close(turn)
                return Card(f"Making a mouse · {self.name}", ["Discarded."], private=True)
        return self.show(turn)

    def roll_next(self, turn: Turn) -> None:
        rolled, self.waiting_touch = roll_skill(turn, self.touched)
        self.waiting = rolled.faces

    def _place(self, turn: Turn, skill: str) -> None:
        rolled, bonus = PlainRoll(6, self.waiting), skill == CALLINGS[self.calling].bonus
        self.ratings[skill] = min(HIGHEST_RATING, rolled.total + bonus)
        cause = " (+1 for the Calling)" if self.ratings[skill] > rolled.total else ""
        self.latest += [f"{rolled} → {skill} {self.ratings[skill]}{cause}", self.waiting_touch]
        if self.unrated:
            self.roll_next(turn)

    def _blanks(self) -> list[Blank]:
        return [
            Blank("name", "Name", self.name, required=True, most=limits.NAME),
            Blank("description", "Looks, temper and hopes", self.description, long=True, most=limits.NOTE),
            gear_blank(STARTING_GEAR, self.gear),
        ]

    def _finish(self, turn: Turn) -> Card:
        self.close(turn)
        try:
            turn.free_name(self.name)
        except Refusal as refusal:
            raise Refusal(f"{refusal} {bold('Describe')} changes it.") from refusal
        resolve = self.resolve or self.ratings["Strength"]
        mouse = _born(turn, self.name, self.users[0], CALLINGS[self.calling], self.ratings, resolve)
        mouse.touched, mouse.description = self.touched, self.description
        for name in self.gear:
            stow(mouse, new_item(turn, name))
        if left := STARTING_GEAR - len(self.gear):
            FreeGear(characters=[mouse.id], left=left).open(turn)
        purse = roll(turn, 2, 8)
        mouse.waxbits = purse.total
        return _welcome(turn, mouse, [f"Waxbits: {purse}"])
