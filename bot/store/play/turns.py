"""One turn as one transaction: lock the campaign, load it, call the rule, and journal the difference."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import NoReturn, TypeVar, cast

from sqlalchemy import Connection

from bot.common.kinds import kinds_of
from bot.core import recording
from bot.core.campaign import Campaign
from bot.core.dice.source import Dice
from bot.core.documents import Setup
from bot.core.game import Game
from bot.core.journal import Journal
from bot.core.recording import Played
from bot.core.refusal import Refusal
from bot.core.text import channel, code
from bot.core.turn import Actor, Rule, Turn
from bot.store.jobs import ErasureInProgress, Stage
from bot.store.play import access, campaigns, documents
from bot.store.play.campaigns import FoundCampaign, Place
from bot.store.play.journal import AlreadyApplied, StoredJournal
from bot.store.play.read_budget import ReadBudget

T = TypeVar("T")


class NotAwaited(Exception):
    """Discord may no longer be waiting for the interaction's reply, so nothing has been changed."""


class Overtaken(Refusal):
    """Another turn was committed while this turn was running without the lock."""

    def __init__(self) -> None:
        super().__init__("The campaign changed while I worked that out, so I left it as it is. Try again.")


@dataclass(frozen=True)
class Request:
    """Who is asking and where, and what their turn is played with."""

    games: Mapping[str, Game]  # Looking up a game that the bot does not play raises a refusal.
    dice: Dice
    place: Place
    actor: Actor
    interaction_id: int | None = None
    awaited: Callable[[], bool] = lambda: True  # whether a reply would still reach the actor
    report: Callable[[str], None] = lambda _: None  # shows the actor a long job's progress
    has_read_budget: bool = False  # whether the turn stops with `OverBudget` if it reads too much
    # Whether the request manages a campaign as a whole, which Manage Server may do from any channel.
    is_administrative: bool = False

    @property
    def server(self) -> int:
        """The key by which servers take turns. A direct message counts as a server of the actor's own."""
        return self.place.server_id or self.actor.id

    def require_awaited(self) -> None:
        """Call this before making a change, so that nothing is changed that the actor would not hear of."""
        if not self.awaited():
            raise NotAwaited


def commit(db: Connection, request: Request, rule: Rule) -> Played:
    """Play a turn under the campaign's lock, and save what the rule changes."""
    return _play_and_save(db, request, _lock(db, request), rule)


def commit_all(db: Connection, request: Request, rules: Sequence[Rule]) -> list[Played]:
    """Play several turns, of which all are saved or none. The last turn's entry records the interaction."""
    *earlier_rules, last_rule = rules
    without_interaction = replace(request, interaction_id=None)
    played = [commit(db, without_interaction, rule) for rule in earlier_rules]
    played.append(commit(db, request, last_rule))
    return played


def start(db: Connection, request: Request, game: str, rule: Rule) -> Played:
    """Create a campaign, and play its first turn."""
    return _play_and_save(db, request, campaigns.create(db, request.place, game), rule)


def query(db: Connection, request: Request, question: Callable[[Turn], T]) -> T:
    """Ask a question that changes nothing, and so needs no lock."""
    campaign_row = campaigns.find(db, request.place, request.actor)
    return recording.read_only(begin(db, request, campaign_row), question)


def play_unlocked(db: Connection, request: Request, rule: Rule) -> tuple[Campaign, Played]:
    """Play the campaign's next turn on a snapshot. `save_unless_overtaken` then saves the result."""
    campaign_row = campaigns.find(db, request.place, request.actor)
    next_clock = campaign_row.clock + 1  # what the clock will be once the lock has been taken
    turn = begin(db, request, replace(campaign_row, clock=next_clock))
    return turn.campaign, recording.play(turn, rule)


def save_unless_overtaken(db: Connection, request: Request, campaign: Campaign, played: Played) -> Played:
    """Save the result of `play_unlocked`, unless another turn has been committed since the snapshot."""
    campaign_row = _lock(db, request)
    if campaign_row.id != campaign.id or campaign_row.clock != campaign.clock:
        raise Overtaken
    request.require_awaited()
    save(db, request, campaign, played)
    return played


def require_free_channel(db: Connection, request: Request, channels: tuple[int, ...]) -> None:
    """Refuse a channel that belongs to another GM's campaign, even if only through the channel's category.

    `channels` has the channel's id first, and then the ids of its parents.
    """
    campaign_row = campaigns.linked_to(db, Place(request.place.server_id, channels))
    if campaign_row and not begin(db, request, campaign_row).is_gm:
        raise Refusal(
            f"{channel(channels[0])} belongs to a campaign that you do not run. "
            f"Only its GM can {code('/game link')} or {code('/game unlink')} it."
        )


def begin(db: Connection, request: Request, campaign_row: FoundCampaign) -> Turn:
    """Load a campaign, and make the `Turn` that a rule is given."""
    game = request.games[campaign_row.game]
    if campaign_row.job == Stage.ERASING_SHEETS:
        raise ErasureInProgress
    budget = ReadBudget(limited=request.has_read_budget)
    campaign = documents.load(db, campaign_row, kinds_of(game), budget)
    turn = without_journal(request, game, campaign)
    if not campaign_row.job:  # While an erasure is rewriting the history, nobody may read the history.
        turn.journal = StoredJournal(db, campaign_row.id, budget, length=campaign_row.clock)
    turn.outside_campaign_channels = campaign_row.is_guess
    place = request.place
    may_be_elsewhere = campaign_row.is_guess or place.campaign_id or place.campaign_name is not None
    is_exempt = request.is_administrative and request.actor.manages_server
    if may_be_elsewhere and not is_exempt:
        access.require_access(db, place.server_id, place.channels, turn)
    return turn


def without_journal(request: Request, game: Game, campaign: Campaign) -> Turn:
    """Make a turn with no access to the history. Reading the history raises `ErasureInProgress`."""
    return Turn(game, campaign, request.actor, request.dice, cast(Journal, _ClosedJournal()))


def save(db: Connection, request: Request, campaign: Campaign, played: Played) -> None:
    """Write a turn's entry and its changed documents. The transaction must hold the campaign's lock."""
    if played.record:
        StoredJournal(db, campaign.id).append(request.actor, played.record, request.interaction_id)
    documents.save(db, campaign, played.to_save)
    if any(change.kind == Setup.kind for change in played.changes):
        documents.index_setup(db, campaign.id, campaign.setup)


class _ClosedJournal:
    """Stands in for a `Journal`, and refuses every call."""

    def __getattr__(self, name: str) -> NoReturn:
        raise ErasureInProgress


def _lock(db: Connection, request: Request) -> FoundCampaign:
    campaign_row = campaigns.lock(db, request.place, request.actor, request.interaction_id)
    if campaign_row.already_applied:
        raise AlreadyApplied
    return campaign_row


def _play_and_save(db: Connection, request: Request, campaign_row: FoundCampaign, rule: Rule) -> Played:
    request.require_awaited()
    turn = begin(db, request, campaign_row)
    played = recording.play(turn, rule)
    save(db, request, turn.campaign, played)
    return played
