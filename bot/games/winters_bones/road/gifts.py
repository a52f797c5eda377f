"""Summer's Gifts: placing them, and gathering them."""

from bot.core import names
from bot.core.card import GM_NOTES, Card, Tone
from bot.core.events import Gained
from bot.core.refusal import Refusal
from bot.core.text import change, code, listing, split_list, tidy, unstopped
from bot.core.turn import Turn
from bot.games.winters_bones.dice import roll
from bot.games.winters_bones.gear.item_names import counter_named
from bot.games.winters_bones.gear.pack import more_of_resource, shift, stow
from bot.games.winters_bones.road.days import catching_up, spend_days
from bot.games.winters_bones.state.hexes import read_hex_name
from bot.games.winters_bones.state.item import MOST_OF_A_RESOURCE
from bot.games.winters_bones.state.mouse import Mouse
from bot.games.winters_bones.state.world import (
    MOUSEPOWER,
    Calendar,
    Gift,
    Hex,
    Land,
    WorldMap,
    at_random,
    require_whereabouts,
    usual_group,
)
from bot.games.winters_bones.tables import resources

_A_SLIP = 85  # how like a known name a new company's may not be, out of 100
_MUSTERS_SHOWN = 12


def scatter_gifts(turn: Turn) -> None:
    """Give each Gift that has no hex one of its own, in the wild and on dry land where there is any."""
    world, gifts = turn.campaign.one(WorldMap), turn.campaign.one(Land).gifts
    for gift in gifts:
        if world.hexes and gift.hex is None:
            taken = {other.hex for other in gifts}
            free = [at for at in world.grid.names if at not in taken]
            wild = [
                at for at in free if not world.hexes[at].settlement and world.hexes[at].terrain != "water"
            ]
            gift.hex = at_random(turn.dice, wild or free)


def list_gifts(turn: Turn, wanted: list[str]) -> None:
    """Make these the Gifts. One that is there already keeps its hex."""
    land, gifts = turn.campaign.one(Land), []
    for name in wanted:
        old = next((gift for gift in land.gifts if gift.name == name), None)
        if old:
            land.gifts.remove(old)
        gifts.append(old or Gift(name=name))
    land.gifts = gifts
    scatter_gifts(turn)


def how_to_place(turn: Turn) -> str:
    return code("/map set gift" if turn.campaign.one(WorldMap).hexes else "/game set gifts")


def gather(
    turn: Turn, character: str | None = None, to: str | None = None, gift_name: str | None = None
) -> Card:
    """`to` is the settlement or company for Mousepower, and otherwise the mouse that carries first."""
    gatherer, group = _gatherer(turn, character)
    mice = sorted(turn.members(Mouse, group), key=lambda mouse: mouse is not gatherer)
    if turn.campaign.one(Calendar).season == "winter":
        raise Refusal("Gifts are gone once winter begins. Next summer brings more.")
    gift = _within_reach(turn, group, gift_name)
    turn.subjects.update(mouse.id for mouse in mice)
    lines = _muster(turn, to) if names.same(gift.name, MOUSEPOWER) else _harvest(turn, mice, gift, to)
    turn.campaign.one(Land).gifts.remove(gift)
    day = spend_days(turn, group)
    return Card(
        f"Gather · {gift.label}",
        [*lines, change("Day", day - 1, day)],
        footer=catching_up(turn, group),
        tone=Tone.WARM,
        controls=[GM_NOTES],
    )


def _gatherer(turn: Turn, character: str | None) -> tuple[Mouse | None, str]:
    """Who gathers, and their group. A GM need name nobody."""
    if character or turn.own(Mouse):
        mouse = turn.controlled_character(Mouse, character)
        return mouse, turn.group(mouse.group)
    return None, usual_group(turn)


def takers(turn: Turn, character: str | None, gift_name: str | None) -> list[str]:
    """What `to` can be for the Gift at hand."""
    _, group = _gatherer(turn, character)
    if names.same(_within_reach(turn, group, gift_name).name, MOUSEPOWER):
        return _musters(turn)
    return [mouse.name for mouse in turn.members(Mouse, group)]


