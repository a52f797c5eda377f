"""Where each part of a reply goes: in place of the card that was clicked, in new messages, or elsewhere.

A "side panel" is a private card that was opened from a public card, its "panel". The side panel's controls
carry the id of the panel's message, so that an answer on the side panel can redraw the panel.
"""

from dataclasses import dataclass

import discord

from bot.app.app import App
from bot.common import refused_forms
from bot.core.card import MOST_MESSAGES, Button, Card, Form, Tone
from bot.core.documents import Setup
from bot.core.recording import Played
from bot.core.text import channel, code
from bot.store.messages.posts import Posted
from bot.ui.custom_id import CustomId, Verb
from bot.ui.render import forms
from bot.ui.render.posts import Post, private_note
from bot.ui.render.revising import revised
from bot.ui.replies import paging
from bot.ui.replies.channels import PostingResult, play_channel, post_in
from bot.ui.replies.hints import Hints
from bot.ui.replies.marks import mark_text
from bot.ui.replies.plan import PanelRedraw, ReplyPlan
from bot.ui.replies.rendering import ReplyRenderer


@dataclass(frozen=True)
class _Click:
    """The use of a message's button or menu, or of a form that was opened from the message."""

    message: discord.Message
    custom_id: CustomId

    @classmethod
    def of(cls, interaction: discord.Interaction) -> "_Click | None":
        custom_id = CustomId.of(interaction)
        if interaction.message is None or custom_id is None:
            return None
        return cls(interaction.message, custom_id)

    @property
    def is_private(self) -> bool:
        return self.message.flags.ephemeral


async def plan_reply(app: App, hints: Hints, interaction: discord.Interaction, played: Played) -> ReplyPlan:
    """Plan the answer to an interaction. Posts that go straight to a channel are sent here and now."""
    click = _Click.of(interaction)
    renderer = ReplyRenderer(app, hints, interaction, played.campaign_id)
    card = played.reply
    if isinstance(card, Form):
        return await _plan_form(renderer, card, click)

    main_posts = await renderer.posts(card, panel=_panel_behind(card, click), undo_label=played.undo)
    posts = main_posts + await _render_further_cards(renderer, played, card)

    setup = played.setup
    play_channel_id = None
    if setup and click and not card.announce:
        play_channel_id = play_channel(interaction, setup)

    # If every post may go straight to a channel, one message is kept back to answer the interaction with.
    most_messages = MOST_MESSAGES
    # A `discreet` card is posted apart from its command, because the command's options or user are secret.
    goes_to_a_channel = card.discreet or play_channel_id or _is_announced_elsewhere(interaction, card, setup)
    if goes_to_a_channel and not any(post.private for post in posts):
        most_messages -= 1
    plan = ReplyPlan(await paging.fit(app, played.campaign_id, posts, most_messages))
    plan.live_post = _first_live_post(plan.posts)

    if card.announce and setup:
        await _announce(interaction, setup, plan, main_posts)
    if click:
        if card.redrawn_panel and not click.is_private:
            # The panel is left out of `plan.sent`, so that undoing this turn does not mark the panel.
            panel_posts = await renderer.posts(card.redrawn_panel)
            plan.replacement = panel_posts[0]
        else:
            _plan_clicked_message(interaction, click, played, card, plan)
        await _plan_panel_redraw(renderer, click, played, plan)
        if play_channel_id:
            await _send_to_play_channel(interaction, play_channel_id, plan)
    elif card.discreet:
        await _post_apart_from_command(interaction, plan)
    return plan


async def _plan_form(renderer: ReplyRenderer, form: Form, click: _Click | None) -> ReplyPlan:
    """Plan to open a form, with a button for the form in case Discord does not allow that.

    A form must be the first response to an interaction, and can never answer another form.
    """
    plan = ReplyPlan(await renderer.posts(refused_forms.behind_a_button(form)))
    if renderer.interaction.type is not discord.InteractionType.modal_submit:
        panel = ""
        if click:
            panel = click.custom_id.panel
        plan.modal = forms.modal(form, renderer.campaign_id, panel)
    return plan


async def _render_further_cards(renderer: ReplyRenderer, played: Played, card: Card) -> list[Post]:
    """Render the cards that follow the main card, and then those of any turns committed with this turn."""
    earlier_cards = [earlier.reply for earlier in played.earlier if isinstance(earlier.reply, Card)]
    posts = []
    for further_card in card.then + earlier_cards:
        posts += await renderer.posts(further_card)
    return posts


def _panel_behind(card: Card, click: _Click | None) -> str:
    """The message id of the panel, if the card is a side panel. For any other card the id is empty."""
    if click is None or not card.private:
        return ""
    if click.custom_id.verb is Verb.ANSWER and not click.is_private:
        return str(click.message.id)
    return click.custom_id.panel


def _first_live_post(posts: list[Post]) -> Post | None:
    for post in posts:
        if post.live_card:
            return post
    return None


# The message that was clicked


def _plan_clicked_message(
    interaction: discord.Interaction, click: _Click, played: Played, card: Card, plan: ReplyPlan
) -> None:
    """Replace the clicked message with the card, or else bring the clicked message's controls up to date."""
    verb = click.custom_id.verb
    if _replaces_clicked_message(card, click):
        plan.replacement = plan.posts.pop(0)
        if not card.private:
            plan.replacement.posted = Posted(interaction.channel_id or 0, click.message.id)
            plan.sent.append(plan.replacement.posted)
    elif verb is Verb.ANSWER:
        plan.revision = _revision_after_answer(click, played.still_open)
    elif verb is Verb.UNDO:
        plan.revision = _revision_after_undo(click, played)


