"""Plain text as Discord's markdown, so that whatever users wrote shows as they wrote it.

The bot's own emphasis arrives as the marks that `bot.core.text` defines, which user input never contains.
"""

import re
from collections.abc import Mapping

from bot.core.text import BOLD, CODE, ITALIC, MENTION, STRIKE

# Code, a time, or the mention of a user, a role or a channel. The text inside these spans is not escaped.
_VERBATIM_SPAN = re.compile(
    f"{CODE}(?P<code>[^{CODE}]*){CODE}|{MENTION}(?P<mention>(?:@&?|#)\\d+|t:\\d+:R){MENTION}"
)
# A character that is markup anywhere in a line, or the colon that would make a web address into a link.
_INLINE_MARKUP = re.compile(r"[\\*_~|`\[<]|:(?=//)")
# The sign at the start of a line that would begin a heading, a quotation or a list.
_BLOCK_MARKUP = re.compile(
    r"^(?P<before>[ \t]*(?:\d+(?=\. ))?)(?P<sign>[#>-]|(?<=\d)\.|\+(?= ))", re.MULTILINE
)
_MASS_PING = re.compile("@(?=everyone|here)")

# The Unicode blocks of Hebrew, Arabic and the other scripts that run from right to left.
_RTL_LETTERS = "\u0590-\u08ff\ufb1d-\ufdcf\ufdf0-\ufdff\ufe70-\ufefc"
# Such letters, with any spaces, punctuation and invisible joiners between the first letter and the last.
_RIGHT_TO_LEFT_RUN = re.compile(f"[{_RTL_LETTERS}](?:[{_RTL_LETTERS} '.,\u200c\u200d-]*[{_RTL_LETTERS}])?")

# These patterns read finished markdown. Each also matches what it must step over without a change.
_ESCAPE_OR_CODE = re.compile(r"\\.|`(?P<code>[^`]*)`")
_ESCAPE_CODE_OR_FIGURE_SPACE = re.compile(
    r"""
    \\. | `[^`]*`
    | (?P<space>
        (?<=[\w*]) [ ] (?=\**(?:\d+/\d|[+−-]\d|\d+[ ]→))  # before the value in `HP 9/18` or `Fortunes +1`
        | (?<=[\d*]) [ ] (?=→) | (?<=→) [ ] (?=\**[+−-]?\d)  # on both sides of the arrow in `6 → 9`
    )
    | (?P<label>\b[A-Z][A-Za-z]*) [ ] (?=\**\d)  # the label of `Load 4`, and the space after the label
    """,
    re.VERBOSE,
)
_LONGEST_COMMAND_ID = len("<:>") + 20  # the most characters that a command's mention adds to its code

_NO_BREAK_SPACE = "\u00a0"
_ZERO_WIDTH_SPACE = "\u200b"
_BEGIN_ISOLATE = "\u2068"
_END_ISOLATE = "\u2069"
_BACKTICK_LOOKALIKE = "ˋ"

_SYMBOL_BY_MARK = {BOLD: "**", ITALIC: "*", STRIKE: "~~", CODE: "", MENTION: ""}


def markdown(text: str) -> str:
    parts = []
    position = 0
    for span in _VERBATIM_SPAN.finditer(text):
        parts.append(_escape(text[position : span.start()], starts_a_line=position == 0))
        parts.append(_verbatim(span))
        position = span.end()
    parts.append(_escape(text[position:], starts_a_line=position == 0))
    return _replace_marks("".join(parts))


def with_figures_unbroken(text: str) -> str:
    """Markdown in which no line can break inside a figure such as `Command 0/2` or `HP 6 → 9/18`."""

    def unbroken(match: re.Match[str]) -> str:
        if match["space"]:
            return _NO_BREAK_SPACE
        if match["label"]:
            return match["label"] + _NO_BREAK_SPACE
        return match[0]

    return _ESCAPE_CODE_OR_FIGURE_SPACE.sub(unbroken, text)


def with_command_mentions(text: str, command_ids: Mapping[str, int]) -> str:
    """Markdown in which code that starts with a command has the command as a clickable mention."""
    if "`/" not in text:
        return text

    def mention(match: re.Match[str]) -> str:
        code = match["code"] or ""
        if not code.startswith("/"):
            return match[0]
        words = code.removeprefix("/").split(" ")
        for word_count in (2, 1):  # a subcommand such as `game set`, or else a command such as `roll`
            name = " ".join(words[:word_count])
            options = " ".join(words[word_count:])
            if name not in command_ids:
                continue
            if options:
                return f"</{name}:{command_ids[name]}> `{options}`"
            return f"</{name}:{command_ids[name]}>"
        return match[0]

    return _ESCAPE_OR_CODE.sub(mention, text)


def longest_sent_length(text: str) -> int:
    """The most characters that markdown can have once `with_command_mentions` has been applied."""
    return len(text) + text.count("`/") * _LONGEST_COMMAND_ID


def last_code_span(text: str) -> str:
    """The text of the last piece of code in markdown, or empty text if the markdown has no code."""
    spans = [match["code"] for match in _ESCAPE_OR_CODE.finditer(text) if match["code"]]
    if not spans:
        return ""
    return spans[-1]


def _verbatim(span: re.Match[str]) -> str:
    if span["mention"]:
        return f"<{span['mention']}>"
    code = span["code"].replace("`", _BACKTICK_LOOKALIKE)  # a backtick cannot be escaped inside code
    return f"`{code}`"


def _escape(text: str, *, starts_a_line: bool) -> str:
    """Escape all markup. Text that follows a verbatim span does not start a line."""

    def escape_block_markup(match: re.Match[str]) -> str:
        if match.start() == 0 and not starts_a_line:
            return match[0]
        return match["before"] + "\\" + match["sign"]

    text = _INLINE_MARKUP.sub(r"\\\g<0>", text)  # puts a backslash before the character
    text = _MASS_PING.sub(f"@{_ZERO_WIDTH_SPACE}", text)
    text = _BLOCK_MARKUP.sub(escape_block_markup, text)
    # Isolating a right-to-left name stops the name from reordering the figures beside it.
    return _RIGHT_TO_LEFT_RUN.sub(rf"{_BEGIN_ISOLATE}\g<0>{_END_ISOLATE}", text)


def _replace_marks(text: str) -> str:
    """Turn each pair of marks into markdown. A clipped line may have a mark left over, which is dropped."""
    for mark, symbol in _SYMBOL_BY_MARK.items():
        if mark in text:
            pairs = text.count(mark) // 2
            text = text.replace(mark, symbol, pairs * 2)
            text = text.replace(mark, "")
    return text
