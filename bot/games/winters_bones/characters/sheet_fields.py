"""The values that `/character set` corrects."""

from bot.core import fields, limits, numerals
from bot.core.fields import Field
from bot.core.refusal import Refusal
from bot.core.text import code, plural, tidy
from bot.core.turn import Turn
from bot.games.winters_bones.characters.resolve import CONDITIONS
from bot.games.winters_bones.state.callings import CALLINGS
from bot.games.winters_bones.state.mouse import MOST_EXTRA, MOST_RESOLVE, Mouse
from bot.games.winters_bones.state.skills import HIGHEST_RATING, LOWEST_RATING, SKILLS, half_rounded_up
from bot.games.winters_bones.state.world import require_map, today


def mouse_fields(turn: Turn, mouse: Mouse) -> list[Field]:
    def cap_resolve() -> None:
        mouse.resolve = min(mouse.resolve, mouse.max_resolve)

    usual_slots = half_rounded_up(mouse.strength) + mouse.slots_from_bags
    usual_movement = half_rounded_up(mouse.dexterity)
    skill_fields = [
        fields.number(skill, mouse, attribute, LOWEST_RATING, HIGHEST_RATING)
        for skill, attribute in SKILLS.items()
    ]
    return [
        fields.number("Resolve", mouse, "resolve", 0, lambda: mouse.max_resolve),
        fields.number("Max Resolve", mouse, "max_resolve", 1, MOST_RESOLVE, then=cap_resolve),
        fields.number("Supplies", mouse, "supplies"),
        fields.number("Waxbits", mouse, "waxbits", aliases=["bits"]),
        *skill_fields,
        fields.words("Conditions", mouse, "conditions", CONDITIONS),
        fields.flag("Banked success", mouse, "banked", aliases=["banked"]),
        fields.flag("Tool ready", mouse, "has_tool"),
        fields.choice("Calling", mouse, "calling", list(CALLINGS)),
        fields.text("Description", mouse, "description"),
        _marks_field(mouse),
        _derived_field("Slots", mouse, "extra_slots", total=mouse.slots, usual=usual_slots),
        _derived_field("Movement", mouse, "extra_movement", total=mouse.movement, usual=usual_movement),
        fields.number("Winters", mouse, "winters"),
        _done_today_field(turn, "Knack used", mouse, "knack_day"),
        _done_today_field(turn, "Coup used", mouse, "coup_day"),
        _done_today_field(turn, "Camped", mouse, "camp_day"),
        _done_today_field(turn, "Rested", mouse, "rest_day"),
        _done_today_field(turn, "Costly craft", mouse, "craft_day"),
        _hex_list_field(turn, "Hexes visited", mouse, "trodden"),
        _hex_list_field(turn, "Echoes faced", mouse, "echoes_faced"),
        _grave_field(turn, mouse),
    ]


def _grave_field(turn: Turn, mouse: Mouse) -> Field:
    def put(typed: str) -> None:
        if fields.means_nothing(typed):
            mouse.grave = None
        elif mouse.status != "dead":
            raise Refusal(f"{mouse.name} is not dead, and so has no grave.")
        else:
            mouse.grave = require_map(turn).named(typed)

    return Field("Grave", lambda: mouse.grave or "none", put)


def _marks_field(mouse: Mouse) -> Field:
    """The marks of the Deep. `none` clears the marks, `-2` removes the second, and other text adds a mark."""

    def put(typed: str) -> None:
        removals = [f"-{number}" for number in range(1, len(mouse.touched) + 1)]
        figure = numerals.figure(typed)
        if fields.means_nothing(typed):
            mouse.touched = []
        elif figure in removals:
            del mouse.touched[removals.index(figure)]
        elif typed.strip().startswith("-"):
            raise Refusal(f"To remove a mark, give its number on the {code('/sheet')}, as in -1.")
        else:
            mouse.touched.append(tidy(typed.strip().removeprefix("+"), "A mark of the Deep", limits.NOTE))

    return Field("Touched by the Deep", lambda: plural(len(mouse.touched), "mark"), put)


def _derived_field(name: str, mouse: Mouse, extra_attribute: str, *, total: int, usual: int) -> Field:
    """Slots or movement. The sheet keeps the difference from `usual`, so ageing and bags still count."""
    edited = {"total": total}  # the sheet has no attribute for the total, so the field edits this copy

    def store_difference() -> None:
        setattr(mouse, extra_attribute, edited["total"] - usual)

    return fields.number(name, edited, "total", 0, MOST_EXTRA, then=store_difference)


def _done_today_field(turn: Turn, name: str, mouse: Mouse, attribute: str) -> Field:
    """A yes or a no, for an attribute that holds the last day on which the mouse did something."""
    day = today(turn, mouse.group)

    def shown() -> str:
        return "yes" if getattr(mouse, attribute) == day else "no"

    def put(typed: str) -> None:
        if fields.yes_or_no(typed, name):
            setattr(mouse, attribute, day)
        else:
            setattr(mouse, attribute, None)

    return Field(name, shown, put, values=("yes", "no"))


def _hex_list_field(turn: Turn, name: str, mouse: Mouse, attribute: str) -> Field:
    """A list of hexes. `C4, C5` replaces the list, and `+C4` or `-C4` adds or removes a hex."""

    def put(typed: str) -> None:
        hexes, edits = fields.list_edits(typed, getattr(mouse, attribute))
        for removing, typed_hex in edits:
            hex_name = require_map(turn).named(typed_hex)
            hexes = [other for other in hexes if other != hex_name]
            if not removing:
                hexes.append(hex_name)
        setattr(mouse, attribute, hexes)

    return Field(name, lambda: ", ".join(getattr(mouse, attribute)) or "none", put)
