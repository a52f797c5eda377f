"""The rules behind the buttons on the arcana's cards, for the game's list of shortcuts."""

from bot.core.shortcuts import ID, GameShortcut
from bot.games.stonetop.arcana import card, commands, corrections, presses, reading, seekers_draw
from bot.games.stonetop.characters.playbooks import starting_arcana

SHORTCUTS = {
    card.PRESS: GameShortcut(presses.press, accepts=card.PRESS_ARGUMENT),
    card.OPEN: GameShortcut(presses.open_card, accepts=ID),
    card.CORRECTIONS: GameShortcut(corrections.more, accepts=ID),
    reading.READ: GameShortcut(reading.read, accepts=reading.READ_ARGUMENT),
    reading.HAND_OVER: GameShortcut(presses.hand_over, accepts=ID),
    commands.LIST: GameShortcut(commands.turn_list_page, accepts=commands.LIST_ARGUMENT),
    commands.MAKE_REAL: GameShortcut(commands.make_real, accepts=commands.MAKE_REAL_ARGUMENT),
    starting_arcana.DRAW: GameShortcut(seekers_draw.start_draw, accepts=ID),
    seekers_draw.READ_DRAWN: GameShortcut(seekers_draw.read_drawn, accepts=seekers_draw.READ_DRAWN_ARGUMENT),
}
