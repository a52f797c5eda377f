"""Making any move by its name, for a character or for a follower who is given an order."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field

from bot.common.fiction import add_fiction, is_too_long_for_a_card
from bot.core.card import Blank, Card, Form, Reply
from bot.core.prompt import Answer, Personal
from bot.core.refusal import Refusal
from bot.core.text import code, dotted
from bot.core.turn import Turn
from bot.games.stonetop.content.entries import Move
from bot.games.stonetop.content.feature import Feature
from bot.games.stonetop.members import bodies_in_play, member_numbers
from bot.games.stonetop.move_options import MoveOptions
from bot.games.stonetop.moves.playbook_card import make_playbook_move
from bot.games.stonetop.moves.registry import find_move, move_called
from bot.games.stonetop.moves.roll_modifiers import gather_modifiers
from bot.games.stonetop.moves.rolled_move import RolledMove
from bot.games.stonetop.state import STATS, Follower, Hero, Sheet
from bot.games.stonetop.steading_state import Steading

_LONGEST_ANSWER = 100


@dataclass(frozen=True)
class MoveRule:
    """How a move is made, where that is more than a plain roll."""

    roll: type[RolledMove] = RolledMove
    # Called in place of a roll, with the turn, the sheet, the `MoveOptions` and an answer for each question.
    make: Callable[..., Reply] | None = None
    questions: Sequence[str] = ()  # asked in a form before the move is made
    # The whole table makes the move, so `make` is given a sheet only if the command named a character.
    needs_no_character: bool = False
    gm_needs_no_character: bool = False  # a player needs a character for the move, but a GM does not
    without_a_hero: Callable[[Turn, MoveOptions], Reply] | None = None  # for someone who has no character
    is_orderable: bool = False  # a follower can be told to make the move, though the move rolls no stat
    takes_member: bool = False  # `make` can be for only some members of a group, as any roll can
    keeps_fiction: bool = False  # `make` puts the `say` option on the move's card, as any roll does


@dataclass(frozen=True)
class MoveRules:
    """The rules by move id. Some are in packages that build on this package, so the game hands them over."""

    by_id: Mapping[str, MoveRule] = field(default_factory=dict)  # empty in another game's campaign


def rule_of(turn: Turn, move: Move) -> MoveRule:
    """A move's own rule, or else the general rule for a playbook's move, a plain roll or a move to read."""
    rules = turn.game.part(MoveRules).by_id
    if move.id in rules:
        return rules[move.id]
    if isinstance(move, Feature):
        return MoveRule(
            make=lambda turn, who, options: make_playbook_move(turn, who, move, options), keeps_fiction=True
        )
    if move.stat:
        return MoveRule()
    return MoveRule(make=lambda turn, who, options: _explain(move), needs_no_character=True)


def _explain(move: Move) -> Card:
    """The card of a move that has nothing to roll or to count."""
    return Card(move.name, [move.about, *(f"• {text}" for text in (*move.questions, *move.choices))])


def is_orderable(turn: Turn, move: Move) -> bool:
    return move.stat in (*STATS, "any", "none") or rule_of(turn, move).is_orderable


def whose_moves(turn: Turn, character: str | None) -> Sheet | None:
    """The sheet that is named, or else the actor's active character, or else None."""
    if character or turn.own(Sheet):
        return turn.any_character(Sheet, character)
    return None


def move_by_name(turn: Turn, name: str, character: str | None, options: MoveOptions) -> Reply:
    """`/move`. With a stat, any name will do, and even a move that has no roll is rolled."""
    move = find_move(turn, name, whose_moves(turn, character), one_off=options.stat is not None)
    if isinstance(move, Feature) and options.stat and not move.stat:
        move = move_called(turn, move.name)
    rule = rule_of(turn, move)
    if rule.without_a_hero and character is None and not turn.own(Hero):
        reply = rule.without_a_hero(turn, options.without_fiction())
        add_fiction(reply, options.say)
        return reply

    gm_acts_without_character = rule.gm_needs_no_character and turn.is_gm and not turn.own(Sheet)
    who = None
    if character or not (rule.needs_no_character or gm_acts_without_character):
        who = turn.controlled_character(Sheet, character)
    # A move that asks its questions in a form keeps the fiction until the form is filled in.
    if is_too_long_for_a_card(options.say) and not rule.questions:
        reply = make_move(turn, who, move, options.without_fiction())
        add_fiction(reply, options.say)
        return reply
    return make_move(turn, who, move, options)


def seasons_move(turn: Turn, argument: str) -> Reply:
    """A move from a button on the season's card, made by whoever presses.

    The button's `argument` is the campaign's clock when its season began, a colon, and the move's name.
    """
    season_began, _, name = argument.partition(":")
    if season_began != str(turn.campaign.one(Steading).season_began):
        raise Refusal(f"That was another season's. For this one, use {code(f'/move name:{name}')}.")
    return move_by_name(turn, name, None, MoveOptions())


