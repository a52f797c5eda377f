"""The words that every game's cards of damage, harm and healing share."""

import re
from collections.abc import Iterable, Mapping, Sequence

from bot.core.card import Card, Tone
from bot.core.game_parts import Fights
from bot.core.harm_result import HpChange
from bot.core.text import bold, change, dotted, listing
from bot.core.turn import Turn

_MOST_LINES_OF_WORKING = 4  # Longer working goes behind Details.
_NUMBERED_LABEL = re.compile(r"(?P<kind>.+) (?P<number>\d+)")


def add_working(card: Card, working: Sequence[str]) -> None:
    """Put a few lines of working on the card, or many lines behind the card's Details button."""
    if len(working) > _MOST_LINES_OF_WORKING:
        card.details += working
    else:
        card.working += working


def list_of_foes(labels: Iterable[str]) -> str:
    """Foes' labels with each kind named once, such as `Crinwin 1, 2, 5 and Chief`."""
    return listing(shortened_labels(labels))


def shortened_labels(labels: Iterable[str]) -> list[str]:
    """Each label that follows a foe of the same kind is cut down to its number."""
    shortened = []
    previous_kind = ""
    for label in labels:
        numbered = _NUMBERED_LABEL.fullmatch(label)
        if numbered is None:
            shortened.append(label)
            previous_kind = ""
        elif numbered["kind"] == previous_kind:
            shortened.append(numbered["number"])
        else:
            shortened.append(label)
            previous_kind = numbered["kind"]
    return shortened


def foe_lines(words_by_label: Mapping[str, str]) -> list[str]:
    """A line for each foe. Foes that have the same words share a line, such as `Crinwin 1, 3: hurt`."""
    labels_by_words: dict[str, list[str]] = {}
    for label, words in words_by_label.items():
        labels_by_words.setdefault(words, []).append(label)
    lines = []
    for words, labels in labels_by_words.items():
        lines.append(f"{bold(', '.join(shortened_labels(labels)))}: {words}")
    return lines


def hp_figures(turn: Turn, hp_change: HpChange) -> str:
    """Such as `HP 6 → 2/6`, with the game's own word for HP."""
    hp_name = turn.game.part(Fights).hp
    return f"{change(hp_name, hp_change.before, hp_change.after)}/{hp_change.most}"


def hp_lines(turn: Turn, hp_changes: Iterable[HpChange]) -> list[str]:
    """One sheet's HP. Members of a group who fared alike share a line, and the unchanged are left out."""
    members_by_figures: dict[str, list[str]] = {}
    for hp_change in hp_changes:
        if not hp_change.member:
            return [hp_figures(turn, hp_change)]
        if hp_change.after != hp_change.before:
            members_by_figures.setdefault(hp_figures(turn, hp_change), []).append(hp_change.member)
    return [f"{bold(', '.join(members))}: {figures}" for figures, members in members_by_figures.items()]


def harm_outcome(turn: Turn, name: str, hp_changes: Sequence[HpChange]) -> str:
    """`4 damage` or `Bram is at 0 HP` for one victim, called `name`. `2 hurt, 1 at 0 HP` for several."""
    if not hp_changes:
        return ""
    at_zero = f"at 0 {turn.game.part(Fights).hp}"
    fallen = [hp_change for hp_change in hp_changes if hp_change.after == 0]
    hurt = [hp_change for hp_change in hp_changes if 0 < hp_change.after < hp_change.before]
    if not fallen and not hurt:
        return "No harm done"

    if len(hp_changes) == 1:
        [hp_change] = hp_changes
        if fallen:
            return f"{hp_change.member or name} is {at_zero}"
        return f"{hp_change.before - hp_change.after} damage"

    counts = []
    if hurt:
        counts.append(f"{len(hurt)} hurt")
    if fallen:
        counts.append(f"{len(fallen)} {at_zero}")
    return ", ".join(counts)


def healing_outcome(turn: Turn, hp_changes: Sequence[HpChange]) -> str:
    """`4 HP regained`, or `5 healed` for several members of a group."""
    if not hp_changes:
        return ""
    hp_name = turn.game.part(Fights).hp
    healed = [hp_change for hp_change in hp_changes if hp_change.after > hp_change.before]
    if not healed:
        return f"No {hp_name} regained"
    if len(healed) > 1:
        return f"{len(healed)} healed"
    return f"{healed[0].after - healed[0].before} {hp_name} regained"


def healing_card(
    turn: Turn, name: str, hp_changes: Sequence[HpChange], lines: Sequence[str], working: Sequence[str]
) -> Card:
    """The card of `/heal` for the sheet called `name`. `lines` say what happened besides the HP."""
    card = Card(
        dotted("Heal", name),
        [*hp_lines(turn, hp_changes), *lines],
        outcome=healing_outcome(turn, hp_changes),
        tone=Tone.GOOD,
    )
    add_working(card, working)
    return card
