"""A card's text as embeds. A long card takes as many embeds as Discord's limits require."""

from collections.abc import Iterable, Iterator

import discord

from bot.core.card import Card, Section
from bot.core.text import clip, plain
from bot.ui.render.markdown import markdown

# In characters.
_LONGEST_TITLE = 256
_LONGEST_DESCRIPTION = 4096
_LONGEST_FIELD = 1024
_LONGEST_FOOTER = 500
_LONGEST_EMBED = 6000  # Discord's limit on all of an embed's text together
_ROOM_FOR_PAGE_NUMBER = 20  # a pager adds words such as "Page 2 of 3" to the footer
_LONGEST_BODY = _LONGEST_EMBED - _LONGEST_FOOTER - _ROOM_FOR_PAGE_NUMBER

_MOST_FIELDS = 25
_BLANK_FIELD_NAME = "\u200b"  # Discord requires every field to have a name


def embeds(card: Card) -> list[discord.Embed]:
    """Lay a card out, with one embed for each message."""
    pages = [discord.Embed(description=block) for block in _blocks(card.lines, _LONGEST_DESCRIPTION)]
    if not pages:
        pages.append(discord.Embed())
    pages[0].title = heading(card.title) or None
    for section in card.sections:
        _add_section(pages, section)
    if card.footer:
        pages[-1].set_footer(text=clip(plain(card.footer), _LONGEST_FOOTER))  # a footer is never markdown
    for page in pages:
        page.colour = card.tone.value
    return pages


def heading(text: str) -> str:
    """Text as the title of an embed or a field: on one line, escaped, and short enough."""
    on_one_line = " ".join(text.split())
    return clip(markdown(on_one_line), _LONGEST_TITLE)


def _add_section(pages: list[discord.Embed], section: Section) -> None:
    """Add a section's fields to the last page, and start a new page whenever the last page is full."""
    title = section.title
    for block in _blocks(section.lines, _LONGEST_FIELD):
        name = heading(title) or _BLANK_FIELD_NAME
        page = pages[-1]
        if len(page.fields) == _MOST_FIELDS or len(page) + len(name) + len(block) > _LONGEST_BODY:
            page = discord.Embed()
            pages.append(page)
        page.add_field(name=name, value=block, inline=section.inline)
        title = f"{section.title} (continued)"


def _blocks(lines: Iterable[str], longest: int) -> Iterator[str]:
    """Join the lines that are not empty into blocks of markdown, each of at most `longest` characters."""
    block = ""
    for line in lines:
        if not line:
            continue
        for piece in _pieces(line, longest):
            if not block:
                block = piece
            elif len(block) + len("\n") + len(piece) <= longest:
                block += "\n" + piece
            else:
                yield block
                block = piece
    if block.strip():
        yield block


def _pieces(line: str, longest: int) -> list[str]:
    """Turn a line into markdown, halving the line until each piece fits."""
    text = markdown(line)
    if len(text) <= longest:
        return [text]
    cut = _where_to_halve(line)
    return _pieces(line[:cut], longest) + _pieces(line[cut:].lstrip(), longest)


def _where_to_halve(line: str) -> int:
    """Find a line break shortly before the middle of the text, or else a space, or else the middle."""
    middle = len(line) // 2
    for separator in ("\n", " "):
        position = line.rfind(separator, middle // 2, middle)
        if position > 0:
            return position
    return middle