def _replaces_clicked_message(card: Card, click: _Click) -> bool:
    if click.custom_id.verb not in (Verb.ANSWER, Verb.SHORTCUT_IN_PLACE):
        return False
    if card.fresh or card.announce:  # either kind of card asks for a new message
        return False
    return card.private == click.is_private


def _revision_after_answer(click: _Click, still_open: Card | None) -> discord.ui.LayoutView | None:
    """Remove the controls that the answered prompt no longer offers. None means that all of them stay.

    `still_open` is the prompt's card after the answer, or None if the answer closed the prompt.
    """
    prompt_id = click.custom_id.target

    def is_spent(custom_id: CustomId, is_button: bool) -> bool:
        if custom_id.target != prompt_id:
            return False
        if still_open is None:
            return True
        # `still_open` is the prompt's main card, which says nothing of a side panel's buttons. Menus stay.
        if not is_button or custom_id.panel:
            return False
        offered = [control.action for control in still_open.all_controls if isinstance(control, Button)]
        return custom_id.action not in offered

    return revised(click.message, is_spent=is_spent)


def _revision_after_undo(click: _Click, played: Played) -> discord.ui.LayoutView | None:
    """Mark the clicked message, and remove its Undo buttons and the controls of the prompts that changed."""

    def is_spent(custom_id: CustomId, is_button: bool) -> bool:
        is_undo_mine_instead = custom_id.target == "undo-instead"  # a GM's other choice after `/undo`
        if custom_id.verb is Verb.UNDO or is_undo_mine_instead:
            return True
        return custom_id.target in played.prompts

    word = "Redone"
    if played.undo == "Redo":  # the reply offers Redo, so this click undid something
        word = "Undone"
    return revised(click.message, note=mark_text(word), is_spent=is_spent)


async def _plan_panel_redraw(renderer: ReplyRenderer, click: _Click, played: Played, plan: ReplyPlan) -> None:
    """Redraw the public panel, if the click was on its side panel and changed a prompt."""
    if not click.custom_id.panel or not played.prompts:
        return
    panel_card = played.still_open
    if panel_card is None or panel_card.private:
        return
    message_id = int(click.custom_id.panel)
    posts = await renderer.posts(panel_card)
    plan.panel_redraw = PanelRedraw(message_id, posts[0])
    plan.sent.append(Posted(renderer.interaction.channel_id or 0, message_id))


# Posts that go straight to a channel


def _is_announced_elsewhere(interaction: discord.Interaction, card: Card, setup: Setup | None) -> bool:
    if not card.announce or setup is None:
        return False
    return setup.announce_channel not in (None, interaction.channel_id)


async def _announce(
    interaction: discord.Interaction, setup: Setup, plan: ReplyPlan, main_posts: list[Post]
) -> None:
    """Ping the campaign's role, and move the main card to the announcement channel if that is elsewhere."""
    plan.posts[0].ping = setup.announce_role
    channel_id = setup.announce_channel
    if channel_id is None or channel_id == interaction.channel_id:
        return

    to_announce = main_posts
    if any(post not in plan.posts for post in main_posts):
        to_announce = plan.posts  # the pager holds part of the main card, so the pager goes too
    result = await _move_to_channel(interaction, channel_id, plan, to_announce)
    if result.problem:
        plan.add_private_note(
            f"I could not announce in {channel(channel_id)}: {result.problem}. "
            f"The roll stands, and is posted here instead. {code('/game set')} changes the channel.",
            Tone.MIXED,
        )
        plan.offer_invitation(interaction, post_failed=True)
    else:
        plan.add_private_note(f"Announced in {channel(channel_id)}.")


async def _post_apart_from_command(interaction: discord.Interaction, plan: ReplyPlan) -> None:
    """Post a public card in the channel, and answer its command privately.

    Anyone can read the options of a command that is answered in public, and can see who used the command.
    """
    with_files = any(post.file for post in plan.posts)
    result = await _move_to_channel(
        interaction, interaction.channel_id or 0, plan, plan.posts, with_files=with_files
    )
    if result.problem:
        for post in plan.posts:
            post.private = True
        plan.add_private_note(
            f"Only you can see this, as I could not post it here: {result.problem}.", Tone.MIXED
        )
        plan.offer_invitation(interaction, post_failed=True)
    elif result.sent and not plan.posts:
        plan.posts = private_note(
            "Posted. What you typed stays private, and Discord does not show your name."
        )


async def _send_to_play_channel(interaction: discord.Interaction, channel_id: int, plan: ReplyPlan) -> None:
    """Post the reply to an announcement's button in the channel where the table plays."""
    result = await _move_to_channel(interaction, channel_id, plan, plan.posts)
    if result.sent:
        plan.add_private_note(f"Posted in {channel(channel_id)}.")


async def _move_to_channel(
    interaction: discord.Interaction,
    channel_id: int,
    plan: ReplyPlan,
    posts: list[Post],
    *,
    with_files: bool = True,
) -> PostingResult:
    """Send the public posts among `posts` to a channel, and take each post that was sent out of the plan."""
    public_posts = [post for post in posts if not post.private]
    if not public_posts:
        return PostingResult([])
    result = await post_in(interaction, channel_id, public_posts, with_files=with_files)
    moved = public_posts[: len(result.sent)]
    plan.sent += result.sent
    plan.posts = [post for post in plan.posts if post not in moved]
    return result
