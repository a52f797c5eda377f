"""What to type for each item on a sheet, and which item typed text means.

An item's label is its name. Where items of one name really differ, each label adds the difference:
`Needle (d6)` and `Needle (d12)`. Lines that differ only in wear, such as uses left, share a label.
"""

import re
from collections.abc import Iterable, Mapping, Sequence

from bot.core import names
from bot.core.items import AnyItem, Item
from bot.core.refusal import Refusal
from bot.core.text import clip, listing, split_list

PLAIN = "plain"  # labels the namesake that has nothing which the others lack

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
        taken = {*by_name, *(names.fold(label) for label in labelled)}
        labelled.update(zip(_labels_of(varieties, taken), varieties, strict=True))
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


def _labels_of(varieties: list[list[AnyItem]], taken: set[str]) -> list[str]:
    """A label for each variety. A label is numbered if its traits are not enough to make it unique."""
    examples = [lines[0] for lines in varieties]
    shared = set.intersection(*(set(lasting_traits(item)) for item in examples))
    labels = []
    for item in examples:
        own = [trait for trait in lasting_traits(item) if trait not in shared]
        difference = clip(", ".join(own), _LONGEST_DIFFERENCE) or PLAIN
        labels.append(f"{item.name} ({difference})")

    folded = [names.fold(label) for label in labels]
    for index, label in enumerate(folded):
        if label in taken or folded.count(label) > 1:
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
    name_of = {label: names.fold(lines[0].name) for label, lines in labelled.items()}
    fitting = names.matches(typed, name_of.values())
    return [label for label in labelled if name_of[label] in fitting]


def _labels_by_traits(typed: str, labelled: Mapping[str, Sequence[Item]]) -> list[str]:
    """`Needle (d6)` means the needle that has that die, even when no other needle is held."""
    parts = _NAME_AND_TRAITS.fullmatch(typed.strip())
    if parts is None:
        return []
    wanted = {names.fold(trait) for trait in split_list(parts["traits"])}
    labels = []
    for label in _labels_by_name(parts["name"], labelled):
        traits = {names.fold(trait) for trait in lasting_traits(labelled[label][0])}
        if wanted <= traits:
            labels.append(label)
    return labels


def find(typed: str, items: Iterable[AnyItem], what: str = "item", hint: str = "") -> list[AnyItem]:
    """The lines that typed text means, which differ at most in wear. A doubt is refused with the choices."""
    labelled = by_label(items)
    labels = matching_labels(typed, labelled)
    if not labels:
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
