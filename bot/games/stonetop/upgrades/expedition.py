"""The older shapes of the open choices of an expedition."""

from bot.core.campaign import Campaign
from bot.core.upgrading import Body, Upgrades
from bot.games.stonetop.upgrades.effect_ids import button_key
from bot.games.stonetop.upgrades.rolls import move_roll, rolled_move_3_to_4


def struggle_3_to_4(struggle: Body, campaign: Campaign) -> Body:
    """Up to version 3, each effort stored lines beside its roll."""
    for who, effort in struggle.get("efforts", {}).items():
        lines = effort.pop("log", [])
        xp_line = effort.pop("xp", "")
        if effort["roll"].get("marked"):
            lines = [xp_line, *lines]
        effort["roll"] = move_roll(effort["roll"], "Struggle as One", who, lines)
    return struggle


def camp_2_to_3(camp: Body, campaign: Campaign) -> Body:
    camp["moves"] = [button_key(key) for key in camp.get("moves", [])]
    return camp


UPGRADES: Upgrades = {
    ("stonetop.forage", 3): rolled_move_3_to_4,
    ("stonetop.requisition", 3): rolled_move_3_to_4,
    ("stonetop.struggle", 3): struggle_3_to_4,
    ("stonetop.camp", 2): camp_2_to_3,
}
