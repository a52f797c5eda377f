"""Clash, Let Fly and Defend."""

from typing import ClassVar

from bot.common.fights.state import Fight
from bot.core.card import MENU_SIZE, Card, Control, Option, Reply
from bot.core.item_labels import by_label
from bot.core.prompt import Answer
from bot.core.refusal import Refusal
from bot.core.text import bold, change, clip, code, dotted
from bot.core.turn import Turn
from bot.games.stonetop import features
from bot.games.stonetop.combat.damage import deed_damage, roll_damage
from bot.games.stonetop.combat.weapons import MELEE, RANGED, best_weapon, weapons
from bot.games.stonetop.gear import inventory as inv
from bot.games.stonetop.gear.using import ammo_for, mark_ammo
from bot.games.stonetop.moves import pressing
from bot.games.stonetop.moves.bearing import Bearing, Situation, bearing
from bot.games.stonetop.moves.rolled_move import RolledMove
from bot.games.stonetop.moves.rolls import How, Tier
from bot.games.stonetop.state import Item, Sheet
from bot.games.stonetop.steading_state import Steading

_STILL = "still defending"


def set_readiness(who: Sheet, readiness: int) -> str:
    before, who.readiness = who.readiness, readiness
    return change("Readiness", before, readiness)


class Armed(RolledMove):
    """A move whose hit deals damage, with the best weapon to hand unless another is chosen."""

    version = 4

    wielding: str = ""  # the id of the chosen weapon
    dropped: int = 0  # the Readiness that it cost

    def ranges(self) -> set[str]:
        raise NotImplementedError

    def is_attack(self) -> bool:
        return True

    def attacks(self) -> bool:
        """Whether its damage is still to be dealt."""
        return self.hit and not self.taken

    def usable(self, turn: Turn) -> list[Item]:
        return weapons(turn, self.bearer(turn), self.ranges())

    def weapon(self, turn: Turn) -> Item | None:
        """Pressing a move that is itself a weapon, such as Purifying Flames, chooses that."""
        who, pressed = self.bearer(turn), {one.source for one in self.roll.applying(turn) if one.when}
        chosen = [item for item in self.usable(turn) if item.id == self.wielding]
        chosen += [one.weapon for one in features.held(who) if one.weapon and one.id in pressed]
        return chosen[0] if chosen else best_weapon(turn, who, self.ranges())

    def begin(self, turn: Turn) -> Card:
        if (who := self.roller(turn)).readiness and self.is_attack():
            self.dropped = who.readiness
            self.log.append(f"On the offensive: {set_readiness(who, 0)}")
        return super().begin(turn)

    def show(self, turn: Turn) -> Card:
        """Whoever fights from where they stand has not gone on the offensive."""
        card = super().show(turn)
        if self.dropped:
            card.controls.insert(
                len(card.controls) - self.can_change(turn),
                self.button("Still defending", _STILL, "secondary"),
            )
        return card

    def menus(self, turn: Turn) -> list[Control]:
        usable, steading, weapon = self.usable(turn), turn.campaign.one(Steading), self.weapon(turn)
        options = [
            Option(label, label, clip(", ".join(inv.traits(item, steading)), 100), item is weapon)
            for label, (item, *_) in list(by_label(usable).items())[:MENU_SIZE]
        ]
        others = any(item is not weapon for item in usable)
        return [self.menu("Weapon", "weapon", options)] if others and self.attacks() else []

    def answer(self, turn: Turn, answer: Answer) -> Card:
        if answer.action == _STILL:
            who, held, self.dropped = self.roller(turn), self.dropped, 0
            self.log.append(f"Still defending: {set_readiness(who, max(who.readiness, held))}")
            return self.carry_on(turn)
        if answer.action != "weapon":
            return super().answer(turn, answer)
        chosen = by_label(self.usable(turn)).get(answer.values[0])
        if chosen is None:
            raise Refusal(f"That weapon is no longer to hand. See {code('/sheet')}.")
        self.wielding = chosen[0].id
        return self.show(turn)


