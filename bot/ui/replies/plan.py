"""A plan of all that is to be sent or edited in answer to one interaction."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass, field
from typing import NamedTuple

import discord

from bot.core.card import MOST_MESSAGES, Tone
from bot.store.messages.posts import Posted
from bot.ui import invitation
from bot.ui.render.posts import Post, private_note


class PanelRedraw(NamedTuple):
    """The new look of a public panel, after an answer was given on its private side panel."""

    message_id: int
    post: Post


@dataclass
class ReplyPlan:
    posts: list[Post] = field(default_factory=list)  # the new messages
    replacement: Post | None = None  # replaces the message that was clicked
    revision: discord.ui.LayoutView | None = None  # a smaller change to the message that was clicked
    modal: discord.ui.Modal | None = None  # opens in place of the posts, unless the interaction was deferred
    panel_redraw: PanelRedraw | None = None
    sent: list[Posted] = field(default_factory=list)  # other public messages that show the reply
    live_post: Post | None = None  # the post to keep up to date, wherever that post is sent
    # Called if the reply fails, to let the user click again. When this is set, the clicked message is
    # edited only after the posts are sent.
    if_unsent: Callable[[], Awaitable[None]] | None = None

    @property
    def starts_with_slow_upload(self) -> bool:
        """Whether the first message has a file, which may not upload in time to acknowledge the interaction.

        A post with a ping does not count, as such a post is sent without its file at first.
        """
        if self.replacement:
            first = self.replacement
        elif self.posts:
            first = self.posts[0]
        else:
            return False
        return first.file is not None and not first.ping

    @property
    def is_full(self) -> bool:
        """Whether the reply already takes as many messages as one command may."""
        other_messages = len(self.sent)
        if self.replacement and not self.sent:  # a public replacement is in `sent` already
            other_messages = 1
        return len(self.posts) + other_messages >= MOST_MESSAGES

    @property
    def changes_clicked_message(self) -> bool:
        return bool(self.replacement or self.revision)

    def add_private_note(self, text: str, tone: Tone = Tone.PLAIN) -> None:
        """Add a note as a message of its own, or above the first private card if the plan is full."""
        private_posts = [post for post in self.posts if post.private]
        if self.is_full and private_posts:
            private_posts[0].note = text
        else:
            self.posts += private_note(text, tone)

    def offer_invitation(self, interaction: discord.Interaction, *, post_failed: bool = False) -> None:
        """Add the link that invites the bot user, if the link is called for and the plan has room."""
        if not self.is_full:
            self.posts += invitation.offer(interaction, post_failed=post_failed)
