"""The rule for each move that is more than a plain roll, by the move's id.

A rule has either `roll`, the prompt class that rolls the move, or `make`, a function that is called in place
of a roll. `MoveRule` explains the other fields.
"""

from bot.core.card import Reply
from bot.core.fields import means_nothing
from bot.core.turn import Turn
from bot.games.stonetop.characters import followers
from bot.games.stonetop.expedition.camp import make_camp
from bot.games.stonetop.expedition.course import chart
from bot.games.stonetop.expedition.forage import Forage
from bot.games.stonetop.expedition.homecoming import come_home
from bot.games.stonetop.expedition.requisition import requisition
from bot.games.stonetop.expedition.struggle import join_struggle, struggle
from bot.games.stonetop.gear.have_what_you_need import have
from bot.games.stonetop.gear.outfit_panel import open_panel
from bot.games.stonetop.move_options import MoveOptions
from bot.games.stonetop.moves import advancement, attacks, death, social
from bot.games.stonetop.moves.any_move import MoveRule, order
from bot.games.stonetop.moves.arcanum_roll import ArcanumRoll
from bot.games.stonetop.moves.defend import Defend
from bot.games.stonetop.moves.end_of_session import end_of_session
from bot.games.stonetop.moves.fate import die_of_fate
from bot.games.stonetop.moves.playbook_roll import PlaybookRoll
from bot.games.stonetop.moves.recover import convalesce, recover
from bot.games.stonetop.moves.rolled_move import RolledMove
from bot.games.stonetop.state import Hero, Sheet
from bot.games.stonetop.steading import homefront
from bot.games.stonetop.steading.improvements import moves as improvement_moves
from bot.games.stonetop.steading.plans import make_a_plan
from bot.games.stonetop.steading.projects import PullTogether
from bot.games.stonetop.steading.season_question import ask_or_change_season
from bot.games.stonetop.steading.stats import meet_with_disaster
from bot.games.stonetop.steading.trade import trade


def _order_from_form(
    turn: Turn, who: Sheet | None, options: MoveOptions, follower: str, move: str, fits: str
) -> Reply:
    """Order Followers, with the three answers that were typed in the move's form."""
    options.fits = None
    if not means_nothing(fits):
        options.fits = fits
    options.leader = None
    if isinstance(who, Hero):
        options.leader = who.name
    return order(turn, followers.find_follower(turn, follower), move, options)


def _group_of(turn: Turn, who: Sheet | None) -> str:
    """The group that a party's move is for: the sheet's group or, with no sheet, the actor's group."""
    if who is None:
        return turn.group(None)
    return turn.group(who.group)


RULES = {
    "clash": MoveRule(roll=attacks.Clash),
    "let-fly": MoveRule(roll=attacks.LetFly),
    "defend": MoveRule(roll=Defend),
    "seek-insight": MoveRule(roll=social.SeekInsight),
    "interfere": MoveRule(roll=social.Interfere),
    "persuade-a-pc": MoveRule(roll=social.Persuade),
    "aid": MoveRule(make=social.aid, takes_member=True, is_orderable=True),
    "deaths-door": MoveRule(roll=death.DeathsDoor),
    "loyal-to-the-end": MoveRule(roll=death.LoyalToTheEnd),
    "die-of-fate": MoveRule(make=die_of_fate, needs_no_character=True),
    "end-of-session": MoveRule(make=lambda turn, who, options: end_of_session(turn), needs_no_character=True),
    # Followers
    "order-followers": MoveRule(
        make=_order_from_form,
        questions=["Which follower?", "Which move do they make?", "A tag or move that fits, or “none”"],
        keeps_fiction=True,
        gm_needs_no_character=True,
    ),
    "strengthen-your-bond": MoveRule(
        make=lambda turn, who, options, name: followers.pay(turn, followers.find_follower(turn, name)),
        questions=["Whose cost do you pay?"],
        gm_needs_no_character=True,
    ),
    # Expeditions
    "chart-a-course": MoveRule(
        make=lambda turn, who, options, place: chart(turn, place),
        questions=["Where to?"],
        gm_needs_no_character=True,
    ),
    "outfit": MoveRule(make=lambda turn, who, options: open_panel(turn, who), is_orderable=True),
    "requisition": MoveRule(make=requisition, questions=["Which assets?"]),
    "have-what-you-need": MoveRule(
        make=lambda turn, who, options, item: have(turn, who, item, member=options.member),
        questions=["What did you have all along?"],
        takes_member=True,
        is_orderable=True,
    ),
    "recover": MoveRule(
        make=lambda turn, who, options: recover(turn, who, member=options.member),
        takes_member=True,
        is_orderable=True,
    ),
    "struggle-as-one": MoveRule(
        make=join_struggle,
        takes_member=True,
        without_a_hero=lambda turn, options: struggle(turn, turn.group(None), options),
    ),
    "forage": MoveRule(roll=Forage),
    "make-camp": MoveRule(
        make=lambda turn, who, options: make_camp(turn, _group_of(turn, who)), needs_no_character=True
    ),
    "return-triumphant": MoveRule(
        make=lambda turn, who, options: come_home(turn, _group_of(turn, who), triumphant=True),
        needs_no_character=True,
    ),
    # The homefront
    "bolster": MoveRule(make=advancement.bolster),
    "convalesce": MoveRule(make=convalesce),
    "level-up": MoveRule(make=advancement.level_up),
    "deploy": MoveRule(roll=homefront.Deploy),
    "muster": MoveRule(roll=homefront.Muster),
    "pull-together": MoveRule(roll=PullTogether),
    "trade-and-barter": MoveRule(make=trade, questions=["What do you want to buy?"]),
    "meet-with-disaster": MoveRule(
        make=lambda turn, who, options: meet_with_disaster(turn), needs_no_character=True
    ),
    "seasons-change": MoveRule(
        make=lambda turn, who, options: ask_or_change_season(turn, to=None, who=who, options=options),
        needs_no_character=True,
    ),
    "make-a-plan": MoveRule(
        make=lambda turn, who, options, goal: make_a_plan(turn, goal),
        questions=["What is the goal?"],
        gm_needs_no_character=True,
    ),
    # Given by improvements
    "aurochs-hunt": MoveRule(roll=improvement_moves.AurochsHunt),
    "heroic-reputation": MoveRule(roll=improvement_moves.HeroicReputation),
    "news-at-the-inn": MoveRule(roll=improvement_moves.InnNews),
    "gather-at-the-inn": MoveRule(make=improvement_moves.gather, needs_no_character=True),
}

# The prompts of all these rolls, for the game's list of documents.
ROLLS: list[type[RolledMove]] = [
    *dict.fromkeys(rule.roll for rule in RULES.values()),
    PlaybookRoll,
    ArcanumRoll,
]
