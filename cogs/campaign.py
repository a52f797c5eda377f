"""/game: starting a campaign; its channels, GMs and settings; exporting, deleting and restoring it."""

from collections.abc import Iterable
from dataclasses import replace
from functools import partial

import discord
from discord import app_commands

from bot.app import transfers
from bot.app.app import Request
from bot.common import campaigns
from bot.common.archive.importing import Surroundings
from bot.core.card import Card
from bot.core.fields import find_field
from bot.core.recording import Played
from bot.core.turn import Turn
from bot.ui import options, uploads
from bot.ui.cog import Bot, Cog
from bot.ui.context import channel_and_parents, player_id
from bot.ui.directory import channels_of, roles_of
from bot.ui.option_limits import LongText, Name, Number
from bot.ui.options import option, sourced_option
from bot.ui.runner import Runner

Channel = app_commands.AppCommandChannel | app_commands.AppCommandThread


async def _game_names(runner: Runner, interaction: discord.Interaction) -> Iterable[str]:
    return runner.app.games.suggested(interaction.namespace.system or "")


async def _setting_values(runner: Runner, interaction: discord.Interaction) -> Iterable[str]:
    """The values that the setting in the `setting` option can take."""
    channels = channels_of(interaction)
    roles = roles_of(interaction)
    setting = interaction.namespace.setting or ""

    def values(turn: Turn) -> Iterable[str]:
        return find_field(campaigns.settings(turn, channels, roles), setting).values

    return await runner.query(interaction, values)


async def _deleted_campaign_names(runner: Runner, interaction: discord.Interaction) -> Iterable[str]:
    return await transfers.restorable(runner.app, runner.request(interaction))


