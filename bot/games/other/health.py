"""Damage taken and dealt. What it means to run out of HP is for the table to say."""

from bot.common import health
from bot.common.dice.odds import looks_like_dice
from bot.common.fights import wounds
from bot.core import item_labels, names
from bot.core.card import Card, Tone
from bot.core.dice.notation import roll_amount
from bot.core.events import Harmed, Healed
from bot.core.refusal import Refusal
from bot.core.requests import Harm, Healing, Strike
from bot.core.text import bold, change, code, dotted, listing, signed
from bot.core.turn import Turn
from bot.games.other.state import Adventurer


def harm(turn: Turn, who: Adventurer, blow: Harm) -> Card:
    health.require_something(blow)
    lines = []
    if blow.amount is not None:
        amount = roll_amount(blow.amount, turn.dice)
        stopped = 0 if blow.ignores_armor else max(who.armor - (blow.piercing or 0), 0)
        through = max(amount.total - stopped, 0)
        lost = min(through, who.hp.value)
        lines += [
            health.amount_line("Damage", amount, working=not blow.from_foe)
            + (f", -{stopped} armor: {bold(through)}" if stopped else ""),
            dotted(
                _shift(who, -lost),
                bold(f"{through - lost} more than the HP could take") if through > lost else "",
            ),
        ]
        if lost:
            turn.note(Harmed(who=who.id, amount=lost, left=who.hp.value))
    if blow.condition is not None:
        lines.append(health.mark(who.name, who.conditions, blow, conditions(turn, who)))
    return Card(dotted("Harm", who.name), lines, tone=Tone.BAD)


def heal(turn: Turn, who: Adventurer, healing: Healing) -> Card:
    health.require_something(healing)
    lines, missing = [], who.hp.most - who.hp.value
    if healing.amount is not None:
        amount = roll_amount(healing.amount, turn.dice, missing=missing)
        regained = min(amount.total, missing)
        lines += [health.amount_line("Healing", amount), _shift(who, regained)]
        if regained:
            turn.note(Healed(who=who.id, amount=regained))
    if healing.condition is not None:
        lines.append(health.clear(turn, who, healing.condition, lambda sheet: sheet.conditions))
    return Card(dotted("Heal", who.name), lines, tone=Tone.GOOD)


def conditions(turn: Turn, who: Adventurer) -> list[str]:
    return [*who.conditions, *(word for other in turn.in_play(Adventurer) for word in other.conditions)]


def weapons(turn: Turn, who: Adventurer) -> list[str]:
    """The labels of the items that have damage dice."""
    return list(item_labels.by_label(who.weapons))


def strike(turn: Turn, who: Adventurer, asked: Strike) -> Card:
    weapon, dice = _weapon_and_dice(turn, who, asked.item)
    if asked.bonus:
        dice += signed(asked.bonus)
    return wounds.roll_damage(turn, who, dice, weapon, asked.target)


def _weapon_and_dice(turn: Turn, who: Adventurer, typed: str | None) -> tuple[str, str]:
    """The label and the dice of the weapon that was typed. Dice may be typed instead, and have no label."""
    hint = f"Dice will do too, as in {code('item:d4')}, and {code('/item edit')} gives an item its damage."
    if typed is None:
        labels = weapons(turn, who)
        if len(labels) != 1:
            raise Refusal(f"Give {listing(labels, 'or') or 'a weapon'} as the {code('item')}. {hint}")
        typed = labels[0]

    if looks_like_dice(typed) and not _mentions_a_weapon(who, typed):
        return "", health.damage_dice(typed)
    weapon = item_labels.find(typed, who.weapons, "weapon", hint)[0]
    return item_labels.label_of(weapon, who.weapons), weapon.damage


def _mentions_a_weapon(who: Adventurer, typed: str) -> bool:
    """Whether the text is a part of a weapon's name or, like `Needle (d12)`, contains a weapon's name."""
    weapon_names = [weapon.name for weapon in who.weapons]
    if names.matches(typed, weapon_names):
        return True
    return any(names.place_in(typed, name) >= 0 for name in weapon_names)


def _shift(who: Adventurer, by: int) -> str:
    who.hp.value += by
    return f"{change('HP', who.hp.value - by, who.hp.value) if by else f'HP {who.hp.value}'}/{who.hp.most}"
