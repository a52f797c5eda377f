"""Buying +1 on a roll for Surplus, with Preparation or by Burning Brightly."""

from typing import Literal

from bot.core.card import Card, Control, Tone
from bot.core.documents import AWAY
from bot.core.prompt import Answer, Prompt
from bot.core.text import dotted
from bot.core.turn import Turn
from bot.games.stonetop.characters.xp import BURN, PREPARE, boosts_for, pay_for_boost
from bot.games.stonetop.scenes import Scene, why_over
from bot.games.stonetop.state import Hero, Sheet
from bot.games.stonetop.steading.amounts import RolledAmount
from bot.games.stonetop.steading.stats import add_surplus
from bot.games.stonetop.steading_state import Steading

SurplusRoll = Literal["summer", "harvest", "hunt"]
_TITLES = {"summer": "Summer's yield", "harvest": "The harvest", "hunt": "The hunt's yield"}
_BOOSTS_BY_VERB = {"prepare": PREPARE, "burn": BURN}
_MOST_BUTTONS = 20


def offer_boosts(
    turn: Turn, follow_ups: list[Card], roll: SurplusRoll, amount: RolledAmount, roller: Sheet | None = None
) -> None:
    """Offer +1 on a roll that has just given Surplus. If anybody can pay, the card joins `follow_ups`.

    With no `roller`, the offer is open to every character who is present.
    """
    if amount.signed_total < 0:  # Even with +1, the roll would give no Surplus.
        return
    candidates: list[Sheet] = [hero for hero in turn.in_play(Hero) if hero.group != AWAY]
    if roller:
        candidates = [roller]
    payer_ids = [sheet.id for sheet in candidates if boosts_for(turn, sheet)]
    if payer_ids:
        offer = SurplusBoost(roll=roll, characters=payer_ids, slot=f"{SurplusBoost.kind}:{roll}")
        follow_ups.append(offer.open(turn).show(turn))


class SurplusBoost(Prompt):
    """The offer of +1 on one roll for Surplus. Each way of buying +1 can be used once on the roll."""

    kind = "stonetop.surplus_boost"

    roll: SurplusRoll
    used: list[str] = []  # the boosts that have been bought

    def obstacle(self, turn: Turn) -> str:
        return why_over(turn, self, Scene.SEASON)

    @property
    def subjects(self) -> list[str]:
        return self.characters

    def show(self, turn: Turn) -> Card:
        return Card(
            _TITLES[self.roll],
            ["+1 on this roll is 1 more Surplus."],
            hint="Preparation counts only if it was made for this.",
            tone=Tone.WARM,
            controls=self._buttons(turn),
        )

    def _buttons(self, turn: Turn) -> list[Control]:
        buttons: list[Control] = []
        for sheet in turn.in_play(Sheet):
            if sheet.id not in self.characters:
                continue
            affordable = boosts_for(turn, sheet)
            for verb, boost in _BOOSTS_BY_VERB.items():
                if boost in affordable and boost not in self.used:
                    buttons.append(self.button(dotted(boost, sheet.name), f"{verb}:{sheet.id}", "success"))
        return buttons[:_MOST_BUTTONS]

    def answer(self, turn: Turn, answer: Answer) -> Card:
        verb, _, sheet_id = answer.action.partition(":")
        boost = _BOOSTS_BY_VERB[verb]
        payer = turn.campaign.get(Sheet, sheet_id)
        turn.require_control(payer)

        paid = pay_for_boost(turn, payer, boost)
        gained = add_surplus(turn.campaign.one(Steading), 1)
        self.used.append(boost)
        # Whoever pays first counts as having made the roll, so only that character may buy the other boost.
        self.characters = [payer.id]
        buttons = self._buttons(turn)
        if not buttons:
            self.close(turn)
        return Card(
            _TITLES[self.roll], paid.lines(turn), outcome=gained.words(turn), tone=Tone.WARM, controls=buttons
        )
