"""The custom id of a button, a menu or a form: `hv:verb:campaign:target:panel:action`.

Controls that are already posted should keep working, so extend this format and do not change it.
"""

import re
from enum import StrEnum
from typing import NamedTuple, cast

import discord

_PREFIX = "hv"
_DIGITS = re.compile(r"[0-9]{1,19}")


class Verb(StrEnum):
    """What a control does."""

    ANSWER = "a"  # answers a prompt
    UNDO = "u"  # undoes an entry of the history
    SHORTCUT = "s"  # runs a shortcut, whose reply is a new message
    SHORTCUT_IN_PLACE = "p"  # runs a shortcut, whose reply replaces the clicked card


class CustomId(NamedTuple):
    verb: Verb
    campaign_id: str
    target: str  # a prompt's id, the interaction id of an entry, or a shortcut's name
    panel: str = ""  # on a private side panel, the id of the public message that opened the side panel
    action: str = ""  # the prompt's action, or the shortcut's argument

    def __str__(self) -> str:
        return ":".join([_PREFIX, *self])

    @property
    def is_shortcut(self) -> bool:
        return self.verb in (Verb.SHORTCUT, Verb.SHORTCUT_IN_PLACE)

    @classmethod
    def parse(cls, text: str) -> "CustomId | None":
        """Read a custom id. The result is None if the id is not ours, or is malformed."""
        try:
            # The action comes last, and may itself hold colons.
            prefix, letter, campaign_id, target, panel, action = text.split(":", maxsplit=5)
            verb = Verb(letter)
        except ValueError:
            return None
        if prefix != _PREFIX:
            return None
        if panel and not _is_discord_id(panel):
            return None
        if verb is Verb.UNDO and not _is_discord_id(target):
            return None
        return cls(verb, campaign_id, target, panel, action)

    @classmethod
    def of(cls, interaction: discord.Interaction) -> "CustomId | None":
        """The id of the control that was used, if the interaction is a click or a form."""
        return cls.parse(_as_sent(interaction))


def is_ours(interaction: discord.Interaction) -> bool:
    """Whether the interaction comes from a control that some release of Haversack posted."""
    return _as_sent(interaction).startswith(f"{_PREFIX}:")


def _as_sent(interaction: discord.Interaction) -> str:
    data = cast(dict[str, str], interaction.data or {})
    return data.get("custom_id", "")


def _is_discord_id(text: str) -> bool:
    """Whether the text is a number that fits a signed 64-bit column."""
    return _DIGITS.fullmatch(text) is not None and int(text) < 2**63
