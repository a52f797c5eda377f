"""/character, /sheet and /party."""

import discord
from discord import app_commands

from bot.common import (
    autocomplete,
    characters,
    counter_commands,
    deleting_sheets,
    live,
    party,
    sheet_card,
    sheet_download,
    sheet_moves,
)
from bot.core.card import Reply
from bot.core.recording import Played
from bot.core.refusal import Refusal
from bot.core.shortcuts import ID, NUMBER
from bot.core.text import code
from bot.core.turn import Turn
from bot.ui import options
from bot.ui.cog import Bot, Cog
from bot.ui.context import player_id
from bot.ui.option_limits import LongText, Name, NameList, Number
from bot.ui.options import option
from bot.ui.pdf.drawing import draw

Person = discord.Member | discord.User


class CharacterCommands(Cog):
    character = app_commands.Group(name="character", description="Make and manage characters")

    async def cog_load(self) -> None:
        self.show_on("sheet", sheet_card.show_by_id, accepts=ID)
        self.show_on(sheet_card.TURN_PAGE, sheet_card.turn_page, accepts=f"{ID}:{NUMBER}")
        self.show_on(sheet_moves.SHOW, sheet_moves.show, accepts=f"{ID}:{NUMBER}")
        self.commit_on(sheet_moves.MAKE, sheet_moves.make, accepts=f"{ID}:{ID}")
        self.on_shortcut(sheet_download.DOWNLOAD, self._download, accepts=ID)
        # A counter's button carries the character's id, the value shown, the step and the counter's name.
        self.commit_on("counter", counter_commands.press, accepts=f"{ID}:{ID}:-?{NUMBER}:.+")
        self.show_on("party", lambda turn, _: party.show(turn))
        self.show_on(party.TURN_PAGE, party.turn_page, accepts=NUMBER)

    async def _download(self, interaction: discord.Interaction, character_id: str) -> None:
        await self.read_only(
            interaction, lambda turn: sheet_download.download(turn, character_id, draw), private=True
        )

    @character.command(description="Make a character, step by step or by copying a sheet")
    @option("name", "Their name")
    @option("archetype", "Their playbook, Calling or background", autocomplete.archetypes)
    @option("stats", "To copy a sheet: its stats in order, such as 2 1 1 0 0 -1, or by name")
    @option("player", "GM: who will play them")
    async def create(
        self,
        interaction: discord.Interaction,
        name: Name,
        archetype: Name,
        stats: NameList | None = None,
        player: Person | None = None,
    ) -> None:
        def rule(turn: Turn) -> Reply:
            owner_id = None
            if player:
                owner_id = player_id(player)
            return characters.create(turn, name, archetype, stats, owner_id)

        # Without stats, the character is made step by step on a private panel.
        await self.commit(interaction, rule, private=stats is None)

    @character.command(name="set", description="Correct any value on a sheet")
    @option("field", "What to change", autocomplete.sheet_fields)
    @option("value", "Its new value; in a list, +name adds and -name removes", autocomplete.sheet_values)
    @options.by
    @option("character", "Whose sheet; by default, your active character's", autocomplete.everyone)
    @options.member
    async def correct(
        self,
        interaction: discord.Interaction,
        field: Name,
        value: LongText | None = None,
        by: Number | None = None,
        character: Name | None = None,
        member: NameList | None = None,
    ) -> None:
        await self.commit(
            interaction, lambda turn: characters.correct(turn, character, field, value, by, member)
        )

    @character.command(description="Choose which of your characters your commands act for")
    @option("name", "The character", autocomplete.own)
    async def switch(self, interaction: discord.Interaction, name: Name) -> None:
        await self.commit(interaction, lambda turn: characters.switch(turn, name))

    @character.command(description="Hand a character and their followers to another player")
    @option("name", "The character", autocomplete.controlled)
    @option("player", "Their new player")
    async def assign(self, interaction: discord.Interaction, name: Name, player: Person) -> None:
        await self.commit(interaction, lambda turn: characters.assign(turn, name, player_id(player)))

    @character.command(description="Take a character out of play; their sheet stays readable")
    @option(
        "name",
        "The character; one who is dead already can still have an heir",
        autocomplete.controlled_or_gone,
    )
    @option("dead", "They died")
    @option("heir", "The character who takes their gear", autocomplete.in_play)
    @option("member", "Stonetop: only this member of a group follower", autocomplete.members_of_named)
    async def retire(
        self,
        interaction: discord.Interaction,
        name: Name,
        dead: bool = False,
        heir: Name | None = None,
        member: NameList | None = None,
    ) -> None:
        await self.commit(interaction, lambda turn: characters.retire(turn, name, dead, heir, member))

    @character.command(description="Delete a retired or dead character's sheet, to make room for new sheets")
    @option("name", "The character or follower, by their whole name", deleting_sheets.deletable)
    async def delete(self, interaction: discord.Interaction, name: Name) -> None:
        await self.commit(interaction, lambda turn: deleting_sheets.delete(turn, name))

    @app_commands.command(description="Keep any named count on a sheet, such as Stock or Luck")
    @option("name", "Which counter; a new name starts one", counter_commands.suggested)
    @options.by
    @option("value", "Set it to this")
    @option("most", "Its maximum; 0 for none, or for the rules' own")
    @app_commands.rename(most="max")
    @option("remove", "Take it off the sheet")
    @options.character
    async def counter(
        self,
        interaction: discord.Interaction,
        name: Name,
        by: Number | None = None,
        value: Number | None = None,
        most: Number | None = None,
        remove: bool = False,
        character: Name | None = None,
    ) -> None:
        await self.commit(
            interaction, lambda turn: counter_commands.counter(turn, character, name, by, value, most, remove)
        )

    @app_commands.command(description="Show a sheet, with its moves, its inventory and a PDF to download")
    @option("character", "Whose sheet; by default, your active character's", autocomplete.everyone)
    async def sheet(self, interaction: discord.Interaction, character: Name | None = None) -> None:
        await self.read_only(interaction, lambda turn: sheet_card.show(turn, character))

    @app_commands.command(description="Everyone at a glance, or move someone to another group")
    @option("who", "Who to move; commas for several", autocomplete.controlled)
    @option("group", "Where to: main, away (for an absent player) or a new name", autocomplete.destinations)
    @option("pin", "Pin a card that is kept up to date; False stops that")
    async def party(
        self,
        interaction: discord.Interaction,
        who: NameList | None = None,
        group: Name | None = None,
        pin: bool | None = None,
    ) -> None:
        if who is not None or group is not None:
            await self.commit(interaction, lambda turn: live.regroup(turn, who, group, pin))
        elif pin is False:
            await self.runner.respond(interaction, lambda: self._unpin(interaction))
        elif pin:
            await self.read_only(interaction, live.pin)
        else:
            await self.read_only(interaction, party.show)

    async def _unpin(self, interaction: discord.Interaction) -> Played:
        played = await self.runner.read_only(interaction, live.unpin)
        had_card = await self.runner.keeper.release(played.campaign_id, live.PARTY)
        if not had_card:
            raise Refusal(f"No party card is being kept up to date. {code('/party pin:True')} posts one.")
        return played


async def setup(bot: Bot) -> None:
    await bot.add_cog(CharacterCommands(bot))
