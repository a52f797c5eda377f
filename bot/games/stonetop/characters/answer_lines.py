"""What a player's answers put on a new sheet, in few enough lines for a phone."""

from collections.abc import Iterable

from bot.core.text import bold, dotted
from bot.core.turn import Turn
from bot.games.stonetop.characters.playbooks.gifts import GiftItemsGiven
from bot.games.stonetop.characters.playbooks.requirements import entry_name
from bot.games.stonetop.characters.playbooks.taking import EntryTaken, OptionPicked
from bot.games.stonetop.characters.playbooks.training import FollowerTrained
from bot.games.stonetop.results import Result, in_lines


def answer_lines(turn: Turn, results: Iterable[Result]) -> list[str]:
    """A line for all that was chosen, without its rules text. Then the other changes, and a line of gear."""
    chosen_names = []
    given_items = []
    other_results: list[Result] = []
    for result in results:
        if isinstance(result, EntryTaken):
            chosen_names.append(entry_name(result.entry))
        elif isinstance(result, OptionPicked):
            chosen_names.append(result.option)
        elif isinstance(result, GiftItemsGiven):
            given_items += result.items
        elif isinstance(result, FollowerTrained):
            _add_training(other_results, result)
        else:
            other_results.append(result)

    lines = []
    if chosen_names:
        lines.append(f"{bold('Chosen')}: {dotted(*chosen_names)}")
    if given_items:
        other_results.append(GiftItemsGiven(items=given_items))
    return lines + in_lines(turn, other_results)


def _add_training(results: list[Result], training: FollowerTrained) -> None:
    """Add a change to a follower. If the last result changed the same follower, the two share a line."""
    if results:
        last_result = results[-1]
        if isinstance(last_result, FollowerTrained) and last_result.who == training.who:
            results[-1] = FollowerTrained(who=training.who, before=last_result.before, after=training.after)
            return
    results.append(training)
