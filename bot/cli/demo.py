"""`haversack demo`."""

import asyncio
import logging
import sys
from contextlib import suppress
from importlib.util import find_spec

from bot.cli.errors import CommandError


def demo(table: str) -> int:
    if find_spec("simcord") is None:
        raise CommandError('The demo needs its simulator. In Haversack\'s folder, run: pip install ".[demo]"')
    from bot.demo.show import show  # imported late, as it needs simcord

    logging.basicConfig(level=logging.ERROR)
    table_to_keep_open = None
    if sys.stdin.isatty() and sys.stdout.isatty():
        table_to_keep_open = table
    with suppress(KeyboardInterrupt):  # Ctrl+C is the usual way to leave the table
        asyncio.run(show(table_to_keep_open))
    return 0
