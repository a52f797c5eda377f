"""What happens to a group as it arrives home: packs are emptied, and the group's stash is gone.

The book calls emptying a pack clearing its marks. Whatever a sheet owns is kept among its possessions.
"""

from collections import Counter
from collections.abc import Iterable

from bot.core.events import Travelled
from bot.core.items import counted
from bot.core.text import bold, plural
from bot.core.turn import Turn
from bot.games.stonetop.gear.common_gear import is_common_arm
from bot.games.stonetop.gear.unpacking import clear_marks, members_keepsakes
from bot.games.stonetop.gear.using import replenish
from bot.games.stonetop.item_state import Item
from bot.games.stonetop.members import party, roster
from bot.games.stonetop.results import Result, name_of
from bot.games.stonetop.state import Follower, Sheet
from bot.games.stonetop.steading.assets import bring_home
from bot.games.stonetop.steading_state import Steading


def arrive_home(turn: Turn, group: str, *, triumphant: bool) -> list[Result]:
    """End a group's expedition. The homecoming's card then asks about whatever the group borrowed."""
    steading = turn.campaign.one(Steading)
    everyone = party(turn, group)
    results: list[Result] = [ArrivedHome(days=max(who.days_out for who in everyone))]
    for who in everyone:
        results += _unpack(who, steading)
        _end_expedition(turn, who, triumphant=triumphant)

    stash = steading.stashes.pop(group, 0)
    if stash:
        results.append(StashUsedUp())
    bring_home(steading, group)
    turn.note(Travelled(group=group, days=0, to=steading.name))
    return results


def _unpack(who: Sheet, steading: Steading) -> list[Result]:
    """Clear a sheet's marks. What one member of a group follower brings home stays with that member."""
    members = [member for member in roster(who) if member.status != "retired"]
    carried = list(who.gear)
    for member in members:
        carried += member.gear
    for item in carried:
        replenish(item)

    results: list[Result] = []
    keepsakes = clear_marks(who, keeping=[])
    if keepsakes:
        results.append(KeptAtHome(who=who.id, items=_count_by_name(keepsakes)))
    for member in members:
        member.gear = members_keepsakes(who, member)
        if member.gear and member.in_play:
            results.append(KeptAtHome(who=who.id, member=member.name, items=_count_by_name(member.gear)))

    unowned = [item for item in carried if item.unowned and not is_common_arm(item, steading)]
    if unowned:
        results.append(PackedWithoutOwning(who=who.id, items=_count_by_name(unowned)))
    return results


def _end_expedition(turn: Turn, who: Sheet, *, triumphant: bool) -> None:
    if triumphant:
        who.triumphed = True
    elif who.afield:  # for somebody who never left, the last homecoming's triumph still stands
        who.triumphed = False
    who.afield = False
    who.outfitted_away = False
    who.days_out = 0
    who.hunger = 0
    who.came_home = turn.campaign.clock
    who.stop_defending()
    if isinstance(who, Follower):
        who.paid = False  # the follower's cost can be paid again


def _count_by_name(items: Iterable[Item]) -> dict[str, int]:
    counts: Counter[str] = Counter()
    for item in items:
        counts[item.name] += item.count
    return dict(counts)


def _list_items(counts: dict[str, int]) -> str:
    return ", ".join(counted(name, count) for name, count in counts.items())


class ArrivedHome(Result):
    kind = "arrived home"

    days: int  # on the road

    def words(self, turn: Turn) -> str:
        arrival = f"Back in {turn.campaign.one(Steading).name}"
        if self.days:
            arrival += f" after {plural(self.days, 'day')}"
        return f"{arrival}. Everyone unpacks."


class KeptAtHome(Result):
    kind = "kept at home"

    who: str
    member: str = ""  # the name of one member of a group follower
    items: dict[str, int]  # how many, by name

    def words(self, turn: Turn) -> str:
        keeper = name_of(turn, self.who)
        if self.member:
            keeper += f" ({self.member})"
        return f"{bold(keeper)} keeps {_list_items(self.items)}"


class PackedWithoutOwning(Result):
    kind = "packed without owning"

    who: str
    items: dict[str, int]  # how many, by name

    def words(self, turn: Turn) -> str:
        return f"{bold(name_of(turn, self.who))} hands back {_list_items(self.items)}."


class StashUsedUp(Result):
    kind = "stash used up"

    def words(self, turn: Turn) -> str:
        return "The stash is used up."
