"""Any move by name, for a character or an ordered follower."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from bot.core.card import Blank, Card, Form, Reply
from bot.core.fields import means_nothing
from bot.core.prompt import Answer, Personal
from bot.core.refusal import Refusal
from bot.core.text import code, dotted
from bot.core.turn import Turn
from bot.games.stonetop.characters import followers
from bot.games.stonetop.combat import damage, death, fighting, health
from bot.games.stonetop.content.entries import Move
from bot.games.stonetop.content.feature import Feature
from bot.games.stonetop.expedition.camp import make_camp
from bot.games.stonetop.expedition.course import chart
from bot.games.stonetop.expedition.forage import Forage
from bot.games.stonetop.expedition.homecoming import come_home
from bot.games.stonetop.expedition.requisition import requisition
from bot.games.stonetop.expedition.struggle import join_struggle, struggle
from bot.games.stonetop.gear.have_what_you_need import have
from bot.games.stonetop.gear.outfit_panel import open_panel
from bot.games.stonetop.members import pinned
from bot.games.stonetop.moves import advancement, social
from bot.games.stonetop.moves.registry import find_move, move_called
from bot.games.stonetop.moves.rolled_move import RolledMove
from bot.games.stonetop.moves.rolls import How, terms
from bot.games.stonetop.playbook_moves import move_card
from bot.games.stonetop.playbook_moves.rolled import PlaybookMove
from bot.games.stonetop.state import STATS, Follower, Hero, Sheet
from bot.games.stonetop.steading import homefront
from bot.games.stonetop.steading.improvements import moves as improvement_moves
from bot.games.stonetop.steading.plans import make_a_plan
from bot.games.stonetop.steading.projects import PullTogether
from bot.games.stonetop.steading.seasons import seasons_change
from bot.games.stonetop.steading.stats import meet_with_disaster
from bot.games.stonetop.steading.trade import trade
from bot.games.stonetop.steading_state import Steading


def _order_as_told(turn: Turn, who: Sheet | None, how: How, follower: str, move: str, fits: str) -> Reply:
    how.fits, how.leader = None if means_nothing(fits) else fits, who.name if isinstance(who, Hero) else None
    return order(turn, followers.find_follower(turn, follower), move, how)


@dataclass(frozen=True)
class Rule:
    """How a move is made, where it is more than a plain roll."""

    roll: type[RolledMove] = RolledMove
    make: Callable[..., Reply] | None = None  # in place of a roll: takes the turn, sheet, `How` and answers
    asks: Sequence[str] = ()  # what it has to be told first
    shared: bool = False  # the whole table's: it is given a sheet only if one was named
    gm_alone: bool = False  # a GM can make it with no character
    orderable: bool = False  # something to tell a follower to do, though it rolls no stat


RULES = {
    "clash": Rule(fighting.Clash),
    "let-fly": Rule(fighting.LetFly),
    "defend": Rule(fighting.Defend),
    "seek-insight": Rule(social.SeekInsight),
    "interfere": Rule(social.Interfere),
    "persuade-a-pc": Rule(social.Persuade),
    "aid": Rule(make=social.aid, orderable=True),
    "deaths-door": Rule(death.DeathsDoor),
    "loyal-to-the-end": Rule(death.LoyalToTheEnd),
    "die-of-fate": Rule(make=damage.die_of_fate, shared=True),
    "end-of-session": Rule(make=lambda turn, who, how: advancement.end_of_session(turn), shared=True),
    # Followers
    "order-followers": Rule(
        make=_order_as_told,
        asks=["Which follower?", "Which move do they make?", "A tag or move that fits, or “none”"],
        gm_alone=True,
    ),
    "strengthen-your-bond": Rule(
        make=lambda turn, who, how, name: followers.pay(turn, followers.find_follower(turn, name)),
        asks=["Whose cost do you pay?"],
        gm_alone=True,
    ),
    # Expeditions
    "chart-a-course": Rule(
        make=lambda turn, who, how, place: chart(turn, place), asks=["Where to?"], gm_alone=True
    ),
    "outfit": Rule(make=lambda turn, who, how: open_panel(turn, who), orderable=True),
    "requisition": Rule(make=requisition, asks=["Which assets?"]),
    "have-what-you-need": Rule(
        make=lambda turn, who, how, item: have(turn, who, item),
        asks=["What did you have all along?"],
        orderable=True,
    ),
    "recover": Rule(make=lambda turn, who, how: health.recover(turn, who, member=how.member), orderable=True),
    "struggle-as-one": Rule(make=join_struggle),
    "forage": Rule(Forage),
    "make-camp": Rule(make=lambda turn, who, how: make_camp(turn, _group(turn, who)), shared=True),
    "return-triumphant": Rule(
        make=lambda turn, who, how: come_home(turn, _group(turn, who), triumphant=True), shared=True
    ),
    # The homefront
    "bolster": Rule(make=advancement.bolster),
    "convalesce": Rule(make=health.convalesce),
    "level-up": Rule(make=advancement.level_up),
    "deploy": Rule(homefront.Deploy),
    "muster": Rule(homefront.Muster),
    "pull-together": Rule(PullTogether),
    "trade-and-barter": Rule(make=trade, asks=["What do you want to buy?"]),
    "meet-with-disaster": Rule(make=lambda turn, who, how: meet_with_disaster(turn), shared=True),
    "seasons-change": Rule(make=lambda turn, who, how: seasons_change(turn, None, who, how), shared=True),
    "make-a-plan": Rule(
        make=lambda turn, who, how, goal: make_a_plan(turn, goal), asks=["What is the goal?"], gm_alone=True
    ),
    # Given by improvements
    "aurochs-hunt": Rule(improvement_moves.AurochsHunt),
    "heroic-reputation": Rule(improvement_moves.HeroicReputation),
    "news-at-the-inn": Rule(improvement_moves.InnNews),
    "gather-at-the-inn": Rule(make=improvement_moves.gather, shared=True),
}
ROLLS: list[type[RolledMove]] = [*dict.fromkeys(rule.roll for rule in RULES.values()), PlaybookMove]


def rule_of(move: Move) -> Rule:
    if move.id in RULES:
        return RULES[move.id]
    if isinstance(move, Feature):
        return Rule(make=lambda turn, who, how: move_card.make(turn, who, move, how))
    if move.stat:
        return Rule()
    lines = [move.about, *(f"• {question}" for question in (*move.questions, *move.choices))]
    return Rule(make=lambda turn, who, how: Card(move.name, lines), shared=True)


def is_orderable(move: Move) -> bool:
    return move.stat in (*STATS, "any", "none") or rule_of(move).orderable


def _group(turn: Turn, who: Sheet | None) -> str:
    return turn.group(who.group if who else None)


def whose_moves(turn: Turn, character: str | None) -> Sheet | None:
    return turn.any_character(Sheet, character) if character or turn.own(Sheet) else None


def move_by_name(turn: Turn, name: str, character: str | None, how: How) -> Reply:
    move = find_move(turn, name, whose_moves(turn, character), one_off=how.stat is not None)
    if isinstance(move, Feature) and how.stat and not move.stat:  # the table wants a roll for it
        move = move_called(turn, move.name)
    if move.id == "struggle-as-one" and character is None and not turn.own(Hero):
        return struggle(turn, turn.group(None), how)
    rule = rule_of(move)
    needs_sheet = not (rule.shared or (rule.gm_alone and turn.is_gm and not turn.own(Sheet)))
    who = turn.controlled_character(Sheet, character) if needs_sheet or character else None
    return make_move(turn, who, move, how)


def seasons_move(turn: Turn, argument: str) -> Reply:
    """A move from the season's card, for whoever presses."""
    began, _, name = argument.partition(":")
    if began != str(turn.campaign.one(Steading).season_began):
        raise Refusal(f"That was another season's. For this one, use {code(f'/move name:{name}')}.")
    return move_by_name(turn, name, None, How())


