"""The live cards whose last edit did not land, so that each can be tried again when its channel opens.

This record is only in memory. After a restart every live card is checked, which fills the record again.
"""

from dataclasses import dataclass

from bot.common.live import CARDS
from bot.store.messages.live_cards import LiveCard


@dataclass
class _StaleCard:
    campaign_id: str
    channel_id: int
    is_shut_out: bool = False  # the edit was refused because the bot lacks access to the channel
    was_reported: bool = False  # somebody in the channel has been told that the bot is shut out


class StaleCards:
    def __init__(self) -> None:
        self._cards: dict[tuple[str, str], _StaleCard] = {}  # by the campaign's id and the card's name

    def add(self, live_card: LiveCard) -> None:
        key = (live_card.campaign_id, live_card.name)
        known = self._cards.get(key)
        if known is None or known.channel_id != live_card.channel_id:
            self._cards[key] = _StaleCard(live_card.campaign_id, live_card.channel_id)

    def discard(self, campaign_id: str, name: str) -> None:
        self._cards.pop((campaign_id, name), None)

    def discard_campaign(self, campaign_id: str) -> None:
        for name in CARDS:
            self.discard(campaign_id, name)

    def campaigns_in(self, channel_id: int) -> set[str]:
        """The ids of the campaigns that have a stale card in a channel or thread."""
        return {card.campaign_id for card in self._cards_in(channel_id)}

    def set_shut_out(self, channel_id: int, is_shut_out: bool) -> None:
        for card in self._cards_in(channel_id):
            card.is_shut_out = is_shut_out

    def take_report(self, channel_id: int) -> bool:
        """Whether the bot is shut out of a card in this channel, and nobody there has been told yet."""
        is_news = False
        for card in self._cards_in(channel_id):
            if card.is_shut_out and not card.was_reported:
                card.was_reported = True
                is_news = True
        return is_news

    def _cards_in(self, channel_id: int) -> list[_StaleCard]:
        return [card for card in self._cards.values() if card.channel_id == channel_id]
