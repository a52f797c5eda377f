"""The older shapes of characters' and followers' sheets, and of the panels that make them."""

from bot.core import names
from bot.core.campaign import Campaign
from bot.core.upgrading import Body, Upgrades
from bot.games.stonetop.upgrades import playbooks
from bot.games.stonetop.upgrades.earlier_words import as_results
from bot.games.stonetop.upgrades.items import give_items_identity

# Version 3 stored only the cause of a held edge. These causes now have a scope narrower than the next roll.
_CAUSES_BY_SCOPE = {
    "acting-first": ["Sheriff"],
    "advice": ["Inquiring Minds", "Sage Advice", "Voice of Experience"],
    "against-them": [
        "Alpha",
        "But I Get Up Again",
        "Censure",
        "Heroic Reputation",
        "Rapier Wit",
        "Speak Softly",
        "Truth or Consequences",
    ],
    "answers": [
        "Countermeasures",
        "Danger Sense",
        "Everything Burns",
        "Frosty",
        "Knowledge is Power",
        "Read the Land",
        "Resourceful",
        "Seek Insight",
    ],
    "opening": ["Ambush", "Second Intent", "Set-Up Strike", "Work With What You've Got"],
    "order": ["Shake It Off", "Stentorian"],
}


def sheet_1_to_2(sheet: Body, campaign: Campaign) -> Body:
    """Version 1 held one cause of advantage as text, with the aider's name, which could not be erased."""
    for side in ("advantage", "disadvantage"):
        cause = str(sheet.get(side, "")).partition(" from ")[0]
        sheet[side] = []
        if cause:
            sheet[side].append({"cause": cause})
    return sheet


def follower_1_to_2(follower: Body, campaign: Campaign) -> Body:
    """Version 1 knew each member of a group by their place in the list."""
    for number, member in enumerate(follower.get("members", []), start=1):
        member.setdefault("number", number)
    return sheet_1_to_2(follower, campaign)


def hero_2_to_3(hero: Body, campaign: Campaign) -> Body:
    """In version 2 no move gave anything, so players had added Cut from Granite's armor themselves."""
    hero["listed"] = hero.get("moves", [])  # version 3's list of the moves that were only written down
    if any(names.fold(move) == "cut from granite" for move in hero["listed"]):
        hero["armor"] = max(hero.get("armor", 0) - 1, 0)
    return hero


def sheet_3_to_4(sheet: Body, campaign: Campaign) -> Body:
    """Version 3 knew an item only by its name, and spent every held edge on the next roll of any kind."""
    for edge in (*sheet.get("advantage", []), *sheet.get("disadvantage", [])):
        for scope, causes in _CAUSES_BY_SCOPE.items():
            if edge["cause"] in causes:
                edge["scope"] = scope
    return give_items_identity(sheet, campaign)


def hero_3_to_4(hero: Body, campaign: Campaign) -> Body:
    return playbooks.state_what_was_guessed(sheet_3_to_4(hero, campaign), campaign)


def follower_3_to_4(follower: Body, campaign: Campaign) -> Body:
    return playbooks.note_origin(sheet_3_to_4(follower, campaign))


def creation_1_to_2(creation: Body, campaign: Campaign) -> Body:
    """Version 1 could hold moves. The questions that follow Create now ask for the moves."""
    creation.pop("moves", None)
    return creation


def finishing_1_to_2(finishing: Body, campaign: Campaign) -> Body:
    """Version 1 stored its title and its opening lines as text."""
    title = finishing.pop("title")
    if finishing.pop("whole", False):
        finishing["occasion"] = "finish"
    elif title.startswith("Level Up"):
        finishing["occasion"] = "level"
    else:
        finishing["occasion"] = "edit"
    finishing["results"] = as_results(finishing.pop("opening", []), finishing.get("characters", []))
    return finishing


UPGRADES: Upgrades = {
    ("stonetop.hero", 1): sheet_1_to_2,
    ("stonetop.hero", 2): hero_2_to_3,
    ("stonetop.hero", 3): hero_3_to_4,
    ("stonetop.follower", 1): follower_1_to_2,
    ("stonetop.follower", 3): follower_3_to_4,
    ("stonetop.creation", 1): creation_1_to_2,
    ("stonetop.finishing", 1): finishing_1_to_2,
}
