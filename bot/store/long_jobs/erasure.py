"""Forgetting a person on one server.

One transaction commits to it in every campaign. Each then loses their sheets, and has its history rewritten.
"""

import json
from collections import defaultdict
from collections.abc import Collection
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

from sqlalchemy import Connection, Row, bindparam, delete, exists, func, select, update

from bot.common import erasure as rules
from bot.common.erasure import Stake, Trace
from bot.common.kinds import kinds_of
from bot.core import events, recording
from bot.core.campaign import Campaign
from bot.core.card import Card
from bot.core.documents import Character, Setup
from bot.core.erased_user import PERSON, ErasedUser, person_key
from bot.core.recording import Played
from bot.core.turn import Actor
from bot.store import jobs, schema
from bot.store.errors import StoreError
from bot.store.jobs import Job, Span, Stage
from bot.store.long_jobs.exports import Rows
from bot.store.maintenance.purging import note_purge_due
from bot.store.messages import pages
from bot.store.play import campaigns, documents, macros, turns
from bot.store.play.campaigns import Found
from bot.store.play.journal import dump_images, load_events, load_images
from bot.store.play.scales import Scales
from bot.store.play.turns import Request
from bot.store.schema import entries, subjects

_CAMPAIGN, _DOCUMENT = schema.campaigns.c, schema.documents.c
_TRACES = entries.c["number", "actor_id", "actor_name", "title", "text", "events", "images", "guarded"]
_REWRITE = update(entries).where(
    entries.c.campaign_id == bindparam("campaign"), entries.c.number == bindparam("entry")
)


@dataclass(frozen=True)
class Departure:
    """The turn that takes the actor's sheets out of one campaign. It has been played, but not saved."""

    campaign: Campaign
    erased_user: ErasedUser
    played: Played


class Rewriting(NamedTuple):
    erased_user: ErasedUser
    last: int  # the entry that records their going

    def dump(self) -> str:
        who = self.erased_user
        return json.dumps([self.last, who.person, [*who.sheets], [*who.names], [*who.spared]])

    @classmethod
    def load(cls, notes: str) -> "Rewriting":
        last, person, *words = json.loads(notes)
        return cls(ErasedUser(person, *map(set, words)), last)


def on_server(db: Connection, request: Request) -> list[str]:
    campaigns.require_server(request.place)
    return list(db.scalars(select(_CAMPAIGN.id).where(_CAMPAIGN.server_id == request.place.server_id)))


def knows_of(db: Connection, campaign_id: str, person: int) -> bool:
    """This may read a whole history, so it is never asked under a lock."""
    in_play = exists().where(_DOCUMENT.campaign_id == campaign_id, _DOCUMENT.body.contains(str(person)))
    mentioned = entries.c.text.contains(str(person)) | entries.c.images.contains(str(person))
    acted = exists().where(entries.c.campaign_id == campaign_id, entries.c.actor_id == person)
    listed = exists().where(subjects.c.campaign_id == campaign_id, subjects.c.key == person_key(person))
    named = exists().where(entries.c.campaign_id == campaign_id, mentioned)
    return any(db.scalar(select(one)) for one in (acted, listed, in_play, named))


def ask(db: Connection, request: Request, involved: Collection[str]) -> Card:
    """Show the actor their macros, and what they have in each campaign of this server that knows of them."""
    return rules.confirm(*_at_stake(db, request, _held(db, request, involved)), request.actor.id)


def commit_to(db: Connection, request: Request, involved: Collection[str], agreed: str) -> Card | list[str]:
    """The campaigns that are now to forget the actor; or the question again, if its answer has changed."""
    held = _held(db, request, involved, lock=True)
    now = _at_stake(db, request, held)
    if not any(now) or rules.terms(*now) != agreed:
        return rules.confirm(*now, request.actor.id, again=True)
    request.require_awaited()
    begun = jobs.columns(Stage.FORGETTING_SHEETS, json.dumps([request.actor.id, request.actor.name]))
    ids = [found.id for found in held]
    db.execute(
        update(schema.campaigns).where(_CAMPAIGN.id.in_(ids)).values(clock=_CAMPAIGN.clock + 1, **begun)
    )
    macros.erase(db, request)
    note_purge_due(db)
    return ids


def erased_user_of(job: Job) -> Actor:
    if job.stage == Stage.FORGETTING_SHEETS:
        return Actor(*json.loads(job.notes))
    return Actor(Rewriting.load(job.notes).erased_user.person)


def departure(db: Connection, request: Request, campaign_id: str) -> Departure | None:
    """Every name that the actor and their characters have had, those whose making was undone included."""
    if (found := campaigns.by_id(db, campaign_id)) is None:
        return None
    person, ours = request.actor.id, subjects.c.campaign_id == campaign_id
    by_them = (entries.c.campaign_id == campaign_id) & (entries.c.actor_id == person)
    births = select(subjects.c.key, func.min(subjects.c.number).label("number")).where(ours)
    born = births.group_by(subjects.c.key).subquery()
    made = select(born.c.key).join(entries, entries.c.number == born.c.number).where(by_them)
    beside_them = select(subjects.c.number).where(ours, subjects.c.key == person_key(person))
    removed = select(subjects.c.key).where(ours, subjects.c.number.in_(beside_them)).distinct()
    ever = {key for query in (made, removed) for key in db.scalars(query) if not key.startswith(PERSON)}
    names: defaultdict[str, list[str]] = defaultdict(list)
    names[person_key(person)] += db.scalars(select(entries.c.actor_name).where(by_them).distinct())
    for key, name in db.execute(select(subjects.c.key, subjects.c.name).where(ours).distinct()):
        names[key].append(name)
    game = request.games[found.game]
    campaign = documents.load(db, found, kinds_of(game), Scales(limited=False))
    turn = turns.detached(request, game, campaign)
    vanished = ever - set(campaign.ids(Character))
    theirs = [*vanished, *(who.id for who in rules.sheets(turn)), person_key(person)]
    erased_user = rules.identify(turn, vanished, [name for key in theirs for name in names[key]])
    return Departure(
        campaign, erased_user, recording.play(turn, lambda turn: rules.forget(turn, erased_user))
    )


