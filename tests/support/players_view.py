"""All that a player can see, for comparing two campaigns that differ only in their secrets."""

import re

from bot.demo.driver import Message


async def looks(message):
    """All of a message that a player could take in, bar times, and the ids of channels and controls."""
    shown = Message(message)
    return {
        "private": message.flags.ephemeral,
        "text": re.sub(r"<#\d+>|<t:\d+:R>|:\d+>", "", shown.source),
        "colour": shown.frame and shown.frame.accent_colour,
        "buttons": [button.label for button in shown.buttons],
        "menus": [
            [(option.label, option.description, option.default) for option in menu.options]
            for menu in shown.menus
        ],
        "files": [(file.filename, file.description, await file.read()) for file in message.attachments],
    }


async def every_suggestion(table, player, typed=""):
    """What each option of each command offers, with a Horror named wherever one can be."""
    offered = {}
    for command in table.bot.tree.walk_commands():
        parameters = {one.name: one for one in getattr(command, "parameters", ())}
        for name in (name for name, one in parameters.items() if one.autocomplete):
            others = {"horror": "Moth"} if "horror" in parameters and name != "horror" else {}
            found = await player.suggestions(command.qualified_name, name, typed, **others)
            offered[command.qualified_name, name] = [
                re.sub(r"#\w{4}\)$", "", one) for one in found
            ]  # tags are random
    return offered
