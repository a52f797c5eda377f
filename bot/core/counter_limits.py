"""Making a counter's loss last, when the game's rules lower the counter's maximum.

The rules work a maximum out from the rest of the sheet, so a change to a level or a move can lower the
maximum. A sheet always shows the value cut to the maximum. Unless the cut value is also stored, the earlier
value would come back when the maximum next rose.

For example, a counter stands at 3, and its maximum falls to 2 and later rises to 4. The counter must then
stand at 2, and not at 3.
"""

from collections.abc import Sequence

from bot.core.campaign import Change
from bot.core.documents import Character, Counter
from bot.core.game_parts import Sheets
from bot.core.turn import Turn


def store_cut_values(turn: Turn, changes: Sequence[Change]) -> bool:
    """Store every value that a maximum has cut, on the sheets that changed. Returns whether any was cut."""
    any_was_cut = False
    for change in changes:
        sheet = turn.campaign.find(Character, change.key)
        if sheet is None:
            continue
        for given in turn.game.part(Sheets).counters(turn, sheet):
            if _store_if_cut(turn, sheet, given, change):
                any_was_cut = True
    return any_was_cut


def _store_if_cut(turn: Turn, sheet: Character, given: Counter, change: Change) -> bool:
    """`given` is a counter as the rules give it, with its present maximum and its starting value."""
    if given.most is None:
        return False
    for stored in sheet.counters:
        if stored.name == given.name:
            # A stored counter with a maximum of its own is not cut by the maximum that the rules give.
            follows_the_rules_maximum = stored.most is None
            if follows_the_rules_maximum and stored.value > given.most:
                stored.value = given.most
                return True
            return False

    # The sheet stores no value, so the counter stands at its starting value. An undo leaves the counter
    # unstored, so that the sheet goes back to exactly what it was.
    if turn.reverting or _starting_value_before(turn, given.name, change) <= given.most:
        return False
    sheet.counters.append(Counter(name=given.name, value=given.most))
    return True


def _starting_value_before(turn: Turn, name: str, change: Change) -> int:
    """The starting value that the rules gave a counter before a change to its sheet. 0 for a new counter."""
    if change.before is None:
        return 0
    sheet_before = turn.campaign.parse(change.kind, change.version, change.before)
    for given in turn.game.part(Sheets).counters(turn, sheet_before):
        if given.name == name:
            return given.value
    return 0
