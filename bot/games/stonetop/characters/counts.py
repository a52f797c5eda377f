"""What moves gain and spend, by name: counters, an item's tracks, Readiness, Preparation and Loyalty."""

from bot.common import counters
from bot.core import limits, names
from bot.core.documents import Counter
from bot.core.text import bold, change, code
from bot.core.turn import Turn
from bot.games.stonetop import features, held_arcana
from bot.games.stonetop.characters.xp import PREPARE
from bot.games.stonetop.content.arcanum import ArcanumEntry, ArcanumMove
from bot.games.stonetop.content.entries import id_of
from bot.games.stonetop.item_state import Item
from bot.games.stonetop.results import Result
from bot.games.stonetop.state import MAX_LOYALTY, Follower, Hero, Sheet
from bot.games.stonetop.sums import total_bonus

READINESS = "Readiness"
LOYALTY = "Loyalty"
STOCK = "Stock"
MARKED_BEAST = "Marked beast"  # the follower that Shared Souls makes


def given(turn: Turn, who: Sheet) -> list[Counter]:
    """The counters that come with a sheet's entries, each as it stands until it is first changed.

    An entry's `counters` start at 0, and its `uses` start full. A printed limit of 0 means no limit.
    """
    counters_by_name = {}
    for entry in features.held(who):
        for name, printed_limit in (entry.counters | entry.uses).items():
            fresh = Counter(name=_spelling_on_sheet(who, name))
            if printed_limit:
                fresh.most = max(printed_limit + total_bonus(turn, f"most.{id_of(name)}", who), 0)
            if name in entry.uses:
                fresh.value = fresh.most or 0
            counters_by_name[name] = fresh
    return list(counters_by_name.values())


def shown_on_sheet(turn: Turn, who: Sheet) -> list[Counter]:
    """The counters that a sheet lists. An arcanum's counter that starts empty is listed only above 0."""
    of_arcana: set[str] = set()
    for entry in features.held(who):
        if isinstance(entry, ArcanumEntry):
            of_arcana.update(entry.counters)
    for entry_id in who.left_by_arcana:  # A spent counter is still stored after its move has gone.
        left_entry = features.find_move_entry(entry_id)
        if left_entry:
            of_arcana.update(left_entry.counters)
    return [held for held in counters.held(turn, who).values() if held.value or held.name not in of_arcana]


def _spelling_on_sheet(who: Sheet, name: str) -> str:
    """A counter's name as the sheet spells it, or `name` if the sheet has no such counter.

    A player may have started the counter with `/counter`, before taking the entry that gives the counter.
    """
    for stored in who.counters:
        if names.same(stored.name, name):
            return stored.name
    return name


def plays(who: Sheet, playbook: str) -> bool:
    """Whether a sheet is a character of the named playbook, which the sheet may spell with “The”."""
    return isinstance(who, Hero) and id_of(who.playbook).removeprefix("the-") == id_of(playbook)


def counter(turn: Turn, who: Sheet, name: str) -> Counter:
    """A copy of the count that has this name, as it stands. A count that the sheet lacks is 0."""
    if name == READINESS:
        return Counter(name=name, value=who.readiness)
    if name == PREPARE:
        return Counter(name=name, value=who.preparation)
    if name == LOYALTY and isinstance(who, Follower):
        return Counter(name=name, value=who.loyalty, most=MAX_LOYALTY)
    item = _item_with_track(who, name)
    if item:
        return _track(item, name)
    held = counters.held(turn, who)
    return held.get(name) or held.get(_spelling_on_sheet(who, name)) or Counter(name=name)


def _item_with_track(who: Sheet, name: str) -> Item | None:
    """The carried item whose entry gives a track of this name, or the arcanum that has such a track."""
    for item in who.kit:
        entry = features.entry_of(item)
        if entry and name in entry.tracks:
            return item
    for item in (*who.kit, *who.possessions):
        if item.arcanum and any(track.name == name for track in item.tracks):
            return item
    return None


def _track(item: Item, name: str) -> Counter:
    """A copy of one of the tracks that an item's entry gives. The item stores a track once it has changed."""
    for track in item.tracks:
        if track.name == name:
            return track.model_copy()
    entry = features.entry_of(item)
    assert entry
    return Counter(name=name, most=entry.tracks[name])


def amount(turn: Turn, who: Sheet, name: str) -> int:
    return counter(turn, who, name).value


