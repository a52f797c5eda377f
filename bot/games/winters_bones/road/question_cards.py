"""The cards of the questions that a group may have to settle before it takes another step."""

from bot.common.panels import waiting_line
from bot.common.party import group_title
from bot.core.card import Card, Control, Tone, options_of
from bot.core.prompt import Prompt
from bot.core.text import listing, plural
from bot.core.turn import Turn
from bot.games.winters_bones.cards import lines_by_change
from bot.games.winters_bones.road.crossing_gear import gear_for
from bot.games.winters_bones.road.itinerary import Itinerary
from bot.games.winters_bones.road.route import terrain_of
from bot.games.winters_bones.road.route_card import describe_costs
from bot.games.winters_bones.state.omens import omen_reminder
from bot.games.winters_bones.state.world import WorldMap

_MOST_GEAR_BUTTONS = 3  # more items than this go in a menu
_MOST_SUCCESS_BUTTONS = 2  # more banked successes than this go in a menu


def crossing_card(turn: Turn, question: Prompt, itinerary: Itinerary, terrain: str) -> Card:
    card = Card(
        group_title("Difficult terrain", itinerary.group),
        [_describe_the_way(turn, itinerary, terrain)],
        footer=omen_reminder(turn, "travel"),
    )
    gear_controls = _gear_controls(turn, question, itinerary, terrain)
    if gear_controls:
        card.lines.append("Gear spares the save, and may break in each hex.")
        card.hint = "An item's owner chooses whether to risk it, and the GM judges whether it suits."
    success_controls = _success_controls(turn, question, itinerary)
    if success_controls:
        card.lines.append("A banked success passes one save.")
    card.controls = [
        *gear_controls,
        *success_controls,
        question.button("Roll Pathfinding", "save"),
        question.button("Cancel", "cancel", "secondary"),
    ]
    return card


def _describe_the_way(turn: Turn, itinerary: Itinerary, terrain: str) -> str:
    """`The way crosses marsh at C4 and C3.`"""
    world = turn.campaign.one(WorldMap)
    days = itinerary.difficult_days(turn)
    if not world.hexes:
        return f"The going is difficult for {plural(len(days), 'day')}."
    hex_names = [hex_name for hex_name in days if hex_name and terrain_of(world, hex_name) == terrain]
    return f"The way crosses {terrain} at {listing(dict.fromkeys(hex_names))}."


def _gear_controls(turn: Turn, question: Prompt, itinerary: Itinerary, terrain: str) -> list[Control]:
    labels_by_id = {}
    for owner, item in gear_for(itinerary.mice(turn), terrain):
        labels_by_id[item.id] = f"{owner.label_of(item)} ({owner.name})"
    if len(labels_by_id) > _MOST_GEAR_BUTTONS:
        return [question.menu("Cross with…", "use", options_of(labels_by_id))]
    return [
        question.button(f"Cross with {label}", f"use:{item_id}", "success")
        for item_id, label in labels_by_id.items()
    ]


def _success_controls(turn: Turn, question: Prompt, itinerary: Itinerary) -> list[Control]:
    names_by_id = {mouse.id: mouse.name for mouse in itinerary.mice_with_a_success(turn)}
    if len(names_by_id) > _MOST_SUCCESS_BUTTONS:
        return [question.menu("Banked success", "spend", options_of(names_by_id))]
    return [
        question.button(f"Banked success ({name})", f"spend:{mouse_id}", "success")
        for mouse_id, name in names_by_id.items()
    ]


def shortfall_card(turn: Turn, question: Prompt, itinerary: Itinerary) -> Card:
    way = "The way"
    destination = itinerary.route(turn)[-1]
    if destination:
        way += f" to {destination}"
    lines = [f"{way} takes {describe_costs(itinerary.costs(turn))}."]
    lines += lines_by_change((mouse.name, f"Supplies {mouse.supplies}") for mouse in itinerary.mice(turn))

    go_button = question.button("Go without sharing", "alone", "danger")
    givers = itinerary.givers(turn)
    if givers:
        lines.append(f"{listing(giver.name for giver in givers)} will share, but that may not be enough.")
        go_button = question.button("Go with what is shared", "enough", "danger")
    lines.append(waiting_line([mouse.name for mouse in itinerary.yet_to_share(turn)], "share", "or"))
    return Card(
        group_title("Short of supplies", itinerary.group),
        lines,
        footer="A mouse takes d6 damage for each hex that it cannot pay for.",
        hint="The answer holds for the whole journey.",
        tone=Tone.MIXED,
        controls=[
            question.button("Share and go", "share", "success"),
            go_button,
            question.button("Cancel", "cancel", "secondary"),
        ],
    )