def order(turn: Turn, follower: Follower, name: str, how: How) -> Reply:
    """Order Followers: they make the move, with their tags in place of a stat."""
    move = find_move(turn, name, follower)
    if move.name in follower.moves and not how.fits:
        how.fits = move.name
    terms(turn, follower, move, how)  # refuses a tag that they lack, even where nothing is rolled yet
    reply = make_move(turn, follower, move, how)
    traits = [*follower.tags, *follower.moves]
    if isinstance(reply, Card) and traits and not how.fits and move.stat in (*STATS, "any"):
        reply.footer = f"The fits option adds +1 for one of: {', '.join(traits)}."
    return reply


def make_move(turn: Turn, who: Sheet | None, move: Move, how: How) -> Reply:
    rule = rule_of(move)
    if rule.asks or (not rule.make and move.stat == "any" and not how.stat and isinstance(who, Hero)):
        how.member = pinned(who, how.member) if who else None
        asking = Asking(move=move.name, how=how, characters=[who.id] if who else [])
        asking.slot = f"stonetop.asking:{who.id if who else turn.actor.id}"
        asking.open(turn)
        return asking.blank_form(turn, "told") if rule.asks else asking.show(turn)
    if rule.make:
        return rule.make(turn, who, how)
    assert who
    return rule.roll.make(turn, who, move, how)


class Asking(Personal):
    """A move that waits for its stat, or for the name of something."""

    kind = "stonetop.asking"
    draft = True

    move: str
    how: How

    def _mover(self, turn: Turn) -> Sheet | None:
        return turn.campaign.find(Sheet, self.characters[0]) if self.characters else None

    def _rule(self, turn: Turn) -> Rule:
        return rule_of(move_called(turn, self.move))

    def blank_form(self, turn: Turn, action: str) -> Form:
        questions = self._rule(turn).asks
        return self.form(
            self.move,
            action,
            [Blank(str(at), asks, required=True, most=100) for at, asks in enumerate(questions)],
        )

    def show(self, turn: Turn) -> Card:
        who = self._mover(turn)
        if self._rule(turn).asks or not isinstance(who, Hero):
            buttons = [self.button("Make the move", "ask")]
        else:
            buttons = [self.button(f"{stat} {value:+d}", stat) for stat, value in who.stats.items()]
        return Card(
            dotted(self.move, who.name if who else ""),
            [move_called(turn, self.move).about],
            controls=[*buttons],
            private=True,
        )

    def answer(self, turn: Turn, answer: Answer) -> Reply:
        if answer.action == "ask":
            return self.blank_form(turn, "told")
        who = self._mover(turn)
        self.close(turn)
        if (rule := self._rule(turn)).make:
            return rule.make(turn, who, self.how, *(answer.typed[str(at)] for at in range(len(rule.asks))))
        return make_move(
            turn, who, move_called(turn, self.move), self.how.model_copy(update={"stat": answer.action})
        )
