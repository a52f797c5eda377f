"""A roll with no hit or miss, damage or the Die of Fate, and all that can still change it."""

from collections.abc import Sequence

from pydantic import PrivateAttr

from bot.common.fights import wounds
from bot.common.fights.state import Fight, Foe
from bot.core.card import Card, Control
from bot.core.dice.notation import roll_amount
from bot.core.erased_user import ErasedUser
from bot.core.prompt import Answer
from bot.core.refusal import Refusal
from bot.core.text import bold, code, dotted, italic, signed
from bot.core.turn import Turn
from bot.games.stonetop.characters.xp import boosts_for, pay_for
from bot.games.stonetop.combat.pool import Pool
from bot.games.stonetop.combat.weapons import conjured
from bot.games.stonetop.content.entries import Effect
from bot.games.stonetop.members import alone, named
from bot.games.stonetop.moves import pressing
from bot.games.stonetop.moves.bearing import Bearing, Situation, bearing
from bot.games.stonetop.moves.pressing import ADJUST, ADJUSTED, Pressable
from bot.games.stonetop.moves.rolled_move import offers_slot
from bot.games.stonetop.moves.rolls import Terms
from bot.games.stonetop.scenes import Scene, why_over
from bot.games.stonetop.state import Sheet

_DICE = {f"d{sides}": f"+1d{sides}" for sides in (4, 6, 8, 10)}
_TAGS = {"ignores armor": "It ignores armor", "area": "It covers an area"}


def _as_effect(way: str) -> Effect:
    if way in _DICE:
        return pressing.ruled(die=int(way[1:]))
    return pressing.ruled(tags=[way]) if way in _TAGS else pressing.ruled(**{way: True})


