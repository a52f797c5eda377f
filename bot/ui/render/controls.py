"""A card's buttons, menus and forms as Discord components.

All that a click needs is in its custom id, so buttons outlive a restart and cost no memory. Every view is
therefore stopped as soon as it is built, because discord.py keeps only running views in memory.
"""

import logging
from collections.abc import Callable, Iterable
from typing import Any

import discord
from discord import ui

from bot.core.card import MENU_SIZE, Blank, Button, Control, Form, Menu, Shortcut
from bot.core.text import clip, plain
from bot.ui.custom_id import CustomId, Verb

log = logging.getLogger(__name__)

# Discord's limits. A button has a width of 1, and a menu fills its row.
_MOST_ROWS = 5
_ROW_WIDTH = 5
_LONGEST_BUTTON_LABEL = 80
_LONGEST_OPTION_TEXT = 100
_LONGEST_MENU_PLACEHOLDER = 150
_LONGEST_FORM_LABEL = 45
_LONGEST_FORM_HINT = 100

_Row = list[ui.Item[Any]]


def view(
    controls: Iterable[Control], campaign_id: str, panel: str = "", undo: ui.Button[Any] | None = None
) -> ui.View:
    """Lay the controls out in rows, in order, with the Undo button last.

    `panel` is the id of the public message that opened this card, if this card is a private side panel.
    """
    rows: list[_Row] = []
    for control in controls:
        component = _component(control, campaign_id, panel)
        if not _append(rows, component):
            log.error("A card has more controls than Discord allows; a %s is left off", component.type.name)
    if undo:
        _add_undo(rows, undo)

    built = ui.View(timeout=None)
    for row_number, row in enumerate(rows):
        for component in row:
            component.row = row_number
            built.add_item(component)
    built.stop()
    return built


def undo_button(label: str, campaign_id: str, interaction_id: int) -> ui.Button[Any]:
    return ui.Button(label=label, custom_id=str(CustomId(Verb.UNDO, campaign_id, str(interaction_id))))


def without_spent(message: discord.Message, is_spent: Callable[[CustomId, bool], bool]) -> ui.View | None:
    """A message's controls without those that are spent, and so have no more use. None if none is spent.

    `is_spent` is given each control's custom id, and whether the control is a button.
    """
    remaining = ui.View.from_message(message, timeout=None)
    remaining.stop()
    removed_any = False
    for component in list(remaining.children):
        custom_id = CustomId.parse(getattr(component, "custom_id", ""))
        if custom_id and is_spent(custom_id, isinstance(component, ui.Button)):
            remaining.remove_item(component)
            removed_any = True
    if not removed_any:
        return None
    return remaining


def modal(form: Form, campaign_id: str, panel: str = "") -> ui.Modal:
    custom_id = CustomId(Verb.ANSWER, campaign_id, form.prompt, panel, form.action)
    built = ui.Modal(title=_label(form.title, _LONGEST_FORM_LABEL), custom_id=str(custom_id), timeout=None)
    for blank in form.blanks:
        built.add_item(ui.Label(text=_label(blank.label, _LONGEST_FORM_LABEL), component=_text_box(blank)))
    built.stop()
    return built


def _append(rows: list[_Row], component: ui.Item[Any]) -> bool:
    """Add a component to the last row, or else to a new row. Returns whether there was room."""
    if rows and _has_room(rows[-1], component):
        rows[-1].append(component)
        return True
    if len(rows) < _MOST_ROWS:
        rows.append([component])
        return True
    return False


def _add_undo(rows: list[_Row], undo: ui.Button[Any]) -> None:
    """Add Undo at the end, or else to the last row with room. A full card relies on `/undo` instead."""
    if _append(rows, undo):
        return
    for row in reversed(rows):
        if _has_room(row, undo):
            row.append(undo)
            return


def _has_room(row: _Row, component: ui.Item[Any]) -> bool:
    return sum(other.width for other in row) + component.width <= _ROW_WIDTH


def _component(control: Control, campaign_id: str, panel: str) -> ui.Item[Any]:
    if isinstance(control, Shortcut):
        verb = Verb.SHORTCUT
        if control.in_place:
            verb = Verb.SHORTCUT_IN_PLACE
        return _button(control, CustomId(verb, campaign_id, control.name, action=control.argument))
    custom_id = CustomId(Verb.ANSWER, campaign_id, control.prompt, panel, control.action)
    if isinstance(control, Button):
        return _button(control, custom_id)
    return _menu(control, custom_id)


def _button(button: Button | Shortcut, custom_id: CustomId) -> ui.Button[Any]:
    return ui.Button(
        label=_label(button.label, _LONGEST_BUTTON_LABEL),
        custom_id=str(custom_id),
        style=discord.ButtonStyle[button.style],
    )


def _menu(menu: Menu, custom_id: CustomId) -> ui.Select[Any]:
    if len(menu.options) > MENU_SIZE:
        log.error("The menu %r has more options than Discord allows", menu.action)
    options = [
        discord.SelectOption(
            label=_label(option.label, _LONGEST_OPTION_TEXT),
            value=option.value,
            description=_label(option.description, _LONGEST_OPTION_TEXT) or None,
            default=option.chosen,
        )
        for option in menu.options[:MENU_SIZE]
    ]
    return ui.Select(
        custom_id=str(custom_id),
        placeholder=_label(menu.placeholder, _LONGEST_MENU_PLACEHOLDER),
        options=options,
        required=menu.least > 0,
        min_values=menu.least,
        max_values=min(menu.most, len(options)),
    )


def _text_box(blank: Blank) -> ui.TextInput[Any]:
    style = discord.TextStyle.short
    if blank.long:
        style = discord.TextStyle.paragraph
    return ui.TextInput(
        custom_id=blank.key,
        default=blank.value[: blank.most] or None,
        placeholder=clip(blank.hint, _LONGEST_FORM_HINT) or None,
        required=blank.required,
        style=style,
        max_length=blank.most,
    )


def _label(text: str, longest: int) -> str:
    return clip(plain(text), longest)
