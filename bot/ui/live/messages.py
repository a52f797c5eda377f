"""The message of one live card: adopting the message, redrawing it and releasing it."""

import logging
from contextlib import suppress

import discord

from bot.app.app import App
from bot.common.live import PARTY
from bot.core.card import Card
from bot.core.text import code, italic
from bot.store.messages import live_cards
from bot.store.messages.live_cards import LiveCard
from bot.store.messages.posts import Posted
from bot.ui import command_ids, invitation, transport
from bot.ui.live.editor import TOKEN_MINUTES, CardEditor
from bot.ui.render.controls import Origin
from bot.ui.render.posts import Post, render, untitled_post
from bot.ui.replies import channels
from bot.ui.transport import Cause, TransportError

log = logging.getLogger(__name__)

_RETIRED_NOTICE = italic("This card is no longer kept up to date.")


async def adopt(
    app: App, editor: CardEditor, interaction: discord.Interaction, live_card: LiveCard, post: Post
) -> str:
    """Record a new message as a live card, and retire the card's earlier message.

    Returns a warning for the user, or empty text if all is well.
    """
    if interaction.guild is None or invitation.is_uninvited(interaction):
        return "I cannot keep that card up to date, as I am not a member of this server."
    is_clicked_message = interaction.message is not None and interaction.message.id == live_card.message_id
    is_shut_out = False
    if not is_clicked_message:  # the user was warned when a clicked message was first posted
        is_shut_out = await _is_shut_out(editor, interaction, live_card.posted, post)

    earlier = await app.database.write(lambda db: live_cards.put(db, live_card))
    if earlier and earlier.posted != live_card.posted:
        await _retire(editor, earlier)

    if is_shut_out:
        warning = f"I can keep that card up to date for only {TOKEN_MINUTES} minutes. {remedy(interaction)}"
        if live_card.name == PARTY:
            warning += f" Then {code('/party pin:True')} can pin the card too."
        return warning
    if live_card.name == PARTY:
        return await _pin(editor, live_card.posted)
    return ""


def remedy(interaction: discord.Interaction) -> str:
    """A sentence that says how to let the bot edit its messages where the interaction happened."""
    if interaction.app_permissions.view_channel and channels.is_in_private_thread(interaction):
        return "Mention me in this thread, which adds me to it."
    if channels.is_in_private_thread(interaction):
        return "Give me the View Channel permission here, and mention me in this thread."
    return "Give me the View Channel permission here."


async def _is_shut_out(
    editor: CardEditor, interaction: discord.Interaction, posted: Posted, post: Post
) -> bool:
    """Whether the bot's own token cannot edit a message that has just been posted."""
    if posted.channel_id != interaction.channel_id:
        return False  # the bot's own token posted the message
    if not interaction.app_permissions.view_channel:
        return True
    if not channels.is_in_private_thread(interaction):
        return False
    # No permission says whether the bot is in a private thread, so try an edit that changes nothing.
    ids = command_ids.known_to(editor.client)
    try:
        await transport.call(lambda: editor.message(posted).edit(**post.edit_arguments(ids)))
    except TransportError as error:
        return error.cause is Cause.FORBIDDEN
    return False


async def release(app: App, editor: CardEditor, campaign_id: str, name: str) -> bool:
    """Stop keeping the named card up to date. Returns whether the campaign had such a card."""
    live_card = await app.database.write(lambda db: live_cards.remove(db, campaign_id, name))
    if live_card is None:
        return False
    await _retire(editor, live_card)
    return True


async def redraw(app: App, editor: CardEditor, live_card: LiveCard, card: Card) -> None:
    """Edit the live card's message to show `card`."""
    [post] = await render(card, Origin(live_card.campaign_id))
    try:
        await editor.edit(live_card.posted, post)
    except TransportError as error:
        if error.cause is not Cause.GONE:
            raise
        await _handle_deletion(app, editor, live_card, card)
    else:
        await app.database.write(lambda db: live_cards.note_shown(db, live_card, card.digest))


async def _handle_deletion(app: App, editor: CardEditor, deleted: LiveCard, card: Card) -> None:
    """Forget a message that somebody deleted. The party's card is posted again, but only the first time."""
    was_current = await app.database.write(lambda db: live_cards.remove_if_current(db, deleted))
    if not was_current or deleted.reposted or deleted.name != PARTY:
        return

    [post] = await render(card, Origin(deleted.campaign_id))
    try:
        posted = await channels.send(editor.client, deleted.channel_id, post)
    except TransportError as error:
        if error.cause is not Cause.GONE:  # the channel still exists, so keep the record for another try
            await app.database.write(lambda db: live_cards.put(db, deleted))
        raise

    reposted = deleted._replace(message_id=posted.message_id, shown=card.digest, reposted=True)
    pinned_meanwhile = await app.database.write(lambda db: live_cards.put(db, reposted))
    if pinned_meanwhile:  # somebody asked for a new party card while this card was being posted
        await _retire(editor, pinned_meanwhile)
    await _pin(editor, posted)


async def _pin(editor: CardEditor, posted: Posted) -> str:
    """Pin a message. Returns a warning for the user, or empty text if the message is pinned."""
    try:
        await transport.call(editor.message(posted).pin)
    except TransportError as error:
        log.info("Could not pin a card: %s", error)
        if error.cause is Cause.FORBIDDEN:
            advice = "Give me the Pin Messages permission here and ask again, or pin it yourself."
        else:
            advice = "Discord did not take the pin; a channel holds 250. You can pin it yourself."
        return f"That card is kept up to date, but I could not pin it. {advice}"
    return ""


async def _retire(editor: CardEditor, live_card: LiveCard) -> None:
    """Replace a card with a notice, so that nobody trusts its old figures, and remove its pin."""
    with suppress(TransportError):
        await editor.edit(live_card.posted, untitled_post(_RETIRED_NOTICE, private=False))
        if live_card.name == PARTY:
            await transport.call(editor.message(live_card.posted).unpin)
