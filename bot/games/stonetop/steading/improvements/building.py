"""What changes on the steading's sheet when an improvement is finished, recorded or lost."""

from typing import Literal, NamedTuple

from bot.core import names
from bot.core.events import Improved
from bot.core.text import bold, change, code, signed
from bot.core.turn import Turn
from bot.games.stonetop.content.improvement import Improvement, improvement_of
from bot.games.stonetop.results import Result
from bot.games.stonetop.steading.improvements import herd
from bot.games.stonetop.steading.stats import add_surplus, raise_stat, set_stat
from bot.games.stonetop.steading_state import HERD, HOUSING, MILITIA, MILL, SIZES, Built, Size, Steading

LASTING_REWARDS = ("Prosperity", "Defenses")  # taken back when the improvement that gave them is lost
TACTICS_FOR_DEFENSES = 2
_EXPANDED_TRADES = "expanded-trades"
_TRADES_NEED_ONE_OF = ("harnessing-the-stream", "raincatching", MILL)

Heading = Literal["Resources", "Fortifications"]


class Listed(Result):
    kind = "improvement listed"

    heading: Heading
    name: str
    in_place_of: str = ""  # the name of the improvement that was replaced

    def words(self, turn: Turn) -> str:
        if self.in_place_of:
            return f"{self.heading}: {self.name} replaces the {self.in_place_of}"
        return f"{self.heading}: {self.name} added"


class Unlisted(Result):
    kind = "improvement unlisted"

    heading: Heading
    name: str

    def words(self, turn: Turn) -> str:
        return f"{self.heading}: {self.name} struck off"


class SizeChanged(Result):
    kind = "steading size changed"

    before: Size
    after: Size

    def words(self, turn: Turn) -> str:
        return change("Size", self.before, self.after)


class TradesLostTheirFooting(Result):
    kind = "trades lost their footing"

    def words(self, turn: Turn) -> str:
        return f"Expanded Trades needed it, so {code('/improvement remove')} that too."


class HorsesStay(Result):
    kind = "horses stay"

    def words(self, turn: Turn) -> str:
        return f"The horses stay among the assets, until {code('/steading set')} changes them."


class MillSettingCleared(Result):
    kind = "mill setting cleared"

    def words(self, turn: Turn) -> str:
        return "This takes the place of the mill that was set by hand, so supplies still gain just 1 use."


class FiguresStillSet(Result):
    kind = "figures still set by hand"

    improvement_name: str
    figures: dict[str, int]  # by the label of each figure's field

    def lines(self, turn: Turn) -> list[str]:
        name = self.improvement_name
        lines = [
            f"{bold('Set by hand, and still added.')} {name} now counts by itself, "
            f"so take off whatever was set in place of {name}."
        ]
        for label, amount in self.figures.items():
            command = code(f"/steading set field:{label.lower()} value:0")
            lines.append(f"• {label} {signed(amount)}: {command} clears it.")
        return lines

    def words(self, turn: Turn) -> str:
        return " ".join(self.lines(turn))


# Gaining an improvement


def finish(turn: Turn, built: Built) -> list[Result]:
    """Give an improvement's reward, and then begin its lasting effects."""
    steading = turn.campaign.one(Steading)
    improvement = improvement_of(built)
    turn.note(Improved(name=built.name))
    results: list[Result] = []
    for stat, amount in improvement.reward.items():
        if stat == "Surplus":
            results.append(add_surplus(steading, amount))
        else:
            results.append(raise_stat(steading, stat, amount))
    if improvement.size:  # Population is measured against the new Size
        results.append(set_stat(steading, "Population", 0))
    return results + record(steading, built)


def record(steading: Steading, built: Built) -> list[Result]:
    """Begin an improvement's lasting effects, with no reward."""
    improvement = improvement_of(built)
    replaced_name = _remove_what_is_replaced(steading, improvement)
    steading.improvements.append(built)

    results: list[Result] = []
    for listing in _listings(steading, improvement):
        if _find_name(listing.entries, listing.name) is None:
            listing.entries.append(listing.name)
            results.append(Listed(heading=listing.heading, name=listing.name, in_place_of=replaced_name))
    if improvement.size and SIZES.index(steading.size) < SIZES.index(improvement.size):
        results.append(_resize(steading, improvement.size))
    if improvement.id == HERD:
        results.append(herd.found_herd(steading))
    if improvement.id == MILL and steading.mill:
        steading.mill = False  # the setting is only for a mill that is not recorded
        results.append(MillSettingCleared())
    return results


