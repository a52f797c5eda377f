"""Asking before a command that may be a costly slip, such as the same season twice."""

from typing import ClassVar

from bot.core.card import Card, Control, Tone
from bot.core.prompt import Answer, Prompt
from bot.core.turn import Turn

_GO_AHEAD = "go"
_CANCEL = "cancel"


class AskFirst(Prompt):
    """A command that waits for a yes, if there is any reason to doubt that the command was meant.

    A subclass stores the command's options in its fields, and overrides `doubts` and `go_ahead`. The command
    makes the prompt and returns `prompt.ask_or_go_ahead(turn)`. The question is private, and nothing is
    rolled, changed or recorded until the answer is yes. With no `users`, only a GM can answer.
    """

    draft = True
    title: ClassVar[str]  # the question, such as `Change the season?`
    go_ahead_label: ClassVar[str] = "Go ahead"

    def doubts(self, turn: Turn) -> list[str]:
        """One sentence for each reason to ask, as the campaign now stands. Empty if there is no reason."""
        raise NotImplementedError

    def go_ahead(self, turn: Turn) -> Card:
        """Do what the command does."""
        raise NotImplementedError

    @property
    def optional(self) -> bool:
        return True  # Nobody is waiting on the answer.

    def ask_or_go_ahead(self, turn: Turn) -> Card:
        """Ask if there are doubts, and otherwise run the command.

        Either way an earlier question in the same slot lapses, so that its button cannot repeat the command.
        """
        if not self.slot:  # A question that several people may be asked at once brings a slot of its own.
            self.slot = self.kind
        if self.doubts(turn):
            return self.open(turn).show(turn)
        earlier_question = self.in_slot(turn, self.slot)
        if earlier_question is not None:
            earlier_question.lapse(turn)
        return self.go_ahead(turn)

    def show(self, turn: Turn) -> Card:
        buttons: list[Control] = [
            self.button(self.go_ahead_label, _GO_AHEAD, "danger"),
            self.button("Cancel", _CANCEL, "secondary"),
        ]
        return Card(self.title, self.doubts(turn), tone=Tone.MIXED, controls=buttons, private=True)

    def answer(self, turn: Turn, answer: Answer) -> Card:
        self.lapse(turn)  # Undoing the command does not bring the question back.
        if answer.action == _CANCEL:
            return Card(self.title, ["Cancelled. Nothing has changed."], private=True)
        turn.answering = None  # The history records the command itself, and not an answer to a choice.
        card = self.go_ahead(turn)
        if card.logged is None:
            card.logged = card.record()
        return card
