"""The improvements and their moves, for `/help`."""

from bot.core.text import bold
from bot.games.stonetop.checklists.steps import step_lines
from bot.games.stonetop.content.improvement import improvement_of, improvements
from bot.games.stonetop.moves.explaining import explain_move
from bot.games.stonetop.steading.improvements import own
from bot.games.stonetop.steading.improvements.checklist import reward_line, summary_lines
from bot.games.stonetop.steading_state import Built


def explain_improvement(built: Built) -> str:
    improvement = improvement_of(built)
    lines = [*summary_lines(built), reward_line(built), *step_lines(improvement.steps)]
    for move in improvement.moves:
        lines.append(f"{bold(move.name)}: {explain_move(move)}")
    return "\n".join(line for line in lines if line)


def improvement_topics() -> dict[str, str]:
    """The text of each topic, by title."""
    topics = {}
    for improvement in improvements().values():
        for move in improvement.moves:
            topics[move.name] = explain_move(move)
    # Where an improvement and its move share a name, the improvement's topic explains both.
    for improvement in improvements().values():
        topics[improvement.name] = explain_improvement(Built(name=improvement.name))
    topics["Your own improvements"] = own.help_text()
    return topics
