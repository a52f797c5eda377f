"""Checking an export's documents and history. Anyone can edit a file, so nothing in a file is trusted."""

import json
import re
import zlib
from collections.abc import Generator, Iterable, Iterator

from pydantic import ValidationError

from bot.common.archive import contents, discord_ids, document_tally
from bot.common.archive.archive_file import damaged, describe_fault, too_big, too_new
from bot.common.archive.contents import LAST_TICK, USER_ID_LIMIT, ExportedDocument, ExportedEntry, Json
from bot.common.archive.document_tally import DocumentTally, OverLimit
from bot.common.kinds import kinds_of
from bot.core import events, limits
from bot.core.campaign import CLOCK_DIGITS, Campaign, DocumentKinds, Stored
from bot.core.documents import Character, Document, Named, Setup
from bot.core.game import Game
from bot.core.prompt import Prompt
from bot.core.refusal import Refusal
from bot.core.tables.table import Table
from bot.core.text import clip, code, plain

_ROOM_TO_GROW = 2  # An upgrade step adds fields, so upgraded documents may take this many times the room.
# An id from `Campaign.new_id` or `Prompt.open`, which begins with the campaign's clock.
_CLOCK_ID = re.compile(rf"(?P<clock>\d{{{CLOCK_DIGITS}}})\d{{3}}[0-9a-f]{{0,8}}")


class _HeldDocuments:
    """Documents in memory, in the form in which a `Campaign` loads them.

    Bulky documents, such as tables, are loaded only when a rule asks for them, and so are held compressed.
    """

    def __init__(self, kinds: DocumentKinds) -> None:
        self.rows: dict[str, Stored] = {}
        self._kinds = kinds
        self._compressed: dict[str, bytes] = {}
        self._loaded_size = 0

    def add(self, key: str, kind: str, name: str, version: int, body: str) -> None:
        if self._kinds[kind].bulky:
            self._compressed[key] = zlib.compress(body.encode(), level=1)
            self.rows[key] = Stored(key, kind, name, version, body=None)
            return
        self._loaded_size += len(body)
        if self._loaded_size > _ROOM_TO_GROW * document_tally.MOST_LOADED:
            raise too_big("its sheets are bigger than play can make them")
        self.rows[key] = Stored(key, kind, name, version, body)

    def body(self, key: str) -> str:
        body = self.rows[key].body
        if body is None:
            return zlib.decompress(self._compressed[key]).decode()
        return body

    def as_campaign(self, campaign_id: str = "", clock: int = 1) -> Campaign:
        return Campaign(self._kinds, self.rows.values(), id=campaign_id, clock=clock, fetch=self.body)


class ImportChecker:
    """Checks a file's contents, and brings its documents up to date.

    An upgrade step may read any other document, such as a GM's `gear` table. So every document is collected
    before the first is upgraded, and the history's undo images are checked after that.
    """

    def __init__(self, game: Game, clock: int) -> None:
        self.game = game
        self.entry_count = 0
        self._kinds = kinds_of(game)
        self._clock = clock
        self._last_entry_number = 0
        self._tally = DocumentTally(self._kinds)
        self._rounding = discord_ids.RoundingCheck()
        self._collected = _HeldDocuments(self._kinds)  # as the file has them
        self._upgraded = _HeldDocuments(self._kinds)

    @property
    def rounded_ids(self) -> frozenset[int]:
        """The Discord ids in the collected documents that a tool has rounded, and that so name nobody."""
        return self._rounding.rounded_ids

    def collect_documents(self, documents: Iterable[ExportedDocument]) -> Generator[None, None, None]:
        """Hold the file's documents, as yet unparsed. Yields after each document."""
        for saved in documents:
            self._collect(saved)
            yield

    def upgraded_documents(self) -> Iterator[tuple[Document, str]]:
        """Check each collected document, and yield today's form of the document with its JSON."""
        campaign = self._collected.as_campaign()
        # Tables come first, so that a fault in a table is not blamed on a sheet whose step reads the table.
        bulky_rows = [row for row in self._collected.rows.values() if self._kinds[row.kind].bulky]
        other_rows = [row for row in self._collected.rows.values() if not self._kinds[row.kind].bulky]
        for row in bulky_rows + other_rows:
            document = _checked_document(
                campaign, row.kind, row.version, json.loads(self._collected.body(row.key))
            )
            body = document.model_dump_json()
            name = ""
            if isinstance(document, Named):
                name = document.name
            self._upgraded.add(document.id, document.kind, name, document.version, body)
            yield document, body

    def checked_history(self, history: Iterable[ExportedEntry]) -> Iterator[ExportedEntry]:
        """Check each entry. Its undo images stay in their own version, and are upgraded by each undo."""
        campaign = self._upgraded.as_campaign()
        for entry in history:
            undoes_a_later_entry = entry.reverts is not None and entry.reverts >= entry.number
            if entry.number <= self._last_entry_number or undoes_a_later_entry:
                raise damaged(f"entry {entry.number} of its history is out of order")
            self._last_entry_number = entry.number
            self.entry_count += 1
            _drop_images_of_setup(entry)
            if entry.images:
                entry.images = [image.with_bodies(discord_ids.as_numbers) for image in entry.images]
            _check_images(campaign, entry)
            _check_events(entry)
            yield entry

    def campaign(self, campaign_id: str) -> Campaign:
        """The upgraded documents, with a clock that is later than any id or entry in the file."""
        if Setup.kind not in self._upgraded.rows:
            raise damaged("it has no setup document")
        clock_of_newest_id = max(_clock_in_id(key) for key in self._upgraded.rows)
        clock = max(self._clock, self._last_entry_number, clock_of_newest_id) + 1
        return self._upgraded.as_campaign(campaign_id, clock)

    def _collect(self, saved: ExportedDocument) -> None:
        model = _known_model(self._kinds, saved.kind, saved.version)
        key = _checked_id(model, saved.body)
        if key in self._collected.rows:
            raise damaged("two of its documents have the same id")
        self._rounding.examine(saved.body)
        body = contents.compact(discord_ids.as_numbers(saved.body))
        try:
            self._tally.add(saved.kind, body)
        except OverLimit as error:
            raise too_big(str(error)) from error
        name = str(saved.body.get("name", ""))
        self._collected.add(key, saved.kind, name, saved.version, body)


