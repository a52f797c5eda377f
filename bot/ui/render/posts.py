"""Cards as messages that are ready to send."""

from base64 import b64decode, b64encode
from dataclasses import dataclass, replace
from io import BytesIO
from typing import Any

import discord

from bot.app.fairness import run_in_thread
from bot.core.card import Attachment, Card, Tone
from bot.core.text import clip, plain
from bot.store.messages.posts import Posted
from bot.ui import discord_internals
from bot.ui.render import controls
from bot.ui.render.embeds import embeds
from bot.ui.render.markdown import markdown

_LONG_CARD = 10_000  # a card with more characters than this is laid out on a thread
_LONGEST_ALT_TEXT = 1024


@dataclass(eq=False)
class Post:
    """One message."""

    embed: discord.Embed
    private: bool
    view: discord.ui.View | None = None
    attachment: Attachment | None = None
    file_data: bytes = b""  # the attachment's contents
    ping: int | None = None  # the id of a role to notify; no other mention ever notifies anyone
    live_card: Card | None = None  # the post's card, if the message is to be kept up to date
    posted: Posted | None = None  # where the post went, once it has been sent in public
    text_above: str = ""  # shown above the embed

    @property
    def is_only_text(self) -> bool:
        return not (self.view or self.attachment or self.live_card)

    def to_json(self) -> dict[str, Any]:
        """The post in the form in which paging stores it."""
        rows = None
        if self.view:
            rows = discord_internals.view_as_json(self.view)
        file = None
        if self.attachment:
            file = [self.attachment.filename, self.attachment.alt, b64encode(self.file_data).decode()]
        return {"embed": self.embed.to_dict(), "private": self.private, "rows": rows, "file": file}

    @classmethod
    def from_json(cls, stored: dict[str, Any]) -> "Post":
        post = cls(discord.Embed.from_dict(stored["embed"]), stored["private"])
        if stored["rows"]:
            post.view = discord_internals.StoredView(stored["rows"])
        if stored["file"]:
            filename, alt, encoded = stored["file"]
            post.file_data = b64decode(encoded)
            post.attachment = Attachment(filename, lambda: post.file_data, alt)
        return post

    def send_arguments(self) -> dict[str, Any]:
        """The keyword arguments that send this post as a new message."""
        arguments: dict[str, Any] = {"embed": self.embed}
        if self.text_above:
            arguments["content"] = markdown(self.text_above)
        if self.view:
            arguments["view"] = self.view
        if self.attachment:
            arguments["files"] = self._files()
        if self.ping:
            arguments["content"] = f"<@&{self.ping}>"
            arguments["allowed_mentions"] = discord.AllowedMentions(
                everyone=False, users=False, roles=[discord.Object(self.ping)]
            )
        return arguments

    def edit_arguments(self) -> dict[str, Any]:
        """The keyword arguments that turn an existing message into this post."""
        return {"content": markdown(self.text_above) or None, "view": self.view, **self.attach_arguments()}

    def attach_arguments(self) -> dict[str, Any]:
        """The keyword arguments that add the file to a message that was sent from `without_file`."""
        return {"embed": self.embed, "attachments": self._files()}

    def without_file(self) -> "Post":
        if not self.attachment:
            return self
        return replace(self, embed=self.embed.copy().set_image(url=None), attachment=None)

    def _files(self) -> list[discord.File]:
        if not self.attachment:
            return []
        alt_text = clip(plain(self.attachment.alt), _LONGEST_ALT_TEXT) or None
        return [discord.File(BytesIO(self.file_data), self.attachment.filename, description=alt_text)]


async def render(
    card: Card,
    campaign_id: str = "",
    panel: str = "",
    undo: discord.ui.Button[Any] | None = None,
    *,
    server_id: int | None = None,
) -> list[Post]:
    """Render one card as posts. The first post has the controls, as a click can replace only that message.

    `panel` is the id of the public message that opened the card, if the card is a private side panel.

    Making a file and laying out a long card run on a thread. Servers take turns at the threads, and
    `server_id` says whose turn this work takes.
    """
    length = sum(len(line) for line in body_lines(card))
    if length > _LONG_CARD:
        pages = await run_in_thread(server_id, lambda: embeds(card))
    else:
        pages = embeds(card)
    first, *rest = [Post(embed, card.private) for embed in pages]

    if card.live:
        first.live_card = card
        if rest:  # only one message is kept up to date
            first.embed.set_footer(text="There is more than fits here. /party has it all.")
            rest = []
    if card.controls or undo:
        first.view = controls.view(card.controls, campaign_id, panel, undo)
    if card.attachment:
        first.attachment = card.attachment
        first.file_data = await run_in_thread(server_id, card.attachment.make)
        if card.attachment.filename.endswith(".png"):
            first.embed.set_image(url=f"attachment://{card.attachment.filename}")
    return [first, *rest]


def private_note(text: str, tone: Tone = Tone.PLAIN) -> list[Post]:
    """A short private message with no title."""
    return [Post(embed, private=True) for embed in embeds(Card("", [text], tone=tone))]


def body_lines(card: Card) -> list[str]:
    """The card's own lines and the lines of its sections, without the empty lines."""
    lines = list(card.lines)
    for section in card.sections:
        lines += section.lines
    return [line for line in lines if line]
