"""/roll and /odds. Neither needs a campaign."""

from collections.abc import Callable
from dataclasses import replace

import discord
from discord import app_commands

from bot.common import autocomplete
from bot.common.dice import odds, rolls
from bot.common.dice.macros import Macro
from bot.common.not_understood import NotUnderstood
from bot.core.card import Card
from bot.core.dice.notation import NO_SHEET, SheetValues
from bot.core.recording import Played
from bot.core.refusal import LeftOut, NoCampaign, Refusal
from bot.core.text import code
from bot.core.turn import Turn
from bot.ui.cog import Bot, Cog
from bot.ui.context import actor_of
from bot.ui.dice_input import ask_campaign, macros_for, suggest_dice, suggest_odds
from bot.ui.options import option
from bot.ui.render import controls
from bot.ui.render.embeds import heading
from bot.ui.render.posts import Post
from bot.ui.replies.placement import Plan
from bot.ui.suggestions import suggested, without_preview

_anywhere = app_commands.allowed_contexts(guilds=True, dms=True)
_whose_sheet = option("character", "Whose sheet to read; by default, yours", autocomplete.controlled)


class DiceCommands(Cog):
    async def cog_load(self) -> None:
        self.runner.shortcuts |= {"again": self._roll_again, rolls.REVEAL: self._reveal}

    @app_commands.command(description="Roll any dice, such as 2d6+1, d20 adv or 4d6kh3")
    @suggested("dice", suggest_dice)
    @option("dice", "The dice or a macro's name, and then a label if you like")
    @option("secret", "Show it only to you, until you reveal it")
    @_whose_sheet
    @_anywhere
    async def roll(
        self, interaction: discord.Interaction, dice: str, secret: bool = False, character: str | None = None
    ) -> None:
        dice = without_preview(dice)
        await self._roll(
            interaction, lambda turn, saved: rolls.roll(turn, dice, secret, character, saved), dice, secret
        )

    @app_commands.command(description="The exact odds of any dice, or of a move or save from your sheet")
    @suggested("dice", suggest_odds)
    @option("dice", "Dice such as 2d6+1 or d20>=15, or the name of a move or skill")
    @_whose_sheet
    @_anywhere
    async def odds(self, interaction: discord.Interaction, dice: str, character: str | None = None) -> None:
        dice = without_preview(dice)

        async def work_out() -> Card:
            saved = await macros_for(interaction, dice)
            question = await ask_campaign(interaction, lambda turn: odds.ask(turn, dice, character, saved))
            return await self.runner.heavy(
                interaction, lambda: odds.answer(question or odds.ask(None, dice, saved=saved))
            )

        await self.runner.respond(interaction, work_out)

    async def _roll(
        self,
        interaction: discord.Interaction,
        rule: Callable[[Turn, list[Macro]], Card],
        typed: str,
        secret: bool,
    ) -> None:
        async def anywhere() -> Played | Card:
            # A button carries notation, which the presser's own macros must not change.
            saved = [] if interaction.message else await macros_for(interaction, typed)
            try:
                return await self.runner.commit(interaction, lambda turn: rule(turn, saved))
            except NoCampaign as why:
                left_out = str(why) if isinstance(why, LeftOut) else ""
                sheet = SheetValues(hint=left_out) if left_out else NO_SHEET
                card = rolls.free_roll(typed, self.app.dice, actor_of(interaction).name, secret, sheet, saved)
                return replace(card, lines=[*card.lines, left_out])

        await self.runner.respond(interaction, anywhere, private=secret)

    async def _roll_again(self, interaction: discord.Interaction, argument: str) -> None:
        character_id, _, carried = argument.partition(":")
        card = interaction.message
        typed = carried or "".join(embed.footer.text or "" for embed in (card.embeds if card else []))
        if not typed:
            await self.runner.refuse(interaction, NotUnderstood())
            return
        secret = card is not None and card.flags.ephemeral
        await self._roll(
            interaction, lambda turn, _: rolls.roll_again(turn, typed, secret, character_id), typed, secret
        )

    async def _reveal(self, interaction: discord.Interaction, carried: str) -> None:
        """Post the private card itself, as without a campaign its dice are kept nowhere else."""

        async def reveal() -> Plan:
            card = interaction.message
            if card is None or not card.embeds:
                raise Refusal(f"That roll is no longer on its card. A GM can find it in {code('/history')}.")
            title = rolls.revealed_title(carried)
            rolled_in = card.interaction_metadata.id if card.interaction_metadata else 0
            if not await self.app.reveal(self.runner.request(interaction), card.id, rolled_in, title):
                raise Refusal("That roll is already revealed.")
            embed = card.embeds[0].copy()
            embed.title = heading(title)
            rest = controls.without(card, lambda control, _: control.target == rolls.REVEAL)
            return Plan(
                [Post(embed, private=False)],
                edit={"view": rest},
                if_unsent=lambda: self.app.unreveal(card.id),
            )

        await self.runner.respond(interaction, reveal)


async def setup(bot: Bot) -> None:
    await bot.add_cog(DiceCommands(bot))
