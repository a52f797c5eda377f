"""A working copy of one campaign.

Each command gets its own copy. A rule changes the documents in it as it would a paper sheet, and the
difference is what gets stored; after a refusal the copy is thrown away.
"""

import json
from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping
from typing import Any, NamedTuple, TypeVar, cast

from pydantic import ValidationError
from pydantic_core import to_json

from bot.core.documents import Character, Document, Setup
from bot.core.refusal import Refusal
from bot.core.text import code
from bot.core.validation_messages import over_limit

D = TypeVar("D", bound=Document)


class Stored(NamedTuple):
    """A document as the database holds it. A bulky one has no body until it is fetched."""

    key: str
    kind: str
    name: str
    version: int
    body: str | None


class Change(NamedTuple):
    """One document's JSON before and after. None means that it did not exist."""

    key: str
    kind: str
    version: int
    before: str | None
    after: str | None


class DocumentKinds(dict[str, type[Document]]):
    """A game's document classes by kind, with the steps that upgrade them (see `upgrading.py`)."""

    def __init__(
        self,
        models: Iterable[type[Document]] = (),
        upgrades: Mapping[tuple[str, int], Callable[[Any, "Campaign"], Any]] | None = None,
    ) -> None:
        super().__init__((model.kind, model) for model in models)
        self.upgrades = upgrades or {}


