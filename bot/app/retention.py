"""How long the bot keeps what nobody is playing with."""

from dataclasses import dataclass
from datetime import date, timedelta

from bot.store import dates


@dataclass(frozen=True)
class Retention:
    """The settings `BACKUP_DAYS` and `REMOVED_SERVER_DAYS`. In both, 0 means that nothing expires."""

    backup_days: int = 7
    removed_server_days: int = 90

    def last_backup_goes_by(self) -> date | None:
        """The day by which every automatic backup that exists now will have expired, if backups expire."""
        if self.backup_days == 0:
            return None
        # The further day allows for a backup that is being taken now, and for the wait for the next check.
        return (dates.now() + timedelta(days=self.backup_days + 1)).date()
