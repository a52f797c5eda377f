"""`/harm`: taking damage or a debility, and the card on which the damage can be reduced."""

from bot.core.card import Card, Control, Tone
from bot.core.prompt import Answer
from bot.core.refusal import Refusal
from bot.core.requests import Harm
from bot.core.text import code, dotted
from bot.core.turn import Turn
from bot.games.stonetop.combat import fallen
from bot.games.stonetop.combat.damage_dice import DamageDice
from bot.games.stonetop.combat.health import afflict, require_something
from bot.games.stonetop.combat.incoming_harm import IncomingHarm
from bot.games.stonetop.combat.readiness import HALVE
from bot.games.stonetop.combat.wound import Wound
from bot.games.stonetop.effects.card import EffectCard
from bot.games.stonetop.effects.debility_choice import DebilityChoice, stand_ins
from bot.games.stonetop.effects.effect import lender_in
from bot.games.stonetop.gear import inventory
from bot.games.stonetop.members import bodies, member_sheet, number_of, one_body
from bot.games.stonetop.results import Result, in_lines
from bot.games.stonetop.scenes import Scene, why_over
from bot.games.stonetop.state import Body, Hero, Sheet

_MOST_BUTTONS = 24  # a card holds these and Undo


def harm(turn: Turn, who: Sheet, asked: Harm) -> Card:
    require_something(asked.amount, asked.condition)
    if asked.amount is not None and who.heads > 1 and asked.member is None:
        raise Refusal(
            f"Each of {who.name} has their own HP. Give {code('member')} a name, a number or {code('all')}."
        )
    marked, stand_in_buttons = _mark_condition(turn, who, asked)
    if asked.amount is None:
        return Card(
            dotted("Harm", who.name), in_lines(turn, marked), tone=Tone.BAD, controls=stand_in_buttons
        )

    wounds = [_wound(turn, who, body, asked.amount, asked) for body in bodies(who, asked.member)]
    prompt = HarmPrompt(
        harm=IncomingHarm(who=who.id, wounds=wounds, log=marked),
        characters=[who.id],
        slot=f"stonetop.blow:{who.id}",
    )
    card = prompt.begin(turn)
    room = _MOST_BUTTONS - len(card.controls)
    card.controls = stand_in_buttons[:room] + card.controls
    return card


def _wound(turn: Turn, who: Sheet, body: Body, dice: str, asked: Harm) -> Wound:
    wearer = member_sheet(who, body)
    return Wound(
        member=number_of(body),
        hp_before=body.hp,
        had_recovered=body.recovered,
        dice=DamageDice(dice=dice),
        armor=inventory.armor(turn, wearer),
        extra_armor=inventory.extra_armor(turn, wearer),
        piercing=asked.piercing or 0,
        ignores_armor=asked.ignores_armor,
        is_from_foe=asked.from_foe,
    )


def _mark_condition(turn: Turn, who: Sheet, asked: Harm) -> tuple[list[Result], list[Control]]:
    """Mark the harm's condition. Also returns a button for each counter that can stand in for a debility."""
    if asked.condition is None:
        return [], []
    marked = afflict(who, one_body(who, asked.member), asked.condition)
    if not (isinstance(who, Hero) and marked.is_new and stand_ins(turn, who)):
        return [marked], []
    choice = DebilityChoice(
        characters=[who.id], cause="Harm", marked=marked.condition, slot=f"stonetop.toll:{who.id}"
    )
    return [marked], choice.open(turn).buttons(turn)


class HarmPrompt(EffectCard):
    """The card of damage that was taken. It stays open while the victim's HP is as the damage left it."""

    kind = "stonetop.blow"
    version = 3

    harm: IncomingHarm

    @property
    def modifiable(self) -> IncomingHarm:
        return self.harm

    @property
    def subjects(self) -> list[str]:
        return [self.harm.who]

    def begin(self, turn: Turn) -> Card:
        self.harm.land(turn, self._follow_ups)
        self.harm.note_names(turn)
        card = self.open(turn).show(turn)
        beyond_this_card = self.harm.fallen(turn)[fallen.ON_A_CARD :]
        card.then = self._follow_ups + fallen.cards_for(turn, self.harm.victim(turn), beyond_this_card)
        return card

    def obstacle(self, turn: Turn) -> str:
        obstacle = super().obstacle(turn) or why_over(turn, self, Scene.DAY, [self.harm.who])
        if not obstacle and not self.harm.is_as_it_left_them(turn):
            return f"Their HP has changed since. {code('/heal')} gives any back."
        return obstacle

    def is_for_actor(self, turn: Turn) -> bool:
        """A defender's player may answer too, but only to halve the attack."""
        if super().is_for_actor(turn):
            return True
        return any(turn.may_act_for(defender) for defender in self.harm.defenders(turn))

    def title(self, turn: Turn) -> str:
        return dotted("Harm", self.harm.victim(turn).name)

    def summary(self, turn: Turn) -> list[str]:
        return self.harm.lines(turn)

    def show(self, turn: Turn) -> Card:
        lines = [*self.harm.lines(turn), *in_lines(turn, self.harm.log)]
        controls: list[Control] = []
        fallen_prompts = self.harm.fallen(turn)
        if fallen_prompts:
            lines += fallen.out_of_action(turn, self.harm.victim(turn))
        for prompt in fallen_prompts[: fallen.ON_A_CARD]:
            controls += prompt.buttons(turn)
        for defender in self.harm.defenders(turn):
            controls.append(self.button(dotted(HALVE, defender.name), defender.id, "success"))
        controls += self.effect_buttons(turn)
        controls = controls[: _MOST_BUTTONS - 1] + self.adjust_buttons(turn)
        return Card(self.title(turn), lines, tone=Tone.BAD, controls=controls)

    def answer(self, turn: Turn, answer: Answer) -> Card:
        is_a_defenders = any(defender.id == answer.action for defender in self.harm.defenders(turn))
        if not is_a_defenders and not lender_in(answer.action):
            turn.require_control(self.harm.victim(turn))
        return super().answer(turn, answer)

    def answer_other(self, turn: Turn, answer: Answer) -> None:
        """Halve an attack. The button's action is the defender's id."""
        defender = turn.campaign.get(Sheet, answer.action)
        turn.require_control(defender)
        self.harm.halve(turn, defender)