class CampaignCommands(Cog):
    campaign = app_commands.Group(name="game", description="Start and run a campaign")

    async def cog_load(self) -> None:
        self.on_shortcut("delete", partial(self._confirm_deletion, erase_now=False))
        self.on_shortcut("erase", partial(self._confirm_deletion, erase_now=True))

    def _request_in_any_game(self, interaction: discord.Interaction, campaign: str | None = None) -> Request:
        """A request that reaches its campaign even if the `GAMES` setting leaves that game out."""
        return self.app.in_any_game(self.runner.request(interaction, campaign))

    async def _confirm_deletion(
        self, interaction: discord.Interaction, argument: str, *, erase_now: bool
    ) -> None:
        request = self._request_in_any_game(interaction)
        today = interaction.created_at.date()
        await self.runner.respond(
            interaction, lambda: transfers.delete(self.app, request, today, argument, erase_now=erase_now)
        )

    @campaign.command(description="Start a campaign in this channel, with you as its GM")
    @sourced_option("system", "The game to play", _game_names)
    @option("name", "What to call the campaign")
    async def start(self, interaction: discord.Interaction, system: Name, name: Name | None = None) -> None:
        request = self.runner.request(interaction)
        channel_id = interaction.channel_id or 0

        async def task() -> Played:
            await self.bot.admission.require_admitted(interaction)
            game = self.app.games.named(system).key
            return await self.app.start(request, game, lambda turn: campaigns.start(turn, name, channel_id))

        await self.runner.respond(interaction, task)

    @campaign.command(description="This campaign's GMs, channels and settings")
    @options.campaign
    async def show(self, interaction: discord.Interaction, campaign: Name | None = None) -> None:
        def rule(turn: Turn) -> Card:
            card = campaigns.show(turn)
            # The added line is empty, and so is not shown, unless the campaign's game is switched off.
            return replace(card, lines=[*card.lines, self.app.games.how_to_switch_on(turn.game)])

        request = self._request_in_any_game(interaction, campaign)
        await self.runner.respond(interaction, lambda: self.app.read_only(request, rule))

    @campaign.command(description="GM: add a channel, category or thread to this campaign")
    @option("channel", "What to add; by default, this channel")
    @options.campaign
    async def link(
        self, interaction: discord.Interaction, channel: Channel | None = None, campaign: Name | None = None
    ) -> None:
        request = self.runner.request(interaction)
        channel_ids = channel_and_parents(interaction.guild, channel or interaction.channel)

        async def task() -> Played:
            await self.app.require_free_channel(request, channel_ids)
            return await self.runner.commit(
                interaction, lambda turn: campaigns.link(turn, channel_ids[0]), campaign
            )

        await self.runner.respond(interaction, task)

    @campaign.command(description="GM: take a channel, category or thread out of this campaign")
    @option("channel", "What to take out; by default, this channel")
    async def unlink(self, interaction: discord.Interaction, channel: Channel | None = None) -> None:
        channel_ids = channel_and_parents(interaction.guild, channel or interaction.channel)
        request = self._request_in_any_game(interaction)
        # Find the campaign from the channel that is to be unlinked, and not from the command's channel.
        request = replace(request, place=replace(request.place, channels=channel_ids))
        await self.runner.respond(
            interaction, lambda: self.app.commit(request, lambda turn: campaigns.unlink(turn, channel_ids[0]))
        )

    @campaign.command(description="GM: appoint a co-GM, or make everyone with a role a GM")
    @option("who", "A member or a role")
    @option("remove", "Take the seat away instead")
    @options.campaign
    async def gm(
        self,
        interaction: discord.Interaction,
        who: discord.Member | discord.User | discord.Role,
        remove: bool = False,
        campaign: Name | None = None,
    ) -> None:
        def rule(turn: Turn) -> Card:
            if isinstance(who, discord.Role):
                return campaigns.appoint(turn, who.id, is_role=True, remove=remove)
            return campaigns.appoint(turn, player_id(who), is_role=False, remove=remove)

        request = self._request_in_any_game(interaction, campaign)
        await self.runner.respond(interaction, lambda: self.app.commit(request, rule))

    @campaign.command(
        name="set",
        description="GM: change the season, announcements, name, a house rule or what to leave out",
    )
    @option("setting", "What to change", campaigns.setting_names)
    @sourced_option("value", "Its new value, or none", _setting_values)
    @options.by
    async def configure(
        self,
        interaction: discord.Interaction,
        setting: Name,
        value: LongText | None = None,
        by: Number | None = None,
    ) -> None:
        channels = channels_of(interaction)
        roles = roles_of(interaction)
        await self.commit(
            interaction, lambda turn: campaigns.configure(turn, setting, value, by, channels, roles)
        )

    @campaign.command(description="GM: get the whole campaign as one file, privately")
    @options.campaign
    async def export(self, interaction: discord.Interaction, campaign: Name | None = None) -> None:
        request = self._request_in_any_game(interaction, campaign)
        today = interaction.created_at.date()
        await self.runner.respond(
            interaction, lambda: transfers.export(self.app, request, today), private=True
        )

    @campaign.command(name="import", description="Start a campaign in this channel from an exported file")
    @option("file", "A file from /game export")
    async def import_campaign(self, interaction: discord.Interaction, file: discord.Attachment) -> None:
        request = self.runner.request(interaction)
        channel_id = interaction.channel_id or 0
        surroundings = Surroundings(
            channel_id, channels_of(interaction).ids.values(), roles_of(interaction).ids.values()
        )

        async def task() -> Played:
            await self.bot.admission.require_admitted(interaction)
            return await transfers.import_campaign(
                self.app, request, lambda: uploads.campaign_file(file), surroundings
            )

        await self.runner.respond(interaction, task)

    @campaign.command(description="GM: delete the campaign, after handing you an export")
    @options.campaign
    async def delete(self, interaction: discord.Interaction, campaign: Name | None = None) -> None:
        request = self._request_in_any_game(interaction, campaign)
        today = interaction.created_at.date()
        await self.runner.respond(
            interaction, lambda: transfers.offer_deletion(self.app, request, today), private=True
        )

    @campaign.command(description="GM: bring back a campaign that was deleted in the last seven days")
    @sourced_option("campaign", "Which deleted campaign, if there are several", _deleted_campaign_names)
    async def restore(self, interaction: discord.Interaction, campaign: Name | None = None) -> None:
        request = self._request_in_any_game(interaction)
        await self.runner.respond(interaction, lambda: transfers.restore(self.app, request, campaign))


async def setup(bot: Bot) -> None:
    await bot.add_cog(CampaignCommands(bot))
