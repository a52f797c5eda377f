"""Making a mouse, step by step or from a sheet that already exists."""

import re

from bot.common.sheet_card import buttons_for
from bot.core import limits, names
from bot.core.card import (
    Blank,
    Card,
    Choice,
    Control,
    Form,
    FormField,
    Option,
    Reply,
    Section,
    Shortcut,
    Tone,
)
from bot.core.documents import Model, Named, Note
from bot.core.prompt import Answer, Prompt
from bot.core.refusal import Refusal
from bot.core.requests import NewCharacter
from bot.core.text import code, dotted, listing, plain_commas
from bot.core.turn import Turn
from bot.games.winters_bones.characters import sheet
from bot.games.winters_bones.characters.deep import SkillRoll, roll_skill
from bot.games.winters_bones.dice import roll
from bot.games.winters_bones.gear.item_names import Wanted
from bot.games.winters_bones.gear.pack import describe_pack, new_item, stow
from bot.games.winters_bones.gear.starting_gear import (
    STARTING_GEAR,
    FreeGear,
    gear_fields,
    gear_in_form,
)
from bot.games.winters_bones.state.callings import CALLINGS, Calling
from bot.games.winters_bones.state.mouse import Mouse
from bot.games.winters_bones.state.skills import HIGHEST_RATING, LOWEST_RATING, SKILLS, skill_named
from bot.games.winters_bones.wares import LIGHT_WEAPONS

# A number with the text that leads up to it, such as `, Dexterity: 12`. The text may be empty.
_LABEL_AND_RATING = re.compile(r"(\D*)(\d{1,4})")
_SKILLS_IN_A_LINE = 2  # Any more, and a phone breaks the line in the middle of a name.
_MOST_ROLLS_SHOWN = 2  # If an answer placed more rolls, the dice are behind Details.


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
    """A new mouse's figures and gear. The Sheet button has the rest, such as the Calling's powers."""
    ratings = {skill: mouse.rating(skill) for skill in SKILLS}
    lines = [sheet.glance(turn, mouse), *_rating_lines(ratings), ", ".join(describe_pack(mouse))]
    controls: list[Control] = []
    for free_gear in FreeGear.owed_to(turn, mouse):
        lines.append(free_gear.reminder)
        controls += free_gear.controls(turn)
    controls += [Shortcut("Sheet", "sheet", mouse.id), *buttons_for(turn, mouse)]
    return Card(
        dotted("New mouse", mouse.name, mouse.calling),
        lines,
        sections=[Section("Touched by the Deep", mouse.touched)],
        working=rolls,
        controls=controls,
        tone=Tone.GOOD,
        hint=f"The road takes supplies: {code('/buy')} them, or the GM may {code('/item add')} a few.",
    )


def _rating_lines(ratings: dict[str, int]) -> list[str]:
    """The skills that have a rating, in the sheet's order, a few to a line."""
    figures = [f"{skill} {ratings[skill]}" for skill in SKILLS if skill in ratings]
    starts = range(0, len(figures), _SKILLS_IN_A_LINE)
    return [dotted(*figures[start : start + _SKILLS_IN_A_LINE]) for start in starts]


class Placement(Model):
    """A roll, and the skill that the roll was given to."""

    skill: str
    rolled: SkillRoll


