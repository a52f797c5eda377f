"""What an undo did to a sheet's items: `Torch 2 → 3 uses`, `Rope → Good rope`, `+Tent`.

An item is followed by its id. Splitting or merging a stack makes or drops an id, so whatever is left over on
each side is then paired by likeness.
"""

from collections.abc import Callable, Collection
from dataclasses import dataclass

from bot.core.item_labels import by_label
from bot.core.items import CARRIED, Carrier, Trait, counted
from bot.core.text import clip

_LONGEST_VALUE = 60  # characters


@dataclass(frozen=True)
class SeenItem:
    """One line of an inventory, as it stood at one moment."""

    id: str
    kind: str
    name: str
    label: str  # the name, with whatever tells the line from its namesakes
    place: str  # which of the sheet's lists holds the line
    count: int
    traits: dict[str, Trait]  # the line's figures, such as its damage or its uses left, by key


@dataclass
class _Unpaired:
    """The part of a line that has not yet been found on the other side of the undo."""

    item: SeenItem
    count: int
    on_both_sides: bool  # The line itself stays, and only its count changes.


def seen_items(who: Carrier, summed_kinds: Collection[str]) -> list[SeenItem]:
    """The items on a sheet now.

    The game's own facts report the total uses of the `summed_kinds`, such as supplies. So the uses of each
    line of those kinds are left out here.
    """
    labels = {}
    for label, lines in by_label(who.all_items).items():
        for line in lines:
            labels[line.id] = label

    seen = []
    for place, lines in who.item_lists.items():
        for item in lines:
            traits = {trait.key: trait for trait in item.traits()}
            if item.kind in summed_kinds:
                traits = {key: trait for key, trait in traits.items() if not trait.is_wear}
            seen.append(SeenItem(item.id, item.kind, item.name, labels[item.id], place, item.count, traits))
    return seen


def item_changes(was: list[SeenItem], now: list[SeenItem], summed_kinds: Collection[str]) -> list[str]:
    """A phrase for each difference between two lists of a sheet's items.

    Items of the `summed_kinds` are not reported as gained or lost, because the game's facts total them.
    """
    old_by_id = {item.id: item for item in was}
    new_by_id = {item.id: item for item in now}
    changes = []
    for new in now:
        old = old_by_id.get(new.id)
        if old is not None:
            changes.append(_describe_pair(old, new, min(old.count, new.count)))

    lost = _surplus(was, new_by_id)
    gained = _surplus(now, old_by_id)
    # The strictest test goes first, so that a looser test pairs only the parts that are still left.
    for is_same_thing in (_is_unchanged, _is_namesake, _is_renamed_part):
        changes += _pair_off(lost, gained, is_same_thing)

    for part in gained:
        if part.count and part.item.kind not in summed_kinds:
            changes.append(_describe_gain(part))
    for part in lost:
        if part.count and part.item.kind not in summed_kinds:
            changes.append(_describe_loss(part))
    return [change for change in changes if change]


def _surplus(items: list[SeenItem], other_side: dict[str, SeenItem]) -> list[_Unpaired]:
    """The part of each line that exceeds the line with the same id on the other side of the undo."""
    parts = []
    for item in items:
        other = other_side.get(item.id)
        if other is None:
            parts.append(_Unpaired(item, item.count, on_both_sides=False))
        elif item.count > other.count:
            parts.append(_Unpaired(item, item.count - other.count, on_both_sides=True))
    return parts


def _pair_off(
    lost: list[_Unpaired], gained: list[_Unpaired], is_same_thing: Callable[[_Unpaired, _Unpaired], bool]
) -> list[str]:
    """Match lost parts with gained parts, take the matched items off both counts, and describe each match."""
    changes = []
    for old in lost:
        for new in gained:
            count = min(old.count, new.count)
            if count and is_same_thing(old, new):
                changes.append(_describe_pair(old.item, new.item, count))
                old.count -= count
                new.count -= count
    return changes


def _is_unchanged(old: _Unpaired, new: _Unpaired) -> bool:
    return _is_namesake(old, new) and old.item.place == new.item.place and old.item.traits == new.item.traits


def _is_namesake(old: _Unpaired, new: _Unpaired) -> bool:
    return old.item.name == new.item.name


def _is_renamed_part(old: _Unpaired, new: _Unpaired) -> bool:
    """Whether part of a stack has taken another name, or has taken the stack's name again."""
    # In such a renaming, one part belongs to a stack that stays, and the other is a line that comes or goes.
    if old.on_both_sides == new.on_both_sides:
        return False
    return old.item.place == new.item.place and old.item.traits == new.item.traits


def _describe_pair(old: SeenItem, new: SeenItem, count: int) -> str:
    """How `count` items differ between the two sides. The text is empty if they do not differ."""
    details = _trait_changes(old.traits, new.traits)
    if old.place != new.place:
        details.append(f"{old.place} → {new.place}")
    if old.name != new.name:
        return ", ".join([f"{old.name} → {counted(new.name, count)}", *details])
    if not details:
        return ""
    subject = counted(new.name, count)
    if old.place == new.place:
        subject = _placed(subject, new.place)
    return f"{subject} {', '.join(details)}"


def _trait_changes(old: dict[str, Trait], new: dict[str, Trait]) -> list[str]:
    changes = []
    for key, trait in new.items():
        if key in old and old[key] != trait:
            values = f"{clip(old[key].value, _LONGEST_VALUE)} → {clip(trait.value, _LONGEST_VALUE)}"
            changes.append(f"{trait.label} {values} {trait.unit}".strip())
    gained = [str(trait) for key, trait in new.items() if key not in old]
    if gained:
        changes.append(f"now {clip(', '.join(gained), _LONGEST_VALUE)}")
    lost = [str(trait) for key, trait in old.items() if key not in new]
    if lost:
        changes.append(f"no longer {clip(', '.join(lost), _LONGEST_VALUE)}")
    return changes


def _describe_gain(part: _Unpaired) -> str:
    item = part.item
    if part.on_both_sides:
        return f"{_placed(item.label, item.place)} ×{item.count - part.count} → ×{item.count}"
    return "+" + _placed(counted(item.label, part.count), item.place)


def _describe_loss(part: _Unpaired) -> str:
    item = part.item
    if part.on_both_sides:
        return f"{_placed(item.label, item.place)} ×{item.count} → ×{item.count - part.count}"
    return "−" + _placed(counted(item.label, part.count), item.place)


def _placed(words: str, place: str) -> str:
    """Add an item's place to its words, unless the item is simply carried."""
    if place == CARRIED:
        return words
    return f"{words} ({place})"
