"""A working copy of one campaign.

Each command gets its own copy. A rule changes the copy's documents as a player would change a paper sheet,
and the difference is what gets stored. After a refusal, the copy is thrown away.
"""

import json
from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Mapping
from typing import Any, NamedTuple, TypeVar, cast

from pydantic import ValidationError
from pydantic_core import to_json

from bot.core.documents import Character, Document, Setup
from bot.core.refusal import Refusal
from bot.core.text import code
from bot.core.validation_messages import over_limit

D = TypeVar("D", bound=Document)

CLOCK_DIGITS = 8  # An id from `Campaign.new_id` starts with the campaign's clock, padded to this length.


class Stored(NamedTuple):
    """A document as the database holds it."""

    key: str  # the document's id
    kind: str
    name: str
    version: int
    body: str | None  # JSON; None for a bulky document, whose body is fetched when a rule asks for it


class Change(NamedTuple):
    """One document's JSON before and after a turn. The history keeps changes as the "images" for undo."""

    key: str  # the document's id
    kind: str
    version: int
    before: str | None  # None if the turn created the document
    after: str | None  # None if the turn removed the document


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
    """The documents of one campaign, as one turn sees and changes them.

    A stored document is parsed the first time that a rule asks for it, and is then "opened". A rule changes
    an opened document in place. `changes` compares each opened document with how it was found.

    `fetch` reads the body of a bulky document from the database, given the document's id.
    """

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
        self._stored_ids_by_kind: dict[str, list[str]] = defaultdict(list)
        for row in self._stored.values():
            self._stored_ids_by_kind[row.kind].append(row.key)
        self._cached_ids: dict[type[Document], list[str]] = {}  # cleared when a document comes or goes
        self._added: dict[str, Document] = {}
        self._opened: dict[str, Document] = {}
        self._json_as_found: dict[str, str] = {}
        self._removed: set[str] = set()

    # Finding documents

    @property
    def setup(self) -> Setup:
        """The document that says who runs the campaign, and where."""
        return self.one(Setup)

    def one(self, kind: type[D]) -> D:
        """The campaign's only document of a class. If none is stored, the document starts as its defaults.

        The id of such a document is its class's stored kind, such as `setup`.
        """
        document = self.find(kind, kind.kind)
        if document is None:
            document = kind(id=kind.kind)
            self._open(document)
            self._added[document.id] = document
            self._cached_ids.clear()
        return document

    def find(self, kind: type[D], key: str) -> D | None:
        """The document with the id `key`, or None if the campaign has no such document of this class."""
        if key not in self._opened and key in self._stored:
            self._open(self._load(self._stored[key]))
        document = self._opened.get(key)
        if key in self._removed or not isinstance(document, kind):
            return None
        return document

    def get(self, kind: type[D], key: str) -> D:
        """The document with the id `key`. Refuses if the campaign has no such document of this class."""
        document = self.find(kind, key)
        if document is None:
            raise Refusal(f"What that referred to is no longer in this campaign. See {code('/history')}.")
        return document

    def opened(self, key: str) -> Document:
        """A document that this turn has already read or added, even if the turn has since removed it."""
        return self._opened[key]

    def all(self, kind: type[D]) -> list[D]:
        """Every document of a class or of its subclasses, oldest first."""
        documents = []
        for key in self.ids(kind):
            if key in self._opened:
                documents.append(self._opened[key])
            else:
                documents.append(self.get(kind, key))
        return cast(list[D], documents)

    # Searches that parse few documents, or none

    def having(self, kind: type[D], field: str, value: int | str) -> list[D]:
        """The documents of a class whose `field` equals `value`, oldest first.

        A stored document is parsed only if its JSON contains the value somewhere.
        """
        value_as_json = to_json(value).decode()
        documents = []
        for key in self.ids(kind):
            if key not in self._opened:
                body = self._stored[key].body
                if body is not None and value_as_json not in body:
                    continue
            document = self.get(kind, key)
            if getattr(document, field) == value:
                documents.append(document)
        return documents

    def mentioning(self, kind: type[D], words: Collection[str]) -> list[D]:
        """The documents of a class that may contain any of these lower-case words, oldest first.

        Opened documents are always included. A stored document is parsed only if its JSON has such a word.
        """
        documents = []
        for key in self.ids(kind):
            if key not in self._opened:
                body = (self._stored[key].body or "").lower()
                if not any(word in body for word in words):
                    continue
            documents.append(self.get(kind, key))
        return documents

    def ids(self, kind: type[Document]) -> list[str]:
        """The ids of every document of a class or of its subclasses, oldest first. Nothing is parsed."""
        if kind not in self._cached_ids:
            self._cached_ids[kind] = self._collect_ids(kind)
        return self._cached_ids[kind].copy()

    def names(self, kind: type[Document]) -> dict[str, str]:
        """The ids of a class's documents, by name. Nothing is parsed or fetched."""
        return {self.name(key): key for key in self.ids(kind)}

    def name(self, key: str) -> str:
        """The present name of the document with the id `key`. Nothing is parsed or fetched."""
        if key in self._opened:
            return self._opened[key].heading
        return self._stored[key].name

    # Adding and removing documents

    def add(self, document: D) -> D:
        """Add a document, or replace the document that has its id. A document with no id is given one."""
        if not document.id:
            document.id = self.new_id()
        self.find(Document, document.id)  # opens any stored document that is replaced, for `changes`
        self._removed.discard(document.id)
        self._opened[document.id] = document
        self._added[document.id] = document
        self._cached_ids.clear()
        return document

    def new_id(self) -> str:
        """An id for the next document to be added. Ids sort by age, and are never used twice.

        The id is the clock and then a count: the first document that is added at clock 42 is `00000042000`.
        """
        prefix = f"{self.clock:0{CLOCK_DIGITS}d}"
        added_this_turn = sum(key.startswith(prefix) for key in self._opened)
        return f"{prefix}{added_this_turn:03d}"

    def remove(self, document: Document) -> None:
        """Take a document out of the campaign."""
        self._removed.add(document.id)
        self._cached_ids.clear()

    # Versions

    def model(self, kind: str, version: int) -> type[Document]:
        """The class for a stored kind. Refuses a kind or a version that only a newer release knows."""
        model = self.kinds.get(kind)
        if model is None or version > model.version:
            raise Refusal(
                "This campaign was saved by a newer Haversack, so this one leaves it as it is. "
                "Ask whoever runs the bot to upgrade it."
            )
        return model

    def require_readable(self) -> None:
        """Refuse a campaign in which any document is newer than this release, even if no rule reads it."""
        for kind, version in {(row.kind, row.version) for row in self._stored.values()}:
            self.model(kind, version)

    def parse(self, kind: str, version: int, body: str) -> Document:
        """Turn stored JSON into a document, upgrading the JSON to today's version first."""
        model = self.model(kind, version)
        for old_version in range(version, model.version):
            step = self.kinds.upgrades.get((kind, old_version))
            if step is not None:
                body = json.dumps(step(json.loads(body), self))
        return model.model_validate_json(body)

    def is_outdated(self, key: str) -> bool:
        """Whether a document is still stored as an earlier release wrote it."""
        row = self._stored.get(key)
        return row is not None and row.version < self.kinds[row.kind].version

    def upgrade_sheets(self) -> list[Change]:
        """Today's form of each outdated sheet, to be saved whether or not a rule changes the sheet.

        An upgrade step may read a GM's table. Saving at once keeps a later table from changing the result.
        """
        upgraded = []
        for key in self.ids(Character):
            if self.is_outdated(key):
                sheet = self.get(Character, key)
                body = self._json_as_found[key]
                upgraded.append(Change(key, sheet.kind, sheet.version, before=body, after=body))
        return upgraded

    # Changes

    def changes(self) -> list[Change]:
        """Every document that differs from how it was found. Refuses a document that would not load again."""
        changes = []
        for key, document in self._opened.items():
            before = self._json_as_found.get(key)
            after = None
            if key not in self._removed:
                after = document.model_dump_json()
            if after == before:
                continue
            if after is not None:
                _require_loadable(document, after)
            changes.append(Change(key, document.kind, document.version, before, after))
        return changes

    def sides(self, image: Change) -> tuple[Document | None, Document | None]:
        """A changed document before and after the change. A side is None if the document did not exist."""
        before = None
        if image.before:
            before = self.parse(image.kind, image.version, image.before)
        after = None
        if image.after:
            after = self.parse(image.kind, image.version, image.after)
        return before, after

    def _load(self, row: Stored) -> Document:
        body = row.body
        if body is None and self._fetch:
            body = self._fetch(row.key)
        try:
            return self.parse(row.kind, row.version, body or "")
        except ValidationError as error:  # The damage is not the user's doing, so this is no refusal.
            raise RuntimeError(f"The stored {row.kind} {row.key} is damaged.") from error

    def _open(self, document: Document) -> None:
        """Keep a document for the rest of the turn, with its present JSON for `changes` to compare."""
        self._opened[document.id] = document
        self._json_as_found[document.id] = document.model_dump_json()

    def _collect_ids(self, wanted: type[Document]) -> list[str]:
        ids: set[str] = set()
        for kind, stored_ids in self._stored_ids_by_kind.items():
            if self._is_subclass(kind, wanted):
                ids.update(stored_ids)
        for key, document in self._added.items():
            if self._is_subclass(document.kind, wanted):
                ids.add(key)
            else:
                ids.discard(key)  # The added document may have replaced a stored document of another kind.
        return sorted(ids - self._removed)

    def _is_subclass(self, kind: str, wanted: type[Document]) -> bool:
        return kind in self.kinds and issubclass(self.kinds[kind], wanted)


def _require_loadable(document: Document, body: str) -> None:
    """Refuse to save a document whose JSON, `body`, would fail validation when it is next loaded.

    pydantic does not check an assignment to a field, so a rule may have taken a value past its limit.
    """
    try:
        document.model_validate_json(body)
    except ValidationError as error:
        raise over_limit(error) from error
