"""The moves that are made at 0 HP: Death's Door, and an animal companion's Loyal to the End."""

from collections.abc import Sequence

from bot.core.card import Card, Tone
from bot.core.prompt import Answer
from bot.core.refusal import Refusal
from bot.core.text import code
from bot.core.turn import Turn
from bot.games.stonetop.characters.crew import take_out_of_play
from bot.games.stonetop.characters.undead.choosing import ask_which_insert
from bot.games.stonetop.characters.undead.inserts import move_at_zero_hp
from bot.games.stonetop.combat.fallen import open_prompt_for_fallen
from bot.games.stonetop.content.books import MOVES
from bot.games.stonetop.content.entries import Move
from bot.games.stonetop.content.feature import Feature
from bot.games.stonetop.content.playbook import makeable
from bot.games.stonetop.effects import using
from bot.games.stonetop.effects.library import effects_of
from bot.games.stonetop.effects.undead_parts import Disperse, face_zero_hp
from bot.games.stonetop.held_arcana import forced_fates
from bot.games.stonetop.members import bodies_in_play, number_of, set_hp
from bot.games.stonetop.move_options import MoveOptions
from bot.games.stonetop.moves.playbook_card import show_playbook_move
from bot.games.stonetop.moves.playbook_roll import PlaybookRoll
from bot.games.stonetop.moves.registry import LOYAL
from bot.games.stonetop.moves.rolled_move import CostlyMove, Picked, RolledMove
from bot.games.stonetop.outcomes import Tier
from bot.games.stonetop.results import Result, in_lines
from bot.games.stonetop.state import Body, Follower, Hero, Sheet

FATES = {"dead": "Dead", "lingers": "Lingers on"}
INJURED = "injured"


def face_deaths_door(turn: Turn, who: Sheet, body: Body) -> Card:
    return DeathsDoor.make(turn, who, MOVES["Death's Door"], MoveOptions(member=number_of(body) or None))


def loyal_to_the_end(turn: Turn, beast: Sheet) -> Card:
    return LoyalToTheEnd.make(turn, beast, makeable()[LOYAL], MoveOptions())


def _make_inserts_move(turn: Turn, hero: Hero, entry: Feature, options: MoveOptions) -> Card:
    """Undying, Dark Succor or Tethered, in place of Death's Door."""
    if entry.stat:
        return PlaybookRoll.make(turn, hero, entry, options)
    results = face_zero_hp(turn, hero)
    follow_ups: list[Card] = []
    for button in effects_of(entry).buttons:
        applicable = using.as_own(button, hero)
        if button.part(Disperse) and using.can_use(turn, applicable):
            results += using.perform(turn, applicable, follow_ups)
    card = show_playbook_move(turn, hero, entry, options)
    card.outcome = f"{hero.name} is dispersed"
    card.lines = in_lines(turn, results)
    card.tone = Tone.BAD
    card.then = follow_ups
    return card


def _fates_open_to(who: Sheet) -> dict[str, str]:
    """An arcanum's consequence can take the choice away. Between two such consequences, the table chooses."""
    forced = forced_fates(who)
    if not forced:
        return FATES
    fates = {}
    if "wraith" in forced:
        fates["dead"] = FATES["dead"]
    if "ghost" in forced or "revenant" in forced:
        fates["lingers"] = FATES["lingers"]
    return fates


class DeathsDoor(CostlyMove):
    kind = "stonetop.deaths_door"

    @classmethod
    def make(cls, turn: Turn, who: Sheet, move: Move, options: MoveOptions) -> Card:
        inserts_move = move_at_zero_hp(who)
        if inserts_move and isinstance(who, Hero):
            return _make_inserts_move(turn, who, inserts_move, options)
        body, *others = bodies_in_play(who, options.member)
        if others:
            raise Refusal(f"Each of {who.name} faces Death's Door alone. Name one in {code('member')}.")
        waiting = open_prompt_for_fallen(turn, who, body)
        if waiting:
            waiting.close(turn)
        prompt = cls.throw(turn, who, move, options.model_copy(update={"member": number_of(body) or None}))
        if body.hp > 0:  # Certain death, such as a long fall, deals no damage and leaves 0 HP.
            prompt.roll.record(set_hp(turn, who, body, 0))
        return prompt.begin(turn)

    def settle(self, turn: Turn) -> Sequence[Result]:
        if self.roll.tier is not Tier.STRONG:
            return []
        [body] = self.bodies(turn)
        return [set_hp(turn, self.roller(turn), body, max(body.hp, 1))]

    def options(self, turn: Turn) -> dict[str, str]:
        if self.is_hit:
            return {}
        return self.open_picks(_fates_open_to(self.roller(turn)), allowed=1)

    def choose(self, turn: Turn, answer: Answer) -> Sequence[Result]:
        if answer.action == "dead":
            return take_out_of_play(turn, self.roller(turn), self.bodies(turn)[0], dead=True)
        roller = self.roller(turn)
        # A follower who lingers on is the GM's to play, with no insert. A character may have been given an
        # insert with `/character set` since the roll.
        if isinstance(roller, Hero) and not roller.undeath.insert:
            self._follow_ups.append(ask_which_insert(turn, roller))
        return []

    def describe_pick(self, turn: Turn, pick: Picked) -> list[str]:
        if pick.action == "lingers":
            if forced_fates(self.roller(turn)):
                return ["They linger on."]
            return ["They linger on, as a Revenant, a Ghost or a Thrall."]
        return super().describe_pick(turn, pick)


class LoyalToTheEnd(RolledMove):
    kind = "stonetop.loyal_to_the_end"

    injured: bool = False  # this roll gave the tag, so a better outcome may take the tag off

    def printed(self, turn: Turn) -> Move:
        return makeable()[LOYAL]

    def settle(self, turn: Turn) -> Sequence[Result]:
        """A better outcome takes back the injury that a worse outcome gave."""
        beast = turn.campaign.get(Follower, self.who)
        outcome = effects_of(makeable()[LOYAL]).outcomes.get(self.roll.tier.key)
        if outcome:
            if INJURED not in beast.tags:
                self.injured = True
            return using.perform(turn, using.as_own(outcome, beast), self._follow_ups)
        if self.injured and INJURED in beast.tags:
            beast.tags.remove(INJURED)
            return [NotInjuredAfterAll()]
        return []


class NotInjuredAfterAll(Result):
    kind = "not injured after all"

    def words(self, turn: Turn) -> str:
        return f"Not {INJURED} after all."
