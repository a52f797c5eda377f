"""Dividing the history into sittings, or sessions of play, and settling what a sitting's events came to."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from datetime import timedelta

from bot.core import events
from bot.core.events import Event
from bot.core.journal import JournalEntry
from bot.core.turn import Turn

BREAK = timedelta(hours=6)  # This long with no play ends a sitting.

_MOST_ENTRIES_READ = 2000
_ENTRIES_IN_A_BATCH = 250
# The kinds of event that are never in a recap.
_MINOR_EVENTS = (events.RolledDice, events.RolledDamage, events.Gave, events.Healed, events.ChangedMacros)


def find_sittings(turn: Turn, before: int | None) -> Iterator[list[JournalEntry]]:
    """The sittings before the entry numbered `before`, newest first. Each lists its entries oldest first.

    A sitting is never empty. It holds only public entries that are not undone and have an event to tell.
    """
    newest_first: list[JournalEntry] = []
    later_entry = None
    for entry in _public_entries(turn, before):
        if newest_first and later_entry and later_entry.at - entry.at >= BREAK:
            yield list(reversed(newest_first))
            newest_first = []
        if _is_worth_telling(entry):
            newest_first.append(entry)
        later_entry = entry
    if newest_first:
        yield list(reversed(newest_first))


def settled_events(sitting: Sequence[JournalEntry]) -> list[Event]:
    """A sitting's events in order, without the events that a later event amended or reversed."""
    all_events: list[Event] = []
    for entry in sitting:
        all_events += entry.events
    amended = _with_amendments_applied(all_events)
    return _without_risen_foes(_without_reopened_clocks(_without_brief_absences(amended)))


def _public_entries(turn: Turn, before: int | None) -> Iterator[JournalEntry]:
    """The public entries, newest first. Of a secret entry, only the events that the table saw are given."""
    for _ in range(_MOST_ENTRIES_READ // _ENTRIES_IN_A_BATCH):
        batch = turn.journal.entries(limit=_ENTRIES_IN_A_BATCH, secrets=True, before=before)
        for entry in batch:
            if not entry.secret:
                yield entry
                continue
            public_events = [event for event in entry.events if event.always_public]
            if public_events:
                yield replace(entry, title="", text="", events=public_events)
        if len(batch) < _ENTRIES_IN_A_BATCH:
            return
        before = batch[-1].number


def _is_worth_telling(entry: JournalEntry) -> bool:
    return not entry.undone and any(not isinstance(event, _MINOR_EVENTS) for event in entry.events)


def _with_amendments_applied(all_events: Sequence[Event]) -> list[Event]:
    """Put each amending roll or harm in the place of the event that it amends.

    An event amends an earlier event when, for example, a player changes a roll or reduces harm afterwards.
    """
    kept: list[Event] = []
    latest_position: dict[tuple[str, str, str], int] = {}
    for event in all_events:
        if not isinstance(event, events.Rolled | events.Harmed):
            kept.append(event)
            continue
        key = _amendment_key(event)
        if event.amends and key in latest_position:
            kept[latest_position[key]] = event
        else:
            latest_position[key] = len(kept)
            kept.append(event)
    return kept


def _amendment_key(event: events.Rolled | events.Harmed) -> tuple[str, str, str]:
    """What an event has in common with any event that amends it."""
    if isinstance(event, events.Rolled):
        return event.kind, event.who, event.what
    return event.kind, event.who, event.member


def _without_brief_absences(all_events: Sequence[Event]) -> list[Event]:
    """Drop the leaving and the rejoining of anyone who is back in play before the sitting ends."""
    dropped_positions = set()
    positions_of_leaving: dict[tuple[str, str], list[int]] = {}  # by character and member
    for position, event in enumerate(all_events):
        if isinstance(event, events.Left):
            positions_of_leaving.setdefault((event.who, event.member), []).append(position)
        elif isinstance(event, events.Joined) and (event.who, event.member) in positions_of_leaving:
            dropped_positions.add(position)
            dropped_positions.update(positions_of_leaving.pop((event.who, event.member)))
    return [event for position, event in enumerate(all_events) if position not in dropped_positions]


def _without_reopened_clocks(all_events: Sequence[Event]) -> list[Event]:
    """Drop the filling of any clock that is no longer full when the sitting ends."""
    kept: list[Event] = []
    for event in all_events:
        if isinstance(event, events.ReopenedClock):
            filling = events.FilledClock(name=event.name)
            kept = [earlier for earlier in kept if earlier != filling]
        else:
            kept.append(event)
    return kept


def _without_risen_foes(all_events: Sequence[Event]) -> list[Event]:
    """Drop the felling of any foe that was healed afterwards."""
    kept: list[Event] = []
    for event in all_events:
        if isinstance(event, events.FoeRose):
            kept = [earlier for earlier in kept if not _is_felling_of(earlier, event.foe_id)]
        else:
            kept.append(event)
    return kept


def _is_felling_of(event: Event, foe_id: str) -> bool:
    return isinstance(event, events.Felled) and event.foe_id == foe_id
