"""Panels that several people fill in together, such as a camp. Repeating a command discards no panel."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Self

from bot.core.card import Button, Card, Control, Reply
from bot.core.prompt import Answer, Prompt
from bot.core.text import bold, italic, listing
from bot.core.turn import Turn

AFRESH = "Start afresh"  # the button's label
_AFRESH_VERB = "afresh"


def waiting_line(names: Sequence[str], task: str = "", joiner: str = "and") -> str:
    """The line that says whom a panel is waiting for, such as `Waiting for Bram and Sol to roll.`

    `task` is a verb, such as `roll`. With no names, the line is empty.
    """
    if not names:
        return ""
    people = listing((bold(name) for name in names), joiner)
    if task:
        return f"Waiting for {people} to {task}."
    return f"Waiting for {people}."


class SharedPanel(Prompt):
    """A prompt that several people fill in. Each `slot` holds one panel at a time.

    A command makes a panel and returns `panel.call(turn)`. If the slot already has an open panel, `call`
    shows the open panel with a Start afresh button, and the new panel is not opened.
    """

    @property
    def optional(self) -> bool:
        return False  # The other players are waiting on the panel.

    def present(self, turn: Turn) -> Card:
        """The card to post. Unlike `show`, this method may store what the table was shown."""
        return self.show(turn)

    def afresh(self, turn: Turn, options: str) -> Card:
        """Run the panel's command again, with the `options` that the command gave to `call`."""
        raise NotImplementedError

    def opened(self, turn: Turn) -> Self:
        """The open panel in this panel's slot. If no panel there can be answered, opens this panel."""
        turn.require_gm_or_player("do that")  # Whoever types the command may then answer the panel.
        earlier = self.in_slot(turn, self.slot)
        if earlier is not None:
            if not earlier.obstacle(turn):
                return earlier
            earlier.close(turn)
        return self.open(turn)

    def call(self, turn: Turn, options: str = "") -> Card:
        """Open this panel, or else show the panel that is open already.

        `options` holds the command's options in at most 33 characters, for the Start afresh button to carry.
        """
        panel = self.opened(turn)
        if panel is self:
            return self.present(turn)
        return panel.show_again(turn, options)

    def show_again(self, turn: Turn, options: str = "") -> Card:
        """The card of a panel that was open already, with a notice and the Start afresh button."""
        # The actor joins the `users`, who may answer the panel, only if the panel is a draft, whose changes
        # make no history. Changing any other panel would make an entry in the history, and that entry would
        # stand in the way of undoing the panel's rolls.
        if self.draft and turn.actor.id not in self.users:
            self.users.append(turn.actor.id)
        card = self.present(turn)
        # The button joins the panel's other buttons, since a row of its own may be a row too many.
        afresh_button = self.button(AFRESH, f"{_AFRESH_VERB}:{options}", "danger")
        card.controls.insert(_after_last_button(card.controls), afresh_button)
        card.lines.insert(0, bold("This one is open already."))
        card.footer = f"{card.footer} {AFRESH} discards all answers.".strip()
        return card

    def take(self, turn: Turn, answer: Answer, *, button: bool) -> Reply:
        """Handle Start afresh here, and any other answer as every prompt does."""
        verb, _, options = answer.action.partition(":")
        if verb != _AFRESH_VERB:
            return super().take(turn, answer, button=button)
        self.admit(turn)
        self.close(turn)
        card = self.afresh(turn, options)
        return replace(card, lines=[italic("Started afresh."), *card.lines])


def _after_last_button(controls: list[Control]) -> int:
    """The position just after the last of a prompt's buttons, or 0 if there is no such button."""
    position = 0
    for index, control in enumerate(controls):
        if isinstance(control, Button):
            position = index + 1
    return position
