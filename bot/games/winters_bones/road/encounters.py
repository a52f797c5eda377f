"""The day's random encounter, which is rolled for the GM in each hex that a group enters."""

from bot.core.documents import Document, Model, Note
from bot.core.turn import Turn
from bot.games.winters_bones.state.hexes import HexName
from bot.games.winters_bones.tables import roll_on, text_to_store

# The GM notes keep the encounters of this many days or, if the last journey was longer, of all its days.
DAYS_KEPT = 3
MOST_KEPT = 60  # encounters


class Encounter(Model):
    day: int
    hex: HexName | None
    working: str  # the dice that were rolled on the table
    text: Note
    starter: bool  # whether the table was the starter table

    @property
    def identity(self) -> tuple[int, str | None]:
        return self.day, self.hex


class Encounters(Document):
    """The latest encounters, which only the GM notes show.

    The encounters are kept apart from the GM's secrets, so that a player can undo a journey.
    """

    kind = "winters-bones.encounters"
    sealed = True  # players never see the document, but may undo a change to it

    latest: list[Encounter] = []


class ToldEncounters(Document):
    """Which of the latest encounters the GM has read aloud.

    This is kept apart from `Encounters`, so that reading aloud does not stop a player undoing the journey.
    """

    kind = "winters-bones.told-encounters"
    secret = True

    encounters: list[Encounter] = []


def roll_encounter(turn: Turn, day: int, hex_name: str | None) -> Encounter:
    drawn = roll_on(turn, "encounters")
    return Encounter(
        day=day, hex=hex_name, working=drawn.working, text=text_to_store(drawn), starter=drawn.starter
    )


def note_encounters(turn: Turn, rolled: list[Encounter], *, first_day_of_journey: int) -> None:
    """Add newly rolled encounters, and drop the encounters of earlier journeys that are no longer recent."""
    first_day_kept = min(first_day_of_journey, rolled[-1].day - DAYS_KEPT + 1)
    encounters = turn.campaign.one(Encounters)
    recent = [encounter for encounter in encounters.latest if encounter.day >= first_day_kept]
    encounters.latest = (recent + rolled)[-MOST_KEPT:]
