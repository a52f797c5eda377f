"""Which campaign an interaction is about."""

import secrets
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from sqlalchemy import (
    BigInteger,
    Connection,
    Executable,
    bindparam,
    case,
    exists,
    func,
    insert,
    null,
    select,
    update,
)

from bot.core import limits, names
from bot.core.documents import Setup
from bot.core.refusal import NoCampaign, Refusal
from bot.core.text import channel, code
from bot.core.turn import Actor
from bot.store.schema import campaigns, channels, documents, entries, gms


@dataclass(frozen=True)
class Place:
    """Where an interaction happened. Nothing is ever looked for on another server."""

    server_id: int | None
    channels: tuple[int, ...] = ()  # nearest first: a thread, its channel, their category
    campaign_id: str | None = None  # carried by a button
    campaign_name: str | None = None  # typed
    exactly: bool = False  # that name must be given in full
    channel_name: Callable[[int], str | None] = lambda _: None  # to tell namesakes apart


class Found(NamedTuple):
    id: str
    game: str
    clock: int
    job: str | None = None  # the stage of a long job
    seen: bool = False  # this interaction is in the journal already
    documents: Sequence[Any] = ()  # as `Stored` has them
    guessed: bool = False  # this channel has none, and it is the actor's only one


_DEPTH = 3
_LINKED = func.coalesce(
    bindparam("campaign", type_=campaigns.c.id.type),
    *(
        select(channels.c.campaign_id)
        .where(channels.c.channel_id == bindparam(f"channel{n}"))
        .scalar_subquery()
        for n in range(_DEPTH)
    ),
)
_HERE = (campaigns.c.id == _LINKED) & (campaigns.c.server_id == bindparam("server"))
_COLUMNS = campaigns.c.id, campaigns.c.game, campaigns.c.clock, campaigns.c.job
_SEEN = exists().where(entries.c.interaction_id == bindparam("interaction", type_=BigInteger))
_BODY = case((documents.c.bulky, null()), else_=documents.c.body)
_DOCUMENTS = select(*documents.c["key", "kind", "name", "version"], _BODY).where(
    documents.c.campaign_id == bindparam("id")
)
_BY_ID = select(*_COLUMNS).where(campaigns.c.id == bindparam("campaign"))
_FIND = select(*_COLUMNS).where(_HERE)
_LOCK = update(campaigns).where(_HERE).values(clock=campaigns.c.clock + 1).returning(*_COLUMNS, _SEEN)


def find(db: Connection, place: Place, actor: Actor) -> Found:
    return _locate(db, _FIND, place, actor, None)


def lock(db: Connection, place: Place, actor: Actor, interaction_id: int | None) -> Found:
    """Find the campaign, hold it until the transaction ends, and advance its clock."""
    return _locate(db, _LOCK, place, actor, interaction_id)


def covering(db: Connection, place: Place) -> Found | None:
    """The campaign that is linked to this place."""
    return _fetch(db, _FIND, place, None, None)


def by_id(db: Connection, campaign_id: str) -> Found | None:
    """For a long job, which has already made sure of its server."""
    return _with_documents(db, _BY_ID, {"campaign": campaign_id})


def on_server(db: Connection, place: Place) -> dict[str, str]:
    """The ids of a server's campaigns by name, with namesakes told apart by channel."""
    first = (
        select(func.min(channels.c.channel_id))
        .where(channels.c.campaign_id == campaigns.c.id)
        .scalar_subquery()
    )
    rows = db.execute(
        select(documents.c.name, campaigns.c.id, first)
        .join_from(campaigns, documents)
        .where(campaigns.c.server_id == place.server_id, documents.c.key == Setup.kind)
        .order_by(documents.c.name, campaigns.c.id)
    ).all()
    alike = Counter(names.fold(name) for name, _, _ in rows)

    def label(name: str, channel_id: int | None) -> str:
        where = channel_id and place.channel_name(channel_id)
        return (
            name
            if alike[names.fold(name)] == 1
            else f"{name} ({f'#{where[:30]}' if where else 'no channel'})"
        )

    return names.numbered((label(name, channel_id), campaign_id) for name, campaign_id, channel_id in rows)


