"""Words for cards, and the cleaning of typed text.

All text is plain until the renderer escapes it, so a rule can put a player's words straight into an
f-string. Emphasis travels as Unicode noncharacters, which `clean` removes from all that users send.
"""

import re
import unicodedata
from collections.abc import Collection, Iterable, Sequence
from datetime import datetime
from typing import Literal

from bot.core import limits
from bot.core.refusal import Refusal

# Each marker stands on both sides of the text that it marks.
BOLD = "\ufdd0"
ITALIC = "\ufdd1"
STRIKE = "\ufdd2"
CODE = "\ufdd3"
MENTION = "\ufdd4"

FULL_STOPS = ".。．｡۔।"
LIST_COMMA = r"(?:(?<!\d),|,(?!\d{3}(?!\d)))"  # a pattern for any comma but a thousands separator

_COMMAS = str.maketrans(dict.fromkeys("，、､﹐﹑،", ",") | dict.fromkeys("；﹔؛\u037e", ";"))
_MARKERS = re.compile(f"[{BOLD}-{MENTION}]")
# Control codes, direction overrides, lone surrogates and noncharacters.
_UNWANTED = re.compile(
    "[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff\ufdd0-\ufdef\ufeff\ufffe\uffff]"
)
# Characters that draw nothing. Some have a use within a word, so text is blank only if it has nothing else.
_BLANK = re.compile(
    "[ \xad\u034f\u061c\u115f\u1160\u180e\u200b-\u200f\u2060-\u2064\u2800\u3164\ufe00-\ufe0f\uffa0]*"
)
# 31 or more signs in a row, which is more than any script puts on one letter. `re` has no class for combining
# marks, so the pattern takes any character that is neither Latin nor part of a word, and two Japanese marks.
_LONG_RUN_OF_MARKS = re.compile(r"((?:[^\x00-\u02ff\w]|[\uff9e\uff9f]){31,})")


# Emphasis and mentions


def bold(text: object) -> str:
    """Mark text to be shown in bold."""
    return f"{BOLD}{text}{BOLD}"


def italic(text: object) -> str:
    """Mark text to be shown in italics."""
    return f"{ITALIC}{text}{ITALIC}"


def strike(text: object) -> str:
    """Mark text to be shown struck out."""
    return f"{STRIKE}{text}{STRIKE}"


def code(text: object) -> str:
    """Mark text to be shown as code. Cards use this style for whatever a user would type.

    Code that starts with one of the bot's commands, such as `/item add`, is shown as a link to the command.
    """
    return f"{CODE}{text}{CODE}"


def user(user_id: int) -> str:
    """A mention of a person, which Discord shows as the person's name."""
    return f"{MENTION}@{user_id}{MENTION}"


def role(role_id: int) -> str:
    """A mention of a role, which Discord shows as the role's name."""
    return f"{MENTION}@&{role_id}{MENTION}"


def channel(channel_id: int) -> str:
    """A mention of a channel, which Discord shows as a link."""
    return f"{MENTION}#{channel_id}{MENTION}"


def time_since(moment: datetime) -> str:
    """A time, which Discord shows in the reader's own language as, for instance, "3 hours ago"."""
    return f"{MENTION}t:{int(moment.timestamp())}:R{MENTION}"


def plain(text: str) -> str:
    """The text without its markers for emphasis and mentions."""
    return _MARKERS.sub("", text)


def plain_with_mentions_worded(text: str) -> str:
    """Plain text for a menu or a suggestion, where Discord would show a mention as a bare number."""
    for sign, words in (("@", "somebody"), ("@&", "a role"), ("#", "a channel")):
        text = re.sub(f"{MENTION}{sign}[0-9]+{MENTION}", words, text)
    return plain(text)


# Typed text


def clean(typed: str) -> str:
    """What a user sent, without the invisible characters that could garble a card or the database."""
    return _UNWANTED.sub("", typed)


