"""Open choices. A prompt is a document, so it outlives a restart and is journalled like any change."""

import secrets
from collections import Counter
from collections.abc import Collection, Sequence
from dataclasses import dataclass, field
from typing import ClassVar, Self

from bot.core import limits
from bot.core.campaign import CLOCK_DIGITS
from bot.core.card import Button, Card, Choice, Form, FormField, Menu, Option, Reply, Style
from bot.core.documents import Character, Document
from bot.core.erased_user import ErasedUser
from bot.core.lapsing import make_room
from bot.core.refusal import Refusal
from bot.core.text import code, listing
from bot.core.turn import Turn


@dataclass(frozen=True)
class Answer:
    """What somebody pressed, selected or typed on a prompt's card."""

    action: str  # the action of the button, menu or form
    values: list[str] = field(default_factory=list)  # the values of the options selected in a menu
    typed: dict[str, str] = field(default_factory=dict)  # the text in a form, by the key of each blank
    chosen: dict[str, list[str]] = field(default_factory=dict)  # a form's values, by the key of each choice

    @property
    def form_keys(self) -> list[str]:
        """The keys of the fields of a filled form. Empty for the answer of a button or a menu."""
        return [*self.typed, *self.chosen]

    @property
    def is_from_form(self) -> bool:
        return bool(self.form_keys)


def verb_of(action: str) -> str:
    """The part of an action before its first colon: `pick` in `pick:7`."""
    return action.partition(":")[0]


def _not_on_offer() -> Refusal:
    return Refusal(f"That option is already taken or gone. {code('/pending')} shows what is open.")


def _require_offered(choice: Choice, values: list[str]) -> None:
    """Refuse values that a form's question does not allow. The options can change while a form is open."""
    offered = {option.value for option in choice.options}
    if not offered.issuperset(values):
        raise Refusal(f"Something that you chose for “{choice.label}” is already taken or gone.")
    if len(values) < choice.least:
        raise Refusal(f"Choose at least {choice.least} for “{choice.label}”.")
    if len(values) > choice.most:
        raise Refusal(f"Choose no more than {choice.most} for “{choice.label}”.")


