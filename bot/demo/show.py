"""Playing the evenings aloud, and keeping a table open afterwards."""

import asyncio
import textwrap
import webbrowser
from collections.abc import Callable

from bot.demo.driver import Message, Seat, Seen
from bot.demo.evenings import EVENINGS, Player
from bot.demo.stage import Stage, stage

_WIDTH = 96


async def play(simulated: Stage, report: Callable[[str, Seen], None]) -> dict[str, list[Seat]]:
    """Play both evenings, each in its own channel, and return who sits at each."""
    tables = {game: simulated.table(game) for game in EVENINGS}
    for game, evening in EVENINGS.items():
        await evening(*(Player(seat, report) for seat in tables[game]))
    return tables


async def show(keep_open: str | None) -> None:
    print("Haversack on a simulated Discord: the real bot, a real database and real dice.")
    async with stage() as simulated:
        tables = await play(simulated, _print)
        if keep_open is None:
            return
        async with simulated.preview(tables[keep_open][0]) as preview:
            print(f"\nThe {keep_open} table is open in your browser. Type / there, and try /help.")
            print(f"  {preview.url}")
            print("“Viewing as” changes seats. Ctrl+C here ends it; --table chooses the other game.")
            await asyncio.to_thread(webbrowser.open, preview.url)
            await preview.wait_closed()


def _print(deed: str, seen: Seen) -> None:
    print(f"\n{deed}")
    for message in seen.messages:
        for line in filter(None, _lines(message)):
            print(textwrap.fill(line, _WIDTH, initial_indent="  │ ", subsequent_indent="  │   "))


def _lines(message: Message) -> list[str]:
    return [
        "(privately)" if message.private else "",
        *message.text.splitlines(),
        *(f"[picture] {one.description}" for one in message.sent.attachments),
        *(f"[{menu.placeholder} ▾]" for menu in message.menus),
        " ".join(f"[{button.label}]" for button in message.buttons),
    ]
