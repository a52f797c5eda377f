"""Which messages are kept up to date, and what each message was last made to show."""

from collections.abc import Collection
from typing import NamedTuple

from sqlalchemy import ColumnElement, Connection, delete, insert, select, update

from bot.common.live import CARDS
from bot.core.card import Card
from bot.core.turn import Turn
from bot.store.messages.posts import Posted
from bot.store.play import turns
from bot.store.play.turns import Request
from bot.store.schema import campaigns, live_cards


class LiveCard(NamedTuple):
    campaign_id: str
    name: str  # which of a campaign's cards this is, such as the party's; a key of `CARDS`
    channel_id: int
    message_id: int
    shown: str  # a digest of what the message shows
    reposted: bool = False  # the message replaces a deleted message, so a second deletion is final

    @property
    def posted(self) -> Posted:
        return Posted(self.channel_id, self.message_id)


def servers(db: Connection, among: Collection[str] | None = None) -> dict[str, int]:
    """The server of each campaign that has a live card, by the campaign's id."""
    query = select(campaigns.c.id, campaigns.c.server_id).join(live_cards).distinct()
    if among is not None:
        query = query.where(campaigns.c.id.in_(among))
    return {row.id: row.server_id for row in db.execute(query)}


def current_cards(db: Connection, request: Request) -> list[tuple[LiveCard, Card]]:
    """Each of a campaign's live cards, with the card that its message should show now."""
    query = select(live_cards).where(
        live_cards.c.campaign_id == request.place.campaign_id, live_cards.c.name.in_(CARDS)
    )
    stored_cards = [LiveCard(*row) for row in db.execute(query)]

    def draw_all(turn: Turn) -> list[tuple[LiveCard, Card]]:
        return [(live_card, CARDS[live_card.name](turn)) for live_card in stored_cards]

    return turns.query(db, request, draw_all)


def put(db: Connection, card: LiveCard) -> LiveCard | None:
    """Store a live card, and return the card that it replaces. A deleted campaign gets no live card."""
    # This update changes nothing, but it takes the campaign's lock.
    lock_campaign = (
        update(campaigns).where(campaigns.c.id == card.campaign_id).values(clock=campaigns.c.clock)
    )
    if db.execute(lock_campaign).rowcount == 0:
        return None
    replaced = remove(db, card.campaign_id, card.name)
    db.execute(insert(live_cards).values(card._asdict()))
    return replaced


def remove(db: Connection, campaign_id: str, name: str) -> LiveCard | None:
    """Stop keeping a card up to date, and return the stored card, or None if no card has that name."""
    statement = delete(live_cards).where(live_cards.c.campaign_id == campaign_id, live_cards.c.name == name)
    row = db.execute(statement.returning(live_cards)).first()
    if row is None:
        return None
    return LiveCard(*row)


def note_shown(db: Connection, card: LiveCard, shown: str) -> None:
    db.execute(update(live_cards).where(_is_row_of(card)).values(shown=shown))


def remove_if_current(db: Connection, card: LiveCard) -> bool:
    """Forget a card whose message was deleted. Of several processes that notice, only the first gets True."""
    return db.execute(delete(live_cards).where(_is_row_of(card))).rowcount > 0


def _is_row_of(card: LiveCard) -> ColumnElement[bool]:
    return (live_cards.c.campaign_id == card.campaign_id) & (live_cards.c.message_id == card.message_id)
