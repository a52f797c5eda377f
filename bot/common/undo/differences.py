"""What an undo did, in the game's words: the facts about each document, compared before and after."""

from collections.abc import Collection, Iterable, Iterator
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

_MOST_SHOWN, _LONGEST = 12, 60


class Glimpse(NamedTuple):
    heading: str  # empty for a part of the world that has no name
    facts: Facts
    items: list[SeenItem]
    summed_kinds: Collection[str]  # of item, whose uses are among the facts


def glimpse(turn: Turn, keys: Iterable[str], *, secrets: bool) -> dict[str, Glimpse]:
    """How the documents with these ids stand now, leaving out any that a card may not speak of."""
    summed_kinds = turn.game.part(Gear).summed_kinds
    glimpses = {}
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
        glimpses[key] = Glimpse(heading, _facts(turn, document, secrets=secrets), items, summed_kinds)
    return glimpses


def differences(was: dict[str, Glimpse], now: dict[str, Glimpse]) -> list[str]:
    gone = [one.heading for key, one in was.items() if key not in now]
    back = [one.heading for key, one in now.items() if key not in was]
    lines = [f"{bold(name)} is gone." for name in gone if name and name not in back]
    lines += [f"{bold(name)} is {'as it was' if name in gone else 'back'}." for name in back if name]
    for key in (key for key in now if key in was):
        changed = list(_changed(was[key].facts, now[key].facts))
        changed += item_changes(was[key].items, now[key].items, now[key].summed_kinds)
        if changed:
            more = f"and {len(changed) - _MOST_SHOWN} more" if len(changed) > _MOST_SHOWN else ""
            heading = f"{bold(now[key].heading)}: " if now[key].heading else ""
            lines.append(heading + dotted(*changed[:_MOST_SHOWN], more))
    return lines


def _changed(was: Facts, now: Facts) -> Iterator[str]:
    for label in {**now, **was}:
        old, new = was.get(label), now.get(label)
        if old == new or (isinstance(label, tuple) and None in (old, new)):
            continue
        words = " ".join(label).strip() if isinstance(label, tuple) else label
        if isinstance(old, list) or isinstance(new, list):
            added = [f"+{clip(one, _LONGEST)}" for one in new or () if one not in (old or ())]
            removed = [f"−{clip(one, _LONGEST)}" for one in old or () if one not in (new or ())]
            yield f"{words} {', '.join(added + removed) or 'as they were'}".strip()
        else:
            old, new = (clip(one or "none", _LONGEST) for one in (old, new))
            yield (f"{words} as before" if old == new else change(words, old, new)).strip()


def _facts(turn: Turn, document: Document, *, secrets: bool) -> Facts:
    if own := document.facts(secrets=secrets):
        return {**own, **fight_card.order_facts(turn)} if isinstance(document, Fight) else own
    if isinstance(document, Setup):
        return {
            **facts_of(campaigns.own_settings(turn)),
            "GMs": [*map(user, document.gms), *map(role, document.gm_roles)],
            "Channels": [*map(channel, document.channels)],
        }
    sheets = turn.game.part(Sheets)
    if not isinstance(document, Character):
        return sheets.facts(turn, document) if sheets.facts else {}
    theirs = [
        who for who in turn.campaign.having(Character, "owner", document.owner or 0) if not who.follower
    ]
    return {
        **(sheets.facts(turn, document) if sheets.facts else facts_of(sheets.fields(turn, document))),
        **facts_of(characters.shared_fields(turn, document)),
        **{name: one.figure for name, one in counters.held(turn, document).items()},
        "Group": document.group,
        "Player": user(document.owner) if document.owner and not document.follower else "",
        "Active character": "yes" if all(who.chosen <= document.chosen for who in theirs) else "no",
    }
