"""What moves gain and spend: a playbook's counters, and Readiness and Loyalty, which are named alike."""

from bot.common import counters
from bot.core import names
from bot.core.documents import Counter
from bot.core.text import bold, change, code, dotted
from bot.core.turn import Turn
from bot.games.stonetop import effects, features
from bot.games.stonetop.content.entries import Effect, id_of
from bot.games.stonetop.state import MAX_LOYALTY, Follower, Hero, Sheet

READINESS, LOYALTY, STOCK = "Readiness", "Loyalty", "Stock"
MARKED_BEAST = "Marked beast"  # the follower that Shared Souls makes


def given(turn: Turn, who: Sheet) -> list[Counter]:
    """The counters that come with a sheet's entries. One that was there first keeps its spelling."""
    found = {}
    for entry in features.held(who):
        for name, printed in (entry.counters | entry.uses).items():
            most = max(printed + more(who, f"most.{id_of(name)}"), 0) if printed else None
            spelled = next((one.name for one in who.counters if names.same(one.name, name)), name)
            found[name] = Counter(name=spelled, value=most or 0 if name in entry.uses else 0, most=most)
    return list(found.values())


def more(who: Sheet, target: str) -> int:
    """What a sheet's effects add to a limit."""
    stored = {id_of(one.name): one.value for one in who.counters}
    return sum(
        effect.add + effect.even_levels * _even_levels(who, effect.source) - stored.get(id_of(effect.less), 0)
        for effect in effects.on(target, who)
        if isinstance(who, Hero) and (not effect.playbook or plays(who, effect.playbook))
    )


def _even_levels(hero: Hero, entry: str) -> int:
    """Level Up gives the new move first, so the level at which it was gained counts too."""
    return sum(level % 2 == 0 for level in range(hero.gained_at.get(entry, 1), hero.level + 1))


def worth(effect: Effect, holder: effects.Holder) -> int:
    """What an effect adds, with its holder's stat. A poor stat takes nothing away."""
    stat = holder.stats.get(effect.plus, 0) if isinstance(holder, Hero) else 0
    return effect.add + max(stat, 0)


def plays(who: Sheet, playbook: str) -> bool:
    return isinstance(who, Hero) and id_of(who.playbook).removeprefix("the-") == id_of(playbook)


def standing(turn: Turn, who: Sheet, name: str) -> Counter:
    if name == READINESS:
        return Counter(name=name, value=who.readiness)
    if name == LOYALTY and isinstance(who, Follower):
        return Counter(name=name, value=who.loyalty, most=MAX_LOYALTY)
    held = counters.held(turn, who)  # one that was entered by hand is spelled as it was typed
    alike = (one for one in held.values() if names.same(one.name, name))
    return held.get(name) or next(alike, Counter(name=name))


def amount(turn: Turn, who: Sheet, name: str) -> int:
    return standing(turn, who, name).value


def within(turn: Turn, who: Sheet, name: str, value: int) -> int:
    most = standing(turn, who, name).most
    return max(value if most is None else min(value, most), 0)


def put(turn: Turn, who: Sheet, name: str, value: int) -> str:
    """A counter that somebody else's move gave leaves the sheet when it is spent."""
    before = amount(turn, who, name)
    if name == READINESS:
        who.readiness = max(value, 0)
        return change(name, before, who.readiness)
    if name == LOYALTY and isinstance(who, Follower):
        who.loyalty = within(turn, who, name, value)
        return dotted(f"{change(name, before, who.loyalty)}/{MAX_LOYALTY}", parting(who))
    name, was = standing(turn, who, name).name, counters.held(turn, who)
    lines = [counters.put(turn, who, name, value)]
    if value <= 0 and all(one.name != name for one in given(turn, who)):
        who.counters = [one for one in who.counters if one.name != name or one.most]
    for other, now in counters.held(turn, who).items():
        if other != name and other in was and now.value < was[other].value:  # its room is taken
            counters.put(turn, who, other, now.value)
            lines.append(change(other, was[other].figure, now.figure))
    return dotted(*lines)


def parting(follower: Follower) -> str:
    """It stays on the sheets for now, to do what its last Loyalty was spent on."""
    if follower.loyalty or follower.origin != id_of(MARKED_BEAST):
        return ""
    return (
        f"That was its last Loyalty, so {bold('Shared Souls')} ends. {code('/follower dismiss')} lets it go."
    )


def shift(turn: Turn, who: Sheet, name: str, by: int) -> str:
    return put(turn, who, name, amount(turn, who, name) + by)


class Tally:
    """A sheet's counters as they were, to report those that a new entry or level has changed."""

    def __init__(self, turn: Turn, who: Sheet) -> None:
        self._turn, self._who = turn, who
        self._before = counters.held(turn, who)

    def changes(self) -> list[str]:
        now = counters.held(self._turn, self._who)
        return [
            change(name, self._before.get(name, one).figure, one.figure)
            for name, one in now.items()
            if one != self._before.get(name)
        ]
