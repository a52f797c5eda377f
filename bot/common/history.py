"""Who did what."""

import hashlib
import re
from collections.abc import Iterable, Mapping, Sequence

from bot.core import names
from bot.core.card import Card, Control, Section, Shortcut
from bot.core.documents import Character
from bot.core.erased_user import SOMEONE
from bot.core.journal import Entry
from bot.core.text import clip, code, dotted, plain
from bot.core.turn import Turn

_PAGE, _EXCERPT = 8, 450
_REACH = 200  # how many entries can be picked by name


def history(turn: Turn, name: str | None, change: str | None) -> Card:
    if change is not None:
        entry = named(turn, change)
        return Card(_heading(entry), entry.text.split("\n"), footer=_when(entry), private=True)
    return page(turn, turn.any_character(Character, name).id if name is not None else None, None)


def turn_page(turn: Turn, argument: str) -> Card:
    about, _, before = argument.partition(":")
    return page(turn, about or None, int(before) if before else None)


def page(turn: Turn, about: str | None, before: int | None) -> Card:
    """Private, as a GM's includes the secrets."""
    entries = turn.journal.entries(limit=_PAGE + 1, secrets=turn.is_gm, before=before, about=about)
    shown = entries[:_PAGE]
    controls: list[Control] = []
    if before is not None:
        controls.append(Shortcut("Newest", "history", f"{about or ''}:", in_place=True))
    if len(entries) > _PAGE:
        controls.append(Shortcut("Older", "history", f"{about or ''}:{shown[-1].number}", in_place=True))
    cut = any(len(entry.text) > _EXCERPT for entry in shown)
    return Card(
        dotted("History", turn.campaign.get(Character, about).name if about else None),
        [
            "Nothing has happened yet."
            if not shown
            else f"{code('/history change')} shows one in full."
            if cut
            else ""
        ],
        sections=[Section(_heading(entry), [clip(entry.text, _EXCERPT) or "Done."]) for entry in shown],
        footer="Newest first" if shown else "",
        controls=controls,
        private=True,
    )


def recent(turn: Turn, options: Mapping[str, str]) -> Iterable[str]:
    return map(label, turn.journal.entries(limit=_REACH, secrets=turn.is_gm))


def undoable(turn: Turn, options: Mapping[str, str]) -> Iterable[str]:
    return [label(entry) for entry in _changes(turn) if not entry.undone]


def label(entry: Entry) -> str:
    """What an entry is picked by. It fits a suggestion, and never changes."""
    text = dotted(*entry.text.splitlines())
    said = plain(f"{clip(entry.title, 45)}: {text}" if text else entry.title)
    return f"{clip(' '.join(said.split()), 72)} ({clip(entry.actor_name, 18) or SOMEONE}, {_tag(entry)})"


def named(turn: Turn, typed: str) -> Entry:
    return _pick(turn, typed, turn.journal.entries(limit=_REACH, secrets=turn.is_gm))


def named_change(turn: Turn, typed: str) -> Entry:
    return _pick(turn, typed, _changes(turn))


def _changes(turn: Turn) -> Sequence[Entry]:
    return turn.journal.entries(limit=_REACH, secrets=turn.is_gm, kept=True)


def _pick(turn: Turn, typed: str, entries: Sequence[Entry]) -> Entry:
    """By its tag; by a number, counted back from the newest in the history; or by its words."""
    if tagged := [entry for entry in entries if _tag(entry) in typed]:
        return next((entry for entry in tagged if label(entry) == typed), tagged[0])
    if number := re.fullmatch(r"\s*([1-9][0-9]?)(?:\..*)?\s*", typed):
        back = int(number[1])
        counted = turn.journal.entries(limit=back, secrets=turn.is_gm)
        if len(counted) == back:
            return counted[-1]
    return names.resolve(typed, {label(entry): entry for entry in entries}, "recent change")


def _tag(entry: Entry) -> str:
    """It stands in for the entry's number, as a gap in those would betray a secret entry."""
    return "#" + hashlib.sha256(f"{entry.number} {entry.at}".encode()).hexdigest()[:4]


def _heading(entry: Entry) -> str:
    marks = dotted("undone" if entry.undone else "", "secret" if entry.secret else "")
    return f"{entry.title} — {entry.actor_name or SOMEONE}" + (f" ({marks})" if marks else "")


def _when(entry: Entry) -> str:
    return f"{entry.at:%d %b %Y, %H:%M} UTC"