def order(turn: Turn, follower: Follower, name: str, options: MoveOptions) -> Reply:
    """Order Followers: the follower makes the move, with its tags in place of a stat."""
    move = find_move(turn, name, follower)
    # If the move is among the follower's own moves, then that move is what fits, and gives the +1.
    if move.name in follower.moves and not options.fits:
        options.fits = move.name
    gather_modifiers(turn, follower, move, options)  # refuses an unknown tag, even if nothing is rolled yet
    reply = make_move(turn, follower, move, options)
    traits = [*follower.tags, *follower.moves]
    if isinstance(reply, Card) and traits and not options.fits and move.stat in (*STATS, "any"):
        reply.hint = f"A tag or move that suits the task adds +1. Name it in {code('fits')}."
    return reply


def make_move(turn: Turn, who: Sheet | None, move: Move, options: MoveOptions) -> Reply:
    rule = rule_of(turn, move)
    _check_member(who, move, rule, options.member)
    if rule.questions:
        return _ask(turn, who, move, options).blank_form(turn, "told")
    if rule.make:
        return _make_by_rule(turn, who, rule, options)
    if move.stat == "any" and not options.stat and isinstance(who, Hero):
        return _ask(turn, who, move, options).show(turn)
    assert who
    return rule.roll.make(turn, who, move, options)


def _make_by_rule(
    turn: Turn, who: Sheet | None, rule: MoveRule, options: MoveOptions, *answers: str
) -> Reply:
    """Call a rule's `make`, and see that the table is shown the player's line of fiction."""
    assert rule.make
    if rule.keeps_fiction:
        return rule.make(turn, who, options, *answers)
    reply = rule.make(turn, who, options.without_fiction(), *answers)
    add_fiction(reply, options.say)
    return reply


def _check_member(who: Sheet | None, move: Move, rule: MoveRule, member: str | None) -> None:
    """Refuse a `member` option that the move would otherwise ignore."""
    if member is None:
        return
    if who is not None and len(bodies_in_play(who, member)) == who.heads:  # that is the whole sheet
        return
    if who is None or (rule.make and not rule.takes_member):
        raise Refusal(f"A group makes {move.name} as one, so leave out {code('member')}.")


def _ask(turn: Turn, who: Sheet | None, move: Move, options: MoveOptions) -> "MoveQuestion":
    question = MoveQuestion(move=move.name, how=options)
    if who:
        question.how.member = member_numbers(who, options.member)
        question.characters = [who.id]
        question.slot = f"stonetop.asking:{who.id}"
    else:
        question.how.member = None
        question.slot = f"stonetop.asking:{turn.actor.id}"
    return question.open(turn)


class MoveQuestion(Personal):
    """A move that waits to be told its stat, or the answers to its rule's questions."""

    kind = "stonetop.asking"
    version = 2
    draft = True

    move: str  # the move's name
    how: MoveOptions  # the options that the command gave

    def _mover(self, turn: Turn) -> Sheet | None:
        if not self.characters:
            return None
        return turn.campaign.find(Sheet, self.character_id)

    def _rule(self, turn: Turn) -> MoveRule:
        return rule_of(turn, move_called(turn, self.move))

    def blank_form(self, turn: Turn, action: str) -> Form:
        blanks = []
        for index, question in enumerate(self._rule(turn).questions):
            blanks.append(Blank(str(index), question, required=True, most=_LONGEST_ANSWER))
        return self.form(self.move, action, blanks)

    def show(self, turn: Turn) -> Card:
        mover = self._mover(turn)
        card = Card(self.move, [move_called(turn, self.move).about], private=True)
        if mover:
            card.title = dotted(self.move, mover.name)
        if isinstance(mover, Hero) and not self._rule(turn).questions:
            card.controls += [self.button(f"{stat} {value:+d}", stat) for stat, value in mover.stats.items()]
        else:
            card.controls.append(self.button("Make the move", "ask"))
        return card

    def answer(self, turn: Turn, answer: Answer) -> Reply:
        if answer.action == "ask":
            return self.blank_form(turn, "told")
        mover = self._mover(turn)
        rule = self._rule(turn)
        self.close(turn)
        if rule.make:
            answers = [answer.typed[str(index)] for index in range(len(rule.questions))]
            return _make_by_rule(turn, mover, rule, self.how, *answers)
        # With no questions to answer, the button that was pressed is a stat's.
        with_stat = self.how.model_copy(update={"stat": answer.action})
        return make_move(turn, mover, move_called(turn, self.move), with_stat)
