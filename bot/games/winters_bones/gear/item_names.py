"""What a typed name means: a counter on the sheet, something carried, listed gear or a write-in.

The counters are supplies and Waxbits. They are typed like items, but are only numbers on the sheet.
A write-in is an item whose name is on no list, and which is kept as it was typed.
"""

import re
from contextlib import suppress
from dataclasses import dataclass, field

from bot.common.just_gone import refuse_if_just_gone
from bot.core import item_labels, limits, names, quantities
from bot.core.items import total_count, with_ids
from bot.core.refusal import Refusal
from bot.core.requests import Portion
from bot.core.text import clip, code, listing, tidy
from bot.core.turn import Turn
from bot.games.winters_bones.gear.typed_figures import TypedFigures, split_name_and_figures
from bot.games.winters_bones.state.item import Item, Line, broken_lines, whole_lines
from bot.games.winters_bones.state.mouse import Mouse
from bot.games.winters_bones.state.world import MOUSEPOWER
from bot.games.winters_bones.tables import is_public, resources, ware_even_if_secret, ware_names

SUPPLIES = "Supplies"
WAXBITS = "Waxbits"

COUNTERS_BY_ALIAS = {"Supplies": SUPPLIES, "Waxbits": WAXBITS, "Wax bits": WAXBITS, "Bits": WAXBITS}
_TYPO_SCORE = 85  # out of 100: a write-in that is this much like a listed name is taken for a typo
_LOOKALIKES_SHOWN = 3
_LONGEST_TYPED = 3 * limits.NAME  # characters; a name of full length, with room for a count and figures
_STATES = ("broken", "unbroken", "whole")
# A state before or after a name, as in `broken tent` and `tent (whole)`.
_STATE = re.compile(
    r"^(?P<before>broken|unbroken|whole) |,? \(?(?P<after>broken|unbroken|whole)\)?$", re.IGNORECASE
)


def counter_named(name: str) -> str | None:
    for alias, counter in COUNTERS_BY_ALIAS.items():
        if names.same(alias, name):
            return counter
    return None


def counter_value(mouse: Mouse, counter: str) -> int:
    if counter == SUPPLIES:
        return mouse.supplies
    return mouse.waxbits


def catalog(turn: Turn) -> list[str]:
    """Everything that is listed, as far as the actor may know."""
    gathered = [name for name in resources(turn) if not names.same(name, MOUSEPOWER)]
    return list(dict.fromkeys([SUPPLIES, WAXBITS, *ware_names(turn), *gathered]))


def carried(turn: Turn, mouse: Mouse) -> list[str]:
    """What to type for each thing that a mouse has."""
    return [*item_labels.by_label(mouse.items), SUPPLIES, WAXBITS]


def lines_named(mouse: Mouse, name: str) -> list[Item]:
    """The lines of a mouse's pack that have this whole name, perhaps as a plural."""
    return [item for item in mouse.items if names.same(item.name, name)]


# Something to gain


@dataclass(frozen=True)
class Wanted:
    """Something that a mouse is to gain, before any item has been made for it."""

    name: str
    count: int = 1
    like: str = ""  # the listed gear that a write-in such as `50 ft rope` is a measure of
    figures: TypedFigures = field(default_factory=TypedFigures)
    has_unread_brackets: bool = False  # the name is a write-in with words in brackets, which are not figures

    def figure_lines(self) -> list[str]:
        """What a card says of the figures that were typed, and of any words that only look like figures."""
        lines = []
        if self.figures.line:
            lines.append(self.figures.line)
        if self.has_unread_brackets:
            advice = f"{code('/item edit')} sets an item's figures."
            lines.append(f"The words in brackets are only part of the name. {advice}")
        return lines


def read_wanted(
    turn: Turn, mouse: Mouse, typed: str, count: int | None = None, *, in_a_shop: bool = False
) -> Wanted:
    """Read what a mouse is to gain: a counter, listed gear, more of something carried, or a write-in.

    An item can be typed with its figures, as in `Needle (d6, 2 slots)`.
    A shop has only listed gear, so in a shop the start of a listed name is enough.
    """
    listed = catalog(turn)
    held_names = [item.name for item in mouse.items]
    typed, figures = _without_figures(turn, typed, [*listed, *held_names])
    asked = quantities.to_gain(typed, [*COUNTERS_BY_ALIAS, *listed], held_names)
    # `asked.like` is the listed name in a measure: Rope in `50 ft rope`, or Supplies in `2 lb supplies`.
    measured_counter = counter_named(asked.like)
    if measured_counter:
        example = code(f"3 {measured_counter}")
        raise Refusal(f"{measured_counter} are counted one by one. Give their number, as in {example}.")
    name = asked.name
    if in_a_shop and asked.like:
        name = asked.like
    name = tidy(name, "An item's name")

    known_name = _known_spelling(mouse, name, listed)
    if known_name is None:
        known_name = _known_after_a_state(mouse, name, listed, figures)
    if known_name is None and in_a_shop and _starting_with(name, listed):
        known_name = names.choose(name, _starting_with(name, listed), "item")
    if known_name is None and not asked.like:
        _refuse_a_typo(name, listed)
    name = known_name or name
    if counter_named(name) and figures != TypedFigures():
        raise Refusal(f"{name} are only a number on the sheet, so they have no figures. Give just a count.")
    has_unread_brackets = "(" in name and not names.in_full(name, listed)
    return Wanted(name, asked.total(count), asked.like, figures, has_unread_brackets)


