"""Finding what typed text means on a sheet: in the pack, at home, or with one member of a group."""

from collections.abc import Collection
from dataclasses import dataclass

from bot.core import item_labels, items, names, quantities
from bot.core.refusal import Refusal
from bot.core.text import code
from bot.core.turn import Turn
from bot.games.stonetop.content.listed_gear import GEAR, is_printed
from bot.games.stonetop.gear import coins, figures, inventory, item_names
from bot.games.stonetop.gear.kinds import is_a
from bot.games.stonetop.gear.shares import hand_out
from bot.games.stonetop.gear.undefined_marks import UNDEFINED_FIELDS, marks_of_each
from bot.games.stonetop.item_state import Item, Mark
from bot.games.stonetop.members import ALL, MemberSheet, bodies_named, member_sheet, roster
from bot.games.stonetop.state import Sheet


@dataclass(frozen=True)
class Held:
    """Something that a sheet has: lines of one sort of item, or else undefined marks."""

    holder: Sheet
    name: str
    lines: list[Item]  # carried or not; undefined marks have no lines

    @property
    def is_undefined(self) -> bool:
        return not self.lines

    @property
    def food(self) -> str | None:
        """Which of `inventory.FOODS` this is, if this is food."""
        if self.is_undefined:
            return None
        return inventory.food_of(self.lines[0])

    @property
    def is_pooled(self) -> bool:
        """Whether this is food or undefined marks, which a group counts and does not list for each member."""
        return self.is_undefined or self.food is not None

    @property
    def carried(self) -> list[Item]:
        return self._lines_in(inventory.within_reach(self.holder))

    @property
    def nearest(self) -> list[Item]:
        """The lines in a member's own pack, or else in the common pack, or else at home."""
        if self.food and self.carried:
            return self.carried
        for pack in self.holder.packs:
            if lines := self._lines_in(pack):
                return lines
        return self.lines

    def _lines_in(self, place: list[Item]) -> list[Item]:
        ids = {item.id for item in place}
        return [item for item in self.lines if item.id in ids]


def holder_named(who: Sheet, member: str | None) -> Sheet:
    """The sheet, or the member of a group that `member` means. The dead still have what they carried."""
    if member is None or names.fold(member) == ALL:
        return who
    body, *others = bodies_named(who, member)
    if others:
        raise Refusal(f"Name one {code('member')}, or leave it out for what all of {who.name} carry.")
    return member_sheet(who, body)


def holdings(who: Sheet) -> dict[str, Held]:
    """All that a sheet has, by the label to type. What one member carries is `Sword (Lowri)`."""
    held_by_label = {}
    for label, lines in item_labels.by_label(who.kit + who.possessions).items():
        held_by_label[label] = Held(who, lines[0].name, lines)
    for name in UNDEFINED_FIELDS:
        if any(marks_of_each(who, name)):
            held_by_label[name] = Held(who, name, [])
    for member in roster(who):
        if member.status == "retired":
            continue
        for label, lines in item_labels.by_label(member.gear).items():
            held_by_label[f"{label} ({member.name})"] = Held(member_sheet(who, member), lines[0].name, lines)
    return held_by_label


def held_names(turn: Turn, who: Sheet) -> list[str]:
    return list(holdings(who))


def find_held(who: Sheet, typed: str) -> Held:
    """What typed text means: a label or a name in full, else a kind of listed gear, else part of a name."""
    held = holdings(who)
    if label := item_names.exactly(typed, held):
        return held[label]

    labels = _labels_of_namesakes(typed, held) or _labels_of_listed_gear(who, typed, held)
    labels = labels or _labels_that_fit(typed, held)
    what = f"item of {who.name}'s"
    if not labels:
        return names.resolve(typed, held, what, f"{code('/inventory')} shows what they have.")
    return held[item_labels.only_label(typed, _carried_first(labels, held), what)]


def find_stock(who: Sheet, typed: str) -> Held:
    """As `find_held`, except that `supplies` or `silver` means all of that kind, whatever each is called."""
    listed_name = item_names.exactly(typed, [*inventory.FOODS, *coins.LOTS])
    if listed_name:
        lines = [item for item in inventory.within_reach(who) + who.possessions if is_a(item, listed_name)]
        if lines:
            return Held(who, listed_name, lines)
    return find_held(who, typed)


