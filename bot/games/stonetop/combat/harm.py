"""Taking damage or a debility, and the card on which the damage can be reduced."""

from bot.common.fights import wording
from bot.common.fights.attacks import attack_title
from bot.core.card import Card, Control, Tone, options_of
from bot.core.harm_result import HarmResult
from bot.core.prompt import Answer, verb_of
from bot.core.refusal import Refusal
from bot.core.requests import Attacker, Harm
from bot.core.text import code, dotted
from bot.core.turn import Turn
from bot.games.stonetop.combat import fallen, taking_the_hit
from bot.games.stonetop.combat.damage_dice import DamageDice
from bot.games.stonetop.combat.health import afflict, require_something
from bot.games.stonetop.combat.incoming_harm import IncomingHarm
from bot.games.stonetop.combat.readiness import HALVE_AN_ATTACK, TAKE_THE_HIT
from bot.games.stonetop.combat.wound import Wound
from bot.games.stonetop.effects.card import EffectCard
from bot.games.stonetop.effects.debility_choice import DebilityChoice, stand_ins
from bot.games.stonetop.effects.effect import lender_in
from bot.games.stonetop.gear import inventory
from bot.games.stonetop.members import bodies_in_play, member_sheet, number_of, one_body, some_or_all
from bot.games.stonetop.results import Result, in_lines
from bot.games.stonetop.scenes import Scene, why_over
from bot.games.stonetop.state import Body, Hero, Sheet

_MOST_BUTTONS = 24  # a card holds these and Undo
_BUTTONS_IN_A_ROW = 5  # a menu takes a whole row
_MOST_TAKE_THE_HIT_BUTTONS = 3  # more ways to take the hit than this go in a menu
# Somebody who Defends within this many changes to the campaign of an ally's harm may be jumping in.
_CHANGES_TO_JUMP_IN = 5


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

    bodies = bodies_in_play(who, request.member)
    blows = request.member_by_member or [request for _body in bodies]
    wounds = [_wound(turn, who, body, blow) for body, blow in zip(bodies, blows, strict=True)]
    prompt = HarmPrompt(
        harm=IncomingHarm(who=who.id, wounds=wounds, log=marked),
        attackers=list(request.attackers),
        characters=[who.id],
        slot=_slot(who),
    )
    follow_ups = prompt.land(turn)
    return HarmResult(
        in_lines(turn, prompt.harm.log),
        prompt,
        stand_in_buttons,
        follow_ups,
        hp_changes=prompt.harm.hp_changes(turn),
        working=prompt.harm.working(turn),
    )


def heads_hit(turn: Turn, who: Sheet, member: str | None) -> int:
    """How many bodies an attack on this sheet hits."""
    return len(bodies_in_play(who, member))


