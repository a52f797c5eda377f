"""The improvements and their moves, for `/help`."""

from bot.core.text import bold
from bot.games.stonetop.checklists.steps import step_lines
from bot.games.stonetop.content.improvement import improvement_of, improvements
from bot.games.stonetop.moves.explaining import explain_move
from bot.games.stonetop.steading.improvements import own
from bot.games.stonetop.steading.improvements.checklist import reward_line, summary
from bot.games.stonetop.steading_state import Built


def explain_improvement(built: Built) -> str:
    entry = improvement_of(built)
    moves = [f"{bold(move.name)}: {explain_move(move)}" for move in entry.moves]
    return "\n".join(filter(None, [*summary(built), reward_line(built), *step_lines(entry.steps), *moves]))


def improvement_topics() -> dict[str, str]:
    book = improvements().values()
    return {
        **{move.name: explain_move(move) for one in book for move in one.moves},
        **{one.name: explain_improvement(Built(name=one.name)) for one in book},
        "Your own improvements": own.explained(),
    }
