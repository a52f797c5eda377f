"""One live card's message: taking it on, redrawing it and letting it go."""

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

_RETIRED = "*No longer kept up to date.*"


async def adopt(app: App, interaction: discord.Interaction, card: LiveCard) -> str:
    """Keep a message that has just been sent, in place of any earlier one. Returns any warning."""
    client, server = interaction.client, interaction.guild
    if server is None or invitation.is_uninvited(interaction):
        return "I cannot keep that card up to date, as I am not a member of this server."
    earlier = await app.database.write(lambda db: live_cards.put(db, card))
    if earlier and earlier.posted != card.posted:
        await _retire(client, earlier)
    there = server.get_channel_or_thread(card.channel_id)
    if there and not there.permissions_for(server.me).view_channel:
        return "I cannot keep that card up to date until I have the View Channel permission here."
    return await _pin(client, card.posted) if card.name == PARTY else ""


async def release(app: App, client: discord.Client, campaign_id: str, name: str) -> bool:
    """False if no such card was being kept."""
    card = await app.database.write(lambda db: live_cards.remove(db, campaign_id, name))
    if card:
        await _retire(client, card)
    return card is not None


async def redraw(app: App, client: discord.Client, kept: LiveCard, card: Card) -> None:
    [post] = await render(card, kept.campaign_id)
    try:
        await transport.call(lambda: _message(client, kept.posted).edit(**post.to_edit()))
    except TransportError as error:
        if error.cause is not Cause.GONE:
            raise
        await _replace(app, client, kept, card)
    else:
        await app.database.write(lambda db: live_cards.note_shown(db, kept, card.digest))


async def _replace(app: App, client: discord.Client, lost: LiveCard, card: Card) -> None:
    """The party's card comes back once. Whoever deletes it twice does not want it."""
    ours = await app.database.write(lambda db: live_cards.lose(db, lost))
    if not ours or lost.reposted or lost.name != PARTY:
        return
    [post] = await render(card, lost.campaign_id)
    try:
        posted = await channels.send(client, lost.channel_id, post)
    except TransportError as error:
        if error.cause is not Cause.GONE:  # so the channel is still there, for another try
            await app.database.write(lambda db: live_cards.put(db, lost))
        raise
    again = lost._replace(message_id=posted.message_id, shown=card.digest, reposted=True)
    if newer := await app.database.write(lambda db: live_cards.put(db, again)):  # pinned meanwhile
        await _retire(client, newer)
    await _pin(client, posted)


async def _pin(client: discord.Client, posted: Posted) -> str:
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


async def _retire(client: discord.Client, card: LiveCard) -> None:
    message = _message(client, card.posted)
    with suppress(TransportError):
        await transport.call(lambda: message.edit(content=_RETIRED, view=None))
        if card.name == PARTY:
            await transport.call(message.unpin)


def _message(client: discord.Client, posted: Posted) -> discord.PartialMessage:
    return client.get_partial_messageable(posted.channel_id).get_partial_message(posted.message_id)
