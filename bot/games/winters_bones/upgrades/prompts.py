"""Upgrades of the players' prompts.

Release 0.1.0 did not store when or where a choice was offered, and release 0.2.0 kept that gap as a null.
Both releases stored some lines of a card. Any facts that a prompt needs are read from its lines here.
The lines are then dropped, and the history still has them.

The docstring of each step says how the old shape differed from the new shape.
"""

import re

from bot.core import names, quantities
from bot.core.campaign import Campaign
from bot.core.documents import MAIN
from bot.core.tables.table import STARTER
from bot.core.text import BOLD, plain
from bot.core.upgrading import Body, Upgrades
from bot.games.winters_bones.state.item import count_broken, count_whole
from bot.games.winters_bones.state.mouse import Mouse
from bot.games.winters_bones.state.world import Calendar, Land
from bot.games.winters_bones.upgrades.sheets import listed_gear, upgraded_line_id
from bot.games.winters_bones.wares import RULEBOOK_GEAR

# A line of a camp's bill, such as `Rhianna: Camp · Resolve 5/11 + d8 · heals Sick · pays 3 of 6 supplies`.
_BILL_LINE = re.compile(
    rf"{BOLD}.*{BOLD}: (?P<night>Camp|Hospitality|Plain rest)(?: \([a-z ]+\))?"
    r" · Resolve (?P<resolve>\d+)/(?P<max_resolve>\d+) \+ d[68]"
    r"(?: · heals (?P<cure>.+?))?"
    r"(?: · pays (?P<pays>\d+) of (?P<out_of>\d+) suppl(?:y|ies))?"
)
_NIGHTS = {"Camp": "camp", "Hospitality": "hospitality", "Plain rest": "rest"}

# A deal's save, such as `2d20 [17, 4] (Upper Hand) against Barter 9: Success`, without its emphasis.
_BARTER_LINE = re.compile(
    r"(?:2?d20 \[(?P<dice>\d+(?:, \d+)?)\](?: \(Upper Hand\))? against )?"
    r"Barter (?P<rating>\d+)(?: · banked success spent)?"
    r": (?P<verdict>Critical success|Success|Failure|Critical failure)(?: · (?P<remark>.+))?"
)
_BANKING_BY_REMARK = {"a success is banked": "banked", "one success is banked already": "bank full"}
# A deal's warning, such as `Glider is rare: it is sold in citadels, so in a town it is the GM's call.`
_SCARCITY_LINE = re.compile(
    r".+ is (?P<rarity>common|uncommon|rare): it is sold in [a-z ]+"
    r"(?P<place>, so in (?:the wild|a (?P<settlement>hamlet|village|town|citadel)) it is the GM's call)?\."
)


def _calendar(campaign: Campaign) -> Calendar:
    return campaign.find(Calendar, Calendar.kind) or Calendar()


def _mouse_of(prompt: Body, campaign: Campaign) -> Mouse | None:
    if not prompt.get("characters"):
        return None
    return campaign.find(Mouse, prompt["characters"][0])


def _present_scene(prompt: Body, campaign: Campaign) -> Body:
    """When and where a prompt's group is now.

    An old offer that had no scene never lapsed. Giving the offer the present scene keeps the offer open.
    """
    group = prompt.get("group")
    if group is None:
        group = MAIN
        mouse = _mouse_of(prompt, campaign)
        if mouse:
            group = mouse.group
    calendar = _calendar(campaign)
    land = campaign.find(Land, Land.kind) or Land()
    return {
        "year": calendar.year,
        "season": calendar.season,
        "day": calendar.day - calendar.behind.get(group, 0),
        "hex": land.camps.get(group),
    }


def offer_2_to_3(offer: Body, campaign: Campaign) -> Body:
    """An offer could lack its scene."""
    if offer.get("scene") is None:
        offer["scene"] = _present_scene(offer, campaign)
    return offer


def shortfall_2_to_3(question: Body, campaign: Campaign) -> Body:
    """The question stored only the options of `/travel`, among which the pathfinder was a typed name."""
    journey = question.pop("journey")
    ids_by_name = {}
    for mouse_id in question["characters"]:
        mouse = campaign.find(Mouse, mouse_id)
        if mouse:
            ids_by_name[mouse.name] = mouse.id
    pathfinder_id = ""
    matching_names = names.matches(journey.pop("pathfinder", None) or "", ids_by_name)
    if matching_names:
        pathfinder_id = ids_by_name[matching_names[0]]
    question["itinerary"] = {"group": question["group"], "journey": journey, "pathfinder_id": pathfinder_id}
    return offer_2_to_3(question, campaign)


def campfire_2_to_3(campfire: Body, campaign: Campaign) -> Body:
    """A campfire stored its day apart from its scene."""
    campfire = offer_2_to_3(campfire, campaign)
    campfire["scene"]["day"] = campfire.pop("day")
    return campfire


