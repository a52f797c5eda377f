"""The fights that are on, and the kinds of foe that the GM has used."""

from typing import Literal, Self

from pydantic import Field

from bot.core import limits, names
from bot.core.documents import MAIN, Count, Document, Facts, FactsDict, Model, Name, Note
from bot.core.erased_user import ErasedUser
from bot.core.text import clip, dotted

FOES_TURN = "foes"  # stands for all the foes in the turn order, beside the characters' ids

FoeState = Literal["unhurt", "hurt", "down"]
HpRange = tuple[Count, Count]  # the least and the most HP that a foe has left


class FoeAttack(Model):
    """One of the ways in which a foe attacks."""

    name: str = Field(default="", max_length=limits.NAME)  # empty for damage that the GM typed
    # The damage as a stat block writes it, such as `d8+1 (close, 1 piercing)`. Empty if no die is rolled.
    damage: str = Field(default="", max_length=3 * limits.NAME)
    effect: Note = ""  # what the attack does besides damage
    at_hp: HpRange | None = None  # for a foe whose usual attack follows its HP

    @property
    def label(self) -> str:
        """What a menu or an option calls the attack."""
        return clip(self.name or self.damage, limits.NAME)

    def __str__(self) -> str:
        return f"{self.name} {self.damage}".strip()


class ArmorException(Model):
    """A case in which a foe's armor is not its usual armor, such as `0 against iron`."""

    when: Name  # such as `against iron`
    armor: Count
    at_hp: HpRange | None = None  # An exception with a range applies by itself, and needs no ruling.

    def __str__(self) -> str:
        return f"{self.armor} {self.when}"


class FoeKind(Model):
    """The figures that every foe of one kind starts with."""

    name: Name
    hp: int = Field(ge=1, le=limits.NUMBER)  # when unhurt
    armor: Count = 0
    armor_exceptions: list[ArmorException] = Field(default=[], max_length=limits.ARMOR_EXCEPTIONS)
    attacks: list[FoeAttack] = Field(default=[], max_length=limits.ATTACKS)  # the usual attack comes first
    notes: Note = ""
    creature: str = Field(default="", max_length=limits.NAME)  # the id of the book's creature, if it is one

    @property
    def damage(self) -> str:
        """The damage of the usual attack. Empty if there is no attack, or if that attack rolls no die."""
        if not self.attacks:
            return ""
        return self.attacks[0].damage

    @property
    def identity(self) -> str:
        return self.name


class Foe(FoeKind):
    """One foe in the fight, with its own copy of its kind's figures."""

    id: str  # the clock of the turn in which the foe joined, a dot, and its place among those who joined
    number: int  # among the foes of its kind, whichever group they fight
    group: Name = MAIN  # the group of the party that the foe fights
    harm: Count = 0  # the HP that the foe has lost
    conditions: list[Name] = Field(default=[], max_length=20)

    @property
    def identity(self) -> str:
        return self.id

    @staticmethod
    def arrival_of(foe_id: str) -> str:
        """The part of a foe's id that it shares with the foes that joined the fight with it."""
        return foe_id.partition(".")[0]

    @property
    def band_key(self) -> str:
        """The key in `Fight.group_harm` of the foes of this kind who fight the same part of the party."""
        return f"{self.group}/{self.name}"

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
    def usual_armor(self) -> int:
        """The armor that damage meets, unless the GM rules otherwise."""
        for exception in self.armor_exceptions:
            if self._has_hp_in(exception.at_hp):
                return exception.armor
        return self.armor

    @property
    def usual_attack(self) -> FoeAttack | None:
        """The first attack or, if the foe's attacks follow its HP, the attack for the HP that it has left."""
        if not self.attacks:
            return None
        if self.attacks[0].at_hp:
            for attack in self.attacks:
                if self._has_hp_in(attack.at_hp):
                    return attack
        return self.attacks[0]

    def _has_hp_in(self, hp_range: HpRange | None) -> bool:
        if hp_range is None:
            return False
        least, most = hp_range
        return least <= max(self.hp_left, 1) <= most  # A foe that strikes as it falls counts as having 1 HP.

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
        if self.armor or self.armor_exceptions:
            parts.append("; ".join([f"Armor {self.armor}", *map(str, self.armor_exceptions)]))
        return dotted(*parts, *map(str, self.attacks), *self.conditions)


class GroupHarm(Model):
    """What one side has lost while it fought as a group, with the HP of one of its members."""

    harm: Count = 0
    casualties: Count = 0  # how many members that harm has put out of the action


