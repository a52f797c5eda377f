"""A group against a group (Book I, p. 416): the sums, and a group follower's blow on a band of foes.

Each side has the HP, armor and damage of one of its members. The larger side adds 1 to its damage and its
armor for each multiple past the first. A side loses members in proportion to the HP that it loses.
"""

from collections.abc import Sequence

from bot.common.fights.recovery import set_harm
from bot.common.fights.state import Fight, Foe, GroupHarm
from bot.core.documents import Model
from bot.core.events import Felled
from bot.core.turn import Turn
from bot.games.stonetop.state import Body, Sheet


def bonus_for_numbers(own_side: int, other_side: int) -> int:
    """What a side adds to its damage and armor: 20 against 6 is three to one, and adds 2."""
    return max(own_side // other_side - 1, 0)


def standing_members(group: Sheet) -> list[Body]:
    return [body for body in group.bodies if body.hp > 0]


def harm_so_far(fight: Fight, side: str, hp: int) -> GroupHarm:
    """What a side has lost in this fight. A side that was beaten, and fights again, begins afresh."""
    if side not in fight.group_harm or fight.group_harm[side].harm >= hp:
        fight.group_harm[side] = GroupHarm()
    return fight.group_harm[side]


def take_damage(so_far: GroupHarm, damage: int, hp: int, standing: int) -> int:
    """Add damage to what a side has lost, and return how many more of its members are out of the action."""
    if damage == 0:
        return 0
    so_far.harm = min(so_far.harm + damage, hp)
    full_strength = standing + so_far.casualties
    due = (2 * full_strength * so_far.harm + hp) // (2 * hp)  # to the nearest member, with a half rounded up
    casualties = max(due - so_far.casualties, 0)
    if so_far.harm < hp:  # Somebody stands for as long as the side has any HP.
        casualties = min(casualties, standing - 1)
    so_far.casualties += casualties
    return casualties


class GroupBlow(Model):
    """A group follower's damage to a band of foes, with all that is needed to take the damage back."""

    kind_name: str
    band: list[str]  # the ids of the foes that stood in the band
    attackers: int  # how many of the follower's members stood
    hp_lost: int = 0  # by the band as a whole
    fallen: dict[str, int] = {}  # the harm that each casualty had before the blow, by the foe's id

    @property
    def damage_bonus(self) -> int:
        return bonus_for_numbers(self.attackers, len(self.band))

    @property
    def armor_bonus(self) -> int:
        """What the band adds to its armor."""
        return bonus_for_numbers(len(self.band), self.attackers)

    def foes(self, turn: Turn) -> list[Foe]:
        """The foes of the band that are still in the fight."""
        return [foe for foe in turn.campaign.one(Fight).foes if foe.id in self.band]

    def deal(self, turn: Turn, damage: int) -> None:
        """Deal damage that has got past the band's armor. The foes that are most hurt fall first."""
        standing = [foe for foe in self.foes(turn) if not foe.is_down]
        if not standing:
            return
        hp = standing[0].hp
        so_far = harm_so_far(turn.campaign.one(Fight), standing[0].band_key, hp)
        harm_before = so_far.harm
        casualties = take_damage(so_far, damage, hp, len(standing))
        self.hp_lost = so_far.harm - harm_before
        for foe in _first_to_fall(standing)[:casualties]:
            self.fallen[foe.id] = foe.harm
            foe.harm = foe.hp
            turn.note(Felled(foe=foe.name, foe_id=foe.id))

    def take_back(self, turn: Turn) -> None:
        foes = self.foes(turn)
        so_far = turn.campaign.one(Fight).group_harm.get(foes[0].band_key, GroupHarm())
        so_far.harm = max(so_far.harm - self.hp_lost, 0)
        so_far.casualties = max(so_far.casualties - len(self.fallen), 0)
        for foe in foes:
            if foe.id in self.fallen:
                set_harm(turn, foe, self.fallen[foe.id])
        self.hp_lost = 0
        self.fallen = {}

    @property
    def outcome(self) -> str:
        if len(self.fallen) == len(self.band):
            return "The group is defeated"
        if not self.fallen:
            return "Nobody falls"
        return f"{len(self.fallen)} of {len(self.band)} down"

    @property
    def odds(self) -> str:
        """The numbers of the two sides, which the players can count for themselves."""
        odds = f"{self.attackers} against {self.kind_name} ×{len(self.band)}"
        if self.armor_bonus:
            return f"{odds}, who have +{self.armor_bonus} armor for their numbers"
        return odds


def _first_to_fall(foes: Sequence[Foe]) -> list[Foe]:
    return sorted(foes, key=lambda foe: (foe.hp_left, -foe.number))
