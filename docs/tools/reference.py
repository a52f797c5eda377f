"""Writes docs/commands.md from the command tree. Run it with `make docs`."""

import asyncio
from pathlib import Path
from typing import cast

from discord import AppCommandOptionType, app_commands

from bot.core import limits
from bot.demo.stage import stage
from bot.ui import command_index
from bot.ui.cog import Bot

PAGE = Path(__file__).parents[1] / "commands.md"

_OPENING = f"""\
# Commands

Made from the command tree by `make docs`; a test fails if it is out of date. Options in `[brackets]` can be
left out. `/help topic` gives the same in Discord.

An option takes up to {limits.TYPED_NAME} characters of text, unless its line gives another limit. A list
can have {limits.LIST_PARTS} parts, and a number can be up to {limits.TYPED_NUMBER:,} above or below zero.
A rule may have a tighter limit, which its refusal names: a new name, for example, has at most
{limits.NAME} characters."""


def reference(bot: Bot) -> str:
    parts = [_OPENING]
    for title, commands in command_index.chapters(bot, bot.app.games.values()).items():
        parts += [f"## {title}", *map(_entry, commands)]
    return "\n\n".join(parts) + "\n"


def _entry(command: command_index.Command) -> str:
    options = command.parameters
    names = [one.display_name if one.required else f"[{one.display_name}]" for one in options]
    usage = " ".join([f"/{command.qualified_name}", *names])
    listed = "\n".join(_option_line(option) for option in options)
    return f"### `{usage}`\n\n{command.description}\n\n{listed}".rstrip()


def _option_line(option: app_commands.Parameter) -> str:
    """An option's description, with the option's limit unless the page's opening states that limit."""
    line = f"- `{option.display_name}`: {option.description}"
    takes_text = option.type is AppCommandOptionType.string
    if takes_text and option.max_value not in (None, limits.TYPED_NAME):
        line += f" (up to {option.max_value:,} characters)"
    return line


async def _made() -> str:
    async with stage() as simulated:
        return reference(cast(Bot, simulated.env.bot))


if __name__ == "__main__":
    PAGE.write_text(asyncio.run(_made()), encoding="utf-8", newline="\n")
