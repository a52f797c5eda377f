"""Fetching the files that people attach to commands."""

import discord

from bot.common.archive.archive_file import MOST_UPLOADED, too_big
from bot.core.refusal import Refusal
from bot.core.tables.formats import check_size
from bot.core.text import code
from bot.ui import transport


async def campaign_file(file: discord.Attachment) -> bytes:
    if file.size > MOST_UPLOADED:
        raise too_big(f"it is over {MOST_UPLOADED // 2**20} MB")
    return await _fetch(file, f"Discord did not give me that file. Try {code('/game import')} again.")


async def table_file(file: discord.Attachment) -> bytes:
    check_size(file.size)
    return await _fetch(file, "I could not fetch that file from Discord. Attach it again.")


async def _fetch(file: discord.Attachment, failure: str) -> bytes:
    try:
        return await transport.call(file.read)
    except transport.TransportError as error:
        raise Refusal(failure) from error
