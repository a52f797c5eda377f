"""What the user is told when a task or its reply fails."""

import logging
import secrets

import discord

from bot.core.card import Card, Tone
from bot.core.recording import Played
from bot.core.text import code
from bot.ui.render.controls import Origin
from bot.ui.render.posts import private_note, render
from bot.ui.replies.channels import post_in
from bot.ui.replies.delivery import Delivery
from bot.ui.replies.plan import ReplyPlan
from bot.ui.transport import Cause, TransportError

log = logging.getLogger(__name__)

TOO_LATE = "I could not reach Discord in time, so nothing was changed. Please try again."
OUR_FAULT = "Something went wrong on my side, and nothing was changed."
STORE_TROUBLE = (
    "The database is out of reach or out of room. Nothing is half done: "
    f"in a moment, check {code('/history')} and try again."
)
_WHERE_TO_FIND_IT = f"Find it in {code('/history')} and {code('/pending')}."


async def deliver_or_apologise(
    interaction: discord.Interaction, delivery: Delivery, plan: ReplyPlan, played: Played | None
) -> None:
    """Send the reply. If the reply fails, send an apology that says whether anything changed."""
    try:
        await delivery.carry_out(plan)
        return
    except Exception as error:
        apology = log_and_apologise(error, could_not_show(played))
    if plan.if_unsent:
        await plan.if_unsent()
    try:
        await delivery.carry_out(apology)
    except TransportError as error:
        log.warning("Could not apologise either: %s", error)
        if played and played.record and not delivery.sent:
            await _report_in_channel(interaction, played)


def log_and_apologise(error: Exception, text: str) -> ReplyPlan:
    """Log the error under a new id, and plan a private apology that gives the same id."""
    error_id = secrets.token_hex(4)
    # If Discord rejected a request, the request was malformed. That is a bug, and deserves a traceback.
    if isinstance(error, TransportError) and error.cause is not Cause.REJECTED:
        log.warning("Error %s: Could not reply: %s", error_id, error)
    else:
        log.error("Error %s", error_id, exc_info=error)
    apology = f"{text} Whoever runs this bot can look up error {code(error_id)}."
    return ReplyPlan(private_note(apology, Tone.BAD))


def could_not_show(played: Played | None) -> str:
    """The apology for a reply that could not be shown. A change that was saved must not be tried again."""
    if played and played.erased:
        return "That went through, but I could not show it."
    if played and played.record:
        return f"That went through, but I could not show it. {_WHERE_TO_FIND_IT}"
    return "I could not show that. Please try again."


async def _report_in_channel(interaction: discord.Interaction, played: Played) -> None:
    """Say in the channel that a public change was saved, when the interaction can no longer be answered."""
    card = played.reply
    if not isinstance(card, Card) or card.private:
        return
    notice = Card(card.title, [f"That went through, but Discord lost my reply. {_WHERE_TO_FIND_IT}"])
    await post_in(interaction, interaction.channel_id or 0, await render(notice, Origin()))
