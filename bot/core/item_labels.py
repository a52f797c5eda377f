"""What to type for each item on a sheet, and which item typed text means.

An item's label is its name. Where items of one name really differ, each label adds the difference:
`Needle (d6)` and `Needle (d12)`. Lines that differ only in wear, such as uses left, share a label.
Lines that have one name are namesakes, and namesakes that share a label are one variety.
"""

import re
from collections.abc import Iterable, Mapping, Sequence

from bot.core import names
from bot.core.items import AnyItem, Item
from bot.core.refusal import Refusal
from bot.core.text import clip, listing, split_list

PLAIN = "plain"  # labels a variety that has no trait of its own

_LONGEST_DIFFERENCE = 32  # with the longest name, a label still fits in one of Discord's suggestions
_CHOICES_SHOWN = 10
_NAME_AND_TRAITS = re.compile(r"(?P<name>.+?) ?\((?P<traits>[^()]+)\)")


def by_label(items: Iterable[AnyItem]) -> dict[str, list[AnyItem]]:
    """The lines that each label means. Suggest these labels, and give them to `quantities.to_lose`."""
    by_name: dict[str, list[AnyItem]] = {}
    for item in items:
        by_name.setdefault(names.fold(item.name), []).append(item)

    labelled: dict[str, list[AnyItem]] = {}
    for namesakes in by_name.values():
        varieties = _varieties(namesakes)
        if len(varieties) == 1:
            labelled[namesakes[0].name] = namesakes
            continue
        taken_labels = set(by_name) | {names.fold(label) for label in labelled}
        for label, lines in zip(_labels_of(varieties, taken_labels), varieties, strict=True):
            labelled[label] = lines
    return labelled


def label_of(item: Item, items: Iterable[Item]) -> str:
    """The label of an item among the items of its sheet."""
    namesakes = [other for other in items if names.fold(other.name) == names.fold(item.name)]
    for label, lines in by_label(namesakes).items():
        if any(line is item for line in lines):
            return label
    return item.name


def lasting_traits(item: Item) -> list[str]:
    """The traits that make an item the thing that it is, however worn it may be."""
    return [str(trait) for trait in item.traits() if not trait.is_wear]


def _varieties(namesakes: list[AnyItem]) -> list[list[AnyItem]]:
    """Items of one name, sorted into groups that really differ from each other."""
    if len(namesakes) == 1:
        return [namesakes]
    groups: dict[frozenset[str], list[AnyItem]] = {}
    for item in namesakes:
        groups.setdefault(frozenset(lasting_traits(item)), []).append(item)
    return list(groups.values())


def _labels_of(varieties: list[list[AnyItem]], taken_labels: set[str]) -> list[str]:
    """A label for each variety. A label is numbered if its traits are not enough to make it unique."""
    examples = [lines[0] for lines in varieties]
    traits_of_each = [set(lasting_traits(item)) for item in examples]
    shared_traits = set.intersection(*traits_of_each)
    labels = []
    for item in examples:
        own_traits = [trait for trait in lasting_traits(item) if trait not in shared_traits]
        difference = clip(", ".join(own_traits), _LONGEST_DIFFERENCE) or PLAIN
        labels.append(f"{item.name} ({difference})")

    folded_labels = [names.fold(label) for label in labels]
    for index, label in enumerate(folded_labels):
        if label in taken_labels or folded_labels.count(label) > 1:
            labels[index] += f" #{index + 1}"
    return labels


def matching_labels(typed: str, labelled: Mapping[str, Sequence[Item]]) -> list[str]:
    """The labels that typed text could mean. A bare name could mean every item of that name."""
    in_full = [label for label in labelled if names.fold(label) == names.fold(typed)]
    if in_full:
        return in_full
    by_name = _labels_by_name(typed, labelled)
    if by_name:
        return by_name
    by_traits = _labels_by_traits(typed, labelled)
    if by_traits:
        return by_traits
    return names.matches(typed, labelled)


def _labels_by_name(typed: str, labelled: Mapping[str, Sequence[Item]]) -> list[str]:
    """The labels of every variety whose name the typed text matches."""
    name_by_label = {label: names.fold(lines[0].name) for label, lines in labelled.items()}
    matching_names = names.matches(typed, name_by_label.values())
    return [label for label, name in name_by_label.items() if name in matching_names]


def _labels_by_traits(typed: str, labelled: Mapping[str, Sequence[Item]]) -> list[str]:
    """`Needle (d6)` means the needle that has that die, even when no other needle is held."""
    parts = _NAME_AND_TRAITS.fullmatch(typed.strip())
    if parts is None:
        return []
    typed_traits = {names.fold(trait) for trait in split_list(parts["traits"])}
    labels = []
    for label in _labels_by_name(parts["name"], labelled):
        traits = {names.fold(trait) for trait in lasting_traits(labelled[label][0])}
        if typed_traits.issubset(traits):
            labels.append(label)
    return labels


def find(typed: str, items: Iterable[AnyItem], what: str = "item", hint: str = "") -> list[AnyItem]:
    """The lines that typed text means, which differ at most in wear.

    Text that could mean several items, or no item, is refused. The refusal calls an item `what`, and the
    refusal for no item ends with `hint`.
    """
    labelled = by_label(items)
    labels = matching_labels(typed, labelled)
    if not labels:  # `names.resolve` words the refusal, with any near misses.
        return names.resolve(typed, labelled, what, hint)
    return labelled[only_label(typed, labels, what)]


def only_label(typed: str, labels: Sequence[str], what: str = "item") -> str:
    """The single label that typed text matched, or a refusal that lists the labels."""
    if len(labels) == 1:
        return labels[0]
    choices = list(labels[:_CHOICES_SHOWN])
    if len(labels) > _CHOICES_SHOWN:
        choices.append(f"{len(labels) - _CHOICES_SHOWN} more")
    raise Refusal(f"“{clip(typed.strip(), 80)}” could be {listing(choices, 'or')}. Which {what} do you mean?")