def _wound(turn: Turn, who: Sheet, body: Body, request: Harm) -> Wound:
    assert request.amount is not None
    wearer = member_sheet(who, body)
    return Wound(
        member=number_of(body),
        hp_before=body.hp,
        had_recovered=body.recovered,
        dice=DamageDice(dice=request.amount),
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
    if not isinstance(who, Hero):
        return [afflict(who, body, request.condition) for body in some_or_all(who, request.member)], []
    marked = afflict(who, one_body(who, request.member), request.condition)
    if not (marked.is_new and stand_ins(turn, who)):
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
        """A defender's player may answer too, but only to halve the attack or to take the hit."""
        if super().is_for_actor(turn):
            return True
        return any(turn.may_act_for(defender) for defender in self.defenders(turn))

    def defenders(self, turn: Turn) -> list[Sheet]:
        """The sheets that could halve this attack, or take the hit."""
        takers = [offer.defender for offer in taking_the_hit.offers(turn, self.harm)]
        return [*self.harm.defenders(turn), *takers]

    def title(self, turn: Turn) -> str:
        cause = "Harm"
        if self.attackers:
            cause = attack_title(turn, self.attackers)
        return dotted(cause, self.harm.victim(turn).name)

    def summary(self, turn: Turn) -> list[str]:
        return [*wording.hp_lines(turn, self.harm.hp_changes(turn)), *self.harm.working(turn)]

    def show(self, turn: Turn) -> Card:
        victim = self.harm.victim(turn)
        hp_changes = self.harm.hp_changes(turn)
        card = Card(self.title(turn), tone=Tone.BAD)
        card.outcome = wording.harm_outcome(turn, victim.name, hp_changes) or f"{victim.name} is spared"

        # A fallen member's HP is on that member's own row, and so is left out of the lines.
        fallen_prompts = self.harm.fallen(turn)
        members_on_rows = []
        for prompt in fallen_prompts:
            members_on_rows += prompt.member_names(turn)
        others = [hp_change for hp_change in hp_changes if hp_change.member not in members_on_rows]
        card.lines = [*wording.hp_lines(turn, others), *in_lines(turn, self.harm.log)]
        fallen.add_to_card(turn, card, victim, fallen_prompts[: fallen.MOST_ON_A_CARD])

        wording.add_working(card, self.harm.working(turn))
        room = _MOST_BUTTONS - len(card.controls)
        card.controls += self._controls(turn, room, is_crowded=len(card.rows) >= fallen.CROWDED_AT)
        return card

    def _controls(self, turn: Turn, room: int, *, is_crowded: bool) -> list[Control]:
        """The ways to reduce the damage or move it, in no more than the `room` of so many buttons.

        Many ways to take the hit go in a menu. On a crowded card, the ways to halve the attack join them.
        """
        halvings = {sheet.id: dotted(HALVE_AN_ATTACK, sheet.name) for sheet in self.harm.defenders(turn)}
        offers = taking_the_hit.offers(turn, self.harm)
        has_menu = len(offers) > _MOST_TAKE_THE_HIT_BUTTONS
        room_before_adjust = room - 1

        menus: list[Control] = []
        labels_by_action = dict(halvings)
        if has_menu:
            room_before_adjust -= 2 * _BUTTONS_IN_A_ROW  # the menu's row, and any part-filled row above it
            takings = {offer.action: offer.label for offer in offers}
            if is_crowded and halvings:
                options = options_of(halvings | takings)
                menus.append(self.menu(f"{TAKE_THE_HIT}, or halve it", taking_the_hit.TAKE, options))
                labels_by_action = {}
            else:
                menus.append(self.menu(TAKE_THE_HIT, taking_the_hit.TAKE, options_of(takings)))
        else:
            for offer in offers:
                labels_by_action[offer.action] = dotted(TAKE_THE_HIT, offer.label)

        buttons: list[Control] = []
        for action, label in labels_by_action.items():
            buttons.append(self.button(label, action, "success"))
        buttons += self.effect_buttons(turn)
        return menus + buttons[:room_before_adjust] + self.adjust_buttons(turn)

    def answer(self, turn: Turn, answer: Answer) -> Card:
        """Only a defender's button and a lender's button can be pressed without control of the victim."""
        is_halving = any(defender.id == answer.action for defender in self.harm.defenders(turn))
        is_defenders_button = is_halving or verb_of(answer.action) == taking_the_hit.TAKE
        if not is_defenders_button and not lender_in(answer.action):
            turn.require_control(self.harm.victim(turn))
        return super().answer(turn, answer)

    def answer_other(self, turn: Turn, answer: Answer) -> None:
        """Halve the attack, or take the hit. A button or an option that halves carries the defender's id."""
        for defender in self.harm.defenders(turn):
            if defender.id == answer.action or defender.id in answer.values:
                turn.require_control(defender)
                self.harm.halve(turn, defender)
                return
        self._take_the_hit(turn, self._chosen_offer(turn, answer))

    def _chosen_offer(self, turn: Turn, answer: Answer) -> taking_the_hit.Offer:
        """A button carries the offer as its action, and the menu carries the offer as its value."""
        for offer in taking_the_hit.offers(turn, self.harm):
            if offer.action == answer.action or offer.action in answer.values:
                return offer
        raise Refusal(f"That hit can no longer be taken. {code('/pending')} shows what is open.")

    def _take_the_hit(self, turn: Turn, offer: taking_the_hit.Offer) -> None:
        """Move the wound to the defender, who gets a harm card of their own."""
        turn.require_control(offer.defender)
        wards_fall = fallen.open_prompt_for_fallen(turn, self.harm.victim(turn), offer.ward)
        if wards_fall and wards_fall.opened_at == self.opened_at:  # this very harm felled the ward
            wards_fall.close(turn)

        slot = _slot(offer.defender)
        if slot == self.slot:  # one member of a group defends another, and this card stays open
            slot += f":{number_of(offer.body)}"
        prompt = HarmPrompt(
            harm=taking_the_hit.take(turn, self.harm, offer),
            attackers=self.attackers,
            characters=[offer.defender.id],
            slot=slot,
        )
        follow_ups = prompt.land(turn)
        self._follow_ups += [prompt.show(turn), *follow_ups]


def _slot(victim: Sheet) -> str:
    return f"stonetop.blow:{victim.id}"


def harm_to_jump_in_on(turn: Turn, defender: Sheet) -> HarmPrompt | None:
    """The harm that an ally has only just taken, if the defender could still halve it or take the hit."""
    for prompt in reversed(turn.campaign.all(HarmPrompt)):
        if turn.campaign.clock - prompt.opened_at > _CHANGES_TO_JUMP_IN:
            return None
        if prompt.harm.who == defender.id or prompt.obstacle(turn):
            continue
        if any(sheet is defender for sheet in prompt.defenders(turn)):
            return prompt
    return None
