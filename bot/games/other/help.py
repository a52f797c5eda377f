"""What `/help` says in a campaign of plain sheets."""

from bot.core.text import code
from bot.core.turn import Turn
from bot.games.other.state import Adventurer, HouseRules

NAME_THE_STATS = (
    f"A GM names the stats with {code('/game set setting:stats value:STR DEX WIL')}. "
    f"{code('slots')} and {code('rolls under')} are settings too."
)
TOPICS = {
    "Stats": (
        f"{NAME_THE_STATS}\nA roll reads the stats, as in {code('2d6+DEX')} or {code('d20<=STR')}. "
        f"Where you roll under, {code('/character set')} can lower a stat for a time, "
        f"and {code('/heal stat')} restores the stat."
    ),
    "Fill in": "On a new character's card, opens a form for the stats, the HP and the armor.",
    "Slots": (
        f"{code('/game set')} sets everyone's slots, and {code('/character set')} sets one character's. "
        f"An item takes one slot, unless it is added as {code('Halberd (d10, 2 slots)')} "
        f"or with {code('load:0')}."
    ),
    "Uses": (
        f"Add an item as {code('Torch (3 uses)')}, and {code('/item use')} spends its uses. "
        f"An item with no uses is used up. {code('/counter')} suits money."
    ),
}


def next_steps(turn: Turn, who: Adventurer | None) -> list[str]:
    rules = turn.campaign.one(HouseRules)
    steps = []
    if turn.is_gm and not rules.stats:
        steps.append(NAME_THE_STATS)
    if who is None:
        steps.append(f"{code('/table import')} brings your tables, and {code('/clock add')} tracks a threat.")
        return steps

    if not who.has_hp_set:
        steps.append(f"{code('/character set')} gives {who.name} their HP.")
    roll = code(f"/roll {_example_roll(who, rules)}")
    steps.append(f"{roll} when the GM calls for it, and {code('/item add')} for what you find.")
    return steps


def _example_roll(who: Adventurer, rules: HouseRules) -> str:
    stats = who.stats_in_use(rules)
    if not stats:
        return "d20"
    first_word = stats[0].name.split()[0]  # In dice, the start of a stat's name is enough.
    if rules.rolls_under:
        return f"d20<={first_word}"
    return f"d20+{first_word}"
