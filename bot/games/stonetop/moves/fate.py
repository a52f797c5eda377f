"""The Die of Fate: one d6, whose meaning the GM gives."""

from bot.core.card import Card
from bot.core.events import RolledDice
from bot.core.turn import Turn
from bot.games.stonetop.combat.amount_prompt import offer_amount
from bot.games.stonetop.combat.amount_roll import AmountRoll
from bot.games.stonetop.combat.damage_dice import DamageDice
from bot.games.stonetop.move_options import MoveOptions
from bot.games.stonetop.state import Sheet

NAME = "Die of Fate"


def die_of_fate(turn: Turn, who: Sheet | None, options: MoveOptions) -> Card:
    """Roll the Die of Fate. Anyone may roll, with a character or without."""
    roll = AmountRoll(who="", dice=DamageDice(dice="d6"), triggers=["die-of-fate"], is_damage=False)
    own_sheets = turn.own(Sheet)
    if who:
        roll.who = who.id
    elif own_sheets:
        roll.who = own_sheets[0].id
    if options.mode:
        roll.modifiers.add_edge(options.mode, "called for")
    roll.modifiers.add("bonus", options.bonus)
    roll.throw(turn)
    turn.note(RolledDice(who=roll.who, what=NAME, total=roll.total(turn)))
    return offer_amount(turn, roll, NAME)
