"""Turning the cards of one reply into posts: with people's names, without stale hints, and with Details."""

from dataclasses import dataclass

import discord

from bot.app.app import App
from bot.core.card import Card
from bot.ui.render.controls import AnyControl, Origin, UndoButton
from bot.ui.render.mentions import with_names
from bot.ui.render.posts import Post, render
from bot.ui.replies import details
from bot.ui.replies.hints import Hints


@dataclass(frozen=True)
class ReplyRenderer:
    """Renders the cards that answer one interaction."""

    app: App
    hints: Hints
    interaction: discord.Interaction
    campaign_id: str

    async def posts(self, card: Card, *, panel: str = "", undo_label: str | None = None) -> list[Post]:
        """`panel` is as in `Origin`. With `undo_label`, the card ends with a button that undoes the turn."""
        card = self.hints.without_repeated_hint(card, self.campaign_id, self.interaction.user.id)
        card = await with_names(self.interaction, card)

        last_buttons: list[AnyControl] = []
        if any(card.details):
            last_buttons += await details.keep(self.app, self.campaign_id, card)
        if undo_label:
            last_buttons.append(UndoButton(undo_label, self.interaction.id))
        origin = Origin(self.campaign_id, panel)
        return await render(card, origin, last_buttons, server_id=self.interaction.guild_id)
