"""/undo, /history and /pending, and the buttons that bring up the rest of a reply."""

from functools import partial

import discord
from discord import app_commands

from bot.common import autocomplete, history, prompts, refused_forms
from bot.common.undo import undo
from bot.core.recording import Played
from bot.core.shortcuts import NUMBER
from bot.ui.cog import Bot, Cog
from bot.ui.context import place_of
from bot.ui.option_limits import Name
from bot.ui.options import option
from bot.ui.replies import details, paging
from bot.ui.replies.plan import ReplyPlan


class JournalCommands(Cog):
    async def cog_load(self) -> None:
        self.commit_on("undo", lambda turn, number: undo.undo_number(turn, int(number)), accepts=NUMBER)
        # Undo mine instead carries two entries' numbers: a GM's undo, and that GM's own last change.
        self.on_shortcut("undo-instead", self._undo_instead, accepts=f"{NUMBER}:{NUMBER}")
        self.on_shortcut(paging.TURN_PAGE, partial(self._press_pager, post_more=False))
        self.on_shortcut(paging.POST_MORE, partial(self._press_pager, post_more=True))
        self.on_shortcut(details.SHOW, self._show_details, accepts=details.ARGUMENT)
        # A history button carries a character's id and the number of the entry to start before. Either may
        # be empty.
        self.show_on("history", history.turn_page, accepts=f"[^:]*:({NUMBER})?")
        # An entry's button or option carries a character's id or none, the entry's number, and a page of it.
        self.show_on(history.OPEN_ENTRY, history.open_entry, accepts=f"[^:]*:{NUMBER}:{NUMBER}")
        self.show_on(refused_forms.OPEN, refused_forms.open_form)
        # Each of these two buttons carries the number of cards to skip.
        self.show_on("pending", lambda turn, skip: prompts.pending(turn, int(skip)), accepts=NUMBER)
        self.show_on(prompts.EXTRAS, lambda turn, skip: prompts.extras(turn, int(skip)), accepts=NUMBER)
        self.commit_on("notes", lambda turn, _: prompts.gm_notes(turn))

    async def _press_pager(self, interaction: discord.Interaction, argument: str, *, post_more: bool) -> None:
        async def task() -> ReplyPlan:
            await self.runner.require_access(interaction)
            campaign_id = place_of(interaction).campaign_id or ""
            pager, cards = await paging.press(self.app, campaign_id, argument, post_more=post_more)
            return ReplyPlan(cards, replacement=pager)

        await self.runner.respond(interaction, task)

    async def _show_details(self, interaction: discord.Interaction, argument: str) -> None:
        async def task() -> Played:
            await self.runner.require_access(interaction)
            return Played(await details.show(self.app, argument), place_of(interaction).campaign_id or "")

        await self.runner.respond(interaction, task, private=True)

    async def _undo_instead(self, interaction: discord.Interaction, argument: Name) -> None:
        request = self.runner.request(interaction)
        await self.runner.respond(
            interaction, lambda: self.app.commit_all(request, undo.undo_mine_instead(argument))
        )

    @app_commands.command(description="Undo your last change; a GM undoes the last by anyone")
    @option(
        "change", "An earlier change, someone else's that affected you, or an undo to redo", history.undoable
    )
    async def undo(self, interaction: discord.Interaction, change: Name | None = None) -> None:
        # The `change` option may name a secret, which a public "thinking…" would show.
        await self.commit(interaction, lambda turn: undo.undo_last(turn, change), private=change is not None)

    @app_commands.command(description="Who did what, with the dice")
    @option("character", "Only what concerns this character", autocomplete.everyone)
    @option("change", "Show one recent change in full", history.recent)
    async def history(
        self, interaction: discord.Interaction, character: Name | None = None, change: Name | None = None
    ) -> None:
        await self.read_only(interaction, lambda turn: history.history(turn, character, change), private=True)

    @app_commands.command(description="Post your open choices again; a GM also gets the GM notes")
    async def pending(self, interaction: discord.Interaction) -> None:
        await self.read_only(interaction, prompts.pending)


async def setup(bot: Bot) -> None:
    await bot.add_cog(JournalCommands(bot))
