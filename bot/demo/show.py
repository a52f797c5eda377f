"""Printing the evenings as they are played, and keeping a table open afterwards."""

import asyncio
import sys
import webbrowser
from collections.abc import Callable

from bot.demo import terminal
from bot.demo.driver import Seat, Seen
from bot.demo.evenings import EVENINGS, Player
from bot.demo.stage import Stage, stage


async def play(simulated: Stage, report: Callable[[str, Seen], None]) -> dict[str, list[Seat]]:
    """Play both evenings, each in its own channel, and return the seats at each game's table."""
    tables = {game: simulated.table(game) for game in EVENINGS}
    for game, evening in EVENINGS.items():
        first, second, gm = [Player(seat, report) for seat in tables[game]]
        await evening(first, second, gm)
    return tables


async def show(keep_open: str | None) -> None:
    """Play and print both evenings. `keep_open` names a game whose table then opens in the browser."""
    print("Haversack on a simulated Discord: the real bot, a real database and real dice.")
    async with stage() as simulated:
        tables = await play(simulated, _print_action)
        if keep_open is None:
            return
        async with simulated.preview(tables[keep_open][0]) as preview:
            print(f"\nThe {keep_open} table is open in your browser. Type / there, and try /help.")
            print(f"  {preview.url}")
            print("“Viewing as” changes seats. Ctrl+C here ends it; --table chooses the other game.")
            await asyncio.to_thread(webbrowser.open, preview.url)
            await preview.wait_closed()


def _print_action(action: str, seen: Seen) -> None:
    print(f"\n{action}")
    for message in seen.messages:
        print(terminal.draw(message, styled=sys.stdout.isatty()))
