"""Open choices. A prompt is a document, so it outlives a restart and is journalled like any change."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import TYPE_CHECKING, ClassVar

from bot.core.card import Blank, Button, Card, Form, Menu, Option, Reply, Style
from bot.core.documents import Character, Document
from bot.core.refusal import Refusal
from bot.core.text import code, listing

if TYPE_CHECKING:
    from bot.core.turn import Turn


@dataclass(frozen=True)
class Answer:
    action: str
    values: list[str] = field(default_factory=list)  # chosen in a menu
    typed: dict[str, str] = field(default_factory=dict)  # written in a form, by blank


class Prompt(Document):
    """Opened by `Turn.ask` and closed by `Turn.close`. A GM may answer any prompt."""

    # A draft is a panel that is still being filled in: changing it alone makes no entry in the history.
    draft: ClassVar[bool] = False
    # The actions of buttons that are on a private side panel, and so not on the card that `show` gives.
    side_buttons: ClassVar[frozenset[str]] = frozenset()

    characters: list[str] = []  # whoever may act for one of these may answer
    users: list[int] = []  # and so may these
    slot: str = ""  # a new prompt in the same slot makes this one lapse

    def show(self, turn: Turn) -> Card:
        """The card with the choices that are open now. It rolls nothing."""
        raise NotImplementedError

    def answer(self, turn: Turn, answer: Answer) -> Reply:
        raise NotImplementedError

    def button(self, label: str, action: str, style: Style = "primary") -> Button:
        """`action` has at most 40 characters, and keeps its meaning for as long as the prompt is open."""
        return Button(self.id, action, label, style)

    def menu(
        self, placeholder: str, action: str, options: list[Option], least: int = 1, most: int = 1
    ) -> Menu:
        return Menu(self.id, action, placeholder, options, least, min(most, len(options)))

    def form(self, title: str, action: str, blanks: list[Blank]) -> Form:
        return Form(self.id, action, title, blanks)

    @property
    def optional(self) -> bool:
        """Whether it is only there to be taken or left, and nobody is waiting for the answer."""
        return bool(self.slot) and not self.draft

    def open_to(self, turn: Turn) -> bool:
        return turn.is_gm or turn.actor.id in self.users or any(map(turn.may_act_for, self._whose(turn)))

    def _whose(self, turn: Turn) -> list[Character]:
        return [who for who in turn.campaign.all(Character) if who.id in self.characters]

    def take(self, turn: Turn, answer: Answer, *, button: bool) -> Reply:
        """Check who is answering and that the choice is still on offer, and then answer."""
        if not self.open_to(turn):
            whose = [who.name for who in self._whose(turn)] or (["whoever opened it"] if self.users else [])
            raise Refusal(f"That choice is not yours: it belongs to {listing([*whose, 'the GM'], 'or')}.")
        turn.answering = self.id
        turn.needed_gm = not (self.characters or self.users)
        if button and answer.action not in self.side_buttons:
            offered = [c for c in self.show(turn).controls if isinstance(c, Button) and c.prompt == self.id]
            if answer.action not in {control.action for control in offered}:
                raise Refusal(f"That option is already taken or gone. {code('/pending')} shows what is open.")
        return self.answer(turn, answer)
