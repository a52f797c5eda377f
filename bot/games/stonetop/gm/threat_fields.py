"""Reading a threat's write-up from what a GM types, in a command's options or in a form."""

import re
from collections.abc import Iterable, Sequence

from bot.core import fields, names
from bot.core.fields import Field, means_nothing
from bot.core.refusal import Refusal
from bot.core.text import code, tidy
from bot.core.turn import Turn
from bot.games.stonetop.content.gm_lists import gm_lists
from bot.games.stonetop.gm.threat import LONGEST_PHRASE, MOST_PORTENTS, Milestone, Threat

FIELD_NAMES = ["Name", "Type", "Instinct", "Portents", "Doom", "Notes"]
PASSED_MARK = "[x]"  # is typed before a portent or a doom that has come to pass

_TYPED_MILESTONE = re.compile(
    r"""
    \s*
    (?:[-*•]\s+|\d{1,2}[.)]\s+)?  # a bullet or a number, which is ignored
    (?:(?P<ticked_box>\[x\]|☑)|(?P<empty_box>\[\ ?\]|☐))?
    (?P<text>.*)
    """,
    re.IGNORECASE | re.VERBOSE | re.DOTALL,
)


def type_names(*_: object) -> list[str]:
    return [threat_type.name for threat_type in gm_lists().threat_types.values()]


def free_name(turn: Turn, typed: str, keeping: Threat | None = None) -> str:
    """Tidy a threat's name, and refuse a name that any threat but `keeping` has."""
    name = tidy(typed, "A threat's name")
    for other in turn.campaign.all(Threat):
        if other is not keeping and names.fold(other.name) == names.fold(name):
            raise Refusal(f"There is a threat called {other.name} already. {code('/threat set')} changes it.")
    return name


def read_type(typed: str) -> str:
    """The key of the type that was typed. `none` gives an empty key."""
    if _is_empty(typed):
        return ""
    keys_by_name = {threat_type.name: key for key, threat_type in gm_lists().threat_types.items()}
    return names.resolve(typed, keys_by_name, "type of threat")


def read_text(typed: str, what: str, most: int) -> str:
    """Text that may be left empty. `what` names the text in a refusal."""
    if _is_empty(typed):
        return ""
    return tidy(typed, what, most)


def read_portents(typed: str, earlier: Sequence[Milestone] = ()) -> list[Milestone]:
    """Read a list of portents. A portent typed with no box keeps any tick that it has in `earlier`."""
    if _is_empty(typed):
        return []
    typed_portents = _split_portents(typed)
    _require_room_for(len(typed_portents))
    unmatched = list(earlier)
    portents = []
    for number, typed_portent in enumerate(typed_portents, start=1):
        portents.append(_read_milestone(typed_portent, f"Portent {number}", unmatched))
    return portents


def read_doom(typed: str, earlier: Sequence[Milestone] = ()) -> Milestone | None:
    """Read a doom. A doom that is typed with no box keeps any tick that it has in `earlier`."""
    if _is_empty(typed):
        return None
    return _read_milestone(typed, "A doom", list(earlier))


def as_typed(milestones: Iterable[Milestone | None], separator: str = "\n") -> str:
    """Portents or a doom as a GM would type them, with a mark on each that has come to pass."""
    texts = []
    for milestone in milestones:
        if milestone is None:
            continue
        if milestone.passed:
            texts.append(f"{PASSED_MARK} {milestone.text}")
        else:
            texts.append(milestone.text)
    return separator.join(texts)


def _is_empty(typed: str) -> bool:
    return not typed.strip() or means_nothing(typed)


def _require_room_for(portent_count: int) -> None:
    if portent_count > MOST_PORTENTS:
        raise Refusal(f"A threat can have {MOST_PORTENTS} grim portents, and that makes {portent_count}.")


def _split_portents(typed: str) -> list[str]:
    """Portents are typed on separate lines, or with semicolons between. A comma divides nothing."""
    return [part.strip() for part in re.split(r"[;；\n]", typed) if part.strip()]


def _read_milestone(typed: str, what: str, unmatched: list[Milestone]) -> Milestone:
    """Read a portent or a doom. `what` names the text in a refusal.

    `unmatched` has the threat's earlier milestones. The first milestone with the same text is taken out of
    the list, so that a portent which is listed twice does not get the same tick twice.
    """
    match = _TYPED_MILESTONE.match(typed)
    assert match is not None  # Every part of the pattern is optional.
    milestone = Milestone(text=tidy(match["text"], what, LONGEST_PHRASE))
    for earlier in unmatched:
        if earlier.text == milestone.text:
            milestone.passed = earlier.passed
            unmatched.remove(earlier)
            break
    if match["ticked_box"]:
        milestone.passed = True
    elif match["empty_box"]:
        milestone.passed = False
    return milestone


# /threat set


def _edit_portents(threat: Threat, typed: str) -> None:
    """`a; b` replaces the portents, `+a` adds a portent, and `-b` removes a portent.

    In a list that starts with a sign, a portent with no sign of its own has the sign of the portent before.
    """
    if _is_empty(typed) or not fields.is_change(typed):
        threat.portents = read_portents(typed, earlier=threat.milestones)
        return
    is_adding = True
    for typed_portent in _split_portents(typed):
        if fields.is_change(typed_portent):
            is_adding = fields.is_addition(typed_portent)
            typed_portent = typed_portent[1:]
        if is_adding:
            _require_room_for(len(threat.portents) + 1)
            threat.portents.append(_read_milestone(typed_portent, "A portent", []))
        else:
            positions = {portent.text: position for position, portent in enumerate(threat.portents)}
            del threat.portents[names.resolve(typed_portent, positions, "portent")]


def threat_fields(turn: Turn, threat: Threat) -> list[Field]:
    """The values that `/threat set` corrects."""

    def put_name(typed: str) -> None:
        threat.name = free_name(turn, typed, keeping=threat)

    def put_type(typed: str) -> None:
        threat.type_key = read_type(typed)

    def put_portents(typed: str) -> None:
        _edit_portents(threat, typed)

    def put_doom(typed: str) -> None:
        threat.doom = read_doom(typed, earlier=threat.milestones)

    return [
        Field("Name", lambda: threat.name, put_name),
        Field("Type", lambda: threat.type_name or "none", put_type),
        fields.text("Instinct", threat, "instinct", LONGEST_PHRASE),
        Field(
            "Portents",
            lambda: as_typed(threat.portents, " · ") or "none",
            put_portents,
            aliases=["Grim portents"],
        ),
        Field("Doom", lambda: as_typed([threat.doom]) or "none", put_doom, aliases=["Impending doom"]),
        fields.notes("Notes", threat, "notes"),
    ]