def new_id() -> str:
    return secrets.token_hex(6)


def create(db: Connection, place: Place, game: str) -> Found:
    """A new, empty campaign."""
    require_room(db, place)
    found = Found(new_id(), game, 1)
    db.execute(insert(campaigns).values(id=found.id, server_id=place.server_id, game=game, clock=1))
    return found


def require_room(db: Connection, place: Place) -> None:
    """Refuse a new campaign if this place has one, or the server is full."""
    require_server(place)
    linked = set(db.scalars(select(channels.c.channel_id).where(channels.c.channel_id.in_(place.channels))))
    if nearest := next((one for one in place.channels if one in linked), None):
        here = nearest == place.channels[0]
        through = "" if here else f", through {channel(nearest)}"
        unlink = (
            f"{code('/game unlink')} this one"
            if here
            else f"name {channel(nearest)} in {code('/game unlink channel')}"
        )
        raise Refusal(
            f"This channel already has a campaign{through}: see {code('/game show')}. "
            f"Use another channel, or have its GM {unlink}."
        )
    held = db.scalar(select(func.count()).where(campaigns.c.server_id == place.server_id)) or 0
    if held >= limits.CAMPAIGNS:
        raise Refusal(
            f"A server can hold {limits.CAMPAIGNS} campaigns. Make room with {code('/game delete')}."
        )


def _locate(
    db: Connection, query: Executable, place: Place, actor: Actor, interaction_id: int | None
) -> Found:
    require_server(place)
    campaign_id = place.campaign_id
    if place.campaign_name is not None:
        campaign_id = (names.exactly if place.exactly else names.resolve)(
            place.campaign_name, on_server(db, place), "campaign"
        )
    found = _fetch(db, query, place, campaign_id, interaction_id)
    if found is None and campaign_id is None:
        found = _fetch(db, query, place, _only_campaign_of(db, place, actor), interaction_id)
        found = found and found._replace(guessed=True)
    if found is None:
        raise NoCampaign(
            f"That campaign is no longer on this server. If it was imported again, {code('/pending')} "
            "posts its open choices with new buttons."
        )
    return found


def _fetch(
    db: Connection, query: Executable, place: Place, campaign_id: str | None, interaction_id: int | None
) -> Found | None:
    nearest = (*place.channels, *[None] * _DEPTH)
    values = {"server": place.server_id, "campaign": campaign_id, "interaction": interaction_id}
    return _with_documents(db, query, values | {f"channel{n}": nearest[n] for n in range(_DEPTH)})


def _with_documents(db: Connection, query: Executable, values: dict[str, Any]) -> Found | None:
    row = db.execute(query, values).first()
    if row is None:
        return None
    return Found(*row)._replace(documents=db.execute(_DOCUMENTS, {"id": row.id}).all())


def _only_campaign_of(db: Connection, place: Place, actor: Actor) -> str:
    runs = exists().where(
        gms.c.campaign_id == campaigns.c.id, gms.c.user_or_role.in_([actor.id, *actor.roles])
    )
    plays = exists().where(documents.c.campaign_id == campaigns.c.id, documents.c.owner == actor.id)
    theirs: list[str] = list(
        db.scalars(
            select(campaigns.c.id).where(campaigns.c.server_id == place.server_id, runs | plays).limit(2)
        )
    )
    if len(theirs) > 1:
        raise NoCampaign(
            "This channel has no campaign, and you are in more than one on this server. "
            f"Use that campaign's channel, or have its GM add this one with {code('/game link campaign')}."
        )
    if not theirs:
        raise NoCampaign(
            f"This channel has no campaign. Go to your group's, or start one with {code('/game start')}."
        )
    return theirs[0]


def require_server(place: Place) -> None:
    if place.server_id is None:
        raise NoCampaign(
            f"Campaigns live on servers. Go to a server's channel and use {code('/game start')}."
        )
