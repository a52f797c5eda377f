"""/history: who did what, and picking an entry of the history by name."""

import hashlib
import re
from collections.abc import Iterable, Mapping, Sequence

from bot.common.text_pages import page_of_prose
from bot.core import names
from bot.core.card import Card, Control, Option, Shortcut, ShortcutMenu
from bot.core.documents import Character
from bot.core.erased_user import SOMEONE
from bot.core.journal import JournalEntry
from bot.core.refusal import Refusal
from bot.core.text import bold, clip, code, dotted, plain, plain_with_mentions_worded, time_since
from bot.core.turn import Turn

OPEN_ENTRY = "history-entry"  # the name of the shortcut that runs `open_entry`

_ENTRIES_ON_A_PAGE = 6
_SUMMARY_ON_A_PAGE = 44  # characters of an entry's title and text together
_PICKABLE_ENTRIES = 200  # how far back an entry can be picked by name

# The most characters in each part of a label. With its tag, a label must fit in a suggestion's 100.
_TITLE_IN_A_LABEL = 45
_SUMMARY_IN_A_LABEL = 72  # the title and the text together
_ACTOR_IN_A_LABEL = 18

_POSITION = re.compile(r"\s*([1-9][0-9]?)(?:\..*)?\s*")  # `3`, or `3.` and any words


def history(turn: Turn, name: str | None, change: str | None) -> Card:
    """The entry that `change` picks, in full. Without `change`, the newest page, of one character or all."""
    if change is not None:
        return _entry_card(_pick(turn, change, _recent_entries(turn)), character_id="", page_index=0)
    character_id = None
    if name is not None:
        character_id = turn.any_character(Character, name).id
    return _page(turn, character_id, before=None)


def turn_page(turn: Turn, argument: str) -> Card:
    """Answer the Older or Newest button with a page of the history.

    `argument` is `character id:entry number`. With no id, the page is about every character. With no number,
    the page is the newest page. Otherwise the page holds the entries before that number.
    """
    character_id, _, entry_number = argument.partition(":")
    before = None
    if entry_number:
        before = int(entry_number)
    return _page(turn, character_id or None, before)


def open_entry(turn: Turn, argument: str) -> Card:
    """Show the entry that was chosen from a page's menu. `argument` is `character id:entry number:page`."""
    character_id, entry_number, page_index = argument.split(":")
    entry = turn.journal.entry(int(entry_number))
    if entry is None or (entry.secret and not turn.is_gm):
        raise Refusal(f"That change is not in your history. {code('/history')} shows what is.")
    return _entry_card(entry, character_id, int(page_index))


def recent(turn: Turn, options: Mapping[str, str]) -> Iterable[str]:
    """The labels of the recent entries, for `/history change` to autocomplete."""
    return map(label, _recent_entries(turn))


def undoable(turn: Turn, options: Mapping[str, str]) -> Iterable[str]:
    """The labels of the entries that can still be undone, for `/undo change` to autocomplete."""
    return [label(entry) for entry in _recent_changes(turn) if not entry.undone]


def label(entry: JournalEntry) -> str:
    """The text by which a user picks an entry. A label fits in an autocomplete suggestion, and is stable."""
    summary = entry.title
    text = dotted(*entry.text.splitlines())
    if text:
        summary = f"{clip(entry.title, _TITLE_IN_A_LABEL)}: {text}"
    summary = " ".join(plain_with_mentions_worded(summary).split())
    actor_name = clip(entry.actor_name, _ACTOR_IN_A_LABEL) or SOMEONE
    return f"{clip(summary, _SUMMARY_IN_A_LABEL)} ({actor_name}, {_tag(entry)})"


def named_change(turn: Turn, typed: str) -> JournalEntry:
    """The entry that the text in `/undo change` picks."""
    return _pick(turn, typed, _recent_changes(turn))


