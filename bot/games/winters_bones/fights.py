"""Mice in a fight. The rulebook lacks its combat chapter, so only weapons' dice and initiative are here."""

from bot.common import counters
from bot.common.dice.odds import looks_like_dice
from bot.common.fights import wounds
from bot.common.fights.state import Fight
from bot.common.health import damage_dice
from bot.core import item_labels, names
from bot.core.card import Card
from bot.core.events import HorrorRevealed
from bot.core.refusal import Refusal
from bot.core.requests import Strike
from bot.core.text import code, dotted, listing, signed
from bot.core.turn import Turn
from bot.games.winters_bones.saves import save
from bot.games.winters_bones.state.item import Item, whole_lines
from bot.games.winters_bones.state.mouse import Mouse
from bot.games.winters_bones.state.secrets import Secrets
from bot.games.winters_bones.state.skills import INITIATIVE

_GETTING_A_DIE = (
    f"Ask the GM for a die, and note it with {code('/item edit field:Damage')}, "
    f"or roll it once as {code('item:d4')}."
)


def glance(turn: Turn, mouse: Mouse) -> str:
    """A mouse's line on the fight's card."""
    figures = [
        f"Resolve {mouse.resolve}/{mouse.max_resolve}",
        counters.figures(turn, mouse),
        ", ".join(mouse.conditions),
    ]
    if mouse.banked:
        figures.append("Banked success")
    return dotted(*figures)


def weapons(turn: Turn, mouse: Mouse) -> list[str]:
    """The labels of the whole items that have a damage die."""
    labelled = item_labels.by_label(mouse.items)
    # The lines of one label differ only in wear, so the first line's damage is every line's damage.
    return [label for label, lines in labelled.items() if lines[0].damage and whole_lines(lines)]


def strike(turn: Turn, mouse: Mouse, request: Strike) -> Card:
    """Roll a weapon's damage. Dice can stand in for the weapon, for a blow that the GM rules on."""
    bonus = ""
    if request.bonus:
        bonus = signed(request.bonus)
    if request.item and _means_dice(mouse, request.item):
        dice = damage_dice(request.item) + bonus
        return wounds.roll_damage(turn, mouse, dice, weapon="", target=request.target)
    weapon = _weapon_named(mouse, request.item or _only_weapon(turn, mouse))
    return wounds.roll_damage(turn, mouse, weapon.damage + bonus, weapon.name, request.target)


def _means_dice(mouse: Mouse, typed: str) -> bool:
    """`d6` is dice, but `Needle (d6)` is the label of an item."""
    for item in mouse.items:
        starts_with_items_name = names.place_in(typed, item.name) == 0
        if names.matches(typed, [item.name]) or starts_with_items_name:
            return False
    return looks_like_dice(typed)


def _only_weapon(turn: Turn, mouse: Mouse) -> str:
    labels = weapons(turn, mouse)
    if not labels:
        raise Refusal(f"{mouse.name} has no whole weapon with a damage die. {_GETTING_A_DIE}")
    if len(labels) > 1:
        raise Refusal(f"Give {listing(labels, 'or')} as the {code('item')}.")
    return labels[0]


def _weapon_named(mouse: Mouse, typed: str) -> Item:
    lines = item_labels.find(typed, mouse.items, f"item on {mouse.name}'s sheet")
    weapon = lines[0]
    if not weapon.damage:
        raise Refusal(f"{weapon.name} has no damage die. {_GETTING_A_DIE}")
    if not whole_lines(lines):
        raise Refusal(f"{weapon.name} is broken, and of no use until a {code('/repair')} in camp.")
    return weapon


def roll_initiative(turn: Turn, _button_argument: str) -> Card:
    """Answer the fight card's Initiative button, for the presser's first mouse that has yet to roll."""
    fight = turn.campaign.one(Fight)
    for mouse in turn.own(Mouse):
        if fight.foes and mouse.group == fight.group and mouse.id not in fight.initiative:
            turn.subjects.add(mouse.id)
            return save(turn, mouse, INITIATIVE)
    raise Refusal(
        f"No mouse of yours is waiting to roll in a fight. {code('/save skill:Initiative')} rolls again."
    )


def horror_names(turn: Turn) -> list[str]:
    return [horror.name for horror in turn.campaign.one(Secrets).horrors]


def reveal_on_joining(turn: Turn, name: str) -> list[str]:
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
