"""Finding and adding named documents that can be public or secret, such as clocks and notes.

Public and secret documents are counted and named separately, so that no refusal tells a player of a secret.
"""

from dataclasses import dataclass
from typing import Generic, TypeVar

from bot.core import names
from bot.core.documents import Named
from bot.core.refusal import Refusal
from bot.core.text import code
from bot.core.turn import Turn

D = TypeVar("D", bound=Named)

_SECRET_SUFFIX = " (secret)"  # follows the name of a secret document that has a public namesake
_TYPO_SCORE = 80  # how like a known name, out of 100, a new name must be to look like a typo


@dataclass(frozen=True)
class Shelf(Generic[D]):
    """A campaign's documents of one sort, both public and secret.

    Where a method takes `secret: bool | None`, that is the command's option, and None means not given.
    """

    noun: str  # such as `clock`, which is also the name of the command
    public_class: type[D]
    secret_class: type[D]  # a subclass of `public_class`
    limit: int  # on the public documents, and separately on the secret documents

    def public_ids(self, turn: Turn) -> dict[str, str]:
        """The ids of the public documents, by name."""
        secret_ids = set(turn.campaign.ids(self.secret_class))
        all_ids = turn.campaign.ids(self.public_class)  # includes the secret subclass
        return {turn.campaign.name(key): key for key in all_ids if key not in secret_ids}

    def visible(self, turn: Turn) -> dict[str, str]:
        """The ids of the documents that the actor may see, by name. A GM also sees the secret documents."""
        public_ids = self.public_ids(turn)
        visible_ids = dict(public_ids)
        for name, key in self._secret_ids_for_gm(turn).items():
            if name in public_ids:
                visible_ids[name + _SECRET_SUFFIX] = key
            else:
                visible_ids[name] = key
        return visible_ids

    def read_secret_suffix(self, turn: Turn, typed: str, secret: bool | None) -> tuple[str, bool | None]:
        """Read a GM's `Marta (secret)`, which autocomplete suggests, as the name Marta with `secret` set."""
        name = typed.strip()
        if not (turn.is_gm and name.lower().endswith(_SECRET_SUFFIX)):
            return typed, secret
        if secret is False:
            raise Refusal(f"The name says secret, but {code('secret')} says not. Give one of the two.")
        return name[: -len(_SECRET_SUFFIX)], True

    def similar_names(self, turn: Turn, name: str, *, secret: bool) -> list[str]:
        """The secret names, or else the public names, that a new name is a part of, holds, or misspells."""
        known = self.public_ids(turn)
        if secret:
            known = self._secret_ids_for_gm(turn)
        held_in_name = [known_name for known_name in known if names.place_in(name, known_name) >= 0]
        return names.matches(name, known) or held_in_name or names.near(name, known, _TYPO_SCORE)

    def find(self, turn: Turn, typed: str, *, exactly: bool = False) -> D:
        """The visible document that a typed name means. With `exactly`, the name must be typed in full."""
        hint = f"{code(f'/{self.noun} add')} starts one."
        if exactly:
            key = names.exactly(typed, self.visible(turn), self.noun, hint)
        else:
            key = names.resolve(typed, self.visible(turn), self.noun, hint)
        return turn.campaign.get(self.public_class, key)

    def with_name(self, turn: Turn, name: str, secret: bool | None) -> D | None:
        """The visible document whose whole name is `name`, or None. Only a GM may set `secret`.

        If a public and a secret document share the name, the secret is chosen unless `secret` is False.
        """
        if secret:
            turn.require_gm(f"keep a secret {self.noun}")
        visible_ids = set(self.visible(turn).values())
        namesakes = []
        for key in turn.campaign.ids(self.public_class):
            if key in visible_ids and names.fold(turn.campaign.name(key)) == names.fold(name):
                namesakes.append(turn.campaign.get(self.public_class, key))
        if not namesakes:
            return None
        prefers_secret = secret is not False
        for document in namesakes:
            if document.secret == prefers_secret:
                return document
        return namesakes[0]

    def exact_namesake(self, turn: Turn, name: str, *, secret: bool) -> D | None:
        """The document whose whole name is `name`, among only the secret or only the public documents."""
        document = self.with_name(turn, name, secret)
        if document is None or document.secret != secret:
            return None
        return document

    def add(self, turn: Turn, secret: bool, **values: object) -> D:
        """Add a public or a secret document with these fields. Refuses at the limit."""
        secret_count = len(turn.campaign.ids(self.secret_class))
        if secret:
            model = self.secret_class
            count = secret_count
            plural_noun = f"secret {self.noun}s"
        else:
            model = self.public_class
            count = len(turn.campaign.ids(self.public_class)) - secret_count
            plural_noun = f"{self.noun}s"
        if count >= self.limit:
            raise Refusal(
                f"A campaign can hold {self.limit} {plural_noun}. "
                f"Make room with {code(f'/{self.noun} remove')}."
            )
        return turn.campaign.add(model.model_validate(values))

    def _secret_ids_for_gm(self, turn: Turn) -> dict[str, str]:
        """The ids of the secret documents, by name. Empty unless the actor is a GM."""
        if not turn.is_gm:
            return {}
        return turn.campaign.names(self.secret_class)