class Round(Model):
    """How far one group's fight has come, in a game with a turn order."""

    number: Count = 0  # 0 until the first turn is called
    acting: str = ""  # whose turn it is: a character's id, or `FOES_TURN`
    acted: list[str] = []  # whose turns came earlier in this round


def for_group(heading: str, group: str) -> str:
    """A heading such as `Round` as it is for the main group, and as `Round (scouts)` for any other group."""
    if group == MAIN:
        return heading
    return f"{heading} ({group})"


class Fight(Document):
    """All the fighting in a campaign. A group is in a fight for as long as it has any foes, standing or down.

    The foes of every group are in one list, so that no two foes in a campaign have the same label.
    """

    kind = "fight"
    version = 3
    sealed = True  # Players may undo their own changes to the fight, but never see the foes' figures.

    foes: list[Foe] = Field(default=[], max_length=limits.FOES)
    initiative: dict[str, int] = {}  # by character id: by how much the roll succeeded; below 0 if it failed
    rounds: dict[str, Round] = {}  # by group; a group has no entry until its first turn is called
    group_harm: dict[str, GroupHarm] = {}  # by a group follower's id, or by the `band_key` of some foes

    @property
    def groups(self) -> list[str]:
        """The groups that are in a fight."""
        return list(dict.fromkeys(foe.group for foe in self.foes))

    def round_of(self, group: str) -> Round:
        """The round that a group's fight is in."""
        return self.rounds.get(group, Round())

    def foes_of(self, group: str | None) -> dict[str, Foe]:
        """The foes that fight a group, by label. With None, the foes of every group."""
        return {label: foe for label, foe in self.by_label.items() if group in (None, foe.group)}

    def standing_against(self, group: str | None) -> dict[str, Foe]:
        """The foes that fight a group and are not down, by label. With None, those of every group."""
        return {label: foe for label, foe in self.foes_of(group).items() if not foe.is_down}

    def label(self, foe: Foe) -> str:
        """What cards call a foe: `Crinwin 2`, or `Crinwin` for a first foe with no others of its kind."""
        if foe.number != 1:
            return foe.numbered
        has_kin = any(other.id != foe.id and other.name == foe.name for other in self.foes)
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
        """The foes of every group that are not down, by label."""
        return self.standing_against(None)

    def facts(self, *, secrets: bool) -> Facts:
        facts: FactsDict = {"Foes": [foe.numbered for foe in self.foes]}
        # A key in two parts is reported only for a foe that stays. `Foes` reports a foe that comes or goes.
        for label, foe in self.by_label.items():
            if secrets:
                facts[label, ""] = dotted(foe.figures(hp="").strip(), foe.notes)
            else:
                facts[label, ""] = foe.looks
            facts[label, "fights"] = foe.group
            if secrets and foe.band_key in self.group_harm:
                facts[foe.name, "harm as a group"] = str(self.group_harm[foe.band_key].harm)
        for group, present_round in self.rounds.items():
            facts[for_group("Round", group)] = str(present_round.number)
        return facts

    def can_revert(self, before: Self, after: Self) -> bool:
        """Whether undo may take back a change to the fight, and keep the later changes.

        Undo may not bring a foe back into a later fight, or to a name and number that another foe has taken.
        """
        unchanged = {(foe.id, foe.numbered) for foe in after.foes}
        returning = [foe for foe in before.foes if (foe.id, foe.numbered) not in unchanged]
        for foe in returning:
            if foe.group not in after.groups and foe.group in self.groups:
                return False  # The change ended the group's fight, and the group is now in another fight.
        returning_names = {foe.numbered for foe in returning}
        return returning_names.isdisjoint(foe.numbered for foe in self.foes)

    def forget(self, erased_user: ErasedUser) -> None:
        self.initiative = {
            key: margin for key, margin in self.initiative.items() if key not in erased_user.sheets
        }
        self.group_harm = {
            key: lost for key, lost in self.group_harm.items() if key not in erased_user.sheets
        }
        for present_round in self.rounds.values():
            if present_round.acting in erased_user.sheets:
                present_round.acting = ""
            present_round.acted = [key for key in present_round.acted if key not in erased_user.sheets]


class Bestiary(Document):
    """The kinds of foe that the GM has added to fights, so that a name is enough next time."""

    kind = "bestiary"
    version = 2
    secret = True
    bulky = True

    kinds: list[FoeKind] = Field(default=[], max_length=limits.KINDS_OF_FOE)  # the latest kind comes last
