"""The cards that are kept up to date once they are posted. A live card is drawn with no particular actor."""

from collections.abc import Callable, Mapping
from dataclasses import replace

from bot.common import party
from bot.common.fights import fight_card
from bot.core.card import Card
from bot.core.refusal import Refusal
from bot.core.text import code
from bot.core.turn import Turn

PARTY = "party"  # the name of the party's live card, which is pinned, and posted again if it is deleted


def party_card(turn: Turn) -> Card:
    """The party's card, marked to be kept up to date."""
    return replace(party.show(turn, footer="Kept up to date"), live=PARTY)


def pin(turn: Turn) -> Card:
    """`/party pin:True`: the live card, for the caller to post and pin."""
    turn.require_gm_or_player("pin the party's card")
    if turn.outside_campaign_channels:
        turn.require_gm("pin the party's card outside the campaign's channels")
    return party_card(turn)


def unpin(turn: Turn) -> Card:
    """`/party pin:False`: check the actor, and give the reply. The caller unpins the message."""
    turn.require_gm_or_player("unpin the party's card")
    return Card(
        "Party",
        [
            "The party's card is unpinned, and no longer kept up to date.",
            f"{code('/party pin:True')} posts another.",
        ],
    )


def regroup(turn: Turn, who: str | None, group: str | None, pinning: bool | None) -> Card:
    """`/party` with `who` or `group`, which cannot be combined with `pin`."""
    if pinning is not None:
        raise Refusal(f"Use {code('pin')} by itself. A pinned card follows every change of group.")
    return party.regroup(turn, who, group)


# The function that redraws each live card, by the name in `Card.live`.
CARDS: Mapping[str, Callable[[Turn], Card]] = {PARTY: party_card, fight_card.LIVE: fight_card.card}
