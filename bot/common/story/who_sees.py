"""Asking a GM who is to see a new note or clock, so that nothing is published on a guess.

A new note or clock is public unless the command says `secret`. But if its name is like the name of a secret,
the GM may have meant to add to that secret, or to keep another.
"""

from typing import ClassVar

from bot.common.story import clocks, likeness, notes
from bot.common.story.clocks import CLOCKS, SecretClock
from bot.common.story.notes import NOTES, Category, Filing, SecretNote
from bot.core import limits
from bot.core.card import Card, Control, Tone
from bot.core.documents import Name, Named
from bot.core.game_parts import Guide
from bot.core.prompt import Answer, Prompt
from bot.core.refusal import Refusal
from bot.core.text import bold, clip, code, dotted, listing, tidy
from bot.core.turn import Turn

_MOST_SECRETS_NAMED = 3
_EXCERPT_LENGTH = 200  # characters of a note's text that the question shows

_USE_EXISTING = "use"  # The action goes on with a colon and the id of a secret, such as a secret note.
_KEEP_SECRET = "secret"
_PUBLISH = "public"
_CANCEL = "cancel"


def add_note(
    turn: Turn, typed: str, text: str | None, secret: bool | None, replace: bool, filing: Filing
) -> Card:
    """`/note add`, which first asks a GM about a new note that may be a secret."""
    typed, secret = NOTES.read_secret_suffix(turn, typed, secret)
    name = tidy(typed, "A note's name")
    if text is None:
        return notes.refile(turn, name, secret, filing)
    text = tidy(text, "A note", limits.NOTE_LENGTH)
    if secret is None and _may_be_a_secret(turn, name) and not NOTES.with_name(turn, name, secret):
        question = WhoSeesNote(
            users=[turn.actor.id],
            name=name,
            text=text,
            replace=replace,
            category=filing.category,
            home=filing.home,
        )
        return question.open(turn).show(turn)
    return notes.add(turn, name, text, secret, replace, filing)


def add_clock(turn: Turn, typed: str, size: int, secret: bool | None) -> Card:
    """`/clock add`, which first asks a GM about a new clock that may be a secret."""
    typed, secret = CLOCKS.read_secret_suffix(turn, typed, secret)
    name = tidy(typed, "A clock's name")
    clocks.require_possible_size(size)
    if secret is None and _may_be_a_secret(turn, name) and not CLOCKS.with_name(turn, name, secret):
        question = WhoSeesClock(users=[turn.actor.id], name=name, size=size)
        return question.open(turn).show(turn)
    return clocks.add(turn, name, size, secret)


def _may_be_a_secret(turn: Turn, name: str) -> bool:
    if not turn.is_gm:  # A player is never asked, because the question would give a secret away.
        return False
    return likeness.says_secret(name) or bool(similar_secrets(turn, name))


def similar_secrets(turn: Turn, name: str) -> list[str]:
    """The names like `name` among the secret notes, the secret clocks and the game's own secrets.

    The list is empty unless the actor is a GM.
    """
    if not turn.is_gm:
        return []
    secret_names = [
        *turn.campaign.names(SecretNote),
        *turn.campaign.names(SecretClock),
        *turn.game.part(Guide).secret_names(turn),
    ]
    return likeness.resembling(name, secret_names)


class WhoSees(Prompt):
    """The private question. It keeps what the GM typed, and nothing is recorded until the GM answers."""

    draft = True
    secret = True
    noun: ClassVar[str]  # such as `note` or `clock`
    secret_class: ClassVar[type[Named]]

    name: Name

    def preview(self) -> str:
        """What the GM typed, besides the name."""
        raise NotImplementedError

    def label_for_existing(self, secret_name: str) -> str:
        """The label of the button that runs the command on a secret that the GM has already."""
        raise NotImplementedError

    def add(self, turn: Turn, name: str, *, secret: bool) -> Card:
        """Run the command, with this name and this `secret` option."""
        raise NotImplementedError

    def use_existing(self, turn: Turn, secret_id: str) -> Card:
        """Run the command on a secret that the GM has already."""
        return self.add(turn, turn.campaign.name(secret_id), secret=True)

    @property
    def owned_by(self) -> int | None:
        return self.users[0]

    def is_for_actor(self, turn: Turn) -> bool:
        return turn.is_gm  # Somebody who has lost the GM's seat since must not read the secrets' names.

    def show(self, turn: Turn) -> Card:
        lines = [f"Nothing is posted yet. Who should see {bold(self.name)}?", self.preview()]
        similar_names = similar_secrets(turn, self.name)[:_MOST_SECRETS_NAMED]
        if similar_names:
            lines.append(f"Its name is like the secret {listing(similar_names)}.")

        controls: list[Control] = []
        secret_ids = turn.campaign.names(self.secret_class)
        for secret_name in likeness.resembling(self.name, secret_ids)[:_MOST_SECRETS_NAMED]:
            action = f"{_USE_EXISTING}:{secret_ids[secret_name]}"
            controls.append(self.button(self.label_for_existing(secret_name), action))
        controls.append(self.button("Keep it secret", _KEEP_SECRET))
        controls.append(self.button("Show the table", _PUBLISH, "danger"))
        controls.append(self.button("Cancel", _CANCEL, "secondary"))
        return Card(self._title, lines, tone=Tone.SECRET, controls=controls, secret=True)

    @property
    def _title(self) -> str:
        return dotted(f"New {self.noun}", self.name)

    def answer(self, turn: Turn, answer: Answer) -> Card:
        self.lapse(turn)  # Undoing the command does not bring the question back.
        turn.answering = None  # The history records the command itself, and not an answer to a choice.
        verb, _, secret_id = answer.action.partition(":")
        if verb == _CANCEL:
            return Card(self._title, ["Cancelled. Nothing has changed."], private=True)
        if verb == _USE_EXISTING:
            return self.use_existing(turn, secret_id)
        return self.add(turn, self.name, secret=verb == _KEEP_SECRET)


class WhoSeesNote(WhoSees):
    kind = "note.who-sees"
    noun = "note"
    secret_class = SecretNote

    text: str
    replace: bool  # the command's `replace` option
    category: Category | None = None  # as in `Filing`
    home: str | None = None

    def preview(self) -> str:
        return clip(self.text, _EXCERPT_LENGTH)

    def label_for_existing(self, secret_name: str) -> str:
        if self.replace:
            return f"Rewrite {secret_name}"
        return f"Add to {secret_name}"

    def add(self, turn: Turn, name: str, *, secret: bool) -> Card:
        return notes.add(turn, name, self.text, secret, self.replace, Filing(self.category, self.home))


class WhoSeesClock(WhoSees):
    kind = "clock.who-sees"
    noun = "clock"
    secret_class = SecretClock

    size: int

    def preview(self) -> str:
        return f"Segments: {self.size}"

    def label_for_existing(self, secret_name: str) -> str:
        return f"Resize {secret_name}"

    def add(self, turn: Turn, name: str, *, secret: bool) -> Card:
        # A secret clock may have been given this name since the question was asked. `clocks.add` would then
        # reveal that clock, with its ticks, and the GM has agreed only to show a new clock.
        namesake = CLOCKS.with_name(turn, name, secret)
        if namesake and namesake.secret and not secret:
            raise Refusal(
                f"There is a secret clock called {namesake.name} now. "
                f"To reveal it, use {code('/clock add')} with {code('secret:False')}."
            )
        return clocks.add(turn, name, self.size, secret)
