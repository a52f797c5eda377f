"""A rolled move and its card. Each move with bookkeeping of its own is a subclass."""

from collections.abc import Sequence
from typing import ClassVar, Self

from bot.common.fiction import fiction_lines
from bot.core.card import Card, Control, Section
from bot.core.prompt import Answer
from bot.core.refusal import Refusal
from bot.core.text import bold, dotted
from bot.core.turn import Turn
from bot.games.stonetop.content.entries import Move
from bot.games.stonetop.effects.card import EffectCard
from bot.games.stonetop.effects.effect import Situation
from bot.games.stonetop.effects.effect_used import with_repeats_merged
from bot.games.stonetop.effects.lookup import applicable_effects
from bot.games.stonetop.effects.modifiable import offers_slot
from bot.games.stonetop.members import bodies_named, body_name, member_numbers, member_sheet, why_not_in_play
from bot.games.stonetop.move_options import MoveOptions
from bot.games.stonetop.moves.move_roll import MoveRoll, roll_move
from bot.games.stonetop.moves.registry import move_called
from bot.games.stonetop.outcomes import Tier
from bot.games.stonetop.results import AnyResult, Result, in_lines, in_one_line
from bot.games.stonetop.scenes import Awaited, Owed, Scene, why_over
from bot.games.stonetop.shared_lines import in_shared_lines
from bot.games.stonetop.state import Body, Sheet

NO_XP = "no xp"
KEEP_RESULT = "keep result"
_MOVES_OF_THE_FALLEN = ("deaths-door", "loyal-to-the-end", "undying", "dark-succor")


class Picked(Result):
    """A pick that was made on a move's card, with the pick's results. `describe_pick` gives the words."""

    kind = "picked"

    action: str
    results: list[AnyResult] = []

    def words(self, turn: Turn) -> str:
        return in_one_line(turn, self.results)


class RolledWhileDown(Result):
    kind = "rolled while down"

    def words(self, turn: Turn) -> str:
        return "At 0 HP they are out of the action, so this is the GM's call."


