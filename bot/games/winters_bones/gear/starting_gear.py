"""The two pieces of common gear that a new mouse has for free."""

from collections.abc import Collection, Sequence

from bot.core import names, quantities
from bot.core.card import (
    MENU_SIZE,
    Blank,
    Card,
    Choice,
    Control,
    Form,
    FormField,
    Option,
    Reply,
    Tone,
    options_of,
)
from bot.core.prompt import Answer
from bot.core.refusal import Refusal
from bot.core.text import code, plural, split_list, tidy
from bot.core.turn import Turn
from bot.games.winters_bones.gear.item_names import Wanted, counter_named
from bot.games.winters_bones.gear.pack import new_item, stow
from bot.games.winters_bones.state.mouse import MouseChoice
from bot.games.winters_bones.tables import is_public, public_wares

STARTING_GEAR = 2

_GEAR_MENUS = {"first-gear": "First piece of gear", "second-gear": "Second piece of gear"}  # labels, by key
_LONGEST_ANSWER = 130  # characters, enough for two names


def _on_offer(turn: Turn) -> list[str]:
    offered = []
    for ware in public_wares(turn):
        if ware.rarity == "common" and not ware.is_birthright and not counter_named(ware.name):
            offered.append(ware.name)
    return offered


def gear_options(turn: Turn, chosen: Collection[str] = ()) -> list[Option]:
    return options_of({name: name for name in _on_offer(turn)}, chosen)


def gear_blank(count: int, chosen: Sequence[str] = ()) -> Blank:
    """The box of a form in which one or two pieces of gear are typed."""
    label = "Two pieces of common gear"
    example = "Rope, Tent"
    if count == 1:
        label = "A piece of common gear"
        example = "Rope"
    return Blank("gear", label, ", ".join(chosen), example, most=_LONGEST_ANSWER)


def gear_fields(turn: Turn, chosen: Sequence[str]) -> list[FormField]:
    """The fields of a form that ask for a new mouse's gear: a menu for each piece, so that two can be alike.

    If the gear list is secret, or is too long for a menu, the gear is typed.
    """
    offered = _on_offer(turn)
    if not offered or len(offered) > MENU_SIZE:
        return [gear_blank(STARTING_GEAR, chosen)]
    fields: list[FormField] = []
    for index, (key, label) in enumerate(_GEAR_MENUS.items()):
        options = gear_options(turn, chosen[index : index + 1])
        fields.append(Choice(key, label, options, least=0, as_menu=True))
    return fields


def gear_in_form(turn: Turn, answer: Answer) -> list[str]:
    """The gear that was chosen or typed in the fields that `gear_fields` gives."""
    pieces = read_gear_names(turn, answer.typed.get("gear"))
    for key in _GEAR_MENUS:
        pieces += answer.chosen.get(key, [])
    return check_free_gear(turn, pieces)


def read_gear_names(turn: Turn, typed: str | None) -> list[str]:
    """A name for each piece of gear that was typed, so that `2 candles` is a candle and a candle."""
    offered = names.speller(_on_offer(turn))
    pieces = []
    for part in split_list(typed):
        quantity = quantities.read(part, offered)
        count = min(quantity.total(), STARTING_GEAR + 1)  # one piece too many is enough to be refused
        pieces += [quantity.like or quantity.name] * count  # `like` is the Rope in `50 ft rope`
    return pieces


def check_free_gear(turn: Turn, typed: Sequence[str], most: int = STARTING_GEAR) -> list[str]:
    """Check the names of some free gear, and return each name as the gear list spells it.

    While the gear list is secret, any name will do, and the GM judges whether the gear is common.
    """
    if len(typed) > most:
        raise Refusal(
            f"Only {plural(most, 'piece')} of gear can be had free. More comes from {code('/buy')}."
        )
    if is_public(turn, "gear"):
        offered = _on_offer(turn)
        return [names.choose(name, offered, "piece of common gear") for name in typed]
    for name in typed:
        if counter_named(name):
            raise Refusal(f"{counter_named(name)} are not a piece of gear.")
    return [tidy(name, "An item's name") for name in typed]


class FreeGear(MouseChoice):
    """The free gear that a mouse had not chosen when the mouse was finished."""

    kind = "winters-bones.free-gear"
    form_actions = frozenset({"written"})

    left: int  # how many pieces are still to be chosen

    @property
    def reminder(self) -> str:
        return f"⚠ Has yet to choose {plural(self.left, 'free piece')} of common gear."

    def controls(self, turn: Turn) -> list[Control]:
        """A menu of the gear. If the list is secret or too long for a menu, a button opens a form."""
        options = gear_options(turn)
        controls: list[Control] = []
        if options:
            controls.append(self.menu("Choose free gear", "pick", options, least=1, most=self.left))
        may_be_cut_short = len(options) == MENU_SIZE
        if not options or may_be_cut_short:
            controls.append(self.button("Choose free gear", "write"))
        return controls

    def show(self, turn: Turn) -> Card:
        return Card(f"Free gear · {self.mouse(turn).name}", [self.reminder], controls=self.controls(turn))

    def blank_form(self, turn: Turn, action: str) -> Form:
        return self.form("Free gear", action, [gear_blank(self.left)])

    def answer(self, turn: Turn, answer: Answer) -> Reply:
        if answer.action == "write":
            return self.blank_form(turn, "written")
        mouse = self.mouse(turn)
        chosen = check_free_gear(
            turn, answer.values or read_gear_names(turn, answer.typed.get("gear")), self.left
        )
        if not chosen:
            raise Refusal("Name a piece of common gear.")
        lines = [stow(mouse, new_item(turn, Wanted(name))) for name in chosen]
        self.left -= len(chosen)
        controls: list[Control] = []
        if self.left:
            lines.append(self.reminder)
            controls = self.controls(turn)
        else:
            self.close(turn)
        return Card(f"Free gear · {mouse.name}", lines, tone=Tone.GOOD, controls=controls, fresh=True)
