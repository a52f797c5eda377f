"""Gifts of Mousepower, whose willing mice join a settlement or a company."""

from typing import NamedTuple

from bot.core import names
from bot.core.events import EARNED, Gained
from bot.core.refusal import Refusal
from bot.core.text import change, code, listing, split_list, tidy, unstopped
from bot.core.turn import Turn
from bot.games.winters_bones.dice import PlainRoll, roll
from bot.games.winters_bones.state.hexes import read_hex_name
from bot.games.winters_bones.state.mouse import Mouse
from bot.games.winters_bones.state.world import MOUSEPOWER, Hex, Land, WorldMap

_TYPO_SCORE = 85  # out of 100: a new company's name that is this much like a known name is taken for a typo
_DESTINATIONS_SHOWN = 12


class Harvest(NamedTuple):
    """What a Gift of any kind yielded."""

    rolled: PlainRoll
    lines: list[str]  # where the yield went


def destinations(turn: Turn) -> list[str]:
    """The companies and settlements that Mousepower can join."""
    return [*turn.campaign.one(Land).companies, *_settlements(turn)]


def gather_mousepower(turn: Turn, typed_destination: str | None) -> Harvest:
    if typed_destination is None:
        raise Refusal(_how_to_name_a_destination(turn))
    destination = _destination_named(turn, typed_destination)
    rolled = roll(turn, 1, 20)
    turn.note(Gained(thing=MOUSEPOWER, count=rolled.total, how=EARNED))

    settlement = _settlements(turn).get(destination)
    companies = turn.campaign.one(Land).companies
    remark = ""
    if settlement:
        before = settlement.mousepower
        settlement.mousepower += rolled.total
        remark = "It should be a settlement that the players control."
    else:
        if destination not in companies:
            remark = "A new company: the GM says whether it holds together."
        before = companies.get(destination, 0)
        companies[destination] = before + rolled.total
    return Harvest(rolled, [f"{destination}: {change(MOUSEPOWER, before, before + rolled.total)}", remark])


def _settlement_label(hex_name: str, map_hex: Hex) -> str:
    if map_hex.name:
        return f"{map_hex.name} ({hex_name})"
    return hex_name


def _settlements(turn: Turn) -> dict[str, Hex]:
    """The settlements by label, such as `Home (C5)`."""
    hexes = turn.campaign.one(WorldMap).hexes
    return {
        _settlement_label(hex_name, map_hex): map_hex
        for hex_name, map_hex in hexes.items()
        if map_hex.settlement
    }


def _destination_named(turn: Turn, typed: str) -> str:
    """One of the `destinations`, or else the name of a new company."""
    # `/game set` lists companies with commas between them, so a company's name must not hold a comma.
    name = tidy(" ".join(split_list(unstopped(typed))))
    known = destinations(turn)
    named_in_full = names.in_full(name, known) or _settlement_called(turn, name) or _settlement_at(turn, name)
    if named_in_full:
        return named_in_full

    mouse_name = names.in_full(name, [mouse.name for mouse in turn.campaign.all(Mouse)])
    if mouse_name:
        raise Refusal(
            f"{mouse_name} is one mouse, and cannot carry Mousepower. {_how_to_name_a_destination(turn)}"
        )
    if names.matches(name, known):
        return names.choose(name, known, "settlement or company")
    _refuse_a_typo(turn, name)
    return name


def _settlement_called(turn: Turn, name: str) -> str | None:
    """The label of the settlement that has this whole name: `Home (C5)`, for `Home`."""
    labels = [
        label
        for label, map_hex in _settlements(turn).items()
        if map_hex.name and names.spells(name, map_hex.name)
    ]
    if not labels:
        return None
    if len(labels) == 1:
        return labels[0]
    return names.choose(name, labels, "settlement")


def _settlement_at(turn: Turn, typed: str) -> str | None:
    """The settlement in a typed hex, or None if the text is not a hex of the map."""
    hexes = turn.campaign.one(WorldMap).hexes
    hex_name = read_hex_name(typed, alone=True)
    if hex_name is None or hex_name not in hexes:
        return None
    if not hexes[hex_name].settlement:
        raise Refusal(f"There is no settlement at {hex_name}. {_how_to_name_a_destination(turn)}")
    return _settlement_label(hex_name, hexes[hex_name])


def _refuse_a_typo(turn: Turn, name: str) -> None:
    labels_by_spelling = {
        map_hex.name: label for label, map_hex in _settlements(turn).items() if map_hex.name
    }
    for label in destinations(turn):
        labels_by_spelling[label] = label
    close = names.near(name, labels_by_spelling, _TYPO_SCORE)
    if close:
        raise Refusal(
            f"Did you mean {labels_by_spelling[close[0]]}? A new company needs a more distinct name."
        )


def _how_to_name_a_destination(turn: Turn) -> str:
    advice = (
        f"Mousepower joins a settlement or a company. Name it in {code('to')}; a new name forms a company."
    )
    known = destinations(turn)
    if known:
        advice += f" There is {listing(known[:_DESTINATIONS_SHOWN])}."
    return advice
