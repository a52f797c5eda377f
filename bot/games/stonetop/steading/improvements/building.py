"""What changes on the steading's sheet when an improvement is finished, recorded or lost."""

from bot.core import names
from bot.core.events import Improved
from bot.core.text import change, code, signed
from bot.core.turn import Turn
from bot.games.stonetop.content.improvement import Improvement, improvement_of
from bot.games.stonetop.steading.improvements import herd
from bot.games.stonetop.steading.stats import add_surplus, raise_stat, set_stat
from bot.games.stonetop.steading_state import HERD, HOUSING, MILITIA, MILL, SIZES, Built, Steading

LASTING_REWARDS = ("Prosperity", "Defenses")
TACTICS_FOR_DEFENSES = 2
_TRADES = "expanded-trades"
_FREE_HANDS = ("harnessing-the-stream", "raincatching", MILL)  # the trades need one of these


def finish(turn: Turn, built: Built) -> list[str]:
    """The reward, and then the lasting effects."""
    steading, entry = turn.campaign.one(Steading), improvement_of(built)
    turn.note(Improved(name=built.name))
    lines = [
        add_surplus(steading, amount).words(turn)
        if stat == "Surplus"
        else raise_stat(steading, stat, amount).words(turn)
        for stat, amount in entry.reward.items()
    ]
    lines += [set_stat(steading, "Population", 0).words(turn)] if entry.size else []
    kept_by_hand = entry.id == MILL and steading.mill
    lines += record(steading, built, kept_by_hand=kept_by_hand)
    return [*lines, "Draw it on your map." if entry.on_the_map else ""]


def record(steading: Steading, built: Built, *, kept_by_hand: bool = False) -> list[str]:
    """The lasting effects begin."""
    entry, lines = improvement_of(built), []
    if replaced := steading.built(entry.replaces):
        _strike_off(steading, replaced)
    if entry.replaces and (old := _listed(steading.fortifications, entry.replaces)):
        steading.fortifications.remove(old)
    steading.improvements.append(built)
    for title, held, name in _lists(steading, entry):
        if not _listed(held, name):
            held.append(name)
            lines.append(f"{title}: +{name}" + (f", in place of the {replaced.name}" if replaced else ""))
    if entry.size and SIZES.index(steading.size) < SIZES.index(entry.size):
        lines.append(change("Size", steading.size, entry.size))
        steading.size = entry.size
    if entry.id == HERD:
        lines.append(herd.found(steading))
    if entry.id == MILL:
        steading.mill = False
    return [*lines, *(_take_over(steading, entry) if kept_by_hand else [])]


def _take_over(steading: Steading, entry: Improvement) -> list[str]:
    """What the table entered for it by hand comes off, or it would count twice."""
    lines = []
    for key, most in entry.by_hand.items():
        entered = getattr(steading, key)
        if entered * most > 0:
            setattr(steading, key, entered - min(entered, most, key=abs))
            label = key.replace("_", " ").capitalize()
            lines.append(change(f"{label} set by hand", signed(entered), signed(getattr(steading, key))))
    mend = f"It now counts by itself. If that was for something else, put it back: {code('/steading set')}."
    return [*lines, mend] if lines else []


def lose(turn: Turn, built: Built) -> list[str]:
    steading, entry = turn.campaign.one(Steading), improvement_of(built)
    turn.note(Improved(name=built.name, lost=True))
    lines = [*_shift_lasting(turn, steading, entry, -1), *_strike_off(steading, built)]
    if entry.size == steading.size:
        lines.append(change("Size", steading.size, "village"))
        steading.size = "village"
    if entry.id == MILITIA:
        lines.append(train(turn, steading, []))
    if entry.id == HOUSING:
        steading.built_on_fields = False
    if entry.id in _FREE_HANDS and steading.has(_TRADES) and not any(map(steading.has, _FREE_HANDS)):
        lines.append(f"Expanded Trades needed it, so {code('/improvement remove')} that too.")
    if entry.id == HERD:
        lines.append(f"The horses stay among the assets, until {code('/steading set')} changes them.")
    return lines


def _strike_off(steading: Steading, built: Built) -> list[str]:
    steading.improvements.remove(built)
    lines = []
    for title, held, name in _lists(steading, improvement_of(built)):
        if listed := _listed(held, name):
            held.remove(listed)
            lines.append(f"{title}: -{listed}")
    return lines


def restore(turn: Turn, built: Built) -> list[str]:
    """As it was before it was lost."""
    steading = turn.campaign.one(Steading)
    turn.note(Improved(name=built.name))
    return [*_shift_lasting(turn, steading, improvement_of(built), 1), *record(steading, built)]


def revise(steading: Steading, standing: Built, revised: Built) -> list[str]:
    """New terms for one of the GM's own."""
    _strike_off(steading, standing)
    return record(steading, revised)


def _shift_lasting(turn: Turn, steading: Steading, entry: Improvement, sign: int) -> list[str]:
    return [
        raise_stat(steading, stat, sign * by).words(turn)
        for stat, by in entry.reward.items()
        if stat in LASTING_REWARDS
    ]


def train(turn: Turn, steading: Steading, tactics: list[str]) -> str:
    """Set the militia's tactics. Defenses follows as they pass two."""
    was, now = (len(known) >= TACTICS_FOR_DEFENSES for known in (steading.tactics, tactics))
    steading.tactics = tactics
    return raise_stat(steading, "Defenses", now - was).words(turn) if now != was else ""


def _lists(steading: Steading, entry: Improvement) -> list[tuple[str, list[str], str]]:
    lists = [
        ("Resources", steading.resources, entry.resource),
        ("Fortifications", steading.fortifications, entry.fortification),
    ]
    return [one for one in lists if one[2]]


def _listed(held: list[str], name: str) -> str | None:
    return next((one for one in held if names.same(one, name)), None)
