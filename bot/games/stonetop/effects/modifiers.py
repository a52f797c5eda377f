"""Modifiers: what an effect does to a roll, to damage or to a sum.

To add a modifier, write a class here with one field, which is its TOML key. If no tally has room for what it
changes, add a field to the tally in `tallies.py`, and count that field in the tally's own methods, such as
`band_for`. A modifier that changes what no tally works out also needs its rule to read the new field.
"""

from typing import Literal

from bot.core.turn import Turn
from bot.games.stonetop.characters import counts
from bot.games.stonetop.characters.edges import Cause
from bot.games.stonetop.effects import tallies
from bot.games.stonetop.effects.effect import ApplicableEffect, Effect, Modifier
from bot.games.stonetop.effects.triggers import RANGES
from bot.games.stonetop.outcomes import BANDS, Band
from bot.games.stonetop.state import Hero
from bot.games.stonetop.steading_state import STEADING_STATS, Steading

CharacterStat = Literal["STR", "DEX", "INT", "WIS", "CON", "CHA"]
SteadingStat = Literal["Fortunes", "Population", "Prosperity", "Defenses"]


# Any sum


class Add(Modifier[tallies.Sum]):
    changes = tallies.Sum

    add: int

    def apply(self, turn: Turn, applicable: ApplicableEffect, tally: tallies.Sum) -> None:
        tally.add(applicable.effect.cause, self.add)


class AddStat(Modifier[tallies.Sum]):
    """Add a stat of the steading's, or of the holder's. A character's poor stat takes nothing away."""

    changes = tallies.Sum

    plus: CharacterStat | SteadingStat

    def apply(self, turn: Turn, applicable: ApplicableEffect, tally: tallies.Sum) -> None:
        if self.plus in STEADING_STATS:
            tally.add(applicable.effect.cause, turn.campaign.one(Steading).stat(self.plus))
        elif isinstance(applicable.holder, Hero):
            tally.add(applicable.effect.cause, max(applicable.holder.stats[self.plus], 0))


class SubtractCounter(Modifier[tallies.Sum]):
    """Subtract the value of a counter that starts empty."""

    changes = tallies.Sum

    less: str

    def counters(self) -> list[str]:
        return [self.less]

    def apply(self, turn: Turn, applicable: ApplicableEffect, tally: tallies.Sum) -> None:
        if applicable.subject:
            tally.add(applicable.effect.cause, -counts.stored_amount(applicable.subject, self.less))


class AddForEvenLevels(Modifier[tallies.Sum]):
    """Add so much for each even level. Level Up gives its move first, so that move's own level counts."""

    changes = tallies.Sum

    even_levels: int

    def apply(self, turn: Turn, applicable: ApplicableEffect, tally: tallies.Sum) -> None:
        hero = applicable.holder
        if not isinstance(hero, Hero):
            return
        first_level = hero.gained_at.get(applicable.effect.source, 1)
        even_levels = [level for level in range(first_level, hero.level + 1) if level % 2 == 0]
        tally.add(applicable.effect.cause, self.even_levels * len(even_levels))


# Dice


class Advantage(Modifier[tallies.Edges]):
    changes = tallies.Edges

    advantage: Literal[True]

    def apply(self, turn: Turn, applicable: ApplicableEffect, tally: tallies.Edges) -> None:
        tally.advantages.append(Cause(name=applicable.effect.cause, giver=applicable.effect.giver))


class Disadvantage(Modifier[tallies.Disadvantages]):
    changes = tallies.Disadvantages

    disadvantage: Literal[True]

    def apply(self, turn: Turn, applicable: ApplicableEffect, tally: tallies.Disadvantages) -> None:
        tally.disadvantages.append(Cause(name=applicable.effect.cause, giver=applicable.effect.giver))


class ExtraDie(Modifier[tallies.ExtraDice]):
    changes = tallies.ExtraDice

    die: Literal[4, 6, 8, 10, 12]

    def apply(self, turn: Turn, applicable: ApplicableEffect, tally: tallies.ExtraDice) -> None:
        tally.extra_dice.append((applicable.effect.cause, self.die))


# A move's roll


class UseStat(Modifier[tallies.RollModifiers]):
    """Roll this stat in place of the move's own, unless the move rolls a stat of the steading's."""

    changes = tallies.RollModifiers
    is_optional = True

    stat: CharacterStat

    def apply(self, turn: Turn, applicable: ApplicableEffect, tally: tallies.RollModifiers) -> None:
        roller = applicable.situation.who
        if isinstance(roller, Hero) and tally.stat not in (self.stat, *STEADING_STATS):
            tally.use_stat(roller, self.stat)
            tally.stat_cause = applicable.effect.cause


class IgnoreDebilities(Modifier[tallies.RollModifiers]):
    changes = tallies.RollModifiers

    ignores_debilities: Literal[True]

    def apply(self, turn: Turn, applicable: ApplicableEffect, tally: tallies.RollModifiers) -> None:
        if tally.is_hindered_by_debility:
            tally.debility_ignored_by = applicable.effect.cause


class Treat(Modifier[tallies.RollModifiers]):
    """Count some results as others, such as a 6- as a 7-9."""

    changes = tallies.RollModifiers

    treat: dict[Band, Band]

    def apply(self, turn: Turn, applicable: ApplicableEffect, tally: tallies.RollModifiers) -> None:
        tally.treat(applicable.effect.cause, self.treat)


