"""The demo's table in real Chromium."""

import os
from importlib.util import find_spec

import pytest

from bot.demo.stage import stage
from tests.support.browser import PHONE, browse, chromium
from tests.support.dice import ScriptedDice

browser_is_missing = not (chromium() and find_spec("playwright"))


@pytest.mark.skipif(browser_is_missing and not os.environ.get("CI"), reason="needs Chromium and Playwright")
async def test_a_player_on_a_phone_types_forage_and_clicks_a_pick():
    # 5 + 3 + WIS 2 is a strong hit, and the provisions die shows 4. The extra provisions show 2.
    async with stage(ScriptedDice(5, 3, 4, 2)) as simulated:
        player, _, gm = simulated.table("stonetop")
        await gm.command("game start", system="stonetop")
        await player.command("character create", name="Wenna", archetype="Ranger", stats="0 1 0 2 1 -1")
        async with simulated.preview(player) as preview, browse(preview.url, PHONE) as window:
            await window.type("forage")
            await window.messages.filter(has_text="Strong hit").wait_for()
            await window.click("Provisions: 4 uses")
            await window.messages.filter(has_text="Provisions 0 → 4").wait_for()
        assert "Provisions 4" in (await player.command("sheet")).text
