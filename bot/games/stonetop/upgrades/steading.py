"""The older shapes of the steading, of its open choices, and of checklists."""

import re

from bot.core import names
from bot.core.campaign import Campaign
from bot.core.text import plain
from bot.core.upgrading import Body, Upgrades
from bot.games.stonetop.steading.projects import Project
from bot.games.stonetop.upgrades.dates import read_worded_date
from bot.games.stonetop.upgrades.earlier_words import as_results
from bot.games.stonetop.upgrades.items import give_goods_identity
from bot.games.stonetop.upgrades.rolls import rolled_move_3_to_4

_STEP_TEXT_IN_A_CONTROL = 20  # how many characters of a step's text version 2's controls carried

# The lines of an old Seasons Change that are about the steading, and so name no character.
_LINE_ABOUT_THE_STEADING = re.compile(
    r"""
    The\ muster\ disbands
    | Summer's\ yield:
    | Herd\ of\ Horses:
    | Fortunes\ .*\(the\ season's\ reset
    | Still\ owed:
    | There\ is\ no\ second\ consumption
    | (Population\ boom|Tor's\ blessing|Unexpected\ bounty):
    | (Trade\ opportunity|Interesting\ news|Valuable\ insight):
    | .+:\ (Surplus\ \d|upkeep\ \d|no\ Surplus\ for|too\ little\ Surplus)  # after an improvement's name
    """,
    re.VERBOSE,
)


def steading_2_to_3(steading: Body, campaign: Campaign) -> Body:
    """Version 2 counted an asset toward the herd if the last word of its name was horse, yearling or foal."""
    for age in ("horse", "yearling", "foal"):
        steading[f"counted_as_{age}s"] = [
            asset for asset in steading.get("assets", {}) if _is_another_name_for(age, asset)
        ]
    return steading


def _is_another_name_for(age: str, asset: str) -> bool:
    """True for `War horse`. False for `Horse harness`, and for the names that the herd lists itself."""
    if names.same(asset, age) or names.same(asset, "Draft horse"):
        return False
    last_word = names.fold(asset).rpartition(" ")[2]
    return names.same(last_word, age)


def trade_3_to_4(trade: Body, campaign: Campaign) -> Body:
    return rolled_move_3_to_4(give_goods_identity(trade, campaign), campaign)


def season_3_to_4(season: Body, campaign: Campaign) -> Body:
    """Version 3 stored lines. Lines about the steading must stay on the card if the roller is erased."""
    season = rolled_move_3_to_4(season, campaign)
    season["eaten"] = as_results(season.get("eaten", []))
    for line in season["roll"]["log"]:
        if _LINE_ABOUT_THE_STEADING.match(plain(line["text"])):
            line["about"] = []
    return season


def due_1_to_2(due: Body, campaign: Campaign) -> Body:
    """Version 1 had no date. The year is lost, but each kind of due has its own season."""
    if due["what"] == "harvest":
        due["date"] = "Autumn"
    else:
        due["date"] = "Winter"
    return due


def due_2_to_3(due: Body, campaign: Campaign) -> Body:
    """Version 2 stored the working of a rolled consumption as a line, and its date in words."""
    working = due.pop("working", "")
    if working:
        [due["working"]] = as_results([working])
    return read_worded_date(due, campaign)


def checklist_2_to_3(checklist: Body, campaign: Campaign) -> Body:
    """Version 2's steps had no ids, and its controls named a step by position and first words.

    That name becomes the step's id, so the controls that are posted already keep working. A course listed
    whoever had opened it among its `users`.
    """
    users = checklist.pop("users", [])
    if users:
        checklist["author"] = users[0]
    for position, step in enumerate(checklist.get("steps", [])):
        first_words = step["text"][:_STEP_TEXT_IN_A_CONTROL]
        step["id"] = f"{position}:{first_words}".strip()
    return checklist


def pull_together_3_to_4(roll: Body, campaign: Campaign) -> Body:
    """Version 3 knew its job by the words of the step."""
    roll["job"] = _id_of_job(roll, campaign)
    return rolled_move_3_to_4(roll, campaign)


def _id_of_job(roll: Body, campaign: Campaign) -> str:
    """Among steps with the same words, a counted roll was for a ticked step, and another for an open step."""
    project = campaign.find(Project, roll.get("project", ""))
    if project is None:
        return ""
    same_words = [step for step in project.steps if step.text == roll.get("job")]
    for step in same_words:
        if step.ticked == roll.get("counted", False):
            return step.id
    if same_words:
        return same_words[0].id
    return ""


UPGRADES: Upgrades = {
    ("stonetop.steading", 2): steading_2_to_3,
    ("stonetop.course", 2): checklist_2_to_3,
    ("stonetop.plan", 2): checklist_2_to_3,
    ("stonetop.improvement", 2): checklist_2_to_3,
    ("stonetop.trade", 3): trade_3_to_4,
    ("stonetop.deploy", 3): rolled_move_3_to_4,
    ("stonetop.muster", 3): rolled_move_3_to_4,
    ("stonetop.pull_together", 3): pull_together_3_to_4,
    ("stonetop.season", 3): season_3_to_4,
    ("stonetop.aurochs_hunt", 3): rolled_move_3_to_4,
    ("stonetop.inn_news", 3): rolled_move_3_to_4,
    ("stonetop.heroic_reputation", 3): rolled_move_3_to_4,
    ("stonetop.due", 1): due_1_to_2,
    ("stonetop.due", 2): due_2_to_3,
}