def _within_reach(turn: Turn, group: str, typed: str | None) -> Gift:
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
    if turn.campaign.one(WorldMap).hexes:
        here = require_whereabouts(turn, group)
        if all(gift.hex != here for gift in gifts):
            raise Refusal(f"There is no Gift in {here}. There is {listing(gift.label for gift in gifts)}.")
        gifts = [gift for gift in gifts if gift.hex == here]
    kinds = {gift.name: gift for gift in gifts}
    if typed is None and len(kinds) > 1:
        raise Refusal(f"Say which with {code('gift')}: {listing(kinds, 'or')}.")
    if typed and (known := names.in_full(typed, [*kinds, *resources(turn)])) and known not in kinds:
        raise Refusal(f"There is no Gift of {known} to gather here, only {listing(kinds)}.")
    return names.resolve(typed, kinds, "Gift") if typed else gifts[0]


def _harvest(turn: Turn, mice: list[Mouse], gift: Gift, to: str | None) -> list[str]:
    first = names.resolve(to, {mouse.name: mouse for mouse in mice}, "mouse in this group") if to else None
    mice = sorted(mice, key=lambda mouse: mouse is not first)
    rolled = roll(turn, 1, 8)
    left, lines = rolled.total, [f"{gift.name}: {rolled}"]
    if counter := counter_named(gift.name):
        turn.note(Gained(who=mice[0].id, thing=counter, count=left))
        return [*lines, f"{mice[0].name}: {shift(mice[0], counter, left)}"]
    for mouse in mice:
        if share := min(left, mouse.room_for(gift.name)):
            lines.append(f"{mouse.name}: {stow(mouse, more_of_resource(mouse, gift.name, share))}")
            turn.note(Gained(who=mouse.id, thing=gift.name, count=share))
            left -= share
    return [*lines, f"{left} left behind: a mouse carries {MOST_OF_A_RESOURCE} at most." if left else ""]


def _settlements(turn: Turn) -> dict[str, Hex]:
    hexes = turn.campaign.one(WorldMap).hexes
    return {f"{land.name} ({at})" if land.name else at: land for at, land in hexes.items() if land.settlement}


def _musters(turn: Turn) -> list[str]:
    """Wherever Mousepower can go."""
    return [*turn.campaign.one(Land).companies, *_settlements(turn)]


def _muster_named(turn: Turn, typed: str) -> str:
    """One of `_musters`, or else the name of a new company."""
    name, known = tidy(" ".join(split_list(unstopped(typed)))), {label: label for label in _musters(turn)}
    world, towns = turn.campaign.one(WorldMap), _settlements(turn)
    if found := names.in_full(name, known):
        return found
    if called := [label for label, land in towns.items() if land.name and names.spells(name, land.name)]:
        return called[0] if len(called) == 1 else names.choose(name, called, "settlement")
    if (at := read_hex_name(name, alone=True)) in world.hexes:
        if found := next((label for label, land in towns.items() if land is world.hexes[at]), None):
            return found
        raise Refusal(f"There is no settlement at {at}. {_where_to(turn)}")
    if mouse := names.in_full(name, [mouse.name for mouse in turn.campaign.all(Mouse)]):
        raise Refusal(f"{mouse} is one mouse, and cannot carry Mousepower. {_where_to(turn)}")
    spellings = {land.name: label for label, land in towns.items() if land.name} | known
    if not names.matches(name, known) and (close := names.near(name, spellings, _A_SLIP)):
        raise Refusal(f"Did you mean {spellings[close[0]]}? A new company needs a more distinct name.")
    return names.choose(name, known, "settlement or company") if names.matches(name, known) else name


def _where_to(turn: Turn) -> str:
    known = f" There is {listing(_musters(turn)[:_MUSTERS_SHOWN])}." if _musters(turn) else ""
    return (
        f"Mousepower joins a settlement or a company. Name it in {code('to')}; "
        f"a new name forms a company.{known}"
    )


def _muster(turn: Turn, to: str | None) -> list[str]:
    if to is None:
        raise Refusal(_where_to(turn))
    companies, towns, name = turn.campaign.one(Land).companies, _settlements(turn), _muster_named(turn, to)
    rolled = roll(turn, 1, 20)
    turn.note(Gained(thing=MOUSEPOWER, count=rolled.total))
    if town := towns.get(name):
        before, town.mousepower = town.mousepower, town.mousepower + rolled.total
        call = "It should be a settlement that the players control."
    else:
        before = companies.get(name, 0)
        call = "" if name in companies else "A new company: the GM says whether it holds together."
        companies[name] = before + rolled.total
    return [f"Mice gathered: {rolled}", f"{name}: {change(MOUSEPOWER, before, before + rolled.total)}", call]
