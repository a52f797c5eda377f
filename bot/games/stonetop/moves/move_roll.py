"""A move's roll once it is made: its dice, its XP, and all that can still change it."""

from collections.abc import Sequence

from bot.core.card import Card
from bot.core.dice.source import roll_dice
from bot.core.erased_user import ErasedUser
from bot.core.events import Rolled
from bot.core.refusal import Refusal
from bot.core.text import bold, code, dotted, faces
from bot.core.turn import Turn
from bot.games.stonetop.characters.counts import STOCK
from bot.games.stonetop.characters.xp import boosts_for, gain_xp, xp_recipient
from bot.games.stonetop.content.entries import Move
from bot.games.stonetop.content.playbook import makeable
from bot.games.stonetop.effects import using
from bot.games.stonetop.effects.actions import Spend
from bot.games.stonetop.effects.effect import AnyTally, ApplicableEffect, Effect, Situation
from bot.games.stonetop.effects.library import effects_of
from bot.games.stonetop.effects.lookup import applicable_effects, tally_of
from bot.games.stonetop.effects.modifiable import Modifiable, edge_rulings, nudges, ruling
from bot.games.stonetop.effects.tallies import Disadvantages, RollModifiers
from bot.games.stonetop.move_options import MoveOptions
from bot.games.stonetop.moves.roll_modifiers import effects_on_roll, gather_modifiers, is_better_in_some_way
from bot.games.stonetop.outcomes import BANDS, Band, Tier, band_of
from bot.games.stonetop.results import OnSheet, Result
from bot.games.stonetop.state import Hero, HouseRules, Sheet

_RULED_BANDS: tuple[Band, ...] = ("10+", "7-9", "6-")  # the results that Adjust can count a roll as
_LEAST_HIT = 7


def roll_move(
    turn: Turn,
    who: Sheet | None,
    move: Move,
    options: MoveOptions,
    follow_ups: list[Card],
    *,
    more_parts: Sequence[tuple[str, int]] = (),
    more_triggers: Sequence[str] = (),
) -> "MoveRoll":
    """Roll the dice, mark XP for a miss, and pay for the effects that applied themselves."""
    modifiers, applied = gather_modifiers(turn, who, move, options, more_triggers)
    modifiers.parts += more_parts
    roll = MoveRoll(
        move=move.id,
        name=move.name,
        modifiers=modifiers,
        more_triggers=list(more_triggers),
        rolled_at=turn.campaign.clock,
        say=options.say,
    )
    if who:
        roll.who = who.id
        roll.spender = who.id
    if move.xp:
        earner = xp_recipient(turn, who, options.leader)
        if earner:
            roll.earner = earner.id

    roll.throw(turn)
    roll.note_event(turn)
    roll.settle_xp(turn)
    for applicable in applied:
        if applicable.effect.giver:
            turn.subjects.add(applicable.effect.giver)
        if applicable.effect.changes_sheets:
            roll.used.append(applicable.id)
    roll.record(*using.use_unasked(turn, applied, follow_ups))
    return roll


