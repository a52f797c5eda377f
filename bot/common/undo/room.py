"""Keeping a campaign within its limits when an undo brings documents back.

The room that a removed table left may have been filled since. Without these checks, undoing the removal would
take the campaign past a limit that every command respects.
"""

from collections.abc import Collection
from typing import NamedTuple

from bot.common.story.clocks import Clock, SecretClock
from bot.common.story.notes import SecretNote, StoryNote
from bot.core import limits
from bot.core.campaign import Campaign
from bot.core.documents import Character, Document
from bot.core.lapsing import make_room
from bot.core.prompt import Prompt
from bot.core.refusal import Refusal
from bot.core.tables.table import Table
from bot.core.turn import Turn


class _Holding(NamedTuple):
    held: int
    limit: int


class Room:
    """How full a campaign is before an undo."""

    def __init__(self, turn: Turn) -> None:
        self._turn = turn
        self._holdings_before = _holdings(turn.campaign)
        self._prompts_before = len(turn.campaign.ids(Prompt))
        self._ids_before = set(turn.campaign.ids(Document))

    def require_within_limits(self) -> None:
        """Refuse if the undo has added documents past a limit. An undo that adds none is never refused."""
        campaign = self._turn.campaign
        for plural_noun, holding in _holdings(campaign).items():
            has_grown = holding.held > self._holdings_before[plural_noun].held
            if has_grown and holding.held > holding.limit:
                raise _no_room(holding, plural_noun)

        for key in campaign.ids(Document):
            if key not in self._ids_before:
                _require_within_quota(campaign, campaign.get(Document, key))

    def lapse_surplus_prompts(self, restored_ids: Collection[str]) -> None:
        """Let other choices lapse to make room for the restored choices, as opening a new choice does."""
        campaign = self._turn.campaign
        most = max(limits.OPEN_CHOICES, self._prompts_before)
        while len(campaign.ids(Prompt)) > most:
            if all(key in restored_ids for key in campaign.ids(Prompt)):
                return
            make_room(self._turn, Prompt, sparing=restored_ids)


def _require_within_quota(campaign: Campaign, restored: Document) -> None:
    quota = restored.quota
    if quota is None:
        return
    held = len(campaign.ids(type(restored)))
    if held > quota.most:
        raise _no_room(_Holding(held, quota.most), quota.plural_noun)


def _no_room(holding: _Holding, plural_noun: str) -> Refusal:
    return Refusal(
        f"That would make {holding.held} {plural_noun}, and a campaign can hold {holding.limit}. "
        "Make room first."
    )


def _holdings(campaign: Campaign) -> dict[str, _Holding]:
    """What the campaign holds of each sort of document that every game limits, by its plural noun."""
    secret_clocks = len(campaign.ids(SecretClock))
    secret_notes = len(campaign.ids(SecretNote))
    # `ids` includes subclasses, and each secret class is a subclass of the public class.
    return {
        "sheets": _Holding(len(campaign.ids(Character)), limits.SHEETS),
        "tables": _Holding(len(campaign.ids(Table)), limits.TABLES),
        "clocks": _Holding(len(campaign.ids(Clock)) - secret_clocks, limits.CLOCKS),
        "secret clocks": _Holding(secret_clocks, limits.CLOCKS),
        "notes": _Holding(len(campaign.ids(StoryNote)) - secret_notes, limits.NOTES),
        "secret notes": _Holding(secret_notes, limits.NOTES),
    }
