"""Stonetop's documents in its own words, for undo to say what it changed."""

from bot.core import names
from bot.core.documents import Document, Facts
from bot.core.fields import facts_of
from bot.core.turn import Turn
from bot.games.stonetop.characters.sheet_fields import sheet_fields
from bot.games.stonetop.gear import inventory as inv
from bot.games.stonetop.gear.load import load_figure
from bot.games.stonetop.state import DEBILITIES, Follower, Hero, Homebrew, HouseRules, Item, Sheet
from bot.games.stonetop.steading.steading_sheet import improvement_fields, steading_fields
from bot.games.stonetop.steading_state import STEADING_DEBILITIES, Steading

# These have a field each as well as a place in the list of debilities.
_SAID_TWICE = [name.capitalize() for name in (*DEBILITIES, *STEADING_DEBILITIES)]


def facts(turn: Turn, document: Document) -> Facts:
    found: dict[str | tuple[str, str], str | list[str]] = {}
    if isinstance(document, Sheet):
        found = {**_sheet(turn, document)}
    elif isinstance(document, Steading):
        found = facts_of(steading_fields(turn)) | {
            "Debilities": [*document.debilities],
            "Assets": [inv.counted(name, count) for name, count in document.assets.items()],
            "Resources": [*document.resources],
            "Fortifications": [*document.fortifications],
            "Improvements": [one.name for one in document.improvements],
        }
        for detail in improvement_fields(document):  # not told when its improvement comes or goes
            found[detail.name, ""] = found.pop(detail.name)
    elif isinstance(document, Homebrew):
        found = {
            "Words": [document.about, document.strong, document.weak, document.miss, *document.options],
            "Stat": document.stat,
            "XP on a miss": "yes" if document.xp else "no",
        }
    elif isinstance(document, HouseRules):
        found = {"Count advantage": "yes" if document.count_advantage else "no"}
    return {label: value for label, value in found.items() if label not in _SAID_TWICE}


def _sheet(turn: Turn, who: Sheet) -> Facts:
    found = facts_of(sheet_fields(turn, who))
    found |= {"HP": f"{who.hp}/{who.max_hp}", "Moves": [*who.moves]}
    if isinstance(who, Hero):
        found |= {"Debilities": [*who.debilities], "Wounds": [*who.wounds], "Used up": [*who.used_up]}
        found |= {"Moves": _numbered(who.moves), "Possessions": [*who.specials]}
        found.pop("Marks", None)
        found["Picks"] = _numbered([pick.name or "one left to enter by hand" for pick in who.picks])
    if isinstance(who, Follower):
        found["Tags"] = [*who.tags]
    if isinstance(who, Follower) and who.members:
        del found["HP"]
        found["Members"] = [member.name for member in who.active]
        for member in who.members:
            found[member.name, "status"] = member.status
            found[member.name, "Recovered"] = "yes" if member.recovered else "no"
            found |= _items(member.gear, f" ({member.name})")
            found[member.name, "HP"], found[member.name, "tags"] = f"{member.hp}/{who.max_hp}", [*member.tags]
    carried = [item for item in who.gear if item.name not in inv.FOODS]
    return {
        **found,
        **_items(carried, ""),
        **_items(who.possessions, " (not carried)"),
        "Load": load_figure(who),
    }


def _numbered(words: list[str]) -> list[str]:
    return list(names.numbered((word, word) for word in words))


def _items(items: list[Item], where: str) -> dict[str | tuple[str, str], str | list[str]]:
    found: dict[str | tuple[str, str], str | list[str]] = {}
    for name in dict.fromkeys(item.name for item in items):
        alike = [item for item in items if item.name == name]
        found[f"{name}{where}:"] = f"×{sum(item.count for item in alike)}"
        found[name + where, "load"] = ", ".join(dict.fromkeys(str(item.load) for item in alike))
        found[f"{name}{where}:", ""] = [trait for item in alike for trait in inv.traits(item)]
    return found
