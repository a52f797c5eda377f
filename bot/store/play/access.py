"""Who may use a campaign from outside the campaign's own channels, and which servers are known already.

Discord decides who may use a campaign's channels. Anywhere else on the server, a person must be a GM of the
campaign, or be able to view one of its channels.

In this module `here` is where the interaction happened, nearest first: a thread, its channel, their category.
"""

from collections.abc import Mapping

from sqlalchemy import Connection, select

from bot.core.refusal import NoCampaign
from bot.core.text import code
from bot.core.turn import Actor, Turn
from bot.store.schema import campaigns, channels, gms


class OutOfSight(NoCampaign):
    """The actor may not use the campaign from here. `/roll` and `/help` carry on without a campaign."""

    def __init__(self) -> None:
        super().__init__(
            "That campaign is played in other channels, and I cannot tell that you can view any of them. "
            f"Use one of its channels, or ask its GM to add this channel with {code('/game link campaign')}."
        )


def require_access(db: Connection, server_id: int | None, here: tuple[int, ...], turn: Turn) -> None:
    """Refuse unless the turn's actor may use the turn's campaign from here."""
    is_linked_directly = bool(here) and here[0] in turn.campaign.setup.channels
    if is_linked_directly or turn.is_gm or turn.actor.viewable_within is None:
        return
    links = _links(db, server_id)
    if turn.campaign.id not in _campaigns_in_view(links, here, turn.actor, only=turn.campaign.id):
        raise OutOfSight


def require_known(
    db: Connection, server_id: int | None, here: tuple[int, ...], actor: Actor, campaign_id: str
) -> None:
    """Refuse a campaign that `known_to` leaves out, without loading it. A campaign that is gone passes."""
    query = select(campaigns.c.id).where(campaigns.c.id == campaign_id, campaigns.c.server_id == server_id)
    if db.scalar(query) is not None and campaign_id not in _known_ids(
        db, server_id, here, actor, [campaign_id]
    ):
        raise OutOfSight


def known_to(
    db: Connection, server_id: int | None, here: tuple[int, ...], actor: Actor, ids_by_name: dict[str, str]
) -> dict[str, str]:
    """Keep the campaigns whose names the actor may be told. Manage Server is told every name."""
    known_ids = _known_ids(db, server_id, here, actor, list(ids_by_name.values()))
    return {name: campaign_id for name, campaign_id in ids_by_name.items() if campaign_id in known_ids}


def server_has_campaign(db: Connection, server_id: int) -> bool:
    """Whether a server has a campaign, counting a deleted campaign that waits for `/game restore`."""
    is_the_servers = (campaigns.c.server_id == server_id) | (campaigns.c.deleted_from == server_id)
    return db.scalar(select(campaigns.c.id).where(is_the_servers).limit(1)) is not None


def _known_ids(
    db: Connection, server_id: int | None, here: tuple[int, ...], actor: Actor, campaign_ids: list[str]
) -> set[str]:
    if actor.manages_server or actor.viewable_within is None:
        return set(campaign_ids)
    known_ids = _campaigns_in_view(_links(db, server_id), here, actor)
    run_by_actor = select(gms.c.campaign_id).where(
        gms.c.campaign_id.in_(campaign_ids), gms.c.user_or_role.in_([actor.id, *actor.roles])
    )
    known_ids.update(db.scalars(run_by_actor))
    return known_ids


def _links(db: Connection, server_id: int | None) -> dict[int, str]:
    """The id of the campaign that each of a server's linked channels belongs to, by the channel's id."""
    query = select(channels.c.channel_id, channels.c.campaign_id).join_from(channels, campaigns)
    rows = db.execute(query.where(campaigns.c.server_id == server_id))
    return {row.channel_id: row.campaign_id for row in rows}


def _campaigns_in_view(
    links: Mapping[int, str], here: tuple[int, ...], actor: Actor, only: str | None = None
) -> set[str]:
    """The ids of the campaigns that have a channel which the actor is in, or can view.

    `only` is a campaign's id, and saves looking at the channels of other campaigns.
    """
    in_view = set()
    for channel_id in here:
        if channel_id in links:
            in_view.add(links[channel_id])
            break  # a channel belongs to the campaign of its nearest link
    if actor.viewable_within is None:
        return in_view

    for linked_id, campaign_id in links.items():
        if campaign_id in in_view or only not in (None, campaign_id):
            continue
        for channel_id in actor.viewable_within(linked_id):
            # A channel in a linked category may have a link of its own, to another campaign.
            if links.get(channel_id, campaign_id) == campaign_id:
                in_view.add(campaign_id)
    return in_view
