"""What /help says about Winter's Bones."""

import tomllib
from functools import cache
from importlib.resources import files

from bot.common.tables.lookup import find_table
from bot.core import limits, names
from bot.core.tables.table import STARTER, Table
from bot.core.text import bold, clip, code, plural
from bot.core.turn import Turn
from bot.games.winters_bones.characters.deep import Ageing
from bot.games.winters_bones.gear.starting_gear import FreeGear
from bot.games.winters_bones.state.callings import CALLINGS
from bot.games.winters_bones.state.mouse import Mouse
from bot.games.winters_bones.state.world import Calendar, Land, WorldMap, whereabouts
from bot.games.winters_bones.tables import starter_table
from bot.games.winters_bones.wares import SOLD_IN, Ware, ware_in


def topics(turn: Turn | None = None) -> dict[str, str]:
    """The rules, gear, treasures and buildings, by topic. Outside a campaign, the starter tables are used."""
    text_by_topic = _calling_topics() | _read_topics("topics.toml") | _read_topics("buttons.toml")
    descriptions = [
        *_gear_descriptions(_table_in_use(turn, "gear")),
        *_row_descriptions(_table_in_use(turn, "treasure"), "A treasure."),
        *_row_descriptions(_table_in_use(turn, "buildings"), "A building."),
    ]
    # Gear that is named like a rule, as Supplies is, joins the rule's topic.
    spellings = {names.fold(topic): topic for topic in text_by_topic}
    for name, description in descriptions:
        topic = spellings.setdefault(names.fold(name), name)
        if topic in text_by_topic:
            text_by_topic[topic] += f"\n{description}"
        else:
            text_by_topic[topic] = description
    return text_by_topic


def _table_in_use(turn: Turn | None, name: str) -> Table:
    if turn is not None:
        return find_table(turn, name)
    return starter_table(name)


def _gear_descriptions(gear_list: Table) -> list[tuple[str, str]]:
    """The name and the description of each piece of gear. A secret list has none."""
    if gear_list.secret:
        return []
    wares = [ware_in(row) for row in gear_list.rows]
    return [(ware.name, _describe_gear(ware, from_starter_table=gear_list.starter)) for ware in wares]


def _row_descriptions(table: Table, opening: str) -> list[tuple[str, str]]:
    """The name and the description of each row that has an `about` column. A secret table has none."""
    if table.secret:
        return []
    descriptions = []
    for row in table.rows:
        about = row.extra.get("about", "").strip()
        if not about:
            continue
        description = f"{opening} {clip(about, limits.NOTE)}"
        if table.starter:
            description += f" (From a {STARTER}.)"
        descriptions.append((clip(row.result, limits.NAME), description))
    return descriptions


def _describe_gear(ware: Ware, *, from_starter_table: bool) -> str:
    price = "Priced by the GM"
    if ware.price is not None:
        price = plural(ware.price, "Waxbit")
    if ware.consumed:
        wear = "Consumed on use"
    elif ware.breaks:
        wear = "Breaks on a 1 on d6"
    else:
        wear = "Never breaks"
    description = f"{price}; {ware.rarity}, so sold in {SOLD_IN[ware.rarity]}. {wear}."
    if ware.damage:
        description += f" Deals {ware.damage} damage."
    if ware.adds_slots:
        description += f" Adds {plural(ware.adds_slots, 'slot')} while it is carried."
    if ware.about:
        description = f"{ware.about}\n{description}"
    if from_starter_table:
        description += f" (From a {STARTER}.)"
    return description


def _calling_topics() -> dict[str, str]:
    text_by_topic = {}
    for calling in CALLINGS.values():
        knack = calling.knack
        coup = calling.coup
        text_by_topic[calling.name] = (
            f"{calling.about} +1 {calling.bonus}.\n"
            f"Knack: {bold(knack.name)}. {knack.text}\n"
            f"Coup De Grâce, once a day: {bold(coup.name)}. {coup.text}"
        )
        text_by_topic[knack.name] = f"The {calling.name}'s Knack, used with /calling knack. {knack.text}"
        text_by_topic[coup.name] = (
            f"The {calling.name}'s Coup De Grâce, used once a day with /calling coup. {coup.text}"
        )
    return text_by_topic


@cache
def _read_topics(file_name: str) -> dict[str, str]:
    return tomllib.loads((files(__package__) / file_name).read_text("utf-8"))


def next_steps(turn: Turn, mouse: Mouse | None) -> list[str]:
    """What `/help` suggests, most pressing first."""
    steps = []
    has_begun = turn.campaign.one(Calendar).rolled
    if turn.is_gm and not has_begun:
        steps += _steps_to_begin(turn)
    if mouse is None:
        steps.append(f"{code('/travel')} moves the party, and {code('/day')} lets time pass.")
    else:
        steps += _steps_for_mouse(turn, mouse)
    if turn.is_gm and has_begun:
        steps.append(
            f"{code('/pending')} has your GM notes: encounters, harbingers and what is hidden nearby."
        )
        steps.append(f"{code('/season')} rolls the next season.")
    return steps


def _steps_to_begin(turn: Turn) -> list[str]:
    steps = []
    if not turn.campaign.one(WorldMap).hexes:
        steps.append(f"{code('/map generate')} lays out a world, or you can play without a map.")
    steps.append(f"{code('/season')} rolls the first summer.")
    return steps


def _steps_for_mouse(turn: Turn, mouse: Mouse) -> list[str]:
    steps = []
    if FreeGear.owed_to(turn, mouse):
        steps.append(f"{mouse.name} has free gear to choose, on the {code('/sheet')}.")
    if Ageing.owed_to(turn, mouse):
        steps.append(f"{mouse.name} has yet to age. The button is on the {code('/sheet')}.")
    if not mouse.supplies:
        steps.append(f"Buy supplies with {code('/shop')} before you set out: each hex costs one.")
    here = whereabouts(turn, mouse.group)
    # With no map, `here` and every Gift's hex are None, so any Gift is within reach.
    if any(gift.hex == here for gift in turn.campaign.one(Land).gifts):
        steps.append(f"There is a Gift to {code('/gather')}.")
    if mouse.resolve < mouse.max_resolve or mouse.conditions:
        steps.append(f"{code('/camp')} restores Resolve and heals a condition.")
    steps.append(f"{code('/save')} when the GM calls for it, and {code('/travel')} to move on.")
    return steps


def urgent(turn: Turn, mouse: Mouse) -> list[str]:
    """The advice that comes before all other steps, for a mouse with no Resolve left."""
    if mouse.resolve:
        return []
    return [
        f"{mouse.name} has no Resolve left, and the GM says what that means. {code('/heal')} restores some."
    ]
