"""/recap: a sitting, told from its events. Whatever was undone, secret or erased has none to tell."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from datetime import UTC, datetime, timedelta
from itertools import islice
from typing import TypeVar

from bot.common.party import group_name
from bot.core import events
from bot.core.card import Card, Control, Section, Shortcut
from bot.core.documents import MAIN, Character
from bot.core.events import Event
from bot.core.journal import Entry
from bot.core.text import clip, code, dotted, listing, plural
from bot.core.turn import Turn

E = TypeVar("E", bound=Event)

BREAK = timedelta(hours=6)  # so long with no play ends a sitting
WARMING_UP = timedelta(minutes=30)  # a sitting this young has only just begun, so the one before is meant
_MOST_ENTRIES, _BATCH, _MOST_LISTED = 2000, 250, 8
_UNTOLD = (events.RolledDice, events.RolledDamage, events.Gave, events.Healed)


def recap(turn: Turn, before: int | None = None) -> Card:
    sittings = list(islice(_sittings(turn, before), 3))
    if before is None and len(sittings) > 1 and datetime.now(UTC) - sittings[0][0].at < WARMING_UP:
        del sittings[0]
    if not sittings:
        return Card(
            "Recap", [f"There is nothing to tell yet. {code('/history')} has every change."], private=True
        )
    sitting = sittings[0]
    teller = _Teller(turn, [event for entry in sitting for event in entry.events])
    controls: list[Control] = [Shortcut("Earlier", "recap", str(sitting[0].number))] if sittings[1:] else []
    return Card(
        dotted("Recap", turn.campaign.setup.name),
        sections=[
            Section("The road", [teller.joined(), *teller.road(), teller.clocks()]),
            Section(
                "Found and spent", [teller.tally("Found", events.Gained), teller.tally("Spent", events.Spent)]
            ),
            Section("Who fell", teller.falls()),
            Section("Growth", teller.growth()),
            Section("The dice", teller.dice()),
        ],
        footer=f"The sitting of {sitting[0].at.day} {sitting[0].at:%B %Y}",
        controls=controls,
    )


def _sittings(turn: Turn, before: int | None) -> Iterator[list[Entry]]:
    """Newest first, each with its entries in order. Those with nothing to tell are passed over."""
    sitting: list[Entry] = []
    later = None
    for entry in _public_entries(turn, before):
        if later and later.at - entry.at >= BREAK and sitting:
            yield sitting[::-1]
            sitting = []
        if not entry.undone and any(not isinstance(event, _UNTOLD) for event in entry.events):
            sitting.append(entry)
        later = entry
    if sitting:
        yield sitting[::-1]


def _public_entries(turn: Turn, before: int | None) -> Iterator[Entry]:
    for _ in range(_MOST_ENTRIES // _BATCH):
        batch = turn.journal.entries(limit=_BATCH, secrets=False, before=before)
        yield from batch
        if len(batch) < _BATCH:
            return
        before = batch[-1].number


def _amended(told: Sequence[Event]) -> list[Event]:
    """Each roll and harm as it ended up."""
    kept: list[Event] = []
    latest: dict[tuple[str, str, str], int] = {}
    for event in told:
        if isinstance(event, events.Rolled | events.Harmed):
            key = event.kind, event.who, event.what if isinstance(event, events.Rolled) else event.member
            if event.amends and key in latest:
                kept[latest[key]] = event
                continue
            latest[key] = len(kept)
        kept.append(event)
    return kept


def _less_returns(told: Sequence[Event]) -> list[Event]:
    """Whoever is back in play before the sitting ends neither left nor joined."""
    kept: dict[int, Event] = {}
    gone: dict[tuple[str, str], list[int]] = {}
    for at, event in enumerate(told):
        if isinstance(event, events.Joined) and (event.who, event.member) in gone:
            for leaving in gone.pop((event.who, event.member)):
                del kept[leaving]
            continue
        if isinstance(event, events.Left):
            gone.setdefault((event.who, event.member), []).append(at)
        kept[at] = event
    return [*kept.values()]


class _Teller:
    def __init__(self, turn: Turn, told: Sequence[Event]) -> None:
        self._names = {who.id: who.name for who in turn.campaign.all(Character)}
        told = _less_returns(_amended(told))
        self._events = [event for event in told if not event.who or event.who in self._names]

    def _all(self, kind: type[E]) -> list[E]:
        return [event for event in self._events if isinstance(event, kind)]

    def _who(self, event: Event, member: str = "") -> str:
        name = self._names.get(event.who, "The table")
        return f"{name} ({member})" if member else name

    def joined(self) -> str:
        joining = (self._who(event, event.member) for event in self._all(events.Joined))
        return _sentence("", joining, " joined the story.")

    def road(self) -> Iterator[str]:
        """Seasons, and between them each group's days and where they ended."""
        days: Counter[str] = Counter()
        places: dict[str, list[str]] = {}
        for event in [*self._events, None]:
            if isinstance(event, events.Travelled):
                days[event.group] += event.days
                places.setdefault(event.group, []).extend(filter(None, [event.to]))
            elif event is None or isinstance(event, events.SeasonBegan):
                yield from (
                    _journey(group, days[group], stops, alone=len(places) == 1)
                    for group, stops in places.items()
                )
                days, places = Counter(), {}
                yield f"{event.season.capitalize()} came, in year {event.year}." if event else ""

    def clocks(self) -> str:
        return _sentence("Time ran out for ", (event.name for event in self._all(events.FilledClock)))

    def tally(self, verb: str, kind: type[events.Gained | events.Spent]) -> str:
        counts: Counter[str] = Counter()
        for event in self._all(kind):
            counts[event.thing] += event.count
        return _sentence(f"{verb}: ", _counted(counts))

    def falls(self) -> list[str]:
        left = self._all(events.Left)
        dead = [self._who(event, event.member) for event in left if event.dead]
        down = [self._who(event, event.member) for event in self._all(events.Harmed) if not event.left]
        return [
            _sentence("Brought down: ", _counted(Counter(event.foe for event in self._all(events.Felled)))),
            _sentence("", (name for name in down if name not in dead), " went down."),
            _sentence("", dead, " died."),
            _sentence(
                "", (self._who(event, event.member) for event in left if not event.dead), " left the story."
            ),
        ]

    def growth(self) -> list[str]:
        """The XP that was marked, whatever it was then spent on."""
        marked: Counter[str] = Counter()
        for event in self._all(events.MarkedXp):
            marked[self._who(event)] += 0 if event.spent else event.amount
        levels = {self._who(event): event.level for event in self._all(events.LevelledUp)}
        return [
            _sentence("XP: ", (f"{name} +{amount}" for name, amount in marked.items() if amount > 0)),
            *(f"{name} reached level {level}." for name, level in levels.items()),
            *(f"{one.name} was {'lost' if one.lost else 'built'}." for one in self._all(events.Improved)),
        ]

    def dice(self) -> list[str]:
        rolls = sorted(
            (event for event in self._all(events.Rolled) if event.who), key=lambda roll: roll.margin
        )
        if not rolls:
            return []
        ends = {"Best": rolls[-1], "Worst": rolls[0]} if rolls[1:] else {"Only roll": rolls[0]}
        return [
            f"{end}: {self._who(roll)}'s {roll.total} on {roll.what} ({roll.outcome.lower()})."
            for end, roll in ends.items()
        ]


def _journey(group: str, days: int, stops: list[str], *, alone: bool) -> str:
    who = "They" if alone and group == MAIN else group_name(group)
    *passed, end = stops or [""]
    passed = [stop for stop in passed if stop != end]
    way = f", by way of {listing(clip(stop, 40) for stop in dict.fromkeys(passed[-3:]))}" if passed else ""
    went = f"travelled for {plural(days, 'day')}{way}" if days else "came"
    arrival = f"{',' * bool(passed)} to {end}" if end else ""
    return f"{who} {went}{arrival}."


def _counted(counts: Counter[str]) -> list[str]:
    return [name if count == 1 else f"{name} ×{count}" for name, count in counts.items() if count]


def _sentence(start: str, things: Iterable[str], end: str = ".") -> str:
    listed = list(dict.fromkeys(things))
    if len(listed) > _MOST_LISTED + 1:
        listed[_MOST_LISTED:] = [f"{len(listed) - _MOST_LISTED} more"]
    return f"{start}{listing(listed)}{end}" if listed else ""
