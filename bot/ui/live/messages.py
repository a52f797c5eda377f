"""The message of one live card: adopting the message, redrawing it and releasing it."""

import logging
from contextlib import suppress

import discord

from bot.app.app import App
from bot.common.live import PARTY
from bot.core.card import Card
from bot.store.messages import live_cards
from bot.store.messages.live_cards import LiveCard
from bot.store.messages.posts import Posted
from bot.ui import invitation, transport
from bot.ui.render.posts import render
from bot.ui.replies import channels
from bot.ui.transport import Cause, TransportError

log = logging.getLogger(__name__)

_RETIRED_NOTICE = "*No longer kept up to date.*"


async def adopt(app: App, interaction: discord.Interaction, live_card: LiveCard) -> str:
    """Record a new message as a live card, and retire the card's earlier message.

    Returns a warning for the user, or empty text if all is well.
    """
    server = interaction.guild
    if server is None or invitation.is_uninvited(interaction):
        return "I cannot keep that card up to date, as I am not a member of this server."
    earlier = await app.database.write(lambda db: live_cards.put(db, live_card))
    if earlier and earlier.posted != live_card.posted:
        await _retire(interaction.client, earlier)

    channel = server.get_channel_or_thread(live_card.channel_id)
    if channel and not channel.permissions_for(server.me).view_channel:
        return "I cannot keep that card up to date until I have the View Channel permission here."
    if live_card.name == PARTY:
        return await _pin(interaction.client, live_card.posted)
    return ""


async def release(app: App, client: discord.Client, campaign_id: str, name: str) -> bool:
    """Stop keeping the named card up to date. Returns whether the campaign had such a card."""
    live_card = await app.database.write(lambda db: live_cards.remove(db, campaign_id, name))
    if live_card is None:
        return False
    await _retire(client, live_card)
    return True


async def redraw(app: App, client: discord.Client, live_card: LiveCard, card: Card) -> None:
    """Edit the live card's message to show `card`."""
    [post] = await render(card, live_card.campaign_id)
    message = _message(client, live_card.posted)
    try:
        await transport.call(lambda: message.edit(**post.edit_arguments()))
    except TransportError as error:
        if error.cause is not Cause.GONE:
            raise
        await _handle_deletion(app, client, live_card, card)
    else:
        await app.database.write(lambda db: live_cards.note_shown(db, live_card, card.digest))


async def _handle_deletion(app: App, client: discord.Client, deleted: LiveCard, card: Card) -> None:
    """Forget a message that somebody deleted. The party's card is posted again, but only the first time."""
    was_current = await app.database.write(lambda db: live_cards.remove_if_current(db, deleted))
    if not was_current or deleted.reposted or deleted.name != PARTY:
        return

    [post] = await render(card, deleted.campaign_id)
    try:
        posted = await channels.send(client, deleted.channel_id, post)
    except TransportError as error:
        if error.cause is not Cause.GONE:  # the channel still exists, so keep the record for another try
            await app.database.write(lambda db: live_cards.put(db, deleted))
        raise

    reposted = deleted._replace(message_id=posted.message_id, shown=card.digest, reposted=True)
    pinned_meanwhile = await app.database.write(lambda db: live_cards.put(db, reposted))
    if pinned_meanwhile:  # somebody asked for a new party card while this card was being posted
        await _retire(client, pinned_meanwhile)
    await _pin(client, posted)


async def _pin(client: discord.Client, posted: Posted) -> str:
    """Pin a message. Returns a warning for the user, or empty text if the message is pinned."""
    try:
        await transport.call(_message(client, posted).pin)
    except TransportError as error:
        log.info("Could not pin a card: %s", error)
        if error.cause is Cause.FORBIDDEN:
            remedy = "Give me the Pin Messages permission here and ask again, or pin it yourself."
        else:
            remedy = "Discord did not take the pin; a channel holds 250. You can pin it yourself."
        return f"That card is kept up to date, but I could not pin it. {remedy}"
    return ""


async def _retire(client: discord.Client, live_card: LiveCard) -> None:
    """Say on a message that it is no longer kept up to date, and remove its controls and its pin."""
    message = _message(client, live_card.posted)
    with suppress(TransportError):
        await transport.call(lambda: message.edit(content=_RETIRED_NOTICE, view=None))
        if live_card.name == PARTY:
            await transport.call(message.unpin)


def _message(client: discord.Client, posted: Posted) -> discord.PartialMessage:
    return client.get_partial_messageable(posted.channel_id).get_partial_message(posted.message_id)