def normalized(form: Literal["NFC", "NFKC", "NFKD"], text: str) -> str:
    """The text in one of Unicode's normal forms, except that a very long run of combining marks is left.

    Normalizing such a run takes quadratic time and holds the GIL, which would stall every server.
    """
    parts = _LONG_RUN_OF_MARKS.split(text)  # Ordinary text is at the even places, and the runs between.
    parts[::2] = [unicodedata.normalize(form, part) for part in parts[::2]]
    return "".join(parts)


def tidy(typed: str, what: str = "A name", most: int = limits.NAME) -> str:
    """Typed text as one line that is fit to store.

    Refuses text that is blank, or longer than `most` characters. `what` names the text in the refusal.
    """
    text = " ".join(typed.split())
    if _BLANK.fullmatch(text):
        raise Refusal(f"{what} cannot be empty.")
    if len(text) > most:
        raise Refusal(f"{what} can be at most {most} characters long, and that is {len(text)}.")
    return text


def unstopped(typed: str) -> str:
    """Typed text without the full stop that a phone adds at the end. Text of only full stops is kept."""
    stripped = typed.strip()
    return stripped.rstrip(FULL_STOPS).rstrip() or stripped


def plain_commas(typed: str) -> str:
    """Typed text with the commas and semicolons of other scripts replaced by `,` and `;`."""
    if typed.isascii():
        return typed
    return typed.translate(_COMMAS)


def split_list(typed: str | None) -> list[str]:
    """The parts of a list typed with commas, semicolons or line breaks. Empty parts are dropped.

    Refuses a list of more than `limits.LIST_PARTS` parts.
    """
    stretches = re.split(rf"[;\n]|{LIST_COMMA}", plain_commas(typed or ""))
    parts = [" ".join(stretch.split()) for stretch in stretches if stretch.strip()]
    require_short_list(parts)
    return parts


def require_short_list(parts: Collection[str]) -> None:
    """Refuse a typed list with too many parts. A rule looks each part up, which takes time."""
    if len(parts) > limits.LIST_PARTS:
        raise Refusal(f"A list can have at most {limits.LIST_PARTS} parts, and that has {len(parts):,}.")


# Phrases


def clip(text: str, most: int) -> str:
    """Cut text to at most `most` characters. Text that was cut ends with `…`."""
    if len(text) <= most:
        return text
    return text[: most - 1] + "…"


def signed(number: int) -> str:
    """A number with its sign, such as `+2`, `+0` or `-1`."""
    return f"{number:+d}"


def plural(count: int, singular: str, many: str | None = None) -> str:
    """A count with its noun: `1 day`, `2 days`. Give `many` if the plural is not made by adding an s."""
    if count == 1:
        return f"{count} {singular}"
    if many:
        return f"{count} {many}"
    return f"{count} {singular}s"


def listing(things: Iterable[str], joiner: str = "and") -> str:
    """Join things as a sentence does: `a, b and c`. No things give an empty string."""
    parts = list(things)
    if len(parts) <= 1:
        return "".join(parts)
    return f"{', '.join(parts[:-1])} {joiner} {parts[-1]}"


def dotted(*parts: str | None) -> str:
    """Join the parts that are not empty with dots: `HP 9/18 · XP 1`."""
    return " · ".join(part for part in parts if part)


def change(label: str, before: object, after: object) -> str:
    """Describe how a value changed: `HP 5 → 14`, or `HP 5` if the value stayed the same."""
    if before == after:
        return f"{label} {before}"
    return f"{label} {before} → {after}"


def faces(rolled: Sequence[int], dropped: Collection[int] = ()) -> str:
    """Show rolled dice as `[6, 2, 4]`, with the dice at the `dropped` positions struck out."""
    shown = []
    for position, face in enumerate(rolled):
        if position in dropped:
            shown.append(strike(face))
        else:
            shown.append(str(face))
    return f"[{', '.join(shown)}]"
