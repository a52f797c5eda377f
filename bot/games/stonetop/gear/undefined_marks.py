"""Undefined marks, of a sheet or of one member of a group.

A group's sheet has the count that most of its members hold. A member who holds more or fewer has a count of
their own.

The book's word is "undefined", and commands accept that word. On a card, "4 undefined" looks like a software
error, so cards say "not yet chosen".
"""

from collections import Counter

from bot.core.text import plural
from bot.games.stonetop.content.listed_gear import UNDEFINED, UNDEFINED_SMALL
from bot.games.stonetop.members import MemberSheet, member_sheets, roster
from bot.games.stonetop.state import Follower, Sheet

# The field of a sheet, or of a member, for each sort of undefined mark.
UNDEFINED_FIELDS = {UNDEFINED: "undefined", UNDEFINED_SMALL: "undefined_small"}

NOT_YET_CHOSEN = "not yet chosen"


def undefined_words(name: str, count: int) -> str:
    """Undefined marks as a card words them: `2 load not yet chosen`, or `4 small items not yet chosen`."""
    if name == UNDEFINED_SMALL:
        return f"{plural(count, 'small item')} {NOT_YET_CHOSEN}"
    return f"{count} load {NOT_YET_CHOSEN}"


def undefined_label(name: str) -> str:
    """What a card calls one sort of undefined mark, where a figure follows or there is no figure."""
    if name == UNDEFINED_SMALL:
        return f"Small items {NOT_YET_CHOSEN}"
    return f"Load {NOT_YET_CHOSEN}"


def undefined_marks(who: Sheet, name: str) -> int:
    count: int = getattr(who, UNDEFINED_FIELDS[name])
    return count


def marks_of_each(who: Sheet, name: str) -> list[int]:
    """The marks of each member of a group who is in play, or else the sheet's own marks."""
    return [undefined_marks(sheet, name) for sheet in member_sheets(who)]


def add_undefined_marks(who: Sheet, name: str, count: int) -> None:
    """Add marks, or take marks away. For a group's sheet, every member gains or loses that many."""
    field = UNDEFINED_FIELDS[name]
    setattr(who, field, max(undefined_marks(who, name) + count, 0))
    if isinstance(who, MemberSheet):
        setattr(who.member, field, undefined_marks(who, name))
        _note_the_usual_count(who.crew, name)
    elif isinstance(who, Follower):
        for member in who.active:
            own_count = getattr(member, field)
            if own_count is not None:
                setattr(member, field, max(own_count + count, 0))
        _note_the_usual_count(who, name)


def set_undefined_marks(who: Sheet, name: str, count: int) -> None:
    """Set the number of marks. For a group's sheet, every member then has that many."""
    if isinstance(who, Follower):
        for member in who.active:
            setattr(member, UNDEFINED_FIELDS[name], None)
    add_undefined_marks(who, name, count - undefined_marks(who, name))


def clear_undefined_marks(who: Sheet) -> None:
    for field in UNDEFINED_FIELDS.values():
        setattr(who, field, 0)
        for member in roster(who):
            if member.in_play:
                setattr(member, field, None)
            else:
                setattr(member, field, 0)


def recount_undefined_marks(group: Follower) -> None:
    """Bring a group's counts up to date after a member has joined or left."""
    for name in UNDEFINED_FIELDS:
        _note_the_usual_count(group, name)


def _note_the_usual_count(group: Follower, name: str) -> None:
    """Put the count that most members hold on the group's sheet. Only the other members keep a count."""
    field = UNDEFINED_FIELDS[name]
    counts = marks_of_each(group, name)
    [(usual_count, _)] = Counter(sorted(counts, reverse=True)).most_common(1)
    setattr(group, field, usual_count)
    for member, count in zip(group.active, counts, strict=False):
        if count == usual_count:
            setattr(member, field, None)
        else:
            setattr(member, field, count)
