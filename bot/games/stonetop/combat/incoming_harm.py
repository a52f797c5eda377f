"""Damage that somebody has taken. The table sees the damage first, and may then reduce it."""

from pydantic import Field

from bot.core.card import Card
from bot.core.events import Harmed
from bot.core.harm_result import HpChange
from bot.core.text import bold, dotted, signed
from bot.core.turn import Turn
from bot.games.stonetop.combat.fallen import Fallen, WoundTaken, fall, open_prompt_for_fallen
from bot.games.stonetop.combat.readiness import HALVE_AN_ATTACK, ReadinessChanged, set_readiness
from bot.games.stonetop.combat.wound import Wound
from bot.games.stonetop.effects.effect import ApplicableEffect, Effect, Situation
from bot.games.stonetop.effects.lookup import applicable_effects
from bot.games.stonetop.effects.modifiable import Modifiable, as_ruled, nudges, ruling
from bot.games.stonetop.effects.tallies import DamageReduction
from bot.games.stonetop.members import member_name, party, set_hp
from bot.games.stonetop.results import Result, name_of
from bot.games.stonetop.state import Body, Hero, Sheet

_DEFENDERS_SHOWN = 4
_HALVE_IT = ruling("halve", "Halve it", halve=True)
_REDUCTIONS = [
    _HALVE_IT,
    ruling("ignore", "No damage at all", ignore=True),
    ruling("disadvantage", "Disadvantage", disadvantage=True),
    ruling("armor", "+1 armor", more_armor=1),
]


