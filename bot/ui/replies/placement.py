"""Where each part of a reply goes: in place of the card that was clicked, or in new messages."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass, field
from typing import Any

import discord

from bot.app.app import App
from bot.common import refused_forms
from bot.core.card import MOST_MESSAGES, Button, Card, Form, Tone
from bot.core.documents import Setup
from bot.core.recording import Played
from bot.core.text import channel, code
from bot.store.messages.posts import Posted
from bot.ui import invitation
from bot.ui.custom_id import CustomId
from bot.ui.render import controls
from bot.ui.render.mentions import with_names
from bot.ui.render.posts import Post, aside, render
from bot.ui.replies import paging
from bot.ui.replies.channels import play_channel, post_in
from bot.ui.replies.marks import marked


@dataclass
class Plan:
    posts: list[Post] = field(default_factory=list)
    replacement: Post | None = None  # for the message that was clicked
    edit: dict[str, Any] | None = None  # or a smaller change to it
    modal: discord.ui.Modal | None = None  # in place of the posts, if it can still be opened
    redraw: tuple[int, Post] | None = None  # the public panel behind a private side panel
    sent: list[Posted] = field(default_factory=list)  # public messages that already show the reply
    live: Post | None = None  # to be kept up to date, wherever it goes
    # Makes it possible to click again. With this, the clicked message changes only once the posts are out.
    if_unsent: Callable[[], Awaitable[None]] | None = None

    @property
    def starts_with_a_file(self) -> bool:
        """Uploading one can take longer than Discord allows for an acknowledgement."""
        first = self.replacement or next(iter(self.posts), None)
        return first is not None and first.attachment is not None and not first.ping

    @property
    def full(self) -> bool:
        return len(self.posts) + max(len(self.sent), bool(self.replacement)) >= MOST_MESSAGES

    def remark(self, text: str, tone: Tone = Tone.PLAIN) -> None:
        """A private word, in a message of its own if there is room for one."""
        if self.full and (private := next((post for post in self.posts if post.private), None)):
            private.remark = text
        else:
            self.posts += aside(text, tone)

    def invite(self, interaction: discord.Interaction, *, missed: bool = False) -> None:
        if not self.full:
            self.posts += invitation.offer(interaction, missed=missed)

    def changes(self) -> dict[str, Any]:
        """To the message that was clicked."""
        return self.replacement.to_edit() if self.replacement else self.edit or {}


async def place(app: App, interaction: discord.Interaction, played: Played) -> Plan:
    card, campaign_id = played.reply, played.campaign_id
    clicked, server = interaction.message, interaction.guild_id
    custom_id = CustomId.of(interaction) if clicked else None
    panel = custom_id.panel if custom_id else ""
    if isinstance(card, Form):
        # A form must be the first response, and can never answer a form.
        can_open = interaction.type is not discord.InteractionType.modal_submit
        modal = controls.modal(card, campaign_id, panel) if can_open else None
        return Plan(await render(refused_forms.behind_a_button(card), campaign_id), modal=modal)

    opens_side_panel = clicked and custom_id and custom_id.verb == "a" and not clicked.flags.ephemeral
    behind = (str(clicked.id) if clicked and opens_side_panel else panel) if card.private else ""
    undo = controls.undo_button(played.undo, campaign_id, interaction.id) if played.undo else None
    posts = await render(await with_names(interaction, card), campaign_id, behind, undo, server=server)
    leading = list(posts)
    for further in [*card.then, *(one.reply for one in played.earlier if isinstance(one.reply, Card))]:
        posts += await render(await with_names(interaction, further), campaign_id, server=server)
    setup = played.setup
    play = play_channel(interaction, setup) if setup and clicked and not card.announce else None
    announces = card.announce and setup and setup.announce_channel not in (None, interaction.channel_id)
    # If all of it may be posted apart, one message is left over to answer the interaction with.
    apart = (announces or card.discreet or play) and not any(post.private for post in posts)
    plan = Plan(await paging.fit(app, campaign_id, posts, MOST_MESSAGES - bool(apart)))
    plan.live = next((post for post in plan.posts if post.live), None)
    if card.announce and setup:
        # A pager goes along if it holds some of the card's words.
        cut = any(post not in plan.posts for post in leading)
        await _announce(interaction, setup, plan, plan.posts if cut else leading)
    if not (clicked and custom_id):
        if card.discreet:
            await _post_apart(interaction, plan)
        return plan

    same_audience = card.private == clicked.flags.ephemeral
    if custom_id.verb in "ap" and same_audience and not (card.fresh or card.announce):
        plan.replacement = plan.posts.pop(0)
        if not card.private:
            plan.replacement.posted = Posted(interaction.channel_id or 0, clicked.id)
            plan.sent.append(plan.replacement.posted)
    elif custom_id.verb == "a":
        plan.edit = _without_spent_choices(clicked, custom_id.target, played.still_open)
    elif custom_id.verb == "u":
        plan.edit = _marked("Undone" if played.undo == "Redo" else "Redone", clicked, played.prompts)
    if panel and played.prompts and played.still_open and not played.still_open.private:
        plan.redraw = int(panel), (await render(played.still_open, campaign_id, server=server))[0]
        plan.sent.append(Posted(interaction.channel_id or 0, int(panel)))
    if play:
        await _send_to_play(interaction, play, plan)
    return plan


async def _move(
    interaction: discord.Interaction, there: int, plan: Plan, posts: list[Post]
) -> tuple[bool, str | None]:
    """Send those of a plan's posts that are public to a channel: whether any went, and why any did not."""
    public = [post for post in posts if not post.private]
    sent, trouble = await post_in(interaction, there, public) if public else ([], None)
    plan.sent += sent
    plan.posts = [post for post in plan.posts if post not in public[: len(sent)]]
    return bool(sent), trouble


