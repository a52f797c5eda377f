"""Harm and healing, which change a mouse's conditions and its Resolve (this game's HP)."""

from bot.common import health
from bot.core.card import Card, Tone
from bot.core.dice.notation import roll_amount
from bot.core.events import Harmed, Healed
from bot.core.harm_result import HarmResult, HpChange
from bot.core.requests import Harm, Healing
from bot.core.text import bold, change
from bot.core.turn import Turn
from bot.games.winters_bones.state.mouse import Mouse

# These conditions are only suggestions. The rulebook has no list of conditions, so any word will do.
CONDITIONS = ("Alight", "Exhausted", "Frightened", "Frostbitten", "Injured", "Poisoned", "Sick")


def shift_resolve(turn: Turn, mouse: Mouse, by: int) -> str:
    """Change a mouse's Resolve, between 0 and its maximum. Returns the words for the change."""
    before = mouse.resolve
    mouse.resolve = max(0, min(mouse.max_resolve, before + by))
    if mouse.resolve < before:
        turn.note(Harmed(who=mouse.id, amount=before - mouse.resolve, left=mouse.resolve))
    elif mouse.resolve > before:
        turn.note(Healed(who=mouse.id, amount=mouse.resolve - before))
    return f"{change('Resolve', before, mouse.resolve)}/{mouse.max_resolve}"


def no_resolve_warning(mouse: Mouse) -> str:
    if mouse.resolve:
        return ""
    return bold("No Resolve left: the GM says what that means")


def harm(turn: Turn, mouse: Mouse, request: Harm) -> HarmResult:
    health.require_something(request)
    hp_changes = []
    working = []
    lines = []
    if request.amount is not None:
        amount = roll_amount(request.amount, turn.dice)
        working.append(health.amount_line("Damage", amount, working=not request.from_foe))
        resolve_before = mouse.resolve
        shift_resolve(turn, mouse, -amount.total)
        hp_changes.append(HpChange(resolve_before, mouse.resolve, mouse.max_resolve))
        if resolve_before and not mouse.resolve:
            lines.append("The GM says what 0 Resolve means.")
    if request.condition is not None:
        lines.append(health.mark(mouse.name, mouse.conditions, request, conditions(turn, mouse)))
    return HarmResult(lines, hp_changes=hp_changes, working=working)


def heal(turn: Turn, mouse: Mouse, request: Healing) -> Card:
    health.require_something(request)
    card = Card(f"Heal · {mouse.name}", tone=Tone.GOOD)
    if request.amount is not None:
        before = mouse.resolve
        amount = roll_amount(request.amount, turn.dice, missing=mouse.max_resolve - before)
        card.lines.append(shift_resolve(turn, mouse, amount.total))
        card.outcome = f"{mouse.resolve - before} Resolve regained"
        card.working.append(health.amount_line("Healing", amount))
    if request.condition is not None:
        card.lines.append(health.clear(turn, mouse, request.condition, lambda sheet: sheet.conditions))
    return card


def conditions(turn: Turn, mouse: Mouse) -> list[str]:
    """The conditions to suggest, starting with the conditions that the mouse has."""
    return [*mouse.conditions, *CONDITIONS]
