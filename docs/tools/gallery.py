"""Draws the gallery's cards in Chromium at a phone's width, and prints each card's height.

    python -m docs.tools.gallery [start of a scene's name ...]

The pictures go in build/gallery, with one sheet for each scene. The exit status is 1 if a card is too tall.
A card's height is that of its frame and its buttons, as the simulator's page draws them.
"""

import asyncio
import sys
from datetime import UTC, datetime
from io import BytesIO
from pathlib import Path
from types import SimpleNamespace

import discord
from PIL import Image

from bot.demo.driver import Seen
from bot.demo.stage import stage
from bot.ui.render.revising import revised
from tests.gallery.scenes import SEED, all_scenes
from tests.support.browser import browse
from tests.support.dice import ScriptedDice
from tests.support.table import Table

PICTURES = Path(__file__).parents[2] / "build" / "gallery"
WIDTH = 390
TALLEST = 600
CARDS_ACROSS_A_SHEET = 5


async def draw_scene(name: str, scene) -> list[int]:
    """Play a scene, save its sheet of pictures, and return the height of each of its cards."""
    dice = ScriptedDice()
    dice.seed(SEED)
    async with stage(dice) as simulated:
        table = Table(simulated.env, None, dice, SimpleNamespace(records=[]))
        wall = table.server.create_text_channel("gallery")
        await simulated.env.settle()
        channel = table.bot.get_channel(wall.id)
        await channel.send("The first message has the bot's name above it, so that no card has.")
        captions = {}
        async for caption, card in scene(table):
            for copy in await post_copies(channel, card):
                captions[copy.id] = caption

        heights = []
        pictures = []
        preview = simulated.env.preview(
            wall, viewers=[table.gm.member], layout="channel", presentation_time=datetime.now(UTC)
        )
        async with preview, browse(preview.url, (WIDTH, 2400)) as window:
            for message_id, caption in captions.items():
                card_on_page = window.page.locator(f'#channel-message-list [data-message-id="{message_id}"]')
                picture = Image.open(BytesIO(await card_on_page.screenshot()))
                print(f"{picture.height:5} px  {name}: {caption}{too_tall_mark(picture.height)}")
                heights.append(picture.height)
                pictures.append(picture)
    sheet_of(pictures).save(PICTURES / f"{name}.png")
    return heights


async def post_copies(channel: discord.TextChannel, card: Seen) -> list[discord.Message]:
    """Post a reply's messages again in public, where later play cannot change them."""
    copies = []
    for message in card.messages:
        view = revised(message.sent, note="")
        if view:
            files = [await attachment.to_file() for attachment in message.sent.attachments]
            copies.append(await channel.send(view=view, files=files))
    return copies


def too_tall_mark(height: int) -> str:
    if height > TALLEST:
        return "  TOO TALL"
    return ""


def sheet_of(pictures: list[Image.Image]) -> Image.Image:
    """The pictures side by side, in rows."""
    starts = range(0, len(pictures), CARDS_ACROSS_A_SHEET)
    rows = [pictures[start : start + CARDS_ACROSS_A_SHEET] for start in starts]
    row_heights = [max(picture.height for picture in row) + 10 for row in rows]
    sheet = Image.new("RGB", (WIDTH * len(rows[0]), sum(row_heights)))
    top = 0
    for row, row_height in zip(rows, row_heights, strict=True):
        for column, picture in enumerate(row):
            sheet.paste(picture, (column * WIDTH, top))
        top += row_height
    return sheet


async def main(wanted: tuple[str, ...]) -> int:
    PICTURES.mkdir(parents=True, exist_ok=True)
    heights = []
    for name, scene in all_scenes().items():
        if not wanted or name.startswith(wanted):
            heights += await draw_scene(name, scene)
    too_tall = [height for height in heights if height > TALLEST]
    print(f"{len(heights)} cards. The tallest is {max(heights)} px, and {len(too_tall)} pass {TALLEST} px.")
    if too_tall:
        return 1
    return 0


if __name__ == "__main__":
    sys.exit(asyncio.run(main(tuple(sys.argv[1:]))))
