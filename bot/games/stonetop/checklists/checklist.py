"""A checklist's card. The GM writes the list, and anyone at the table ticks it."""

from typing import ClassVar, Self

from bot.core.card import Blank, Card, Control, Form, Option, Reply, Tone
from bot.core.documents import Named
from bot.core.prompt import Answer, Prompt
from bot.core.refusal import Refusal
from bot.core.text import bold, clip, dotted
from bot.core.turn import Turn
from bot.games.stonetop.checklists.steps import MAX_STEPS, Step, all_met, read_steps, step_lines, write_steps
from bot.games.stonetop.state import Hero


class Checklist(Prompt, Named):
    version = 2
    most_open: ClassVar[int] = 10
    move: ClassVar[str]  # its title
    what: ClassVar[str]  # such as `course`
    found_with: ClassVar[str]  # a command
    invitation: ClassVar[str]  # shown until it has a list
    example: ClassVar[str]  # of a list
    ending: ClassVar[str]  # the label that closes it once it is met
    ended: ClassVar[str]  # what the card then says, around its name

    steps: list[Step] = []

    @classmethod
    def show_all(cls, turn: Turn, if_none: str) -> Card:
        cards = [one.show(turn) for one in reversed(turn.campaign.all(cls))]
        if not cards:
            raise Refusal(if_none)
        cards[0].then = cards[1:]
        return cards[0]

    def begin(self, turn: Turn, steps: str | None = None) -> Card:
        if not turn.is_gm:
            turn.any_character(Hero, None)
        if len(turn.campaign.ids(type(self))) >= self.most_open:
            raise Refusal(
                f"{self.most_open} {self.what}s are open already. The GM closes one from {self.found_with}."
            )
        if steps is not None:
            self.write(turn, steps)
        return self.open(turn).show(turn)

    def is_for_actor(self, turn: Turn) -> bool:
        return turn.is_gm or bool(turn.own(Hero))

    def can_revert(self, before: Self, after: Self) -> bool:
        """Each step's ticks stand alone, while the list is the same."""
        return write_steps(before.steps) == write_steps(after.steps) == write_steps(self.steps)

    def current(self, turn: Turn) -> list[Step]:
        """The steps as they stand, for a list of which some tick themselves."""
        return self.steps

    def buttons(self, turn: Turn) -> list[Control]:
        """Any of its own, for while it is not met."""
        return []

    def show(self, turn: Turn) -> Card:
        steps = self.current(turn)
        met = all_met(steps)
        menus = {
            ("Tick off", "tick"): [at for at, step in enumerate(steps) if not step.ticked],
            ("Untick", "untick"): [at for at, step in enumerate(self.steps) if step.count],
        }
        return Card(
            dotted(self.move, self.name),
            [*step_lines(steps), bold(self.ended.format(self.name)) if met else ""]
            if steps
            else [self.invitation],
            tone=Tone.GOOD if met else Tone.PLAIN,
            controls=[
                *(
                    self.menu(asks, action, [*map(self._option, places)], most=MAX_STEPS)
                    for (asks, action), places in menus.items()
                    if places
                ),
                *self.buttons(turn),
                self.button(
                    "Edit the list" if steps else "Write the list",
                    "write",
                    "secondary" if steps else "primary",
                ),
                self.ending_button() if met else self.button("Close", "close", "secondary"),
            ],
        )

    def ending_button(self) -> Control:
        return self.button(self.ending, "close", "success")

    def _option(self, at: int) -> Option:
        return Option(self.mark_of(at), clip(self.steps[at].text, 100))

    def mark_of(self, at: int) -> str:
        """How a control names a step, so that it cannot reach another once the list is rewritten."""
        return f"{at}:{self.steps[at].text[:20]}".strip()

    def marked(self, mark: str) -> Step:
        for at, step in enumerate(self.steps):
            if self.mark_of(at) == mark:
                return step
        raise Refusal(f"The list has been rewritten since. See {self.found_with}.")

    def steps_blank(self) -> Blank:
        asks = "A step a line; start with or, or > to nest"
        return Blank("steps", asks, write_steps(self.steps), self.example, True, True, 4000)

    def blank_form(self, turn: Turn, action: str) -> Form:
        return self.form(self.move, action, [self.steps_blank()])

    def read(self, typed: str) -> list[Step]:
        return read_steps(typed)

    def write(self, turn: Turn, typed: str) -> None:
        """A step whose words are unchanged keeps its ticks."""
        turn.require_gm(f"say what a {self.what} requires")
        old, self.steps = self.steps, self.read(typed)
        for at, step in enumerate(self.steps):
            if same := next((one for one in old if one.text == step.text), None):
                old.remove(same)
                self.steps[at] = same.model_copy(update=step.model_dump(include={"depth", "alternative"}))

    def answer(self, turn: Turn, answer: Answer) -> Reply:
        if answer.action == "write":
            turn.require_gm(f"say what a {self.what} requires")
            return self.blank_form(turn, "written")
        if answer.action == "written":
            self.write(turn, answer.typed["steps"])
        elif answer.action == "close":
            if self.steps or turn.actor.id not in self.users:  # until it has a list, it is only its opener's
                turn.require_gm(f"close this {self.what}")
            self.close(turn)
            card = self.show(turn)
            card.controls, card.footer = [], f"This {self.what} is closed."
            return card
        else:
            for step in map(self.marked, answer.values):
                step.advance(1 if answer.action == "tick" else -1)
        return self.show(turn)
