"""Mice in a fight. The rulebook lacks its combat chapter, so only weapons' dice and initiative are here."""

from bot.common import counters
from bot.common.dice.odds import looks_like_dice
from bot.common.fights import wounds
from bot.common.fights.state import Fight
from bot.common.health import damage_dice
from bot.core import names
from bot.core.card import Card
from bot.core.refusal import Refusal
from bot.core.requests import Strike
from bot.core.text import code, dotted, listing, signed
from bot.core.turn import Turn
from bot.games.winters_bones.saves import save
from bot.games.winters_bones.state.mouse import Mouse
from bot.games.winters_bones.state.secrets import Secrets
from bot.games.winters_bones.state.skills import INITIATIVE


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
    return [item.name for item in mouse.items if item.damage and item.whole]


def strike(turn: Turn, mouse: Mouse, asked: Strike) -> Card:
    """The item may be dice, for a blow with no weapon or one that the GM rules on."""
    bonus = signed(asked.bonus) if asked.bonus else ""
    armed, carried = weapons(turn, mouse), {item.name: item for item in mouse.items}
    if asked.item and looks_like_dice(asked.item) and not names.matches(asked.item, carried):
        return wounds.roll_damage(turn, mouse, damage_dice(asked.item) + bonus, "", asked.target)
    if asked.item is None and len(armed) > 1:
        raise Refusal(f"Give {listing(armed, 'or')} as the {code('item')}.")
    typed = asked.item or next(iter(armed), None)
    weapon = names.resolve(typed, carried, f"item on {mouse.name}'s sheet") if typed else None
    if weapon is None or not weapon.damage:
        lacks = f"{weapon.name} has no" if weapon else f"{mouse.name} has no whole weapon with a"
        raise Refusal(
            f"{lacks} damage die. Ask the GM for one, and note it with {code('/item edit field:Damage')}, "
            f"or roll it once as {code('item:d4')}."
        )
    if not weapon.whole:
        raise Refusal(f"{weapon.name} is broken, and of no use until a {code('/repair')} in camp.")
    return wounds.roll_damage(turn, mouse, weapon.damage + bonus, weapon.name, asked.target)


def roll_initiative(turn: Turn, _: str) -> Card:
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
    horror.triggered = len(horror.harbingers)
    return [f"The Horror has surfaced, and is revealed. {advice}"]