class MoveRoll(Modifiable):
    move: str  # the move's id
    name: str  # the move's name, for the roll's events
    who: str = ""  # the roller; nobody need be named for Seasons Change
    spender: str | None = None  # who can buy +1 for this roll
    earner: str | None = None  # the character who marks XP for a miss, if the move gives any
    rolled_at: int = 0  # by the campaign's clock
    more_triggers: list[str] = []  # besides the triggers that every roll has
    say: str = ""  # the player's line of fiction

    modifiers: RollModifiers
    dice: list[int] = []
    dropped: list[int] = []  # the places of the dice that do not count

    marked_xp: bool = False  # the XP for this miss is on the sheet
    declined_xp: bool = False  # that XP has been taken back, so this miss marks no more
    was_rewarded: bool = False  # an effect that needed a hit has changed the sheets

    # The result

    @property
    def kept_dice(self) -> list[int]:
        return [face for place, face in enumerate(self.dice) if place not in self.dropped]

    @property
    def total(self) -> int:
        return sum(self.kept_dice) + self.modifiers.bonus

    @property
    def band(self) -> Band:
        return self.modifiers.band_for(self.total)

    @property
    def tier(self) -> Tier:
        return Tier.of(self.band)

    def throw(self, turn: Turn) -> None:
        """Roll whichever dice are missing. Rolled dice stand, so if the edges cancel the first two count."""
        edge = self.modifiers.edge(turn)
        if edge == 0:
            self.dice += roll_dice(turn.dice, 2 - len(self.dice), 6)
            self.dropped = list(range(2, len(self.dice)))
            return
        self.dice += roll_dice(turn.dice, 3 - len(self.dice), 6)
        if edge > 0:
            self.dropped = [self.dice.index(min(self.dice))]
        else:
            self.dropped = [self.dice.index(max(self.dice))]

    def note_event(self, turn: Turn, *, amends: bool = False) -> None:
        turn.note(
            Rolled(
                who=self.who,
                what=self.name,
                total=self.total,
                outcome=self.tier.words,
                margin=self.total - _LEAST_HIT,
                amends=amends,
            )
        )

    def require_no_worse_than(self, earlier: Tier, *, has_given: bool) -> None:
        """Refuse to lower an outcome that has changed the sheets.

        `has_given` says that the move itself has changed the sheets, as a pick does. The roll knows only
        what its effects have done.
        """
        if self.tier < earlier and (has_given or self.was_rewarded):
            raise Refusal(
                f"The {earlier.words.lower()} has changed the sheets already, so it cannot become less. "
                f"{bold('Undo')} takes back a pick, and {code('/character set')} corrects the rest."
            )

    # XP

    def settle_xp(self, turn: Turn) -> None:
        """Mark XP if the roll is now a miss, and take the XP back if the roll no longer is."""
        earner = turn.campaign.find(Hero, self.earner or "")
        if self.tier is not Tier.MISS:
            self.declined_xp = False
            taken_back = self._unmark_xp(turn)
            if taken_back:
                self.record(NoLongerAMiss(xp=taken_back))
        elif self.modifiers.withholds_xp:
            self.decline_xp(turn)
        elif earner and not self.marked_xp and not self.declined_xp:
            self.marked_xp = True
            turn.subjects.add(earner.id)
            self.record(OnSheet(who=earner.id, results=[gain_xp(turn, earner, 1)]))

    def decline_xp(self, turn: Turn) -> None:
        self.declined_xp = True
        taken_back = self._unmark_xp(turn)
        if taken_back:
            self.record(XpTakenBack(xp=taken_back))

    def _unmark_xp(self, turn: Turn) -> OnSheet | None:
        earner = turn.campaign.find(Hero, self.earner or "")
        was_marked = self.marked_xp
        self.marked_xp = False
        if earner is None or not was_marked:
            return None
        return OnSheet(who=earner.id, results=[gain_xp(turn, earner, -1)])

    # Effects

    def _situation(self, turn: Turn, band: Band) -> Situation:
        roller = turn.campaign.find(Sheet, self.who)
        return Situation(
            roller,
            move=self.move,
            stat=self.modifiers.stat,
            band=band,
            kept_dice=tuple(self.kept_dice),
            began_at=self.rolled_at,
        )

    def applicable(self, turn: Turn) -> list[ApplicableEffect]:
        situation = self._situation(turn, self.band)
        effects = effects_on_roll(turn, situation, self.more_triggers)
        if self._was_paid_for_in_stock():  # paying in some other way gives the Stock back
            effects += applicable_effects(turn, ["pay.stock"], situation)
        # Never Gonna Keep Me Down gives a 10+ with no roll, so that 10+ earns no Potential for Greatness.
        if self._was_given_in_place_of_a_roll(effects):
            effects = [applicable for applicable in effects if not _is_earned_by_a_stat(applicable.effect)]
        return effects

    def _was_paid_for_in_stock(self) -> bool:
        if self.move not in makeable():
            return False
        cost = effects_of(makeable()[self.move]).cost
        return cost is not None and cost.part(Spend) == Spend(spend=STOCK)

    def _was_given_in_place_of_a_roll(self, effects: list[ApplicableEffect]) -> bool:
        causes = [treatment.cause for treatment in self.modifiers.treatments]
        return any(applicable.effect.unrolled and applicable.effect.cause in causes for applicable in effects)

    def in_force(self, turn: Turn) -> list[ApplicableEffect]:
        """The effects that have been used, and the effects that need neither a button nor a payment."""
        effects = []
        for applicable in self.applicable(turn):
            is_free = applicable.effect.is_unasked and not applicable.effect.changes_sheets
            if is_free or applicable.id in self.used:
                effects.append(applicable)
        return effects

    def tally(self, turn: Turn, tally: AnyTally) -> AnyTally:
        """What the effects in force add to something that the move counts, such as its picks."""
        return tally_of(turn, self.in_force(turn), tally)

    def disadvantage_actions(self, turn: Turn) -> list[str]:
        """The actions of the buttons that offer disadvantage, which the table may yet say applies."""
        actions = []
        for action, applicable in self.offers(turn).items():
            if applicable.modify(turn, Disadvantages()).disadvantages:
                actions.append(action)
        return actions

    def follow_through(self, turn: Turn, follow_ups: list[Card]) -> None:
        """Carry out, once each, the effects that need no button and that depend on the result."""
        for applicable in self.applicable(turn):
            effect = applicable.effect
            is_due = effect.is_unasked and effect.depends_on_result and effect.changes_sheets
            if is_due and applicable.id not in self.used and using.can_use(turn, applicable):
                self.used.append(applicable.id)
                self.apply(turn, applicable)
                self.record(*using.use_unasked(turn, [applicable], follow_ups))

    def apply(self, turn: Turn, applicable: ApplicableEffect) -> None:
        effect = applicable.effect
        if effect.depends_on_result and effect.changes_sheets and self.tier is not Tier.MISS:
            self.was_rewarded = True
        if effect.giver:
            turn.subjects.add(effect.giver)
        applicable.modify(turn, self.modifiers)

    def refresh(self, turn: Turn) -> None:
        self.throw(turn)
        self.note_event(turn, amends=True)
        self.settle_xp(turn)

    def would_change_anything(self, turn: Turn, applicable: ApplicableEffect) -> bool:
        effect = applicable.effect
        if effect.is_held:
            return True  # the roll that the edge was held for spends the edge, whatever the dice say
        if not effect.modifiers or not effect.modifies_only(RollModifiers):
            return True  # the effect says, gives or counts something besides changing the roll

        # Try the effect on a copy. A new stat also changes the bonus, so the stat is compared first.
        now = self.modifiers
        trial = applicable.modify(turn, now.model_copy(deep=True))
        if trial.stat != now.stat:
            return is_better_in_some_way(trial, now)
        if trial.treatments != now.treatments:
            band = trial.band_for(self.total)
            return band != self.band and (Tier.of(band) is not self.tier or self._twelve_matters(turn))
        if trial.withholds_xp != now.withholds_xp:
            return self.marked_xp
        if trial.bonus > now.bonus:
            return self._could_be_better(turn)
        if len(trial.advantages) > len(now.advantages):
            return self._could_be_better(turn) and self._another_advantage_counts(turn)
        return trial != now

    def _could_be_better(self, turn: Turn) -> bool:
        if self.tier is not Tier.STRONG:
            return True
        return self.band != "12+" and self._twelve_matters(turn)

    def _another_advantage_counts(self, turn: Turn) -> bool:
        """A second cause of advantage counts only under the house rule, to outweigh disadvantage."""
        if not self.modifiers.advantages:
            return True
        return turn.campaign.one(HouseRules).count_advantage and self.modifiers.edge(turn) < 1

    def _twelve_matters(self, turn: Turn) -> bool:
        """Whether a 12+ would bring in any effect that a 10 or an 11 would not."""
        on_ten = {applicable.id for applicable in effects_on_roll(turn, self._situation(turn, "10+"))}
        on_twelve = {applicable.id for applicable in effects_on_roll(turn, self._situation(turn, "12+"))}
        only_on_twelve = on_twelve - on_ten
        return bool(only_on_twelve)

    def rulings(self, turn: Turn) -> list[Effect]:
        rulings = nudges() + edge_rulings(self.modifiers)
        for band in _RULED_BANDS:
            if Tier.of(band) is not self.tier:
                rulings.append(ruling(band, f"Count it as {band}", treat=dict.fromkeys(BANDS, band)))
        return rulings

    def buyer(self, turn: Turn) -> Sheet | None:
        return turn.campaign.find(Sheet, self.spender or "")

    def boosts(self, turn: Turn) -> list[str]:
        """The XP for this very miss cannot pay for Burn Brightly."""
        affordable = boosts_for(turn, self.buyer(turn), unearned_xp=int(self.marked_xp))
        return [boost for boost in affordable if boost not in self.used]

    def forget(self, erased_user: ErasedUser) -> None:
        super().forget(erased_user)
        if self.who in erased_user.sheets:
            self.who = ""
        if self.spender in erased_user.sheets:
            self.spender = None
        if self.earner in erased_user.sheets:  # the erased character gave a party follower the order
            self.earner = None
            self.marked_xp = False
        for cause in (*self.modifiers.advantages, *self.modifiers.disadvantages):
            if cause.giver in erased_user.sheets:
                cause.giver = ""

    # Words

    @property
    def outcome(self) -> str:
        """Such as `Weak hit · 9`. The total is left out if an effect has changed the outcome."""
        if self.tier is not Tier.of(band_of(self.total)):
            return self.tier.words
        return dotted(self.tier.words, str(self.total))

    def _dice_and_modifiers(self) -> str:
        """Such as `2d6 [4, 3] +2 WIS = 9`."""
        terms = [f"{len(self.dice)}d6 {faces(self.dice, self.dropped)}", *self.modifiers.describe_parts()]
        line = f"{' '.join(terms)} = {self.total}"
        if self.band != band_of(self.total):
            causes = ", ".join(treatment.cause for treatment in self.modifiers.treatments)
            line += f", counted as {self.band} ({causes})"
        return line

    def working_lines(self, turn: Turn) -> list[str]:
        """A card's small type: the dice with their modifiers, and then the causes of any edge."""
        lines = [self._dice_and_modifiers()]
        causes = self.modifiers.describe_causes(turn)
        if causes:
            lines.append(dotted(*causes))
        return lines

    def working(self) -> str:
        """The whole roll in one line, such as `2d6 [4, 3] +2 WIS = 9 · Weak hit`."""
        return dotted(self._dice_and_modifiers(), bold(self.tier.words))

    def reminders(self, turn: Turn) -> list[str]:
        """What the effects that need no button say of this result."""
        lines = []
        for applicable in self.applicable(turn):
            if applicable.effect.is_unasked and applicable.effect.says and applicable.id not in self.used:
                lines.append(f"{bold(applicable.effect.cause)}: {applicable.effect.says}")
        return lines


def _is_earned_by_a_stat(effect: Effect) -> bool:
    return effect.depends_on_result and "roll.stat" in effect.on


class NoLongerAMiss(Result):
    kind = "no longer a miss"

    xp: OnSheet

    def words(self, turn: Turn) -> str:
        return f"No longer a miss. {self.xp.words(turn)}"


class XpTakenBack(Result):
    kind = "xp taken back"

    xp: OnSheet

    def words(self, turn: Turn) -> str:
        return f"Taken back. {self.xp.words(turn)}"
