"""One turn as one transaction: lock the campaign, load it, call the rule, journal the difference."""

from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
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
from bot.core.refusal import NoCampaign, Refusal
from bot.core.text import channel, code
from bot.core.turn import Actor, Rule, Turn
from bot.store import metadata
from bot.store.jobs import Busy, Stage
from bot.store.play import campaigns, documents
from bot.store.play.campaigns import Found, Place
from bot.store.play.journal import AlreadyApplied, StoredJournal
from bot.store.play.scales import Scales

T = TypeVar("T")


class NotAwaited(Exception):
    """The interaction may have expired, so its rule has not been run."""


class Overtaken(Refusal):
    def __init__(self) -> None:
        super().__init__("The campaign changed while I worked that out, so I left it as it is. Try again.")


@dataclass(frozen=True)
class Request:
    games: Mapping[str, Game]  # which refuses to look up one that is not played
    dice: Dice
    place: Place
    actor: Actor
    interaction_id: int | None = None
    awaited: Callable[[], bool] = lambda: True  # whether a reply would still reach the actor
    report: Callable[[str], None] = lambda _: None  # shows them a long job's progress
    light: bool = False  # its turn is to stop with `TooHeavy` if it reads much

    @property
    def server(self) -> int:
        """Whose turn it takes at anything that is shared. In a direct message, that is the actor's."""
        return self.place.server_id or self.actor.id

    def require_awaited(self) -> None:
        if not self.awaited():
            raise NotAwaited


def commit(db: Connection, request: Request, rule: Rule) -> Played:
    found = campaigns.lock(db, request.place, request.actor, request.interaction_id)
    if found.seen:
        raise AlreadyApplied
    return apply(db, request, found, rule)


def commit_all(db: Connection, request: Request, rules: Sequence[Rule]) -> list[Played]:
    """Several turns, of which all are kept or none. The interaction is journalled with the last."""
    *first, last = rules
    return [
        *(commit(db, replace(request, interaction_id=None), rule) for rule in first),
        commit(db, request, last),
    ]


def start(db: Connection, request: Request, game: str, rule: Rule) -> Played:
    return apply(db, request, campaigns.create(db, request.place, game), rule)


def query(db: Connection, request: Request, question: Callable[[Turn], T]) -> T:
    return recording.read_only(begin(db, request, campaigns.find(db, request.place, request.actor)), question)


def reveal(db: Connection, request: Request, message_id: int, rolled_in: int, title: str | None) -> bool:
    request.require_awaited()
    found = None
    if request.place.campaign_id:
        with suppress(NoCampaign):
            found = campaigns.find(db, request.place, request.actor)
    if found and found.job:
        raise Busy
    if found and request.games[found.game]:  # which refuses if its game is left out
        StoredJournal(db, found.id).reveal(rolled_in, title)
    return metadata.claim(db, f"revealed:{message_id}")


def unreveal(db: Connection, message_id: int) -> None:
    metadata.discard(db, f"revealed:{message_id}", "")


def require_free(db: Connection, request: Request, channels: tuple[int, ...]) -> None:
    """Refuse a channel that another GM's campaign covers, even if only through its category."""
    found = campaigns.covering(db, Place(request.place.server_id, channels))
    if found and not begin(db, request, found).is_gm:
        raise Refusal(
            f"{channel(channels[0])} belongs to a campaign that you do not run. "
            f"Only its GM can {code('/game link')} or {code('/game unlink')} it."
        )


def begin(db: Connection, request: Request, found: Found) -> Turn:
    game = request.games[found.game]
    if found.job == Stage.FORGETTING_SHEETS:
        raise Busy
    scales = Scales(limited=request.light)
    turn = detached(request, game, documents.load(db, found, kinds_of(game), scales))
    if not found.job:
        turn.journal = StoredJournal(db, found.id, scales, found.clock)
    turn.from_afar = found.guessed
    return turn


def detached(request: Request, game: Game, campaign: Campaign) -> Turn:
    """A turn that cannot read the history, and so can be played on any thread."""
    return Turn(game, campaign, request.actor, request.dice, cast(Journal, _ClosedJournal()))


class _ClosedJournal:
    def __getattr__(self, name: str) -> NoReturn:
        raise Busy


def apply(db: Connection, request: Request, found: Found, rule: Rule) -> Played:
    """Run a rule on a campaign that this transaction holds, and save what it changes."""
    request.require_awaited()
    turn = begin(db, request, found)
    return save(db, request, turn.campaign, recording.play(turn, rule))


def play_apart(db: Connection, request: Request, rule: Rule) -> tuple[Campaign, Played]:
    """Run a rule with no lock, as the turn that comes next."""
    found = campaigns.find(db, request.place, request.actor)
    turn = begin(db, request, found._replace(clock=found.clock + 1))
    return turn.campaign, recording.play(turn, rule)


def keep(db: Connection, request: Request, campaign: Campaign, played: Played) -> Played:
    """Save a turn that was played apart, unless another has come first."""
    found = campaigns.lock(db, request.place, request.actor, request.interaction_id)
    if found.seen:
        raise AlreadyApplied
    if (found.id, found.clock) != (campaign.id, campaign.clock):
        raise Overtaken
    request.require_awaited()
    return save(db, request, campaign, played)


def save(db: Connection, request: Request, campaign: Campaign, played: Played) -> Played:
    if played.record:
        StoredJournal(db, campaign.id).append(request.actor, played.record, request.interaction_id)
    documents.save(db, campaign, played.to_save)
    if any(one.kind == Setup.kind for one in played.changes):
        documents.index(db, campaign.id, campaign.setup)
    return played
