"""Regaining HP, which the undead do poorly or not at all."""

from bot.core.refusal import Refusal
from bot.core.text import code
from bot.core.turn import Turn
from bot.games.stonetop.content.insert import entries_with_ids, insert_entries
from bot.games.stonetop.held_arcana import consequences_on
from bot.games.stonetop.members import HpChanged, set_hp
from bot.games.stonetop.state import Body, Hero, Sheet, half_of


def is_unliving(who: Sheet) -> bool:
    """Whether nothing but the moves of their own insert can heal somebody."""
    return isinstance(who, Hero) and who.undeath.unliving


def is_beyond_healing(who: Sheet) -> bool:
    """Whether no move, salve or spell can heal somebody. Only the Unliving are denied rest as well."""
    return is_unliving(who) or any(consequence.bars_healing for consequence in consequences_on(who))


def require_living(who: Sheet) -> None:
    """Refuse Recover, which the book denies to the Unliving, and name what does give HP back."""
    if is_unliving(who):
        raise Refusal(
            f"{who.name} is Unliving, and does not heal that way. {_remedy(who)} gives HP back, "
            f"and {code('/heal')} overrules the insert."
        )


def unliving_warning(who: Sheet) -> str:
    """A line for `/heal`, which is not told where the healing comes from and so leaves that to the table."""
    return f"⚠ {who.name} is Unliving, so rest and healing magic do nothing. {_remedy(who)} gives HP back."


def _remedy(who: Sheet) -> str:
    """The move that heals somebody who is Unliving."""
    if isinstance(who, Hero) and who.undeath.purpose:
        return code(f"/move name:{insert_entries()[who.undeath.purpose].name}")
    return "Their Terrible Purpose"


def healing_halved_by(who: Sheet) -> str:
    """The name of the mark that halves whatever HP somebody regains, or nothing if they have no such mark."""
    if isinstance(who, Hero):
        for mark in entries_with_ids(who.undeath.marks):
            if mark.halves_healing:
                return mark.name
    return ""


def hp_regained(who: Sheet, amount: int) -> int:
    """How much HP somebody gets from so much healing."""
    if healing_halved_by(who):
        return half_of(amount)
    return amount


def healing_to_fill(who: Sheet, body: Body) -> int:
    """The least healing that brings a body to max HP."""
    missing = who.max_hp - body.hp
    if missing and healing_halved_by(who):
        return 2 * missing - 1  # Half of this is rounded up.
    return missing


def regain_hp(turn: Turn, who: Sheet, body: Body, amount: int) -> HpChanged:
    """Heal a body by an amount. The caller has made sure that this healing works on the body at all."""
    regained = set_hp(turn, who, body, body.hp + hp_regained(who, amount))
    regained.halved_by = healing_halved_by(who)
    return regained
