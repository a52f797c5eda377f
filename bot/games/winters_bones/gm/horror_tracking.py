"""Following a Horror's traces. The card gives the Horror's direction, and nothing else about the Horror."""

from bot.core.card import Card
from bot.core.text import bold
from bot.core.turn import Turn
from bot.games.winters_bones.gm.horrors import find_horror
from bot.games.winters_bones.saves import NO_EDGE, Edge, make_save, save_card
from bot.games.winters_bones.state.hexes import bearing
from bot.games.winters_bones.state.mouse import Mouse
from bot.games.winters_bones.state.world import require_whereabouts, usual_group


def track_horror(turn: Turn, name: str, tracker: str | None = None, edge: Edge = NO_EDGE) -> Card:
    horror = find_horror(turn, name)
    if tracker is None:
        tracker = _best_tracker(turn).name
    mouse = turn.controlled_character(Mouse, tracker)
    mouse_hex = None
    if horror.hex:
        mouse_hex = require_whereabouts(turn, mouse.group)

    turn.touches_secrets = True  # the card tells a secret, so only a GM may undo the roll
    save = make_save(turn, mouse, "Tracking", edge)
    finding = "The traces tell nothing."
    if save.passed:
        finding = _describe_trail(mouse_hex, horror.hex)
    card = save_card(f"Tracking a Horror · {mouse.name}", save, [finding])
    card.discreet = True
    return card


def _best_tracker(turn: Turn) -> Mouse:
    mice = turn.members(Mouse, usual_group(turn))
    return max(mice, key=lambda mouse: mouse.tracking)


def _describe_trail(mouse_hex: str | None, horror_hex: str | None) -> str:
    if mouse_hex is None or horror_hex is None:
        return "The GM says which way the traces lead."
    if mouse_hex == horror_hex:
        return f"The traces lead nowhere else: it is {bold('in this hex')}."
    return f"The traces lead {bold(bearing(mouse_hex, horror_hex))}."
