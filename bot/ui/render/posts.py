"""Cards as messages that are ready to send."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from io import BytesIO
from typing import Any

import discord

from bot.app.fairness import run_in_thread
from bot.core.card import Card, Tone
from bot.core.text import clip, code, plain
from bot.store.messages.posts import Posted
from bot.ui.render.controls import AnyControl, Origin
from bot.ui.render.markdown import markdown
from bot.ui.render.pages import Page, lay_out
from bot.ui.render.views import ShownFile, page_view

_LONG_CARD = 10_000  # a card with more characters than this is laid out on a thread
_LONGEST_ALT_TEXT = 1024


@dataclass(eq=False)
class Post:
    """One message."""

    page: Page
    private: bool
    origin: Origin = field(default_factory=Origin)
    file: ShownFile | None = None
    file_data: bytes = b""
    title: str = ""  # of the post's card, by which a pager names a post that is still to show
    note: str = ""  # shown above the card
    ping: int | None = None  # the id of a role to notify; no other mention ever notifies anyone
    live_card: Card | None = None  # the post's card, if the message is to be kept up to date
    posted: Posted | None = None  # where the post went, once it has been sent in public

    @property
    def is_only_text(self) -> bool:
        return not (self.page.has_controls or self.file or self.live_card)

    def send_arguments(self, command_ids: Mapping[str, int]) -> dict[str, Any]:
        """The keyword arguments that send this post as a new message."""
        arguments: dict[str, Any] = {
            "view": self._view(command_ids),
            "allowed_mentions": self._allowed_mentions(),
        }
        if self.file:
            arguments["files"] = self._files()
        return arguments

    def edit_arguments(self, command_ids: Mapping[str, int]) -> dict[str, Any]:
        """The keyword arguments that turn any existing message into this post.

        Discord refuses the edit unless it also clears the content and the embeds that the message may have.
        """
        return {
            "content": None,
            "embeds": [],
            "view": self._view(command_ids),
            "attachments": self._files(),
            "allowed_mentions": self._allowed_mentions(),
        }

    def without_file(self) -> "Post":
        return replace(self, file=None)

    def _view(self, command_ids: Mapping[str, int]) -> discord.ui.LayoutView:
        note = markdown(self.note)
        return page_view(self.page, self.origin, command_ids, note=note, ping=self.ping, file=self.file)

    def _allowed_mentions(self) -> discord.AllowedMentions:
        if self.ping:
            return discord.AllowedMentions(everyone=False, users=False, roles=[discord.Object(self.ping)])
        return discord.AllowedMentions.none()

    def _files(self) -> list[discord.File]:
        if not self.file:
            return []
        return [discord.File(BytesIO(self.file_data), self.file.filename, description=self.file.alt or None)]


def revision_arguments(view: discord.ui.LayoutView) -> dict[str, Any]:
    """The keyword arguments that edit a message to a view from `revising.revised`."""
    return {"view": view, "allowed_mentions": discord.AllowedMentions.none()}


async def render(
    card: Card, origin: Origin, last_buttons: Sequence[AnyControl] = (), *, server_id: int | None = None
) -> list[Post]:
    """Render one card as posts. `last_buttons` are buttons such as Undo, which follow the card's controls.

    Making a file and laying out a long card run on a thread. Servers take turns at the threads, and
    `server_id` says whose turn this work takes.
    """
    length = sum(len(text) for text in card.texts())
    if length > _LONG_CARD:
        pages = await run_in_thread(server_id, lambda: lay_out(card, list(last_buttons)))
    else:
        pages = lay_out(card, list(last_buttons))
    first, *rest = [Post(page, card.private, origin, title=card.title) for page in pages]

    if card.live:
        first.live_card = card
        if rest:  # only one message is kept up to date
            first.page.add_small_print(f"There is more than fits here. {code('/party')} has it all.")
            rest = []
    if card.attachment:
        first.file = ShownFile(card.attachment.filename, clip(plain(card.attachment.alt), _LONGEST_ALT_TEXT))
        first.file_data = await run_in_thread(server_id, card.attachment.make)
    return [first, *rest]


def untitled_post(text: str, *, private: bool) -> Post:
    """A message with no title, and a text that is known to fit on one page."""
    [page] = lay_out(Card("", [text]), [])
    return Post(page, private)


def private_note(text: str, tone: Tone = Tone.PLAIN) -> list[Post]:
    """A short private message with no title."""
    return [Post(page, private=True) for page in lay_out(Card("", [text], tone=tone), [])]
