"""Marking the commands in a game's own texts as code, which the renderer makes clickable."""

import re
from collections.abc import Collection

from bot.core.text import CODE, code

_MARKED_CODE_OR_COMMAND = re.compile(
    rf"""
    {CODE} [^{CODE}]* {CODE}
    | (?<![^\s(“]) (?P<command> /[a-z][a-z-]+ )  # at the start of a word, and so not the end of `and/or`
      (?P<next_word> [ ][a-z]+\b(?!:) )?
      (?P<options> (?: [ ][a-z_]+:\w+ )* )
    """,
    re.VERBOSE,
)


def with_commands_as_code(text: str, subcommands: Collection[str] = ()) -> str:
    """The text with each command marked as code, along with any options such as `field:kind`.

    The word after a command is part of the command only if the pair is in `subcommands`, as `/item add` is.
    """

    def mark(match: re.Match[str]) -> str:
        if not match["command"]:
            return match[0]
        next_word = match["next_word"] or ""
        if next_word and match["command"] + next_word not in subcommands:
            return code(match["command"]) + next_word + match["options"]
        return code(match[0])

    return _MARKED_CODE_OR_COMMAND.sub(mark, text)
