"""A card's buttons, menus and forms as Discord components.

No view is ever stored. All that a click needs is in its custom id, so buttons outlive a restart and
cost no memory.
"""

import logging
from collections.abc import Callable, Iterable
from typing import Any

import discord
from discord import ui

from bot.core.card import MENU_SIZE, Button, Control, Form, Menu
from bot.core.text import clip, plain
from bot.ui.custom_id import CustomId, Verb

log = logging.getLogger(__name__)

_ROWS, _ACROSS = 5, 5


def view(
    controls: Iterable[Control], campaign_id: str, panel: str = "", undo: ui.Button[Any] | None = None
) -> ui.View:
    """The controls in order, in rows. Undo is left off a full card, as `/undo` does the same."""
    rows: list[list[ui.Item[Any]]] = []
    items = [_item(control, campaign_id, panel) for control in controls]
    for item in items + ([undo] if undo else []):
        if rows and sum(other.width for other in rows[-1]) + item.width <= _ACROSS:
            rows[-1].append(item)
        elif len(rows) < _ROWS:
            rows.append([item])
        elif item is not undo:
            log.error("A card has more controls than Discord allows; %r is left off", item)
        elif roomy := [row for row in rows if sum(other.width for other in row) < _ACROSS]:
            roomy[-1].append(item)
    built = ui.View(timeout=None)
    for number, row in enumerate(rows):
        for item in row:
            item.row = number
            built.add_item(item)
    built.stop()
    return built


class Drawn(ui.View):
    """Controls that were rendered earlier."""

    def __init__(self, rows: list[dict[str, Any]]) -> None:
        super().__init__(timeout=None)
        self._rows = rows
        self.stop()

    def to_components(self) -> list[dict[str, Any]]:
        return self._rows


def undo_button(label: str, campaign_id: str, interaction_id: int) -> ui.Button[Any]:
    return ui.Button(label=label, custom_id=str(CustomId(Verb.UNDO, campaign_id, str(interaction_id))))


def without(message: discord.Message, spent: Callable[[CustomId, bool], bool]) -> ui.View | None:
    """A message's controls less the spent ones, or None if none is. `spent` is told which are buttons."""
    posted = ui.View.from_message(message, timeout=None)
    posted.stop()
    gone = [
        item
        for item in posted.children
        if (address := CustomId.parse(getattr(item, "custom_id", "")))
        and spent(address, isinstance(item, ui.Button))
    ]
    for item in gone:
        posted.remove_item(item)
    return posted if gone else None


def modal(form: Form, campaign_id: str, panel: str = "") -> ui.Modal:
    address = CustomId(Verb.ANSWER, campaign_id, form.prompt, panel, form.action)
    built = ui.Modal(title=_label(form.title, 45), custom_id=str(address), timeout=None)
    for blank in form.blanks:
        box: ui.TextInput[Any] = ui.TextInput(
            custom_id=blank.key,
            default=blank.value[: blank.most] or None,
            placeholder=clip(blank.hint, 100) or None,
            required=blank.required,
            style=discord.TextStyle.paragraph if blank.long else discord.TextStyle.short,
            max_length=blank.most,
        )
        built.add_item(ui.Label(text=_label(blank.label, 45), component=box))
    built.stop()
    return built


def _item(control: Control, campaign_id: str, panel: str) -> ui.Item[Any]:
    if not isinstance(control, Button | Menu):
        address = CustomId(
            Verb.SHORTCUT_IN_PLACE if control.in_place else Verb.SHORTCUT,
            campaign_id,
            control.name,
            "",
            control.argument,
        )
        style = discord.ButtonStyle[control.style]
        return ui.Button(label=_label(control.label, 80), custom_id=str(address), style=style)
    custom_id = str(CustomId(Verb.ANSWER, campaign_id, control.prompt, panel, control.action))
    if isinstance(control, Button):
        style = discord.ButtonStyle[control.style]
        return ui.Button(label=_label(control.label, 80), custom_id=custom_id, style=style)
    if len(control.options) > MENU_SIZE:
        log.error("The menu %r has more options than Discord allows", control.action)
    options = [
        discord.SelectOption(
            label=_label(option.label, 100),
            value=option.value,
            description=_label(option.description, 100) or None,
            default=option.chosen,
        )
        for option in control.options[:MENU_SIZE]
    ]
    return ui.Select(
        custom_id=custom_id,
        placeholder=_label(control.placeholder, 150),
        options=options,
        required=control.least > 0,
        min_values=control.least,
        max_values=min(control.most, len(options)),
    )


def _label(text: str, most: int) -> str:
    return clip(plain(text), most)
