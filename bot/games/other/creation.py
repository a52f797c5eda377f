"""Making a character."""

from bot.common.sheet_card import buttons_for
from bot.core.card import Card, Tone
from bot.core.requests import NewCharacter
from bot.core.text import code, dotted, listing, tidy
from bot.core.turn import Turn
from bot.games.other.filling_in import fill_in_button, put_on_sheet
from bot.games.other.sheet import stats_and_figures
from bot.games.other.state import Adventurer, HouseRules
from bot.games.other.typed_stats import HP, read_scores


def create(turn: Turn, new: NewCharacter) -> Card:
    rules = turn.campaign.one(HouseRules)
    who = Adventurer(name=new.name, owner=new.owner, archetype=tidy(new.archetype, "An archetype"))
    if new.stats is not None:
        put_on_sheet(who, read_scores(new.stats, rules))
    turn.enlist(who)

    card = Card(
        dotted("New character", who.name, who.archetype), stats_and_figures(turn, who), tone=Tone.GOOD
    )
    missing = _missing_scores(who, rules)
    if missing:
        card.footer = f"Still to fill in: {listing(missing)}."
        card.controls.append(fill_in_button(who))
    else:
        card.hint = f"{code('/item add')} gives a character gear."
    card.controls += buttons_for(turn, who)
    return card


def _missing_scores(who: Adventurer, rules: HouseRules) -> list[str]:
    """The names of the GM's stats that the sheet lacks, and HP if the sheet has none."""
    given = [stat.name for stat in who.stats]
    missing = [name for name in rules.stats if name not in given]
    if not who.has_hp_set:
        missing.append(HP)
    return missing
