"""A threat as it is stored (Book I, pp. 277–300). All of a threat is secret, even its name."""

from typing import Annotated

from pydantic import Field, field_validator

from bot.core.documents import Facts, Model, Named, Note, Quota
from bot.games.stonetop.content.gm_lists import ThreatType, gm_lists

MOST_THREATS = 50  # in one campaign
MOST_PORTENTS = 12  # of one threat
LONGEST_PHRASE = 150  # characters in an instinct, a portent or a doom

Phrase = Annotated[str, Field(max_length=LONGEST_PHRASE)]


class Milestone(Model):
    """A grim portent or an impending doom: something that happens unless the characters prevent it."""

    text: Phrase
    passed: bool = False  # It has come to pass.

    @property
    def identity(self) -> str:
        return self.text


class Threat(Named):
    kind = "stonetop.threat"
    secret = True

    type_key: str = ""  # a key of `threat_types` in gm.toml; empty until the GM chooses a type
    instinct: Phrase = ""
    notes: Note = ""
    portents: list[Milestone] = Field(default=[], max_length=MOST_PORTENTS)  # in the order that they happen
    doom: Milestone | None = None
    advanced_at: int = 0  # the campaign's clock when the threat last advanced

    @field_validator("type_key")
    @classmethod
    def _is_a_known_type(cls, type_key: str) -> str:
        if type_key and type_key not in gm_lists().threat_types:
            raise ValueError("it is not a type of threat")
        return type_key

    @property
    def quota(self) -> Quota:
        return Quota(MOST_THREATS, "threats")

    @property
    def threat_type(self) -> ThreatType | None:
        return gm_lists().threat_types.get(self.type_key)

    @property
    def type_name(self) -> str:
        """Such as `Villain`. Empty for a threat that has no type yet."""
        if self.threat_type is None:
            return ""
        return self.threat_type.name

    @property
    def milestones(self) -> list[Milestone]:
        """The grim portents, and then the doom."""
        if self.doom is None:
            return list(self.portents)
        return [*self.portents, self.doom]

    @property
    def next_milestone(self) -> Milestone | None:
        """What advancing the threat would bring to pass. None if nothing is left to happen."""
        for milestone in self.milestones:
            if not milestone.passed:
                return milestone
        return None

    @property
    def progress(self) -> str:
        """How many of the grim portents have come to pass, such as `1/4`."""
        passed = [portent for portent in self.portents if portent.passed]
        return f"{len(passed)}/{len(self.portents)}"

    def facts(self, *, secrets: bool) -> Facts:
        doom = ""
        if self.doom:
            doom = self.doom.text
        return {
            "Name": self.name,
            "Type": self.type_name,
            "Instinct": self.instinct,
            "Notes": self.notes,
            "Portents": [portent.text for portent in self.portents],
            "Doom": doom,
            "Come to pass": [milestone.text for milestone in self.milestones if milestone.passed],
        }