class Prompt(Document):
    """A choice that waits for an answer, such as the picks after a Forage roll.

    A subclass stores facts in its fields, words those facts in `show`, and acts on a click in `answer`. A
    rule calls `open` to add the prompt to the campaign, and `answer` calls `close` when no choice is left.
    `characters` and `users` say who may answer. A GM may answer any prompt.
    """

    # A draft is a panel that is still being filled in. A turn that changes only drafts makes no history.
    draft: ClassVar[bool] = False
    # A cost or a due, which the table must not forget. `/pending` posts such a prompt before the others.
    is_debt: ClassVar[bool] = False
    # The actions of buttons that are on a private side panel, and so not on the card that `show` gives.
    side_buttons: ClassVar[frozenset[str]] = frozenset()
    # The verbs (see `verb_of`) of the menus on side panels. A menu that shares its verb with a button on the
    # card need not be listed.
    side_menus: ClassVar[frozenset[str]] = frozenset()
    # The actions of the prompt's forms. If none is listed, a form is recognised by its fields alone.
    form_actions: ClassVar[frozenset[str]] = frozenset()

    characters: list[str] = []  # ids; whoever may act for any of these characters may answer
    users: list[int] = []  # the Discord ids of other people who may answer
    # A name for what the prompt offers, where only the newest such offer should stay open. Opening a new
    # prompt in the same slot makes this prompt lapse. A prompt with an empty slot is not replaced.
    slot: str = ""

    # What a subclass overrides

    def show(self, turn: Turn) -> Card:
        """Draw the prompt's card, with the choices that are open now. Drawing rolls and changes nothing."""
        raise NotImplementedError

    def answer(self, turn: Turn, answer: Answer) -> Reply:
        """Act on an answer. `take` has checked that the actor may answer, and that the choice is on offer."""
        raise NotImplementedError

    def blank_form(self, turn: Turn, action: str) -> Form:
        """Build the form that has this action. After a refusal, the form is built again and refilled."""
        raise _not_on_offer()

    def obstacle(self, turn: Turn) -> str:
        """A sentence that says why nobody can answer the prompt now. Empty if the prompt can be answered."""
        return ""

    @property
    def subjects(self) -> list[str]:
        """The ids of the characters whom the prompt is about. Their histories show its cards."""
        return []

    @property
    def character_id(self) -> str:
        """The id of the first of the prompt's `characters`, for a prompt that is about one character."""
        return self.characters[0]

    def is_for_actor(self, turn: Turn) -> bool:
        """Whether the actor is among the people who may answer the prompt."""
        if turn.is_gm or turn.actor.id in self.users:
            return True
        return any(turn.may_act_for(character) for character in self._character_sheets(turn))

    @property
    def optional(self) -> bool:
        """Whether the prompt is a mere offer, which can be taken or left, and which nobody is waiting on."""
        return bool(self.slot) and not self.draft

    def holds_a_choice(self, turn: Turn) -> bool:
        """Whether the card asks anything. False if the card only has extras, such as a roll's Take back XP.

        `/pending` keeps the cards that ask nothing behind a button.
        """
        return True

    def has_side_menu(self, verb: str) -> bool:
        """Whether a side panel of the prompt has a menu with this verb."""
        return verb in self.side_menus

    def can_revert(self, before: Self, after: Self) -> bool:
        """Whether undo may take back one answer and keep the later answers. By default, undo may not.

        In most prompts each answer builds on the answer before, so answers are undone newest first.
        """
        return False

    def forget(self, erased_user: ErasedUser) -> None:
        """Take an erased user off the lists of who may answer.

        Erasure then closes the prompt if nobody is left on the lists, or if a field still refers to the user.
        """
        self.characters = [key for key in self.characters if key not in erased_user.sheets]
        self.users = [user_id for user_id in self.users if user_id != erased_user.person]

    # Making controls

    def button(self, label: str, action: str, style: Style = "primary") -> Button:
        """Make a button that answers this prompt.

        `action` has at most 40 characters, and must keep its meaning for as long as the prompt is open.
        """
        return Button(self.id, action, label, style)

    def menu(
        self, placeholder: str, action: str, options: list[Option], least: int = 1, most: int = 1
    ) -> Menu:
        """Make a menu that answers this prompt with between `least` and `most` of the options."""
        return Menu(self.id, action, placeholder, options, least, min(most, len(options)))

    def form(self, title: str, action: str, fields: Sequence[FormField]) -> Form:
        """Make a form that answers this prompt."""
        return Form(self.id, action, title, list(fields))

    def own_controls(self, card: Card) -> list[Button | Menu]:
        """The controls on a card that answer this prompt. The card may also carry another prompt's."""
        return [
            control
            for control in card.all_controls
            if isinstance(control, Button | Menu) and control.prompt == self.id
        ]

    # Opening and closing

    @classmethod
    def in_slot(cls, turn: Turn, slot: str) -> Self | None:
        """The newest open prompt of this class in a slot, or None if the slot holds no such prompt."""
        prompts = turn.campaign.having(cls, "slot", slot)
        if not prompts:
            return None
        return prompts[-1]

    def open(self, turn: Turn) -> Self:
        """Add the prompt to the campaign and give it an id, which its controls need. Returns the prompt.

        Any earlier prompt in the same slot lapses. At the limit of open choices, some older prompt lapses.
        """
        campaign = turn.campaign
        replaced = []
        if self.slot:
            replaced = campaign.having(Prompt, "slot", self.slot)
        for prompt in replaced:
            prompt.lapse(turn)
        if not replaced and len(campaign.ids(Prompt)) >= limits.OPEN_CHOICES:
            make_room(turn, Prompt)

        turn.subjects.update(self.subjects)
        # The id is partly random, so that no old button can ever reach a new prompt.
        self.id = campaign.new_id() + secrets.token_hex(4)
        return campaign.add(self)

    @property
    def opened_at(self) -> int:
        """The campaign's clock when the prompt was opened, read from the start of its id. 0 if unopened."""
        clock_digits = self.id[:CLOCK_DIGITS]
        if not clock_digits.isdecimal():
            return 0
        return int(clock_digits)

    def close(self, turn: Turn) -> None:
        """Remove the prompt from the campaign. Undoing this turn opens the prompt again."""
        turn.campaign.remove(self)

    def lapse(self, turn: Turn) -> None:
        """Remove the prompt from the campaign for good. Undoing this turn does not bring the prompt back."""
        self.close(turn)
        turn.lapsed.add(self.id)

    # Answering

    def open_to(self, turn: Turn) -> bool:
        """Whether the actor can answer the prompt now."""
        return not self.obstacle(turn) and self.is_for_actor(turn)

    def admit(self, turn: Turn) -> None:
        """Mark this turn as an answer to the prompt. Refuses if the actor cannot answer the prompt now."""
        obstacle = self.obstacle(turn)
        if obstacle:
            raise Refusal(obstacle)
        if not self.is_for_actor(turn):
            owners = [character.name for character in self._character_sheets(turn)]
            if not owners and self.users:
                owners = ["whoever opened it"]
            raise Refusal(f"That choice is not yours: it belongs to {listing([*owners, 'the GM'], 'or')}.")
        turn.answering = self.id
        is_only_for_gms = not self.characters and not self.users
        turn.needed_gm = is_only_for_gms

    def take(self, turn: Turn, answer: Answer, *, button: bool) -> Reply:
        """Check who is answering and that the choice is still on offer, and then call `answer`.

        `button` says that the answer came from a button, and not from a menu or a form.
        """
        self.admit(turn)
        if answer.is_from_form:
            form = self.require_form(turn, answer.action, answer.form_keys)
            for choice in form.choices:
                _require_offered(choice, answer.chosen.get(choice.key, []))
        elif button:
            self._require_button(turn, answer.action)
        else:
            self._require_menu(turn, answer)

        # The history already has the card as it was, so the answer's entry keeps only the new lines.
        logged_earlier = []
        if not self.draft:
            logged_earlier = self.show(turn).record()
        reply = self.answer(turn, answer)
        if isinstance(reply, Card) and reply.logged is None:
            new_lines = Counter(reply.record()) - Counter(logged_earlier)
            if new_lines:
                reply.logged = list(new_lines.elements())
        return reply

    def require_form(self, turn: Turn, action: str, filled_keys: Collection[str] = ()) -> Form:
        """The form with this action. Refuses if the prompt has no such form, or its fields have changed."""
        if self.form_actions and action not in self.form_actions:
            raise _not_on_offer()
        form = self.blank_form(turn, action)
        if filled_keys and not any(form_field.key in filled_keys for form_field in form.fields):
            raise _not_on_offer()
        return form

    def _require_button(self, turn: Turn, action: str) -> None:
        if action in self.side_buttons:
            return
        for control in self.own_controls(self.show(turn)):
            if isinstance(control, Button) and control.action == action:
                return
        raise _not_on_offer()

    def _require_menu(self, turn: Turn, answer: Answer) -> None:
        """Refuse an answer from a menu that the prompt no longer offers.

        Menus are matched by the verb of their action, because an option can move between the menus of a long
        list.
        """
        verb = verb_of(answer.action)
        if self.has_side_menu(verb):
            return
        for control in self.own_controls(self.show(turn)):
            if verb_of(control.action) != verb:
                continue
            if isinstance(control, Button):
                return  # The button opens the menu, or has taken the menu's place.
            if not answer.values or any(option.value in answer.values for option in control.options):
                return
        raise Refusal(f"That has been answered, or is no longer on offer. {code('/pending')} shows what is.")

    def _character_sheets(self, turn: Turn) -> list[Character]:
        return [character for character in turn.campaign.all(Character) if character.id in self.characters]


class Personal(Prompt):
    """A prompt about the first of its `characters`. Nobody can answer while a subject is retired or dead."""

    @property
    def subjects(self) -> list[str]:
        return self.characters[:1]

    def obstacle(self, turn: Turn) -> str:
        for key in self.subjects:
            character = turn.campaign.find(Character, key)
            if character and not character.in_play:
                return (
                    f"{character.name} is {character.status}, so that choice is closed. "
                    f"It opens again if you {code('/character set')} their status."
                )
        return ""
