"""`haversack health`: reads the running bot's heartbeat, for a container's health check."""

import time

from bot.cli.errors import CommandError
from bot.settings import Settings

WELL = "Connected to Discord and to the database."  # the report of a healthy bot
SECONDS_BETWEEN_REPORTS = 10
_SECONDS_UNTIL_STALE = 4 * SECONDS_BETWEEN_REPORTS


def health(settings: Settings) -> int:
    file = settings.health_file
    if file is None:
        raise CommandError(
            "HEALTH_FILE is not set. Give `haversack run` and `haversack health` the same path."
        )
    try:
        report = file.read_text(encoding="utf-8")
        age = time.time() - file.stat().st_mtime
    except OSError:
        raise CommandError(f"The bot is not running: there is no report in {file}.") from None
    if age > _SECONDS_UNTIL_STALE:
        raise CommandError(f"The bot has stopped or is stuck: its last report is {age:.0f} seconds old.")
    if report != WELL:
        raise CommandError(report)
    print(report)
    return 0
