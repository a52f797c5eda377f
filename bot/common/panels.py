"""Panels that several people fill in together, such as a camp. Calling for one twice never discards it."""

from dataclasses import replace
from typing import Self

from bot.core.card import Button, Card, Reply
from bot.core.prompt import Answer, Prompt
from bot.core.text import bold, italic
from bot.core.turn import Turn

AFRESH = "Start afresh"
_ACTION = "afresh"


class SharedPanel(Prompt):
    """One to a `slot`. A command makes one and returns its `call`."""

    @property
    def optional(self) -> bool:
        return False  # the others are waiting on it

    def has_side_menu(self, verb: str) -> bool:
        """A panel that lists no `side_menus` is handed the answer to any menu."""
        return not self.side_menus or verb in self.side_menus

    def present(self, turn: Turn) -> Card:
        """The card as it is posted. Unlike `show`, this may remember what the table was shown."""
        return self.show(turn)

    def afresh(self, turn: Turn, options: str) -> Card:
        """Run the command again, with the `options` that it gave to `call`."""
        raise NotImplementedError

    def opened(self, turn: Turn) -> Self:
        """The panel in this one's slot, if it can still be answered; or else this one, opened."""
        if earlier := self.in_slot(turn, self.slot):
            if not earlier.obstacle(turn):
                return earlier
            earlier.close(turn)
        return self.open(turn)

    def call(self, turn: Turn, options: str = "") -> Card:
        """Open this panel, or else show the one that is open. `options` has at most 33 characters."""
        panel = self.opened(turn)
        return self.present(turn) if panel is self else panel.show_again(turn, options)

    def show_again(self, turn: Turn, options: str = "") -> Card:
        # Changing any but a draft would make an entry, which would stand in the way of undoing its rolls.
        if self.draft and turn.actor.id not in self.users:
            self.users.append(turn.actor.id)
        card = self.present(turn)
        notice = f"{bold('This one is open already.')} {AFRESH} closes it and opens a new one."
        # It joins the panel's other buttons, since a row of its own may be one too many.
        after = max((at for at, one in enumerate(card.controls, 1) if isinstance(one, Button)), default=0)
        card.controls.insert(after, self.button(AFRESH, f"{_ACTION}:{options}", "danger"))
        return replace(card, lines=[notice, *card.lines])

    def take(self, turn: Turn, answer: Answer, *, button: bool) -> Reply:
        action, _, options = answer.action.partition(":")
        if action != _ACTION:
            return super().take(turn, answer, button=button)
        self.admit(turn)
        self.close(turn)
        card = self.afresh(turn, options)
        return replace(card, lines=[italic("Started afresh."), *card.lines])