def camp_2_to_3(camp: Body, campaign: Campaign) -> Body:
    """A camp stored the lines of its bill, in the order of its mice.

    A line that cannot be read is left out. The figures then differ from the real bill, so the camp shows its
    bill again before anybody rests.
    """
    lines = camp.get("shown", [])
    figures = []
    for mouse_id, line in zip(camp.get("characters", []), lines, strict=False):
        match = _BILL_LINE.fullmatch(line)
        if match:
            figures.append(
                {
                    "mouse": mouse_id,
                    "night": _NIGHTS[match["night"]],
                    "resolve": int(match["resolve"]),
                    "max_resolve": int(match["max_resolve"]),
                    "cure": match["cure"],
                    "pays": int(match["pays"] or 0),
                    "out_of": int(match["out_of"] or 0),
                }
            )
    camp["shown"] = figures
    camp["usual_night_is_chosen"] = True  # the bill spared no mouse, and must stay as it was shown
    return offer_2_to_3(camp, campaign)


def upper_hand_2_to_3(offer: Body, campaign: Campaign) -> Body:
    """The offer stored its lines, and a title such as `Vanish · Rhianna`."""
    offer["power"] = offer.pop("title").partition(" · ")[0]
    del offer["lines"]
    return offer_2_to_3(offer, campaign)


def deal_2_to_3(deal: Body, campaign: Campaign) -> Body:
    """A deal stored its lines and footer, and knew the item that it bought or sold only by name."""
    lines = [plain(line) for line in deal.pop("lines", [])]
    deal["barter"] = _barter_save_in(lines)
    deal["scarcity"] = _scarcity_in(lines)
    if not deal.get("selling"):
        listed_name = names.speller([*listed_gear(campaign), *RULEBOOK_GEAR])
        deal["like"] = quantities.measure_of(deal["item"], listed_name) or ""
    deal["starter_price"] = STARTER in deal.pop("footer", "")
    sells_items = deal.get("selling") and deal["item"] != "Supplies"
    if not sells_items:
        deal["broken"] = 0
        return offer_2_to_3(deal, campaign)

    if deal.get("broken") is None:
        deal["broken"] = _broken_among_sold(deal, campaign)
    all_are_broken = deal["broken"] == deal["count"]
    deal["item_id"] = upgraded_line_id(deal["characters"][0], deal["item"], broken=all_are_broken)
    return offer_2_to_3(deal, campaign)


def _barter_save_in(lines: list[str]) -> Body | None:
    for line in lines:
        match = _BARTER_LINE.fullmatch(line)
        if match is None:
            continue
        rating = int(match["rating"])
        dice = []  # a banked success has no dice
        if match["dice"]:
            dice = [int(face) for face in match["dice"].split(", ")]
        return {
            "skill": "Barter",
            "rating": rating,
            "dice": dice,
            # The house rule shows, and matters, only where the kept die equals the rating.
            "equal_succeeds": min(dice, default=0) == rating and match["verdict"] == "Success",
            "banking": _BANKING_BY_REMARK.get(match["remark"]),
        }
    return None


def _scarcity_in(lines: list[str]) -> Body | None:
    for line in lines:
        match = _SCARCITY_LINE.fullmatch(line)
        if match:
            on_a_map = match["place"] is not None
            return {"rarity": match["rarity"], "on_a_map": on_a_map, "settlement": match["settlement"]}
    return None


def _broken_among_sold(deal: Body, campaign: Campaign) -> int:
    """A deal of release 0.1.0 sold whole items first, and made up its count with broken items."""
    mouse = _mouse_of(deal, campaign)
    if mouse is None:
        return 0
    lines = [item for item in mouse.items if item.name == deal["item"]]
    lacking: int = max(0, deal["count"] - count_whole(lines))
    return min(lacking, count_broken(lines))


def which_to_sell_2_to_3(question: Body, campaign: Campaign) -> Body:
    """The question knew its item only by name."""
    question["item_id"] = upgraded_line_id(question["characters"][0], question["item"], broken=False)
    return offer_2_to_3(question, campaign)


def ageing_2_to_3(ageing: Body, campaign: Campaign) -> Body:
    """An ageing could lack its year. It is then owed for the last winter that has ended."""
    if ageing.get("year") is None:
        ageing["year"] = max(1, _calendar(campaign).year - 1)
    return ageing


def echo_2_to_3(reward: Body, campaign: Campaign) -> Body:
    """An Echo's reward stored its lines, and could lack the scene in which it was won."""
    del reward["lines"]
    if reward.get("won") is None:
        reward["won"] = _present_scene(reward, campaign)
    return reward


def creation_1_to_2(creation: Body, campaign: Campaign) -> Body:
    """The panel stored the lines of its latest rolls. Any mark of the Deep is also in `touched`."""
    creation.pop("latest", None)
    creation.pop("waiting_touch", None)
    creation["waiting"] = {"dice": {"sides": 6, "faces": creation.get("waiting", [])}}
    return creation


UPGRADES: Upgrades = {
    ("winters-bones.ageing", 2): ageing_2_to_3,
    ("winters-bones.camp", 2): camp_2_to_3,
    ("winters-bones.campfire", 2): campfire_2_to_3,
    ("winters-bones.challenge", 2): offer_2_to_3,
    ("winters-bones.coup", 2): offer_2_to_3,
    ("winters-bones.creation", 1): creation_1_to_2,
    ("winters-bones.deal", 2): deal_2_to_3,
    ("winters-bones.echo", 2): echo_2_to_3,
    ("winters-bones.feat", 2): upper_hand_2_to_3,
    ("winters-bones.shortfall", 2): shortfall_2_to_3,
    ("winters-bones.upper-hand", 2): upper_hand_2_to_3,
    ("winters-bones.which-to-sell", 2): which_to_sell_2_to_3,
}
