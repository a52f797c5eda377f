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
    return await _download(file, f"Discord did not give me that file. Try {code('/game import')} again.")


async def table_file(file: discord.Attachment) -> bytes:
    check_size(file.size)
    return await _download(file, "I could not fetch that file from Discord. Attach it again.")


async def _download(file: discord.Attachment, failure_message: str) -> bytes:
    try:
        return await transport.call(file.read)
    except transport.TransportError as error:
        raise Refusal(failure_message) from error
