"""Harm and healing. What it means to run out of HP is for the table to say."""

from dataclasses import replace

from bot.common import health
from bot.common.fights import wording
from bot.core import names
from bot.core.card import Card, Tone
from bot.core.dice.notation import Amount, roll_amount
from bot.core.events import Harmed, Healed
from bot.core.harm_result import HarmResult, HpChange
from bot.core.refusal import Refusal
from bot.core.requests import Harm, Healing
from bot.core.text import bold, change, code, dotted
from bot.core.turn import Turn
from bot.games.other.state import Adventurer, HouseRules, Score


def harm(turn: Turn, who: Adventurer, request: Harm) -> HarmResult:
    health.require_something(request)
    result = HarmResult([])
    if request.amount is not None:
        result = _take_damage(turn, who, roll_amount(request.amount, turn.dice), request)
    if request.condition is not None:
        marked = health.mark(who.name, who.conditions, request, conditions(turn, who))
        result = replace(result, lines=[*result.lines, marked])
    return result


def _take_damage(turn: Turn, who: Adventurer, damage: Amount, request: Harm) -> HarmResult:
    armor = _armor_against(who, request)
    past_armor = max(damage.total - armor, 0)
    hp_before = who.hp.value
    hp_lost = min(past_armor, hp_before)
    who.hp.value -= hp_lost
    if hp_lost:
        turn.note(Harmed(who=who.id, amount=hp_lost, left=who.hp.value))

    # A foe's dice would give its figures away, so the table is shown only the total.
    working = health.amount_line("Damage", damage, working=not request.from_foe)
    if armor:
        working += f", -{armor} armor: {bold(past_armor)}"
    lines = []
    if past_armor > hp_lost:
        lines.append(bold(f"{past_armor - hp_lost} more than the HP could take"))
    return HarmResult(lines, hp_changes=[HpChange(hp_before, who.hp.value, who.hp.most)], working=[working])


def _armor_against(who: Adventurer, request: Harm) -> int:
    if request.ignores_armor:
        return 0
    piercing = request.piercing or 0
    return max(who.armor - piercing, 0)


def heal(turn: Turn, who: Adventurer, request: Healing) -> Card:
    if request.stat is not None:
        card = _restore_stat(turn, who, request.stat, request.amount or "full")
    elif request.amount is not None:
        card = _regain_hp(turn, who, request.amount)
    else:
        health.require_something(request)
        card = wording.healing_card(turn, who.name, hp_changes=[], lines=[], working=[])
    if request.condition is not None:
        card.lines.append(health.clear(turn, who, request.condition, lambda sheet: sheet.conditions))
    return card


def _regain_hp(turn: Turn, who: Adventurer, typed_amount: str) -> Card:
    hp_before = who.hp.value
    missing = who.hp.most - hp_before
    healing = roll_amount(typed_amount, turn.dice, missing=missing)
    regained = min(healing.total, missing)
    who.hp.value += regained
    if regained:
        turn.note(Healed(who=who.id, amount=regained))
    hp_change = HpChange(hp_before, who.hp.value, who.hp.most)
    working = health.amount_line("Healing", healing)
    return wording.healing_card(turn, who.name, [hp_change], lines=[], working=[working])


def _restore_stat(turn: Turn, who: Adventurer, typed_stat: str, typed_amount: str) -> Card:
    stat = _stat_named(turn, who, typed_stat)
    value_before = stat.value
    missing = stat.most - value_before
    if missing == 0:
        raise Refusal(f"{who.name}'s {stat.name} is not lowered. {code('/character set')} changes a stat.")
    healing = roll_amount(typed_amount, turn.dice, missing=missing)
    stat.value += min(healing.total, missing)
    return Card(
        dotted("Heal", who.name),
        [f"{change(stat.name, value_before, stat.value)}/{stat.most}"],
        outcome=f"{stat.value - value_before} {stat.name} regained",
        working=[health.amount_line("Healing", healing)],
        tone=Tone.GOOD,
    )


def _stat_named(turn: Turn, who: Adventurer, typed: str) -> Score:
    stats = {stat.name: stat for stat in who.stats_in_use(turn.campaign.one(HouseRules))}
    if not names.matches(typed, stats):
        for stat in stats.values():
            if names.in_full(typed, stat.full_names):
                return stat
    return names.resolve(typed, stats, "stat", f"To regain HP, leave out {code('stat')}.")


def lowered_stats(turn: Turn, who: Adventurer) -> list[str]:
    """The names of the stats that are below their maximums."""
    return [stat.name for stat in who.stats_in_use(turn.campaign.one(HouseRules)) if stat.value < stat.most]


def conditions(turn: Turn, who: Adventurer) -> list[str]:
    """The conditions to suggest: the character's own, and then the conditions of the whole party."""
    known = list(who.conditions)
    for member in turn.in_play(Adventurer):
        known += member.conditions
    return known
