"""Taking damage: armor, whatever softens the blow, and falling."""

from bot.core.card import Card, Control, Tone
from bot.core.erased_user import ErasedUser
from bot.core.events import Harmed
from bot.core.prompt import Answer
from bot.core.refusal import Refusal
from bot.core.requests import Harm
from bot.core.text import bold, code, dotted, italic
from bot.core.turn import Turn
from bot.games.stonetop.combat import death
from bot.games.stonetop.combat.damage import deed_damage
from bot.games.stonetop.combat.fighting import HALVE, set_readiness
from bot.games.stonetop.combat.health import afflict, require_something
from bot.games.stonetop.combat.pool import Pool
from bot.games.stonetop.combat.wound import Softening, Wound
from bot.games.stonetop.content.entries import Effect
from bot.games.stonetop.gear import inventory as inv
from bot.games.stonetop.members import alone, bodies, number_of, one_body, party, set_hp
from bot.games.stonetop.moves import deeds, pressing, tolls
from bot.games.stonetop.moves.bearing import Bearing, Situation, bearing
from bot.games.stonetop.moves.pressing import ADJUST, Pressable
from bot.games.stonetop.scenes import Scene, why_over
from bot.games.stonetop.state import Hero, Member, Sheet

_DEFENDERS_SHOWN = 4
_MOST_BUTTONS = 24  # with Undo, all that a card holds
_ADJUSTMENTS = {
    "halve": pressing.ruled(label="Halve it", softens="halve"),
    "ignore": pressing.ruled(label="No damage at all", softens="ignore"),
    "disadvantage": pressing.ruled(label="Disadvantage", disadvantage=True),
    "armor": pressing.ruled(label="+1 armor", more_armor=1),
    **{way: pressing.ruled(label=f"{way} damage", add=int(way)) for way in pressing.NUDGES},
}


def harm(turn: Turn, who: Sheet, asked: Harm) -> Card:
    require_something(asked.amount, asked.condition)
    if asked.amount is not None and who.heads > 1 and asked.member is None:
        raise Refusal(
            f"Each of {who.name} has their own HP. Give {code('member')} a name, a number or {code('all')}."
        )
    marked, instead = _mark(turn, who, asked)
    if asked.amount is None:
        return Card(dotted("Harm", who.name), marked, tone=Tone.BAD, controls=instead)

    wounds = [
        Wound(
            member=number_of(body),
            had=body.hp,
            recovered=body.recovered,
            pool=Pool(dice=asked.amount),
            armor=inv.armor(turn, alone(who, body)),
            extra_armor=inv.extra_armor(turn, alone(who, body)),
            piercing=asked.piercing or 0,
            ignores_armor=asked.ignores_armor,
            hidden=asked.from_foe,
        )
        for body in bodies(who, asked.member)
    ]
    blow = Blow(who=who.id, wounds=wounds, lines=marked, characters=[who.id], slot=f"stonetop.blow:{who.id}")
    card = blow.land(turn)
    card.controls[:0] = instead[: _MOST_BUTTONS - len(card.controls)]
    return card


def _mark(turn: Turn, who: Sheet, asked: Harm) -> tuple[list[str], list[Control]]:
    """The condition, and the buttons of any move that can stand in for a debility."""
    if asked.condition is None:
        return [], []
    had = [*who.debilities] if isinstance(who, Hero) else []
    lines = [afflict(who, one_body(who, asked.member), asked.condition)]
    if not (isinstance(who, Hero) and who.debilities != had and tolls.stand_ins(turn, who, "debility.any")):
        return lines, []
    toll = tolls.Toll(
        characters=[who.id], cause="Harm", marked=who.debilities[-1], slot=f"stonetop.toll:{who.id}"
    )
    return lines, toll.open(turn).show(turn).controls


def _nearby(turn: Turn, who: Sheet) -> list[Sheet]:
    """Whoever could be defending them, themselves first."""
    return sorted(party(turn, who.group), key=lambda one: one is not who)