async def _announce(interaction: discord.Interaction, setup: Setup, plan: Plan, posts: list[Post]) -> None:
    plan.posts[0].ping, there = setup.announce_role, setup.announce_channel
    if there is None or there == interaction.channel_id:
        return
    _, trouble = await _move(interaction, there, plan, posts)
    advice = f"The roll stands, and is posted here instead. {code('/game set')} changes the channel."
    if trouble:
        plan.remark(f"I could not announce in {channel(there)}: {trouble}. {advice}", Tone.MIXED)
        plan.invite(interaction, missed=True)
    else:
        plan.remark(f"Announced in {channel(there)}.")


async def _post_apart(interaction: discord.Interaction, plan: Plan) -> None:
    """Anyone can read the options of a command that is answered in public, so this one is not."""
    posted, trouble = await _move(interaction, interaction.channel_id or 0, plan, plan.posts)
    if trouble:
        for post in plan.posts:
            post.private = True
        plan.remark(f"Only you can see this, as I could not post it here: {trouble}.", Tone.MIXED)
        plan.invite(interaction, missed=True)
    elif posted and not plan.posts:
        plan.posts = aside("Posted. What you typed stays private.")


async def _send_to_play(interaction: discord.Interaction, there: int, plan: Plan) -> None:
    """A button on an announcement has its card posted where the table plays."""
    posted, _ = await _move(interaction, there, plan, plan.posts)
    if posted:
        plan.remark(f"Posted in {channel(there)}.")


def _without_spent_choices(
    clicked: discord.Message, prompt: str, still_open: Card | None
) -> dict[str, Any] | None:
    offered = {one.action for one in still_open.controls if isinstance(one, Button)} if still_open else set()

    def spent(control: CustomId, button: bool) -> bool:
        if control.target != prompt:
            return False
        return still_open is None or (button and not control.panel and control.action not in offered)

    view = controls.without(clicked, spent)
    return None if view is None else {"view": view}


def _marked(word: str, clicked: discord.Message, prompts: frozenset[str]) -> dict[str, Any]:
    view = controls.without(
        clicked, lambda control, _: control.verb == "u" or control.target in {*prompts, "undo-instead"}
    )
    return {"content": marked(word), "view": view}
