"""The card of a damage roll or the Die of Fate. It stays open while its amount can change or be dealt."""

from bot.common.fights import wounds
from bot.core.card import Card
from bot.core.erased_user import ErasedUser
from bot.core.prompt import Answer
from bot.core.text import code, dotted
from bot.core.turn import Turn
from bot.games.stonetop.combat.amount_roll import AmountRoll
from bot.games.stonetop.combat.counterattack import Counterattack, counterattack_buttons
from bot.games.stonetop.effects.card import EffectCard
from bot.games.stonetop.effects.effect_used import with_repeats_merged
from bot.games.stonetop.effects.modifiable import offers_slot
from bot.games.stonetop.results import AnyResult, Result, in_lines, without_erased
from bot.games.stonetop.scenes import Scene, why_over


class EarlierRoll(Result):
    """The base of a result that holds a move's roll, whose dice join the working on the damage's card."""

    kind = "earlier roll"

    def working_lines(self, turn: Turn) -> list[str]:
        raise NotImplementedError


def offer_amount(
    turn: Turn, roll: AmountRoll, cause: str, before: list[Result] | None = None, counterattack: str = ""
) -> Card:
    """Show a roll that has been made. `cause` heads the card, and `before` is what led up to the roll."""
    prompt = AmountPrompt(roll=roll, cause=cause, before=before or [], slot=f"{offers_slot(roll.who)}:amount")
    prompt.counterattack = counterattack
    if roll.who:
        prompt.characters = [roll.who]
    roll.note_names(turn)
    if prompt.own_controls(prompt.show(turn)):
        prompt.open(turn)
    return prompt.show(turn)


class AmountPrompt(EffectCard):
    kind = "stonetop.amount"
    version = 4

    roll: AmountRoll
    cause: str  # the name of the move that called for the roll, or `Damage`
    before: list[AnyResult] = []  # what led up to the roll, such as the Clash, for the top of the card
    counterattack: str = ""  # the id of the GM's offer to strike back, if a Clash left the attacker open

    @property
    def modifiable(self) -> AmountRoll:
        return self.roll

    def obstacle(self, turn: Turn) -> str:
        return super().obstacle(turn) or why_over(turn, self, Scene.DAY, [self.roll.who])

    def forget(self, erased_user: ErasedUser) -> None:
        super().forget(erased_user)
        self.before = without_erased(self.before, erased_user)

    def why_settled(self, turn: Turn) -> str:
        """Damage that has been dealt can change only while it can be taken back from its one foe."""
        if self.roll.hits and self.roll.lone_foe(turn) is None:
            return f"That damage is dealt, and things have moved on. {code('/harm')} deals more."
        return ""

    def title(self, turn: Turn) -> str:
        attacker = self.roll.attacker(turn)
        if attacker is None:
            return self.cause
        return dotted(self.cause, attacker.name)

    def summary(self, turn: Turn) -> list[str]:
        card = Card(self.title(turn))
        self._add_amount(turn, card)
        return [card.outcome, *card.lines, *card.working]

    def show(self, turn: Turn) -> Card:
        card = Card(self.title(turn), in_lines(turn, [*self.before, *with_repeats_merged(self.roll.log)]))
        for result in self.before:
            if isinstance(result, EarlierRoll):
                card.working += result.working_lines(turn)
        self._add_amount(turn, card)

        if self.roll.is_damage:
            card.controls += wounds.apply_controls(turn, self, self.roll.struck, area=self.roll.is_area)
        card.controls += self.effect_buttons(turn)
        card.controls += counterattack_buttons(turn, self.counterattack)
        card.controls += wounds.next_attack_buttons(turn, self, self.roll.struck)
        card.controls += self.adjust_buttons(turn)
        return card

    def _add_amount(self, turn: Turn, card: Card) -> None:
        """Give a card its outcome and working: the amount, or what the damage did to the foes."""
        if self.roll.hits:
            foe_wounds = [hit.wound for hit in self.roll.hits]
            wounds.add_wounds(turn, card, foe_wounds, self.roll.workings_by_foe(turn))
        elif self.roll.is_damage:
            card.outcome = f"{self.roll.total(turn)} damage"
            card.working.append(self.roll.working(turn))
        else:
            card.outcome = str(self.roll.total(turn))
            card.working.append(self.roll.working(turn))
        causes = self.roll.causes(turn)
        if causes:
            card.working.append(dotted(*causes))

    def answer_other(self, turn: Turn, answer: Answer) -> None:
        """Deal the damage to the foes that were chosen with the Apply to controls."""
        foes = wounds.chosen(turn, self, answer, self.roll.struck, area=self.roll.is_area)
        self.roll.deal_to(turn, foes)
        counterattack = turn.campaign.find(Counterattack, self.counterattack)
        if counterattack:
            counterattack.struck = self.roll.struck
