"""Starting a campaign from an export. Anyone can edit a file, so nothing in it is taken on trust."""

import json
import re
import zlib
from collections import Counter
from collections.abc import Callable, Collection, Generator, Iterable, Iterator
from dataclasses import dataclass
from functools import partial

from pydantic import ValidationError

from bot.common import characters, invariants
from bot.common.archive.archive_file import damaged, fault, too_big, too_new
from bot.common.archive.contents import LAST_TICK, Json, Past, Saved
from bot.common.kinds import kinds_of
from bot.core import events, limits
from bot.core.campaign import Campaign, DocumentKinds, Stored
from bot.core.card import Card, Shortcut
from bot.core.documents import Character, Document, Named, Setup
from bot.core.game import Game
from bot.core.prompt import Prompt
from bot.core.refusal import Refusal
from bot.core.tables.table import MOST_TABLES, Table
from bot.core.text import bold, clip, code, dotted, listing, plain, plural, user
from bot.core.turn import Turn

_MOST = {Character: limits.SHEETS, Prompt: limits.OPEN_CHOICES, Table: MOST_TABLES, Document: 1000}
_MOST_LOADED = 8 * 2**20  # characters of JSON in the documents that every command loads
_ID = re.compile(r"(\d{8})\d{3}[0-9a-f]{0,8}")  # as `Campaign.new_id` and `Prompt.open` make them


class _HeldDocuments:
    """Documents in memory, in the form in which a `Campaign` loads them. Bulky documents are compressed."""

    def __init__(self, kinds: DocumentKinds) -> None:
        self.rows: dict[str, Stored] = {}
        self._kinds = kinds
        self._compressed: dict[str, bytes] = {}
        self._loaded_size = 0

    def add(self, key: str, kind: str, name: str, version: int, body: str) -> None:
        if self._kinds[kind].bulky:
            self._compressed[key] = zlib.compress(body.encode(), level=1)
            self.rows[key] = Stored(key, kind, name, version, None)
            return
        self._loaded_size += len(body)
        if self._loaded_size > _MOST_LOADED:
            raise too_big("its sheets are bigger than play can make them")
        self.rows[key] = Stored(key, kind, name, version, body)

    def body(self, key: str) -> str:
        body = self.rows[key].body
        if body is None:
            return zlib.decompress(self._compressed[key]).decode()
        return body

    def as_campaign(self, campaign_id: str = "", clock: int = 1) -> Campaign:
        return Campaign(self._kinds, self.rows.values(), id=campaign_id, clock=clock, fetch=self.body)


class Arrival:
    """Checks a file's contents, and brings its documents up to date.

    An upgrade step may read any other document, such as a GM's `gear` table. So every document is collected
    before the first is upgraded, and the history's undo images are checked after that.
    """

    def __init__(self, game: Game, clock: int) -> None:
        self.game = game
        self.entries = 0
        self._kinds = kinds_of(game)
        self._clock = clock
        self._last_entry_number = 0
        self._counts: Counter[type] = Counter()
        self._collected = _HeldDocuments(self._kinds)  # as the file has them
        self._upgraded = _HeldDocuments(self._kinds)

    def collect_documents(self, documents: Iterable[Saved]) -> Generator[None, None, None]:
        """Hold the file's documents, as yet unparsed. Yields after each document."""
        for saved in documents:
            self._collect(saved)
            yield

    def upgraded_documents(self) -> Iterator[tuple[Document, str]]:
        """Check each collected document, and yield today's form of the document with its JSON."""
        campaign = self._collected.as_campaign()
        # Tables come first, so that a fault in a table is not blamed on a sheet whose step reads the table.
        rows = sorted(self._collected.rows.values(), key=lambda row: not self._kinds[row.kind].bulky)
        for row in rows:
            document = _document(campaign, row.kind, row.version, json.loads(self._collected.body(row.key)))
            body = document.model_dump_json()
            name = ""
            if isinstance(document, Named):
                name = document.name
            self._upgraded.add(document.id, document.kind, name, document.version, body)
            yield document, body

    def checked_history(self, history: Iterable[Past]) -> Iterator[Past]:
        """Check each entry. Its undo images stay in their own version, and are upgraded by each undo."""
        campaign = self._upgraded.as_campaign()
        for entry in history:
            undoes_a_later_entry = entry.reverts is not None and entry.reverts >= entry.number
            if entry.number <= self._last_entry_number or undoes_a_later_entry:
                raise damaged(f"entry {entry.number} of its history is out of order")
            self._last_entry_number = entry.number
            self.entries += 1
            _check_images(campaign, entry)
            _check_events(entry)
            yield entry

    def campaign(self, campaign_id: str) -> Campaign:
        """The upgraded documents, with a clock that is later than any id or entry in the file."""
        if Setup.kind not in self._upgraded.rows:
            raise damaged("it has no setup document")
        newest_id = max(_tick(key) for key in self._upgraded.rows)
        clock = max(self._clock, self._last_entry_number, newest_id) + 1
        return self._upgraded.as_campaign(campaign_id, clock)

    def _collect(self, saved: Saved) -> None:
        model = _model(self._kinds, saved.kind, saved.version)
        key = _checked_id(model, saved.body)
        if key in self._collected.rows:
            raise damaged("two of its documents have the same id")
        for limited_class, most in _MOST.items():
            if issubclass(model, limited_class):
                self._counts[limited_class] += 1
            if self._counts[limited_class] > most:
                raise too_big(f"it holds more than {most} {limited_class.__name__.lower()}s")
        name = str(saved.body.get("name", ""))
        body = json.dumps(saved.body, ensure_ascii=False, separators=(",", ":"))
        self._collected.add(key, saved.kind, name, saved.version, body)


