"""What a campaign keeps of its arcana: how far each has been unlocked, and the arcana that the GM wrote."""

from typing import Annotated

from pydantic import Field

from bot.core.documents import Count, Model, Name, Named, Note, Quota
from bot.core.items import Trait

MAX_TICKS = 100  # steps, choices or consequences in one list
MAX_OWN_ARCANA = 100  # in one campaign
MAX_OWN_LINES = 10  # steps or consequences, of one of the table's own arcana
MAX_OWN_MARKS = 10

Ids = Annotated[list[Note], Field(max_length=MAX_TICKS)]


class Progress(Model):
    """All that has been marked on one arcanum. An item stores this, so the marks go where the item goes."""

    arcanum_id: Name  # the name of a file in `content/arcana`, or the id of an `OwnArcanum`
    marks: Count = 0
    extra_marks: Count = 0  # marks that were earned while the track was full
    steps: Ids = []  # a step's id, once for each of its boxes that is ticked
    unlocks: Count = 0  # how often the arcanum has been unlocked
    chosen: Ids = []  # the keys of the moves that were chosen from the back
    consequences: Ids = []  # a consequence's key, once for each of its boxes that is marked
    back_is_shown: bool = False  # The players may read the back, even while the arcanum is locked.

    def traits(self) -> list[Trait]:
        """What undo compares. These are only counts, because the name of a move could give away the back."""
        counts = {
            "marks": self.marks + self.extra_marks,
            "steps": len(self.steps),
            "times unlocked": self.unlocks,
            "moves chosen": len(self.chosen),
            "consequences": len(self.consequences),
        }
        traits = [Trait(key="arcanum", value="an arcanum", is_wear=True)]
        for label, count in counts.items():
            if count:
                traits.append(Trait(key=label, value=str(count), label=label, is_wear=True))
        if self.back_is_shown:
            traits.append(Trait(key="back", value="its back known", is_wear=True))
        return traits


class OwnArcanum(Named):
    """An arcanum that the GM wrote. Players read it only through an item that refers to it."""

    kind = "stonetop.own_arcanum"
    secret = True

    about: Note = ""
    figures: Note = ""  # the item's load and tags, as they were typed
    marks: int = Field(default=0, ge=0, le=MAX_OWN_MARKS)
    steps: list[Note] = Field(default=[], max_length=MAX_OWN_LINES)
    consequences: list[Note] = Field(default=[], max_length=MAX_OWN_LINES)

    # The move on the back
    move_name: Name
    move_about: Note = ""
    stat: str = ""  # written as in moves.toml
    strong: Note = ""
    weak: Note = ""
    miss: Note = ""

    @property
    def quota(self) -> Quota:
        return Quota(MAX_OWN_ARCANA, "arcana of its own")
