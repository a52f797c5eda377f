"""Making a mouse, step by step or from a sheet that already exists."""

import re

from bot.core import limits, names
from bot.core.card import Blank, Card, Control, Form, Reply, Section, Tone
from bot.core.documents import Model, Named, Note
from bot.core.prompt import Answer, Prompt
from bot.core.refusal import Refusal
from bot.core.requests import NewCharacter
from bot.core.text import bold, code, dotted, listing, plain_commas
from bot.core.turn import Turn
from bot.games.winters_bones.characters import sheet
from bot.games.winters_bones.characters.deep import SkillRoll, roll_skill
from bot.games.winters_bones.dice import PlainRoll, roll
from bot.games.winters_bones.gear.item_names import Wanted
from bot.games.winters_bones.gear.pack import new_item, stow
from bot.games.winters_bones.gear.starting_gear import (
    STARTING_GEAR,
    FreeGear,
    check_free_gear,
    gear_blank,
    gear_options,
    read_gear_names,
)
from bot.games.winters_bones.state.callings import CALLINGS, Calling
from bot.games.winters_bones.state.mouse import Mouse
from bot.games.winters_bones.state.skills import HIGHEST_RATING, LOWEST_RATING, SKILLS, skill_named
from bot.games.winters_bones.wares import LIGHT_WEAPONS

# A number with the text that leads up to it, such as `, Dexterity: 12`. The text may be empty.
_LABEL_AND_RATING = re.compile(r"(\D*)(\d{1,4})")


def create(turn: Turn, request: NewCharacter) -> Card:
    calling = names.resolve(request.archetype, CALLINGS, "Calling")
    if request.stats is not None:
        ratings = read_ratings(request.stats)
        mouse = _enlist(turn, request.name, request.owner, calling, ratings, resolve=ratings["Strength"])
        return _new_mouse_card(turn, mouse, rolls=[])

    turn.require_room_for_character()
    users = [request.owner]  # the owner must come first: see `Creation.owned_by`
    if turn.actor.id != request.owner:
        users.append(turn.actor.id)
    marks: list[str] = []  # `roll_skill` adds a mark of the Deep if it rolls a triple
    first_roll = roll_skill(turn, marks)
    panel = Creation(
        users=users,
        slot=f"creation:{request.owner}:{names.fold(request.name)}",
        name=request.name,
        calling=calling.name,
        waiting=first_roll,
        touched=marks,
    )
    return panel.open(turn).show(turn)


def read_ratings(typed: str) -> dict[str, int]:
    """Nine numbers, either in sheet order or each after its skill's name."""
    labels = []
    numbers = []
    for label, number in _LABEL_AND_RATING.findall(typed):
        labels.append(plain_commas(label).strip(" \t\n,;:=/|."))
        numbers.append(int(number))
    only_some_are_labelled = any(labels) and not all(labels)
    if len(numbers) != len(SKILLS) or only_some_are_labelled:
        raise Refusal(
            f"{code('stats')} takes nine ratings, each after its skill's name or all in this order: "
            f"{listing(SKILLS)}. Leave it out to roll them."
        )

    skills = list(SKILLS)
    if all(labels):
        skills = [skill_named(label) for label in labels]
    ratings = dict(zip(skills, numbers, strict=True))
    missing = [skill for skill in SKILLS if skill not in ratings]
    if missing:
        raise Refusal(f"{code('stats')} has no rating for {listing(missing)}.")
    for skill, rating in ratings.items():
        if not LOWEST_RATING <= rating <= HIGHEST_RATING:
            raise Refusal(
                f"A skill runs from {LOWEST_RATING} to {HIGHEST_RATING}, so {skill} cannot be {rating}."
            )
    return ratings