def _without_figures(turn: Turn, typed: str, known_names: list[str]) -> tuple[str, TypedFigures]:
    """Split off any typed figures. A listed or held name is kept whole, even if it seems to have figures."""
    typed = tidy(typed, "An item's name", _LONGEST_TYPED)
    known = names.speller(known_names)
    with suppress(Refusal):  # text that is refused here may still be read once its figures are taken out
        name = quantities.read(typed, known).name
        if known(name) or ware_even_if_secret(turn, name):
            return typed, TypedFigures()
    return split_name_and_figures(typed)


def _known_after_a_state(mouse: Mouse, name: str, listed: list[str], figures: TypedFigures) -> str | None:
    """Read a name that starts with a state, such as `broken tent`, and return the item's own name.

    The state is recorded in `figures`. Returns None unless the words after the state name something that is
    listed or carried, so that `Broken Crown` can be the whole name of a write-in.
    """
    first_word, _, rest = name.partition(" ")
    if first_word.lower() not in _STATES or not rest:
        return None
    known_name = _known_spelling(mouse, rest, listed)
    if known_name:
        figures.read(first_word)
    return known_name


def _known_spelling(mouse: Mouse, name: str, listed: list[str]) -> str | None:
    counter = counter_named(name)
    if counter:
        return counter
    held = lines_named(mouse, name)
    if held:
        return held[0].name
    return names.in_full(name, listed)


def _starting_with(typed: str, listed: list[str]) -> list[str]:
    return [name for name in listed if names.fold(name).startswith(names.fold(typed))]


def _refuse_a_typo(name: str, listed: list[str]) -> None:
    close = names.near(name, listed, _TYPO_SCORE)
    if close:
        raise Refusal(
            f"Nothing is listed as “{clip(name, 80)}”. Did you mean {listing(close, 'or')}? "
            "For something else, give it a more distinct name."
        )


def lookalikes(turn: Turn, mouse: Mouse, name: str) -> list[str]:
    """The listed gear that a new write-in may have been meant as, because its name starts the same way."""
    listed = [SUPPLIES, WAXBITS]
    if is_public(turn, "gear"):
        listed += ware_names(turn)
    if lines_named(mouse, name) or names.in_full(name, listed):
        return []
    return _starting_with(name, listed)[:_LOOKALIKES_SHOWN]


def write_in_warning(lookalikes: list[str]) -> str:
    if not lookalikes:
        return ""
    return f"Written in as typed. If you meant {listing(lookalikes, 'or')}, undo this."


# Something on the sheet


@dataclass(frozen=True)
class HeldCounter:
    """Some of a mouse's supplies or Waxbits."""

    name: str
    count: int  # how many were asked for


@dataclass(frozen=True)
class HeldItems:
    """Some of one thing in a mouse's pack."""

    label: str
    lines: list[Item]  # all of the thing, both whole and broken
    count: int  # how many were asked for
    broken: bool | None = None  # whether broken items or whole items were asked for; None if not said

    @property
    def name(self) -> str:
        return self.lines[0].name


def find(turn: Turn, mouse: Mouse, typed: str, count: int | None = None) -> HeldCounter | HeldItems:
    """What typed text means on a sheet. `tent` is any tent, and `broken tent` and `whole tent` say which."""
    labelled = item_labels.by_label(mouse.items)
    typeable = [*labelled, *COUNTERS_BY_ALIAS]
    for state in _STATES:
        typeable += [f"{state} {label}" for label in labelled]
    asked = quantities.to_lose(typed, typeable)
    name, broken = name_and_state(asked.name, carried(turn, mouse))

    label = counter_named(name) or _label_meant(turn, mouse, name)
    if label not in labelled:  # so the label is a counter's name
        return HeldCounter(label, asked.total(count, held=counter_value(mouse, label)))
    lines = labelled[label]
    available = total_count(lines_in_state(lines, broken))
    return HeldItems(label, lines, asked.total(count, held=available), broken)


def find_portion(turn: Turn, mouse: Mouse, portion: Portion) -> HeldCounter | HeldItems:
    """The line that was chosen on a card, or else whatever the portion's typed text means."""
    if not portion.item_ids:
        return find(turn, mouse, portion.item, portion.count)
    [item] = with_ids(mouse.items, portion.item_ids)
    return HeldItems(mouse.label_of(item), mouse.lines_like(item), portion.count or 1, item.broken)


def lines_in_state(lines: list[Line], broken: bool | None) -> list[Line]:
    """The broken lines, or the whole lines. If no state is given, all the lines, with whole lines first."""
    if broken is None:
        return whole_lines(lines) + broken_lines(lines)
    if broken:
        return broken_lines(lines)
    return whole_lines(lines)


def name_and_state(typed: str, on_sheet: list[str]) -> tuple[str, bool | None]:
    """Split text such as `broken tent` into a name, and whether broken items are meant.

    The second value is None if the text gives no state. Text that matches a name on the sheet is not split,
    so a mouse can carry an item called Broken Crown.
    """
    state = _STATE.search(typed)
    if state is None or names.matches(typed, on_sheet):
        return typed, None
    word = state["before"] or state["after"]
    return typed.replace(state[0], "", 1), word.lower() == "broken"


def _label_meant(turn: Turn, mouse: Mouse, typed: str) -> str:
    """The label of the items, or the name of the counter, that all or part of a name means."""
    refuse_if_just_gone(turn, mouse, typed, _names_on_sheet)
    what = f"item on {mouse.name}'s sheet"
    on_sheet = carried(turn, mouse)
    could_be_a_counter = any(counter_named(name) for name in names.matches(typed, on_sheet))
    labels = item_labels.matching_labels(typed, item_labels.by_label(mouse.items))
    if labels and not could_be_a_counter:
        return item_labels.only_label(typed, labels, what)
    return names.choose(typed, on_sheet, what)


def _names_on_sheet(turn: Turn, mouse: Mouse) -> list[str]:
    return [*(item.name for item in mouse.items), SUPPLIES, WAXBITS]
