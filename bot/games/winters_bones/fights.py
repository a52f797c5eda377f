"""Mice in a fight. The rulebook lacks its combat chapter, so only weapons' dice and initiative are here."""

from typing import NamedTuple

from bot.common import counters
from bot.common.dice.odds import looks_like_dice
from bot.common.fights import kinds, wounds
from bot.common.fights.state import Fight
from bot.common.health import damage_dice
from bot.common.tables.lookup import find_table
from bot.core import item_labels, names
from bot.core.card import Card
from bot.core.events import HorrorRevealed
from bot.core.refusal import Refusal
from bot.core.requests import Strike
from bot.core.tables.table import STARTER
from bot.core.text import code, dotted, listing, signed
from bot.core.turn import Turn
from bot.games.winters_bones.saves import save
from bot.games.winters_bones.state.item import Item, whole_lines
from bot.games.winters_bones.state.mouse import Mouse
from bot.games.winters_bones.state.secrets import Secrets
from bot.games.winters_bones.state.skills import INITIATIVE
from bot.games.winters_bones.tables import horror_figures, public_wares


class Weapon(NamedTuple):
    name: str  # empty when dice were typed in place of a weapon
    dice: str
    kind: str = ""  # the listed gear that the weapon counts as


def glance(turn: Turn, mouse: Mouse) -> str:
    """A mouse's line on the fight's card."""
    figures = [
        f"Resolve {mouse.resolve}/{mouse.max_resolve}",
        counters.figures(turn, mouse),
        ", ".join(mouse.conditions),
    ]
    if mouse.banked:
        figures.append("Banked success")
    if mouse.has_tool:
        figures.append("Tool ready")
    return dotted(*figures)


def weapons(turn: Turn, mouse: Mouse) -> list[str]:
    """The labels of the whole items that have a damage die."""
    labelled = item_labels.by_label(mouse.items)
    # The lines of one label differ only in wear, so the first line's damage is every line's damage.
    return [label for label, lines in labelled.items() if lines[0].damage and whole_lines(lines)]


def strike(turn: Turn, mouse: Mouse, request: Strike) -> Card:
    """Roll a weapon's damage."""
    bonus = ""
    if request.bonus:
        bonus = signed(request.bonus)
    weapon = choose_weapon(turn, mouse, request.item, option="item")
    card = wounds.roll_damage(turn, mouse, weapon.dice + bonus, weapon.name, request.target)
    if _has_starter_die(turn, weapon):
        card.hint = f"The weapon's die is from a {STARTER}."
    return card


def _has_starter_die(turn: Turn, weapon: Weapon) -> bool:
    if not weapon.kind or not find_table(turn, "gear").starter:
        return False
    return any(ware.kind == weapon.kind and ware.damage == weapon.dice for ware in public_wares(turn))


def choose_weapon(turn: Turn, mouse: Mouse, typed: str | None, *, option: str) -> Weapon:
    """The weapon that was typed or, with nothing typed, the mouse's only weapon.

    Dice can stand in for the weapon, for a blow that the GM rules on. If the weapon or its die is in doubt, a
    refusal asks for the weapon in the command's `option`.
    """
    if typed and _means_dice(mouse, typed):
        return Weapon(name="", dice=damage_dice(typed))
    item = _weapon_named(mouse, typed or _only_weapon(turn, mouse, option), option)
    return Weapon(item.name, item.damage, item.kind)


def _how_to_get_a_die(option: str) -> str:
    return (
        f"Ask the GM for a die, and note it with {code('/item edit field:Damage')}, "
        f"or roll it once as {code(f'{option}:d4')}."
    )


def _means_dice(mouse: Mouse, typed: str) -> bool:
    """`d6` is dice, but `Needle (d6)` is the label of an item."""
    for item in mouse.items:
        starts_with_items_name = names.place_in(typed, item.name) == 0
        if names.matches(typed, [item.name]) or starts_with_items_name:
            return False
    return looks_like_dice(typed)


def _only_weapon(turn: Turn, mouse: Mouse, option: str) -> str:
    labels = weapons(turn, mouse)
    if not labels:
        raise Refusal(f"{mouse.name} has no whole weapon with a damage die. {_how_to_get_a_die(option)}")
    if len(labels) > 1:
        raise Refusal(f"Give {listing(labels, 'or')} as the {code(option)}.")
    return labels[0]


def _weapon_named(mouse: Mouse, typed: str, option: str) -> Item:
    lines = item_labels.find(typed, mouse.items, f"item on {mouse.name}'s sheet")
    weapon = lines[0]
    if not weapon.damage:
        raise Refusal(f"{weapon.name} has no damage die. {_how_to_get_a_die(option)}")
    if not whole_lines(lines):
        raise Refusal(f"{weapon.name} is broken, and of no use until a {code('/repair')} in camp.")
    return weapon


def roll_initiative(turn: Turn, _button_argument: str) -> Card:
    """Answer the fight card's Initiative button, for the presser's first mouse that has yet to roll."""
    fight = turn.campaign.one(Fight)
    for mouse in turn.own(Mouse):
        if mouse.group in fight.groups and mouse.id not in fight.initiative:
            turn.subjects.add(mouse.id)
            return save(turn, mouse, INITIATIVE)
    raise Refusal(
        f"No mouse of yours is waiting to roll in a fight. {code('/save skill:Initiative')} rolls again."
    )


def horror_names(turn: Turn) -> list[str]:
    return [horror.name for horror in turn.campaign.one(Secrets).horrors]


def join_fight(turn: Turn, name: str) -> list[str]:
    """The lines for the GM's card when foes of a kind join a fight."""
    lines = _reveal_on_joining(turn, name)
    has_listed_figures = kinds.recall(turn, name) is None and horror_figures(turn, name) is not None
    if has_listed_figures and find_table(turn, "horrors").starter:
        lines.append(f"The figures are from a {STARTER}.")
    return lines


def _reveal_on_joining(turn: Turn, name: str) -> list[str]:
    """Reveal a Horror that joins a fight. If two Horrors share the name, the GM must say which came."""
    horrors = [horror for horror in turn.campaign.one(Secrets).horrors if horror.name == name]
    if not horrors:
        return []
    advice = f"If it falls, {code('/horror remove')} takes it off the map."
    horror = horrors[0]
    if len(horrors) > 1 or horror.revealed:
        return [advice]
    horror.revealed = True
    turn.note(HorrorRevealed(name=horror.name))
    horror.triggered = len(horror.harbingers)  # with no harbinger left to come, the Horror has surfaced
    return [f"The Horror has surfaced, and is revealed. {advice}"]
