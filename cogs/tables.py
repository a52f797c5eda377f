"""/table."""

import discord
from discord import app_commands

from bot.common.tables import importing, own_tables
from bot.core.recording import Played
from bot.core.shortcuts import NUMBER
from bot.core.tables.formats import read_file
from bot.ui import uploads
from bot.ui.cog import Bot, Cog
from bot.ui.option_limits import Name
from bot.ui.options import option

_table_option = option("name", "Which table", own_tables.known)


class TableCommands(Cog):
    table = app_commands.Group(name="table", description="The GM's random tables")

    async def cog_load(self) -> None:
        self.show_on("table", own_tables.turn_page, accepts=f"{NUMBER}:.+")  # a page and a table's name
        self.on_shortcut("table-again", self._roll_again)

    @table.command(name="import", description="GM: add or replace a table, from a file or pasted into a form")
    @option("name", "A new name, or the table to replace", own_tables.known)
    @option("file", "CSV, TSV, xlsx, Markdown or plain text; leave it out to paste the table")
    @option("secret", "Hide the table from players, so that only a GM can roll on it")
    async def import_table(
        self,
        interaction: discord.Interaction,
        name: Name,
        file: discord.Attachment | None = None,
        secret: bool | None = None,
    ) -> None:
        if file is None:
            await self.commit(interaction, lambda turn: importing.paste(turn, name, secret), private=True)
            return

        async def task() -> Played:
            # Check the name and the right to import before spending time on the file.
            await self.runner.query(interaction, lambda turn: importing.name_for_import(turn, name))
            data = await uploads.table_file(file)
            reading = await self.runner.run_in_thread(interaction, lambda: read_file(name, data))
            request = self.runner.request(interaction)
            # Saving a whole table is slow, so `heavy` has the turn played on a thread.
            return await self.app.commit(
                request, lambda turn: importing.keep(turn, reading, secret), heavy=True
            )

        await self.runner.respond(interaction, task, private=True)

    @table.command(description="Roll on a table")
    @_table_option
    @option("secret", "Show it only to you, until you reveal it; a secret table does so by default")
    async def roll(self, interaction: discord.Interaction, name: Name, secret: bool | None = None) -> None:
        # The name may be a secret table's, and a public "thinking…" would show the name.
        await self.commit(interaction, lambda turn: own_tables.roll(turn, name, secret), private=True)

    @table.command(description="GM: see a whole table, or the list of tables")
    @_table_option
    async def show(self, interaction: discord.Interaction, name: Name | None = None) -> None:
        await self.read_only(interaction, lambda turn: own_tables.show(turn, name), private=True)

    @table.command(description="GM: get a table as a CSV file, to edit and import again")
    @_table_option
    async def export(self, interaction: discord.Interaction, name: Name) -> None:
        await self.read_only(interaction, lambda turn: own_tables.export(turn, name), private=True)

    @table.command(description="GM: remove a table of your own; a starter table that it replaced comes back")
    @option("name", "Which of your tables", own_tables.imported)
    async def reset(self, interaction: discord.Interaction, name: Name) -> None:
        await self.commit(interaction, lambda turn: own_tables.reset(turn, name), private=True)

    async def _roll_again(self, interaction: discord.Interaction, name: str) -> None:
        """Roll in secret from a private card. From a public card, the table decides whether to be secret."""
        if interaction.message and interaction.message.flags.ephemeral:
            await self.commit(
                interaction, lambda turn: own_tables.roll(turn, name, secret=True), private=True
            )
        else:
            await self.commit(interaction, lambda turn: own_tables.roll(turn, name, secret=None))


async def setup(bot: Bot) -> None:
    await bot.add_cog(TableCommands(bot))