def warn_of_figures_set_by_hand(steading: Steading, built: Built) -> list[Result]:
    """Only the GM knows whether a figure from `/steading set` stood in for a new improvement."""
    if not steading.figures_set_by_hand:
        return []
    return [FiguresStillSet(improvement_name=built.name, figures=steading.figures_set_by_hand)]


def _remove_what_is_replaced(steading: Steading, improvement: Improvement) -> str:
    """Take away a Palisade for a Stone Wall. Returns the name of any improvement that was struck off."""
    if not improvement.replaces:
        return ""
    fortification = _find_name(steading.fortifications, improvement.replaces)
    if fortification:
        steading.fortifications.remove(fortification)
    replaced = steading.built(improvement.replaces)
    if replaced is None:
        return ""
    _strike_off(steading, replaced)
    return replaced.name


def restore(turn: Turn, built: Built) -> list[Result]:
    """Bring back a lost improvement, with any Prosperity or Defenses that went with it."""
    steading = turn.campaign.one(Steading)
    turn.note(Improved(name=built.name))
    results: list[Result] = []
    for stat, amount in _lasting_rewards(built).items():
        results.append(raise_stat(steading, stat, amount))
    return results + record(steading, built)


def revise(steading: Steading, standing: Built, revised: Built) -> list[Result]:
    """Give new terms to a standing improvement of the GM's own."""
    _strike_off(steading, standing)
    return record(steading, revised)


# Losing an improvement


def lose(turn: Turn, built: Built) -> list[Result]:
    """End an improvement's effects, and take back any Prosperity, Defenses or Size that it gave."""
    steading = turn.campaign.one(Steading)
    improvement = improvement_of(built)
    turn.note(Improved(name=built.name, lost=True))
    results: list[Result] = []
    for stat, amount in _lasting_rewards(built).items():
        results.append(raise_stat(steading, stat, -amount))
    results += _strike_off(steading, built)

    if improvement.size == steading.size:  # the improvement is Township, which made the village a town
        results.append(_resize(steading, "village"))
    if improvement.id == MILITIA:
        results += set_tactics(steading, [])
    if improvement.id == HOUSING:
        steading.built_on_fields = False
    if improvement.id in _TRADES_NEED_ONE_OF and _trades_lack_a_requirement(steading):
        results.append(TradesLostTheirFooting())
    if improvement.id == HERD:
        results.append(HorsesStay())
    return results


def _strike_off(steading: Steading, built: Built) -> list[Result]:
    """Take an improvement off each of the steading's lists."""
    steading.improvements.remove(built)
    results: list[Result] = []
    for listing in _listings(steading, improvement_of(built)):
        entry = _find_name(listing.entries, listing.name)
        if entry:
            listing.entries.remove(entry)
            results.append(Unlisted(heading=listing.heading, name=entry))
    return results


def _trades_lack_a_requirement(steading: Steading) -> bool:
    return steading.has(_EXPANDED_TRADES) and not any(steading.has(key) for key in _TRADES_NEED_ONE_OF)


# Used in both gaining and losing


def set_tactics(steading: Steading, tactics: list[str]) -> list[Result]:
    """Set the militia's tactics. Defenses is 1 higher while the militia knows two or more."""
    had_enough = len(steading.tactics) >= TACTICS_FOR_DEFENSES
    has_enough = len(tactics) >= TACTICS_FOR_DEFENSES
    steading.tactics = tactics
    if has_enough and not had_enough:
        return [raise_stat(steading, "Defenses", 1)]
    if had_enough and not has_enough:
        return [raise_stat(steading, "Defenses", -1)]
    return []


def _lasting_rewards(built: Built) -> dict[str, int]:
    return {stat: amount for stat, amount in improvement_of(built).reward.items() if stat in LASTING_REWARDS}


def _resize(steading: Steading, size: Size) -> SizeChanged:
    changed = SizeChanged(before=steading.size, after=size)
    steading.size = size
    return changed


class _Listing(NamedTuple):
    """Where an improvement is written on the steading's sheet, and under what name."""

    heading: Heading
    entries: list[str]  # the steading's own list, and not a copy
    name: str


def _listings(steading: Steading, improvement: Improvement) -> list[_Listing]:
    listings = []
    if improvement.resource:
        listings.append(_Listing("Resources", steading.resources, improvement.resource))
    if improvement.fortification:
        listings.append(_Listing("Fortifications", steading.fortifications, improvement.fortification))
    return listings


def _find_name(entries: list[str], name: str) -> str | None:
    """The entry that has this name, in any case, and singular or plural."""
    for entry in entries:
        if names.same(entry, name):
            return entry
    return None
