"""Small changes to a message that is already posted, and whose card the bot no longer has.

An edit replaces all of a message's components, so each change starts from the message as Discord has it.
"""

from collections.abc import Callable, Iterable
from typing import Any

import discord
from discord import ui
from yarl import URL

from bot.ui.custom_id import CustomId
from bot.ui.render.pages import Block, Page
from bot.ui.render.views import NOTE_ID, note_display, stopped_view

# Says whether a control has no more use. It is given the control's custom id, and whether it is a button.
IsSpent = Callable[[CustomId, bool], bool]


def _nothing_is_spent(custom_id: CustomId, is_button: bool) -> bool:
    return False


def revised(
    message: discord.Message, *, note: str | None = None, is_spent: IsSpent = _nothing_is_spent
) -> ui.LayoutView | None:
    """The message without its spent controls. The result is None if there is nothing to change.

    A message can have a note above its card, such as the mark of an undone card. `note` is markdown that
    replaces that note. Empty text removes the note, and None leaves the note as it is.
    """
    if not message.flags.components_v2:
        return None  # Such a message has an embed, which an edit with components would erase.
    posted = ui.LayoutView.from_message(message, timeout=None)
    if note is None and not any(_is_spent_control(item, is_spent) for item in posted.walk_children()):
        return None

    parts = _without_spent(posted.children, is_spent)
    if note is not None:
        parts = [part for part in parts if part.id != NOTE_ID]
    if note:
        parts.insert(0, note_display(note))
    # A stopped view only draws, so discord.py does not keep the view in memory.
    return stopped_view(parts)


def copy_of_text(message: discord.Message) -> Page | None:
    """A page with the words and the colour of a message's card. None if the message has no card."""
    for part in message.components:
        if isinstance(part, discord.Container):
            texts = [child for child in part.children if isinstance(child, discord.TextDisplay)]
            return Page(int(part.accent_colour or 0), [Block(text.content) for text in texts])
    return None


def _without_spent(items: Iterable[ui.Item[Any]], is_spent: IsSpent) -> list[ui.Item[Any]]:
    kept: list[ui.Item[Any]] = []
    for item in items:
        if isinstance(item, ui.Container):
            children = _without_spent(item.children, is_spent)
            kept.append(ui.Container(*children, accent_colour=item.accent_colour))
        elif isinstance(item, ui.ActionRow):
            controls = _without_spent(item.children, is_spent)
            if controls:
                kept.append(ui.ActionRow(*controls))
        elif isinstance(item, ui.Section) and _is_spent_control(item.accessory, is_spent):
            kept += item.children  # The text stays, without the button beside it.
        elif isinstance(item, ui.MediaGallery):
            [picture] = item.items
            same_picture = discord.MediaGalleryItem(
                _reference(picture.media), description=picture.description
            )
            kept.append(ui.MediaGallery(same_picture))
        elif isinstance(item, ui.File):
            kept.append(ui.File(_reference(item.media)))
        elif not _is_spent_control(item, is_spent):
            if isinstance(item, ui.Select):  # discord.py reads every posted menu back as a required menu.
                item.required = item.min_values > 0
            kept.append(item)
    return kept


def _is_spent_control(item: ui.Item[Any], is_spent: IsSpent) -> bool:
    if not isinstance(item, ui.Button | ui.Select):
        return False
    custom_id = CustomId.parse(item.custom_id or "")
    return custom_id is not None and is_spent(custom_id, isinstance(item, ui.Button))


def _reference(media: discord.UnfurledMediaItem) -> str:
    """The `attachment://` address by which an edit keeps a file that the message already has.

    Discord reports the file by a web address, but that address expires.
    """
    return f"attachment://{URL(media.url).name}"
