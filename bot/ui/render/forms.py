"""A form as a Discord modal, and the answers that Discord sends back."""

from typing import Any

import discord
from discord import ui

from bot.core.card import Blank, Choice, Form, FormField, Option
from bot.core.text import clip, plain
from bot.ui.custom_id import CustomId, Verb

# Discord's limits, in characters.
_LONGEST_LABEL = 45
_LONGEST_HINT = 100
_LONGEST_OPTION_TEXT = 100

_MOST_IN_A_GROUP = 10  # Discord allows no more radio buttons, or checkboxes, for one question


def modal(form: Form, campaign_id: str, panel: str = "") -> ui.Modal:
    custom_id = CustomId(Verb.ANSWER, campaign_id, form.prompt, panel, form.action)
    built = ui.Modal(title=_label(form.title), custom_id=str(custom_id), timeout=None)
    for form_field in form.fields:
        built.add_item(_labelled(form_field))
    built.stop()  # discord.py does not keep a stopped modal in memory
    return built


def read_submitted(rows: list[dict[str, Any]]) -> tuple[dict[str, str], dict[str, list[str]]]:
    """Read a submitted modal: the text of each blank, and the values of each choice, by their keys."""
    typed = {}
    chosen = {}
    for component in inputs_of(rows):
        key = component["custom_id"]
        value = component.get("value")
        if component["type"] == discord.ComponentType.text_input.value:
            typed[key] = value or ""
        elif value:  # Radio buttons send one `value`. Menus and checkboxes send `values`.
            chosen[key] = [value]
        else:
            chosen[key] = component.get("values") or []
    return typed, chosen


def inputs_of(rows: list[dict[str, Any]]) -> list[dict[str, Any]]:
    """The inputs among the components of a modal. Each input is wrapped in a label, or in a row."""
    inputs = []
    for row in rows:
        if "component" in row:
            inputs.append(row["component"])
        inputs += row.get("components", [])
    return inputs


def _labelled(form_field: FormField) -> ui.Label[Any]:
    text = _label(form_field.label)
    if isinstance(form_field, Blank):
        return ui.Label(text=text, component=_text_box(form_field))
    hint = clip(plain(form_field.hint), _LONGEST_HINT) or None
    return ui.Label(text=text, description=hint, component=_chooser(form_field))


def _chooser(choice: Choice) -> ui.Item[Any]:
    """A menu, radio buttons or checkboxes, whichever suits the question."""
    options = [_option_arguments(option) for option in choice.options]
    is_required = choice.least > 0
    most = min(choice.most, len(options))
    if choice.as_menu or len(options) > _MOST_IN_A_GROUP:
        return ui.Select(
            custom_id=choice.key,
            options=[discord.SelectOption(**option) for option in options],
            required=is_required,
            min_values=choice.least,
            max_values=most,
        )
    # Discord wants at least two radio buttons. An optional answer gets checkboxes, which can be cleared.
    if is_required and most == 1 and len(options) > 1:
        return ui.RadioGroup(
            custom_id=choice.key, options=[discord.RadioGroupOption(**option) for option in options]
        )
    return ui.CheckboxGroup(
        custom_id=choice.key,
        options=[discord.CheckboxGroupOption(**option) for option in options],
        required=is_required,
        min_values=choice.least,
        max_values=most,
    )


def _option_arguments(option: Option) -> dict[str, Any]:
    """The arguments for an option of a menu, of radio buttons or of checkboxes. All three take the same."""
    return {
        "label": clip(plain(option.label), _LONGEST_OPTION_TEXT),
        "value": option.value,
        "description": clip(plain(option.description), _LONGEST_OPTION_TEXT) or None,
        "default": option.chosen,
    }


def _text_box(blank: Blank) -> ui.TextInput[Any]:
    style = discord.TextStyle.short
    if blank.long:
        style = discord.TextStyle.paragraph
    return ui.TextInput(
        custom_id=blank.key,
        default=blank.value[: blank.most] or None,
        placeholder=clip(blank.hint, _LONGEST_HINT) or None,
        required=blank.required,
        style=style,
        max_length=blank.most,
    )


def _label(text: str) -> str:
    return clip(plain(text), _LONGEST_LABEL)
