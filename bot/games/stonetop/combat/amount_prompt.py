"""The card of a damage roll or the Die of Fate. It stays open while its amount can change or be dealt."""

from bot.common.fights import bands, wounds
from bot.common.fights.state import Fight, Foe
from bot.core.card import Card, Control
from bot.core.erased_user import ErasedUser
from bot.core.prompt import Answer, verb_of
from bot.core.text import clip, code, dotted
from bot.core.turn import Turn
from bot.games.stonetop.combat.amount_roll import AmountRoll
from bot.games.stonetop.combat.armor_rulings import ARMOR, answer_armor, armor_buttons
from bot.games.stonetop.combat.counterattack import Counterattack, counterattack_buttons
from bot.games.stonetop.combat.group_blows import standing_members
from bot.games.stonetop.effects.card import EffectCard
from bot.games.stonetop.effects.effect_used import with_repeats_merged
from bot.games.stonetop.effects.modifiable import offers_slot
from bot.games.stonetop.results import AnyResult, Result, in_lines, without_erased
from bot.games.stonetop.scenes import Scene, why_over

_AS_A_GROUP = "band"  # the verb in the action of each As a group button
_MOST_BANDS = 3  # that have a button
_LONGEST_KIND = 30  # on a button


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
        if self.roll.group_blow or (self.roll.hits and self.roll.lone_foe(turn) is None):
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

        struck = self.roll.struck
        if self.roll.group_blow:
            struck = self.roll.group_blow.band
        elif self.roll.is_damage:
            card.controls += wounds.apply_controls(turn, self, struck, area=self.roll.is_area)
            card.controls += self._band_buttons(turn)
        card.controls += self.effect_buttons(turn)
        card.controls += counterattack_buttons(turn, self.counterattack)
        card.controls += wounds.next_attack_buttons(turn, self, struck)
        card.controls += self.adjust_buttons(turn)
        card.controls += armor_buttons(turn, self, self.roll)
        return card

    def extra_buttons(self, turn: Turn) -> list[Control]:
        return [*super().extra_buttons(turn), *armor_buttons(turn, self, self.roll)]

    def _bands(self, turn: Turn) -> dict[str, list[Foe]]:
        """The bands of foes that a group follower could strike as a group, by their buttons' actions.

        An action has the id of the first foe of its kind, standing or not, and so lasts as foes fall.
        """
        attacker = self.roll.attacker(turn)
        if self.roll.hits or self.roll.member or attacker is None or len(standing_members(attacker)) < 2:
            return {}
        fight = turn.campaign.one(Fight)
        first_of_each_kind: dict[str, Foe] = {}
        for foe in fight.foes_of(attacker.group).values():
            first_of_each_kind.setdefault(foe.name, foe)
        bands_by_action: dict[str, list[Foe]] = {}
        for foe in first_of_each_kind.values():
            band = bands.band_of(fight, foe)
            if len(band) > 1 and len(bands_by_action) < _MOST_BANDS:
                bands_by_action[f"{_AS_A_GROUP}:{foe.id}"] = band
        return bands_by_action

    def _band_buttons(self, turn: Turn) -> list[Control]:
        buttons: list[Control] = []
        for action, band in self._bands(turn).items():
            label = dotted("As a group", clip(band[0].name, _LONGEST_KIND))
            buttons.append(self.button(label, action, "danger"))
        return buttons

    def _add_amount(self, turn: Turn, card: Card) -> None:
        """Give a card its outcome and working: the amount, or what the damage did to the foes."""
        if self.roll.group_blow:
            card.outcome = self.roll.group_blow.outcome
            card.lines.append(f"{self.roll.group_blow.odds}.")
            card.working.append(self.roll.working(turn))
        elif self.roll.hits:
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

    def answer(self, turn: Turn, answer: Answer) -> Card:
        if answer.action == ARMOR:
            return answer_armor(turn, self, self.roll, answer, self.title(turn))
        return super().answer(turn, answer)

    def answer_other(self, turn: Turn, answer: Answer) -> None:
        """Deal the damage to the foes that were chosen with Apply to or As a group."""
        is_group_blow = verb_of(answer.action) == _AS_A_GROUP
        if is_group_blow:
            attacker = self.roll.attacker(turn)
            assert attacker
            band = self._bands(turn)[answer.action]
            self.roll.deal_to_band(turn, band, len(standing_members(attacker)))
            struck = [foe.id for foe in band]
        else:
            foes = wounds.chosen(turn, self, answer, self.roll.struck, area=self.roll.is_area)
            self.roll.deal_to(turn, foes)
            struck = self.roll.struck
        counterattack = turn.campaign.find(Counterattack, self.counterattack)
        if counterattack:
            counterattack.struck = struck
            counterattack.as_group = is_group_blow
