"""What Stonetop adds to `/gm`: its rows, its secrets, and the GM's lists, which are also in `/help`."""

from bot.core.card import Row, Shortcut
from bot.core.text import bold, code, listing, plural
from bot.core.turn import Turn
from bot.games.stonetop.content.gm_lists import ThreatType, gm_lists
from bot.games.stonetop.expedition import course
from bot.games.stonetop.gm import night_roll, threat_cards
from bot.games.stonetop.gm.threat import Threat
from bot.games.stonetop.steading_state import Steading

_NIGHT_IN_CAMP = (
    "A GM who is unsure whether anything disturbs a camp calls for the Die of Fate. "
    "A 1 or a 2 brings a danger, a 3 a nuisance, a 4 or a 5 nothing, and a 6 a little luck.\n"
    f"{code(f'/table roll name:{night_roll.TABLE_NAME}')} rolls in the open. "
    f"{bold('Night in camp')}, on {code('/gm')}, rolls in secret, and allows for the party's precautions."
)
_SECRET_COURSES = (
    f"{code('/course chart secret:True')} lets a GM prepare a course that no player sees, "
    f"until the GM presses {bold('Reveal')}. {code('/gm')} lists the secret courses."
)


def rows(turn: Turn) -> list[Row]:
    threat_count = len(turn.campaign.ids(Threat))
    screen_rows = [Row(plural(threat_count, "threat"), [Shortcut("Threats", threat_cards.LIST, "0")])]
    course_count = len(turn.campaign.ids(course.SecretCourse))
    if course_count:
        button = Shortcut("Courses", course.LIST_SECRET)
        screen_rows.append(Row(plural(course_count, "secret course"), [button]))
    date = str(turn.campaign.one(Steading).date)
    screen_rows.append(Row(date, [Shortcut("Night in camp", night_roll.SHORTCUT)]))
    return screen_rows


def secret_names(turn: Turn) -> list[str]:
    return [*turn.campaign.names(Threat), *turn.campaign.names(course.SecretCourse)]


def reference_topics() -> list[str]:
    """The names of the topics in the screen's menu."""
    type_topics = [_moves_topic(threat_type) for threat_type in gm_lists().threat_types.values()]
    return [*gm_lists().lists, "Threats", *type_topics, "Chart a Course", "Gear tags", "Ranges", "Value"]


def topics() -> list[tuple[str, str]]:
    """The GM's topics, each as a name and a text. A text joins any other topic of the same name."""
    explained = [
        ("Threats", _explain_threats()),
        ("Night in camp", _NIGHT_IN_CAMP),
        ("Chart a Course", _SECRET_COURSES),
        ("Secret course", _SECRET_COURSES),
    ]
    for name, gm_list in gm_lists().lists.items():
        text = _as_list(gm_list.about, gm_list.lines, gm_list.page)
        explained.append((name, text))
        explained += [(other_name, text) for other_name in gm_list.also]

    every_type = []
    for threat_type in gm_lists().threat_types.values():
        about = f"A type of threat. {threat_type.about}"
        text = _as_list(about, threat_type.moves, threat_type.page)
        explained += [(_moves_topic(threat_type), text), (threat_type.name, text)]
        heading = f"{bold(threat_type.name)}: {threat_type.about}"
        every_type.append(_as_list(heading, threat_type.moves, threat_type.page))
    explained += [(name, "\n".join(every_type)) for name in ("Threat moves", "Threat types")]
    return explained


def _moves_topic(threat_type: ThreatType) -> str:
    return f"{threat_type.name} moves"


def _as_list(about: str, lines: list[str], page: int) -> str:
    return "\n".join([about, *(f"• {line}" for line in lines), f"Book I, p. {page}"])


def _explain_threats() -> str:
    type_names = listing((threat_type.name for threat_type in gm_lists().threat_types.values()), "or")
    return "\n".join(
        [
            "A threat is trouble that grows unless somebody stops it. Only GMs see threats.",
            f"{code('/threat add')} writes one up, with an instinct and a type: {type_names}.",
            "Its doom is where it is heading, and two to four grim portents mark the way there.",
            f"{bold('Advance')} or {code('/threat advance')} brings the next portent to pass, "
            "and at last the doom.",
            f"{bold('GM notes')} lists the threats when a season stirs them, and after a homecoming.",
            f"{bold('Write-up')} shows a threat with its type's moves. {bold('Revise')} edits the threat.",
            "Book I, p. 277",
        ]
    )
