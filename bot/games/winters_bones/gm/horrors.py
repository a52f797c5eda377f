"""Placing, moving, correcting and removing Horrors. A card about a Horror is secret until it is revealed.

A Horror is a monster of winter. It is "below" until the players have met all its harbingers, which are
warning signs that come some days apart. The Horror has then surfaced, and can move.
"""

import math

from bot.common.tables.lookup import find_table
from bot.core import fields, limits, names
from bot.core.card import Card, Tone
from bot.core.events import HarbingerShown, HorrorGone, HorrorRevealed
from bot.core.fields import Field, is_addition
from bot.core.refusal import Refusal
from bot.core.tables.table import Row
from bot.core.text import clip, code, listing, plural, tidy, unstopped
from bot.core.turn import Turn
from bot.games.winters_bones.dice import roll
from bot.games.winters_bones.gm.horror_dossier import dossier, heading
from bot.games.winters_bones.state.hexes import centre, distance
from bot.games.winters_bones.state.omens import map_under_omen
from bot.games.winters_bones.state.secrets import MOST_HORRORS, Horror, Secrets
from bot.games.winters_bones.state.world import (
    LAST_DAY,
    Calendar,
    Land,
    WorldMap,
    at_random,
    present_groups,
    require_map,
    today,
)
from bot.games.winters_bones.tables import harbingers_in

_SEE_THE_LIST = f"{code('/horror list')} shows them."


# Finding a Horror


def gm_secrets(turn: Turn) -> Secrets:
    """The secrets, or a refusal if the actor is not a GM."""
    turn.require_gm("see or direct the Horrors")
    return turn.campaign.one(Secrets)


def bestiary(turn: Turn) -> dict[str, Row]:
    """The rows of the horrors table, by the Horror's name."""
    return {row.result: row for row in find_table(turn, "horrors").rows}


def find_horror(turn: Turn, typed: str) -> Horror:
    return names.resolve(typed, _horrors_to_search(turn, typed), "Horror", _SEE_THE_LIST)


def _horrors_to_search(turn: Turn, typed: str) -> dict[str, Horror]:
    """The Horrors by label. `Wyrm #2` still finds its Horror after the other Wyrm has gone."""
    secrets = gm_secrets(turn)
    numbered = {f"{horror.name} #{horror.number}": horror for horror in secrets.horrors}
    if any(names.fold(typed) == names.fold(label) for label in numbered):
        return numbered
    return secrets.horrors_by_label


# A Horror's coming and going


def add_horror(turn: Turn, name: str, typed_hex: str | None = None, harbingers: str | None = None) -> Card:
    if len(gm_secrets(turn).horrors) >= MOST_HORRORS:
        raise Refusal(f"A campaign can hold {MOST_HORRORS} Horrors. Make room with {code('/horror remove')}.")
    hex_name = None
    if typed_hex:
        hex_name = require_map(turn).named(typed_hex)
    name = tidy(unstopped(name))
    listed_names = names.matches(name, bestiary(turn))
    if listed_names:
        name = names.choose(name, listed_names, "Horror")

    horror = awaken(turn, name, hex_name, harbingers)
    return Card(
        "Horror added",
        dossier(turn, horror),
        outcome=heading(turn, horror),
        working=[f"Days between harbingers: d6 [{horror.interval}]"],
        tone=Tone.SECRET,
        secret=True,
    )


