"""The fields that any game's item has for `/item edit`: its name, its kind and its tracks."""

import re
from collections.abc import Callable, Collection, Mapping

from bot.core import fields, names
from bot.core.documents import Counter
from bot.core.fields import Field
from bot.core.items import Item
from bot.core.refusal import Refusal
from bot.core.text import code, tidy, unstopped

NAME, COUNT, KIND, TRACKS = "Name", "Count", "Kind", "Tracks"

_NONE = "none"
_TRACK = re.compile(r"(?P<name>.+?)(?::? (?P<value>\d{1,9})(?: ?/ ?(?P<most>\d{1,9}))?)?")


def name_field(item: Item, check: Callable[[str], None] | None = None) -> Field:
    """`check` may refuse a new name, such as a name that the game keeps for a figure on the sheet."""

    def rename(typed: str) -> None:
        name = tidy(unstopped(typed), "An item's name")
        if check:
            check(name)
        item.name = name

    return Field(NAME, lambda: item.name, rename)


def kind_field(item: Item, kinds: Mapping[str, str], then: Callable[[], None] | None = None) -> Field:
    """`kinds` has the ids of listed gear by name, with any aliases last. `then` runs once the kind is set."""
    listed_names: dict[str, str] = {}
    for name, kind in kinds.items():
        listed_names.setdefault(kind, name)

    def shown() -> str:
        if not item.kind:
            return _NONE
        return listed_names.get(item.kind, item.kind.replace("-", " "))

    def put(typed: str) -> None:
        if fields.means_nothing(typed):
            item.kind = ""
        else:
            item.kind = _kind_meant(unstopped(typed), kinds)
        if then:
            then()

    return Field(KIND, shown, put, values=[_NONE, *listed_names.values()], aliases=["counts as"])


def _kind_meant(typed: str, kinds: Mapping[str, str]) -> str:
    fitting = {kinds[name] for name in names.matches(typed, kinds)}
    if len(fitting) == 1:
        return fitting.pop()
    hint = f"For something that is not listed, the kind is {code(_NONE)}."
    return names.resolve(typed, kinds, "listed gear", hint)


def track_fields(item: Item, other_fields: Collection[str]) -> list[Field]:
    """The list of an item's tracks, and the value of each. No track may be named as another field is."""

    def shown() -> str:
        return ", ".join(f"{track.name} {track.figure}" for track in item.tracks) or _NONE

    found = [Field(TRACKS, shown, lambda typed: _edit_tracks(item, typed, [TRACKS, *other_fields]))]
    for track in item.tracks:
        found += _fields_of_track(track)
    return found


def _fields_of_track(track: Counter) -> list[Field]:
    if track.most is None:
        return [fields.number(track.name, track, "value")]

    def most() -> int:
        return track.most or 0

    def cap_value() -> None:
        track.value = min(track.value, most())

    return [
        fields.number(track.name, track, "value", 0, most),
        fields.number(f"Max {track.name}", track, "most", 1, then=cap_value),
    ]


def _edit_tracks(item: Item, typed: str, reserved: Collection[str]) -> None:
    """`Charge 0/3, Marks` replaces the tracks, `+Charge 0/3` and `-Charge` change them, `none` clears."""
    held = {track.name: track for track in item.tracks}
    kept, edits = fields.list_edits(typed, held)
    tracks = {name: held[name] for name in kept}
    for removing, entry in edits:
        if removing:
            del tracks[names.exactly(entry, tracks, "track").name]
            continue
        track = _read_track(entry, held)
        if names.in_full(track.name, reserved):
            raise Refusal(f"An item already has a field called {track.name}. Choose another name.")
        track.name = names.in_full(track.name, tracks) or track.name
        tracks[track.name] = track
    item.tracks = list(tracks.values())


def _read_track(entry: str, held: Mapping[str, Counter]) -> Counter:
    """A track that the item already has keeps whichever of its figures were not typed."""
    parts = _TRACK.fullmatch(tidy(entry, "A track"))
    assert parts
    if known := names.in_full(parts["name"], held):
        track = held[known].model_copy()
    else:
        track = Counter(name=parts["name"])
    if parts["value"]:
        track.value = int(parts["value"])
    if parts["most"]:
        track.most = int(parts["most"])
    if track.most is not None:
        fields.check_out_of(track.name, track.value, track.most)
    return track
