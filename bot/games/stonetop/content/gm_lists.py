"""The GM's lists in `gm.toml`. The file is read when a list is first needed."""

from functools import cache

from bot.games.stonetop.content.entries import Data, read_toml


class GmList(Data):
    """A list for the GM to consult, such as the GM's moves."""

    page: int  # in Book I
    about: str
    lines: list[str]
    also: list[str] = []  # the other names that `/help` knows the list by


class ThreatType(Data):
    name: str
    page: int  # in Book I
    about: str
    moves: list[str]


class GmLists(Data):
    lists: dict[str, GmList]  # by name
    threat_types: dict[str, ThreatType]  # by the key that a threat stores
    night: dict[str, str]  # what a night in camp brings, by a face of the die or a range such as `4-5`


@cache
def gm_lists() -> GmLists:
    return GmLists.model_validate(read_toml("gm"))
