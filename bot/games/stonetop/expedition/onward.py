"""The controls that carry a journey on from one card to the next. `on_the_road.py` answers them.

Each control carries a day stamp, which is the campaign's clock when the group's present day began. Once
another day has passed the stamp is out of date, so a double click or an old card never travels twice.
"""

from bot.core.card import Option, Shortcut, ShortcutMenu
from bot.core.text import plural
from bot.core.turn import Turn
from bot.games.stonetop.members import party

SHORTCUT = "road"

# The steps. Posted controls carry these names, so they never change.
OUTFIT = "outfit"
TRAVEL = "travel"
FORAGE = "forage"
STRUGGLE = "struggle"
HOME = "home"
TRIUMPH = "triumph"
END_SESSION = "end"

_DAYS_OFFERED = (1, 2, 3, 4, 5, 6, 7, 10, 14)


def day_stamp(turn: Turn, group: str) -> int:
    """The campaign's clock when a group last passed a day on the road, or last came home."""
    return max((max(who.day_began, who.came_home) for who in party(turn, group)), default=0)


def step_button(turn: Turn, group: str, label: str, step: str) -> Shortcut:
    return Shortcut(label, SHORTCUT, f"{day_stamp(turn, group)}:{step}")


def set_out_menu(turn: Turn, group: str) -> ShortcutMenu:
    """The menu that starts a journey."""
    return ShortcutMenu("Set out", SHORTCUT, _travel_options(day_stamp(turn, group)))


def what_next_menu(turn: Turn, group: str) -> ShortcutMenu:
    """The menu on a card that ends a day. These steps are not buttons, as a stray tap on one is costly."""
    stamp = day_stamp(turn, group)
    options = [
        *_travel_options(stamp),
        Option(f"{stamp}:{STRUGGLE}", "Struggle as One", "Everyone rolls against one danger"),
        Option(f"{stamp}:{HOME}", "Come home", "Ends the expedition, and everyone unpacks"),
        Option(f"{stamp}:{TRIUMPH}", "Return Triumphant", "Come home to cheers, if the whole table agrees"),
    ]
    return ShortcutMenu("What next?", SHORTCUT, options)


def _travel_options(stamp: int) -> list[Option]:
    return [Option(f"{stamp}:{TRAVEL}:{days}", f"Travel {plural(days, 'day')}") for days in _DAYS_OFFERED]
