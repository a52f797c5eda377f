"""Marking an undone card wherever it was posted, and unmarking the card when it is redone.

The mark is a note above the card.
"""

import logging
from collections.abc import Sequence

import discord

from bot.app.app import App
from bot.core.card import Card
from bot.core.recording import Played
from bot.store.database import StoreError
from bot.store.messages.posts import Posted
from bot.ui import transport
from bot.ui.custom_id import CustomId, Verb
from bot.ui.render.posts import revision_arguments
from bot.ui.render.revising import revised

log = logging.getLogger(__name__)


def mark_text(word: str) -> str:
    """The note for a word such as "Undone". With no word, the note is empty, which clears the mark."""
    if not word:
        return ""
    return f"↩ **{word}**"


async def update_undo_marks(
    app: App, interaction: discord.Interaction, played: Played, sent: Sequence[Posted]
) -> None:
    """Record where a turn's reply was posted, and mark the cards of whatever the turn undid or redid.

    The reply has already been sent, so a failure here is only logged.
    """
    record = played.record
    if record is None or not played.undo:  # the reply has no Undo or Redo button, so is never marked
        return
    if record.reverts is None:  # an ordinary change, and not an undo or a redo
        is_announcement = isinstance(played.reply, Card) and played.reply.announce
        await app.posted_cards.note(played.campaign_id, record.number, sent, now=is_announcement)
        return

    entry_number = record.number
    if not record.undoable:  # a redo, whose card stands for the entry that it brought back
        # A redo marks two entries: the undo, and the older change that stands again.
        entry_number = min(record.marks)
    # Any messages after the first are choices that were reopened, and are never marked.
    await app.posted_cards.note(played.campaign_id, entry_number, sent[:1])

    try:
        words_by_message = await app.posted_cards.marks(played)
    except StoreError as error:
        log.warning("Could not find the cards to mark: %s", error)
        return
    marked_by_the_reply = _message_of_undo_button(interaction)
    for message, word in words_by_message.items():
        if message != marked_by_the_reply and message not in sent:
            await _mark(interaction.client, message, word)


def _message_of_undo_button(interaction: discord.Interaction) -> Posted | None:
    """The message that was clicked, if the interaction is a press of Undo or Redo."""
    custom_id = CustomId.of(interaction)
    if interaction.message is None or custom_id is None or custom_id.verb is not Verb.UNDO:
        return None
    return Posted(interaction.channel_id or 0, interaction.message.id)


async def _mark(client: discord.Client, posted: Posted, word: str) -> None:
    message = client.get_partial_messageable(posted.channel_id).get_partial_message(posted.message_id)
    try:
        # Discord answers an edit with the whole message, even an edit that changes nothing. Fetching the
        # message would take the Read Message History permission, with which the bot could read the chat.
        as_posted = await transport.call(
            lambda: message.edit(allowed_mentions=discord.AllowedMentions.none())
        )
        marked = revised(as_posted, note=mark_text(word))
        if marked:
            await transport.call(lambda: message.edit(**revision_arguments(marked)))
    except transport.TransportError as error:
        log.info("Could not mark a card: %s", error)
