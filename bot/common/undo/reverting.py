"""Taking one change back out of a value that may have changed in other ways since.

A value is split into pieces as far as it goes: a model by field, a dict by key, and a list by entry. A model
in a list is known by its `identity`. Only the pieces that the change touched must be as the change left them.
"""

from collections.abc import Hashable
from dataclasses import dataclass
from typing import Any

from bot.core.documents import Model

Path = tuple[Hashable, ...]  # the keys that lead from a value down to one of its pieces
_Pieces = dict[Hashable, Any]

_ABSENT = object()  # stands for a piece that a value does not have


@dataclass(frozen=True)
class _Repeats:
    """Several entries of a list that have the same key, and so make a single piece."""

    entries: list[Any]


class Conflict(Exception):
    """The piece at `path` has changed again since the change that is being taken back."""

    def __init__(self, path: Path) -> None:
        self.path = path


def reverted(before: Any, after: Any, now: Any, path: Path = ()) -> Any:
    """The value `now`, without the change from `before` to `after`. Raises `Conflict` if that cannot be."""
    if before == after:
        return now
    if now == after:
        return before
    pieces_before, pieces_after, pieces_now = _split(before), _split(after), _split(now)
    if pieces_before is None or pieces_after is None or pieces_now is None:
        raise Conflict(path)
    if isinstance(now, Model):
        blocking_field = now.field_that_blocks_undo(after)
        if blocking_field is not None:
            raise Conflict((*path, blocking_field))

    pieces: _Pieces = {}
    for key in pieces_now | pieces_before | pieces_after:
        piece = reverted(
            pieces_before.get(key, _ABSENT),
            pieces_after.get(key, _ABSENT),
            pieces_now.get(key, _ABSENT),
            (*path, key),
        )
        if piece is not _ABSENT:
            pieces[key] = piece

    if isinstance(now, Model):
        return now.model_copy(update=pieces)  # type: ignore[arg-type]
    if isinstance(now, dict):
        return pieces
    return _join_list(pieces, pieces_now, pieces_before)


def piece_at(value: Any, path: Path) -> Any:
    """The piece of a value that a path leads to, or the last piece on the way that cannot be split."""
    for key in path:
        pieces = _split(value)
        if pieces is None:
            break
        value = pieces.get(key, _ABSENT)
    return value


def _split(value: Any) -> _Pieces | None:
    """A value's pieces by key, or None if the value cannot be split."""
    if isinstance(value, Model | dict):
        return dict(value)
    if isinstance(value, list):
        return _split_list(value)
    return None


def _split_list(entries: list[Any]) -> _Pieces | None:
    """A list's entries by key, or None if any entry has no usable key.

    A model's key is its identity, and any other entry is its own key. Entries that have the same key make one
    piece, so `["a", "b", "a"]` gives `{"a": _Repeats(["a", "a"]), "b": "b"}`.
    """
    entries_by_key: dict[Hashable, list[Any]] = {}
    for entry in entries:
        key = entry
        if isinstance(entry, Model):
            key = entry.identity
        if not _is_usable_key(key):
            return None
        entries_by_key.setdefault(key, []).append(entry)

    pieces = {}
    for key, alike in entries_by_key.items():
        if len(alike) == 1:
            pieces[key] = alike[0]
        else:
            pieces[key] = _Repeats(alike)
    return pieces


def _is_usable_key(key: Any) -> bool:
    if key is None:
        return False
    try:
        hash(key)  # Only trying can tell, because a tuple may hold a list.
    except TypeError:
        return False
    return True


def _join_list(pieces: _Pieces, pieces_now: _Pieces, pieces_before: _Pieces) -> list[Any]:
    """Make a list of reverted pieces, in the present order. An entry that comes back goes where it was."""
    order = [key for key in pieces_now if key in pieces]
    for old_position, key in enumerate(pieces_before):
        if key in pieces and key not in pieces_now:
            order.insert(old_position, key)

    entries: list[Any] = []
    for key in order:
        if isinstance(pieces[key], _Repeats):
            entries.extend(pieces[key].entries)
        else:
            entries.append(pieces[key])
    return entries
