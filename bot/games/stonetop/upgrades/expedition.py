"""The older shapes of the open choices of an expedition."""

from bot.core.campaign import Campaign
from bot.core.upgrading import Body, Upgrades
from bot.games.stonetop.upgrades.earlier_words import as_results
from bot.games.stonetop.upgrades.effect_ids import button_key
from bot.games.stonetop.upgrades.rolls import move_roll, rolled_move_3_to_4


def struggle_3_to_4(struggle: Body, campaign: Campaign) -> Body:
    """Up to version 3, each effort stored lines beside its roll.

    The line for a miss's XP is dropped, as a rescue would make that line untrue.
    """
    for roller_id, effort in struggle.get("efforts", {}).items():
        effort.pop("xp", None)
        lines = effort.pop("log", [])
        effort["roll"] = move_roll(effort["roll"], "Struggle as One", roller_id, lines)
    return struggle


def camp_2_to_3(camp: Body, campaign: Campaign) -> Body:
    """Up to version 2, the bill was stored as lines. With no bill, the first Rest shows the bill again."""
    camp["moves"] = [button_key(key) for key in camp.get("moves", [])]
    camp["shown"] = None
    return camp


def homecoming_1_to_2(homecoming: Body, campaign: Campaign) -> Body:
    """Version 1 stored whether a triumph was waiting, and version 2 stored how many were."""
    homecoming["clearing"] = int(homecoming.get("clearing", False))
    return homecoming


def homecoming_2_to_3(homecoming: Body, campaign: Campaign) -> Body:
    """Up to version 2, a homecoming stored its title, its footer and its lines."""
    homecoming["triumphant"] = homecoming.pop("title", "").startswith("Return Triumphant")
    homecoming["log"] = as_results(homecoming["log"], about=homecoming.get("characters", []))
    homecoming.pop("footer", None)
    homecoming.pop("steps", None)
    return homecoming


def hunting_1_to_2(hunting: Body, campaign: Campaign) -> Body:
    """Version 1 had the days and the lack of food as fields of the prompt itself."""
    hunting["trip"] = {
        "who": hunting["characters"][0],
        "days": hunting.pop("days"),
        "uses_short": hunting.pop("short", 0),
    }
    return hunting


UPGRADES: Upgrades = {
    ("stonetop.forage", 3): rolled_move_3_to_4,
    ("stonetop.requisition", 3): rolled_move_3_to_4,
    ("stonetop.struggle", 3): struggle_3_to_4,
    ("stonetop.camp", 2): camp_2_to_3,
    ("stonetop.homecoming", 1): homecoming_1_to_2,
    ("stonetop.homecoming", 2): homecoming_2_to_3,
    ("stonetop.hunting", 1): hunting_1_to_2,
}
