"""Making a character."""

from bot.core.card import Card, Tone
from bot.core.refusal import Refusal
from bot.core.requests import NewCharacter
from bot.core.text import dotted, listing, tidy
from bot.core.turn import Turn
from bot.games.other.sheet import stats_and_figures
from bot.games.other.state import Adventurer, HouseRules, Score
from bot.games.other.typed_stats import ARMOR, HP, read_scores


def create(turn: Turn, new: NewCharacter) -> Card:
    rules = turn.campaign.one(HouseRules)
    scores = {}
    if new.stats is not None:
        scores = read_scores(new.stats, rules)
    hp = scores.pop(HP, Score(name=HP))
    armor = scores.pop(ARMOR, Score(name=ARMOR))
    if hp.value < 0 or armor.value < 0:
        raise Refusal("HP and armor cannot be below 0.")

    who = Adventurer(
        name=new.name,
        owner=new.owner,
        archetype=tidy(new.archetype, "An archetype"),
        hp=hp,
        armor=armor.value,
        stats=list(scores.values()),
    )
    turn.enlist(who)
    return Card(
        dotted("New character", who.name, who.archetype),
        stats_and_figures(turn, who),
        footer=_next_step(who, rules),
        tone=Tone.GOOD,
    )


def _next_step(who: Adventurer, rules: HouseRules) -> str:
    given = [stat.name for stat in who.stats]
    missing = [name for name in rules.stats if name not in given]
    if not who.has_hp_set:
        missing.append(HP)
    if missing:
        return f"/character set fills in {listing(missing)}."
    return "/item add gives them gear."
