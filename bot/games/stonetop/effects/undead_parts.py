"""The parts of effects that only the Ghost, the Revenant and the Thrall need."""

from typing import Literal

from bot.common.fights.kept_roll import KeptRoll
from bot.core.card import Card
from bot.core.events import Spent
from bot.core.prompt import Prompt
from bot.core.text import dotted, plural
from bot.core.turn import Turn
from bot.games.stonetop.characters import counts
from bot.games.stonetop.characters.crew import take_out_of_play
from bot.games.stonetop.characters.playbooks import companions
from bot.games.stonetop.characters.undead import favor, inserts
from bot.games.stonetop.characters.undead.choosing import ask_open_questions
from bot.games.stonetop.characters.undead.inserts import FAVOR
from bot.games.stonetop.content import insert as content
from bot.games.stonetop.content.entries import Data
from bot.games.stonetop.effects import tallies
from bot.games.stonetop.effects.actions import Dice, HpPaid, cannot_help, pay_hp, why_no_hp_to_pay
from bot.games.stonetop.effects.benefits import DebilityCleared, DiceRolled
from bot.games.stonetop.effects.effect import Action, ApplicableEffect, Benefit, Condition, Modifier
from bot.games.stonetop.effects.triggers import Known
from bot.games.stonetop.gear import inventory
from bot.games.stonetop.healing import regain_hp
from bot.games.stonetop.members import fallen_slot, is_hurt, party, set_hp
from bot.games.stonetop.results import Result, name_of
from bot.games.stonetop.state import Hero, Sheet, half_of
from bot.games.stonetop.steading_state import Steading


def _hero(applicable: ApplicableEffect) -> Hero:
    """The effect's holder. Only a character can have an insert."""
    assert isinstance(applicable.holder, Hero)
    return applicable.holder


# Conditions


class RolledDoubles(Condition):
    needs = Known.RESULT

    doubles: Literal[True]

    def holds(self, turn: Turn, applicable: ApplicableEffect) -> bool:
        return len(set(applicable.situation.kept_dice)) == 1


class HoldingNone(Condition):
    """Each of these counters is at 0."""

    needs = Known.COUNTERS

    without: list[str]

    def counters(self) -> list[str]:
        return self.without

    def holds(self, turn: Turn, applicable: ApplicableEffect) -> bool:
        return not any(counts.stored_amount(applicable.sheet, name) for name in self.without)


class HasTask(Condition):
    tasked: Literal[True]

    def holds(self, turn: Turn, applicable: ApplicableEffect) -> bool:
        return _hero(applicable).undeath.has_task


# Damage that is taken


class Resist(Modifier[tallies.DamageReduction]):
    """Take half of the damage that gets past armor, or none of the damage."""

    changes = tallies.DamageReduction

    resist: Literal["half", "none"]

    def apply(self, turn: Turn, applicable: ApplicableEffect, tally: tallies.DamageReduction) -> None:
        tally.resisted_by = applicable.effect.cause  # `Unresisted` reads this to know what to call off.
        if self.resist == "none":
            tally.ignored_by = applicable.effect.cause


class Unresisted(Modifier[tallies.DamageReduction]):
    """Call off `resist`, for a kind of harm that gets through."""

    changes = tallies.DamageReduction

    unresisted: Literal[True]

    def apply(self, turn: Turn, applicable: ApplicableEffect, tally: tallies.DamageReduction) -> None:
        if tally.ignored_by == tally.resisted_by:  # Damage that is ignored for another cause stays ignored.
            tally.ignored_by = ""
        tally.resisted_by = ""


# Falling and getting up


def face_zero_hp(turn: Turn, hero: Hero) -> list[Result]:
    """Put a character at 0 HP for the insert's move, and close any card that asks what becomes of them.

    The character may still have HP, as certain death, such as a long fall, deals no damage.
    """
    waiting = Prompt.in_slot(turn, fallen_slot(hero, hero))
    if waiting:
        waiting.close(turn)
    if hero.hp == 0:
        return []
    return [set_hp(turn, hero, hero, 0)]


class Fall(Action):
    fall: Literal[True]

    def perform(self, turn: Turn, applicable: ApplicableEffect, follow_ups: list[Card]) -> list[Result]:
        return face_zero_hp(turn, _hero(applicable))


class Rise(Benefit):
    """Get up from 0 HP. If the roll is improved afterwards, the roller is up already and gains no more HP."""

    rise: Literal["half", "one"]

    def give(self, turn: Turn, applicable: ApplicableEffect, recipient: Sheet, choice: str) -> list[Result]:
        if recipient.hp > 0:
            return []
        if self.rise == "one":
            return [regain_hp(turn, recipient, recipient, 1)]
        return [regain_hp(turn, recipient, recipient, half_of(recipient.max_hp))]


