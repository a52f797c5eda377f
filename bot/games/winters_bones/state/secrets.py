"""The GM's secrets. All share one document, so that other documents' ids do not give away their number."""

from pydantic import Field

from bot.core.documents import Count, Document, Model, Name, Note
from bot.games.winters_bones.state.hexes import HexName

MOST_HORRORS = 20
MOST_HARBINGERS = 10


class Horror(Model):
    """A monster of winter. It stays below until the players have met all its harbingers, or warning signs."""

    number: int  # tells apart Horrors that share a name; no later Horror gets the same number
    name: Name
    description: Note = ""
    hex: HexName | None = None
    harbingers: list[Note] = Field(default=[], max_length=MOST_HARBINGERS)
    triggered: Count = 0  # how many of its harbingers the players have met
    interval: int = Field(ge=1, le=99)  # days between harbingers
    due: int  # the day of the next harbinger
    moved: int | None = None  # the day on which the Horror last moved
    revealed: bool = False  # the players know of the Horror, so their map shows it
    lingering: bool = False  # summer has come, and the GM has yet to say whether the Horror stays

    @property
    def identity(self) -> int:
        return self.number

    @property
    def surfaced(self) -> bool:
        return self.triggered >= len(self.harbingers)


class Secrets(Document):
    kind = "winters-bones.secrets"
    secret = True

    echoes: list[HexName] = []  # the hidden Echoes; a revealed Echo is on the map instead
    sites: dict[HexName, Name] = {}  # the unfound adventure sites; a revealed site is on the map instead
    horrors: list[Horror] = Field(default=[], max_length=MOST_HORRORS)
    horrors_risen: int = 0  # how many Horrors there have ever been, which numbers the next Horror

    @property
    def horrors_by_label(self) -> dict[str, Horror]:
        return {self.label(horror): horror for horror in self.horrors}

    def label(self, horror: Horror) -> str:
        """What the GM calls a Horror: its name, with its number if another Horror has the same name."""
        namesakes = [other for other in self.horrors if other.name.casefold() == horror.name.casefold()]
        if len(namesakes) > 1:
            return f"{horror.name} #{horror.number}"
        return horror.name