def _page(turn: Turn, character_id: str | None, before: int | None) -> Card:
    """One page of entries. Every page is private, because a GM's page includes the secrets."""
    # One entry more than a page is read, to learn whether there is an older page.
    entries = turn.journal.entries(
        limit=_ENTRIES_ON_A_PAGE + 1, secrets=turn.is_gm, before=before, about=character_id
    )
    shown = entries[:_ENTRIES_ON_A_PAGE]

    card = Card("History", private=True)
    if character_id:
        card.title = dotted("History", turn.campaign.get(Character, character_id).name)
    if shown:
        card.lines = [_line_for(entry) for entry in shown]
        options = [_option_for(entry, character_id or "") for entry in shown]
        card.controls.append(ShortcutMenu("Open a change", OPEN_ENTRY, options, in_place=True))
    else:
        card.lines.append("Nothing has happened yet.")

    if before is not None:
        card.controls.append(_page_button("Newest", character_id, before=None))
    if len(entries) > len(shown):
        card.controls.append(_page_button("Older", character_id, before=shown[-1].number))
    return card


def _line_for(entry: JournalEntry) -> str:
    """The entry's title, the first line of its text if that is short, who made the entry, and when."""
    title = clip(plain(entry.title), _SUMMARY_ON_A_PAGE)
    line = bold(title)
    first_line = plain_with_mentions_worded(entry.text.partition("\n")[0])
    if first_line and len(title) + len(first_line) <= _SUMMARY_ON_A_PAGE:
        line += f": {first_line}"
    actor_name = clip(entry.actor_name, _ACTOR_IN_A_LABEL) or SOMEONE
    return f"{line} ({', '.join([*_marks(entry), actor_name, time_since(entry.at)])})"


def _option_for(entry: JournalEntry, character_id: str) -> Option:
    return Option(f"{character_id}:{entry.number}:0", _heading(entry), _text_on_one_line(entry))


def _text_on_one_line(entry: JournalEntry) -> str:
    return " ".join(plain_with_mentions_worded(dotted(*entry.text.splitlines())).split())


def _entry_card(entry: JournalEntry, character_id: str, page_index: int) -> Card:
    """An entry in full. Back leads to the history of `character_id`, or of everyone, from this entry on."""
    page = page_of_prose(entry.text.split("\n"), page_index)
    controls = [
        *page.buttons(OPEN_ENTRY, f"{character_id}:{entry.number}:"),
        _page_button("Back", character_id, before=entry.number + 1),
    ]
    if entry.kept and entry.undoable and not entry.undone and not entry.reverts:
        controls.append(Shortcut("Undo it", "undo", str(entry.number)))
    return Card(
        _heading(entry),
        list(page.items),
        footer=dotted(time_since(entry.at), page.position),
        controls=controls,
        private=True,
    )


def _page_button(button_label: str, character_id: str | None, before: int | None) -> Control:
    return Shortcut(button_label, "history", f"{character_id or ''}:{before or ''}", in_place=True)


def _recent_entries(turn: Turn) -> Sequence[JournalEntry]:
    return turn.journal.entries(limit=_PICKABLE_ENTRIES, secrets=turn.is_gm)


def _recent_changes(turn: Turn) -> Sequence[JournalEntry]:
    """The recent entries for which the history still keeps what an undo needs."""
    return turn.journal.entries(limit=_PICKABLE_ENTRIES, secrets=turn.is_gm, kept=True)


def _pick(turn: Turn, typed: str, entries: Sequence[JournalEntry]) -> JournalEntry:
    """The entry that typed text means: by its tag, by its position back from the newest, or by its label."""
    tagged = [entry for entry in entries if _tag(entry) in typed]
    for entry in tagged:  # Tags are short, so two entries may share a tag.
        if label(entry) == typed:
            return entry
    if tagged:
        return tagged[0]

    typed_position = _POSITION.fullmatch(typed)
    if typed_position:
        position = int(typed_position[1])
        newest = turn.journal.entries(limit=position, secrets=turn.is_gm)
        if len(newest) == position:
            return newest[-1]
    return names.resolve(typed, {label(entry): entry for entry in entries}, "recent change")


def _tag(entry: JournalEntry) -> str:
    """A short code, such as `#3fa1`, that identifies an entry to a user.

    The entry's own number is not shown, because a gap in the numbers would betray a secret entry.
    """
    return "#" + hashlib.sha256(f"{entry.number} {entry.at}".encode()).hexdigest()[:4]


def _heading(entry: JournalEntry) -> str:
    heading = f"{entry.title} — {entry.actor_name or SOMEONE}"
    marks = _marks(entry)
    if marks:
        heading += f" ({dotted(*marks)})"
    return heading


def _marks(entry: JournalEntry) -> list[str]:
    marks = []
    if entry.undone:
        marks.append("undone")
    if entry.secret:
        marks.append("secret")
    return marks
