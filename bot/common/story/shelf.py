"""Named documents of a public kind and of a secret one, such as clocks.

The two are counted and named apart, so that no refusal tells a player of a secret.
"""

from dataclasses import dataclass
from typing import Generic, TypeVar

from bot.core import names
from bot.core.documents import Named
from bot.core.refusal import Refusal
from bot.core.text import code, listing
from bot.core.turn import Turn

D = TypeVar("D", bound=Named)

_SECRET = " (secret)"  # after the name of one that has a public namesake
_A_SLIP = 80  # how like a known name, out of 100, a new one must be


@dataclass(frozen=True)
class Shelf(Generic[D]):
    what: str  # and its command
    public: type[D]
    secret: type[D]  # a subclass of that
    most: int  # of each kind

    def visible(self, turn: Turn, *, secrets: bool = True) -> dict[str, str]:
        """The ids of those that the actor may see, by name."""
        hidden = turn.campaign.names(self.secret)
        shown = {name: key for name, key in self._listed(turn) if key not in hidden.values()}
        if not (secrets and turn.is_gm):
            return shown
        return shown | {name + _SECRET * (name in shown): key for name, key in hidden.items()}

    def unlabelled(self, turn: Turn, typed: str, secret: bool | None) -> tuple[str, bool | None]:
        """`Marta (secret)`, as it is suggested to a GM, is Marta and a secret."""
        name = typed.strip()
        if not (turn.is_gm and name.lower().endswith(_SECRET)):
            return typed, secret
        if secret is False:
            raise Refusal(f"The name says secret, but {code('secret')} says not. Give one of the two.")
        return name[: -len(_SECRET)], True

    def like(self, turn: Turn, name: str, *, secret: bool) -> list[str]:
        """Those of one kind that a new name may be a part of, or a slip for."""
        hidden = turn.campaign.names(self.secret) if turn.is_gm else {}
        known = hidden if secret else self.visible(turn, secrets=False)
        return names.matches(name, known) or names.near(name, known, _A_SLIP)

    def require_no_slip(self, turn: Turn, name: str, secret: bool | None) -> None:
        """A GM who mistypes a secret one's name must not make a public one."""
        if secret is None and (close := self.like(turn, name, secret=True)):
            raise Refusal(
                f"There is no {self.what} called “{name}”. "
                f"If you mean the secret {listing(close[:3], 'or')}, name it in full. "
                f"For a new one, say whether it is {code('secret')}."
            )

    def find(self, turn: Turn, typed: str, *, exactly: bool = False) -> D:
        find = names.exactly if exactly else names.resolve
        key = find(typed, self.visible(turn), self.what, f"{code(f'/{self.what} add')} starts one.")
        return turn.campaign.get(self.public, key)

    def called(self, turn: Turn, name: str, secret: bool | None) -> D | None:
        """The one with just that name. Of one of each kind, it is the secret one unless `secret` says not."""
        if secret:
            turn.require_gm(f"keep a secret {self.what}")
        keys = set(self.visible(turn).values())
        alike = [
            turn.campaign.get(self.public, key)
            for held, key in self._listed(turn)
            if key in keys and names.fold(held) == names.fold(name)
        ]
        return max(alike, key=lambda one: one.secret == (secret is not False), default=None)

    def add(self, turn: Turn, secret: bool, **values: object) -> D:
        hidden = len(turn.campaign.ids(self.secret))
        if (hidden if secret else len(turn.campaign.ids(self.public)) - hidden) >= self.most:
            raise Refusal(
                f"A campaign can hold {self.most} {'secret ' * secret}{self.what}s. "
                f"Make room with {code(f'/{self.what} remove')}."
            )
        return turn.campaign.add((self.secret if secret else self.public).model_validate(values))

    def _listed(self, turn: Turn) -> list[tuple[str, str]]:
        return [(turn.campaign.name(key), key) for key in turn.campaign.ids(self.public)]