@dataclass(frozen=True)
class Surroundings:
    """What exists where a campaign is arriving."""

    here: int
    channels: Collection[int]  # that the importer can write in
    roles: Collection[int]


def arrive(turn: Turn, arrival: Arrival, around: Surroundings) -> Card:
    setup = turn.campaign.setup
    lost = _settle(setup, turn.actor.id, around)
    turn.subjects.update(turn.campaign.ids(Character))
    _try_out(turn)
    players = {who.name: who.owner for who in turn.in_play(Character) if who.owner and not who.follower}
    cast = listing(f"{name} ({user(owner)})" for name, owner in players.items())
    return Card(
        f"Import · {setup.name}",
        [
            f"{user(turn.actor.id)} runs this {bold(turn.game.title)} campaign in this channel.",
            dotted(
                plural(len(turn.campaign.all(Character)), "sheet"),
                f"{plural(arrival.entries, 'entry', 'entries')} of history",
            ),
            cast and f"In play: {cast}. {code('/character assign')} hands one to someone else.",
            f"Left behind: {listing(lost)}. See {code('/game show')}." if lost else "",
            f"Old buttons belong to the old campaign. {code('/pending')} posts open choices again.",
        ],
        controls=[Shortcut("Party", "party")],
        undoable=False,
    )


def _settle(setup: Setup, importer: int, around: Surroundings) -> list[str]:
    """Cut every tie to another server, and say which there were."""
    before = setup.model_copy()
    setup.channels = [around.here]
    setup.gms = list(dict.fromkeys([importer, *setup.gms]))[: limits.GMS]
    setup.gm_roles = [role for role in dict.fromkeys(setup.gm_roles) if role in around.roles]
    if setup.announce_channel not in around.channels:
        setup.announce_channel = None
    if setup.announce_role not in around.roles:
        setup.announce_role = None
    lost = {
        "its other channels": set(before.channels) - {around.here},
        "GM roles": set(before.gm_roles) - set(setup.gm_roles),
        "the announcement channel": before.announce_channel != setup.announce_channel,
        "the announcement role": before.announce_role != setup.announce_role,
    }
    return [what for what, gone in lost.items() if gone]


def _model(kinds: DocumentKinds, kind: str, version: int) -> type[Document]:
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
    """A document that a campaign has only one of has its kind as its id. Other ids come from the clock."""
    key = body.get("id")
    if isinstance(key, str):
        if key == model.kind and not issubclass(model, Character | Prompt | Table):
            return key
        if model.kind != Setup.kind and 0 < _tick(key) <= LAST_TICK:
            return key
    raise damaged(f"{_described(model.kind, body)} has an impossible id")


def _document(campaign: Campaign, kind: str, version: int, body: Json) -> Document:
    """Upgrade and validate a body from the file. The upgrade steps may read `campaign`."""
    _checked_id(_model(campaign.kinds, kind, version), body)
    described = _described(kind, body)
    try:
        document = campaign.parse(kind, version, json.dumps(body))
    except ValidationError as error:
        raise damaged(f"in {described}, {fault(error)}") from error
    except Exception as error:  # An upgrade step or a validator was given what no release ever wrote.
        raise damaged(f"{described} cannot be read") from error
    if not all(0 < person < 2**63 for person in _people(document)):
        raise damaged(f"{described} has an impossible user id")
    if plain(document.heading) != document.heading or not document.heading.strip():
        raise damaged(f"{described} has an impossible name")
    return document


def _people(document: Document) -> list[int]:
    if isinstance(document, Setup):
        return document.gms
    return [document.owner] if isinstance(document, Character) and document.owner is not None else []


def _tick(key: str) -> int:
    return int(made[1]) if (made := _ID.fullmatch(key)) else 0


def _check_images(campaign: Campaign, entry: Past) -> None:
    if any(image.kind == Setup.kind for image in entry.images or ()):
        # Undoing this would bring back channels and roles from wherever the file was made.
        entry.images = None
    for image in entry.images or ():
        bodies = [body for body in (image.before, image.after) if body is not None]
        if {_document(campaign, image.kind, image.version, body).id for body in bodies} != {image.key}:
            raise damaged(f"entry {entry.number} of its history does not match what it changed")


def _check_events(entry: Past) -> None:
    try:
        events.load(entry.events)
    except (ValidationError, TypeError) as error:
        raise damaged(f"an event in entry {entry.number} of its history cannot be read") from error


def _try_out(turn: Turn) -> None:
    """Show all that can be shown, so that a bad edit is found now rather than in play."""
    try:
        invariants.check(turn)
    except Refusal as refusal:
        raise Refusal(f"That file contradicts itself, so nothing was imported. {refusal}") from refusal
    except Exception as error:
        raise damaged("its documents do not fit together") from error
    for who in turn.campaign.all(Character):
        if not can_show(partial(characters.sheet_of, turn, who)):
            raise damaged(f"the rules cannot read the sheet of {who.name}")
    for prompt in turn.campaign.all(Prompt):
        if not can_show(partial(prompt.show, turn)):
            raise damaged(f"the rules cannot read the {prompt.kind} {prompt.id}")


def can_show(show: Callable[[], Card]) -> bool:
    """Whether a card can be made. A refusal counts, as a choice that has lost its point gives one."""
    try:
        show()
    except Exception as error:
        return isinstance(error, Refusal)
    return True
