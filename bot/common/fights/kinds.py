"""Kinds of foe: the kinds that the GM has used, and the kinds in the GM's `foes` table."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from bot.common.fights.state import ArmorException, Bestiary, FoeAttack, FoeKind
from bot.core import limits, names
from bot.core.dice.notation import check_amount
from bot.core.fields import means_nothing, whole_number
from bot.core.refusal import Refusal
from bot.core.tables.table import Row, Table
from bot.core.text import clip, code, tidy
from bot.core.turn import Turn

FOES = "foes"  # the name of the GM's table

# A stat block's damage, such as `claws d8+1 w/advantage (close, 1 piercing)`.
_DAMAGE = re.compile(
    r"(?:[^\d(]*? )??"  # any name for the attack: `claws `
    r"(?P<dice>[\d ]*d?\d[^(,]*?)"  # `d8+1`, or a plain number
    r"(?: ?(?:w/|with )?(?P<mode>(?:dis)?advantage))?"  # ` w/advantage`
    r"(?: damage)?"
    r"(?P<tags> ?[(,].*| \d+ piercing.*| ignor.*)?",  # ` (close, 1 piercing)`, or ` ignores armor`
    re.IGNORECASE,
)
_DICE_IN_BRACKETS = re.compile(r"^[^\d(]*\((\d*d\d[^()]*)\)$", re.IGNORECASE)  # `spear (d6, reach)`
_ANY_DICE = re.compile(r"\b\d*d\d", re.IGNORECASE)
_MODE = re.compile(r"\b(?:dis)?advantage\b", re.IGNORECASE)
_PIERCING = re.compile(r"(?P<before>\d{1,4}) ?piercing|piercing:? ?(?P<after>\d{1,4})", re.IGNORECASE)
_IGNORES_ARMOR = re.compile(r"ignor\w+ armou?r", re.IGNORECASE)
_AREA = re.compile(r"\barea\b", re.IGNORECASE)
_STARTS_WITH_DICE = re.compile(r"\d|d\d", re.IGNORECASE)
# A semicolon between two attacks. A semicolon inside brackets is among the tags of one attack.
_BETWEEN_ATTACKS = re.compile(r";(?![^()]*\))")
_REMARK = re.compile(r"\([^()]*\)")  # `(thick hide)`
_BEFORE_AN_EXCEPTION = re.compile(r"[,;]|\bbut\b", re.IGNORECASE)
_ARMOR_EXCEPTION = re.compile(r"(?P<armor>\d{1,4}) (?P<when>\D.*)")  # `0 against iron`
_VERSUS = re.compile(r"^vs\b\.?", re.IGNORECASE)


# A foe's damage


class FoeDamage(NamedTuple):
    """The parts of a foe's written damage that a roll needs."""

    dice: str  # with any advantage or disadvantage, as in `d8+1 advantage`
    piercing: int
    ignores_armor: bool
    is_area: bool = False


def parse_damage(damage: str) -> FoeDamage:
    """Read damage as a stat block writes it, such as `d8+1 (close, 1 piercing)`, or refuse the text."""
    unbracketed = _DICE_IN_BRACKETS.sub(r"\1", damage)  # `spear (d6, reach)` becomes `d6, reach`
    parts = _DAMAGE.fullmatch(unbracketed)
    # Dice among the tags are a second attack, which would never be rolled.
    if parts is None or _ANY_DICE.search(parts["tags"] or ""):
        raise Refusal(
            f"Damage is one roll, then any tags, as in “d8+1 (close, 1 piercing)”, not “{clip(damage, 60)}”."
        )
    tags = parts["tags"] or ""
    mode = parts["mode"] or _mode_in(tags)
    dice = f"{parts['dice']} {mode}".strip()
    check_amount(dice)
    return FoeDamage(
        dice,
        _piercing_in(tags),
        ignores_armor=bool(_IGNORES_ARMOR.search(tags)),
        is_area=bool(_AREA.search(tags)),
    )


def read_damage(typed: str) -> str:
    """Check typed damage, and return the text to store. `none` gives an empty string."""
    if means_nothing(typed):
        return ""
    damage = tidy(typed, "Damage", 2 * limits.NAME)
    parse_damage(damage)
    return damage


def read_attacks(typed: str, attacks: Sequence[FoeAttack] = ()) -> list[FoeAttack]:
    """A foe's attacks once the GM has typed its damage. `attacks` are the attacks that it had before.

    Several attacks, with semicolons between them, replace all the attacks, and `none` removes all. One attack
    replaces only the usual attack.
    """
    if not typed.strip() or means_nothing(typed):
        return []
    parts = [part for part in _BETWEEN_ATTACKS.split(typed) if part.strip()]
    if len(parts) > limits.ATTACKS:
        raise Refusal(f"A foe can have {limits.ATTACKS} attacks.")
    if len(parts) > 1 and all(_ANY_DICE.search(part) for part in parts):
        return [FoeAttack(damage=read_damage(part)) for part in parts]
    if not attacks:
        return [FoeAttack(damage=read_damage(typed))]
    if attacks[0].at_hp:  # The typed damage is the usual attack at any HP.
        return [FoeAttack(damage=read_damage(typed)), *attacks[1:]]
    return [with_damage(attacks[0], typed), *attacks[1:]]


def with_damage(attack: FoeAttack, typed: str) -> FoeAttack:
    """An attack with corrected damage. If the typed damage begins with a name, it is a new attack."""
    damage = read_damage(typed)
    if _STARTS_WITH_DICE.match(damage):
        return attack.model_copy(update={"damage": damage})
    return FoeAttack(damage=damage)