def awaken(turn: Turn, name: str, hex_name: str | None = None, harbingers: str | None = None) -> Horror:
    """Place a Horror, at random unless a hex is given, and roll the days between its harbingers.

    A Horror that is in the horrors table takes its description, and by default its harbingers, from there.
    """
    rows = bestiary(turn)
    listed_name = names.in_full(name, rows)
    columns = {}
    if listed_name:
        name = listed_name
        columns = rows[listed_name].extra
    if harbingers is None:
        harbingers = columns.get("harbingers", "")

    world = turn.campaign.one(WorldMap)
    if hex_name is None and world.hexes:
        hex_name = at_random(turn.dice, world.grid.names)
    interval = roll(turn, 1, 6).total

    secrets = turn.campaign.one(Secrets)
    secrets.horrors_risen += 1
    horror = Horror(
        number=secrets.horrors_risen,
        name=tidy(name),
        description=clip(columns.get("description", ""), limits.NOTE),
        hex=hex_name,
        harbingers=harbingers_in(harbingers),
        interval=interval,
        due=today(turn) + interval,
    )
    secrets.horrors.append(horror)
    return horror


def trigger_harbinger(turn: Turn, horror: Horror) -> Card:
    """Tell the players the next harbinger. The card gives neither the Horror's name nor how near it is."""
    harbinger = horror.harbingers[horror.triggered]
    horror.triggered += 1
    # The next interval runs from today if this harbinger is early, and from its due day if it is late.
    horror.due = min(horror.due, today(turn)) + horror.interval
    turn.note(HarbingerShown(sign=harbinger))
    return Card("A harbinger", [harbinger], tone=Tone.COLD)


def reveal(turn: Turn, horror: Horror) -> Card:
    horror.revealed = True
    turn.note(HorrorRevealed(name=horror.name))
    lines = [horror.description]
    if horror.hex:
        lines.append(f"It is at {horror.hex}.")
    return Card(f"A Horror · {horror.name}", lines, tone=Tone.BAD, discreet=True)


def move_horror(turn: Turn, name: str, to: str) -> Card:
    horror = find_horror(turn, name)
    world = require_map(turn)
    start = horror.hex
    end = world.named_from(start, to)
    advice = f"To put it anywhere, use {code('/horror set')} with the field hex."
    if not horror.surfaced:
        raise Refusal(f"{horror.name} cannot move until its last harbinger has triggered. {advice}")
    if start and distance(start, end) != 1:
        adjacent = listing(world.grid.neighbours(start).values(), "or")
        raise Refusal(f"A Horror moves one adjacent hex a day: from {start}, that is {adjacent}. {advice}")
    return _step(turn, horror, end)


def nearest_prey(turn: Turn, horror: Horror) -> str | None:
    """The hex of the group that is nearest to a Horror. None if the Horror has no step to take toward it."""
    horror_hex = horror.hex
    if horror_hex is None or not horror.surfaced:
        return None
    camps = turn.campaign.one(Land).camps
    group_hexes = [camps[group] for group in present_groups(turn) if group in camps]
    if not group_hexes or horror_hex in group_hexes:
        return None
    return min(group_hexes, key=lambda hex_name: distance(horror_hex, hex_name))


def step_toward(turn: Turn, horror: Horror, start: str, prey_hex: str) -> Card:
    """Move a Horror one hex from `start`, as straight toward `prey_hex` as the hexes allow."""
    neighbours = require_map(turn).grid.neighbours(start).values()
    nearer = [there for there in neighbours if distance(there, prey_hex) < distance(start, prey_hex)]
    end = min(nearer, key=lambda there: math.dist(centre(there), centre(prey_hex)))
    card = _step(turn, horror, end)
    if end == prey_hex:
        card.lines.insert(1, "It has reached the mice.")
    else:
        card.lines.insert(1, f"It is {plural(distance(end, prey_hex), 'hex', 'hexes')} from the mice.")
    return card


def _step(turn: Turn, horror: Horror, end: str) -> Card:
    lines = [f"{horror.hex or 'Off the map'} → {map_under_omen(turn).label(end)}"]
    if horror.moved == today(turn):
        lines.append("It has moved today already. Most Horrors go one hex a day.")
    horror.hex = end
    horror.moved = today(turn)
    return Card(f"{horror.name} moves", lines, tone=Tone.BAD, secret=not horror.revealed, discreet=True)


