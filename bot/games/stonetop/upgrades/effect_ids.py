"""Format 2 knew an effect by its place in its entry's list, or by its label. Each now has an id."""

import tomllib
from collections.abc import Iterable
from functools import cache
from importlib.resources import files
from zlib import crc32


@cache
def _ids_by_old_key() -> dict[str, str]:
    return tomllib.loads((files(__package__) / "effect_keys.toml").read_text(encoding="utf-8"))


def effect_id(old_key: str) -> str:
    """The id for a stored key. The key may end in `/` and a sheet's id, and that ending is kept."""
    key, slash, sheet_id = old_key.partition("/")
    return _ids_by_old_key().get(key, key) + slash + sheet_id


def effect_ids(old_keys: Iterable[str]) -> list[str]:
    return [effect_id(key) for key in old_keys]


def button_key(old_key: str) -> str:
    """The key that a button carries today, in place of a stored key. Any other action is left as it is."""
    key, slash, sheet_id = old_key.partition("/")
    if key not in _ids_by_old_key():
        return old_key
    full_id = _ids_by_old_key()[key]
    new_key = f"{crc32(full_id.encode()):08x}"  # the same checksum as `Effect.key`
    return new_key + slash + sheet_id