def drop_sheets(db: Connection, request: Request, job: Job, going: Departure) -> None:
    notes = Rewriting(going.erased_user, going.campaign.clock).dump()
    if jobs.advance(db, job, **jobs.columns(Stage.FORGETTING_HISTORY, notes)):
        turns.save(db, replace(request, interaction_id=None), going.campaign, going.played)
        pages.erase(db, job.campaign_id)


def anonymous_batch(
    db: Connection, request: Request, job: Job, span: Span, erased_user: ErasedUser
) -> list[dict[str, Any]]:
    """The campaign is loaded because the steps that upgrade an old undo image may read its documents."""
    found = campaigns.by_id(db, job.campaign_id)
    if found is None:
        return []
    campaign = documents.load(db, found, kinds_of(request.games[found.game]), Scales(limited=False))
    return anonymous(*read_traces(db, job, span), erased_user, campaign)


def read_traces(db: Connection, job: Job, span: Span) -> tuple[Rows, Rows]:
    """Entries, and their subjects."""
    about = select(*subjects.c["number", "key"]).where(span.of(subjects, job.campaign_id))
    return db.execute(select(*_TRACES).where(span.of(entries, job.campaign_id))).all(), db.execute(
        about
    ).all()


def anonymous(
    traces: Rows, subject_rows: Rows, erased_user: ErasedUser, campaign: Campaign
) -> list[dict[str, Any]]:
    """The new columns of each entry that has a trace of the erased user."""
    about = defaultdict(list)
    for number, key in subject_rows:
        about[number].append(key)
    return [now for entry in traces if (now := _anonymous(entry, about[entry.number], erased_user, campaign))]


def rewrite(
    db: Connection, job: Job, span: Span, erased_user: ErasedUser, rewritten: list[dict[str, Any]]
) -> bool:
    if not jobs.advance(db, job, job_cursor=span.last):
        return False
    theirs = subjects.c.key.in_([*erased_user.sheets, person_key(erased_user.person)])
    db.execute(delete(subjects).where(span.of(subjects, job.campaign_id), theirs))
    if rewritten:
        db.execute(_REWRITE, [{"campaign": job.campaign_id, **one} for one in rewritten])
    return True


def finish(db: Connection, job: Job) -> None:
    jobs.advance(db, job, **jobs.columns(None))
    note_purge_due(db)


def _held(db: Connection, request: Request, involved: Collection[str], *, lock: bool = False) -> list[Found]:
    """In order of id, so that two people who leave at once take their locks in the same order."""
    joined_since = exists().where(_DOCUMENT.campaign_id == _CAMPAIGN.id, _DOCUMENT.owner == request.actor.id)
    query = select(*_CAMPAIGN["id", "game", "clock", "job"]).where(
        _CAMPAIGN.server_id == request.place.server_id, _CAMPAIGN.id.in_(involved) | joined_since
    )
    query = query.order_by(_CAMPAIGN.id)
    held = [Found(*row) for row in db.execute(query.with_for_update() if lock else query)]
    if any(found.job for found in held):
        raise jobs.Busy
    return held


def _at_stake(db: Connection, request: Request, held: list[Found]) -> tuple[list[Stake], list[str]]:
    """From columns alone, as a server may have a hundred campaigns to load."""
    among = _DOCUMENT.campaign_id.in_([found.id for found in held])
    query = select(*_DOCUMENT["campaign_id", "version", "body"]).where(among, _DOCUMENT.key == Setup.kind)
    setups = {row.campaign_id: row for row in db.execute(query)}
    owned = defaultdict(list)
    theirs = select(*_DOCUMENT["campaign_id", "key", "kind", "name"]).where(
        _DOCUMENT.owner == request.actor.id
    )
    for campaign_id, *document in sorted(db.execute(theirs.where(among))):
        owned[campaign_id].append(document)
    stakes = []
    for found in held:
        kinds, row = kinds_of(request.games[found.game]), setups[found.id]
        setup = Campaign(kinds).parse(Setup.kind, row.version, row.body)
        assert isinstance(setup, Setup)
        sheets = {
            key: name for key, kind, name in owned[found.id] if issubclass(kinds.get(kind, Setup), Character)
        }
        stakes.append(rules.stake(request.actor.id, found.id, setup, sheets))
    return stakes, [one.name for one in macros.load(db, request)]


def _anonymous(
    entry: Row[Any], about: list[str], erased_user: ErasedUser, campaign: Campaign
) -> dict[str, Any] | None:
    bare = Trace(entry.actor_id, entry.actor_name, entry.title, entry.text, [], None, about, entry.guarded)
    try:
        was = replace(bare, events=load_events(entry.events), images=load_images(entry.images))
        if (now := rules.anonymous(was, erased_user, campaign)) == was:
            return None
    except StoreError:  # An upgrade step could not fetch a table. The job is resumed later.
        raise
    except Exception:  # what cannot be read cannot be shown to be free of them, and must not stop the job
        now = rules.anonymous(bare, erased_user, campaign)
    return {
        "entry": entry.number,
        "actor_id": now.actor_id,
        "actor_name": now.actor_name,
        "title": now.title,
        "text": now.text,
        "events": events.dump(now.events),
        "images": dump_images(now.images),
    }
