"""/counter: any named count on a sheet.

The rules give some, such as a playbook's. A sheet stores one of those only once it has changed, and its
maximum only if somebody has set that by hand, so that it still follows the character's level.
"""

from collections.abc import Iterable, Mapping

from bot.common import characters
from bot.core import limits, names
from bot.core.card import Card, Control, Shortcut
from bot.core.documents import Character, Counter
from bot.core.game_parts import Sheets
from bot.core.refusal import Refusal
from bot.core.text import change, code, dotted, tidy
from bot.core.turn import Turn


def held(turn: Turn, who: Character) -> dict[str, Counter]:
    """Copies of all of a sheet's counters as they stand, by name."""
    found = {one.name: one.model_copy() for one in _given(turn, who).values()}
    for one in who.counters:
        most = found[one.name].most if one.most is None and one.name in found else one.most
        found[one.name] = Counter(
            name=one.name, value=one.value if most is None else min(one.value, most), most=most
        )
    return found


def figures(turn: Turn, who: Character) -> str:
    """`Stock 2/3 · Luck 1`."""
    return dotted(*(f"{name} {one.figure}" for name, one in held(turn, who).items()))


def put(turn: Turn, who: Character, name: str, value: int) -> str:
    """Set a counter, as far as its maximum allows. Returns a line such as `Stock 3 → 2/3`."""
    was = held(turn, who).get(name) or Counter(name=name)
    _stored(who, name).value = max(0, min(value, limits.NUMBER if was.most is None else was.most))
    now = held(turn, who)[name]
    line = change(name, was.value, now.value) + ("" if now.most is None else f"/{now.most}")
    return line + (", as high as it goes" if value > now.value else "")


def shift(turn: Turn, who: Character, name: str, by: int) -> str:
    """Gain or spend. Spending more than is held is refused."""
    value = (held(turn, who).get(name) or Counter(name=name)).value
    if value + by < 0:
        raise Refusal(f"{who.name} has {name} {value}, and that takes {-by}. {code('/counter')} corrects it.")
    return put(turn, who, name, value + by)


def counter(
    turn: Turn,
    character: str | None,
    typed: str,
    by: int | None,
    value: int | None,
    most: int | None,
    remove: bool,
) -> Card:
    who = turn.controlled_character(Character, character)
    if remove:
        return _remove(turn, who, typed)
    if by is not None and value is not None:
        raise Refusal(f"Give either a new {code('value')} or a change {code('by')}, one of the two.")
    for option, given in (("value", value), ("max", most), ("by", abs(by or 0))):
        if not 0 <= (given or 0) <= limits.NUMBER:
            raise Refusal(
                f"{code(option)} runs from {-limits.NUMBER if option == 'by' else 0} to {limits.NUMBER}."
            )

    if most is None and _is_a_field(turn, who, typed):
        return characters.correct(turn, who.name, typed, None if value is None else str(value), by)
    name, new = _named(turn, who, typed, making=value is not None or most is not None)
    if most is not None:
        _stored(who, name, held(turn, who).get(name)).most = most or None
    if new and by is None and value is None:
        value = most or 0  # a new one with a maximum starts full
    line = put(turn, who, name, value) if value is not None else shift(turn, who, name, by) if by else ""
    return _card(turn, who, name, line)


def press(turn: Turn, argument: str) -> Card:
    """Spend and +1 name the value that they were made for, so that a double click counts once."""
    key, seen, by, name = argument.split(":", 3)
    who = turn.controlled_character(Character, turn.campaign.get(Character, key).name)
    now = held(turn, who)[names.choose(name, held(turn, who), f"counter of {who.name}'s")]
    if str(now.value) != seen:
        raise Refusal(f"{who.name} has {now.name} {now.figure} now. {code('/counter')} has fresh buttons.")
    return _card(turn, who, now.name, shift(turn, who, now.name, int(by)))


def suggested(turn: Turn, options: Mapping[str, str]) -> Iterable[str]:
    return held(turn, turn.any_character(Character, options.get("character")))


def _given(turn: Turn, who: Character) -> dict[str, Counter]:
    return {one.name: one for one in turn.game.part(Sheets).counters(turn, who)}


def _stored(who: Character, name: str, like: Counter | None = None) -> Counter:
    if (found := next((one for one in who.counters if one.name == name), None)) is None:
        who.counters.append(found := Counter(name=name, value=like.value if like else 0))
    return found


def _is_a_field(turn: Turn, who: Character, typed: str) -> bool:
    """A number that the sheet has already, such as Readiness, must not stand on it twice."""
    numbers = [field.name for field in turn.game.part(Sheets).fields(turn, who) if field.add]
    return bool(names.in_full(typed, numbers) and not names.in_full(typed, held(turn, who)))


def _named(turn: Turn, who: Character, typed: str, *, making: bool) -> tuple[str, bool]:
    """The counter that is meant, and whether it is new. Giving a value says that a near name is no slip."""
    known, typed = held(turn, who), tidy(typed, "A counter's name")
    if same := next((name for name in known if names.same(name, typed)), None):
        return same, False
    if not making and (names.matches(typed, known) or names.near(typed, known)):
        return names.choose(typed, known, "counter", f"To start a new one, give its {code('value')}."), False
    return typed, True


def _remove(turn: Turn, who: Character, typed: str) -> Card:
    gone = names.exactly(typed, held(turn, who), f"counter of {who.name}'s")
    if gone.name in _given(turn, who):
        raise Refusal(f"{gone.name} comes with {who.name}'s sheet. Set its {code('value')} to 0 instead.")
    who.counters = [one for one in who.counters if one.name != gone.name]
    return Card(dotted("Counter", who.name), [f"{gone.name} {gone.figure} is off the sheet."])


def _card(turn: Turn, who: Character, name: str, line: str) -> Card:
    now = held(turn, who)[name]
    steps = {"Spend": -1} if now.value else {}
    steps |= {"+1": 1} if now.most is None or now.value < now.most else {}
    controls: list[Control] = [
        Shortcut(label, "counter", f"{who.id}:{now.value}:{by}:{name[:45]}", in_place=True)
        for label, by in steps.items()
    ]
    return Card(dotted("Counter", who.name), [line or f"{name} {now.figure}"], controls=controls)