def _mode_in(tags: str) -> str:
    mode = _MODE.search(tags)
    if mode is None:
        return ""
    return mode[0]


def _piercing_in(tags: str) -> int:
    piercing = _PIERCING.search(tags)
    if piercing is None:
        return 0
    return int(piercing["before"] or piercing["after"])


# A foe's armor


def read_armor_exceptions(typed: str) -> list[ArmorException]:
    """Read a list such as `0 against iron, 2 from below`, or refuse the text. `none` gives an empty list."""
    if means_nothing(typed):
        return []
    exceptions = _exceptions_in(typed)
    if not exceptions or len(exceptions) < len(_armor_parts(typed)):
        raise Refusal("Give each exception as the armor and then when it applies, as in “0 against iron”.")
    return exceptions


def without_hp_ranges(exceptions: Sequence[ArmorException]) -> list[ArmorException]:
    """The exceptions that are left once the GM has typed a foe's armor, which then holds at any HP."""
    return [exception for exception in exceptions if exception.at_hp is None]


def _armor_parts(text: str) -> list[str]:
    """The parts of `4 (hide), but 0 vs. iron`, without the remarks in brackets."""
    parts = _BEFORE_AN_EXCEPTION.split(_REMARK.sub("", text))
    return [part.strip() for part in parts if part.strip()]


def _exceptions_in(text: str) -> list[ArmorException]:
    exceptions = []
    for part in _armor_parts(text):
        exception = _ARMOR_EXCEPTION.fullmatch(part)
        if exception:
            when = tidy(_VERSUS.sub("against", exception["when"]), "An exception to armor")
            exceptions.append(ArmorException(when=when, armor=int(exception["armor"])))
    if len(exceptions) > limits.ARMOR_EXCEPTIONS:
        raise Refusal(f"A foe's armor can have {limits.ARMOR_EXCEPTIONS} exceptions.")
    return exceptions


# The kinds that a campaign knows


def known(turn: Turn) -> list[str]:
    """The names of the remembered kinds, latest first, and then of the kinds in the `foes` table."""
    remembered = [kind.name for kind in reversed(turn.campaign.one(Bestiary).kinds)]
    listed = [row.result for row in _table_rows(turn)]
    return list(dict.fromkeys(remembered + listed))


def recall(turn: Turn, name: str) -> FoeKind | None:
    """The kind with exactly this name. Remembered figures come before the figures in the `foes` table."""
    for kind in turn.campaign.one(Bestiary).kinds:
        if kind.name == name:
            return kind
    for row in _table_rows(turn):
        if row.result == name:
            return kind_in_row(row)
    return None


def remember(turn: Turn, kind: FoeKind) -> str:
    """Put a kind in the bestiary. Returns a line if the oldest kind was forgotten to make room."""
    bestiary = turn.campaign.one(Bestiary)
    others = [other for other in bestiary.kinds if other.name != kind.name]
    bestiary.kinds = [*others, kind][-limits.KINDS_OF_FOE :]
    if len(others) < limits.KINDS_OF_FOE:
        return ""
    return f"{limits.KINDS_OF_FOE} kinds are remembered, so the oldest, {others[0].name}, is not."


def adopt_foes_table(turn: Turn, table: Table) -> None:
    """Check each row of a new `foes` table, and forget any remembered kinds that the table lists."""
    for row in table.rows:
        try:
            kind_in_row(row)
        except Refusal as refusal:
            raise Refusal(f"The row “{clip(row.result, 40)}” cannot be used. {refusal}") from refusal
    listed = {names.fold(row.result) for row in table.rows}
    bestiary = turn.campaign.one(Bestiary)
    bestiary.kinds = [kind for kind in bestiary.kinds if names.fold(kind.name) not in listed]


def _table_rows(turn: Turn) -> list[Row]:
    """The rows of the GM's `foes` table. A row has a kind's name in `result`, and its figures in `extra`."""
    for name, key in turn.campaign.names(Table).items():
        if names.fold(name) == FOES:
            return turn.campaign.get(Table, key).rows
    return []


def kind_in_row(row: Row) -> FoeKind:
    """Read a row of a table as a kind of foe, or refuse the row."""
    hp = _cell(row, "hp", "hit points", "resolve", "health")
    if not hp:
        raise Refusal(f"A foe needs a figure in a column headed {code('hp')}.")
    armor_cell = _cell(row, "armor", "armour") or "0"
    usual_armor = _BEFORE_AN_EXCEPTION.split(armor_cell)[0]
    return FoeKind(
        name=tidy(row.result, "A foe's name"),
        hp=_number_in_cell(hp, "HP", least=1),
        armor=_number_in_cell(usual_armor, "Armor", least=0),
        armor_exceptions=_exceptions_in(armor_cell),
        attacks=read_attacks(_cell(row, "damage", "attack", "attacks")),
        notes=clip(_cell(row, "notes", "note", "description"), limits.NOTE),
    )


def _cell(row: Row, *headings: str) -> str:
    """The row's text under the first of these headings that has any. A dash or `none` is no text."""
    for heading in headings:
        text = row.extra.get(heading)
        if text and not means_nothing(text):
            return text
    return ""


def _number_in_cell(cell: str, what: str, least: int) -> int:
    """The number in a cell, without any remark in brackets: `2 (thick hide)` gives 2."""
    number = whole_number(cell.partition("(")[0], what)
    if not least <= number <= limits.NUMBER:
        raise Refusal(f"{what} runs from {least} to {limits.NUMBER}.")
    return number
