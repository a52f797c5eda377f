"""The older shapes of rolled moves, and of the prompts that effects open."""

from bot.core.campaign import Campaign
from bot.core.upgrading import Body, Upgrades
from bot.games.stonetop.content.entries import id_of
from bot.games.stonetop.outcomes import band_of
from bot.games.stonetop.state import DEBILITIES, STATS
from bot.games.stonetop.steading_state import STEADING_STATS
from bot.games.stonetop.upgrades.dates import read_worded_date
from bot.games.stonetop.upgrades.earlier_words import as_results
from bot.games.stonetop.upgrades.effect_ids import button_key, effect_id, effect_ids
from bot.games.stonetop.upgrades.items import weapon_id

BOOSTS = ("Burn Brightly", "Preparation")


def rolled_move_3_to_4(prompt: Body, campaign: Campaign) -> Body:
    """Up to version 3, a rolled move stored its title, and a line for each thing that had happened."""
    del prompt["title"]
    prompt["roll"] = move_roll(prompt["roll"], prompt["move"], prompt.get("who", ""), prompt.pop("log", []))
    prompt["taken"] = [button_key(action) for action in prompt.get("taken", [])]
    return read_worded_date(prompt, campaign)


def armed_move_3_to_4(prompt: Body, campaign: Campaign) -> Body:
    """Version 3 knew the chosen weapon by its name."""
    prompt["wielding"] = weapon_id(
        campaign, prompt["who"], prompt.get("member") or "", prompt.get("wielding", "")
    )
    prompt["lost_readiness"] = prompt.pop("dropped", 0)
    return rolled_move_3_to_4(prompt, campaign)


def move_roll(old: Body, move_name: str, who: str, log: list[str]) -> Body:
    """The roll inside a prompt of version 3 or earlier. Version 1 named neither its roller nor its move."""
    givers = old.get("givers", [])
    modifiers = _roll_modifiers(old)
    marked_xp = old.get("marked", False)
    return {
        "move": id_of(move_name),
        "name": move_name,
        "who": old.get("who") or who,
        "spender": old["spender"],
        "earner": old["earner"],
        "modifiers": modifiers,
        "dice": old["dice"],
        "dropped": old["dropped"],
        "marked_xp": marked_xp,
        "declined_xp": _is_a_miss(old) and not marked_xp,
        "was_rewarded": old.get("rewarded", False),
        "used": effect_ids(old.get("used", [])) + boosts_among(modifiers["parts"]),
        "log": as_results(log, about=[*givers, old["earner"], who]),
        "named": givers,
    }


def boosts_among(parts: list[list[str | int]]) -> list[str]:
    """The boosts that were bought for a roll. Each of the `parts` of a sum is a cause and an amount."""
    return [str(cause) for cause, _ in parts if cause in BOOSTS]


def _is_a_miss(old: Body) -> bool:
    kept = [face for place, face in enumerate(old["dice"]) if place not in old["dropped"]]
    band = band_of(sum(kept) + sum(amount for _, amount in old["parts"]))
    for _, bands in old.get("treats", []):
        band = bands.get(band, band)
    return band == "6-"


def _roll_modifiers(old: Body) -> Body:
    modifiers: Body = {
        "parts": old["parts"],
        "stat": old.get("stat") or _stat_among(old["parts"]),
        "treatments": [{"cause": cause, "bands": bands} for cause, bands in old.get("treats", [])],
        "advantages": causes(_edge_causes(old, "advantage")),
    }
    disadvantages = _edge_causes(old, "disadvantage")
    modifiers["disadvantages"] = causes([cause for cause in disadvantages if cause not in DEBILITIES])
    for cause in disadvantages:
        if cause in DEBILITIES:
            modifiers["debility"] = cause

    for note in old.get("notes", []):  # `INT: The Natural`, or `dazed ignored: Battle Joy`
        subject, _, cause = note.partition(": ")
        if subject in STATS:
            modifiers["stat_cause"] = cause
        else:
            modifiers["debility"] = subject.removesuffix(" ignored")
            modifiers["debility_ignored_by"] = cause
    return modifiers


def _stat_among(parts: list[list[str | int]]) -> str:
    """The stat that a roll added, which was the cause of the first part of its sum."""
    if not parts:
        return ""
    first_cause = parts[0][0]
    if first_cause in (*STATS, *STEADING_STATS):
        return str(first_cause)
    return ""


def _edge_causes(old: Body, side: str) -> list[str]:
    """Version 1 had the causes only as the card said them, such as `advantage: Aid, called for`."""
    if f"{side}s" in old:
        return list(old[f"{side}s"])
    for line in old["causes"]:
        if line.startswith(f"{side}: "):
            return list(line.removeprefix(f"{side}: ").split(", "))
    return []


def causes(stored: list[str]) -> list[Body]:
    """A cause such as `Aid from Bob` loses the name, which erasure could not find."""
    return [{"name": cause.partition(" from ")[0]} for cause in stored]


def for_whom_1_to_2(prompt: Body, campaign: Campaign) -> Body:
    """Version 1 knew its effect by the old key, in a field called `deed`."""
    prompt["effect"] = effect_id(prompt.pop("deed"))
    return prompt


UPGRADES: Upgrades = {
    ("stonetop.roll", 3): rolled_move_3_to_4,
    ("stonetop.defend", 3): rolled_move_3_to_4,
    ("stonetop.seek_insight", 3): rolled_move_3_to_4,
    ("stonetop.interfere", 3): rolled_move_3_to_4,
    ("stonetop.persuade", 3): rolled_move_3_to_4,
    ("stonetop.deaths_door", 3): rolled_move_3_to_4,
    ("stonetop.loyal_to_the_end", 3): rolled_move_3_to_4,
    ("stonetop.clash", 3): armed_move_3_to_4,
    ("stonetop.let_fly", 3): armed_move_3_to_4,
    ("stonetop.playbook_move", 3): armed_move_3_to_4,
    ("stonetop.for_whom", 1): for_whom_1_to_2,
}