def _enlist(
    turn: Turn, name: str, owner: int, calling: Calling, ratings: dict[str, int], *, resolve: int
) -> Mouse:
    """Put a new mouse in play, with the gear that every mouse of its Calling starts with."""
    values = {
        "name": name,
        "owner": owner,
        "calling": calling.name,
        "resolve": resolve,
        "max_resolve": resolve,
    }
    for skill, rating in ratings.items():
        values[SKILLS[skill]] = rating
    mouse = Mouse.model_validate(values)
    stow(mouse, new_item(turn, Wanted(LIGHT_WEAPONS)))
    if calling.keepsake:
        stow(mouse, new_item(turn, Wanted(calling.keepsake)))
    return turn.enlist(mouse)


def _new_mouse_card(turn: Turn, mouse: Mouse, rolls: list[str]) -> Card:
    return Card(
        f"New mouse · {sheet.sheet_title(mouse)}",
        sheet.sheet_lines(turn, mouse),
        sections=[*sheet.sheet_sections(turn, mouse), Section("Rolled", rolls)],
        controls=sheet.sheet_controls(turn, mouse),
        tone=Tone.GOOD,
        footer="The road takes supplies: /buy them, or the GM may /item add a few.",
    )


class Placement(Model):
    """A roll, and the skill that the roll was given to."""

    skill: str
    rolled: SkillRoll


