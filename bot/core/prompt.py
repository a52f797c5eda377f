"""Open choices. A prompt is a document, so it outlives a restart and is journalled like any change."""

import secrets
from collections import Counter
from collections.abc import Collection
from dataclasses import dataclass, field
from itertools import chain
from typing import ClassVar, Self

from bot.core import limits
from bot.core.card import Blank, Button, Card, Form, Menu, Option, Reply, Shortcut, Style
from bot.core.documents import Character, Document
from bot.core.erased_user import ErasedUser
from bot.core.refusal import Refusal
from bot.core.text import code, listing
from bot.core.turn import Turn


@dataclass(frozen=True)
class Answer:
    action: str
    values: list[str] = field(default_factory=list)  # chosen in a menu
    typed: dict[str, str] = field(default_factory=dict)  # written in a form, by blank


def verb_of(action: str) -> str:
    """The part of an action before its first colon: `pick` in `pick:7`."""
    return action.partition(":")[0]


def _not_on_offer() -> Refusal:
    return Refusal(f"That option is already taken or gone. {code('/pending')} shows what is open.")


class Prompt(Document):
    """A GM may answer any prompt."""

    # A draft is a panel that is still being filled in: changing it alone makes no entry in the history.
    draft: ClassVar[bool] = False
    # The actions of buttons that are on a private side panel, and so not on the card that `show` gives.
    side_buttons: ClassVar[frozenset[str]] = frozenset()
    # The verbs of the menus on side panels. A menu that shares its verb with a button need not be listed.
    side_menus: ClassVar[frozenset[str]] = frozenset()
    # The actions of the prompt's forms. If none is listed, a form is recognised by its blanks alone.
    form_actions: ClassVar[frozenset[str]] = frozenset()

    characters: list[str] = []  # whoever may act for one of these may answer
    users: list[int] = []  # and so may these
    slot: str = ""  # a new prompt in the same slot makes this one lapse

    # What each kind of prompt says for itself

    def show(self, turn: Turn) -> Card:
        """The card with the choices that are open now. It rolls nothing."""
        raise NotImplementedError

    def answer(self, turn: Turn, answer: Answer) -> Reply:
        raise NotImplementedError

    def blank_form(self, turn: Turn, action: str) -> Form:
        """The form whose answer has this action. If that is refused, it opens again as it was typed."""
        raise _not_on_offer()

    def obstacle(self, turn: Turn) -> str:
        """Why nobody can answer it as things stand, if that is so."""
        return ""

    @property
    def subjects(self) -> list[str]:
        """The characters whom its cards are about."""
        return []

    def is_for_actor(self, turn: Turn) -> bool:
        return turn.is_gm or turn.actor.id in self.users or any(map(turn.may_act_for, self._whose(turn)))

    @property
    def optional(self) -> bool:
        """Whether it is only there to be taken or left, and nobody is waiting for the answer."""
        return bool(self.slot) and not self.draft

    def can_revert(self, before: Self, after: Self) -> bool:
        """As a rule, each answer builds on the one before."""
        return False

    def forget(self, erased_user: ErasedUser) -> None:
        """A prompt that still refers to them after this is closed, as is one that was only theirs."""
        self.characters = [key for key in self.characters if key not in erased_user.sheets]
        self.users = [one for one in self.users if one != erased_user.person]

    # Its controls

    def button(self, label: str, action: str, style: Style = "primary") -> Button:
        """`action` has at most 40 characters, and keeps its meaning for as long as the prompt is open."""
        return Button(self.id, action, label, style)

    def menu(
        self, placeholder: str, action: str, options: list[Option], least: int = 1, most: int = 1
    ) -> Menu:
        return Menu(self.id, action, placeholder, options, least, min(most, len(options)))

    def form(self, title: str, action: str, blanks: list[Blank]) -> Form:
        return Form(self.id, action, title, blanks)

    # Opening, answering and closing

    @classmethod
    def in_slot(cls, turn: Turn, slot: str) -> Self | None:
        return next(reversed(turn.campaign.having(cls, "slot", slot)), None)

    def open(self, turn: Turn) -> Self:
        """Its id is partly random, so that no old button can ever reach a new prompt."""
        campaign = turn.campaign
        lapsing = campaign.having(Prompt, "slot", self.slot) if self.slot else []
        if not lapsing and len(waiting := campaign.ids(Prompt)) >= limits.OPEN_CHOICES:
            # A mere offer is the first to lapse, and what only a GM can answer, such as a harvest, the last.
            offers = (other for other in campaign.without(Prompt, "slot", "") if other.optional)
            by_age = (campaign.get(Prompt, key) for key in waiting)
            oldest = campaign.get(Prompt, waiting[0])
            lapsing = [next(chain(offers, (one for one in by_age if one.characters or one.users)), oldest)]
        for other in lapsing:
            other.lapse(turn)
        turn.subjects.update(self.subjects)
        self.id = campaign.new_id() + secrets.token_hex(4)
        return campaign.add(self)

    @property
    def opened_at(self) -> int:
        """The campaign's clock when it was opened, with which its id starts."""
        return int(tick) if (tick := self.id[:8]).isdecimal() else 0

    def close(self, turn: Turn) -> None:
        turn.campaign.remove(self)

    def lapse(self, turn: Turn) -> None:
        """Close it for good: undoing this turn does not bring it back."""
        self.close(turn)
        turn.lapsed.add(self.id)

    def open_to(self, turn: Turn) -> bool:
        return not self.obstacle(turn) and self.is_for_actor(turn)

    def admit(self, turn: Turn) -> None:
        """Make this turn its answer, if the actor may give one now."""
        if obstacle := self.obstacle(turn):
            raise Refusal(obstacle)
        if not self.is_for_actor(turn):
            whose = [who.name for who in self._whose(turn)] or (["whoever opened it"] if self.users else [])
            raise Refusal(f"That choice is not yours: it belongs to {listing([*whose, 'the GM'], 'or')}.")
        turn.answering = self.id
        turn.needed_gm = not (self.characters or self.users)

    def take(self, turn: Turn, answer: Answer, *, button: bool) -> Reply:
        """Check who is answering and that the choice is still on offer, and then answer."""
        self.admit(turn)
        if answer.typed:
            self.require_form(turn, answer.action, answer.typed)
        elif button:
            self._require_button(turn, answer.action)
        else:
            self._require_menu(turn, answer)
        told = Counter([] if self.draft else self.show(turn).record())  # the history has those lines already
        reply = self.answer(turn, answer)
        if isinstance(reply, Card) and reply.logged is None:
            reply.logged = [*(Counter(reply.record()) - told).elements()] or None
        return reply

    def require_form(self, turn: Turn, action: str, filled_blanks: Collection[str] = ()) -> Form:
        """The form with this action. Refuses if the prompt has no such form, or its blanks have changed."""
        if self.form_actions and action not in self.form_actions:
            raise _not_on_offer()
        form = self.blank_form(turn, action)
        if filled_blanks and not any(blank.key in filled_blanks for blank in form.blanks):
            raise _not_on_offer()
        return form

    def has_side_menu(self, verb: str) -> bool:
        return verb in self.side_menus

    def own_controls(self, card: Card) -> list[Button | Menu]:
        """The controls on a card that answer this prompt. The card may also carry another prompt's."""
        return [
            control
            for control in card.controls
            if not isinstance(control, Shortcut) and control.prompt == self.id
        ]

    def _require_button(self, turn: Turn, action: str) -> None:
        if action in self.side_buttons:
            return
        for control in self.own_controls(self.show(turn)):
            if isinstance(control, Button) and control.action == action:
                return
        raise _not_on_offer()

    def _require_menu(self, turn: Turn, answer: Answer) -> None:
        """Menus are matched by verb, as an option can move between the menus of a long list."""
        verb = verb_of(answer.action)
        if self.has_side_menu(verb):
            return
        for control in self.own_controls(self.show(turn)):
            if verb_of(control.action) != verb:
                continue
            if isinstance(control, Button):
                return  # the button opens the menu, or has taken its place
            if not answer.values or any(option.value in answer.values for option in control.options):
                return
        raise Refusal(f"That has been answered, or is no longer on offer. {code('/pending')} shows what is.")

    def _whose(self, turn: Turn) -> list[Character]:
        return [who for who in turn.campaign.all(Character) if who.id in self.characters]


class Personal(Prompt):
    """A choice that nobody can make while a character whom it is about is retired or dead."""

    @property
    def subjects(self) -> list[str]:
        return self.characters[:1]

    def obstacle(self, turn: Turn) -> str:
        for key in self.subjects:
            if (who := turn.campaign.find(Character, key)) and not who.in_play:
                return (
                    f"{who.name} is {who.status}, so that choice is closed. "
                    f"It opens again if you {code('/character set')} their status."
                )
        return ""