class Attack(Armed):
    # By outcome and action: the label, and what the card then says.
    ways: ClassVar[dict[Tier, dict[str, tuple[str, str]]]]

    def options(self, turn: Turn) -> dict[str, str]:
        return self.picks(
            {action: label for action, (label, _) in self.ways.get(self.roll.tier, {}).items()}, 1
        )

    def owed(self, turn: Turn) -> bool:
        return False

    def answer(self, turn: Turn, answer: Answer) -> Card:
        if answer.action not in self.options(turn):
            return super().answer(turn, answer)
        who, weapon, told = self.bearer(turn), self.weapon(turn), len(self.lines(turn))
        lines = [
            *self.lines(turn),
            self.ways[self.roll.tier][answer.action][1].format(harm=_harm_command(turn)),
        ]
        if answer.action == "ammo" and weapon:
            lines += [marked.words() for marked in mark_ammo(who, weapon)]
        attackers = max(sum(body.hp > 0 for body in self.bodies(turn)), 1)
        more = [6] if answer.action == "hard" else []
        dealt = roll_damage(turn, who, weapon, How(), attackers, move=self.roll.move or "clash", more=more)
        dealt.givers = self.roll.givers
        self.taken.append(answer.action)
        if self.dropped or self._open_boosts(turn):  # the roll's own card is still wanted
            self._then.append(dealt.offer(turn, dotted("Damage", who.name), lines[told:]))
            return self.carry_on(turn)
        self.close(turn)
        card = dealt.offer(turn, self.title, lines)
        card.tone = self.roll.tier.tone
        return card


def _harm_command(turn: Turn) -> str:
    return code("/foe attack" if turn.campaign.one(Fight).standing else "/harm")


class Clash(Attack):
    kind = "stonetop.clash"
    ways = {
        Tier.STRONG: {
            "clear": ("Damage, and keep clear", "You keep clear of their attack."),
            "hard": ("Damage +1d6", "You strike hard, and take their attack: {harm}."),
        },
        Tier.WEAK: {"trade": ("Deal damage", "Their attack lands too: {harm}.")},
    }

    def ranges(self) -> set[str]:
        return MELEE


class LetFly(Attack):
    kind = "stonetop.let_fly"
    ways = {
        Tier.STRONG: {"shoot": ("Deal damage", "")},
        Tier.WEAK: {
            "ammo": ("Deplete ammo", ""),
            "wait": ("Wait for the shot", "The shot takes a while to come."),
            "expose": ("Expose yourself", "You step into danger to get the shot."),
            "rush": ("Take a complication", "The GM says what goes wrong."),
        },
    }

    def ranges(self) -> set[str]:
        return RANGED

    def options(self, turn: Turn) -> dict[str, str]:
        weapon = self.weapon(turn)
        has_ammo = weapon is not None and ammo_for(self.bearer(turn), weapon) is not None
        return {
            action: label for action, label in super().options(turn).items() if action != "ammo" or has_ammo
        }

    def guidance(self, turn: Turn) -> list[str]:
        unarmed = (
            "" if self.weapon(turn) else f"{self.roller(turn).name} carries no ranged weapon with ammo left."
        )
        return [*super().guidance(turn), unarmed]


READINESS = {Tier.STRONG: 3, Tier.WEAK: 1}
HALVE = "Halve an attack"
SPENDS = {
    "hit": ("Take the hit", "it lands on you, not your ward ({harm})."),
    "halve": (HALVE, "the next harm to you or your ward is halved."),
    "draw": ("Draw attention", "they turn from your ward to you."),
    "strike": ("Strike back", ""),
}


