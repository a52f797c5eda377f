"""Stonetop's documents in the game's own words, for undo to say what it changed.

Undo compares a sheet's items itself, by their ids, so only the sums of an inventory are listed here.
"""

from bot.core import names
from bot.core.documents import Document, Facts
from bot.core.fields import facts_of
from bot.core.items import counted
from bot.core.turn import Turn
from bot.games.stonetop.characters.sheet_fields import sheet_fields
from bot.games.stonetop.gear.load import load_figure
from bot.games.stonetop.state import DEBILITIES, Follower, Hero, Homebrew, HouseRules, Sheet
from bot.games.stonetop.steading.steading_sheet import improvement_fields, steading_fields
from bot.games.stonetop.steading_state import STEADING_DEBILITIES, Steading

_FactsByLabel = dict[str | tuple[str, str], str | list[str]]

# Each debility has a field of its own, as well as a place in the list of debilities.
_SAID_TWICE = [name.capitalize() for name in (*DEBILITIES, *STEADING_DEBILITIES)]


def facts(turn: Turn, document: Document) -> Facts:
    found: _FactsByLabel = {}
    if isinstance(document, Sheet):
        found = _sheet_facts(turn, document)
    elif isinstance(document, Steading):
        found = _steading_facts(turn, document)
    elif isinstance(document, Homebrew):
        found = {
            "Words": [document.about, document.strong, document.weak, document.miss, *document.options],
            "Stat": document.stat,
            "XP on a miss": _yes_or_no(document.xp),
        }
    elif isinstance(document, HouseRules):
        found = {"Count advantage": _yes_or_no(document.count_advantage)}
    return {label: value for label, value in found.items() if label not in _SAID_TWICE}


def _steading_facts(turn: Turn, steading: Steading) -> _FactsByLabel:
    found = facts_of(steading_fields(turn))
    found["Debilities"] = list(steading.debilities)
    found["Assets"] = [counted(name, count) for name, count in steading.assets.items()]
    found["Resources"] = list(steading.resources)
    found["Fortifications"] = list(steading.fortifications)
    found["Improvements"] = [improvement.name for improvement in steading.improvements]
    # A label in two parts is a detail, which undo leaves out when the whole improvement comes or goes.
    for field in improvement_fields(steading):
        found[field.name, ""] = found.pop(field.name)
    return found


def _sheet_facts(turn: Turn, who: Sheet) -> _FactsByLabel:
    found = facts_of(sheet_fields(turn, who))
    found["HP"] = f"{who.hp}/{who.max_hp}"
    found["Moves"] = list(who.moves)
    if isinstance(who, Hero):
        found.pop("Marks", None)
        found |= _hero_facts(who)
    if isinstance(who, Follower):
        found["Tags"] = list(who.tags)
        if who.members:
            del found["HP"]
            found |= _member_facts(who)
    found["Load"] = load_figure(turn, who)
    return found


def _hero_facts(hero: Hero) -> _FactsByLabel:
    return {
        "Debilities": list(hero.debilities),
        "Wounds": list(hero.wounds),
        "Used up": list(hero.used_up),
        "Moves": _numbered(hero.moves),
        "Possessions": list(hero.specials),
        "Picks": _numbered([pick.name for pick in hero.picks]),
        "Answers settled by hand": str(len(hero.settled)),
    }


def _member_facts(group: Follower) -> _FactsByLabel:
    found: _FactsByLabel = {"Members": [member.name for member in group.active]}
    for member in group.members:
        found[member.name, "status"] = member.status
        found[member.name, "Recovered"] = _yes_or_no(member.recovered)
        found[member.name, "HP"] = f"{member.hp}/{group.max_hp}"
        found[member.name, "tags"] = list(member.tags)
    return found


def _numbered(words: list[str]) -> list[str]:
    """The words with any repeat told apart, as `Improved Stat` and `Improved Stat (2)`."""
    return list(names.numbered((word, word) for word in words))


def _yes_or_no(flag: bool) -> str:
    if flag:
        return "yes"
    return "no"
