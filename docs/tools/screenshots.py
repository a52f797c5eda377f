"""Makes docs/images/ from the demo, in Chromium. Run it with `make screenshots`."""

import asyncio
from pathlib import Path

from bot.demo.show import play
from bot.demo.stage import stage
from tests.support.browser import browse
from tests.support.dice import SeededDice

IMAGES = Path(__file__).parents[1] / "images"
SIZE = (390, 1400)  # as wide as a phone
# For each table: the file, and words that only its card has.
SHOTS = {
    "stonetop": {
        "forage.png": "Forage · Wenna",
        "playbook.png": "Call the Shot · Wenna",
        "season.png": "Seasons Change",
        "fight.png": "Foe attacks (GM)",
        "camp.png": "Make Camp · Day",
    },
    "winters-bones": {"winter.png": "Winter falls"},
}


async def main() -> None:
    IMAGES.mkdir(exist_ok=True)
    async with stage(SeededDice(2)) as simulated:
        tables = await play(simulated, lambda deed, seen: None)
        for game, shots in SHOTS.items():
            async with (
                simulated.preview(tables[game][0]) as preview,
                browse(preview.url, SIZE, 2) as window,
            ):
                for name, words in shots.items():
                    card = window.messages.filter(has_text=words).last
                    await card.scroll_into_view_if_needed()
                    await window.settled()
                    await card.screenshot(path=IMAGES / name)


if __name__ == "__main__":
    asyncio.run(main())