class Campaign:
    def __init__(
        self,
        kinds: DocumentKinds,
        stored: Iterable[Stored] = (),
        *,
        id: str = "",
        clock: int = 1,
        fetch: Callable[[str], str] | None = None,
    ) -> None:
        self.kinds = kinds
        self.id = id
        self.clock = clock  # rises with every change to the campaign
        self._fetch = fetch
        self._stored = {row.key: row for row in stored}
        self._by_kind: dict[str, list[str]] = defaultdict(list)
        for row in self._stored.values():
            self._by_kind[row.kind].append(row.key)
        self._ids: dict[type[Document], list[str]] = {}  # until a document comes or goes
        self._added: dict[str, Document] = {}
        self._opened: dict[str, Document] = {}
        self._as_found: dict[str, str] = {}
        self._removed: set[str] = set()

    @property
    def setup(self) -> Setup:
        return self.one(Setup)

    def one(self, kind: type[D]) -> D:
        """The campaign's only document of a kind, which starts as its defaults."""
        if (document := self.find(kind, kind.kind)) is None:
            document = self._added[kind.kind] = self._remember(kind(id=kind.kind))
            self._ids.clear()
        return document

    def all(self, kind: type[D]) -> list[D]:
        """Every document of a kind or of its subclasses, oldest first."""
        opened = cast(dict[str, D], self._opened)
        return [opened[key] if key in opened else self.get(kind, key) for key in self.ids(kind)]

    def having(self, kind: type[D], field: str, value: int | str) -> list[D]:
        """Those of `all` with this value in a field. A document whose text lacks it is never parsed."""
        text, stored = to_json(value).decode(), self._stored
        likely = [
            self.get(kind, key)
            for key in self.ids(kind)
            if key in self._opened or (body := stored[key].body) is None or text in body
        ]
        return [document for document in likely if getattr(document, field) == value]

    def mentioning(self, kind: type[D], words: Collection[str]) -> list[D]:
        """Those of `all` that may hold one of these lower-case words. No other is parsed."""
        return [
            self.get(kind, key)
            for key in self.ids(kind)
            if key in self._opened or any(map((self._stored[key].body or "").lower().__contains__, words))
        ]

    def without(self, kind: type[D], field: str, value: int | str) -> Iterator[D]:
        """The stored documents that had some other value there, oldest first. Only those are parsed."""
        text = f'"{field}":{to_json(value).decode()}'
        stored = (self._stored.get(key) for key in self.ids(kind))
        return (self.get(kind, row.key) for row in stored if row and text not in (row.body or ""))

    def ids(self, kind: type[Document]) -> list[str]:
        """The ids of `all`, without parsing any."""
        if kind not in self._ids:
            held = {**self._by_kind}
            for key, document in self._added.items():
                held[document.kind] = [*held.get(document.kind, ()), key]
            wanted = {name for name in held if name in self.kinds and issubclass(self.kinds[name], kind)}
            strays = {key for key, document in self._added.items() if document.kind not in wanted}
            self._ids[kind] = sorted({key for name in wanted for key in held[name]} - strays - self._removed)
        return self._ids[kind].copy()

    def names(self, kind: type[Document]) -> dict[str, str]:
        """The ids of a kind's documents by name, without fetching any."""
        return {self.name(key): key for key in self.ids(kind)}

    def name(self, key: str) -> str:
        return self._opened[key].heading if key in self._opened else self._stored[key].name

    def find(self, kind: type[D], key: str) -> D | None:
        if key not in self._opened and key in self._stored:
            row = self._stored[key]
            body = self._fetch(key) if row.body is None and self._fetch else row.body
            try:
                self._remember(self.parse(row.kind, row.version, body or ""))
            except ValidationError as error:  # not the user's doing, so no refusal
                raise RuntimeError(f"The stored {row.kind} {key} is damaged.") from error
        document = None if key in self._removed else self._opened.get(key)
        return document if isinstance(document, kind) else None

    def get(self, kind: type[D], key: str) -> D:
        if (document := self.find(kind, key)) is None:
            raise Refusal(f"What that referred to is no longer in this campaign. See {code('/history')}.")
        return document

    def opened(self, key: str) -> Document:
        """A document that this turn has touched, even if only to remove it."""
        return self._opened[key]

    def add(self, document: D) -> D:
        """Add a document, or replace the one with its id. New ids sort by age and are never used twice."""
        document.id = document.id or self.new_id()
        self.find(Document, document.id)
        self._removed.discard(document.id)
        self._opened[document.id] = self._added[document.id] = document
        self._ids.clear()
        return document

    def new_id(self) -> str:
        now = f"{self.clock:08d}"
        return f"{now}{sum(key.startswith(now) for key in self._opened):03d}"

    def remove(self, document: Document) -> None:
        self._removed.add(document.id)
        self._ids.clear()

    def model(self, kind: str, version: int) -> type[Document]:
        model = self.kinds.get(kind)
        if model is None or version > model.version:
            raise Refusal(
                "This campaign was saved by a newer Haversack, so this one leaves it as it is. "
                "Ask whoever runs the bot to upgrade it."
            )
        return model

    def require_readable(self) -> None:
        """Refuse a campaign in which anything is newer than this release, whether or not a rule reads it."""
        for kind, version in {(row.kind, row.version) for row in self._stored.values()}:
            self.model(kind, version)

    def parse(self, kind: str, version: int, body: str) -> Document:
        """A stored body as today's version of its document."""
        model = self.model(kind, version)
        for old_version in range(version, model.version):
            if step := self.kinds.upgrades.get((kind, old_version)):
                body = json.dumps(step(json.loads(body), self))
        return model.model_validate_json(body)

    def is_outdated(self, key: str) -> bool:
        """Whether a document is still stored as an earlier release wrote it."""
        row = self._stored.get(key)
        return row is not None and row.version < self.kinds[row.kind].version

    def upgrade_sheets(self) -> list[Change]:
        """Today's form of each outdated sheet, to be saved whether or not a rule changes the sheet.

        A step may read a GM's table. Saving the result at once keeps a later table from changing it.
        """
        upgraded = []
        for key in self.ids(Character):
            if self.is_outdated(key):
                sheet = self.get(Character, key)
                body = self._as_found[key]
                upgraded.append(Change(key, sheet.kind, sheet.version, body, body))
        return upgraded

    def sides(self, image: Change) -> tuple[Document | None, Document | None]:
        """A changed document as it was before, and after."""
        before, after = (
            self.parse(image.kind, image.version, body) if body else None
            for body in (image.before, image.after)
        )
        return before, after

    def changes(self) -> list[Change]:
        """What differs from the campaign as it was found. State that would not load again is refused."""
        changes = []
        for key, document in self._opened.items():
            before = self._as_found.get(key)
            after = None if key in self._removed else document.model_dump_json()
            if after != before:
                if after is not None:
                    _validate(document, after)
                changes.append(Change(key, document.kind, document.version, before, after))
        return changes

    def _remember(self, document: D) -> D:
        self._opened[document.id] = document
        self._as_found[document.id] = document.model_dump_json()
        return document


def _validate(document: Document, body: str) -> None:
    try:
        document.model_validate_json(body)
    except ValidationError as error:
        raise over_limit(error) from error