def find_own_stock(who: Sheet, typed: str) -> Held:
    """As `find_stock`, but one member's share of the group's gear first becomes that member's own."""
    held = find_stock(who, typed)
    if not isinstance(who, MemberSheet) or held.is_undefined:
        return held
    if not held.carried:
        raise Refusal(
            f"{who.name} is not carrying {held.name}, which belongs to all of {who.crew.name}. "
            f"Leave out {code('member')}, or mark it with {code('/have')}."
        )
    hand_out(who, held.carried)
    return find_stock(who, typed)


def find_by_id(who: Sheet, item_ids: Collection[str]) -> Held:
    """The lines that were chosen on a card."""
    lines = items.with_ids(inventory.within_reach(who) + who.possessions, item_ids)
    return Held(who, lines[0].name, lines)


def find_own_by_id(who: Sheet, item_ids: Collection[str]) -> Held:
    """As `find_by_id`, but one member's share of the group's gear first becomes that member's own."""
    held = find_by_id(who, item_ids)
    if not isinstance(who, MemberSheet):
        return held
    return Held(who, held.name, hand_out(who, held.carried))


def _labels_of_namesakes(typed: str, held: dict[str, Held]) -> list[str]:
    name = item_names.exactly(typed, [holding.name for holding in held.values()])
    return [label for label, holding in held.items() if holding.name == name]


def _labels_of_listed_gear(who: Sheet, typed: str, held: dict[str, Held]) -> list[str]:
    """`bedroll` means whatever counts as a bedroll, and not an item with that word in its name."""
    listed_name = item_names.exactly(typed, [*UNDEFINED_FIELDS, *GEAR])
    if listed_name is None:
        return []
    kind = items.kind_id(listed_name)
    labels = []
    for label, holding in held.items():
        is_that_kind = any(item.kind == kind for item in holding.lines)
        if is_that_kind or _gear_measured_by(holding.name) == listed_name:
            labels.append(label)
    if not labels:
        raise Refusal(f"{who.name} has no {listed_name.lower()}. {code('/inventory')} shows what they have.")
    return labels


def _gear_measured_by(name: str) -> str | None:
    """Rope, for `50 ft rope`."""
    return quantities.measure_of(name, lambda text: item_names.exactly(text, GEAR))


def _labels_that_fit(typed: str, held: dict[str, Held]) -> list[str]:
    """The labels that part of a label fits, or else a name with traits, such as `Spear (+1 damage)`."""
    lines_by_label = {label: holding.lines for label, holding in held.items() if holding.lines}
    return names.matches(typed, held) or item_labels.matching_labels(typed, lines_by_label)


def _carried_first(labels: list[str], held: dict[str, Held]) -> list[str]:
    """Between items of one name, what is carried is meant before what was left at home."""
    if len({held[label].name for label in labels}) > 1:
        return labels
    return [label for label in labels if held[label].carried] or labels


def lines_like(item: Item, lines: list[Item]) -> list[Item]:
    """The lines that a prompt's copy of an item stands for now, starting with the line of the same id.

    An item loses its id when it joins a stack, so without that id, lines of its kind and name will do.
    """
    for line in lines:
        if line.id == item.id:
            return _alike(line, lines)
    return [line for line in lines if line.kind == item.kind and line.name == item.name]


def lines_for_mark(mark: Mark, lines: list[Item]) -> list[Item]:
    """The lines that a mark asks for. A special item that is asked for by its kind may have any name."""
    for line in lines:
        if line.id == mark.item_id:
            return _alike(line, lines)
    matching_lines = [line for line in lines if names.same(line.name, mark.name)]
    if not matching_lines and mark.name in GEAR and not is_printed(mark.name):
        matching_lines = [line for line in lines if line.kind == GEAR[mark.name].item.kind]
    return [line for line in matching_lines if figures.has_tags(line, mark.tags)]


def _alike(item: Item, lines: list[Item]) -> list[Item]:
    """An item's own line, and then the other lines that share its label."""
    labelled = item_labels.by_label(lines)[item_labels.label_of(item, lines)]
    return [item, *(line for line in labelled if line is not item)]


def take_from(held: Held, count: int, *, best_first: bool = False) -> list[Item]:
    """Take whole items off a sheet. The emptiest go first, unless `best_first`."""
    who = held.holder
    lines = held.nearest
    available = items.total_count(lines)
    if count > available:
        unit = ""
        if held.food:
            unit = f" (counted in diamonds; {code('uses')} splits them)"
        raise Refusal(f"{who.name} has {held.name} ×{available}, not {count}{unit}.")

    lines = inventory.emptiest_first(lines)
    if best_first:
        lines.reverse()
    taken: list[Item] = []
    for line in lines:  # a group's food may be in several members' packs
        taken += items.take(who.list_holding(line), [line], count - items.total_count(taken))
    return taken
