"""A form as a Discord modal."""

from typing import Any

import discord
from discord import ui

from bot.core.card import Blank, Form
from bot.core.text import clip, plain
from bot.ui.custom_id import CustomId, Verb

# Discord's limits, in characters.
_LONGEST_LABEL = 45
_LONGEST_HINT = 100


def modal(form: Form, campaign_id: str, panel: str = "") -> ui.Modal:
    custom_id = CustomId(Verb.ANSWER, campaign_id, form.prompt, panel, form.action)
    built = ui.Modal(title=_label(form.title), custom_id=str(custom_id), timeout=None)
    for blank in form.blanks:
        built.add_item(ui.Label(text=_label(blank.label), component=_text_box(blank)))
    built.stop()  # discord.py does not keep a stopped modal in memory
    return built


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