class Defend(RolledMove):
    kind = "stonetop.defend"

    earned_so_far: int = 0

    def earned(self, turn: Turn) -> list[tuple[str, int]]:
        """The Readiness that it gives, by cause."""
        applying, shield = self.roll.applying(turn), bool(inv.carried(self.bearer(turn), "shield"))
        parts = [("", READINESS.get(self.roll.tier, 0)), ("a shield", self.hit and shield)]
        parts += [(one.cause, one.picks + one.add_on_hit * (self.hit and shield)) for one in applying]
        return [(cause, int(amount)) for cause, amount in parts if amount]

    def settle(self, turn: Turn) -> list[str]:
        if not (earned := self.earned(turn)):
            return []
        who, total = self.roller(turn), sum(amount for _, amount in earned)
        # What a worse result gave, and has been spent since, stays spent.
        due, self.earned_so_far = min(total, who.readiness + total - self.earned_so_far), total
        held = set_readiness(who, max(who.readiness, due))
        more = ", ".join(f"+{amount} for {cause}" for cause, amount in earned if cause)
        return [f"{held} ({more})" if more else held]

    def reckon(self, turn: Turn) -> list[str]:
        more = sum(amount for _, amount in self.earned(turn)) > self.earned_so_far
        return self.settle(turn) if more else []

    def carry_on(self, turn: Turn) -> Card:
        card = super().carry_on(turn)
        if self.earned(turn):
            self.slot = f"stonetop.defend:{self.who}"  # an offer, but one that outlasts other rolls
        return card

    def begin(self, turn: Turn) -> Card:
        for earlier in turn.campaign.all(Defend):
            if earlier.who == self.who and self.earned(turn):
                earlier.close(turn)
        return super().begin(turn)

    def take(self, turn: Turn, answer: Answer, *, button: bool) -> Reply:
        """Buttons of the first release carry the Readiness that was held."""
        spend, _, held = answer.action.partition(":")
        if held == str(self.roller(turn).readiness):
            answer = Answer(f"{spend}:#{len(self.taken)}")
        return super().take(turn, answer, button=button)

    def _other_ways(self, turn: Turn) -> dict[str, Bearing]:
        found = [one for one in bearing(turn, ["readiness"], Situation(self.bearer(turn))) if not one.lender]
        return {one.key: one for one in pressing.offers_among(turn, found, [])}

    def options(self, turn: Turn) -> dict[str, str]:
        """Each action carries the presses so far, so a double click spends only one."""
        held = self.roller(turn).readiness
        if not (held and self.earned(turn)):
            return {}
        labels = {spend: label for spend, (label, _) in SPENDS.items()}
        labels |= {key: one.label for key, one in self._other_ways(turn).items()}
        return {f"{spend}:#{len(self.taken)}": label for spend, label in labels.items()} | {
            "end": "Threat is over"
        }

    def choose(self, turn: Turn, answer: Answer) -> list[str]:
        who, spend = self.roller(turn), answer.action.partition(":")[0]
        if spend == "end":
            who.halving = False
            return [f"The threat is over. {set_readiness(who, 0)}"]
        if way := self._other_ways(turn).get(spend):
            return self._spend_on(turn, way)
        label, effect = SPENDS[spend]
        effect, who.halving = effect.format(harm=_harm_command(turn)), who.halving or spend == "halve"
        if spend == "strike":
            bearer = self.bearer(turn)
            dealt = roll_damage(
                turn, bearer, best_weapon(turn, bearer, MELEE), How(mode="disadvantage"), move="strike-back"
            )
            effect = f"{dealt.line()}."
            if dealt.terms.advantages or dealt.after or dealt.show(turn).has_choices:
                self._then.append(dealt.offer(turn, dotted(label, who.name)))
        return [f"{bold(label)}: {effect} {set_readiness(who, who.readiness - 1)}"]

    def _spend_on(self, turn: Turn, way: Bearing) -> list[str]:
        lines, deed = [pressing.press(turn, way, self._then)], way.effect.deed
        if way.effect.softens:
            self.roller(turn).halving = True
            lines.append(SPENDS["halve"][1].capitalize())
        if deed and deed.damage:
            self._then.append(deed_damage(turn, deed, self.bearer(turn)))
        return [line for line in lines if deed or line not in self.log]  # one that is free is said once
