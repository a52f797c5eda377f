"""Marking an undone card wherever it was posted, and unmarking it when it is redone.

The mark is the message's text, above its card. That can be changed without reading the message, which would
take another permission, and without touching its picture.
"""

import logging
from collections.abc import Sequence
from functools import partial

import discord

from bot.app.app import App
from bot.core.card import Card
from bot.core.recording import Played
from bot.store.database import StoreError
from bot.store.messages.posts import Posted
from bot.ui import transport
from bot.ui.custom_id import CustomId

log = logging.getLogger(__name__)


def marked(word: str) -> str | None:
    return f"↩ **{word}**" if word else None


async def keep_true(
    app: App, interaction: discord.Interaction, played: Played, sent: Sequence[Posted]
) -> None:
    """Note where a reply went, and mark what it undid. It has been sent, so a failure is only logged."""
    record = played.record
    if record is None or not played.undo:
        return
    cards, campaign_id = app.posted_cards, played.campaign_id
    if record.reverts is None:
        await cards.note(
            campaign_id, record.number, sent, now=isinstance(played.reply, Card) and played.reply.announce
        )
        return

    # A redo's card stands for the change that it brought back. The cards after the first are open choices.
    await cards.note(campaign_id, record.number if record.undoable else min(record.marks), sent[:1])
    clicked, pressed = interaction.message, CustomId.of(interaction)
    here = (
        Posted(interaction.channel_id or 0, clicked.id)
        if clicked and pressed and pressed.verb == "u"
        else None
    )
    try:
        marks = await cards.marks(played)
    except StoreError as error:
        log.warning("Could not find the cards to mark: %s", error)
        return
    for posted, word in marks.items():
        if posted != here and posted not in sent:
            channel = interaction.client.get_partial_messageable(posted.channel_id)
            message = channel.get_partial_message(posted.message_id)
            try:
                await transport.call(partial(message.edit, content=marked(word)))
            except transport.TransportError as error:
                log.info("Could not mark a card: %s", error)