class RolledMove(EffectCard, Awaited):
    """The prompt stays open while it has a pick to make, or while the roll's result can still change."""

    kind = "stonetop.roll"
    version = 4
    lasts: ClassVar[Scene] = Scene.DAY  # the prompt lapses when this scene is over
    # True where a better outcome only adds picks. Otherwise the first pick settles the roll.
    picks_add_up: ClassVar[bool] = False

    move: str  # the move's name
    who: str = ""
    member: str | None = None  # the numbers of a group's members who made the move, such as `2` or `1,3`
    roll: MoveRoll
    taken: list[str] = []  # the actions of the picks so far
    gave: bool = False  # a hit has changed the sheets unasked, so the roll cannot become worse
    # The hit gives nothing until a button for disadvantage is pressed or declined.
    outcome_waits: bool = False

    # What a move may override

    def hit_gives_unasked(self) -> bool:
        """Whether `settle` changes the sheets on this hit, in a way that a worse outcome cannot take back."""
        return False

    def outcome_is_in_doubt(self, turn: Turn) -> bool:
        """Whether to give nothing yet, because a button on the card may still change the outcome."""
        has_something_at_stake = self.is_hit and self.hit_gives_unasked() and not self.gave
        return has_something_at_stake and bool(self.roll.disadvantage_actions(turn))

    def waiting_line(self) -> str:
        """What the card says while the outcome is in doubt."""
        return f"If this roll has the disadvantage, press its button. If not, {bold('Keep this result')}."

    def settle(self, turn: Turn) -> Sequence[Result]:
        """Apply what the outcome gives unasked. This runs again each time that the outcome changes."""
        return []

    def options(self, turn: Turn) -> dict[str, str]:
        """The labels of the picks that are open now, by action."""
        return {}

    def menus(self, turn: Turn) -> list[Control]:
        return []

    def choose(self, turn: Turn, answer: Answer) -> Sequence[Result]:
        """Apply a pick. The answer's action has been added to `taken` already."""
        return []

    def describe_pick(self, turn: Turn, pick: Picked) -> list[str]:
        return in_lines(turn, pick.results)

    def is_owed(self, turn: Turn) -> bool:
        """Whether the picks must wait to be made. A mere offer lapses at the roller's next roll."""
        return bool(self.options(turn))

    def why_lapsed(self, turn: Turn) -> str:
        return why_over(turn, self, self.lasts, [self.who])

    def can_change(self, turn: Turn) -> bool:
        """Whether the outcome can still become another."""
        return self.picks_add_up or not self.taken

    def printed(self, turn: Turn) -> Move:
        """The move's entry, which has the words for each outcome."""
        return move_called(turn, self.move)

    def guidance(self, turn: Turn) -> list[str]:
        """What the outcome means, and what there is to choose. Most of this goes once the choice is made."""
        move = self.printed(turn)
        if self.is_choice_made(turn):
            return [move.after_picks.get(self.roll.tier.key, "")]
        listed = move.choices
        if self.is_hit:
            listed = [*move.questions, *move.choices]
        return [move.says(self.roll.tier), *(f"• {text}" for text in listed)]

    def is_choice_made(self, turn: Turn) -> bool:
        """Whether the player has picked, and has no pick left to make."""
        return bool(self.taken) and not self.options(turn)

    def sections(self, turn: Turn) -> list[Section]:
        return []

    def working(self, turn: Turn) -> list[str]:
        """The card's small type. A move that rolls further dice adds those dice here."""
        return self.roll.working_lines(turn)

    # Making the move

    @classmethod
    def make(cls, turn: Turn, who: Sheet, move: Move, options: MoveOptions) -> Card:
        return cls.throw(turn, who, move, options).begin(turn)

    @classmethod
    def throw(
        cls,
        turn: Turn,
        who: Sheet | None,
        move: Move,
        options: MoveOptions,
        *,
        more_parts: Sequence[tuple[str, int]] = (),
        more_triggers: Sequence[str] = (),
    ) -> Self:
        """Roll the dice. The caller fills in whatever else its move needs, and then calls `begin`."""
        follow_ups: list[Card] = []
        roll = roll_move(
            turn, who, move, options, follow_ups, more_parts=more_parts, more_triggers=more_triggers
        )
        prompt = cls(move=move.name, roll=roll)
        prompt._follow_ups = follow_ups
        if who:
            prompt.who = who.id
            prompt.characters = [who.id]
            prompt.member = member_numbers(who, options.member)
        return prompt

    def begin(self, turn: Turn) -> Card:
        """Apply the outcome of the dice that `throw` rolled, open the prompt, and return its first card."""
        self._settle_outcome(turn)
        if self.who and self._is_out_of_the_action(turn):
            self.roll.record(RolledWhileDown())
        self.slot = offers_slot(self.who, self.member)  # opening in this slot ends the last roll's offers
        self.open(turn)
        return self.carry_on(turn)

    def _settle_outcome(self, turn: Turn, *, may_wait: bool = True) -> None:
        """Give what the outcome gives, unless disadvantage could still make the outcome worse."""
        self.outcome_waits = may_wait and self.outcome_is_in_doubt(turn)
        if self.outcome_waits:
            return
        results = self.settle(turn)
        if results and self.is_hit:
            self.gave = True
        self.roll.record(*results)
        self.roll.follow_through(turn, self._follow_ups)

    def _is_out_of_the_action(self, turn: Turn) -> bool:
        if self.roll.move in _MOVES_OF_THE_FALLEN or any(body.hp > 0 for body in self.bodies(turn)):
            return False
        effects = applicable_effects(turn, ["down"], Situation(self.roller(turn)))
        # An effect of the roller's own at 0 HP, such as Unstoppable, lets the roller act.
        can_fight_on = any(applicable.holder.id == self.who for applicable in effects)
        return not can_fight_on

    def has_choice_left(self, turn: Turn) -> bool:
        return self.outcome_waits or self.is_owed(turn)

    def carry_on(self, turn: Turn) -> Card:
        if self.has_choice_left(turn):
            self.slot = ""  # with no slot, the prompt outlasts the roller's next roll
        else:
            self.slot = offers_slot(self.who, self.member)
        return super().carry_on(turn)

    # Who made the move

    def roller(self, turn: Turn) -> Sheet:
        return turn.campaign.get(Sheet, self.who)

    def bodies(self, turn: Turn) -> list[Body]:
        """The bodies that made the move, less any that have died or left since."""
        return [body for body in bodies_named(self.roller(turn), self.member) if body.in_play]

    def bearer(self, turn: Turn) -> Sheet:
        """The sheet whose gear is to hand. A member of a group who acts alone has their own gear too."""
        acting = self.bodies(turn)
        if len(acting) == 1:
            return member_sheet(self.roller(turn), acting[0])
        return self.roller(turn)

    def obstacle(self, turn: Turn) -> str:
        return super().obstacle(turn) or self._why_members_are_gone(turn) or self.why_lapsed(turn)

    def _why_members_are_gone(self, turn: Turn) -> str:
        if not self.member:
            return ""
        try:
            members = bodies_named(self.roller(turn), self.member)
        except Refusal as no_such_member:
            return str(no_such_member)
        if any(member.in_play for member in members):
            return ""
        return why_not_in_play(self.roller(turn), members[0])

    # The card

    @property
    def modifiable(self) -> MoveRoll:
        return self.roll

    @property
    def is_hit(self) -> bool:
        return self.roll.tier is not Tier.MISS

    def title(self, turn: Turn) -> str:
        if not self.who:
            return self.move
        roller = self.roller(turn)
        if self.member and "," not in self.member:  # one member of a group acted alone
            return dotted(self.move, body_name(roller, bodies_named(roller, self.member)[0]))
        return dotted(self.move, roller.name)

    def summary(self, turn: Turn) -> list[str]:
        return [self.roll.working()]

    def result_lines(self, turn: Turn) -> list[str]:
        lines = [*self.guidance(turn), *self.roll.reminders(turn)]
        return [line for line in lines if line]

    def log_lines(self, turn: Turn) -> list[str]:
        lines = []
        unworded: list[Result] = []  # the results since the last pick, which may share lines
        for result in with_repeats_merged(self.roll.log):
            if isinstance(result, Picked):
                lines += in_shared_lines(turn, unworded)
                lines += self.describe_pick(turn, result)
                unworded = []
            else:
                unworded.append(result)
        lines += in_shared_lines(turn, unworded)
        return [line for line in lines if line]

    def lines(self, turn: Turn) -> list[str]:
        lines = self.result_lines(turn) + self.log_lines(turn)
        if self.outcome_waits:
            lines.append(self.waiting_line())
        return lines

    def other_buttons(self, turn: Turn) -> list[Control]:
        """The buttons that are neither picks nor effects. They come just before Adjust."""
        if self.roll.marked_xp:
            return [self.button("Take back XP", NO_XP, "secondary")]
        return []

    def extra_buttons(self, turn: Turn) -> list[Control]:
        return [*super().extra_buttons(turn), *self.other_buttons(turn)]

    def show(self, turn: Turn) -> Card:
        controls: list[Control] = []
        if self.outcome_waits:
            controls.append(self.button("Keep this result", KEEP_RESULT))
        else:
            controls += self.menus(turn)
            controls += [self.button(label, action) for action, label in self.options(turn).items()]
        controls += self.effect_buttons(turn)
        controls += self.other_buttons(turn)
        controls += self.adjust_buttons(turn)
        return Card(
            self.title(turn),
            [*fiction_lines(self.roll.say), *self.lines(turn)],
            outcome=self.roll.outcome,
            sections=self.sections(turn),
            working=self.working(turn),
            tone=self.roll.tier.tone,
            controls=controls,
        )

    def open_picks(self, labels: dict[str, str], allowed: int) -> dict[str, str]:
        """The options that are not yet taken, while fewer than `allowed` have been."""
        if len(self.taken) >= allowed:
            return {}
        return {action: label for action, label in labels.items() if action not in self.taken}

    # Changing the roll

    def why_settled(self, turn: Turn) -> str:
        if self.can_change(turn):
            return ""
        return f"A pick has settled that roll. {bold('Undo')} takes the pick back."

    def effect_labels(self, turn: Turn) -> dict[str, str]:
        """After the outcome is settled, offer only the effects that depend on the outcome."""
        if self.can_change(turn):
            labels = self.roll.button_labels(turn)
            if self.gave:  # the hit can no longer become worse
                for action in self.roll.disadvantage_actions(turn):
                    del labels[action]
            return labels
        offers = self.roll.offers(turn)
        return {
            action: applicable.label
            for action, applicable in offers.items()
            if applicable.effect.depends_on_result
        }

    def press(self, turn: Turn, action: str) -> None:
        earlier = self.roll.tier
        super().press(turn, action)
        self._reconsider(turn, earlier)

    def adjust(self, turn: Turn, way: str) -> None:
        earlier = self.roll.tier
        super().adjust(turn, way)
        self._reconsider(turn, earlier)

    def _reconsider(self, turn: Turn, earlier: Tier) -> None:
        """After a change to the roll, refuse an outcome that cannot be lowered, or settle the new outcome."""
        self.roll.require_no_worse_than(earlier, has_given=self.gave or bool(self.taken))
        if self.roll.tier is not earlier or self.outcome_waits:
            self._settle_outcome(turn)

    def answer_other(self, turn: Turn, answer: Answer) -> None:
        if answer.action == NO_XP:
            self.roll.decline_xp(turn)
            return
        if answer.action == KEEP_RESULT:
            self._settle_outcome(turn, may_wait=False)
            return
        self.taken.append(answer.action)
        results = self.choose(turn, answer)
        self.roll.record(Picked(action=answer.action, results=list(results)))


class CostlyMove(RolledMove, Owed):
    """A move whose picks are costs, which stay owed however much time passes."""

    def why_lapsed(self, turn: Turn) -> str:
        if self.options(turn):
            return ""
        return super().why_lapsed(turn)

    def show(self, turn: Turn) -> Card:
        card = super().show(turn)
        if self.options(turn):
            card.footer = self.dated("Owed until it is picked")
        return card
