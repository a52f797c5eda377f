"""Placing and gathering Gifts. A Gift is a resource that summer puts in a hex, to be gathered once."""

from bot.core import names
from bot.core.card import GM_NOTES, Card, Tone
from bot.core.events import Gained
from bot.core.refusal import Refusal
from bot.core.text import change, code, listing
from bot.core.turn import Turn
from bot.games.winters_bones.dice import roll
from bot.games.winters_bones.gear import pack
from bot.games.winters_bones.gear.item_names import Wanted, counter_named
from bot.games.winters_bones.road import mousepower
from bot.games.winters_bones.road.days import behind_calendar_footer, spend_days
from bot.games.winters_bones.road.mousepower import Harvest
from bot.games.winters_bones.state.item import MOST_OF_A_RESOURCE
from bot.games.winters_bones.state.mouse import Mouse
from bot.games.winters_bones.state.world import (
    Calendar,
    Gift,
    Land,
    WorldMap,
    at_random,
    day_of_season,
    require_whereabouts,
    usual_group,
)
from bot.games.winters_bones.tables import resources

# Placing


def scatter_gifts(turn: Turn) -> None:
    """Put each unplaced Gift in a hex that has no Gift. The hex is wild land, while any wild land is free."""
    world = turn.campaign.one(WorldMap)
    if not world.hexes:
        return
    gifts = turn.campaign.one(Land).gifts
    for gift in gifts:
        if gift.hex is None:
            taken = {other.hex for other in gifts}
            free = [hex_name for hex_name in world.grid.names if hex_name not in taken]
            wild = [hex_name for hex_name in free if world.hexes[hex_name].is_wild_land]
            gift.hex = at_random(turn.dice, wild or free)


def replace_gifts(turn: Turn, wanted: list[str]) -> None:
    """Make the named Gifts the only Gifts. A Gift that is already placed keeps its hex."""
    land = turn.campaign.one(Land)
    old_gifts = land.gifts
    land.gifts = []
    for name in wanted:
        namesakes = [gift for gift in old_gifts if gift.name == name]
        if namesakes:
            old_gifts.remove(namesakes[0])
            land.gifts.append(namesakes[0])
        else:
            land.gifts.append(Gift(name=name))
    scatter_gifts(turn)


def how_to_place(turn: Turn) -> str:
    """The command with which a GM places a Gift."""
    if turn.campaign.one(WorldMap).hexes:
        return code("/map set gift")
    return code("/game set gifts")


# Gathering


def gather_in_group(
    turn: Turn, group: str, gatherer: Mouse | None, to: str | None = None, gift_name: str | None = None
) -> Card:
    """Have a group spend a day gathering a Gift that is within its reach.

    For a Gift of Mousepower, `to` names the settlement or company that gains the Mousepower. For any other
    Gift, `to` names the mouse whose pack is filled first.
    """
    if turn.campaign.one(Calendar).season == "winter":
        raise Refusal("Gifts are gone once winter begins. Next summer brings more.")
    gift = _gift_within_reach(turn, group, gift_name)
    mice = turn.members(Mouse, group)
    turn.subjects.update(mouse.id for mouse in mice)
    if gift.is_mousepower:
        harvest = mousepower.gather_mousepower(turn, to)
    else:
        harvest = _harvest(turn, gift, _in_carrying_order(gift, mice, gatherer, to))
    turn.campaign.one(Land).gifts.remove(gift)
    day = day_of_season(turn, spend_days(turn, group))
    return Card(
        f"Gather · {gift.label}",
        [*harvest.lines, change("Day", day - 1, day)],
        outcome=f"{harvest.rolled.total} {gift.name}",
        working=[str(harvest.rolled)],
        footer=behind_calendar_footer(turn, group),
        tone=Tone.WARM,
        controls=[GM_NOTES],
    )


def takers(turn: Turn, character: str | None, gift_name: str | None) -> list[str]:
    """Suggestions for `to`: whatever can take the Gift that is at hand."""
    _, group = gatherer_and_group(turn, character)
    if _gift_within_reach(turn, group, gift_name).is_mousepower:
        return mousepower.destinations(turn)
    return [mouse.name for mouse in turn.members(Mouse, group)]


