"""`/arcanum add` and `/arcanum remove`: the arcana that a GM writes, in one form for each side."""

from collections.abc import Iterable, Mapping

from bot.core import limits, names
from bot.core.card import Blank, Card, Form, Reply
from bot.core.fields import whole_number
from bot.core.prompt import Answer, Prompt
from bot.core.refusal import Refusal
from bot.core.text import clip, code, dotted, tidy
from bot.core.turn import Turn
from bot.games.stonetop import held_arcana
from bot.games.stonetop.arcana_state import MAX_OWN_ARCANA, MAX_OWN_LINES, MAX_OWN_MARKS, OwnArcanum
from bot.games.stonetop.content.arcanum import arcanum_ids, printed_arcanum
from bot.games.stonetop.gear import arcanum_items
from bot.games.stonetop.moves.homebrew import ANY, read_stat
from bot.games.stonetop.moves.registry import printed_as

_LONGEST_FORM_TITLE = 45  # Discord's limit
_LONGEST_DESCRIPTION = 400
_LONGEST_LINE = 200  # of a step or a consequence
_OUTCOME_LABELS = {"strong": "On a 10+", "weak": "On a 7-9", "miss": "On a 6-"}  # by the arcanum's field


def add(turn: Turn, typed: str, stat: str | None) -> Form:
    """Open the form for the front. An arcanum of that name that the GM wrote before opens for changes."""
    turn.require_gm("write an arcanum")
    name = tidy(typed, "An arcanum's name")
    for arcanum_id in arcanum_ids():
        printed = printed_arcanum(arcanum_id)
        if any(names.same(name, taken) for taken in (printed.name, printed.back.name)):
            raise Refusal(
                f"{name} is in the book, and {code('/arcanum give')} has it. Give yours another name."
            )
    draft = ArcanumDraft(name=name, slot=f"stonetop.own_arcanum:{turn.actor.id}")
    if stat is not None:
        draft.stat = read_stat(stat)
    draft.arcanum_so_far(turn)  # Refuses before anything is opened, if the campaign has no room.
    return draft.open(turn).blank_form(turn, "front")


def remove(turn: Turn, name: str) -> Card:
    turn.require_gm("remove an arcanum")
    by_name = {own.name: own for own in turn.campaign.all(OwnArcanum)}
    own = names.exactly(name, by_name, "arcanum of your own")
    for held in held_arcana.arcana_in_play(turn):
        if held.arcanum.id == own.id:
            raise Refusal(
                f"{held.bearer.name} has {held.item.name}. First take it away with {code('/item drop')}."
            )
    turn.campaign.remove(own)
    return Card(
        dotted("Arcanum removed", own.name), [f"{code('/arcanum give')} no longer has it."], secret=True
    )


def own_names(turn: Turn, options: Mapping[str, str]) -> Iterable[str]:
    if not turn.is_gm:
        return []
    return turn.campaign.names(OwnArcanum)


def _read_lines(typed: str, what: str) -> list[str]:
    """Things that are typed one to a line, with or without bullets. `what` is their name, in the plural."""
    lines = []
    for line in typed.split("\n"):
        text = line.strip().lstrip("-*•☐ ")
        if text:
            lines.append(tidy(text, f"Each of the {what}", _LONGEST_LINE))
    if len(lines) > MAX_OWN_LINES:
        raise Refusal(f"An arcanum can have {MAX_OWN_LINES} {what}.")
    return lines


def _read_marks(typed: str) -> int:
    if not typed.strip():
        return 0
    marks = whole_number(typed, "Marks")
    if not 0 <= marks <= MAX_OWN_MARKS:
        raise Refusal(f"An arcanum can have from 0 to {MAX_OWN_MARKS} marks.")
    return marks


