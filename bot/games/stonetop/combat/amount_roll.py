"""A roll that has an amount and no hit or miss: damage, or the Die of Fate."""

from collections.abc import Sequence

from bot.common.fights import ganging_up, wounds
from bot.common.fights.kept_roll import KeptRoll
from bot.common.fights.recovery import set_harm
from bot.common.fights.state import Fight, Foe
from bot.core.dice.notation import Amount
from bot.core.text import bold, dotted, signed
from bot.core.turn import Turn
from bot.games.stonetop.characters.xp import boosts_for
from bot.games.stonetop.combat.armor_cases import USUAL_ARMOR, armor_in_case
from bot.games.stonetop.combat.damage_dice import DamageDice
from bot.games.stonetop.combat.group_blows import GroupBlow
from bot.games.stonetop.combat.weapons import weapon_with_id
from bot.games.stonetop.effects.effect import ApplicableEffect, Effect, Situation
from bot.games.stonetop.effects.lookup import applicable_effects
from bot.games.stonetop.effects.modifiable import Modifiable, edge_rulings, nudges, ruling
from bot.games.stonetop.effects.tallies import DamageModifiers
from bot.games.stonetop.members import bodies_named, member_sheet
from bot.games.stonetop.state import Sheet

AREA = "area"
IGNORES_ARMOR = "ignores armor"

_MOST_EXTRA_DICE = 8  # Adjust offers no more after these
_MORE_DICE = [ruling(f"d{sides}", f"+1d{sides}", die=sides) for sides in (4, 6, 8, 10)]
_MORE_TAGS = [
    ruling(IGNORES_ARMOR, "It ignores armor", tags=[IGNORES_ARMOR]),
    ruling(AREA, "It covers an area", tags=[AREA]),
]


