"""A Horror as the GM's secret cards describe it."""

from bot.core.card import Section
from bot.core.text import bold, dotted, italic, plural
from bot.core.turn import Turn
from bot.games.winters_bones.state.secrets import Horror, Secrets
from bot.games.winters_bones.state.world import today


def dossier(turn: Turn, horror: Horror) -> Section:
    """The Horror's description, and every harbinger that is still to come."""
    lines = []
    if horror.description:
        lines.append(italic(horror.description))
    lines.append(status_line(turn, horror))
    # The status line has the next harbinger, so the list starts with the harbinger after that.
    for index in range(horror.triggered + 1, len(horror.harbingers)):
        lines.append(f"Harbinger {index + 1}: {horror.harbingers[index]}")
    return Section(heading(turn, horror), lines)


def heading(turn: Turn, horror: Horror) -> str:
    return dotted(turn.campaign.one(Secrets).label(horror), horror.hex)


def status_line(turn: Turn, horror: Horror) -> str:
    """That the Horror has surfaced, or else its next harbinger and when that harbinger is due."""
    if horror.surfaced and horror.revealed:
        return dotted("Surfaced", "revealed")
    if horror.surfaced:
        return dotted("Surfaced", "not revealed")

    days_left = horror.due - today(turn)
    when = bold("due")
    if days_left > 0:
        when = f"in {plural(days_left, 'day')}"
    which = f"Harbinger {horror.triggered + 1} of {len(horror.harbingers)}"
    return f"{which} ({when}, every {plural(horror.interval, 'day')}): {horror.harbingers[horror.triggered]}"
