"""Each Stonetop document as labelled values, such as `HP` and `9/18`.

Undo compares these values before and after, and its card lists the values that differ. Undo compares a
sheet's items itself, by their ids, so only the sums of an inventory are listed here.
"""

from bot.core import names
from bot.core.documents import Document, Facts, FactsDict
from bot.core.fields import facts_of
from bot.core.items import counted
from bot.core.turn import Turn
from bot.games.stonetop.arcana_state import OwnArcanum
from bot.games.stonetop.characters.playbooks.picks import has_marks
from bot.games.stonetop.characters.sheet_fields import sheet_fields
from bot.games.stonetop.characters.ties import ties_by_words
from bot.games.stonetop.characters.undead.fields import choice_fields
from bot.games.stonetop.gear.load import load_figure
from bot.games.stonetop.gear.undefined_marks import NOT_YET_CHOSEN, UNDEFINED_FIELDS, undefined_label
from bot.games.stonetop.state import DEBILITIES, Follower, Hero, Homebrew, HouseRules, Sheet
from bot.games.stonetop.steading.steading_sheet import improvement_fields, steading_fields
from bot.games.stonetop.steading_state import STEADING_DEBILITIES, Steading

# Each debility has a yes-or-no field. Those fields are left out, as the list of debilities says the same.
_DEBILITY_LABELS = [name.capitalize() for name in (*DEBILITIES, *STEADING_DEBILITIES)]


def facts(turn: Turn, document: Document) -> Facts:
    by_label: FactsDict = {}
    if isinstance(document, Sheet):
        by_label = _sheet_facts(turn, document)
    elif isinstance(document, Steading):
        by_label = _steading_facts(turn, document)
    elif isinstance(document, Homebrew):
        by_label = {
            "Words": [document.about, document.strong, document.weak, document.miss, *document.options],
            "Stat": document.stat,
            "XP on a miss": _yes_or_no(document.xp),
        }
    elif isinstance(document, OwnArcanum):
        by_label = {
            "Front": [document.about, document.figures, *document.steps],
            "Marks": str(document.marks),
            "Back": [document.move_name, document.move_about, document.strong, document.weak, document.miss],
            "Stat": document.stat,
            "Consequences": list(document.consequences),
        }
    elif isinstance(document, HouseRules):
        by_label = {"Count advantage": _yes_or_no(document.count_advantage)}
    return {label: value for label, value in by_label.items() if label not in _DEBILITY_LABELS}


def _steading_facts(turn: Turn, steading: Steading) -> FactsDict:
    by_label = facts_of(steading_fields(turn))
    by_label["Debilities"] = list(steading.debilities)
    by_label["Assets"] = [counted(name, count) for name, count in steading.assets.items()]
    by_label["Resources"] = list(steading.resources)
    by_label["Fortifications"] = list(steading.fortifications)
    by_label["Improvements"] = [improvement.name for improvement in steading.improvements]
    # A label in two parts marks a detail, which undo leaves out when the whole improvement comes or goes.
    # These fields need no second part, so that part is empty.
    for field in improvement_fields(steading):
        by_label[field.name, ""] = by_label.pop(field.name)
    return by_label


def _sheet_facts(turn: Turn, who: Sheet) -> FactsDict:
    by_label = facts_of(sheet_fields(turn, who))
    by_label["HP"] = f"{who.hp}/{who.max_hp}"
    for name in UNDEFINED_FIELDS:
        by_label[undefined_label(name)] = by_label.pop(name)
    by_label["Moves"] = list(who.moves)
    if isinstance(who, Hero):
        if has_marks(who):
            del by_label["Marks"]  # the marks of Potential for Greatness are listed under Picks
        # The insert's choices are details, which undo leaves out when the whole insert comes or goes.
        for field in choice_fields(turn, who):
            by_label[field.name, ""] = by_label.pop(field.name)
        by_label |= _hero_facts(who)
        by_label["Ties"] = list(ties_by_words(turn, who))
    if isinstance(who, Follower):
        by_label["Tags"] = list(who.tags)
        if who.members:
            del by_label["HP"]  # each member's HP is listed instead
            by_label |= _member_facts(who)
    by_label["Load"] = load_figure(turn, who)
    return by_label


def _hero_facts(hero: Hero) -> FactsDict:
    return {
        "Debilities": list(hero.debilities),
        "Wounds": list(hero.wounds),
        "Used up": list(hero.used_up),
        "Moves": _numbered(hero.moves),
        "Possessions": list(hero.specials),
        "Picks": _numbered([pick.name for pick in hero.picks]),
        "Answers settled by hand": str(len(hero.settled)),
    }


def _member_facts(group: Follower) -> FactsDict:
    by_label: FactsDict = {"Members": [member.name for member in group.active]}
    own_marks = []
    for member in group.members:
        by_label[member.name, "status"] = member.status
        by_label[member.name, "Recovered"] = _yes_or_no(member.recovered)
        by_label[member.name, "HP"] = f"{member.hp}/{group.max_hp}"
        by_label[member.name, "tags"] = list(member.tags)
        if member.undefined is not None:
            own_marks.append(f"{member.name} {member.undefined}")
        if member.undefined_small is not None:
            own_marks.append(f"{member.name} {member.undefined_small} small")
    by_label[f"Members' own marks {NOT_YET_CHOSEN}"] = ", ".join(own_marks) or "none"
    return by_label


def _numbered(words: list[str]) -> list[str]:
    """The words with any repeat told apart, as `Improved Stat` and `Improved Stat (2)`."""
    return list(names.numbered((word, word) for word in words))


def _yes_or_no(flag: bool) -> str:
    if flag:
        return "yes"
    return "no"
