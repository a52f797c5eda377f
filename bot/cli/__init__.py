"""The `haversack` command. Each subcommand is a module of this package, imported only when it is used."""

import argparse
import io
import sys
from collections.abc import Sequence
from importlib import import_module
from pathlib import Path
from typing import Any

from bot.cli.errors import CommandError
from bot.settings import BadSettings, load_settings

_INTERRUPTED = 130  # the exit status that a shell reports after Ctrl+C


def main(argv: Sequence[str] | None = None) -> int:
    if isinstance(sys.stdout, io.TextIOWrapper):
        # A log should show each line at once, and a console that lacks ◆ or → is no reason to stop.
        sys.stdout.reconfigure(line_buffering=True, errors="replace")
    arguments = _parser().parse_args(argv)
    try:
        return int(arguments.handler(arguments) or 0)
    except KeyboardInterrupt:
        return _INTERRUPTED
    except (BadSettings, CommandError) as error:
        print(error, file=sys.stderr)
    except Exception as error:
        from bot.store.database import StoreError  # imported late, so that `health` need not load SQLAlchemy

        if not isinstance(error, StoreError):
            raise
        print(
            f"Database trouble: {error}\nCheck DATABASE_URL; `haversack doctor` says more.", file=sys.stderr
        )
    return 1


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="haversack",
        description="A Discord bot for Stonetop and Winter's Bones.",
        epilog="Settings come from the environment, or from a .env file in the current folder.",
    )
    parser.set_defaults(handler=lambda _: parser.print_help())
    commands = parser.add_subparsers(title="commands", metavar="COMMAND")

    run = commands.add_parser("run", help="connect to Discord and serve until stopped")
    run.set_defaults(handler=lambda _: _module("run").run(load_settings()))

    demo = commands.add_parser("demo", help="play both games on a simulated Discord; needs no token")
    demo.add_argument(
        "--table",
        choices=["stonetop", "winters-bones"],
        default="stonetop",
        help="the table to keep open in the browser, when run from a terminal",
    )
    demo.set_defaults(handler=lambda arguments: _module("demo").demo(arguments.table))

    doctor = commands.add_parser(
        "doctor", help="check the token, the database and its migrations; changes nothing"
    )
    doctor.set_defaults(handler=lambda _: _module("doctor").doctor(load_settings()))

    health = commands.add_parser("health", help="exit 0 if the running bot has both Discord and its database")
    health.set_defaults(handler=lambda _: _module("health").health(load_settings()))

    backup = commands.add_parser("backup", help="copy the database to a file; safe while the bot runs")
    backup.add_argument("file", metavar="FILE", type=Path, nargs="?", help="by default, a new dated file")
    backup.set_defaults(handler=lambda arguments: _module("backup").backup(load_settings(), arguments.file))

    restore = commands.add_parser("restore", help="replace the database's contents with a backup's")
    restore.add_argument("file", metavar="FILE", type=Path)
    restore.set_defaults(handler=lambda arguments: _module("backup").restore(load_settings(), arguments.file))

    forget = commands.add_parser("forget", help="erase a person from every server; safe while the bot runs")
    forget.add_argument("user_id", metavar="USER_ID", help="the person's Discord id")
    forget.set_defaults(
        handler=lambda arguments: _module("forget").forget(load_settings(), arguments.user_id)
    )

    check_table = commands.add_parser("check-table", help="show how a file of random tables would be read")
    check_table.add_argument("file", metavar="FILE", type=Path)
    check_table.set_defaults(handler=lambda arguments: _module("check_table").check_table(arguments.file))
    return parser


def _module(name: str) -> Any:
    """Import a subcommand's module. Importing every subcommand at the start would slow each of them down."""
    return import_module(f"bot.cli.{name}")
