"""Two checks on a camp: which mice need not spend the last supplies, and whether to ask before resting."""

from bot.common.fights.state import Fight
from bot.core.text import listing
from bot.core.turn import Turn
from bot.games.winters_bones.gear.camp_bill import Bill, Night, work_out_bill
from bot.games.winters_bones.road.travel import RouteOffer
from bot.games.winters_bones.state.hexes import distance
from bot.games.winters_bones.state.mouse import Mouse
from bot.games.winters_bones.state.world import HouseRules, WorldMap, today, whereabouts


def mice_to_spare(turn: Turn, group: str, wishes: dict[str, Night]) -> list[Mouse]:
    """The mice that take a plain rest by default, as they need no rest and the group needs the supplies.

    `wishes` has the nights that players have chosen, by mouse id. A mouse with a wish is never spared.
    """
    mice = turn.members(Mouse, group)
    full_bill = work_out_bill(turn, mice, wishes, cures={})
    supplies_left = sum(stay.supplies_left for stay in full_bill.stays)
    nobody_pays = not any(stay.pays for stay in full_bill.stays)
    if nobody_pays or supplies_left >= len(mice) * _days_ahead(turn, group):
        return []

    fresh_mice = [mouse for mouse in mice if mouse.id not in wishes and not mouse.needs_rest]
    if turn.campaign.one(HouseRules).camp_cost == "party":
        others = [mouse for mouse in mice if mouse not in fresh_mice]
        if any(wishes.get(mouse.id, "camp") == "camp" for mouse in others):
            return []  # the camp is paid for anyway, and one more camper costs nothing
    return fresh_mice


def _days_ahead(turn: Turn, group: str) -> int:
    """The days that the supplies must last: to the route's end, or else to the nearest settlement."""
    route_offer = RouteOffer.offered_to(turn, group)
    if route_offer:
        return len(route_offer.itinerary.route(turn))
    here = whereabouts(turn, group)
    if here is None:
        return 1
    hexes = turn.campaign.one(WorldMap).hexes
    distances = [distance(here, hex_name) for hex_name, map_hex in hexes.items() if map_hex.settlement]
    return max(1, min(distances, default=1))


def doubts_about(turn: Turn, group: str, bill: Bill) -> list[str]:
    """One sentence for each reason to ask before the group rests."""
    doubts = []
    if turn.campaign.one(Fight).standing_against(group):
        doubts.append("The group is in a fight, and a foe still stands.")
    resting_again = []
    for stay in bill.stays:
        is_free = stay.night != "camp"
        if is_free and stay.mouse.needs_rest and stay.mouse.rest_day == today(turn, group):
            resting_again.append(stay.mouse.name)
    if resting_again:
        doubts.append(f"Already rested today: {listing(resting_again)}. A second rest is the GM's call.")
    return doubts
