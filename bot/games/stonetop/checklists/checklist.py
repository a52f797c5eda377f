"""A checklist's card. The GM writes the list, and anyone at the table ticks its steps."""

from typing import ClassVar, Self

from pydantic import PrivateAttr

from bot.common.text_pages import page_index_of, page_of_lines
from bot.core.card import Blank, Card, Control, Form, Option, Reply, Tone
from bot.core.documents import Named, Quota
from bot.core.erased_user import ErasedUser
from bot.core.prompt import Answer, Prompt
from bot.core.refusal import Refusal
from bot.core.text import bold, clip, dotted
from bot.core.turn import Turn
from bot.games.stonetop.checklists.steps import Step, all_met, step_lines
from bot.games.stonetop.checklists.typed_steps import MAX_STEPS, read_steps, write_steps
from bot.games.stonetop.state import Hero

# The actions of a checklist's controls
TICK = "tick"
UNTICK = "untick"
OPEN_LIST_FORM = "write"
LIST_FORM = "written"
CLOSE = "close"

# Discord's limits, in characters
LONGEST_OPTION_TEXT = 100
_LONGEST_TYPED_LIST = 4000

PAGE_HEIGHT = 11  # lines on a phone, for the steps


class Checklist(Prompt, Named):
    version = 3
    most_open: ClassVar[int] = 10  # of one kind, in one campaign

    # The words that each kind of checklist supplies
    move: ClassVar[str]  # the start of the card's title
    noun: ClassVar[str]  # the noun for the checklist, such as `course`
    show_command: ClassVar[str]  # the command that shows the checklist again
    invitation: ClassVar[str]  # what the card says until the list is written
    example: ClassVar[str]  # a sample list, for the form
    close_button_label: ClassVar[str]  # of the button that closes a list that is met
    text_when_met: ClassVar[str]  # for the card; `{}` stands for the checklist's name

    steps: list[Step] = []
    # The Discord id of whoever opened the checklist. The checklist is the whole table's, so it stays if that
    # person is erased.
    author: int | None = None

    _page_index: int = PrivateAttr(default=0)  # the page that this turn's card shows

    @property
    def quota(self) -> Quota:
        return Quota(self.most_open, f"open {self.noun}s")

    # What a subclass may override

    def current(self, turn: Turn) -> list[Step]:
        """The steps as they stand now. A subclass may count a step as ticked that nobody has ticked."""
        return self.steps

    def read(self, typed: str) -> list[Step]:
        return read_steps(typed)

    def introduction(self) -> list[str]:
        """The card's lines above the list."""
        return []

    def details(self) -> list[str]:
        """The lines behind the card's Details button."""
        return []

    def footer(self) -> str:
        return ""

    def buttons(self, turn: Turn) -> list[Control]:
        """The buttons that only this kind of checklist has."""
        return []

    def is_untouched(self, turn: Turn) -> bool:
        """Whether closing the checklist would lose nothing that the GM wrote or that the table has done."""
        return not self.steps

    def ending_button(self) -> Control:
        return self.button(self.close_button_label, CLOSE, "success")

    # Opening

    @classmethod
    def show_all(cls, turn: Turn, if_none: str) -> Card:
        """The card of each open checklist of this kind, newest first. `if_none` is the refusal's text."""
        cards = [checklist.show(turn) for checklist in reversed(turn.campaign.all(cls))]
        if not cards:
            raise Refusal(if_none)
        newest, *older = cards
        newest.then = older
        return newest

    def begin(self, turn: Turn, steps: str | None = None) -> Card:
        """Open the checklist. Any player may do so, but only a GM may give its steps."""
        if not turn.is_gm:
            turn.any_character(Hero, None)  # refuses somebody who has no character
        if len(turn.campaign.ids(type(self))) >= self.most_open:
            raise Refusal(
                f"{self.most_open} {self.noun}s are open already. The GM closes one from {self.show_command}."
            )
        if steps is not None:
            self.write(turn, steps)
        self.author = turn.actor.id
        return self.open(turn).show(turn)

    # The card

    def show(self, turn: Turn) -> Card:
        steps = self.current(turn)
        lines = step_lines(steps)
        page = page_of_lines(lines, self._page_index, PAGE_HEIGHT)
        card = Card(dotted(self.move, self.name), [*self.introduction(), *page.items])
        card.details = self.details()
        card.footer = dotted(page.position, self.footer())
        if page.page_count > 1:  # The history keeps every page.
            card.logged = [line for line in [*self.introduction(), *lines, *card.details] if line]

        card.controls = [
            *self._tick_menus(steps),
            *self.buttons(turn),
            *page.buttons("checklist", f"{self.id}:"),
        ]
        if steps:
            card.controls.append(self.button("Edit the list", OPEN_LIST_FORM, "secondary"))
        else:
            card.lines.append(self.invitation)
            card.controls.append(self.button("Write the list", OPEN_LIST_FORM))

        if all_met(steps):
            card.lines.insert(0, bold(self.text_when_met.format(self.name)))
            card.tone = Tone.GOOD
            card.controls.append(self.ending_button())
        else:
            card.controls.append(self.button("Close", CLOSE, "secondary"))
        return card

    def show_page(self, turn: Turn, index: int) -> Card:
        """The card with one page of a long list. The menus of every page have all the steps."""
        self._page_index = index
        return self.show(turn)

    def show_page_with(self, turn: Turn, step: Step) -> Card:
        """The card, turned to the page that has this step."""
        lines = step_lines(self.current(turn))
        return self.show_page(turn, page_index_of(lines, self.steps.index(step), PAGE_HEIGHT))

    def _tick_menus(self, current_steps: list[Step]) -> list[Control]:
        """The Tick off and Untick menus. A step that only `current` counts as ticked is in neither menu."""
        to_tick = [self._option(step) for step in current_steps if not step.ticked]
        to_untick = [self._option(step) for step in self.steps if step.count]
        menus: list[Control] = []
        if to_tick:
            menus.append(self.menu("Tick off", TICK, to_tick, most=MAX_STEPS))
        if to_untick:
            menus.append(self.menu("Untick", UNTICK, to_untick, most=MAX_STEPS))
        return menus

    def _option(self, step: Step) -> Option:
        return Option(_menu_value(step), clip(step.text, LONGEST_OPTION_TEXT))

    def steps_blank(self) -> Blank:
        return Blank(
            "steps",
            "A step a line; start with or, or > to nest",
            value=write_steps(self.steps),
            hint=self.example,
            required=True,
            long=True,
            most=_LONGEST_TYPED_LIST,
        )

    def blank_form(self, turn: Turn, action: str) -> Form:
        return self.form(self.move, action, [self.steps_blank()])

    # Answering

    def is_for_actor(self, turn: Turn) -> bool:
        return turn.is_gm or bool(turn.own(Hero))

    def admit(self, turn: Turn) -> None:
        """Let any player undo an answer.

        A prompt that lists nobody who may answer is taken to be the GM's, and so is the undoing of its
        answers. A checklist lists nobody, but any player may answer it.
        """
        super().admit(turn)
        turn.needed_gm = False

    def forget(self, erased_user: ErasedUser) -> None:
        super().forget(erased_user)
        if self.author == erased_user.person:
            self.author = None

    def answer(self, turn: Turn, answer: Answer) -> Reply:
        if answer.action == OPEN_LIST_FORM:
            self._require_gm_to_write(turn)
            return self.blank_form(turn, LIST_FORM)
        if answer.action == CLOSE:
            return self._answer_close(turn)

        if answer.action == LIST_FORM:
            self.write(turn, answer.typed["steps"])
            return self.show(turn)
        return self._answer_tick_menu(turn, answer)

    def _answer_tick_menu(self, turn: Turn, answer: Answer) -> Card:
        """Tick off or untick steps. The card turns to the first of the steps."""
        lines_before = step_lines(self.current(turn))
        selected = self._steps_selected(answer.values)
        for step in selected:
            if answer.action == UNTICK:
                step.advance(-1)
                continue
            step.advance(1)
            if step.paid_misses:  # The work that was paid for is now done.
                step.paid_misses -= 1

        if not selected:
            return self.show(turn)
        card = self.show_page_with(turn, selected[0])
        card.logged = [line for line in step_lines(self.current(turn)) if line not in lines_before]
        return card

    def _steps_selected(self, values: list[str]) -> list[Step]:
        """The steps that were selected in a menu. Refuses if any has changed since the menu was drawn."""
        steps_by_value = {_menu_value(step): step for step in self.steps}
        if any(value not in steps_by_value for value in values):
            raise Refusal(f"The list has been ticked or rewritten since. See {self.show_command}.")
        return [steps_by_value[value] for value in values]

    def find_step(self, step_id: str) -> Step | None:
        for step in self.steps:
            if step.id == step_id:
                return step
        return None

    def require_step(self, step_id: str) -> Step:
        """The step that a control names. Refuses if the step is no longer in the list."""
        step = self.find_step(step_id)
        if step is None:
            raise Refusal(f"The list has been rewritten since. See {self.show_command}.")
        return step

    def _answer_close(self, turn: Turn) -> Card:
        """A GM may close any checklist. A player may close their own, while it is untouched."""
        if turn.actor.id != self.author or not self.is_untouched(turn):
            turn.require_gm(f"close this {self.noun}")
        self.close(turn)
        card = Card(dotted(self.move, self.name), [f"This {self.noun} is closed."])
        steps = self.current(turn)
        card.details = step_lines(steps)
        if all_met(steps):
            card.lines.insert(0, bold(self.text_when_met.format(self.name)))
            card.tone = Tone.GOOD
        return card

    def write(self, turn: Turn, typed: str) -> None:
        """Replace the list. A line that the GM left unchanged stays the same step, and keeps its ticks."""
        self._require_gm_to_write(turn)
        old_steps = list(self.steps)
        new_steps = []
        for typed_step in self.read(typed):
            old_step = _take_step_with_text(old_steps, typed_step.text)
            if old_step is None:
                new_steps.append(typed_step)
            else:
                old_step.depth = typed_step.depth
                old_step.alternative = typed_step.alternative
                new_steps.append(old_step)
        self.steps = new_steps

    def _require_gm_to_write(self, turn: Turn) -> None:
        turn.require_gm(f"say what a {self.noun} requires")

    def can_revert(self, before: Self, after: Self) -> bool:
        """A tick can be undone out of order, as long as the list has not been rewritten."""
        return _outline(before.steps) == _outline(after.steps) == _outline(self.steps)


def turn_checklist_page(turn: Turn, argument: str) -> Card:
    """Previous or Next. `argument` is the checklist's id, a colon, and a page's index."""
    checklist_id, _, page_index = argument.partition(":")
    checklist = turn.campaign.find(Checklist, checklist_id)
    if checklist is None or (checklist.secret and not turn.is_gm):
        raise Refusal("That checklist is closed.")
    return checklist.show_page(turn, int(page_index))


def _menu_value(step: Step) -> str:
    """A step's value in the menus.

    A step that is done several times also carries its count so far. So if two people tick off the same
    season at once, the season counts once.
    """
    if step.times > 1 and step.count:
        return f"{step.id}#{step.count}"
    return step.id


def _outline(steps: list[Step]) -> list[tuple[str, int, bool]]:
    """Which steps a list has and how they are joined, without their ticks."""
    return [(step.id, step.depth, step.alternative) for step in steps]


def _take_step_with_text(steps: list[Step], text: str) -> Step | None:
    """Remove the first step that has this text from a list, and return that step."""
    for position, step in enumerate(steps):
        if step.text == text:
            return steps.pop(position)
    return None