class Creation(Prompt, Named):
    """Three steps: place each 3d6, settle Resolve, and then choose gear and describe the mouse."""

    kind = "winters-bones.creation"
    version = 2
    draft = True
    form_actions = frozenset({"described"})

    calling: str
    ratings: dict[str, int] = {}  # by skill, with the Calling's bonus
    waiting: SkillRoll  # the newest 3d6, which has yet to be placed while any skill is unrated
    touched: list[str] = []  # the marks of the Deep
    resolve: int | None = None
    gear: list[str] = []
    description: Note = ""

    # What the latest answer rolled. The card shows these rolls until the next answer.
    just_placed: list[Placement] = []
    resolve_roll: PlainRoll | None = None

    @property
    def owned_by(self) -> int | None:
        return self.users[0]  # any other user is making the mouse on the owner's behalf

    @property
    def unrated(self) -> list[str]:
        return [skill for skill in SKILLS if skill not in self.ratings]

    @property
    def title(self) -> str:
        return f"Making a mouse · {self.name}"

    # The card

    def show(self, turn: Turn) -> Card:
        roll_lines = self._roll_lines()
        return Card(
            self.title,
            [*roll_lines, self._question()],
            sections=[
                Section(self.calling, self._sheet_so_far()),
                Section("Touched by the Deep", self.touched),
            ],
            controls=[*self._controls(turn), self.button("Discard", "discard", "secondary")],
            private=True,
            logged=roll_lines,
        )

    def _roll_lines(self) -> list[str]:
        lines = []
        for placement in self.just_placed:
            rating = self.ratings[placement.skill]
            headline = f"{placement.rolled.dice} → {placement.skill} {rating}"
            if rating > placement.rolled.total:
                headline += " (+1 for the Calling)"
            lines += placement.rolled.lines(headline)
        if self.resolve_roll:
            lines.append(f"Resolve: {self.resolve_roll}")
        if self.unrated:
            lines += self.waiting.lines(f"Roll {len(self.ratings) + 1} of {len(SKILLS)}: {self.waiting.dice}")
        return lines

    def _question(self) -> str:
        if self.unrated:
            bonus = CALLINGS[self.calling].bonus
            return f"Which skill gets the {bold(self.waiting.total)}? Higher is better, and {bonus} gains 1."
        if self.resolve is None:
            strength = self.ratings["Strength"]
            return f"Resolve is your Strength, {strength}. Or roll 4d6, and live with what comes."
        return "Choose two pieces of gear and describe your mouse. Finishing rolls 2d8 Waxbits."

    def _controls(self, turn: Turn) -> list[Control]:
        controls: list[Control] = []
        if self.unrated:
            controls += [self.button(skill, f"rate:{skill}") for skill in self.unrated]
            controls.append(self.button("Fill the rest in order", "fill", "secondary"))
        elif self.resolve is None:
            controls.append(self.button(f"Keep {self.ratings['Strength']}", "keep"))
            controls.append(self.button("Roll 4d6", "gamble", "danger"))
        else:
            options = gear_options(turn, self.gear)
            if options:
                controls.append(self.menu("Two pieces of gear", "gear", options, least=0, most=STARTING_GEAR))
            controls.append(self.button("Describe", "describe"))
            controls.append(self.button("Finish", "finish", "success"))
        return controls

    def _sheet_so_far(self) -> list[str]:
        ratings = [f"{skill} {self.ratings[skill]}" for skill in SKILLS if skill in self.ratings]
        resolve = ""
        if self.resolve:
            resolve = f"Resolve {self.resolve}"
        return [dotted(*ratings), dotted(resolve, listing(self.gear)), self.description]

    def blank_form(self, turn: Turn, action: str) -> Form:
        blanks = [
            Blank("name", "Name", self.name, required=True, most=limits.NAME),
            Blank("description", "Looks, temper and hopes", self.description, long=True, most=limits.NOTE),
            gear_blank(STARTING_GEAR, self.gear),
        ]
        return self.form("Finishing touches", action, blanks)

    # The answers

    def answer(self, turn: Turn, answer: Answer) -> Reply:
        action, _, chosen_skill = answer.action.partition(":")
        if action == "describe":  # the button; its form comes back as "described"
            return self.blank_form(turn, "described")
        self.just_placed = []
        self.resolve_roll = None
        match action:
            case "rate":
                self._place(turn, chosen_skill)
                if len(self.unrated) == 1:  # the last roll leaves nothing to choose
                    self._place(turn, self.unrated[0])
            case "fill":
                for skill in self.unrated:
                    self._place(turn, skill)
            case "keep":
                self.resolve = self.ratings["Strength"]
            case "gamble":
                self.resolve_roll = roll(turn, 4, 6)
                self.resolve = self.resolve_roll.total
            case "gear":
                self.gear = check_free_gear(turn, answer.values)
            case "described":
                self._take_description(turn, answer.typed)
            case "finish":
                return self._finish(turn)
            case "discard":
                self.close(turn)
                return Card(self.title, ["Discarded."], private=True)
        return self.show(turn)

    def _place(self, turn: Turn, skill: str) -> None:
        """Give the waiting roll to a skill, and roll for the next skill."""
        rating = self.waiting.total
        if skill == CALLINGS[self.calling].bonus:
            rating = min(HIGHEST_RATING, rating + 1)
        self.ratings[skill] = rating
        self.just_placed.append(Placement(skill=skill, rolled=self.waiting))
        if self.unrated:
            self.waiting = roll_skill(turn, self.touched)

    def _take_description(self, turn: Turn, typed: dict[str, str]) -> None:
        self.name = turn.free_name(typed.get("name", self.name))
        self.description = typed.get("description", "").strip()
        gear_was_edited = typed.get("gear") != ", ".join(self.gear)  # the form opens with the chosen gear
        if gear_was_edited:
            self.gear = check_free_gear(turn, read_gear_names(turn, typed.get("gear")))

    def _finish(self, turn: Turn) -> Card:
        self.close(turn)
        try:
            turn.free_name(self.name)  # refuses if another sheet has the name
        except Refusal as refusal:
            raise Refusal(f"{refusal} {bold('Describe')} changes it.") from refusal
        resolve = self.resolve or self.ratings["Strength"]
        mouse = _enlist(turn, self.name, self.users[0], CALLINGS[self.calling], self.ratings, resolve=resolve)
        mouse.touched = self.touched
        mouse.description = self.description
        for name in self.gear:
            stow(mouse, new_item(turn, Wanted(name)))
        if len(self.gear) < STARTING_GEAR:
            FreeGear(characters=[mouse.id], left=STARTING_GEAR - len(self.gear)).open(turn)
        purse = roll(turn, 2, 8)
        mouse.waxbits = purse.total
        return _new_mouse_card(turn, mouse, rolls=[f"Waxbits: {purse}"])