def gatherer_and_group(turn: Turn, character: str | None) -> tuple[Mouse | None, str]:
    """A GM who has no mouse can gather for a group without naming a gatherer."""
    if character or turn.own(Mouse):
        mouse = turn.controlled_character(Mouse, character)
        return mouse, turn.group(mouse.group)
    return None, usual_group(turn)


def _gifts_within_reach(turn: Turn, group: str) -> list[Gift]:
    """The Gifts in a group's hex or, with no map, all the Gifts. Refuses if there is no such Gift."""
    gifts = turn.campaign.one(Land).gifts
    if not gifts and not turn.campaign.one(Calendar).rolled:
        raise Refusal(
            f"There is no Gift to gather. They come when the GM rolls a summer with {code('/season')}, "
            f"or places them with {how_to_place(turn)}."
        )
    if not gifts:
        raise Refusal(
            f"There is no Gift left this summer, unless the GM places one with {how_to_place(turn)}."
        )
    if not turn.campaign.one(WorldMap).hexes:
        return gifts
    here = require_whereabouts(turn, group)
    gifts_here = [gift for gift in gifts if gift.hex == here]
    if not gifts_here:
        raise Refusal(f"There is no Gift in {here}. There is {listing(gift.label for gift in gifts)}.")
    return gifts_here


def _gift_within_reach(turn: Turn, group: str, typed: str | None) -> Gift:
    gifts = _gifts_within_reach(turn, group)
    by_name = {gift.name: gift for gift in gifts}
    if typed is None and len(by_name) > 1:
        raise Refusal(f"Say which with {code('gift')}: {listing(by_name, 'or')}.")
    if not typed:
        return gifts[0]
    # Once the Stone has been gathered, `stone` must not go on to mean Stone fruit.
    resource = names.in_full(typed, [*by_name, *resources(turn)])
    if resource and resource not in by_name:
        raise Refusal(f"There is no Gift of {resource} to gather here, only {listing(by_name)}.")
    return names.resolve(typed, by_name, "Gift")


def _in_carrying_order(
    gift: Gift, mice: list[Mouse], gatherer: Mouse | None, typed_carrier: str | None
) -> list[Mouse]:
    """The order in which the packs are filled. A carrier who is named comes first, however full its pack.

    Next come the mice that can carry the Gift without being overloaded by it, and last the mice that cannot.
    In each of those two sets, the gatherer is first and the emptiest pack follows.
    """
    in_order = sorted(mice, key=lambda mouse: mouse.free_slots, reverse=True)
    if gatherer in mice:
        in_order = _with_first(gatherer, in_order)
    with_a_place = [mouse for mouse in in_order if _has_a_place_for(mouse, gift)]
    in_order = with_a_place + [mouse for mouse in in_order if mouse not in with_a_place]
    if typed_carrier:
        carrier = names.resolve(typed_carrier, {mouse.name: mouse for mouse in mice}, "mouse in this group")
        in_order = _with_first(carrier, in_order)
    return in_order


def _with_first(first: Mouse, mice: list[Mouse]) -> list[Mouse]:
    return [first, *(mouse for mouse in mice if mouse is not first)]


def _has_a_place_for(mouse: Mouse, gift: Gift) -> bool:
    """Whether a Gift needs no new slot in a mouse's pack, or the mouse has a slot free."""
    if counter_named(gift.name):  # supplies and Waxbits take no slot
        return True
    return bool(mouse.lines_of_resource(gift.name)) or mouse.free_slots > 0


def _harvest(turn: Turn, gift: Gift, carriers: list[Mouse]) -> Harvest:
    """Roll how much a Gift yields, and fill each carrier's pack in turn."""
    rolled = roll(turn, 1, 8)
    lines = []
    if counter_named(gift.name):  # there is no limit to supplies or Waxbits
        carrier = carriers[0]
        lines.append(f"{carrier.name}: {pack.receive(turn, carrier, Wanted(gift.name, rolled.total))}")
        return Harvest(rolled, lines)

    left = rolled.total
    for carrier in carriers:
        share = min(left, carrier.room_for(gift.name))
        if share:
            stowed = pack.stow(carrier, pack.more_of_resource(carrier, gift.name, share))
            lines.append(f"{carrier.name}: {stowed}")
            turn.note(Gained(who=carrier.id, thing=gift.name, count=share))
            left -= share
    if left:
        lines.append(f"{left} left behind: a mouse carries {MOST_OF_A_RESOURCE} at most.")
    return Harvest(rolled, lines)
