"""Anyone can read the options of a command that is answered in public, even while the bot is only thinking.

So every command in the tree is typed here with a secret in each of its options in turn. A new command is
tried with the rest, and a new kind of secret needs only a line in `plant`.
"""

import json

import discord
import pytest

from bot.common.kinds import kinds_of
from bot.ui import command_index
from bot.ui.runner import Runner
from tests.support.releases import bookmark

HIDDEN, NEW = "Hushed", "Whispered"  # in each secret that the campaign has, and typed as a new one
IN_EVERY_GAME = {"clock add", "clock tick", "clock remove", "note add", "note show", "note remove"}
THREAT_COMMANDS = {"threat add", "threat advance", "threat show", "threat set", "threat remove"}
MADE_UP = {
    discord.AppCommandOptionType.string: "1",
    discord.AppCommandOptionType.integer: 1,
    discord.AppCommandOptionType.boolean: True,
}


async def plant(table, system):
    gm = table.gm
    await gm.do("game start", system=system)
    await gm.do("table import", name=f"{HIDDEN} plots", file=("plots.txt", b"A spy\nA feud"), secret=True)
    await gm.do("clock add", name=f"{HIDDEN} doom", size=6, secret=True)
    await gm.do("note add", name=f"{HIDDEN} heir", text="It is the miller", secret=True)
    await gm.do("foe add", name="Rat", hp=3)
    if system == "stonetop":
        await table.ann.do("character create", name="Wenna", archetype="Ranger", stats="0 1 0 2 1 -1")
        await gm.do("threat add", name=f"{HIDDEN} swyn", portents="Children vanish")
        await gm.do("course chart", destination=f"{HIDDEN} vale", secret=True)
        return
    await table.ann.do("character create", name="Pip", archetype="Palefur", stats="9 " * 9)
    await gm.do("map set", hex="C5", party=True, site=f"{HIDDEN} Mill")
    await gm.do("horror add", name=f"{HIDDEN} Wyrm", hex="C2")


async def with_required_options(gm, command, given):
    """The given options, plus each other required option as its first suggestion or a value of its type."""
    options = dict(given)
    for option in command.parameters:
        if not option.required or option.name in given:
            continue
        offered = []
        if option.autocomplete:
            offered += await gm.suggestions(command.qualified_name, option.name, **options)
        offered += [choice.value for choice in option.choices]
        options[option.name] = MADE_UP.get(option.type)
        if offered:
            options[option.name] = offered[0]
    return options


async def tries(gm, command):
    """Sets of options that hold a secret: each suggested secret, and a new secret in any free text."""
    takes_secret = any(option.name == "secret" for option in command.parameters)
    for option in command.parameters:
        if option.type is not discord.AppCommandOptionType.string or option.choices:
            continue
        offered = []
        if option.autocomplete:
            offered = await gm.suggestions(command.qualified_name, option.name, HIDDEN)
        for typed in [*(name for name in offered if HIDDEN in name), NEW]:
            options = await with_required_options(gm, command, {option.name: typed})
            if takes_secret:
                options["secret"] = True
            if None in options.values():
                continue
            if "field" in options and option.name != "value":
                options["value"] = "yes"
            yield options


async def keeps_secretly(table, word):
    [game] = await table.bot.app.database.read(
        lambda db: db.exec_driver_sql("SELECT game FROM campaigns").one()
    )
    kinds = kinds_of(table.bot.app.games[game])
    rows = await table.bot.app.database.read(
        lambda db: db.exec_driver_sql("SELECT kind, body FROM documents").all()
    )
    return {kinds[kind].secret for kind, body in rows if word in json.dumps(body)} == {True}


@pytest.mark.parametrize(
    ("system", "must_include"),
    [
        ("stonetop", {"table roll", "table reset", "course chart", *THREAT_COMMANDS, *IN_EVERY_GAME}),
        (
            "winters-bones",
            {
                "horror add",
                "horror track",
                "horror set",
                "horror move",
                "horror remove",
                "map set",
                *IN_EVERY_GAME,
            },
        ),
    ],
)
async def test_a_command_with_a_secret_in_its_options_is_answered_privately(
    table, monkeypatch, system, must_include
):
    table.dice.seed(1)
    await plant(table, system)
    gm, respond, deferrals = table.gm, Runner.respond, []

    def noting(self, interaction, task, **how):
        deferrals.append(how.get("private", False))
        return respond(self, interaction, task, **how)

    monkeypatch.setattr(Runner, "respond", noting)
    rewind, tried = await bookmark(gm), set()
    for commands in command_index.chapters(table.bot, [table.bot.app.games[system]]).values():
        for command in commands:
            async for options in tries(gm, command):
                answered = await gm.command(command.qualified_name, **options)
                if answered.refused:
                    continue
                if HIDDEN in str(options) or await keeps_secretly(table, NEW):
                    tried.add(command.qualified_name)
                    assert answered.result.modal or answered.messages[0].private, (
                        command.qualified_name,
                        options,
                    )
                    assert deferrals[-1], f"/{command.qualified_name} would be deferred in public"
                await rewind()
    assert must_include <= tried
