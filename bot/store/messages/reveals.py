"""Which cards of secret rolls have been revealed, so that each is posted only once."""

from contextlib import suppress

from sqlalchemy import Connection

from bot.core.refusal import NoCampaign
from bot.store import metadata
from bot.store.jobs import ErasureInProgress
from bot.store.play import campaigns
from bot.store.play.journal import StoredJournal
from bot.store.play.turns import Request


def reveal(
    db: Connection, request: Request, message_id: int, roll_interaction_id: int, title: str | None
) -> bool:
    """Note that a card is revealed. Return False if the card had been revealed before.

    `roll_interaction_id` is the interaction that made the roll. If the roll was made in a campaign that
    still exists, the roll's entry stops being secret.
    """
    request.require_awaited()
    campaign_row = None
    if request.place.campaign_id:
        with suppress(NoCampaign):
            campaign_row = campaigns.find(db, request.place, request.actor)
    if campaign_row:
        if campaign_row.job:  # Erasure is the only job that a campaign on a server can have.
            raise ErasureInProgress
        _ = request.games[campaign_row.game]  # The lookup refuses a game that is switched off.
        StoredJournal(db, campaign_row.id).reveal(roll_interaction_id, title)
    return metadata.claim(db, _memo_key(message_id))


def unreveal(db: Connection, message_id: int) -> None:
    """Let a card be revealed again."""
    metadata.discard(db, _memo_key(message_id), value="")  # `claim` stored an empty memo.


def _memo_key(message_id: int) -> str:
    return f"revealed:{message_id}"
