"""`haversack forget USER_ID`: erasing a person from every server, for somebody who cannot use the bot."""

import asyncio
import re

from bot.app import erasure
from bot.cli.errors import CommandError
from bot.client import create_app
from bot.common.erasure import what_remains
from bot.core.refusal import Refusal
from bot.core.text import plain, plural
from bot.settings import Settings
from bot.store import migrate

# A Discord id, bare or as a mention. Ids have had 17 digits or more since Discord opened.
_USER_ID = re.compile(r"(<@!?)?(?P<id>[0-9]{17,19})>?")
_LARGEST_ID = 2**63 - 1  # that the database can hold


def forget(settings: Settings, typed_id: str) -> int:
    """Returns the exit status."""
    try:
        print(asyncio.run(_forget(settings, _read_user_id(typed_id))))
    except Refusal as refusal:
        raise CommandError(plain(str(refusal))) from None
    return 0


def _read_user_id(typed: str) -> int:
    match = _USER_ID.fullmatch(typed.strip())
    if match is None or int(match["id"]) > _LARGEST_ID:
        raise CommandError(
            "That is not a Discord user id, which has 17 to 19 digits. "
            "Turn on Developer Mode in Discord, right-click the person, and choose Copy User ID."
        )
    return int(match["id"])


async def _forget(settings: Settings, user_id: int) -> str:
    app = create_app(settings)
    database = app.database
    try:
        # Opening would make an empty database, and the report would then say that all is well.
        is_missing = database.file is not None and not database.file.exists()
        if is_missing or await database.read(migrate.revision) is None:
            raise CommandError("There is no Haversack database to erase anybody from. Check DATABASE_URL.")
        await database.open()
        erased = await erasure.forget_everywhere(app, user_id)
    finally:
        await app.close()

    report = f"The database holds nothing about user {user_id}."
    if erased.campaign_count or erased.macro_count:
        report = (
            f"Erased user {user_id} from {plural(erased.campaign_count, 'campaign')}, "
            f"with {plural(erased.macro_count, 'macro')}."
        )
    return f"{report}\n{what_remains(app.retention.last_backup_goes_by())}"
