"""The whole of a plain sheet, for its PDF."""

from bot.common import counters
from bot.core.printed_sheet import Block, Figure, Paragraph, PrintedSheet
from bot.core.text import dotted
from bot.core.turn import Turn
from bot.games.other.state import Adventurer, HouseRules


def printed_sheet(turn: Turn, who: Adventurer) -> PrintedSheet:
    rules = turn.campaign.one(HouseRules)
    subtitle = who.archetype
    if not who.in_play:
        subtitle = dotted(subtitle, who.status)

    stats = [Figure(stat.name, stat.figure) for stat in who.stats_in_use(rules)]
    figures = [Figure("HP", f"{who.hp.value}/{who.hp.most}"), Figure("Armor", str(who.armor))]
    slot_limit = who.slot_limit(rules)
    if slot_limit:
        figures.append(Figure("Slots", f"{who.slots_filled}/{slot_limit}"))
    figures += counters.printed_figures(turn, who)

    items = [
        Paragraph(text=dotted(item.describe(with_slots=slot_limit > 0), item.notes)) for item in who.items
    ]
    blocks = [
        Block("Conditions", [Paragraph(text=condition) for condition in who.conditions]),
        Block("Carrying", items),
    ]
    if who.notes:
        blocks.append(Block("Notes", [Paragraph(text=who.notes)]))
    return PrintedSheet(who.name, subtitle, [stats, figures], blocks)
