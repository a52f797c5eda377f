"""A card's buttons and menus as Discord components.

All that a click needs is in its custom id, so buttons outlive a restart and cost no memory.
"""

import logging
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import discord
from discord import ui

from bot.core.card import MENU_SIZE, Button, Control, Menu, Option, Shortcut, ShortcutMenu
from bot.core.text import clip, plain
from bot.ui.custom_id import CustomId, Verb

log = logging.getLogger(__name__)

PAGER_COMPONENTS = 4  # a row with Previous, Next and Show more cards

_MOST_ROWS = 5  # of a card's own controls, which must leave room on the page for the card's text

# Discord's limits.
_BUTTONS_IN_A_ROW = 5
_LONGEST_BUTTON_LABEL = 80
_LONGEST_OPTION_TEXT = 100
_LONGEST_MENU_PLACEHOLDER = 150


@dataclass(frozen=True)
class UndoButton:
    """The button that undoes, or redoes, what an interaction did."""

    label: str
    interaction_id: int


@dataclass(frozen=True)
class LinkButton:
    """A button that opens a web page."""

    label: str
    url: str


AnyControl = Control | UndoButton | LinkButton


@dataclass(frozen=True)
class Origin:
    """What every control of a message carries in its custom id, besides its own action."""

    campaign_id: str = ""
    panel: str = ""  # on a private side panel, the id of the public message that opened the side panel


def is_menu(control: AnyControl) -> bool:
    return isinstance(control, Menu | ShortcutMenu)


def in_rows(controls: Sequence[AnyControl]) -> list[list[AnyControl]]:
    """Arrange controls in order. A row holds one menu, or up to five buttons."""
    rows: list[list[AnyControl]] = []
    for control in controls:
        if rows and _has_room(rows[-1], control):
            rows[-1].append(control)
        else:
            rows.append([control])
    return rows


def component_count(controls: Sequence[AnyControl]) -> int:
    """How many of a message's components the controls take. Each row is a component too."""
    return len(controls) + len(in_rows(controls))


def those_that_fit(controls: Sequence[AnyControl]) -> list[AnyControl]:
    """The controls of the first five rows. A card that has more is a bug, which is logged."""
    rows = in_rows(controls)
    if len(rows) > _MOST_ROWS:
        log.error("A card has %d rows of controls, and some are left off", len(rows))
    fitting = []
    for row in rows[:_MOST_ROWS]:
        fitting += row
    return fitting


def action_rows(controls: Sequence[AnyControl], origin: Origin) -> list[ui.ActionRow[Any]]:
    return [ui.ActionRow(*[component(control, origin) for control in row]) for row in in_rows(controls)]


def component(control: AnyControl, origin: Origin) -> ui.Item[Any]:
    if isinstance(control, LinkButton):
        return ui.Button(label=control.label, url=control.url)
    custom_id = str(_custom_id(control, origin))
    if isinstance(control, UndoButton):
        return ui.Button(label=control.label, custom_id=custom_id)
    if isinstance(control, Menu):
        return _menu(control, custom_id, control.least, control.most)
    if isinstance(control, ShortcutMenu):
        return _menu(control, custom_id, least=1, most=1)
    label = _label(control.label, _LONGEST_BUTTON_LABEL)
    return ui.Button(label=label, custom_id=custom_id, style=discord.ButtonStyle[control.style])


def _has_room(row: list[AnyControl], control: AnyControl) -> bool:
    if is_menu(control) or is_menu(row[0]):
        return False
    return len(row) < _BUTTONS_IN_A_ROW


def _custom_id(control: Control | UndoButton, origin: Origin) -> CustomId:
    if isinstance(control, UndoButton):
        return CustomId(Verb.UNDO, origin.campaign_id, str(control.interaction_id))
    if isinstance(control, Button | Menu):
        return CustomId(Verb.ANSWER, origin.campaign_id, control.prompt, origin.panel, control.action)

    verb = Verb.SHORTCUT
    if control.in_place:
        verb = Verb.SHORTCUT_IN_PLACE
    if isinstance(control, Shortcut):
        return CustomId(verb, origin.campaign_id, control.name, action=control.argument)
    # A menu's argument is the option that is chosen. The action only keeps two menus' ids from being equal.
    return CustomId(verb, origin.campaign_id, control.name, action=f"menu{control.number}")


def _menu(menu: Menu | ShortcutMenu, custom_id: str, least: int, most: int) -> ui.Select[Any]:
    if len(menu.options) > MENU_SIZE:
        log.error("The menu %s has more options than Discord allows", custom_id)
    options = [_option(option) for option in menu.options[:MENU_SIZE]]
    return ui.Select(
        custom_id=custom_id,
        placeholder=_label(menu.placeholder, _LONGEST_MENU_PLACEHOLDER),
        options=options,
        required=least > 0,
        min_values=least,
        max_values=min(most, len(options)),
    )


def _option(option: Option) -> discord.SelectOption:
    return discord.SelectOption(
        label=_label(option.label, _LONGEST_OPTION_TEXT),
        value=option.value,
        description=_label(option.description, _LONGEST_OPTION_TEXT) or None,
        default=option.chosen,
    )


def _label(text: str, longest: int) -> str:
    return clip(plain(text), longest)
