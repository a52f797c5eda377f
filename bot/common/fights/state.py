"""The fight that is on, and the kinds of foe that the GM has used."""

from typing import Literal, Self

from pydantic import Field

from bot.core import limits, names
from bot.core.documents import MAIN, Count, Document, Facts, FactsDict, Model, Name, Note
from bot.core.erased_user import ErasedUser
from bot.core.text import dotted

FOES_TURN = "foes"  # stands for all the foes in the turn order, beside the characters' ids

FoeState = Literal["unhurt", "hurt", "down"]


class FoeKind(Model):
    """The figures that every foe of one kind starts with."""

    name: Name
    hp: int = Field(ge=1, le=limits.NUMBER)  # when unhurt
    armor: Count = 0
    # The damage as the GM wrote it, such as `d8+1 (close, 1 piercing)`.
    damage: str = Field(default="", max_length=2 * limits.NAME)
    notes: Note = ""

    @property
    def identity(self) -> str:
        return self.name


class Foe(FoeKind):
    """One foe in the fight, with its own copy of its kind's figures."""

    id: str
    number: int  # among the foes of its kind
    harm: Count = 0  # the HP that the foe has lost
    conditions: list[Name] = Field(default=[], max_length=20)

    @property
    def identity(self) -> str:
        return self.id

    @property
    def numbered(self) -> str:
        """The foe's name and number, such as `Crinwin 2`."""
        return f"{self.name} {self.number}"

    @property
    def hp_left(self) -> int:
        """The HP that the foe has left."""
        return max(self.hp - self.harm, 0)

    @property
    def is_down(self) -> bool:
        """Whether the foe has no HP left."""
        return self.hp_left == 0

    @property
    def state(self) -> FoeState:
        """All that the players learn of the foe's figures."""
        if self.is_down:
            return "down"
        if self.harm:
            return "hurt"
        return "unhurt"

    @property
    def looks(self) -> str:
        """The foe as the players see it: its state and its conditions, such as `hurt, Prone`."""
        return ", ".join([self.state, *self.conditions])

    def figures(self, hp: str) -> str:
        """The foe as the GM sees it, such as `HP 2/3 · Armor 1 · d6`. `hp` is the game's word for HP."""
        parts = [f"{hp} {self.hp_left}/{self.hp}"]
        if self.armor:
            parts.append(f"Armor {self.armor}")
        return dotted(*parts, self.damage, *self.conditions)


class Fight(Document):
    """A campaign's only fight. The fight is on for as long as it has any foes, standing or down."""

    kind = "fight"
    version = 3
    sealed = True  # Players may undo their own changes to the fight, but never see the foes' figures.

    group: Name = MAIN  # the group of the party that is fighting
    foes: list[Foe] = Field(default=[], max_length=limits.FOES)
    initiative: dict[str, int] = {}  # by character id: by how much the roll succeeded; below 0 if it failed
    round: Count = 0  # 0 until the first turn is called
    acting: str = ""  # whose turn it is: a character's id, or `FOES_TURN`
    acted: list[str] = []  # whose turns came earlier in this round

    def label(self, foe: Foe) -> str:
        """What cards call a foe: `Crinwin 2`, or `Crinwin` for a first foe with no others of its kind."""
        if foe.number != 1:
            return foe.numbered
        has_kin = any(other is not foe and other.name == foe.name for other in self.foes)
        if has_kin:
            return foe.numbered
        return foe.name

    def present_label(self, foe_id: str, former_label: str) -> str:
        """The label of the foe with this id, or `former_label` if that foe has left the fight."""
        for foe in self.foes:
            if foe.id == foe_id:
                return self.label(foe)
        return former_label

    @property
    def by_label(self) -> dict[str, Foe]:
        """Every foe in the fight, by label."""
        return names.numbered((self.label(foe), foe) for foe in self.foes)

    @property
    def standing(self) -> dict[str, Foe]:
        """The foes that are not down, by label."""
        return {label: foe for label, foe in self.by_label.items() if not foe.is_down}

    def facts(self, *, secrets: bool) -> Facts:
        facts: FactsDict = {"Foes": [foe.numbered for foe in self.foes]}
        # A key in two parts is reported only for a foe that stays. `Foes` reports a foe that comes or goes.
        for label, foe in self.by_label.items():
            if secrets:
                facts[label, ""] = dotted(foe.figures(hp="").strip(), foe.notes)
            else:
                facts[label, ""] = foe.looks
        facts["Round"] = str(self.round or "")
        return facts

    def can_revert(self, before: Self, after: Self) -> bool:
        """Whether undo may take back a change to the fight, and keep the later changes.

        Undo may not bring a foe back into a later fight, or to a name and number that another foe has taken.
        """
        unchanged = {(foe.id, foe.numbered) for foe in after.foes}
        returning_names = {foe.numbered for foe in before.foes if (foe.id, foe.numbered) not in unchanged}
        is_a_later_fight = bool(self.foes) and not after.foes  # The change ended a fight, and another is on.
        if returning_names and is_a_later_fight:
            return False
        return returning_names.isdisjoint(foe.numbered for foe in self.foes)

    def forget(self, erased_user: ErasedUser) -> None:
        self.initiative = {
            key: margin for key, margin in self.initiative.items() if key not in erased_user.sheets
        }
        if self.acting in erased_user.sheets:
            self.acting = ""
        self.acted = [key for key in self.acted if key not in erased_user.sheets]


class Bestiary(Document):
    """The kinds of foe that the GM has added to fights, so that a name is enough next time."""

    kind = "bestiary"
    secret = True
    bulky = True

    kinds: list[FoeKind] = Field(default=[], max_length=limits.KINDS_OF_FOE)  # the latest kind comes last
