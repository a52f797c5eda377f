"""The actions and benefits that only one playbook move needs."""

from typing import Literal

from bot.common.fights.kept_roll import KeptRoll
from bot.core.card import Card
from bot.core.text import code, plural
from bot.core.turn import Turn
from bot.games.stonetop.characters import counts
from bot.games.stonetop.characters.playbooks import answers, companions, taking
from bot.games.stonetop.characters.playbooks.requirements import GREATNESS, STAT_MARKS, needs
from bot.games.stonetop.content.feature import Feature, Statblock
from bot.games.stonetop.content.playbook import asks
from bot.games.stonetop.effects.actions import Dice, cannot_help, why_no_hp_to_pay
from bot.games.stonetop.effects.benefits import DiceRolled
from bot.games.stonetop.effects.effect import Action, ApplicableEffect, Benefit
from bot.games.stonetop.healing import is_beyond_healing, regain_hp
from bot.games.stonetop.members import is_hurt, set_hp
from bot.games.stonetop.results import OnSheet, Result, name_of
from bot.games.stonetop.state import MAX_LOYALTY, MAX_MEMBERS, STATS, Follower, Hero, Pick, Sheet


class MarkGreatness(Action):
    """Potential for Greatness: mark one of its options. `stat` means the stat that was rolled."""

    greatness: Literal["stat", "+4 HP", "d8"]

    def obstacle(self, turn: Turn, applicable: ApplicableEffect) -> str:
        if self._open_option(applicable):
            return ""
        return cannot_help(applicable)

    def perform(self, turn: Turn, applicable: ApplicableEffect, follow_ups: list[Card]) -> list[Result]:
        hero = applicable.holder
        option = self._open_option(applicable)
        assert option and isinstance(hero, Hero)
        hero.picks.append(Pick(of=GREATNESS, name=option.name))
        return taking.give(turn, hero, option.gift)

    def _open_option(self, applicable: ApplicableEffect) -> Feature | None:
        hero = applicable.holder
        if not isinstance(hero, Hero):
            return None
        name: str = self.greatness
        if name == "stat":
            name = applicable.situation.stat
        for option in asks()[GREATNESS].options:
            if option.name == name and _can_mark(hero, option):
                return option
        return None


def _can_mark(hero: Hero, option: Feature) -> bool:
    """Whether Potential for Greatness still has this option open. Only a stat can be marked again."""
    unmet_requirements = needs(option, hero)
    if unmet_requirements:
        return False
    marked = answers.picked(hero, GREATNESS)
    if option.name in STATS:
        stat_marks = [name for name in marked if name in STATS]
        return len(stat_marks) < STAT_MARKS
    has_that_die_already = option.gift.damage == hero.damage
    return option.name not in marked and not has_that_die_already


class YouHold(Action):
    """The holder comes to hold so much of a counter, while the effect's benefits go to somebody else."""

    you_hold: dict[str, int]

    def counters(self) -> list[str]:
        return list(self.you_hold)

    def perform(self, turn: Turn, applicable: ApplicableEffect, follow_ups: list[Card]) -> list[Result]:
        results = []
        for name, least in self.you_hold.items():
            if counts.amount(turn, applicable.sheet, name) < least:
                results += counts.put(turn, applicable.sheet, name, least)
        return results


class MarkBeast(Action):
    """Shared Souls: a beast follows, with all the Loyalty that a follower can hold."""

    mark_beast: Literal[True]

    def obstacle(self, turn: Turn, applicable: ApplicableEffect) -> str:
        if isinstance(applicable.holder, Hero):
            return ""
        return cannot_help(applicable)

    def perform(self, turn: Turn, applicable: ApplicableEffect, follow_ups: list[Card]) -> list[Result]:
        assert isinstance(applicable.holder, Hero)
        beast = companions.bring(turn, applicable.holder, Statblock(name=counts.MARKED_BEAST, eats=False))
        beast.loyalty = MAX_LOYALTY
        return [BeastMarked(beast=beast.id)]


class BeastMarked(Result):
    kind = "beast marked"

    beast: str

    def words(self, turn: Turn) -> str:
        return (
            f"{name_of(turn, self.beast)} follows, with Loyalty {MAX_LOYALTY}. "
            f"{code('/character set')} gives it its figures"
        )


class LendHp(Benefit):
    """Beast-Bonded: the holder loses HP, and the recipient regains as many."""

    lend_hp: Dice

    def obstacle(self, turn: Turn, applicable: ApplicableEffect) -> str:
        return why_no_hp_to_pay(applicable)

    def would_change_anything(self, turn: Turn, recipient: Sheet) -> bool:
        return is_hurt(recipient) and not is_beyond_healing(recipient)

    def give(self, turn: Turn, applicable: ApplicableEffect, recipient: Sheet, choice: str) -> list[Result]:
        giver = applicable.sheet
        roll = KeptRoll.roll(self.lend_hp, turn.dice)
        lent = min(roll.amount.total, giver.hp)
        lost = set_hp(turn, giver, giver, giver.hp - lent)
        regained = regain_hp(turn, recipient, recipient, lent)
        return [regained, DiceRolled(roll=roll), OnSheet(who=giver.id, results=[lost])]


class Exchange(Benefit):
    """Potent Workings: 1 of the first counter, which the recipient must hold, becomes 1 of the second."""

    exchange: tuple[str, str]

    def counters(self) -> list[str]:
        return list(self.exchange)

    def would_change_anything(self, turn: Turn, recipient: Sheet) -> bool:
        old_counter, _ = self.exchange
        return counts.amount(turn, recipient, old_counter) > 0

    def give(self, turn: Turn, applicable: ApplicableEffect, recipient: Sheet, choice: str) -> list[Result]:
        old_counter, new_counter = self.exchange
        return counts.shift(turn, recipient, old_counter, -1) + counts.shift(turn, recipient, new_counter, 1)


class AddMember(Benefit):
    """Noble Mien: one more member joins a group follower."""

    add_member: Literal[True]

    def would_change_anything(self, turn: Turn, recipient: Sheet) -> bool:
        return isinstance(recipient, Follower) and recipient.heads < MAX_MEMBERS

    def give(self, turn: Turn, applicable: ApplicableEffect, recipient: Sheet, choice: str) -> list[Result]:
        assert isinstance(recipient, Follower)
        recipient.add_member()
        return [MemberJoined(heads=recipient.heads)]


class MemberJoined(Result):
    kind = "member joined"

    heads: int

    def words(self, turn: Turn) -> str:
        return plural(self.heads, "member")
