"""/clock, /note and /recap.

A clock or a note may have a secret name, and a public "thinking…" shows the command's options. So the
commands that take a name are deferred privately.
"""

from functools import partial

import discord
from discord import app_commands

from bot.common import recap
from bot.common.story import clocks, notes, who_sees
from bot.common.story.notes import Category, Filing
from bot.core.card import Card
from bot.core.shortcuts import ID, NUMBER
from bot.core.turn import Turn
from bot.ui.cog import Bot, Cog
from bot.ui.option_limits import LongText, Name, Number
from bot.ui.options import option

_clock_option = option("name", "Which clock", clocks.suggested)
_secret_option = option("secret", "GM: keep it from the players")


class StoryCommands(Cog):
    clock = app_commands.Group(name="clock", description="Threats and progress, in segments")
    note = app_commands.Group(name="note", description="People, places and threats to remember")

    async def cog_load(self) -> None:
        # A clock's button carries the clock's id, and the number of filled segments that its card shows.
        self.commit_on("clock", clocks.press, accepts=f"{ID}:{NUMBER}")
        # The Earlier button carries the number of the first entry of the sitting that its card shows.
        self.show_on("recap", lambda turn, before: recap.recap(turn, int(before)), accepts=NUMBER)
        self.show_on("recap-page", recap.turn_page, accepts=f"{NUMBER}:{NUMBER}")
        self.show_on("clocks", clocks.turn_page, accepts=f"(public|secret):{NUMBER}")
        self.show_on(notes.LIST, notes.turn_list_page, accepts=notes.LIST_ARGUMENT)
        self.show_on(notes.READ, partial(notes.read, private=False), accepts=f"{ID}:{NUMBER}")
        self.show_on(notes.READ_PRIVATELY, partial(notes.read, private=True), accepts=f"{ID}:{NUMBER}")

    @clock.command(name="add", description="Start a clock, or change one's size or who sees it")
    @option("name", "What it counts down to")
    @option("size", "How many segments it has, such as 4, 6 or 8")
    @_secret_option
    async def add_clock(
        self, interaction: discord.Interaction, name: Name, size: Number, secret: bool | None = None
    ) -> None:
        await self.commit(
            interaction, lambda turn: who_sees.add_clock(turn, name, size, secret), private=True
        )

    @clock.command(description="Fill a clock's next segment")
    @_clock_option
    @option("by", "How many segments; -1 takes one back")
    async def tick(self, interaction: discord.Interaction, name: Name, by: Number = 1) -> None:
        await self.commit(interaction, lambda turn: clocks.tick(turn, name, by), private=True)

    @clock.command(name="show", description="Every clock; a GM also gets the secret ones, privately")
    async def show_clocks(self, interaction: discord.Interaction) -> None:
        await self.read_only(interaction, clocks.show)

    @clock.command(name="remove", description="Take a clock away")
    @_clock_option
    async def remove_clock(self, interaction: discord.Interaction, name: Name) -> None:
        await self.commit(interaction, lambda turn: clocks.remove(turn, name), private=True)

    @note.command(name="add", description="Write a note, or add to one")
    @option("name", "Who or what it is about", notes.suggested)
    @option("text", "What to remember")
    @_secret_option
    @option("replace", "Rewrite the note, in place of adding to it")
    @option("kind", "Where the list of notes has it; with no text, this refiles a note")
    @option("home", "Where a person lives, or none")
    async def add_note(
        self,
        interaction: discord.Interaction,
        name: Name,
        text: LongText | None = None,
        secret: bool | None = None,
        replace: bool = False,
        kind: Category | None = None,
        home: Name | None = None,
    ) -> None:
        def rule(turn: Turn) -> Card:
            return who_sees.add_note(turn, name, text, secret, replace, Filing.typed(kind, home))

        await self.commit(interaction, rule, private=True)

    @note.command(name="show", description="Find a note by its name or any word in it")
    @option("name", "A note's name, or any word in it; leave it out for the list", notes.suggested)
    @option("kind", "Only people, only places, or only the other notes")
    async def show_note(
        self, interaction: discord.Interaction, name: Name | None = None, kind: Category | None = None
    ) -> None:
        await self.read_only(interaction, lambda turn: notes.show(turn, name, kind), private=True)

    @note.command(name="remove", description="Take a note away")
    @option("name", "Which note", notes.suggested)
    async def remove_note(self, interaction: discord.Interaction, name: Name) -> None:
        await self.commit(interaction, lambda turn: notes.remove(turn, name), private=True)

    @app_commands.command(description="The last sitting in a few lines, to read aloud")
    async def recap(self, interaction: discord.Interaction) -> None:
        await self.read_only(interaction, recap.recap)


async def setup(bot: Bot) -> None:
    await bot.add_cog(StoryCommands(bot))
