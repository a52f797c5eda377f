"""/roll and /odds. Neither command needs a campaign."""

from collections.abc import Callable
from dataclasses import replace

import discord
from discord import app_commands

from bot.common import autocomplete
from bot.common.dice import odds, rolls
from bot.common.dice.macros import Macro
from bot.core.card import Card
from bot.core.dice.notation import NO_SHEET, SheetValues
from bot.core.not_understood import NotUnderstood
from bot.core.recording import Played
from bot.core.refusal import LeftOut, NoCampaign, Refusal
from bot.core.text import bold
from bot.core.turn import Turn
from bot.ui.cog import Bot, Cog
from bot.ui.context import actor_of, is_where_bot_is_not_installed
from bot.ui.custom_id import CustomId
from bot.ui.dice_input import ask_campaign, macros_for, suggest_dice, suggest_odds
from bot.ui.option_limits import Dice, Name
from bot.ui.options import option
from bot.ui.render import revising
from bot.ui.render.markdown import last_code_span
from bot.ui.render.posts import Post
from bot.ui.replies.plan import ReplyPlan
from bot.ui.suggestions import suggested, without_preview

_also_in_direct_messages = app_commands.allowed_contexts(guilds=True, dms=True)
_character_option = option("character", "Whose sheet to read; by default, yours", autocomplete.controlled)


class DiceCommands(Cog):
    async def cog_load(self) -> None:
        self.on_shortcut("again", self._roll_again)
        self.on_shortcut(rolls.REVEAL, self._reveal)

    @app_commands.command(description="Roll any dice, such as 2d6+1, d20 adv or 4d6kh3")
    @suggested("dice", suggest_dice)
    @option("dice", "The dice or a macro's name, and then a label if you like")
    @option("secret", "Show it only to you, until you reveal it")
    @_character_option
    @_also_in_direct_messages
    async def roll(
        self,
        interaction: discord.Interaction,
        dice: Dice,
        secret: bool = False,
        character: Name | None = None,
    ) -> None:
        dice = without_preview(dice)
        await self._roll(
            interaction, lambda turn, macros: rolls.roll(turn, dice, secret, character, macros), dice, secret
        )

    @app_commands.command(description="The exact odds of any dice, or of a move or save from your sheet")
    @suggested("dice", suggest_odds)
    @option("dice", "Dice such as 2d6+1 or d20>=15, or the name of a move or skill")
    @_character_option
    @_also_in_direct_messages
    async def odds(self, interaction: discord.Interaction, dice: Dice, character: Name | None = None) -> None:
        dice = without_preview(dice)

        async def task() -> Card:
            macros = await macros_for(interaction, dice)
            question = await ask_campaign(interaction, lambda turn: odds.ask(turn, dice, character, macros))

            def work_out_odds() -> Card:
                if question is None:  # there is no campaign here
                    return odds.answer(odds.ask(None, dice, saved=macros))
                return odds.answer(question)

            return await self.runner.run_in_thread(interaction, work_out_odds)

        await self.runner.respond(interaction, task)

    async def _roll(
        self,
        interaction: discord.Interaction,
        rule: Callable[[Turn, list[Macro]], Card],
        typed: Name,
        secret: bool,
    ) -> None:
        """Roll with the rule in a campaign, or roll the typed dice by themselves where there is none."""

        async def task() -> Played | Card:
            macros = []
            # A button carries finished notation, which the presser's own macros must not change.
            is_slash_command = interaction.message is None
            if is_slash_command:
                macros = await macros_for(interaction, typed)
            try:
                return await self.runner.commit(interaction, lambda turn: rule(turn, macros))
            except NoCampaign as refusal:
                return self._roll_without_campaign(interaction, typed, secret, macros, refusal)

        await self.runner.respond(interaction, task, private=secret)

    def _roll_without_campaign(
        self,
        interaction: discord.Interaction,
        typed: Name,
        secret: bool,
        macros: list[Macro],
        reason: NoCampaign,
    ) -> Card:
        name = actor_of(interaction).name
        if not isinstance(reason, LeftOut):
            return rolls.free_roll(typed, self.app.dice, name, secret, NO_SHEET, macros)
        # The channel has a campaign whose game is switched off, so say why no sheet was read.
        card = rolls.free_roll(typed, self.app.dice, name, secret, SheetValues(hint=str(reason)), macros)
        return replace(card, lines=[*card.lines, str(reason)])

    async def _roll_again(self, interaction: discord.Interaction, argument: Name) -> None:
        """The button carries the id of any character who rolled, and the dice if they are short enough."""
        character_id, _, typed = argument.partition(":")
        message = interaction.message
        if not typed:
            typed = _notation_in_footer(message)
        if not typed:
            await self.runner.refuse(interaction, NotUnderstood())
            return
        secret = message is not None and message.flags.ephemeral
        await self._roll(
            interaction, lambda turn, _: rolls.roll_again(turn, typed, secret, character_id), typed, secret
        )

    async def _reveal(self, interaction: discord.Interaction, subject: str) -> None:
        """Post a copy of a secret roll's card. Without a campaign, the dice are kept nowhere else.

        The button carries `subject`, the words that end the roll's new title in the history.
        """

        async def task() -> ReplyPlan:
            message = interaction.message
            page = None
            if message:
                page = revising.copy_of_text(message)
            if message is None or page is None:
                raise NotUnderstood
            plan = ReplyPlan(
                [Post(page, private=False, note=bold("Revealed"))],
                revision=revising.revised(message, is_spent=_is_reveal_button),
            )
            if not is_where_bot_is_not_installed(interaction):
                await self._record_reveal(interaction, message, subject)
                plan.if_unsent = lambda: self.app.unreveal(message.id)
            return plan

        await self.runner.respond(interaction, task)

    async def _record_reveal(
        self, interaction: discord.Interaction, message: discord.Message, subject: str
    ) -> None:
        """Put the roll in everyone's history. Refuses a card that has been revealed before."""
        roll_interaction_id = 0  # matches no entry, so the history stays as it is
        if message.interaction_metadata:
            roll_interaction_id = message.interaction_metadata.id

        await self.runner.require_access(interaction)
        request = self.runner.request(interaction)
        title = rolls.revealed_title(subject)
        is_first_reveal = await self.app.reveal(request, message.id, roll_interaction_id, title)
        if not is_first_reveal:
            raise Refusal("That roll is already revealed.")


def _notation_in_footer(message: discord.Message | None) -> str:
    """The dice that were typed for a roll. Dice too long for a button to carry are in the card's footer."""
    if message is None:
        return ""
    page = revising.copy_of_text(message)
    if page is None:
        return ""
    return last_code_span(page.blocks[-1].text)


def _is_reveal_button(custom_id: CustomId, is_button: bool) -> bool:
    return custom_id.target == rolls.REVEAL


async def setup(bot: Bot) -> None:
    await bot.add_cog(DiceCommands(bot))
