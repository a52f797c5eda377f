"""The sheet and the macros with which typed dice are read, and the autocomplete that previews the dice."""

from collections.abc import Callable
from contextlib import suppress
from typing import NamedTuple, TypeVar, cast

import discord

from bot.common.dice import macros, odds, rolls
from bot.common.dice.macros import Macro
from bot.core import names
from bot.core.dice.notation import NO_SHEET, SheetValues
from bot.core.refusal import NoCampaign, Refusal
from bot.core.turn import Turn
from bot.ui.cog import Bot
from bot.ui.context import is_where_bot_is_not_installed
from bot.ui.suggestions import MOST_CHOICES, Choices, choices, with_preview, without_preview

T = TypeVar("T")


class _Previews(NamedTuple):
    as_typed: Choices  # the typed text itself
    with_macros: Choices  # the macros that match, after the typed text if that can be rolled too


async def ask_campaign(interaction: discord.Interaction, question: Callable[[Turn], T]) -> T | None:
    """Put a question to the interaction's campaign. The answer is None if there is no campaign."""
    try:
        return await cast(Bot, interaction.client).runner.query(interaction, question)
    except NoCampaign:
        return None


async def sheet_of(interaction: discord.Interaction) -> SheetValues:
    """The values that dice can name, from the sheet in the `character` option or else the actor's own."""
    character = _named_character(interaction)

    def read_sheet(turn: Turn) -> SheetValues:
        return rolls.values_of(turn, rolls.rolling_character(turn, character))

    with suppress(Refusal):
        sheet = await ask_campaign(interaction, read_sheet)
        if sheet is not None:
            return sheet
    return NO_SHEET


async def macros_for(interaction: discord.Interaction, typed: str = "") -> list[Macro]:
    """The actor's macros. They are not loaded if the typed text cannot be a macro's name."""
    if not macros.may_name_a_macro(typed) or is_where_bot_is_not_installed(interaction):
        return []
    bot = cast(Bot, interaction.client)
    return await bot.app.macros(bot.runner.request(interaction))


async def suggest_dice(interaction: discord.Interaction, typed: str) -> Choices:
    """Suggest the typed text and the macros that match it, each with how it would be read."""
    typed = without_preview(typed)
    previews = await _previews(interaction, typed)
    if not typed:
        suggestions = previews.with_macros + choices(rolls.EXAMPLES)
    elif previews.with_macros:
        suggestions = previews.with_macros
    else:
        suggestions = previews.as_typed
    return suggestions[:MOST_CHOICES]


async def suggest_odds(interaction: discord.Interaction, typed: str) -> Choices:
    """Suggest dice as `suggest_dice` does, and also the character's moves and saves."""
    typed = without_preview(typed)
    character = _named_character(interaction)
    moves = None
    with suppress(Refusal):
        moves = await ask_campaign(interaction, lambda turn: odds.suggest(turn, typed, character))
    if not moves:
        return await suggest_dice(interaction, typed)
    previews = await _previews(interaction, typed)
    suggestions = previews.with_macros + choices(moves)
    return suggestions[:MOST_CHOICES]


def _named_character(interaction: discord.Interaction) -> str | None:
    """The `character` option, which Discord may send as empty text during autocomplete."""
    return interaction.namespace.character or None


async def _previews(interaction: discord.Interaction, typed: str) -> _Previews:
    saved = await macros_for(interaction, typed)
    if not typed and not saved:
        return _Previews([], [])
    sheet = await sheet_of(interaction)
    preview = rolls.preview(typed, sheet, saved)
    as_typed = with_preview(typed, preview.line)

    macro_names = names.complete(typed, (macro.name for macro in saved))[:MOST_CHOICES]
    with_macros: Choices = []
    for name in macro_names:
        with_macros += with_preview(name, rolls.preview(name, sheet, saved).line)

    # Text that can be rolled, such as d6, must still be offered when it is also part of a macro's name.
    if with_macros and preview.can_be_rolled and not names.in_full(typed, macro_names):
        with_macros = as_typed + with_macros
    return _Previews(as_typed, with_macros)
