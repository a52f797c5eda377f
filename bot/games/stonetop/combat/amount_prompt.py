"""The card of a damage roll or the Die of Fate. It stays open while its amount can change or be dealt."""

from bot.common.fights import wounds
from bot.core.card import Card
from bot.core.erased_user import ErasedUser
from bot.core.prompt import Answer
from bot.core.text import code, dotted
from bot.core.turn import Turn
from bot.games.stonetop.combat.amount_roll import AmountRoll
from bot.games.stonetop.effects.card import EffectCard
from bot.games.stonetop.effects.modifiable import offers_slot
from bot.games.stonetop.results import AnyResult, Result, in_lines, without_erased
from bot.games.stonetop.scenes import Scene, why_over


def offer_amount(turn: Turn, roll: AmountRoll, cause: str, before: list[Result] | None = None) -> Card:
    """Show a roll that has been made. `cause` heads the card, and `before` is what led up to the roll."""
    prompt = AmountPrompt(roll=roll, cause=cause, before=before or [], slot=f"{offers_slot(roll.who)}:amount")
    if roll.who:
        prompt.characters = [roll.who]
    roll.note_names(turn)
    if prompt.show(turn).controls:
        prompt.open(turn)
    return prompt.show(turn)


class AmountPrompt(EffectCard):
    kind = "stonetop.amount"
    version = 4

    roll: AmountRoll
    cause: str  # the name of the move that called for the roll, or `Damage`
    before: list[AnyResult] = []  # what led up to the roll, such as the Clash, for the top of the card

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
        return [self.roll.working(turn), *self.roll.hit_lines(turn)]

    def show(self, turn: Turn) -> Card:
        controls = self.effect_buttons(turn)
        if self.roll.is_damage:
            controls += wounds.apply_controls(
                turn, self, self.roll.struck, area=self.roll.is_area, attackers=self.roll.attackers
            )
        controls += self.adjust_buttons(turn)
        lines = [
            *in_lines(turn, self.before),
            *self.roll.lines(turn),
            *in_lines(turn, self.roll.log),
            *self.roll.hit_lines(turn),
        ]
        return Card(self.title(turn), lines, controls=controls)

    def answer_other(self, turn: Turn, answer: Answer) -> None:
        """Deal the damage to the foes that were chosen with the Apply to controls."""
        foes = wounds.chosen(turn, self, answer, self.roll.struck, area=self.roll.is_area)
        self.roll.deal_to(turn, foes)