class Disperse(Action):
    disperse: Literal[True]

    def obstacle(self, turn: Turn, applicable: ApplicableEffect) -> str:
        if _hero(applicable).is_dispersed:
            return cannot_help(applicable)
        return ""

    def perform(self, turn: Turn, applicable: ApplicableEffect, follow_ups: list[Card]) -> list[Result]:
        hero = _hero(applicable)
        results = face_zero_hp(turn, hero)
        hero.undeath.dispersed = True
        return [*results, UndeadNews(news="dispersed")]


class Reform(Action):
    reform: Literal[True]

    def obstacle(self, turn: Turn, applicable: ApplicableEffect) -> str:
        if _hero(applicable).is_dispersed:
            return ""
        return cannot_help(applicable)

    def perform(self, turn: Turn, applicable: ApplicableEffect, follow_ups: list[Card]) -> list[Result]:
        hero = _hero(applicable)
        return [set_hp(turn, hero, hero, half_of(hero.max_hp))]


class Become(Action):
    """Take another insert."""

    opens_a_card = True

    become: Literal["ghost", "revenant", "thrall"]

    def perform(self, turn: Turn, applicable: ApplicableEffect, follow_ups: list[Card]) -> list[Result]:
        hero = _hero(applicable)
        results = inserts.take_insert(turn, hero, content.inserts()[self.become])
        ask_open_questions(turn, hero, follow_ups)
        return results


class Depart(Action):
    """Leave play: through the Last Door, or as the GM's monster."""

    depart: Literal["dead", "lost"]

    def perform(self, turn: Turn, applicable: ApplicableEffect, follow_ups: list[Card]) -> list[Result]:
        hero = _hero(applicable)
        if self.depart == "dead":
            return take_out_of_play(turn, hero, hero, dead=True)
        return inserts.lose_humanity(turn, hero)


# Mending, which works on the Unliving


class Mend(Benefit):
    """Regain all HP, half of max HP, or so many dice of HP."""

    mend: Literal["all", "half"] | Dice

    def obstacle(self, turn: Turn, applicable: ApplicableEffect) -> str:
        if applicable.sheet.hp == 0:  # Only Undying or Tethered leads back from 0 HP, and each has its price.
            return cannot_help(applicable)
        return ""

    def would_change_anything(self, turn: Turn, recipient: Sheet) -> bool:
        return is_hurt(recipient)

    def give(self, turn: Turn, applicable: ApplicableEffect, recipient: Sheet, choice: str) -> list[Result]:
        if not is_hurt(recipient):
            return []
        if self.mend == "all":
            return [regain_hp(turn, recipient, recipient, recipient.max_hp)]
        if self.mend == "half":
            return [regain_hp(turn, recipient, recipient, half_of(recipient.max_hp))]
        roll = KeptRoll.roll(self.mend, turn.dice)
        return [DiceRolled(roll=roll), regain_hp(turn, recipient, recipient, roll.amount.total)]


class ClearDebilities(Benefit):
    clears: list[Literal["weakened", "dazed", "miserable"]]

    def would_change_anything(self, turn: Turn, recipient: Sheet) -> bool:
        return isinstance(recipient, Hero) and any(name in recipient.debilities for name in self.clears)

    def give(self, turn: Turn, applicable: ApplicableEffect, recipient: Sheet, choice: str) -> list[Result]:
        assert isinstance(recipient, Hero)
        results: list[Result] = []
        for debility in self.clears:
            if debility in recipient.debilities:
                recipient.debilities.remove(debility)
                results.append(DebilityCleared(debility=debility))
        return results


# Marks and Favor


class Owe(Action):
    """The player must gain a mark, may clear a mark, or must cross a mark off. A card asks which mark."""

    opens_a_card = True

    owe: Literal["mark", "clear", "cross off"]

    def obstacle(self, turn: Turn, applicable: ApplicableEffect) -> str:
        hero = _hero(applicable)
        undeath = hero.undeath
        if self.owe == "clear" and len(undeath.marks) <= undeath.clears_due:
            return cannot_help(applicable)
        if self.owe == "cross off":
            marks_already_owed = undeath.marks_due + undeath.cross_offs_due
            if len(inserts.marks_left(hero)) <= marks_already_owed:
                return cannot_help(applicable)
        return ""

    def perform(self, turn: Turn, applicable: ApplicableEffect, follow_ups: list[Card]) -> list[Result]:
        hero = _hero(applicable)
        if self.owe == "mark":
            hero.undeath.marks_due += 1
        elif self.owe == "clear":
            hero.undeath.clears_due += 1
        else:
            hero.undeath.cross_offs_due += 1
        ask_open_questions(turn, hero, follow_ups)
        return []


