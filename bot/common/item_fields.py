"""The fields that any game's item has for `/item edit`: its name, its kind and its tracks.

A track is a named count that an item carries, such as `Charge 0/3`.
"""

import re
from collections.abc import Callable, Collection, Mapping
from typing import Protocol

from bot.common.health import damage_dice
from bot.core import fields, names
from bot.core.documents import Counter
from bot.core.fields import Field
from bot.core.items import Item
from bot.core.refusal import Refusal
from bot.core.text import code, tidy, unstopped

NAME = "Name"
COUNT = "Count"
KIND = "Kind"
TRACKS = "Tracks"

_NONE = "none"
# `Marks`, `Marks 2` or `Charge: 0/3`.
_TRACK = re.compile(r"(?P<name>.+?)(?::? (?P<value>\d{1,9})(?: ?/ ?(?P<most>\d{1,9}))?)?")


def name_field(item: Item, check: Callable[[str], None] | None = None) -> Field:
    """The item's name. `check` may refuse a new name, such as the name of a figure on the sheet."""

    def rename(typed: str) -> None:
        name = tidy(unstopped(typed), "An item's name")
        if name == item.name:
            raise Refusal(f"{item.name} has that name already.")
        if check:
            check(name)
        item.name = name

    return Field(NAME, lambda: item.name, rename)


class HasDamageDice(Protocol):
    damage: str


def damage_field(weapon: HasDamageDice) -> Field:
    """The Damage field, for a game whose weapons each have their own dice."""

    def set_damage(typed: str) -> None:
        weapon.damage = damage_dice(typed)

    return Field("Damage", lambda: weapon.damage or _NONE, set_damage)


def kind_field(item: Item, kinds: Mapping[str, str], then: Callable[[], None] | None = None) -> Field:
    """The listed gear that the item counts as.

    `kinds` has the ids of listed gear by name, with any aliases last. `then` is called after the kind is set.
    """
    name_by_kind: dict[str, str] = {}
    for name, kind in kinds.items():
        name_by_kind.setdefault(kind, name)

    def shown() -> str:
        if not item.kind:
            return _NONE
        return name_by_kind.get(item.kind, item.kind.replace("-", " "))

    def put(typed: str) -> None:
        if fields.means_nothing(typed):
            item.kind = ""
        else:
            item.kind = _kind_meant(unstopped(typed), kinds)
        if then:
            then()

    return Field(KIND, shown, put, values=[_NONE, *name_by_kind.values()], aliases=["counts as"])


def _kind_meant(typed: str, kinds: Mapping[str, str]) -> str:
    """The id of the gear that typed text means. Text may match both a name and an alias of one kind."""
    matching_kinds = {kinds[name] for name in names.matches(typed, kinds)}
    if len(matching_kinds) == 1:
        return matching_kinds.pop()
    hint = f"For something that is not listed, the kind is {code(_NONE)}."
    return names.resolve(typed, kinds, "listed gear", hint)


def track_fields(item: Item, other_fields: Collection[str]) -> list[Field]:
    """The Tracks field, which lists an item's tracks, and then the fields of each track.

    `other_fields` has the names of the item's other fields, which a track may not take.
    """

    def shown() -> str:
        if not item.tracks:
            return _NONE
        return ", ".join(f"{track.name} {track.figure}" for track in item.tracks)

    def put(typed: str) -> None:
        _edit_tracks(item, typed, reserved_names=[TRACKS, *other_fields])

    all_fields = [Field(TRACKS, shown, put)]
    for track in item.tracks:
        all_fields += _fields_of_track(track)
    return all_fields


def _fields_of_track(track: Counter) -> list[Field]:
    """A field for the track's value, and a field for its maximum if it has a maximum."""
    if track.most is None:
        return [fields.number(track.name, track, "value")]

    def most() -> int:
        return track.most or 0

    def cap_value() -> None:
        track.value = min(track.value, most())

    return [
        fields.number(track.name, track, "value", high=most),
        fields.number(f"Max {track.name}", track, "most", low=1, then=cap_value),
    ]


def _edit_tracks(item: Item, typed: str, reserved_names: Collection[str]) -> None:
    """`Charge 0/3, Marks` replaces the tracks, `+Charge 0/3` and `-Charge` change them, `none` clears."""
    held = {track.name: track for track in item.tracks}
    kept_names, edits = fields.list_edits(typed, held)
    tracks = {name: held[name] for name in kept_names}
    for is_removal, entry in edits:
        if is_removal:
            removed = names.exactly(entry, tracks, "track")
            del tracks[removed.name]
            continue
        track = _read_track(entry, held)
        if names.in_full(track.name, reserved_names):
            raise Refusal(f"An item already has a field called {track.name}. Choose another name.")
        earlier_spelling = names.in_full(track.name, tracks)
        if earlier_spelling:
            track.name = earlier_spelling
        tracks[track.name] = track
    item.tracks = list(tracks.values())


def _read_track(entry: str, held: Mapping[str, Counter]) -> Counter:
    """Read a track such as `Charge 0/3`. A `held` track keeps whichever figures are not typed."""
    parts = _TRACK.fullmatch(tidy(entry, "A track"))
    assert parts  # Any tidied text matches, as a name with no figures.
    held_name = names.in_full(parts["name"], held)
    if held_name:
        track = held[held_name].model_copy()
    else:
        track = Counter(name=parts["name"])
    if parts["value"]:
        track.value = int(parts["value"])
    if parts["most"]:
        track.most = int(parts["most"])
    if track.most is not None:
        fields.check_out_of(track.name, track.value, track.most)
    return track
