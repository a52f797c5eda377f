"""A Horror as the GM's secret cards describe it."""

from bot.common.fights import kinds
from bot.common.tables.lookup import find_table
from bot.core.tables.table import STARTER
from bot.core.text import bold, dotted, italic, plural
from bot.core.turn import Turn
from bot.games.winters_bones.state.secrets import Horror, Secrets
from bot.games.winters_bones.state.world import today
from bot.games.winters_bones.tables import horror_figures


def dossier(turn: Turn, horror: Horror) -> list[str]:
    """The Horror's status and description, and every harbinger that is still to come."""
    lines = [status(turn, horror)]
    if horror.description:
        lines.append(italic(horror.description))
    lines += _figures_lines(turn, horror)
    for index in range(horror.triggered, len(horror.harbingers)):
        lines.append(f"{bold(f'Harbinger {index + 1}')}: {horror.harbingers[index]}")
    return lines


def _figures_lines(turn: Turn, horror: Horror) -> list[str]:
    """What `/foe add` would give the Horror. The list is empty if the GM has yet to give it figures."""
    own_figures = kinds.recall(turn, horror.name)
    figures = own_figures or horror_figures(turn, horror.name)
    if figures is None:
        return []
    line = f"Resolve {figures.hp}"
    if figures.damage:
        line = dotted(line, f"Damage {figures.damage}")
    if own_figures is None and find_table(turn, "horrors").starter:
        line += f" ({STARTER})"
    return [line]


def heading(turn: Turn, horror: Horror) -> str:
    return dotted(turn.campaign.one(Secrets).label(horror), horror.hex)


def summary(turn: Turn, horror: Horror) -> str:
    """The heading and the status, on two lines."""
    return f"{bold(heading(turn, horror))}\n{status(turn, horror)}"


def status(turn: Turn, horror: Horror) -> str:
    """That the Horror has surfaced, or else when its next harbinger is due."""
    if horror.lingering:
        return "Summer has come. Does it stay?"
    if horror.surfaced and horror.revealed:
        return "Surfaced and revealed"
    if horror.surfaced:
        return "Surfaced, but not revealed"

    harbinger = f"Harbinger {horror.triggered + 1} of {len(horror.harbingers)}"
    days_left = horror.due - today(turn)
    if days_left > 0:
        return f"{harbinger} in {plural(days_left, 'day')}"
    return f"{harbinger} is {bold('due')}"