def _known_model(kinds: DocumentKinds, kind: str, version: int) -> type[Document]:
    if kind not in kinds:
        raise Refusal(
            f"That file holds a {code(kind)}, which this bot does not know. "
            "It is damaged, or comes from a newer Haversack."
        )
    if version > kinds[kind].version:
        raise too_new()
    return kinds[kind]


def _described(kind: str, body: Json) -> str:
    """Name a document in a refusal, as in "the stonetop.hero Rhianna"."""
    name = plain(str(body.get("name") or body.get("id")))
    return f"the {kind} {clip(name, limits.NAME)}"


def _checked_id(model: type[Document], body: Json) -> str:
    """Return a document's id, or refuse an id that the bot could not have made.

    A document such as the setup, which is the only document of its kind in a campaign, has the kind as its
    id. Every other id begins with the campaign's clock.
    """
    key = body.get("id")
    if isinstance(key, str):
        if key == model.kind and not issubclass(model, Character | Prompt | Table):
            return key
        if model.kind != Setup.kind and 0 < _clock_in_id(key) <= LAST_TICK:
            return key
    raise damaged(f"{_described(model.kind, body)} has an impossible id")


def _checked_document(campaign: Campaign, kind: str, version: int, body: Json) -> Document:
    """Upgrade and validate a body from the file. The upgrade steps may read `campaign`."""
    _checked_id(_known_model(campaign.kinds, kind, version), body)
    described = _described(kind, body)
    try:
        document = campaign.parse(kind, version, json.dumps(body))
    except ValidationError as error:
        raise damaged(f"in {described}, {describe_fault(error)}") from error
    except Exception as error:  # An upgrade step or a validator was given what no release ever wrote.
        raise damaged(f"{described} cannot be read") from error
    if not all(0 < user_id < USER_ID_LIMIT for user_id in _user_ids(document)):
        raise damaged(f"{described} has an impossible user id")
    name_has_emphasis_marks = plain(document.heading) != document.heading
    if name_has_emphasis_marks or not document.heading.strip():
        raise damaged(f"{described} has an impossible name")
    return document


def _user_ids(document: Document) -> list[int]:
    """The user ids that the store copies from a document into a column."""
    if isinstance(document, Setup):
        return document.gms
    if isinstance(document, Character) and document.owner is not None:
        return [document.owner]
    return []


def _clock_in_id(key: str) -> int:
    """The campaign's clock when an id was made, or 0 if the id did not come from the clock."""
    match = _CLOCK_ID.fullmatch(key)
    if match is None:
        return 0
    return int(match["clock"])


def _drop_images_of_setup(entry: ExportedEntry) -> None:
    """Drop all of an entry's undo images if the entry changed the campaign's setup.

    Undoing such an entry would bring back the channels and roles of the server that the file came from.
    """
    if entry.images and any(image.kind == Setup.kind for image in entry.images):
        entry.images = None


def _check_images(campaign: Campaign, entry: ExportedEntry) -> None:
    """Refuse an entry that has an invalid undo image.

    An image must hold the document before the change, after the change, or both. Each document that the image
    holds must be valid, and must have the image's key as its id.
    """
    for image in entry.images or ():
        ids = set()
        for body in (image.before, image.after):
            if body is not None:
                ids.add(_checked_document(campaign, image.kind, image.version, body).id)
        if ids != {image.key}:
            raise damaged(f"entry {entry.number} of its history does not match what it changed")


def _check_events(entry: ExportedEntry) -> None:
    try:
        events.load(entry.events)
    except (ValidationError, TypeError) as error:
        raise damaged(f"an event in entry {entry.number} of its history cannot be read") from error
