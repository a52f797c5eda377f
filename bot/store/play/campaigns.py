"""Finding, locking and creating the campaign that an interaction is about."""

import secrets
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import Any

from sqlalchemy import (
    BigInteger,
    ColumnElement,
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
from bot.core.campaign import Stored
from bot.core.documents import Setup
from bot.core.refusal import NoCampaign, Refusal
from bot.core.text import channel, code
from bot.core.turn import Actor
from bot.store.play import access
from bot.store.schema import campaigns, channels, documents, entries, gms

_CHANNEL_LEVELS = 3  # a thread, its channel and their category
_LONGEST_CHANNEL_NAME = 30  # characters, in a campaign's label


@dataclass(frozen=True)
class Place:
    """Where an interaction happened. No campaign is ever looked for on another server."""

    server_id: int | None  # None in a direct message
    channels: tuple[int, ...] = ()  # nearest first: a thread, its channel, their category
    campaign_id: str | None = None  # if a button carried the id
    campaign_name: str | None = None  # if the user typed a name
    exactly: bool = False  # whether `campaign_name` must be the whole name
    # Looks up a channel's name by its id, to tell campaigns of the same name apart.
    channel_name: Callable[[int], str | None] = lambda _: None


@dataclass(frozen=True)
class FoundCampaign:
    """A campaign's row, with its documents still unparsed."""

    id: str
    game: str
    clock: int  # rises with every turn, and gives that turn's entry its number
    job: str | None = None  # the stage of a long job that is under way
    already_applied: bool = False  # whether the journal has this interaction already
    documents: Sequence[Stored] = ()
    is_guess: bool = False  # The channel has no campaign, and this is the actor's only campaign.


def _is_campaign_here() -> ColumnElement[bool]:
    """In SQL: the campaign with the given id, or else the campaign of the nearest linked channel."""
    candidates: list[ColumnElement[Any]] = [bindparam("campaign", type_=campaigns.c.id.type)]
    for level in range(_CHANNEL_LEVELS):
        linked = select(channels.c.campaign_id).where(channels.c.channel_id == bindparam(f"channel{level}"))
        candidates.append(linked.scalar_subquery())
    return (campaigns.c.id == func.coalesce(*candidates)) & (campaigns.c.server_id == bindparam("server"))


# Every command sends some of these statements, so they are built once.
_COLUMNS = campaigns.c["id", "game", "clock", "job"]
_ALREADY_APPLIED = exists().where(entries.c.interaction_id == bindparam("interaction", type_=BigInteger))
_FIND_BY_ID = select(*_COLUMNS).where(campaigns.c.id == bindparam("campaign"))
_FIND_HERE = select(*_COLUMNS).where(_is_campaign_here())
_LOCK_HERE = (
    update(campaigns)
    .where(_is_campaign_here())
    .values(clock=campaigns.c.clock + 1)
    .returning(*_COLUMNS, _ALREADY_APPLIED)
)
# A bulky document, such as a random table, has its body fetched only when a rule asks for the document.
_BODY_UNLESS_BULKY = case((documents.c.bulky, null()), else_=documents.c.body)
_DOCUMENTS = select(*documents.c["key", "kind", "name", "version"], _BODY_UNLESS_BULKY).where(
    documents.c.campaign_id == bindparam("campaign")
)


def find(db: Connection, place: Place, actor: Actor) -> FoundCampaign:
    """The campaign that the actor means. Raises `NoCampaign` if there is none."""
    return _locate(db, _FIND_HERE, place, actor, interaction_id=None)


def lock(db: Connection, place: Place, actor: Actor, interaction_id: int | None) -> FoundCampaign:
    """Find the campaign, lock it until the transaction ends, and advance its clock."""
    return _locate(db, _LOCK_HERE, place, actor, interaction_id)


def linked_to(db: Connection, place: Place) -> FoundCampaign | None:
    """The campaign that is linked to the nearest of the place's channels."""
    return _fetch(db, _FIND_HERE, _parameters(place, campaign_id=None, interaction_id=None))


def by_id(db: Connection, campaign_id: str) -> FoundCampaign | None:
    """A campaign on any server. Only a long job may use this, as the job has already checked the server."""
    return _fetch(db, _FIND_BY_ID, {"campaign": campaign_id})


def on_server(db: Connection, place: Place) -> dict[str, str]:
    """The ids of a server's campaigns by name. Campaigns of the same name are labelled with a channel."""
    first_channel = (
        select(func.min(channels.c.channel_id))
        .where(channels.c.campaign_id == campaigns.c.id)
        .scalar_subquery()
    )
    # A campaign's name is the name of its setup document, whose key is the same as its kind.
    rows = db.execute(
        select(documents.c.name, campaigns.c.id, first_channel.label("channel_id"))
        .join_from(campaigns, documents)
        .where(campaigns.c.server_id == place.server_id, documents.c.key == Setup.kind)
        .order_by(documents.c.name, campaigns.c.id)
    ).all()
    name_counts = Counter(names.fold(row.name) for row in rows)
    labelled_ids = []
    for row in rows:
        label = row.name
        if name_counts[names.fold(row.name)] > 1:
            label += f" ({_channel_label(place, row.channel_id)})"
        labelled_ids.append((label, row.id))
    return names.numbered(labelled_ids)


def known_to(db: Connection, place: Place, actor: Actor) -> dict[str, str]:
    """As `on_server`, but without the campaigns that are out of the actor's sight."""
    return access.known_to(db, place.server_id, place.channels, actor, on_server(db, place))


def new_id() -> str:
    return secrets.token_hex(6)


def create(db: Connection, place: Place, game: str) -> FoundCampaign:
    """Add a new campaign that has no documents yet."""
    require_room(db, place)
    campaign = FoundCampaign(new_id(), game, clock=1)
    db.execute(
        insert(campaigns).values(id=campaign.id, server_id=place.server_id, game=game, clock=campaign.clock)
    )
    return campaign


def require_server(place: Place) -> None:
    if place.server_id is None:
        raise NoCampaign(
            f"Campaigns live on servers. Go to a server's channel and use {code('/game start')}."
        )


def require_room(db: Connection, place: Place) -> None:
    """Refuse a new campaign if the place has a campaign already, or if the server is full."""
    require_server(place)
    linked = set(db.scalars(select(channels.c.channel_id).where(channels.c.channel_id.in_(place.channels))))
    for channel_id in place.channels:
        if channel_id in linked:
            raise _channel_is_taken(place, channel_id)
    require_room_on_server(db, place)


def require_room_on_server(db: Connection, place: Place) -> None:
    campaign_count = db.scalar(select(func.count()).where(campaigns.c.server_id == place.server_id)) or 0
    if campaign_count >= limits.CAMPAIGNS:
        raise Refusal(
            f"A server can hold {limits.CAMPAIGNS} campaigns. Make room with {code('/game delete')}."
        )


def _channel_is_taken(place: Place, linked_channel: int) -> Refusal:
    if linked_channel == place.channels[0]:
        return Refusal(
            f"This channel already has a campaign: see {code('/game show')}. "
            f"Use another channel, or have its GM {code('/game unlink')} this one."
        )
    parent = channel(linked_channel)
    return Refusal(
        f"This channel already has a campaign, through {parent}: see {code('/game show')}. "
        f"Use another channel, or have its GM name {parent} in {code('/game unlink channel')}."
    )


def _channel_label(place: Place, channel_id: int | None) -> str:
    if channel_id:
        name = place.channel_name(channel_id)
        if name:
            return f"#{name[:_LONGEST_CHANNEL_NAME]}"
    return "no channel"


def _locate(
    db: Connection, statement: Executable, place: Place, actor: Actor, interaction_id: int | None
) -> FoundCampaign:
    """Take the campaign that was named, or else the channel's campaign, or else the actor's only campaign.

    `statement` is `_FIND_HERE` or `_LOCK_HERE`.
    """
    require_server(place)
    named_id = _named_campaign_id(db, place, actor)
    campaign_row = _fetch(db, statement, _parameters(place, named_id, interaction_id))
    if campaign_row is not None:
        return campaign_row
    if named_id is None:
        guessed_id = _only_campaign_of(db, place, actor)
        campaign_row = _fetch(db, statement, _parameters(place, guessed_id, interaction_id))
        if campaign_row is not None:
            return replace(campaign_row, is_guess=True)
    raise NoCampaign(
        "That campaign is no longer on this server. If it was deleted in the last seven days, its GM can "
        f"bring it back with {code('/game restore')}. If it was imported again, {code('/pending')} "
        "posts its open choices with new buttons."
    )


def _named_campaign_id(db: Connection, place: Place, actor: Actor) -> str | None:
    """The id of the campaign that the user's typing or a button names, if either does."""
    if place.campaign_name is None:
        return place.campaign_id
    ids_by_name = known_to(db, place, actor)
    if place.exactly:
        return names.exactly(place.campaign_name, ids_by_name, "campaign")
    return names.resolve(place.campaign_name, ids_by_name, "campaign")


def _parameters(place: Place, campaign_id: str | None, interaction_id: int | None) -> dict[str, Any]:
    """The parameters of `_FIND_HERE` and `_LOCK_HERE`."""
    parameters = {"server": place.server_id, "campaign": campaign_id, "interaction": interaction_id}
    for level in range(_CHANNEL_LEVELS):
        channel_id = None
        if level < len(place.channels):
            channel_id = place.channels[level]
        parameters[f"channel{level}"] = channel_id
    return parameters


def _fetch(db: Connection, statement: Executable, parameters: dict[str, Any]) -> FoundCampaign | None:
    """Run a statement that returns a campaign's row, and then read that campaign's documents."""
    row = db.execute(statement, parameters).first()
    if row is None:
        return None
    document_rows = db.execute(_DOCUMENTS, {"campaign": row.id}).all()
    return replace(FoundCampaign(*row), documents=[Stored._make(document) for document in document_rows])


def _only_campaign_of(db: Connection, place: Place, actor: Actor) -> str:
    """The id of the only campaign on this server that the actor runs or plays in."""
    is_gm = exists().where(
        gms.c.campaign_id == campaigns.c.id, gms.c.user_or_role.in_([actor.id, *actor.roles])
    )
    is_player = exists().where(documents.c.campaign_id == campaigns.c.id, documents.c.owner == actor.id)
    query = select(campaigns.c.id).where(campaigns.c.server_id == place.server_id, is_gm | is_player)
    campaign_ids: list[str] = list(db.scalars(query.limit(2)))  # Two are enough to show several.
    if len(campaign_ids) > 1:
        raise NoCampaign(
            "This channel has no campaign, and you are in more than one on this server. "
            f"Use that campaign's channel, or have its GM add this one with {code('/game link campaign')}."
        )
    if not campaign_ids:
        raise NoCampaign(
            f"This channel has no campaign. Go to your group's, or start one with {code('/game start')}. "
            f"{code('/game restore')} brings back a campaign that was deleted in the last seven days."
        )
    return campaign_ids[0]
