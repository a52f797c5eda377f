"""/pause, and the table's lists of content to leave out, to keep off camera and to handle with care."""

from collections.abc import Sequence
from typing import Annotated

import pydantic

from bot.common.text_pages import page_of_lines
from bot.core import fields, limits, names
from bot.core.card import Card, Shortcut, Tone
from bot.core.documents import Document, Facts
from bot.core.fields import Field
from bot.core.refusal import Refusal
from bot.core.text import bold, code, dotted, tidy
from bot.core.turn import Turn

SHOW_LISTS = "content-lists"  # a shortcut, whose argument is a page's index
CONTENT_LISTS_BUTTON = Shortcut("Content lists", SHOW_LISTS, "0")

_LEAVE_OUT = "Leave out"
_OFF_CAMERA = "Off camera"
_WITH_CARE = "Handle with care"
_MEANINGS = {
    _LEAVE_OUT: "Never in the game",
    _OFF_CAMERA: "Happens, but is not shown",
    _WITH_CARE: "Only as agreed",
}
_PAGE_HEIGHT = 18  # lines on a phone

_Entry = Annotated[str, pydantic.Field(min_length=1, max_length=limits.CONTENT_ENTRY)]
_Entries = Annotated[list[_Entry], pydantic.Field(max_length=limits.CONTENT_ENTRIES)]


class ContentLists(Document):
    """What the table has agreed about content. Nothing says who asked for an entry."""

    kind = "content-lists"

    left_out: _Entries = []
    off_camera: _Entries = []
    with_care: _Entries = []

    @property
    def heading(self) -> str:
        return "A content list"

    @property
    def by_title(self) -> dict[str, list[str]]:
        return {_LEAVE_OUT: self.left_out, _OFF_CAMERA: self.off_camera, _WITH_CARE: self.with_care}

    def facts(self, *, secrets: bool) -> Facts:
        return {title: list(entries) for title, entries in self.by_title.items()}


def time_out_card() -> Card:
    """The card of `/pause`.

    This function is given no `Turn`, so the card cannot depend on who called, and cannot reach the history.
    The card is `discreet`, which posts it apart from the command, because Discord shows who used a command
    that is answered in public.
    """
    return Card(
        "Play stops here",
        [
            "Someone has asked for a pause. Leave the story for a moment, and see how everyone is doing.",
            "Nobody has to say who asked, or why. Change what needs changing, and go on when all are ready.",
        ],
        outcome="Time out",
        tone=Tone.MIXED,
        controls=[CONTENT_LISTS_BUTTON],
        discreet=True,
    )


def lists_card(turn: Turn, page_index: str) -> Card:
    """The Content lists button: one page of the lists, in private."""
    lines = []
    for title, entries in turn.campaign.one(ContentLists).by_title.items():
        if entries:
            lines.append(dotted(bold(title), _MEANINGS[title]))
            lines += [f"• {entry}" for entry in entries]
    if not lines:
        lines = ["The table has listed nothing yet."]
    page = page_of_lines(lines, int(page_index), _PAGE_HEIGHT)
    return Card(
        "Content lists",
        list(page.items),
        footer=dotted(page.position, f"To add to a list, tell a GM, who uses {code('/game set')}."),
        controls=page.buttons(SHOW_LISTS),
        private=True,
    )


def settings(turn: Turn) -> list[Field]:
    """A field of `/game set` for each list."""
    lists = turn.campaign.one(ContentLists)
    return [
        _list_field(_LEAVE_OUT, lists.left_out, aliases=["excluded", "excluded content", "lines"]),
        _list_field(_OFF_CAMERA, lists.off_camera, aliases=["veiled", "veiled content", "veils"]),
        _with_care_field(lists.with_care),
    ]


def _list_field(title: str, entries: list[str], aliases: Sequence[str]) -> Field:
    """Typed entries join the list even without a `+`, so that adding an entry never drops another."""

    def put(typed: str) -> None:
        if fields.means_nothing(typed):
            entries.clear()
            return
        # The first result says whether to start from an empty list, which this field never does.
        _, edits = fields.list_edits(typed, entries)
        for is_removal, entry in edits:
            if is_removal:
                entries.remove(names.exactly(entry, {held: held for held in entries}, f"entry in {title}"))
            else:
                _add_entry(entries, entry)

    return Field(title, lambda: ", ".join(entries) or "none", put, aliases=aliases, is_list=True)


def _with_care_field(entries: list[str]) -> Field:
    """Each entry is a request, such as `Spiders, but never close up`, so only a semicolon ends an entry."""

    def put(typed: str) -> None:
        if fields.means_nothing(typed):
            entries.clear()
            return
        for part in typed.split(";"):
            request = part.strip()
            if fields.is_addition(request):
                _add_entry(entries, request[1:])
            elif fields.is_change(request):  # The request starts with a minus.
                entries.remove(names.choose(request[1:], entries, f"entry in {_WITH_CARE}"))
            elif request:
                _add_entry(entries, request)

    return Field(_WITH_CARE, lambda: " · ".join(entries) or "none", put, aliases=["special handling"])


def _add_entry(entries: list[str], typed: str) -> None:
    entry = tidy(typed, "An entry", limits.CONTENT_ENTRY)
    if any(held.casefold() == entry.casefold() for held in entries):
        return
    if len(entries) >= limits.CONTENT_ENTRIES:
        raise Refusal(
            f"A list holds {limits.CONTENT_ENTRIES} entries. To remove an entry, put a minus before it."
        )
    entries.append(entry)