class Shift(Modifier[tallies.RollModifiers]):
    """Move the result up so many steps, or with a negative number down: 6-, 7-9, 10+, 12+."""

    changes = tallies.RollModifiers

    shift: Literal[-2, -1, 1, 2]

    def apply(self, turn: Turn, applicable: ApplicableEffect, tally: tallies.RollModifiers) -> None:
        worst_band, best_band = BANDS[0], BANDS[-1]
        shifted = {}
        for step, band in enumerate(BANDS):
            if 0 <= step + self.shift < len(BANDS):
                shifted[band] = BANDS[step + self.shift]
            elif self.shift > 0:
                shifted[band] = best_band
            else:
                shifted[band] = worst_band
        tally.treat(applicable.effect.cause, shifted)


class NoXp(Modifier[tallies.RollModifiers]):
    """A miss marks no XP."""

    changes = tallies.RollModifiers
    changes_odds = False

    no_xp: Literal[True]

    def apply(self, turn: Turn, applicable: ApplicableEffect, tally: tallies.RollModifiers) -> None:
        tally.withholds_xp = True


class MorePicks(Modifier[tallies.Picks]):
    """More of whatever the move counts, even on a miss. A negative number excuses a pick that is a cost."""

    changes = tallies.Picks
    changes_odds = False

    picks: int

    def apply(self, turn: Turn, applicable: ApplicableEffect, tally: tallies.Picks) -> None:
        tally.more_picks.append((applicable.effect.cause, self.picks))


class MoreForageOptions(Modifier[tallies.ForageOptions]):
    changes = tallies.ForageOptions
    changes_odds = False

    options: dict[Literal["stock", "item"], str]  # the label of each further pick, by the pick's action

    def apply(self, turn: Turn, applicable: ApplicableEffect, tally: tallies.ForageOptions) -> None:
        for action, label in self.options.items():
            tally.labels[action] = label


class MoreQuestions(Modifier[tallies.Questions]):
    changes = tallies.Questions
    changes_odds = False

    questions: list[str]

    def apply(self, turn: Turn, applicable: ApplicableEffect, tally: tallies.Questions) -> None:
        for question in self.questions:
            tally.questions.append((applicable.effect.cause, question))


class MoreShieldReadiness(Modifier[tallies.ShieldReadiness]):
    changes = tallies.ShieldReadiness
    changes_odds = False

    shield_readiness: int

    def apply(self, turn: Turn, applicable: ApplicableEffect, tally: tallies.ShieldReadiness) -> None:
        tally.more_readiness.append((applicable.effect.cause, self.shield_readiness))


# Damage that is dealt


class AddTags(Modifier[tallies.Tags]):
    changes = tallies.Tags
    changes_odds = False

    tags: list[str]

    def why_meaningless(self, effect: Effect, trigger_name: str) -> str:
        if any(character.isdigit() for character in "".join(self.tags)):
            return "has a figure in it, and no rule counts a tag's figure"
        if trigger_name == "weapon" and not set(self.tags) <= set(RANGES):
            return "can give a weapon only ranges; other tags go on `damage.any`"
        return ""

    def apply(self, turn: Turn, applicable: ApplicableEffect, tally: tallies.Tags) -> None:
        for tag in self.tags:
            tally.added_tags.append((applicable.effect.cause, tag))


class CallOffAttack(Modifier[tallies.AttackPicks]):
    changes = tallies.AttackPicks

    harmless: Literal[True]

    def apply(self, turn: Turn, applicable: ApplicableEffect, tally: tallies.AttackPicks) -> None:
        tally.called_off = True


# A night in camp


class NoRest(Modifier[tallies.Sleep]):
    changes = tallies.Sleep

    no_rest: Literal[True]

    def apply(self, turn: Turn, applicable: ApplicableEffect, tally: tallies.Sleep) -> None:
        tally.ruined_by = tally.ruined_by or applicable.effect.cause


# Damage that is taken


class Halve(Modifier[tallies.Halving]):
    changes = tallies.Halving

    halve: Literal[True]

    def apply(self, turn: Turn, applicable: ApplicableEffect, tally: tallies.Halving) -> None:
        tally.halved_by = tally.halved_by or applicable.effect.cause


class Ignore(Modifier[tallies.DamageReduction]):
    changes = tallies.DamageReduction

    ignore: Literal[True]

    def apply(self, turn: Turn, applicable: ApplicableEffect, tally: tallies.DamageReduction) -> None:
        tally.ignored_by = tally.ignored_by or applicable.effect.cause


class KeepOneHp(Modifier[tallies.DamageReduction]):
    changes = tallies.DamageReduction

    keep_one_hp: Literal[True]

    def apply(self, turn: Turn, applicable: ApplicableEffect, tally: tallies.DamageReduction) -> None:
        tally.keeps_one_hp = True


class Armor(Modifier[tallies.DamageReduction]):
    """So much armor, in place of any worse armor."""

    changes = tallies.DamageReduction

    armor: int

    def apply(self, turn: Turn, applicable: ApplicableEffect, tally: tallies.DamageReduction) -> None:
        tally.least_armor = max(tally.least_armor, self.armor)


class MoreArmor(Modifier[tallies.DamageReduction]):
    changes = tallies.DamageReduction

    more_armor: int

    def apply(self, turn: Turn, applicable: ApplicableEffect, tally: tallies.DamageReduction) -> None:
        tally.added_armor.append((applicable.effect.cause, self.more_armor))


class UnpierceableArmor(Modifier[tallies.DamageReduction]):
    """Armor that counts even against damage that ignores armor."""

    changes = tallies.DamageReduction

    unpierceable_armor: int

    def apply(self, turn: Turn, applicable: ApplicableEffect, tally: tallies.DamageReduction) -> None:
        tally.unpierceable_armor += self.unpierceable_armor