def stored_amount(who: Sheet, name: str) -> int:
    """The value that a sheet stores for a counter, or 0. This is right only for a counter that starts empty.

    Unlike `amount`, this works out no limits. So an effect on one counter's limit can ask for another
    counter's value, without going round in a circle.
    """
    for stored in who.counters:
        if names.same(stored.name, name):
            return max(stored.value, 0)
    return 0


def within_limit(turn: Turn, who: Sheet, name: str, value: int) -> int:
    most = counter(turn, who, name).most
    if name == LOYALTY and isinstance(who, Follower) and not held_arcana.can_gain_loyalty(who):
        most = who.loyalty
    if most is None:
        most = limits.NUMBER
    return max(min(value, most), 0)


def shift(turn: Turn, who: Sheet, name: str, by: int) -> list[Result]:
    return put(turn, who, name, amount(turn, who, name) + by)


def put(turn: Turn, who: Sheet, name: str, value: int) -> list[Result]:
    """Set a count, as far as its limit allows."""
    before = counter(turn, who, name)
    after = within_limit(turn, who, name, value)
    changed = CounterChanged(name=before.name, before=before.value, after=after, most=before.most)

    if name == READINESS:
        who.readiness = after
        return [changed]
    if name == PREPARE:
        who.preparation = after
        return [changed]
    if name == LOYALTY and isinstance(who, Follower):
        who.loyalty = after
        return [changed, *end_of_shared_souls(who)]
    changed.was_capped = value > after
    item = _item_with_track(who, name)
    if item:
        others = [track for track in item.tracks if track.name != name]
        item.tracks = [*others, Counter(name=name, value=after, most=before.most)]
        return [changed]
    return [changed, *_put_counter(turn, who, before.name, after)]


def _put_counter(turn: Turn, who: Sheet, name: str, value: int) -> list[Result]:
    """Store a counter. Its new value may lower another counter's limit, and so cut that counter's value.

    Returns a result for each counter that was cut.
    """
    held_before = counters.held(turn, who)
    counters.put(turn, who, name, value)
    for entry in features.held(who):
        if isinstance(entry, ArcanumMove) and entry.lasts and name in entry.counters:
            held_arcana.leave_move_on(who, entry)
    is_the_sheets_own = any(own.name == name for own in given(turn, who))
    if value == 0 and not is_the_sheets_own:
        # A counter from somebody else's move goes once it is spent, unless the counter has a limit.
        who.counters = [stored for stored in who.counters if stored.name != name or stored.most]

    results: list[Result] = []
    for other, now in counters.held(turn, who).items():
        if other != name and other in held_before and now.value < held_before[other].value:
            counters.put(turn, who, other, now.value)
            results.append(CounterResized(before=held_before[other], after=now))
    return results


def end_of_shared_souls(follower: Follower) -> list[Result]:
    """A result that says Shared Souls has ended, if this is a marked beast with no Loyalty left.

    The beast is not dismissed here, as it has still to do what its last Loyalty was spent on.
    """
    if follower.loyalty == 0 and follower.origin == id_of(MARKED_BEAST):
        return [SharedSoulsEnded()]
    return []


class CounterWatch:
    """Remembers a sheet's counters before a new entry or level, so that `changes` can say what changed."""

    def __init__(self, turn: Turn, who: Sheet) -> None:
        self._turn = turn
        self._who = who
        self._before = counters.held(turn, who)

    def changes(self) -> list[Result]:
        results: list[Result] = []
        for name, now in counters.held(self._turn, self._who).items():
            if now != self._before.get(name):
                results.append(CounterResized(before=self._before.get(name, now), after=now))
        return results


class CounterChanged(Result):
    kind = "counter changed"

    name: str
    before: int
    after: int
    most: int | None = None
    was_capped: bool = False  # more was gained than the limit allows

    def words(self, turn: Turn) -> str:
        words = change(self.name, self.before, self.after)
        if self.most is not None:
            words += f"/{self.most}"
        if self.was_capped:
            words += ", as high as it goes"
        return words


class CounterResized(Result):
    """A counter that is new, or whose limit has changed."""

    kind = "counter resized"

    before: Counter
    after: Counter

    def words(self, turn: Turn) -> str:
        return change(self.after.name, self.before.figure, self.after.figure)


class SharedSoulsEnded(Result):
    kind = "shared souls ended"

    def words(self, turn: Turn) -> str:
        dismiss = code("/follower dismiss")
        return f"That was its last Loyalty, so {bold('Shared Souls')} ends. {dismiss} lets it go."
