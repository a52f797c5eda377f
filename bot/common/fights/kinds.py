"""Kinds of foe: those that the GM has used, and those in their `foes` table."""

import re
from typing import NamedTuple

from bot.common.fights.state import Bestiary, Kind
from bot.core import limits, names
from bot.core.dice.notation import check_amount
from bot.core.fields import means_nothing, whole_number
from bot.core.refusal import Refusal
from bot.core.tables.table import Row, Table
from bot.core.text import clip, code, tidy
from bot.core.turn import Turn

FOES = "foes"  # the table

_PIERCING = re.compile(r"(\d{1,4}) ?piercing|piercing:? ?(\d{1,4})", re.IGNORECASE)
_IGNORES_ARMOR = re.compile(r"ignor\w+ armou?r", re.IGNORECASE)
# A stat block's `claws d8+1 w/advantage (close, 1 piercing)`: the dice are what comes before the first tag.
_DAMAGE = re.compile(
    r"(?:[^\d(]*? )??(?P<dice>[\d ]*d?\d[^(,]*?)(?: ?(?:w/|with )?(?P<mode>(?:dis)?advantage))?(?: damage)?"
    r"(?P<tags> ?[(,].*| \d+ piercing.*| ignor.*)?",
    re.IGNORECASE,
)

_BRACKETED = re.compile(r"^[^\d(]*\((\d*d\d[^()]*)\)$", re.IGNORECASE)  # another's `spear (d6, reach)`


class FoeDamage(NamedTuple):
    dice: str
    piercing: int
    ignores_armor: bool


def parse_damage(damage: str) -> FoeDamage:
    found = _DAMAGE.fullmatch(_BRACKETED.sub(r"\1", damage))
    if found is None or re.search(r"(?i)\b\d*d\d", found["tags"] or ""):  # a second attack would go unrolled
        raise Refusal(
            f"Damage is one roll, then any tags, as in “d8+1 (close, 1 piercing)”, not “{clip(damage, 60)}”."
        )
    tags = found["tags"] or ""
    mode = found["mode"] or next(iter(re.findall(r"(?i)\b(?:dis)?advantage\b", tags)), "")
    dice = f"{found['dice']} {mode}".strip()
    check_amount(dice)
    piercing = _PIERCING.search(tags)
    return FoeDamage(
        dice, int(piercing[1] or piercing[2]) if piercing else 0, bool(_IGNORES_ARMOR.search(tags))
    )


def read_damage(typed: str) -> str:
    if means_nothing(typed):
        return ""
    parse_damage(damage := tidy(typed, "Damage", 2 * limits.NAME))
    return damage


def known(turn: Turn) -> list[str]:
    remembered = [kind.name for kind in reversed(turn.campaign.one(Bestiary).kinds)]
    return list(dict.fromkeys([*remembered, *(row.result for row in _rows(turn))]))


def recall(turn: Turn, name: str) -> Kind | None:
    remembered = (kind for kind in turn.campaign.one(Bestiary).kinds if kind.name == name)
    listed = (kind_in(row) for row in _rows(turn) if row.result == name)
    return next(remembered, None) or next(listed, None)


def remember(turn: Turn, kind: Kind) -> str:
    """Returns a line about any kind that had to make room."""
    bestiary = turn.campaign.one(Bestiary)
    others = [other for other in bestiary.kinds if other.name != kind.name]
    bestiary.kinds = [*others, kind][-limits.KINDS_OF_FOE :]
    full = len(others) >= limits.KINDS_OF_FOE
    return (
        f"{limits.KINDS_OF_FOE} kinds are remembered, so the oldest, {others[0].name}, is not."
        if full
        else ""
    )


def take_in(turn: Turn, table: Table) -> None:
    """Check a new `foes` table. Its figures take the place of any that were remembered."""
    for row in table.rows:
        try:
            kind_in(row)
        except Refusal as refusal:
            raise Refusal(f"The row “{clip(row.result, 40)}” cannot be used. {refusal}") from refusal
    bestiary, listed = turn.campaign.one(Bestiary), {names.fold(row.result) for row in table.rows}
    bestiary.kinds = [kind for kind in bestiary.kinds if names.fold(kind.name) not in listed]


def kind_in(row: Row) -> Kind:
    def cell(*headings: str) -> str:
        return next((text for one in headings if not means_nothing(text := row.extra.get(one) or "-")), "")

    if not (hp := cell("hp", "hit points", "resolve", "health")):
        raise Refusal(f"A foe needs a figure in a column headed {code('hp')}.")
    return Kind(
        name=tidy(row.result, "A foe's name"),
        hp=_figure(hp, "HP", 1),
        armor=_figure(cell("armor", "armour") or "0", "Armor", 0),
        damage=read_damage(cell("damage", "attack") or "none"),
        notes=clip(cell("notes", "note", "description"), limits.NOTE),
    )


def _figure(cell: str, what: str, least: int) -> int:
    """`2 (thick hide)` is 2."""
    if not least <= (figure := whole_number(cell.partition("(")[0], what)) <= limits.NUMBER:
        raise Refusal(f"{what} runs from {least} to {limits.NUMBER}.")
    return figure


def _rows(turn: Turn) -> list[Row]:
    key = next((key for name, key in turn.campaign.names(Table).items() if names.fold(name) == FOES), None)
    return turn.campaign.get(Table, key).rows if key else []
