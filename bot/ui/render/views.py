"""A page as the view that discord.py sends.

A view has up to four parts, from the top: a note, a ping, the card in its frame, and the card's controls.
"""

from collections.abc import Iterable, Mapping
from typing import Any, NamedTuple

from discord import MediaGalleryItem, ui

from bot.core.text import clip
from bot.ui.render import controls
from bot.ui.render.controls import Origin
from bot.ui.render.markdown import with_command_mentions
from bot.ui.render.pages import LONGEST_NOTE, Block, Page

NOTE_ID = 100  # Discord numbers the other components from 1, and a message has at most 40.


class ShownFile(NamedTuple):
    """A file that is uploaded with a message. Discord shows the file only if a component names it."""

    filename: str
    alt: str = ""


def page_view(
    page: Page,
    origin: Origin,
    command_ids: Mapping[str, int],
    *,
    note: str = "",
    ping: int | None = None,
    file: ShownFile | None = None,
) -> ui.LayoutView:
    """`note` is markdown to show above the card, and `ping` is the id of a role to mention there."""
    parts: list[ui.Item[Any]] = []
    if note:
        parts.append(note_display(with_command_mentions(note, command_ids)))
    if ping:
        parts.append(ui.TextDisplay(f"<@&{ping}>"))

    framed: list[ui.Item[Any]] = []
    for block in page.blocks:
        framed += _block_components(block, origin, command_ids)
    if file and file.filename.endswith(".png"):
        picture = MediaGalleryItem(f"attachment://{file.filename}", description=file.alt or None)
        framed.insert(1, ui.MediaGallery(picture))  # straight after the heading
    elif file:
        framed.append(ui.File(f"attachment://{file.filename}"))
    parts.append(ui.Container(*framed, accent_colour=page.colour))

    parts += controls.action_rows(page.controls, origin)
    return stopped_view(parts)


def note_display(note: str) -> ui.TextDisplay[Any]:
    return ui.TextDisplay(clip(note, LONGEST_NOTE), id=NOTE_ID)


def stopped_view(parts: Iterable[ui.Item[Any]]) -> ui.LayoutView:
    """A view that only draws. discord.py keeps every running view in memory, to await its clicks."""
    view = ui.LayoutView(timeout=None)
    for part in parts:
        view.add_item(part)
    view.stop()
    return view


def _block_components(block: Block, origin: Origin, command_ids: Mapping[str, int]) -> list[ui.Item[Any]]:
    text: ui.TextDisplay[Any] = ui.TextDisplay(with_command_mentions(block.text, command_ids))
    is_one_button = len(block.controls) == 1 and not controls.is_menu(block.controls[0])
    if is_one_button:
        return [ui.Section(text, accessory=controls.component(block.controls[0], origin))]
    return [text, *controls.action_rows(block.controls, origin)]