class AmountRoll(Modifiable):
    who: str  # nobody, for a Die of Fate that is rolled without a character
    member: str = ""  # by number, if one member of a group attacks alone
    dice: DamageDice
    modifiers: DamageModifiers = DamageModifiers()
    triggers: list[str] = []  # an effect with any of these triggers bears on this roll

    is_damage: bool = True  # false for the Die of Fate
    weapon: str = ""  # the item's id
    weapon_name: str = ""  # left empty when a part of the sum is named for the weapon already
    piercing: int = 0
    tags: list[str] = []  # the weapon's or the attack's own; effects add theirs to `modifiers`
    several_targets: bool = False
    attackers: int = 1  # how many attack in all
    # How many of the attackers are on each foe, in the order of `hits`. Empty while all are on one foe.
    shares: list[int] = []

    hits: list[wounds.Hit] = []
    # The harm that the first foe had before this damage, and after it. With these figures `refresh` can take
    # the damage back and deal the new amount.
    first_foes_harm: tuple[int, int] = (0, 0)
    hp_taken: dict[str, int] = {}  # the HP that each struck foe lost to this damage, by the foe's id
    armor_case: str = USUAL_ARMOR  # which of the foes' armor the GM has ruled to apply
    group_blow: GroupBlow | None = None  # takes the place of `hits` if a group has struck a group

    # The amount

    @property
    def all_tags(self) -> list[str]:
        added = [tag for _, tag in self.modifiers.added_tags]
        return list(dict.fromkeys([*self.tags, *added]))

    @property
    def is_area(self) -> bool:
        """Whether the attack can strike further foes, with a new roll for each foe."""
        return self.several_targets or AREA in self.all_tags

    @property
    def ignores_armor(self) -> bool:
        return IGNORES_ARMOR in self.all_tags

    @property
    def _extra_dice(self) -> list[int]:
        return [sides for _, sides in self.modifiers.extra_dice]

    def expression(self, turn: Turn) -> str:
        """The dice, without the amounts that are added to them."""
        return self.dice.expression(self.modifiers.edge(turn), self._extra_dice)

    def throw(self, turn: Turn) -> None:
        """Roll whichever dice are missing."""
        self.dice.roll(turn.dice, self.modifiers.edge(turn), self._extra_dice)

    def _rolled(self, turn: Turn) -> Amount:
        """The dice as they have fallen. No die is rolled."""
        return self.dice.roll(None, self.modifiers.edge(turn), self._extra_dice)

    def _bonus_for_numbers(self, place: int) -> int:
        """+1 for each attacker beyond the first on one foe. `place` is the foe's place in `hits`."""
        if self.group_blow:
            return self.group_blow.damage_bonus
        if not self.shares:
            return self.attackers - 1
        if place < len(self.shares):
            return self.shares[place] - 1
        return 0

    def _total_of(self, rolled: Amount, place: int) -> int:
        return max(rolled.total + self.modifiers.bonus + self._bonus_for_numbers(place), 0)

    def total(self, turn: Turn) -> int:
        """The damage to the first foe."""
        return self._total_of(self._rolled(turn), place=0)

    # Foes

    @property
    def struck(self) -> list[str]:
        """The ids of the foes that have taken this damage."""
        return [hit.wound.foe for hit in self.hits]

    def share_attackers_among(self, foes: Sequence[Foe]) -> None:
        """Spread the attackers over several foes. In an area, every attacker strikes every foe."""
        if len(foes) > 1 and not self.hits and AREA not in self.all_tags:
            self.shares = ganging_up.shares(self.attackers, len(foes))

    def deal_to(self, turn: Turn, foes: Sequence[Foe]) -> None:
        """The first foe takes the damage as it was rolled. The dice are rolled anew for each further foe."""
        self.share_attackers_among(foes)
        for foe in foes:
            if self.hits:
                again = KeptRoll.roll(self.expression(turn), turn.dice)
                wound = self._wound(turn, foe, self._total_of(again.amount, place=len(self.hits)))
                self.hits.append(wounds.Hit(wound=wound, roll=again))
            else:
                harm_before = foe.harm
                self.hits.append(wounds.Hit(wound=self._wound(turn, foe, self.total(turn))))
                self.first_foes_harm = (harm_before, foe.harm)

    def _wound(self, turn: Turn, foe: Foe, amount: int) -> wounds.FoeWound:
        harm_before = foe.harm
        armor = armor_in_case(foe, self.armor_case)
        wound = wounds.take_hp(turn, foe, wounds.past_armor(amount, armor, self.piercing, self.ignores_armor))
        self.hp_taken[foe.id] = foe.harm - harm_before
        return wound

    def deal_to_band(self, turn: Turn, band: Sequence[Foe], attackers: int) -> None:
        """Deal the damage as one group's blow on another group."""
        self.group_blow = GroupBlow(
            kind_name=band[0].name, band=[foe.id for foe in band], attackers=attackers
        )
        self._wound_band(turn, self.group_blow)

    def _wound_band(self, turn: Turn, blow: GroupBlow) -> None:
        armor = armor_in_case(blow.foes(turn)[0], self.armor_case) + blow.armor_bonus
        blow.deal(turn, wounds.past_armor(self.total(turn), armor, self.piercing, self.ignores_armor))

    def rule_on_armor(self, turn: Turn, case: str) -> None:
        """Take the damage back from each foe, and deal it again through the armor of another case.

        Any harm that a foe has taken from others in the meantime stays.
        """
        self.armor_case = case
        if self.group_blow:
            self.group_blow.take_back(turn)
            self._wound_band(turn, self.group_blow)
        foes_by_id = {foe.id: foe for foe in turn.campaign.one(Fight).foes}
        for place, hit in enumerate(self.hits):
            foe = foes_by_id.get(hit.wound.foe)
            if foe is None or foe.id not in self.hp_taken:
                continue
            amount = self.total(turn)
            if hit.roll:
                amount = self._total_of(hit.roll.amount, place)
            set_harm(turn, foe, max(foe.harm - self.hp_taken[foe.id], 0))
            hit.wound = self._wound(turn, foe, amount)
            if place == 0:
                harm_before, _ = self.first_foes_harm
                self.first_foes_harm = (harm_before, harm_before + self.hp_taken[foe.id])

    def lone_foe(self, turn: Turn) -> Foe | None:
        """The only foe that was struck, provided that the foe still stands just as this damage left it."""
        _, harm_after = self.first_foes_harm
        for foe in turn.campaign.one(Fight).standing.values():
            if self.struck == [foe.id] and foe.harm == harm_after:
                return foe
        return None

    # Effects

    def attacker(self, turn: Turn) -> Sheet | None:
        who = turn.campaign.find(Sheet, self.who)
        if who and self.member:
            return member_sheet(who, bodies_named(who, self.member)[0])
        return who

    def applicable(self, turn: Turn) -> list[ApplicableEffect]:
        attacker = self.attacker(turn)
        if attacker is None or not self.triggers:
            return []
        situation = Situation(attacker, weapon=weapon_with_id(attacker, self.weapon))
        return applicable_effects(turn, self.triggers, situation)

    def would_change_anything(self, turn: Turn, applicable: ApplicableEffect) -> bool:
        added = applicable.modify(turn, DamageModifiers())
        if added.advantages and self.modifiers.edge(turn) > 0:
            return False
        adds_only_area = [tag for _, tag in added.added_tags] == [AREA]
        return not (adds_only_area and self.is_area)

    def apply(self, turn: Turn, applicable: ApplicableEffect) -> None:
        applicable.modify(turn, self.modifiers)

    def refresh(self, turn: Turn) -> None:
        """Roll any new dice. If one foe has taken the damage, take that damage back and deal the new sum."""
        self.throw(turn)
        foe = self.lone_foe(turn)
        if foe:
            harm_before, _ = self.first_foes_harm
            foe.harm = harm_before
            self.hits = []
            self.deal_to(turn, [foe])

    def rulings(self, turn: Turn) -> list[Effect]:
        if not self.is_damage:
            return []
        rulings = nudges()
        if self.dice.can_have_an_edge:
            rulings += edge_rulings(self.modifiers)
        if len(self._extra_dice) < _MOST_EXTRA_DICE:
            rulings += _MORE_DICE
        return rulings + [effect for effect in _MORE_TAGS if effect.id not in self.all_tags]

    def buyer(self, turn: Turn) -> Sheet | None:
        return turn.campaign.find(Sheet, self.who)

    def boosts(self, turn: Turn) -> list[str]:
        return [boost for boost in boosts_for(turn, self.buyer(turn)) if boost not in self.used]

    # Words

    def working(self, turn: Turn) -> str:
        """Such as `d8 [5] +1 Sword = 6 damage · messy`."""
        sum_line = self._sum_line(self._rolled(turn), place=0)
        if not self.is_damage:
            return sum_line
        traits = []
        if self.weapon_name:
            traits.append(self.weapon_name)
        if self.piercing:
            traits.append(f"{self.piercing} piercing")
        return dotted(f"{sum_line} damage", ", ".join([*traits, *self.all_tags]))

    def _sum_line(self, rolled: Amount, place: int) -> str:
        terms = [rolled.working or str(rolled.total), *self.modifiers.describe_parts()]
        if self._bonus_for_numbers(place):
            cause = "more attackers"
            if self.group_blow:
                cause = "for numbers"
            terms.append(f"{signed(self._bonus_for_numbers(place))} {cause}")
        return f"{' '.join(terms)} = {bold(self._total_of(rolled, place))}"

    def causes(self, turn: Turn) -> list[str]:
        """What each effect added in dice and tags, and each cause of an edge."""
        added: dict[str, list[str]] = {}
        for cause, sides in self.modifiers.extra_dice:
            added.setdefault(cause, []).append(f"+d{sides}")
        for cause, tag in self.modifiers.added_tags:
            added.setdefault(cause, []).append(tag)
        causes = [f"{', '.join(things)}: {cause}" for cause, things in added.items() if cause]
        return causes + self.modifiers.describe_edges(turn)

    def workings_by_foe(self, turn: Turn) -> list[str]:
        """The working of each hit, in order. A hit whose dice were not stored has an empty string."""
        workings = [self.working(turn)]
        for place, hit in enumerate(self.hits[1:], start=1):
            if hit.roll is None:
                workings.append("")
            else:
                workings.append(f"{self._sum_line(hit.roll.amount, place)} damage")
        return workings