class IncomingHarm(Modifiable):
    who: str
    wounds: list[Wound] = Field(min_length=1)  # one for each member of a group who is hit
    reduction: DamageReduction = DamageReduction()
    is_in_a_wards_place: bool = False  # the victim is a defender who took the hit

    def victim(self, turn: Turn) -> Sheet:
        return turn.campaign.get(Sheet, self.who)

    # The rule

    def land(self, turn: Turn, follow_ups: list[Card]) -> None:
        """Roll the damage and take the HP, with every effect that needs no button."""
        applied = self.apply_unasked(turn)
        if not self._dice_can_be_worse():
            self.reduction.disadvantages = []
        if not self.is_in_a_wards_place:
            self._use_prepared_halving(turn)

        self._take_hp(turn, is_new=True)
        if any(wound.damage(self.reduction) for wound in self.wounds):
            self.use_applied(turn, applied, follow_ups)

    def _use_prepared_halving(self, turn: Turn) -> None:
        """If anybody nearby spent Readiness beforehand to halve the next attack, halve this attack."""
        for defender in self._nearby(turn):
            if defender.halving:
                defender.halving = False
                self.reduction.halved_by = HALVE_AN_ATTACK
                turn.subjects.add(defender.id)
                self.record(HalvedBeforehand(defender=defender.id))
                return

    def _take_hp(self, turn: Turn, *, is_new: bool) -> None:
        """Set each body's HP to what the wound now leaves, which is more if the damage has been reduced.

        `is_new` is true as the harm first lands, when even a body that had 0 HP already falls again.
        """
        who = self.victim(turn)
        for wound in self.wounds:
            body = wound.body(who)
            if body is None:
                continue
            was_standing = body.hp > 0
            wound.throw(turn, self.reduction)
            set_hp(turn, who, body, wound.hp_after(self.reduction))
            body.recovered = wound.had_recovered and wound.damage(self.reduction) == 0
            if body.hp > 0 and not was_standing:
                self._note_never_fell(turn, wound, body)
            if isinstance(body, Hero) and body.is_dispersed:  # A scattered Ghost cannot fall again.
                continue
            if body.hp == 0 and (was_standing or is_new):
                taken = WoundTaken(who=who.id, wound=wound, reduction=self.reduction)
                fall(turn, who, body, taken.model_copy(deep=True))

    def _note_never_fell(self, turn: Turn, wound: Wound, body: Body) -> None:
        """Correct the event of harm that took a body to 0 HP, now that the reduced damage does not."""
        lost = wound.hp_before - body.hp
        turn.note(Harmed(who=self.who, amount=lost, left=body.hp, member=member_name(body), amends=True))

    def hp_is_unchanged_since(self, turn: Turn) -> bool:
        """Whether nobody's HP has changed since the harm, so that the harm can still be worked out again."""
        who = turn.campaign.find(Sheet, self.who)
        if who is None:
            return False
        for wound in self.wounds:
            body = wound.body(who)
            if body is None or body.hp != wound.hp_after(self.reduction):
                return False
        return True

    def fallen(self, turn: Turn) -> list[Fallen]:
        """The open prompt of each body that this harm has left at 0 HP."""
        who = self.victim(turn)
        prompts = []
        for wound in self.wounds:
            body = wound.body(who)
            if body is None or body.hp > 0 or wound.is_taken:
                continue
            prompt = open_prompt_for_fallen(turn, who, body)
            if prompt:
                prompts.append(prompt)
        return prompts

    # Defenders

    def _nearby(self, turn: Turn) -> list[Sheet]:
        """Whoever could be defending the victim, starting with the victim."""
        victim = self.victim(turn)
        # False sorts before True, so the victim comes first.
        return sorted(party(turn, victim.group), key=lambda sheet: sheet is not victim)

    def defenders(self, turn: Turn) -> list[Sheet]:
        """The sheets that could spend Readiness to halve this attack."""
        ready = [sheet for sheet in self._nearby(turn) if sheet.readiness]
        if ready and self.would_change_anything(turn, as_ruled(turn, _HALVE_IT)):
            return ready[:_DEFENDERS_SHOWN]
        return []

    def halve(self, turn: Turn, defender: Sheet) -> None:
        self.reduction.halved_by = HALVE_AN_ATTACK
        turn.subjects.add(defender.id)
        self.record(Halved(defender=defender.id, readiness=set_readiness(defender, defender.readiness - 1)))
        self.refresh(turn)

    # Effects

    def applicable(self, turn: Turn) -> list[ApplicableEffect]:
        if all(wound.is_taken for wound in self.wounds):
            return []
        return applicable_effects(turn, ["harm"], Situation(self.victim(turn), hp=self.wounds[0].hp_before))

    def would_change_anything(self, turn: Turn, applicable: ApplicableEffect) -> bool:
        """Whether the effect could leave anybody a different HP."""
        if not applicable.effect.modifies(DamageReduction):
            return True  # An effect that reduces no damage only has a cost, as a charm that failed does.
        trial = applicable.modify(turn, self.reduction.model_copy(deep=True))
        if trial.disadvantages != self.reduction.disadvantages:
            # Disadvantage needs a die that is not rolled yet, so its HP cannot be worked out beforehand.
            is_hurt = any(wound.hp_after(self.reduction) < wound.hp_before for wound in self.wounds)
            return is_hurt and self._dice_can_be_worse() and not self.reduction.disadvantages
        if trial.advantages != self.reduction.advantages:
            return all(wound.dice.can_have_an_edge for wound in self.wounds)
        if trial.extra_dice != self.reduction.extra_dice:
            return True

        possible = list(self.wounds)
        for wound in self.wounds:
            if wound.is_from_foe:  # a missing button must not tell the players that the foe pierces armor
                possible.append(wound.model_copy(update={"piercing": 0}))
        return any(wound.hp_after(trial) != wound.hp_after(self.reduction) for wound in possible)

    def _dice_can_be_worse(self) -> bool:
        return all(wound.dice.can_be_worse for wound in self.wounds)

    def apply(self, turn: Turn, applicable: ApplicableEffect) -> None:
        applicable.modify(turn, self.reduction)

    def refresh(self, turn: Turn) -> None:
        self._take_hp(turn, is_new=False)

    def rulings(self, turn: Turn) -> list[Effect]:
        if all(wound.is_taken for wound in self.wounds):
            return []
        useful = [
            effect for effect in _REDUCTIONS if self.would_change_anything(turn, as_ruled(turn, effect))
        ]
        return useful + nudges("damage")

    # Words

    def hp_changes(self, turn: Turn) -> list[HpChange]:
        """What each wound does, leaving out any wound that a defender has taken."""
        victim = self.victim(turn)
        return [wound.hp_change(victim, self.reduction) for wound in self.wounds if not wound.is_taken]

    def working(self, turn: Turn) -> list[str]:
        victim = self.victim(turn)
        lines = []
        if len(self.wounds) != 1 or self.wounds[0].needs_working(self.reduction):
            lines = [wound.working(victim, self.reduction) for wound in self.wounds]
        causes = self._causes(turn)
        if causes:
            lines.append(dotted(*causes))
        return lines

    def _causes(self, turn: Turn) -> list[str]:
        reduction = self.reduction
        causes = []
        if reduction.halved_by and reduction.halved_by != HALVE_AN_ATTACK:  # a defender has a line in the log
            causes.append(f"halved: {reduction.halved_by}")
        if reduction.ignored_by:
            causes.append(f"no damage: {reduction.ignored_by}")
        for cause, amount in reduction.added_armor:
            causes.append(f"{signed(amount)} armor: {cause}")
        for cause, sides in reduction.extra_dice:
            causes.append(f"+d{sides}: {cause}")
        if reduction.advantages:
            causes.append(f"advantage: {', '.join(cause.name for cause in reduction.advantages)}")
        if reduction.disadvantages:
            causes.append(f"disadvantage: {', '.join(cause.name for cause in reduction.disadvantages)}")
        return causes


class HalvedBeforehand(Result):
    kind = "halved beforehand"

    defender: str

    def words(self, turn: Turn) -> str:
        return f"Halved by {name_of(turn, self.defender)}, who spent the Readiness beforehand."


class Halved(Result):
    kind = "halved"

    defender: str
    readiness: ReadinessChanged

    def words(self, turn: Turn) -> str:
        return f"{bold(HALVE_AN_ATTACK)}: {name_of(turn, self.defender)}, {self.readiness.words(turn)}"
