"""What a button's custom id says. Posted buttons must keep working, so this format is only ever extended."""

import re
from enum import StrEnum
from typing import NamedTuple, cast

import discord

_PREFIX = "hv"
_DIGITS = re.compile(r"[0-9]{1,19}")


class Verb(StrEnum):
    """What a control does."""

    ANSWER = "a"  # answers a prompt
    UNDO = "u"  # undoes an entry
    SHORTCUT = "s"
    SHORTCUT_IN_PLACE = "p"  # a shortcut whose reply replaces the card that it is on


class CustomId(NamedTuple):
    verb: Verb
    campaign_id: str
    target: str  # a prompt's id, the interaction id of an entry, or a shortcut's name
    panel: str = ""  # on a private side panel, the id of the public message that it was opened from
    action: str = ""

    def __str__(self) -> str:
        return ":".join([_PREFIX, *self])

    @property
    def is_shortcut(self) -> bool:
        return self.verb in (Verb.SHORTCUT, Verb.SHORTCUT_IN_PLACE)

    @classmethod
    def parse(cls, text: str) -> "CustomId | None":
        """Read a custom id. The result is None if the id is not ours, or is malformed."""
        try:
            prefix, letter, campaign_id, target, panel, action = text.split(":", 5)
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
    return _DIGITS.fullmatch(text) is not None and int(text) < 2**63
