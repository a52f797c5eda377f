"""Taking damage or a debility, and the card on which the damage can be reduced."""

from bot.common.fights.attacks import attack_title
from bot.core.card import Card, Control, Tone
from bot.core.harm_result import HarmResult
from bot.core.prompt import Answer
from bot.core.refusal import Refusal
from bot.core.requests import Attacker, Harm
from bot.core.text import code, dotted
from bot.core.turn import Turn
from bot.games.stonetop.combat import fallen
from bot.games.stonetop.combat.damage_dice import DamageDice
from bot.games.stonetop.combat.health import afflict, require_something
from bot.games.stonetop.combat.incoming_harm import IncomingHarm
from bot.games.stonetop.combat.readiness import HALVE_AN_ATTACK
from bot.games.stonetop.combat.wound import Wound
from bot.games.stonetop.effects.card import EffectCard
from bot.games.stonetop.effects.debility_choice import DebilityChoice, stand_ins
from bot.games.stonetop.effects.effect import lender_in
from bot.games.stonetop.gear import inventory
from bot.games.stonetop.members import bodies_in_play, member_sheet, number_of, one_body
from bot.games.stonetop.results import Result, in_lines
from bot.games.stonetop.scenes import Scene, why_over
from bot.games.stonetop.state import Body, Hero, Sheet

_MOST_BUTTONS = 24  # a card holds these and Undo


def harm(turn: Turn, who: Sheet, request: Harm) -> HarmResult:
    """Mark the condition and take the damage. Damage opens a prompt on which it can still be reduced."""
    require_something(request.amount, request.condition)
    if request.amount is not None and who.heads > 1 and request.member is None:
        raise Refusal(
            f"Each of {who.name} has their own HP. Give {code('member')} a name, a number or {code('all')}."
        )
    marked, stand_in_buttons = _mark_condition(turn, who, request)
    if request.amount is None:
        return HarmResult(in_lines(turn, marked), other_buttons=stand_in_buttons)

    wounds = [
        _wound(turn, who, body, request.amount, request) for body in bodies_in_play(who, request.member)
    ]
    prompt = HarmPrompt(
        harm=IncomingHarm(who=who.id, wounds=wounds, log=marked),
        attackers=list(request.attackers),
        characters=[who.id],
        slot=f"stonetop.blow:{who.id}",
    )
    follow_ups = prompt.land(turn)
    return HarmResult(prompt.lines(turn), prompt, stand_in_buttons, follow_ups)


def _wound(turn: Turn, who: Sheet, body: Body, dice: str, request: Harm) -> Wound:
    wearer = member_sheet(who, body)
    return Wound(
        member=number_of(body),
        hp_before=body.hp,
        had_recovered=body.recovered,
        dice=DamageDice(dice=dice),
        armor=inventory.armor(turn, wearer),
        extra_armor=inventory.extra_armor(turn, wearer),
        piercing=request.piercing or 0,
        ignores_armor=request.ignores_armor,
        is_from_foe=request.from_foe,
    )


def _mark_condition(turn: Turn, who: Sheet, request: Harm) -> tuple[list[Result], list[Control]]:
    """Mark the harm's condition. Also returns a button for each counter that can stand in for a debility."""
    if request.condition is None:
        return [], []
    marked = afflict(who, one_body(who, request.member), request.condition)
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
    attackers: list[Attacker] = []  # the foes of a `/foe attack`

    @property
    def modifiable(self) -> IncomingHarm:
        return self.harm

    @property
    def subjects(self) -> list[str]:
        return [self.harm.who]

    def land(self, turn: Turn) -> list[Card]:
        """Deal the damage and open the prompt. Returns the cards of whatever else the damage sets off."""
        follow_ups: list[Card] = []
        self.harm.land(turn, follow_ups)
        self.harm.note_names(turn)
        self.open(turn)
        beyond_this_card = self.harm.fallen(turn)[fallen.MOST_ON_A_CARD :]
        return follow_ups + fallen.cards_for(turn, self.harm.victim(turn), beyond_this_card)

    def obstacle(self, turn: Turn) -> str:
        obstacle = super().obstacle(turn) or why_over(turn, self, Scene.DAY, [self.harm.who])
        if not obstacle and not self.harm.hp_is_unchanged_since(turn):
            return f"Their HP has changed since. {code('/heal')} gives any back."
        return obstacle

    def is_for_actor(self, turn: Turn) -> bool:
        """A defender's player may answer too, but only to halve the attack."""
        if super().is_for_actor(turn):
            return True
        return any(turn.may_act_for(defender) for defender in self.harm.defenders(turn))

    def title(self, turn: Turn) -> str:
        cause = "Harm"
        if self.attackers:
            cause = attack_title(turn, self.attackers)
        return dotted(cause, self.harm.victim(turn).name)

    def summary(self, turn: Turn) -> list[str]:
        return self.harm.lines(turn)

    def lines(self, turn: Turn) -> list[str]:
        """All that has happened to the victim so far."""
        lines = [*self.harm.lines(turn), *in_lines(turn, self.harm.log)]
        if self.harm.fallen(turn):
            lines += fallen.out_of_action(turn, self.harm.victim(turn))
        return lines

    def show(self, turn: Turn) -> Card:
        controls: list[Control] = []
        for prompt in self.harm.fallen(turn)[: fallen.MOST_ON_A_CARD]:
            controls += prompt.buttons(turn)
        for defender in self.harm.defenders(turn):
            controls.append(self.button(dotted(HALVE_AN_ATTACK, defender.name), defender.id, "success"))
        controls += self.effect_buttons(turn)
        room_before_adjust = _MOST_BUTTONS - 1
        controls = controls[:room_before_adjust] + self.adjust_buttons(turn)
        return Card(self.title(turn), self.lines(turn), tone=Tone.BAD, controls=controls)

    def answer(self, turn: Turn, answer: Answer) -> Card:
        """Only a defender's button and a lender's button can be pressed without control of the victim."""
        is_defenders_button = any(defender.id == answer.action for defender in self.harm.defenders(turn))
        if not is_defenders_button and not lender_in(answer.action):
            turn.require_control(self.harm.victim(turn))
        return super().answer(turn, answer)

    def answer_other(self, turn: Turn, answer: Answer) -> None:
        """Halve an attack. The button's action is the defender's id."""
        defender = turn.campaign.get(Sheet, answer.action)
        turn.require_control(defender)
        self.harm.halve(turn, defender)
