"""A message as text for a terminal, laid out as its card is."""

import textwrap
from collections.abc import Iterable

import discord

from bot.demo.driver import Message, as_read

_WIDTH = 72
_FRAME = "  │ "
_OUTSIDE_FRAME = "    "

# A terminal's codes for heavy type, for faint type, and for ending either.
_BOLD = "\x1b[1m"
_FAINT = "\x1b[2m"
_RESET = "\x1b[0m"


def draw(message: Message, *, styled: bool) -> str:
    """With `styled`, headings are bold and small type is faint. Use that only for a real terminal."""
    lines = []
    if message.private:
        lines.append(f"{_OUTSIDE_FRAME}(privately)")
    lines += _lines(message.sent.components, _OUTSIDE_FRAME, styled)
    return "\n".join(lines)


def _lines(parts: Iterable[object], margin: str, styled: bool) -> list[str]:
    lines = []
    for part in parts:
        if isinstance(part, discord.Container):
            lines += _lines(part.children, _FRAME, styled)
        elif isinstance(part, discord.TextDisplay):
            lines += _text_lines(part.content, margin, styled)
        elif isinstance(part, discord.SectionComponent):
            lines += _lines(part.children, margin, styled)
            lines[-1] += f"  {_control(part.accessory)}"
        elif isinstance(part, discord.ActionRow):
            lines.append(margin + " ".join(_control(control) for control in part.children))
        elif isinstance(part, discord.MediaGalleryComponent):
            lines += _wrapped(f"[picture] {part.items[0].description}", margin, style="")
        elif isinstance(part, discord.FileComponent):
            lines.append(f"{margin}[file] {part.name}")
    return lines


def _text_lines(markdown: str, margin: str, styled: bool) -> list[str]:
    lines = []
    for line in markdown.splitlines():
        style = ""
        if styled and line.startswith("#"):
            style = _BOLD
        elif styled and line.startswith("-#"):
            style = _FAINT
        lines += _wrapped(as_read(line), margin, style)
    return lines


def _wrapped(text: str, margin: str, style: str) -> list[str]:
    pieces = textwrap.wrap(text, _WIDTH, subsequent_indent="  ")
    if style:
        return [f"{margin}{style}{piece}{_RESET}" for piece in pieces]
    return [margin + piece for piece in pieces]


def _control(control: object) -> str:
    if isinstance(control, discord.SelectMenu):
        return f"[{control.placeholder} ▾]"
    if isinstance(control, discord.Button):
        return f"[{control.label}]"
    return ""
