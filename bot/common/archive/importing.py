"""Starting a campaign from an export. Anyone can edit a file, so nothing in it is taken on trust."""

import json
import re
import zlib
from collections import Counter
from collections.abc import Callable, Collection
from dataclasses import dataclass
from functools import partial

from pydantic import ValidationError

from bot.common import characters, invariants
from bot.common.archive.archive_file import damaged, fault, too_big, too_new
from bot.common.archive.contents import LAST_TICK, Json, Past, Saved
from bot.common.kinds import kinds_of
from bot.core import events, limits
from bot.core.campaign import Campaign, Stored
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


class Arrival:
    """Checks a file's documents and entries as they are read, and brings the documents up to date."""

    def __init__(self, game: Game, clock: int) -> None:
        self.game = game
        self.entries = 0
        self._shelf = Campaign(kinds_of(game))
        self._clock, self._last = clock, 0
        self._stored: dict[str, Stored] = {}
        self._bulky: dict[str, bytes] = {}  # deflated
        self._counts: Counter[type] = Counter()
        self._loaded = 0

    def admit_document(self, saved: Saved) -> tuple[Document, str]:
        """With its body, as it is to be stored."""
        one = _document(self._shelf, saved.kind, saved.version, saved.body)
        if one.id in self._stored:
            raise damaged("two of its documents have the same id")
        for kind, most in _MOST.items():
            self._counts[kind] += isinstance(one, kind)
            if self._counts[kind] > most:
                raise too_big(f"it holds more than {most} {kind.__name__.lower()}s")
        body = one.model_dump_json()
        if one.bulky:
            self._bulky[one.id] = zlib.compress(body.encode(), 1)
        else:
            self._loaded += len(body)
        if self._loaded > _MOST_LOADED:
            raise too_big("its sheets are bigger than play can make them")
        name = one.name if isinstance(one, Named) else ""
        if isinstance(one, Character) and saved.version < one.version:
            # The import's own turn upgrades this sheet again, when the GM's tables have arrived too.
            self._stored[one.id] = Stored(one.id, one.kind, name, saved.version, json.dumps(saved.body))
        else:
            self._stored[one.id] = Stored(one.id, one.kind, name, one.version, None if one.bulky else body)
        return one, body

    def admit_entry(self, entry: Past) -> Past:
        if entry.number <= self._last or (entry.reverts or 0) >= entry.number:
            raise damaged(f"entry {entry.number} of its history is out of order")
        self._last, self.entries = entry.number, self.entries + 1
        _check_images(self._shelf, entry)
        _check_events(entry)
        return entry

    def campaign(self, campaign_id: str) -> Campaign:
        """All that has been admitted, with a clock that is later than anything in it."""
        if Setup.kind not in self._stored:
            raise damaged("it has no setup document")
        return Campaign(
            self._shelf.kinds,
            self._stored.values(),
            id=campaign_id,
            clock=max(self._clock, self._last, *map(_tick, self._stored)) + 1,
            fetch=lambda key: zlib.decompress(self._bulky[key]).decode(),
        )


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


def _document(shelf: Campaign, kind: str, version: int, body: Json) -> Document:
    if kind not in shelf.kinds:
        raise Refusal(
            f"That file holds a {code(kind)}, which this bot does not know. "
            "It is damaged, or comes from a newer Haversack."
        )
    if version > shelf.kinds[kind].version:
        raise too_new()
    what = f"the {kind} {clip(plain(str(body.get('name') or body.get('id'))), limits.NAME)}"
    try:
        document = shelf.parse(kind, version, json.dumps(body))
    except ValidationError as error:
        raise damaged(f"in {what}, {fault(error)}") from error
    except Exception as error:  # an upgrader or validator, given what no release ever wrote
        raise damaged(f"{what} cannot be read") from error
    sole = document.id == kind and not isinstance(document, Character | Prompt | Table)
    numbered = kind != Setup.kind and 0 < _tick(document.id) <= LAST_TICK
    if not (sole or numbered):
        raise damaged(f"{what} has an impossible id")
    if not all(0 < person < 2**63 for person in _people(document)):
        raise damaged(f"{what} has an impossible user id")
    if plain(document.heading) != document.heading or not document.heading.strip():
        raise damaged(f"{what} has an impossible name")
    return document


def _people(document: Document) -> list[int]:
    if isinstance(document, Setup):
        return document.gms
    return [document.owner] if isinstance(document, Character) and document.owner is not None else []


def _tick(key: str) -> int:
    return int(made[1]) if (made := _ID.fullmatch(key)) else 0


def _check_images(shelf: Campaign, entry: Past) -> None:
    if any(image.kind == Setup.kind for image in entry.images or ()):
        # Undoing this would bring back channels and roles from wherever the file was made.
        entry.images = None
    for image in entry.images or ():
        bodies = [body for body in (image.before, image.after) if body is not None]
        if {_document(shelf, image.kind, image.version, body).id for body in bodies} != {image.key}:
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
