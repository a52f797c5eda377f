"""Buttons, menus and forms. Each click reloads the campaign and runs a rule, exactly as a command does."""

from functools import partial
from typing import Any, cast

import discord

from bot.common import prompts, refused_forms
from bot.common.undo import undo
from bot.core.card import Reply
from bot.core.game_parts import Guide
from bot.core.not_understood import NotUnderstood
from bot.core.prompt import Answer
from bot.core.recording import Played
from bot.core.refusal import Refusal
from bot.core.text import clean
from bot.core.turn import Turn
from bot.ui.context import clean_input
from bot.ui.custom_id import CustomId, Verb, is_ours
from bot.ui.render import forms
from bot.ui.runner import Runner


async def route(runner: Runner, interaction: discord.Interaction) -> None:
    """Answer a click or a form. Any other interaction is left alone."""
    if not is_ours(interaction):
        return
    custom_id = CustomId.of(interaction)
    if custom_id is None:
        await runner.refuse(interaction, NotUnderstood())
        return
    chosen = cast(dict[str, Any], interaction.data).get("values")
    if custom_id.is_shortcut and chosen:  # The option chosen in a shortcut's menu is the argument.
        custom_id = custom_id._replace(action=clean(chosen[0]))

    if custom_id.is_shortcut and custom_id.target in runner.shortcuts:
        handler = runner.shortcuts[custom_id.target]
        await handler(interaction, custom_id.action)
    else:
        clean_input(interaction)
        await runner.respond(interaction, lambda: _run_rule(runner, interaction, custom_id))


async def _run_rule(runner: Runner, interaction: discord.Interaction, custom_id: CustomId) -> Played:
    """Answer a prompt, undo an entry, or run one of a game's own shortcuts."""
    if custom_id.verb is Verb.ANSWER:
        return await _answer_prompt(runner, interaction, custom_id)
    if custom_id.verb is Verb.UNDO:
        return await runner.commit(
            interaction, lambda turn: undo.undo_interaction(turn, int(custom_id.target))
        )

    # Check before looking for a campaign, so that an unknown shortcut gets the same refusal everywhere.
    games = runner.app.games.known.values()
    if not any(custom_id.target in game.part(Guide).shortcuts for game in games):
        raise NotUnderstood
    return await runner.commit(interaction, lambda turn: _run_game_shortcut(turn, custom_id))


async def _answer_prompt(runner: Runner, interaction: discord.Interaction, custom_id: CustomId) -> Played:
    """Answer a prompt. If a form is refused, a second turn keeps the user's answers."""
    data = cast(dict[str, Any], interaction.data)
    is_button = data.get("component_type") == discord.ComponentType.button.value
    typed, chosen = forms.read_submitted(data.get("components", []))
    answer = Answer(custom_id.action, data.get("values", []), typed, chosen)
    try:
        return await runner.commit(
            interaction, lambda turn: prompts.answer(turn, custom_id.target, answer, button=is_button)
        )
    except Refusal as refusal:
        if not answer.is_from_form:
            raise
        keep_answers = partial(refused_forms.keep, prompt_id=custom_id.target, given=answer, refusal=refusal)
    return await runner.commit(interaction, keep_answers)


def _run_game_shortcut(turn: Turn, custom_id: CustomId) -> Reply:
    shortcut = turn.game.part(Guide).shortcuts.get(custom_id.target)
    if shortcut is None:
        raise NotUnderstood
    return shortcut(turn, custom_id.action)
