"""What an undo did, in the game's words: the facts about each document, compared before and after."""

from collections.abc import Collection, Iterable, Sequence
from typing import NamedTuple

from bot.common import campaigns, characters, counters
from bot.common.fights import fight_card
from bot.common.fights.state import Fight
from bot.common.undo.item_changes import SeenItem, item_changes, seen_items
from bot.core.documents import Character, Document, Facts, Named, Setup
from bot.core.fields import facts_of
from bot.core.game_parts import Gear, Sheets
from bot.core.items import Carrier
from bot.core.prompt import Prompt
from bot.core.text import bold, change, channel, clip, dotted, role, user
from bot.core.turn import Turn

_MOST_CHANGES_SHOWN = 12  # for one document
_LONGEST_VALUE = 60  # characters


class Snapshot(NamedTuple):
    """What can be said of one document at one moment."""

    heading: str  # the document's name; empty for a document that has no name, such as the fight
    facts: Facts
    items: list[SeenItem]
    summed_kinds: Collection[str]  # the kinds of item whose uses are totalled among the facts


def take_snapshots(turn: Turn, keys: Iterable[str], *, secrets: bool) -> dict[str, Snapshot]:
    """A snapshot of each document with one of these ids, by id.

    Prompts are left out, and so are secret documents unless `secrets` says that only a GM will read the card.
    """
    summed_kinds = turn.game.part(Gear).summed_kinds
    snapshots = {}
    for key in keys:
        document = turn.campaign.find(Document, key)
        if document is None or isinstance(document, Prompt):
            continue
        if document.secret and not secrets:
            continue
        heading = ""
        if isinstance(document, Named):
            heading = document.name
        items = []
        if isinstance(document, Carrier):
            items = seen_items(document, summed_kinds)
        snapshots[key] = Snapshot(heading, _facts(turn, document, secrets=secrets), items, summed_kinds)
    return snapshots


# Comparing snapshots


def differences(was: dict[str, Snapshot], now: dict[str, Snapshot]) -> list[str]:
    """A line for each document that went, came back or changed between two sets of snapshots."""
    lines = _comings_and_goings(was, now)
    for key, new in now.items():
        if key not in was:
            continue
        old = was[key]
        changes = _fact_changes(old.facts, new.facts) + item_changes(old.items, new.items, new.summed_kinds)
        if changes:
            lines.append(_changes_line(new.heading, changes))
    return lines


def _comings_and_goings(was: dict[str, Snapshot], now: dict[str, Snapshot]) -> list[str]:
    gone = [snapshot.heading for key, snapshot in was.items() if key not in now and snapshot.heading]
    back = [snapshot.heading for key, snapshot in now.items() if key not in was and snapshot.heading]
    lines = [f"{bold(name)} is gone." for name in gone if name not in back]
    for name in back:
        if name in gone:  # One document has replaced another of the same name, as a re-imported table does.
            lines.append(f"{bold(name)} is as it was.")
        else:
            lines.append(f"{bold(name)} is back.")
    return lines


def _changes_line(heading: str, changes: list[str]) -> str:
    shown = changes[:_MOST_CHANGES_SHOWN]
    if len(changes) > len(shown):
        shown.append(f"and {len(changes) - len(shown)} more")
    if heading:
        return f"{bold(heading)}: {dotted(*shown)}"
    return dotted(*shown)


def _fact_changes(was: Facts, now: Facts) -> list[str]:
    changes = []
    for label in {**now, **was}:  # each label that either side has, once
        old, new = was.get(label), now.get(label)
        if old == new:
            continue
        if isinstance(label, tuple):  # A label such as ("Lamp", "hours") is a detail of a thing.
            if old is None or new is None:  # A detail is not mentioned when the whole thing comes or goes.
                continue
            label = " ".join(label).strip()
        if isinstance(old, list) or isinstance(new, list):
            changes.append(_list_change(label, old or [], new or []))
        else:
            changes.append(_value_change(label, old or "none", new or "none"))
    return changes


def _list_change(label: str, old: Sequence[str], new: Sequence[str]) -> str:
    """A phrase such as `Moves +Pack Horse, −Stalker`."""
    added = [f"+{clip(entry, _LONGEST_VALUE)}" for entry in new if entry not in old]
    removed = [f"−{clip(entry, _LONGEST_VALUE)}" for entry in old if entry not in new]
    if not added and not removed:  # Only the order or the repeats differ.
        return f"{label} as they were".strip()
    return f"{label} {', '.join(added + removed)}".strip()


def _value_change(label: str, old: str, new: str) -> str:
    """A phrase such as `HP 5/18 → 14/18`."""
    old, new = clip(old, _LONGEST_VALUE), clip(new, _LONGEST_VALUE)
    if old == new:  # The values differ only in the part that was cut off.
        return f"{label} as before".strip()
    return change(label, old, new).strip()


# The facts about each sort of document


def _facts(turn: Turn, document: Document, *, secrets: bool) -> Facts:
    own_facts = document.facts(secrets=secrets)
    if isinstance(document, Fight):
        return {**own_facts, **fight_card.order_facts(turn)}
    if own_facts:
        return own_facts
    if isinstance(document, Setup):
        return _setup_facts(turn, document)
    if isinstance(document, Character):
        return _character_facts(turn, document)
    facts_in_game = turn.game.part(Sheets).facts
    if facts_in_game is None:
        return {}
    return facts_in_game(turn, document)


def _setup_facts(turn: Turn, setup: Setup) -> Facts:
    return {
        **facts_of(campaigns.shared_settings(turn)),
        "GMs": [*map(user, setup.gms), *map(role, setup.gm_roles)],
        "Channels": [*map(channel, setup.channels)],
    }


def _character_facts(turn: Turn, character: Character) -> Facts:
    facts = dict(_game_facts_of_sheet(turn, character))
    facts.update(facts_of(characters.shared_fields(turn, character)))
    for name, counter in counters.held(turn, character).items():
        facts[name] = counter.figure

    facts["Group"] = character.group
    facts["Player"] = ""
    if character.owner and not character.follower:
        facts["Player"] = user(character.owner)
    facts["Active character"] = "no"
    if _was_chosen_last(turn, character):
        facts["Active character"] = "yes"
    return facts


def _game_facts_of_sheet(turn: Turn, character: Character) -> Facts:
    """The game's own facts about a sheet. A game that gives no facts is described by its sheet's fields."""
    sheets = turn.game.part(Sheets)
    if sheets.facts:
        return sheets.facts(turn, character)
    return facts_of(sheets.fields(turn, character))


def _was_chosen_last(turn: Turn, character: Character) -> bool:
    """Whether the character's player has switched to no other character since choosing this character."""
    owner = character.owner or 0  # Nobody has the id 0, so an unowned sheet is compared with no other sheet.
    owners_sheets = turn.campaign.having(Character, "owner", owner)
    return all(other.chosen <= character.chosen for other in owners_sheets if not other.follower)