class Blow(Pressable):
    """Damage that has been taken. The table sees it first, and may then soften it."""

    kind = "stonetop.blow"
    version = 2

    who: str
    wounds: list[Wound]
    lines: list[str]  # besides the wounds'
    softening: Softening = Softening()
    used: list[str] = []
    givers: list[str] = []  # those whom its lines name

    @property
    def subjects(self) -> list[str]:
        return [self.who]

    def forget(self, erased_user: ErasedUser) -> None:
        super().forget(erased_user)
        self.used = [key for key in self.used if not erased_user.is_in(key)]
        if any(key in erased_user.sheets for key in self.givers):
            self.lines = erased_user.all_unnamed(self.lines)
            self.givers = [key for key in self.givers if key not in erased_user.sheets]

    def obstacle(self, turn: Turn) -> str:
        who = turn.campaign.find(Sheet, self.who)
        as_left = who and all(
            (body := one.body(who)) and body.hp == one.left(self.softening) for one in self.wounds
        )
        since = "" if as_left else f"Their HP has changed since. {code('/heal')} gives any back."
        return super().obstacle(turn) or why_over(turn, self, Scene.DAY, [self.who]) or since

    def is_for_actor(self, turn: Turn) -> bool:
        return super().is_for_actor(turn) or any(map(turn.may_act_for, self._defenders(turn)))

    # The rule

    def _victim(self, turn: Turn) -> Sheet:
        return turn.campaign.get(Sheet, self.who)

    def _bearing(self, turn: Turn) -> list[Bearing]:
        return bearing(turn, ["harm"], Situation(self._victim(turn), hp=self.wounds[0].had))

    def land(self, turn: Turn) -> Card:
        found = self._bearing(turn)
        for one in found:
            idle = one.effect.disadvantage and not self._dice_can_be_worse()
            if not (one.effect.when or one.effect.along or idle):
                self.softening.take(one.effect)
        if defender := next((one for one in _nearby(turn, self._victim(turn)) if one.halving), None):
            defender.halving, self.softening.halved = False, True
            self._tell(defender, f"Halved by {defender.name}, who spent the Readiness beforehand.")
        self._settle(turn)
        if any(one.damage(self.softening) for one in self.wounds):
            self.lines += deeds.unasked(turn, found, [])
        card = self.open(turn).show(turn)
        fallen = self._fallen(turn)[death.ON_A_CARD :]
        card.then = death.fallen_cards(turn, self._victim(turn), [], fallen)
        return card

    def _settle(self, turn: Turn) -> None:
        who = self._victim(turn)
        for wound in self.wounds:
            if body := wound.body(who):
                wound.throw(turn, self.softening)
                was_up = bool(body.hp)
                set_hp(turn, who, body, wound.left(self.softening))
                body.recovered = wound.recovered and not wound.damage(self.softening)
                if body.hp and not was_up:  # so they never went down
                    member = body.name if isinstance(body, Member) else ""
                    lost = wound.had - body.hp
                    turn.note(Harmed(who=who.id, amount=lost, left=body.hp, member=member, amends=True))
                if not body.hp and (was_up or not self.id):
                    death.fall(turn, who, body, wound.line(who, self.softening))

    def _tell(self, giver: Sheet | None, line: str) -> None:
        self.lines.append(line)
        self.givers += [giver.id] if giver and giver.id != self.who else []

    def _helps(self, effect: Effect) -> bool:
        """Whether it would leave anybody more HP. The next die could, as far as anyone knows."""
        if effect.disadvantage:
            return self._dice_can_be_worse() and not self.softening.disadvantages and self._hurts()
        softer = self.softening.model_copy(deep=True)
        softer.take(effect)
        if softer == self.softening:  # it is only paid for, as a charm that failed is
            return not (effect.softens or effect.armor)
        # A foe's piercing is a secret, so a missing button must not tell that armor is no use.
        guessed = [one.model_copy(update={"piercing": 0}) if one.hidden else one for one in self.wounds]
        return any(one.left(softer) != one.left(self.softening) for one in (*self.wounds, *guessed))

    def _dice_can_be_worse(self) -> bool:
        return all(one.pool and one.pool.can_be_worse for one in self.wounds)

    def _hurts(self) -> bool:
        return any(one.left(self.softening) < one.had for one in self.wounds)

    def _offers(self, turn: Turn) -> dict[str, Bearing]:
        found = pressing.offers_among(turn, self._bearing(turn), self.used)
        return pressing.by_action([one for one in found if self._helps(one.effect)])

    def _defenders(self, turn: Turn) -> list[Sheet]:
        ready = [one for one in _nearby(turn, self._victim(turn)) if one.readiness][:_DEFENDERS_SHOWN]
        return ready if ready and self._helps(_ADJUSTMENTS["halve"]) else []

    def _fallen(self, turn: Turn) -> list[death.Fallen]:
        who = self._victim(turn)
        down = [body for one in self.wounds if (body := one.body(who)) and not body.hp]
        return [fallen for body in down if (fallen := death.fallen_at(turn, who, body))]

    # The card

    def _told(self, turn: Turn) -> list[str]:
        who, causes = self._victim(turn), dotted(*self.softening.causes())
        return [*(one.line(who, self.softening) for one in self.wounds), italic(causes) if causes else ""]

    def show(self, turn: Turn) -> Card:
        who, fallen = self._victim(turn), self._fallen(turn)
        controls = [button for one in fallen[: death.ON_A_CARD] for button in one.buttons(turn)]
        controls += [self.button(dotted(HALVE, one.name), one.id, "success") for one in self._defenders(turn)]
        controls += [self.button(one.label, action, "success") for action, one in self._offers(turn).items()]
        return Card(
            dotted("Harm", who.name),
            [*self._told(turn), *self.lines, *(death.out_of_action(turn, who) if fallen else [])],
            tone=Tone.BAD,
            controls=[*controls[: _MOST_BUTTONS - 1], pressing.adjust_button(self)],
        )

    def _ways(self) -> dict[str, str]:
        return {way: one.label for way, one in _ADJUSTMENTS.items() if one.add or self._helps(one)}

    def _adjust(self, turn: Turn, answer: Answer) -> Card:
        turn.require_control(self._victim(turn))
        if answer.values:
            self.softening.take(_ADJUSTMENTS[pressing.way_of(answer, self._ways())])
            self._settle(turn)
        title = dotted("Harm", self._victim(turn).name)
        return pressing.adjusting(self, title, self._told(turn), self._ways())

    def answer(self, turn: Turn, answer: Answer) -> Card:
        turn.subjects.update(self.givers)
        if answer.action == ADJUST:
            return self._adjust(turn, answer)
        then: list[Card] = []
        if pressed := self._offers(turn).get(answer.action):
            turn.require_control(pressed.lender or self._victim(turn))
            for one in pressing.with_company(pressed, self._bearing(turn)):
                self._tell(one.lender, pressing.press(turn, one, then))
                self.used.append(one.key)
                self.softening.take(one.effect)
        else:
            defender = turn.campaign.get(Sheet, answer.action)
            turn.require_control(defender)
            self.softening.halved = True
            self._tell(
                defender, f"{bold(HALVE)}: {defender.name}, {set_readiness(defender, defender.readiness - 1)}"
            )
        self._settle(turn)
        if pressed and (deed := pressed.effect.deed) and deed.damage and isinstance(pressed.holder, Sheet):
            then.append(deed_damage(turn, deed, pressed.holder))
        card = self.show(turn)
        card.then = then
        return card
