"""Cards as messages that are ready to send."""

from base64 import b64decode, b64encode
from dataclasses import dataclass, replace
from io import BytesIO
from typing import Any

import discord

from bot.app.fairness import heavy
from bot.core.card import Attachment, Card, Tone
from bot.core.text import clip, plain
from bot.store.messages.posts import Posted
from bot.ui.render import controls
from bot.ui.render.embeds import embeds
from bot.ui.render.markdown import markdown

_LONG = 10_000  # characters


@dataclass(eq=False)
class Post:
    embed: discord.Embed
    private: bool
    view: discord.ui.View | None = None
    attachment: Attachment | None = None
    data: bytes = b""
    ping: int | None = None  # the only mention that ever notifies anyone
    live: Card | None = None  # its card, if that is to be kept up to date
    posted: Posted | None = None  # where it went, once it is sent in public
    remark: str = ""  # above the card

    @property
    def only_words(self) -> bool:
        return not (self.view or self.attachment or self.live)

    def to_json(self) -> dict[str, Any]:
        file = self.attachment and [
            self.attachment.filename,
            self.attachment.alt,
            b64encode(self.data).decode(),
        ]
        rows = self.view and self.view.to_components()
        return {"embed": self.embed.to_dict(), "private": self.private, "rows": rows, "file": file}

    @classmethod
    def from_json(cls, kept: dict[str, Any]) -> "Post":
        post = cls(discord.Embed.from_dict(kept["embed"]), kept["private"])
        if kept["rows"]:
            post.view = controls.Drawn(kept["rows"])
        if kept["file"]:
            filename, alt, data = kept["file"]
            post.attachment, post.data = Attachment(filename, bytes, alt), b64decode(data)
        return post

    def to_send(self) -> dict[str, Any]:
        message: dict[str, Any] = {"embed": self.embed}
        if self.remark:
            message["content"] = markdown(self.remark)
        if self.view:
            message["view"] = self.view
        if self.attachment:
            message["files"] = self._files()
        if self.ping:
            only_them = discord.AllowedMentions(
                everyone=False, users=False, roles=[discord.Object(self.ping)]
            )
            message |= {"content": f"<@&{self.ping}>", "allowed_mentions": only_them}
        return message

    def to_edit(self) -> dict[str, Any]:
        return {"content": markdown(self.remark) or None, "view": self.view} | self.to_attach()

    def to_attach(self) -> dict[str, Any]:
        return {"embed": self.embed, "attachments": self._files()}

    def without_file(self) -> "Post":
        if not self.attachment:
            return self
        return replace(self, embed=self.embed.copy().set_image(url=None), attachment=None)

    def _files(self) -> list[discord.File]:
        if not self.attachment:
            return []
        alt = clip(plain(self.attachment.alt), 1024) or None
        return [discord.File(BytesIO(self.data), self.attachment.filename, description=alt)]


async def render(
    card: Card,
    campaign_id: str = "",
    panel: str = "",
    undo: discord.ui.Button[Any] | None = None,
    *,
    server: int | None = None,
) -> list[Post]:
    """One card's messages. The first has the controls, as it is the one that a click can replace.

    Its file is made, and a long card laid out, when `server` has its turn.
    """
    lines = [*card.lines, *(line for part in card.sections for line in part.lines)]
    length = sum(map(len, filter(None, lines)))
    pages = await heavy(server, lambda: embeds(card)) if length > _LONG else embeds(card)
    first, *rest = [Post(embed, card.private) for embed in pages]
    first.live = card if card.live else None
    if card.live and rest:  # only one message is kept up to date
        first.embed.set_footer(text="There is more than fits here. /party has it all.")
        rest = []
    if card.controls or undo:
        first.view = controls.view(card.controls, campaign_id, panel, undo)
    if card.attachment:
        first.attachment, first.data = card.attachment, await heavy(server, card.attachment.make)
        if card.attachment.filename.endswith(".png"):
            first.embed.set_image(url=f"attachment://{card.attachment.filename}")
    return [first, *rest]


def aside(text: str, tone: Tone = Tone.PLAIN) -> list[Post]:
    """A few private words."""
    return [Post(embed, private=True) for embed in embeds(Card("", [text], tone=tone))]