def remove_horror(turn: Turn, name: str) -> Card:
    horror = names.exactly(name, _horrors_to_search(turn, name), "Horror", _SEE_THE_LIST)
    return dismiss(turn, horror)


def dismiss(turn: Turn, horror: Horror) -> Card:
    turn.campaign.one(Secrets).horrors.remove(horror)
    if horror.revealed:
        turn.note(HorrorGone(name=horror.name))
    return Card(
        f"{horror.name} is gone", ["It troubles the land no more."], secret=not horror.revealed, discreet=True
    )


# Correcting a Horror


def set_horror(turn: Turn, name: str, field: str, value: str | None, by: int | None = None) -> Card:
    horror = find_horror(turn, name)
    was_revealed = horror.revealed
    line = fields.set_field(horror_fields(turn, horror), field, value, by)
    if horror.revealed and not was_revealed:
        return reveal(turn, horror)
    return Card(f"Horror · {horror.name}", [line], tone=Tone.SECRET, secret=True)


def horror_fields(turn: Turn, horror: Horror) -> list[Field]:
    return [
        fields.flag("Revealed", horror, "revealed"),
        _hex_field(turn, horror),
        _surfaced_field(horror),
        fields.text("Name", horror, "name", limits.NAME, required=True),
        fields.text("Description", horror, "description"),
        _harbingers_field(horror),
        fields.number("Triggered", horror, "triggered", 0, len(horror.harbingers)),
        _interval_field(horror),
        _due_day_field(turn, horror),
    ]


def _hex_field(turn: Turn, horror: Horror) -> Field:
    def set_hex(typed: str) -> None:
        if fields.means_nothing(typed):
            horror.hex = None
        else:
            horror.hex = require_map(turn).named(typed)

    return Field("Hex", lambda: horror.hex or "none", set_hex)


def _surfaced_field(horror: Horror) -> Field:
    """The Surfaced field of a Horror, which takes `yes` or `no`.

    A Horror has surfaced when all its harbingers have triggered. So `yes` marks every harbinger as triggered,
    and `no` leaves at least the last harbinger still to come.
    """

    def shown() -> str:
        if horror.surfaced:
            return "yes"
        return "no"

    def set_surfaced(typed: str) -> None:
        if fields.yes_or_no(typed, "Surfaced"):
            horror.triggered = len(horror.harbingers)
        elif not horror.harbingers:
            raise Refusal(f"Only harbingers hold a Horror below. Give {horror.name} some first.")
        else:
            horror.triggered = min(horror.triggered, len(horror.harbingers) - 1)

    return Field("Surfaced", shown, set_surfaced, values=("yes", "no"))


def _harbingers_field(horror: Horror) -> Field:
    """Text that starts with `+` adds harbingers. Any other text replaces the Horror's harbingers."""

    def set_harbingers(typed: str) -> None:
        text = typed.strip()
        if is_addition(text):
            horror.harbingers += harbingers_in(text[1:])
        else:
            horror.harbingers = harbingers_in(text)
        horror.triggered = min(horror.triggered, len(horror.harbingers))

    return Field("Harbingers", lambda: "; ".join(horror.harbingers) or "none", set_harbingers)


def _interval_field(horror: Horror) -> Field:
    """The Interval field, which is the number of days between a Horror's harbingers.

    Changing the interval moves the day on which the next harbinger is due. The days that have already passed
    count towards the new interval.
    """
    start_day = horror.due - horror.interval

    def reschedule() -> None:
        horror.due = start_day + horror.interval

    return fields.number("Interval", horror, "interval", 1, 99, then=reschedule)


def _due_day_field(turn: Turn, horror: Horror) -> Field:
    """The day of the season on which the Horror's next harbinger is due."""
    calendar = turn.campaign.one(Calendar)
    typed = {"day": calendar.day_of_season(horror.due)}

    def set_due_day() -> None:
        horror.due = calendar.stored_day(typed["day"])

    return fields.number("Due day", typed, "day", 1, LAST_DAY, then=set_due_day)