class ArcanumDraft(Prompt):
    """An arcanum that a GM is writing. Each side is saved as soon as its form is sent."""

    kind = "stonetop.arcanum_form"
    draft = True
    secret = True
    form_actions = frozenset({"front", "back"})

    name: str
    stat: str | None = None  # None if the option was left out, and empty for a move with no roll

    def arcanum_so_far(self, turn: Turn) -> OwnArcanum:
        """The campaign's arcanum of this name, or else a new arcanum that is not in the campaign yet."""
        for own in turn.campaign.all(OwnArcanum):
            if names.same(own.name, self.name):
                return own
        if len(turn.campaign.ids(OwnArcanum)) >= MAX_OWN_ARCANA:
            raise Refusal(f"A campaign can hold {MAX_OWN_ARCANA}. Make room with {code('/arcanum remove')}.")
        return OwnArcanum(name=self.name, move_name=self.name)

    def show(self, turn: Turn) -> Card:
        own = self.arcanum_so_far(turn)
        card = Card(dotted("Your arcanum", self.name), secret=True)
        card.controls.append(self.button("Write the front", "write front", "secondary"))
        if not own.id:
            card.lines.append("It is not written yet.")
        elif not own.move_about:
            card.lines.append("The front is saved. The back has the move that unlocking gives.")
            card.controls.append(self.button("Write the back", "write back"))
        else:
            card.lines.append(f"Both sides are saved. {code('/arcanum give')} puts it in play.")
            card.controls.append(self.button("Write the back", "write back", "secondary"))
        card.controls.append(self.button("Done", "done", "secondary"))
        return card

    def blank_form(self, turn: Turn, action: str) -> Form:
        own = self.arcanum_so_far(turn)
        title = clip(self.name, _LONGEST_FORM_TITLE)
        if action == "front":
            return self.form(title, action, _front_blanks(own))
        blanks = [
            Blank("name", "The move's name", own.move_name, required=True, most=limits.NAME),
            Blank("trigger", "What it does", own.move_about, "When you…", required=True, long=True),
        ]
        if self.stat != "":
            for outcome, label in _OUTCOME_LABELS.items():
                blanks.append(Blank(outcome, label, getattr(own, outcome), "Only if it rolls", long=True))
        return self.form(title, action, blanks)

    def answer(self, turn: Turn, answer: Answer) -> Reply:
        if answer.action.startswith("write "):
            return self.blank_form(turn, answer.action.removeprefix("write "))
        if answer.action == "done":
            self.close(turn)
            again = f"{code('/arcanum add')} opens it again."
            return Card(dotted("Your arcanum", self.name), [again], secret=True)

        own = self.arcanum_so_far(turn)
        if answer.action == "front":
            _take_front(turn, own, answer.typed)
        else:
            _take_back(own, answer.typed)
        if self.stat is not None:
            own.stat = self.stat
        turn.campaign.add(own)
        card = self.show(turn)
        card.logged = [f"The {answer.action} is written."]
        return card


def _front_blanks(own: OwnArcanum) -> list[Blank]:
    marks = ""
    if own.marks:
        marks = str(own.marks)
    return [
        Blank(
            "about",
            "What is seen at a glance",
            own.about,
            required=True,
            long=True,
            most=_LONGEST_DESCRIPTION,
        ),
        Blank("figures", "Its load and tags", own.figures, "1 load, close, +1 damage, magical", most=150),
        Blank("steps", "Steps that unlock it, one to a line", "\n".join(own.steps), long=True, most=2000),
        Blank("marks", "How many marks unlock it", marks, "For a track of marks, such as 3", most=2),
        Blank(
            "consequences",
            "Any consequences, one to a line",
            "\n".join(own.consequences),
            "These are on the back, and make it a major arcanum",
            long=True,
            most=2000,
        ),
    ]


def _take_front(turn: Turn, own: OwnArcanum, typed: Mapping[str, str]) -> None:
    own.about = tidy(typed.get("about", ""), "The description", _LONGEST_DESCRIPTION)
    own.figures = " ".join(typed.get("figures", "").split())
    arcanum_items.read_figures(turn, own.figures)  # refuses figures that cannot be read
    own.steps = _read_lines(typed.get("steps", ""), "steps")
    own.marks = _read_marks(typed.get("marks", ""))
    own.consequences = _read_lines(typed.get("consequences", ""), "consequences")


def _take_back(own: OwnArcanum, typed: Mapping[str, str]) -> None:
    own.move_name = tidy(typed.get("name", ""), "A move's name")
    if printed_as(own.move_name):
        raise Refusal(f"{own.move_name} is one of the book's moves. Give yours another name.")
    own.move_about = tidy(typed.get("trigger", ""), "The move", limits.NOTE)
    for outcome in _OUTCOME_LABELS:
        setattr(own, outcome, " ".join(typed.get(outcome, "").split()))
    if not own.stat and (own.strong or own.weak or own.miss):
        own.stat = ANY
