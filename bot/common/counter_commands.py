"""/counter, and the buttons on a counter's card."""

from collections.abc import Iterable, Mapping

from bot.common import characters, counters
from bot.core import limits, names
from bot.core.card import Card, Control, Shortcut
from bot.core.documents import Character
from bot.core.game_parts import GainRule, Sheets
from bot.core.refusal import Refusal
from bot.core.text import change, code, dotted, tidy
from bot.core.turn import Turn

_NAME_IN_A_BUTTON = 45  # characters; the rest of a counter's name would not fit in a button's id


def counter(
    turn: Turn,
    character: str | None,
    typed: str,
    by: int | None,
    value: int | None,
    most: int | None,
    remove: bool,
) -> Card:
    """`/counter`: show, start, change or remove the counter named `typed`. A `most` of 0 means no maximum."""
    who = turn.controlled_character(Character, character)
    if remove:
        return _remove(turn, who, typed)
    _check_numbers(by, value, most)

    if most is None and _names_a_sheet_field(turn, who, typed):
        typed_value = None
        if value is not None:
            typed_value = str(value)
        return characters.correct(turn, who.name, typed, typed_value, by)

    name = _counter_name(turn, who, typed, may_be_new=value is not None or most is not None)
    is_new = name not in counters.held(turn, who)
    value_before = None
    if is_new:
        _require_no_figures_name(turn, who, name)
    else:
        value_before = counters.held(turn, who)[name].value
    if most is not None:
        counters.set_maximum(turn, who, name, most)
    if is_new and not by and value is None:
        value = most or 0  # A new counter with a maximum starts full.

    gain_rule = turn.game.part(Sheets).gain_rule(turn, who, name)
    if gain_rule and by and by > 0:
        return _gain_by_rule(turn, who, name, by, gain_rule)

    wanted = value
    if value is not None:
        if value < counters.lowest_value(turn, who, name):
            raise Refusal(f"{name} stops at 0. Only a counter of your own with no maximum goes below 0.")
        counters.put(turn, who, name, value)
    elif by:
        wanted = counters.value_of(turn, who, name) + by
        counters.shift(turn, who, name, by)

    card = _card(turn, who, name, value_before)
    value_now = counters.value_of(turn, who, name)
    if wanted is not None and wanted > value_now:
        card.lines.append("That is as high as it goes.")
    if by and value_before and value_before > 0 > value_now:
        card.lines.append(f"⚠ That is more than {who.name} had.")
    return card


def press(turn: Turn, argument: str) -> Card:
    """Answer a counter's Spend or +1 button.

    The button carries the value that its card showed. A press is refused if the counter has changed since, so
    a double click counts once.
    """
    character_id, shown_value, by, name = argument.split(":", 3)
    who = turn.controlled_character(Character, turn.campaign.get(Character, character_id).name)
    current = names.resolve(name, counters.held(turn, who), f"counter of {who.name}'s")
    if str(current.value) != shown_value:
        raise Refusal(
            f"{who.name} has {current.name} {current.figure} now. {code('/counter')} has fresh buttons."
        )
    gain_rule = turn.game.part(Sheets).gain_rule(turn, who, current.name)
    if gain_rule and int(by) > 0:
        return _gain_by_rule(turn, who, current.name, int(by), gain_rule)
    counters.shift(turn, who, current.name, int(by))
    return _card(turn, who, current.name, current.value)


def _gain_by_rule(turn: Turn, who: Character, name: str, amount: int, gain_rule: GainRule) -> Card:
    """Add to a counter by the game's own rule, and post any choices that the gain opens."""
    value_before = counters.value_of(turn, who, name)
    follow_ups = gain_rule(amount)
    card = _card(turn, who, name, value_before)
    card.then = follow_ups
    return card


def suggested(turn: Turn, options: Mapping[str, str]) -> Iterable[str]:
    """The names of the chosen character's counters, for autocomplete."""
    return counters.held(turn, turn.any_character(Character, options.get("character")))


def _require_no_figures_name(turn: Turn, who: Character, name: str) -> None:
    figure = counters.figure_named(turn, who, name)
    if figure is not None:
        raise Refusal(
            f"{who.name}'s sheet has {figure} already, so give the counter another name. "
            f"{code('/character set')} corrects the sheet."
        )


def _check_numbers(by: int | None, value: int | None, most: int | None) -> None:
    if by is not None and value is not None:
        raise Refusal(f"Give either a new {code('value')} or a change {code('by')}, one of the two.")
    _check_range("value", value, least=-limits.NUMBER)
    _check_range("max", most, least=0)
    _check_range("by", by, least=-limits.NUMBER)


def _check_range(option: str, number: int | None, least: int) -> None:
    if number is not None and not least <= number <= limits.NUMBER:
        raise Refusal(f"{code(option)} runs from {least} to {limits.NUMBER}.")


def _names_a_sheet_field(turn: Turn, who: Character, typed: str) -> bool:
    """Whether the name is a number that the sheet has already, such as Readiness, and so needs no counter."""
    # Only a field that holds a number has an `add` function.
    number_fields = [field.name for field in turn.game.part(Sheets).fields(turn, who) if field.add]
    return bool(names.in_full(typed, number_fields) and not names.in_full(typed, counters.held(turn, who)))


def _counter_name(turn: Turn, who: Character, typed: str, *, may_be_new: bool) -> str:
    """The name of the counter that is meant, which the sheet may not have yet.

    Without `may_be_new`, a name that is close to a held counter's name is taken for that counter or a typo.
    """
    known = counters.held(turn, who)
    typed = tidy(typed, "A counter's name")
    for name in known:
        if names.same(name, typed):
            return name
    if not may_be_new and (names.matches(typed, known) or names.near(typed, known)):
        return names.choose(typed, known, "counter", f"To start a new one, give its {code('value')}.")
    return typed


def _remove(turn: Turn, who: Character, typed: str) -> Card:
    removed = names.exactly(typed, counters.held(turn, who), f"counter of {who.name}'s")
    if removed.name in counters.given_by_rules(turn, who):
        raise Refusal(f"{removed.name} comes with {who.name}'s sheet. Set its {code('value')} to 0 instead.")
    who.counters = [stored for stored in who.counters if stored.name != removed.name]
    return Card(dotted("Counter", who.name), [f"{removed.name} {removed.figure} is off the sheet."])


def _card(turn: Turn, who: Character, name: str, value_before: int | None) -> Card:
    """A counter's card, with its buttons. A new counter has no `value_before`."""
    current = counters.held(turn, who)[name]
    outcome = f"{name} {current.figure}"
    if value_before not in (None, current.value):
        outcome = change(name, value_before, current.figure)

    def button(label: str, by: int) -> Shortcut:
        argument = f"{who.id}:{current.value}:{by}:{name[:_NAME_IN_A_BUTTON]}"
        return Shortcut(label, "counter", argument, in_place=True)

    controls: list[Control] = []
    if current.value > 0:
        controls.append(button("Spend", -1))
    has_room = current.most is None or current.value < current.most
    if has_room or turn.game.part(Sheets).gain_rule(turn, who, name):
        controls.append(button("+1", 1))
    return Card(dotted("Counter", who.name), outcome=outcome, controls=controls)