class AmountRoll(Pressable):
    kind = "stonetop.amount"
    version = 4

    who: str
    title: str = ""
    before: list[str] = []
    working: str
    rolled: int
    parts: list[tuple[str, int]] = []
    unit: str = ""
    after: list[str] = []
    givers: list[str] = []  # those whom the lines before it name
    dice: str = ""  # of damage, which can be applied to a foe; the Die of Fate has none
    piercing: int = 0
    ignores_armor: bool = False
    area: bool = False  # each further foe has a roll of its own
    struck: list[str] = []  # the foes that it has been applied to

    # Damage that was rolled before version 3 has none of these, and can only be bought +1.
    pool: Pool | None = None
    terms: Terms = Terms()  # of these, only the causes of advantage and the notes
    tags: list[str] = []
    targets: list[str] = []  # that effects may bear on
    weapon: str = ""  # by id
    member: str = ""  # by number
    used: list[str] = []
    harm: tuple[int, int] = (0, 0)  # the first foe's, before and after
    wounds: list[str] = []

    _then: list[Card] = PrivateAttr(default_factory=list)

    def obstacle(self, turn: Turn) -> str:
        return super().obstacle(turn) or why_over(turn, self, Scene.DAY, [self.who])

    def forget(self, erased_user: ErasedUser) -> None:
        super().forget(erased_user)
        if any(key in erased_user.sheets for key in self.givers):
            self.before, self.after = (
                erased_user.all_unnamed(self.before),
                erased_user.all_unnamed(self.after),
            )
            self.givers = [key for key in self.givers if key not in erased_user.sheets]

    @property
    def total(self) -> int:
        return max(self.rolled + sum(amount for _, amount in self.parts), 0)

    def line(self) -> str:
        added = "".join(f" {signed(amount)} {cause}" for cause, amount in self.parts)
        return f"{self.working}{added} = {bold(self.total)} {self.unit}".strip()

    # Effects

    def _bearing(self, turn: Turn) -> list[Bearing]:
        if not (self.targets and (who := turn.campaign.find(Sheet, self.who))):
            return []
        bearer = alone(who, named(who, self.member)[0]) if self.member else who
        weapon = next((one for one in (*bearer.kit, *conjured(who)) if one.id == self.weapon), None)
        return bearing(turn, self.targets, Situation(bearer, weapon=weapon))

    def take_unasked(self, turn: Turn) -> None:
        for one in self._bearing(turn):
            if not (one.effect.when or one.effect.along):
                self._take(one.effect)
                self.after += [f"{bold(one.effect.cause)}: {one.effect.says}"] if one.effect.says else []

    def begin(self, turn: Turn) -> None:
        self.take_unasked(turn)
        self._throw(turn)

    def _take(self, effect: Effect) -> None:
        assert self.pool
        self.parts += [(effect.cause, effect.add)] if effect.add else []
        self.terms.advantages += [effect.cause] if effect.advantage else []
        self.terms.disadvantages += [effect.cause] if effect.disadvantage else []
        self.pool.more += [effect.die] if effect.die else []
        self.tags += [tag for tag in effect.tags if tag not in self.tags]
        if added := ", ".join([f"+d{effect.die}"] * bool(effect.die) + effect.tags):
            self.terms.notes.append(f"{added}: {effect.cause}")

    def _throw(self, turn: Turn) -> None:
        if self.pool:
            edge = self.terms.edge(turn)
            rolled, self.dice = self.pool.roll(turn.dice, edge), self.pool.written(edge)
            self.working, self.rolled = rolled.working or str(rolled.total), rolled.total
            self.unit = dotted("damage", ", ".join(self.tags))
            self.ignores_armor, self.area = "ignores armor" in self.tags, self.area or "area" in self.tags

    def offers(self, turn: Turn) -> dict[str, Bearing]:
        found = pressing.offers_among(turn, self._bearing(turn), self.used)
        idle = [
            one
            for one in found
            if (one.effect.advantage and self.terms.advantages and self.terms.edge(turn) > 0)
            or (one.effect.tags == ["area"] and self.area)
        ]
        return pressing.by_action([one for one in found if one not in idle])

    def _ways(self) -> dict[str, str]:
        if not self.pool:
            return pressing.NUDGES
        sides = {"advantage": self.terms.advantages, "disadvantage": self.terms.disadvantages}
        edges = pressing.EDGES if self.pool.takes_an_edge else {}
        return {
            **pressing.NUDGES,
            **{way: label for way, label in edges.items() if ADJUSTED not in sides[way]},
            **(_DICE if len(self.pool.more) < len(_DICE) * 2 else {}),
            **{tag: label for tag, label in _TAGS.items() if tag not in self.tags},
        }

    # Foes

    def apply(self, turn: Turn, foes: Sequence[Foe]) -> None:
        for foe in foes:
            dealt, had = self, foe.harm
            if self.struck:
                again = roll_amount(self.dice, turn.dice)
                dealt = self.model_copy(
                    update={"working": again.working, "rolled": again.total, "unit": "damage"}
                )
            wounded = wounds.wound(turn, foe, dealt.total, self.piercing, self.ignores_armor)
            self.wounds.append(dotted(dealt.line() if self.struck else "", wounded))
            self.harm = self.harm if self.struck else (had, foe.harm)
            self.struck.append(foe.id)

    def _lone_foe(self, turn: Turn) -> Foe | None:
        """The only one that it has struck, while that stands as this left it."""
        standing = turn.campaign.one(Fight).standing.values() if self.pool else ()
        return next((foe for foe in standing if [foe.id] == self.struck and foe.harm == self.harm[1]), None)

    def _can_change(self, turn: Turn) -> bool:
        return not self.struck or self._lone_foe(turn) is not None

    def _changed(self, turn: Turn) -> None:
        self._throw(turn)
        if foe := self._lone_foe(turn):
            foe.harm, self.struck, self.wounds = self.harm[0], [], []
            self.apply(turn, [foe])

    # The card

    def offer(self, turn: Turn, title: str, before: Sequence[str] = ()) -> Card:
        self.title, self.before, self.slot = title, list(before), f"{offers_slot(self.who)}:amount"
        return (self.open(turn) if self.show(turn).controls else self).show(turn)

    def show(self, turn: Turn) -> Card:
        controls: list[Control] = []
        if self._can_change(turn):
            bought = [cause for cause, _ in self.parts]
            labels = {action: one.label for action, one in self.offers(turn).items()}
            labels |= {
                one: one for one in boosts_for(turn.campaign.find(Sheet, self.who)) if one not in bought
            }
            controls += [self.button(label, action, "success") for action, label in labels.items()]
        if self.dice:
            controls += wounds.apply_controls(turn, self, self.struck, area=self.area)
            controls += [pressing.adjust_button(self)] if self._can_change(turn) else []
        causes = dotted(*self.terms.edge_causes(turn))
        lines = [*self.before, self.line(), italic(causes) if causes else "", *self.after, *self.wounds]
        return Card(self.title, lines, controls=controls)

    def _adjust(self, turn: Turn, answer: Answer) -> Card:
        if not self._can_change(turn):
            raise Refusal(f"That damage is dealt, and things have moved on. {code('/harm')} deals more.")
        if answer.values:
            way = pressing.way_of(answer, self._ways())
            if way in pressing.NUDGES:
                self.parts = pressing.nudged(self.parts, int(way))
            else:
                self._take(_as_effect(way))
            self._changed(turn)
        return pressing.adjusting(self, self.title, [self.line(), *self.wounds], self._ways())

    def answer(self, turn: Turn, answer: Answer) -> Card:
        turn.subjects.update(self.givers)
        if answer.action == ADJUST:
            return self._adjust(turn, answer)
        if wounds.is_apply(answer):
            self.apply(turn, wounds.chosen(turn, answer, self.struck, area=self.area))
        elif pressed := self.offers(turn).get(answer.action):
            for one in pressing.with_company(pressed, self._bearing(turn)):
                self.after.append(pressing.press(turn, one, self._then))
                self.used.append(one.key)
                self._take(one.effect)
            self.givers += sorted(turn.subjects - {*self.givers, self.who})
            self._changed(turn)
        else:
            self.parts.append((answer.action, 1))
            self.after.append(pay_for(turn, turn.campaign.get(Sheet, self.who), answer.action))
            self._changed(turn)
        card = self.show(turn)
        if not card.controls:
            self.close(turn)
        card.then = self._then
        return card
