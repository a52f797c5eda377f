"""The fight that is on, and the kinds of foe that the GM has used."""

from typing import Literal, Self

from pydantic import Field

from bot.core import limits, names
from bot.core.documents import MAIN, Count, Document, Facts, Model, Name, Note
from bot.core.erased_user import ErasedUser
from bot.core.text import dotted

FOES_TURN = "foes"  # in the turn order, beside the characters' ids

FoeState = Literal["unhurt", "hurt", "down"]


class Kind(Model):
    name: Name
    hp: int = Field(ge=1, le=limits.NUMBER)
    armor: Count = 0
    damage: str = Field(
        default="", max_length=2 * limits.NAME
    )  # as the GM wrote it: `d8+1 (close, 1 piercing)`
    notes: Note = ""

    @property
    def identity(self) -> str:
        return self.name


class Foe(Kind):
    """`hp` is what it has unhurt."""

    id: str
    number: int  # among its kind
    harm: Count = 0
    conditions: list[Name] = Field(default=[], max_length=20)

    @property
    def identity(self) -> str:
        return self.id

    @property
    def numbered(self) -> str:
        return f"{self.name} {self.number}"

    @property
    def left(self) -> int:
        return max(self.hp - self.harm, 0)

    @property
    def state(self) -> FoeState:
        """All that the players learn of the foe's figures."""
        if self.left == 0:
            return "down"
        if self.harm:
            return "hurt"
        return "unhurt"

    @property
    def looks(self) -> str:
        return ", ".join([self.state, *self.conditions])

    def figures(self, hp: str) -> str:
        return dotted(
            f"{hp} {self.left}/{self.hp}",
            f"Armor {self.armor}" if self.armor else "",
            self.damage,
            *self.conditions,
        )


class Fight(Document):
    kind = "fight"
    version = 3
    sealed = True

    group: Name = MAIN
    foes: list[Foe] = Field(default=[], max_length=limits.FOES)  # there is a fight while there are any
    initiative: dict[str, int] = {}  # each character's margin
    round: Count = 0  # 0 until the first turn is called
    acting: str = ""
    acted: list[str] = []  # those whose turns came earlier in this round

    def label(self, foe: Foe) -> str:
        alone = foe.number == 1 and all(other is foe or other.name != foe.name for other in self.foes)
        return foe.name if alone else foe.numbered

    @property
    def by_label(self) -> dict[str, Foe]:
        return names.numbered((self.label(foe), foe) for foe in self.foes)

    @property
    def standing(self) -> dict[str, Foe]:
        return {label: foe for label, foe in self.by_label.items() if foe.left}

    def facts(self, *, secrets: bool) -> Facts:
        found: dict[str | tuple[str, str], str | list[str]] = {"Foes": [foe.numbered for foe in self.foes]}
        for label, foe in self.by_label.items():
            found[label, ""] = dotted(foe.figures("").strip(), foe.notes) if secrets else foe.looks
        return found | {"Round": str(self.round or "")}

    def can_revert(self, before: Self, after: Self) -> bool:
        """No foe comes back into a later fight, or to a name and number that another has taken."""
        was = {(foe.id, foe.numbered) for foe in after.foes}
        back = {foe.numbered for foe in before.foes if (foe.id, foe.numbered) not in was}
        if back and self.foes and not after.foes:
            return False
        return back.isdisjoint(foe.numbered for foe in self.foes)

    def forget(self, erased_user: ErasedUser) -> None:
        self.initiative = {
            key: margin for key, margin in self.initiative.items() if key not in erased_user.sheets
        }
        self.acting = "" if self.acting in erased_user.sheets else self.acting
        self.acted = [key for key in self.acted if key not in erased_user.sheets]


class Bestiary(Document):
    kind = "bestiary"
    secret = True
    bulky = True

    kinds: list[Kind] = Field(default=[], max_length=limits.KINDS_OF_FOE)  # the last used come last