class GainFavor(Action):
    """Gain 1 Favor. With a full track, the track empties and the master owes a reward."""

    opens_a_card = True

    gain_favor: Literal[True]

    def perform(self, turn: Turn, applicable: ApplicableEffect, follow_ups: list[Card]) -> list[Result]:
        hero = _hero(applicable)
        if hero.undeath.has_task:
            return [UndeadNews(news="no favor")]
        return favor.gain(turn, hero, 1, follow_ups)


class SetTask(Action):
    task: Literal["given", "done"]

    def perform(self, turn: Turn, applicable: ApplicableEffect, follow_ups: list[Card]) -> list[Result]:
        hero = _hero(applicable)
        results = []
        if counts.stored_amount(hero, FAVOR):
            results += counts.put(turn, hero, FAVOR, 0)
        hero.undeath.has_task = self.task == "given"
        if hero.undeath.has_task:
            return [*results, UndeadNews(news="no favor")]
        return [*results, UndeadNews(news="task done")]


_NEWS = {
    "dispersed": "Gone until sunset, with a consequence to mark.",
    "no favor": "Favor stays at 0 until the master's task is done",
    "task done": "Favor can be gained again",
}


class UndeadNews(Result):
    kind = "undead news"

    news: Literal["dispersed", "no favor", "task done"]

    def words(self, turn: Turn) -> str:
        return _NEWS[self.news]


# What single marks do


class Conversion(Data):
    counter: str
    dice: Dice


class HpInto(Action):
    """Poltergeist: lose HP, and hold as much of a counter."""

    hp_into: Conversion

    def counters(self) -> list[str]:
        return [self.hp_into.counter]

    def obstacle(self, turn: Turn, applicable: ApplicableEffect) -> str:
        return why_no_hp_to_pay(applicable)

    def perform(self, turn: Turn, applicable: ApplicableEffect, follow_ups: list[Card]) -> list[Result]:
        paid: HpPaid = pay_hp(turn, applicable, self.hp_into.dice, armor=0)
        return [paid, *counts.shift(turn, applicable.sheet, self.hp_into.counter, paid.roll.amount.total)]


class Devour(Action):
    """Ravenous: eat more food, from the eater's own pack first. Provisions go before supplies."""

    devour_die: int  # its sides

    def obstacle(self, turn: Turn, applicable: ApplicableEffect) -> str:
        if turn.campaign.one(Steading).has_stash(applicable.sheet.group):
            return cannot_help(applicable)
        return ""

    def perform(self, turn: Turn, applicable: ApplicableEffect, follow_ups: list[Card]) -> list[Result]:
        eater = applicable.sheet
        roll = KeptRoll.roll(f"d{self.devour_die}", turn.dice)
        devoured = Devoured(roll=roll)
        others = [who for who in party(turn, eater.group) if who.id != eater.id]
        for owner in (eater, *others):
            for food in inventory.FOODS:
                uses = min(roll.amount.total - devoured.uses, inventory.uses(owner, food))
                if uses == 0:
                    continue
                inventory.spend(owner, food, uses)
                turn.note(Spent(who=owner.id, thing=food, count=uses))
                devoured.uses += uses
                if owner.id != eater.id and owner.id not in devoured.other_packs:
                    devoured.other_packs.append(owner.id)
        return [devoured]


class Devoured(Result):
    kind = "devoured"

    roll: KeptRoll
    uses: int = 0
    other_packs: list[str] = []  # the ids of the other sheets whose food was eaten

    def words(self, turn: Turn) -> str:
        words = f"devoured {plural(self.uses, 'more use')} ({self.roll.amount.working})"
        if self.other_packs:
            owners = ", ".join(name_of(turn, sheet_id) for sheet_id in self.other_packs)
            words += f", with food from {owners}"
        if self.uses < self.roll.amount.total:
            return dotted(words, "still hungry")
        return words


class CallFollower(Action):
    """The follower that the entry `summons` joins the holder."""

    call_follower: Literal[True]

    def perform(self, turn: Turn, applicable: ApplicableEffect, follow_ups: list[Card]) -> list[Result]:
        statblock = content.insert_entries()[applicable.effect.source].summons
        assert statblock
        follower = companions.bring(turn, _hero(applicable), statblock)
        return [FollowerCalledUp(follower=follower.id)]


class FollowerCalledUp(Result):
    kind = "follower called up"

    follower: str

    def words(self, turn: Turn) -> str:
        return f"{name_of(turn, self.follower)} follows"
