"""Which messages are kept up to date, and what each was last made to show."""

from collections.abc import Collection
from typing import NamedTuple

from sqlalchemy import ColumnElement, Connection, delete, select, update

from bot.common.live import CARDS
from bot.core.card import Card
from bot.store.messages.posts import Posted
from bot.store.play import turns
from bot.store.play.turns import Request
from bot.store.schema import campaigns, live_cards

_COLUMNS = live_cards.c


class LiveCard(NamedTuple):
    campaign_id: str
    name: str
    channel_id: int
    message_id: int
    shown: str  # a digest
    reposted: bool = False

    @property
    def posted(self) -> Posted:
        return Posted(self.channel_id, self.message_id)


def servers(db: Connection, among: Collection[str] | None = None) -> dict[str, int]:
    """The campaigns that have a live card, each with its server."""
    query = select(campaigns.c.id, campaigns.c.server_id).join(live_cards).distinct()
    rows = db.execute(query if among is None else query.where(campaigns.c.id.in_(among)))
    return {row.id: row.server_id for row in rows}


def as_they_stand(db: Connection, request: Request) -> list[tuple[LiveCard, Card]]:
    """Each of a campaign's live cards, with what it should show now."""
    ours = _COLUMNS.campaign_id == request.place.campaign_id, _COLUMNS.name.in_(CARDS)
    kept = [LiveCard(*row) for row in db.execute(select(live_cards).where(*ours))]
    return turns.query(db, request, lambda turn: [(one, CARDS[one.name](turn)) for one in kept])


def put(db: Connection, card: LiveCard) -> LiveCard | None:
    """Returns the card that it takes the place of. Nothing is kept for a campaign that has just gone."""
    ours = update(campaigns).where(campaigns.c.id == card.campaign_id)
    if not db.execute(ours.values(clock=campaigns.c.clock)).rowcount:  # which also takes its lock
        return None
    earlier = remove(db, card.campaign_id, card.name)
    db.execute(live_cards.insert().values(card._asdict()))
    return earlier


def remove(db: Connection, campaign_id: str, name: str) -> LiveCard | None:
    named = delete(live_cards).where(_COLUMNS.campaign_id == campaign_id, _COLUMNS.name == name)
    row = db.execute(named.returning(live_cards)).first()
    return LiveCard(*row) if row else None


def note_shown(db: Connection, card: LiveCard, shown: str) -> None:
    db.execute(update(live_cards).where(_same(card)).values(shown=shown))


def lose(db: Connection, card: LiveCard) -> bool:
    """Its message is gone. True for only one of the processes that find so."""
    return bool(db.execute(delete(live_cards).where(_same(card))).rowcount)


def _same(card: LiveCard) -> ColumnElement[bool]:
    return (_COLUMNS.campaign_id == card.campaign_id) & (_COLUMNS.message_id == card.message_id)
