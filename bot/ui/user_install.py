"""Commands that a user has installed on their own account, and so can use where the bot is not installed."""

import discord
from discord import app_commands

from bot.ui.cog import Bot

_COMMANDS = ("roll", "odds")


def offer_commands(bot: Bot) -> None:
    """Let users install the dice commands, if the application has User Install switched on."""
    if bot.application is None or bot.application.user_integration_config is None:
        return
    for command in bot.tree.get_commands(type=discord.AppCommandType.chat_input):
        if command.name in _COMMANDS:
            command.allowed_installs = app_commands.AppInstallationType(guild=True, user=True)
            command.allowed_contexts = app_commands.AppCommandContext(
                guild=True, dm_channel=True, private_channel=True
            )