class Creation(Prompt, Named):
    """The panel on which each 3d6 is placed. Its Finish form then asks for Resolve, gear and looks."""

    kind = "winters-bones.creation"
    version = 2
    draft = True
    form_actions = frozenset({"finished"})

    calling: str
    ratings: dict[str, int] = {}  # by skill, with the Calling's bonus
    waiting: SkillRoll  # the newest 3d6, which has yet to be placed while any skill is unrated
    touched: list[str] = []  # the marks of the Deep
    just_placed: list[Placement] = []  # what the latest answer placed, which the card shows until the next

    # Anything that is settled before the Finish form opens. The form does not ask for a Resolve that is set.
    resolve: int | None = None
    gear: list[str] = []
    description: Note = ""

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
        working = self._working()
        card = Card(
            self.title,
            _rating_lines(self.ratings),
            sections=[Section("Touched by the Deep", self.touched)],
            private=True,
            logged=[*working, *self._new_touches()],
        )
        if len(self.just_placed) > _MOST_ROLLS_SHOWN:
            card.details = working
        else:
            card.working = working
        if self.unrated:
            card.outcome = f"Which skill gets {self.waiting.total}?"
            card.footer = f"Higher is better, and {CALLINGS[self.calling].bonus} gains 1."
            card.controls += [self.button(skill, f"rate:{skill}") for skill in self.unrated]
            card.controls.append(self.button("Fill the rest in order", "fill", "secondary"))
        else:
            card.outcome = "Every skill is rated"
            card.footer = "Finish asks for Resolve, gear and looks."
            card.controls.append(self.button("Finish", "finish", "success"))
        card.controls.append(self.button("Discard", "discard", "secondary"))
        return card

    def _new_touches(self) -> list[str]:
        """The results of the touches whose dice are in the working. The card lists every touch already."""
        rolls = [placement.rolled for placement in self.just_placed]
        if self.unrated:
            rolls.append(self.waiting)
        return [rolled.touch.result for rolled in rolls if rolled.touch]

    def _working(self) -> list[str]:
        """The rolls that the latest answer placed, and the roll that is waiting."""
        lines = []
        for placement in self.just_placed:
            rating = self.ratings[placement.skill]
            headline = f"{placement.rolled.dice} → {placement.skill} {rating}"
            if rating > placement.rolled.total:
                headline += " (+1 for the Calling)"
            lines += placement.rolled.lines(headline)
        if self.unrated:
            lines += self.waiting.lines(f"Roll {len(self.ratings) + 1} of {len(SKILLS)}: {self.waiting.dice}")
        return lines

    # The form

    def blank_form(self, turn: Turn, action: str) -> Form:
        if self.unrated:  # Undo has taken back a placing since the form was opened.
            raise Refusal(f"{self.name} has skills still to rate. {code('/pending')} shows the panel.")
        fields: list[FormField] = [Blank("name", "Name", self.name, required=True, most=limits.NAME)]
        if self.resolve is None:
            fields.append(self._resolve_choice())
        fields += gear_fields(turn, self.gear)
        fields.append(
            Blank("description", "Looks, temper and hopes", self.description, long=True, most=limits.NOTE)
        )
        return self.form("Finishing touches", action, fields)

    def _resolve_choice(self) -> Choice:
        options = [
            Option("keep", f"Keep {self.ratings['Strength']}", "Your Strength"),
            Option("roll", "Roll 4d6", "The roll stands, high or low"),
        ]
        return Choice("resolve", "Resolve", options)

    # The answers

    def answer(self, turn: Turn, answer: Answer) -> Reply:
        action, _, chosen_skill = answer.action.partition(":")
        if action == "finish":  # the button; its form comes back as "finished"
            return self.blank_form(turn, "finished")
        if action == "finished":
            return self._finish(turn, answer)
        if action == "discard":
            self.close(turn)
            return Card(self.title, ["Discarded."], private=True)

        self.just_placed = []
        if action == "rate":
            self._place(turn, chosen_skill)
        if action == "fill" or len(self.unrated) == 1:  # The last roll leaves nothing to choose.
            for skill in self.unrated:
                self._place(turn, skill)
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

    def _finish(self, turn: Turn, answer: Answer) -> Card:
        # Whatever can be refused is checked before any die is rolled.
        name = turn.free_name(answer.typed.get("name", self.name))
        gear = gear_in_form(turn, answer)
        turn.require_room_for_character()
        self.close(turn)

        rolls = []
        resolve = self.resolve or self.ratings["Strength"]
        if self.resolve is None and answer.chosen["resolve"] == ["roll"]:
            resolve_roll = roll(turn, 4, 6)
            resolve = resolve_roll.total
            rolls.append(f"Resolve: {resolve_roll}")
        mouse = _enlist(turn, name, self.users[0], CALLINGS[self.calling], self.ratings, resolve=resolve)
        mouse.touched = self.touched
        mouse.description = answer.typed.get("description", "").strip()
        for piece in gear:
            stow(mouse, new_item(turn, Wanted(piece)))
        if len(gear) < STARTING_GEAR:
            FreeGear(characters=[mouse.id], left=STARTING_GEAR - len(gear)).open(turn)
        purse = roll(turn, 2, 8)
        mouse.waxbits = purse.total
        rolls.append(f"Waxbits: {purse}")
        return _new_mouse_card(turn, mouse, rolls)
