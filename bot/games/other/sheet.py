"""The sheet as cards show it, as rolls read it, and as undo compares it."""

from bot.common import counters
from bot.core.card import Card, Section
from bot.core.dice.notation import Modifier
from bot.core.documents import Document, Facts
from bot.core.refusal import Refusal
from bot.core.text import bold, dotted, italic
from bot.core.turn import Turn
from bot.games.other.state import Adventurer, HouseRules, Score


def sheet(turn: Turn, who: Adventurer) -> Card:
    title = dotted(who.name, who.archetype)
    if not who.in_play:
        title = dotted(title, who.status)
    inventory = _inventory(who, turn.campaign.one(HouseRules))
    sections = [Section("Carrying", inventory), Section("Notes", [who.notes])]
    return Card(title, stats_and_figures(turn, who), sections=sections)


def stats_and_figures(turn: Turn, who: Adventurer) -> list[str]:
    """The two lines at the top of a sheet."""
    stats = [_describe_stat(stat) for stat in who.stats_in_use(turn.campaign.one(HouseRules))]
    return [dotted(*stats), _figures_line(turn, who, [slots_line(turn, who)])]


def _inventory(who: Adventurer, rules: HouseRules) -> list[str]:
    counts_slots = who.slot_limit(rules) > 0
    lines = []
    for item in who.items:
        line = item.describe(with_slots=counts_slots)
        if item.notes:
            line = dotted(line, italic(item.notes))
        lines.append(line)
    return lines


def glance(turn: Turn, who: Adventurer) -> str:
    """The character's line on the party card."""
    return _figures_line(turn, who, [*_lowered_stats(turn, who), slots_line(turn, who)])


def glance_in_a_fight(turn: Turn, who: Adventurer) -> str:
    return _figures_line(turn, who, _lowered_stats(turn, who))


def _figures_line(turn: Turn, who: Adventurer, more_figures: list[str]) -> str:
    """HP and armor, then `more_figures`, then the counters and conditions."""
    parts = [f"HP {who.hp.value}/{who.hp.most}"]
    if who.armor:
        parts.append(f"Armor {who.armor}")
    parts += more_figures
    parts.append(counters.figures(turn, who))
    parts.append(", ".join(who.conditions))
    return dotted(*parts)


def _lowered_stats(turn: Turn, who: Adventurer) -> list[str]:
    stats = who.stats_in_use(turn.campaign.one(HouseRules))
    return [_describe_stat(stat) for stat in stats if stat.value < stat.most]


def _describe_stat(stat: Score) -> str:
    return f"{stat.name} {stat.figure}"


def slots_line(turn: Turn, who: Adventurer) -> str:
    """`Slots 3/10`. The line is empty if the character's slots are not counted."""
    limit = who.slot_limit(turn.campaign.one(HouseRules))
    if limit == 0:
        return ""
    filled = who.slots_filled
    if filled > limit:
        return f"Slots {filled}/{limit} {bold('(overloaded)')}"
    return f"Slots {filled}/{limit}"


def modifiers(turn: Turn, who: Adventurer | None) -> dict[str, Modifier]:
    """The counters and stats that a roll can name. A stat hides a counter of the same name."""
    if who is None:
        return {}
    values = {name: counter.value for name, counter in counters.held(turn, who).items()}
    for stat in who.stats_in_use(turn.campaign.one(HouseRules)):
        values[stat.name] = stat.value
    # Where the table rolls under, a die that equals the value succeeds.
    return {name: Modifier(value, under="<=") for name, value in values.items()}


def facts(turn: Turn, document: Document) -> Facts:
    """The values that undo compares to say what it changed. Undo follows the items by itself."""
    if isinstance(document, HouseRules):
        return _house_rule_facts(document)
    if isinstance(document, Adventurer):
        return _sheet_facts(turn, document)
    return {}


def _house_rule_facts(rules: HouseRules) -> Facts:
    rolls_under = "no"
    if rules.rolls_under:
        rolls_under = "yes"
    return {"Stats": list(rules.stats), "Slots": str(rules.slots), "Rolls under": rolls_under}


def _sheet_facts(turn: Turn, who: Adventurer) -> Facts:
    return {
        **{stat.name: stat.figure for stat in who.stats},
        "HP": f"{who.hp.value}/{who.hp.most}",
        "Armor": str(who.armor),
        "Slots": str(who.slot_limit(turn.campaign.one(HouseRules))),
        "Archetype": who.archetype,
        "Conditions": list(who.conditions),
    }


def check(turn: Turn) -> None:
    """Refuse an undo or an import that leaves a score, or an item's spent uses, above its maximum."""
    for who in turn.campaign.all(Adventurer):
        has_score_too_high = any(score.value > score.most for score in [who.hp, *who.stats])
        has_overused_item = any(item.used > item.uses for item in who.items)
        if has_score_too_high or has_overused_item:
            raise Refusal(
                f"That would leave {who.name} with more than a maximum allows. Correct the sheet instead."
            )
