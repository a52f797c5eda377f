"""What becomes of a pasted table that an earlier release refused and kept."""

import json

import pytest

from bot.common.kinds import kinds_of
from bot.core.campaign import Campaign
from bot.games.stonetop.game import STONETOP
from tests.support.releases import Scene, assert_reads, since


@pytest.fixture
def database(kept):
    return kept / "scenes.sqlite"


def test_a_paste_keeps_its_text_and_drops_the_words_of_its_refusal():
    facts = {"name": "Skies", "users": [11], "hidden": True, "text": "1-3 Sleet\n2-4 Sun"}
    stored = json.dumps(facts | {"problem": "There is an overlap."})
    paste = Campaign(kinds_of(STONETOP)).parse("table.paste", 1, stored).model_dump()
    assert paste == facts | {"id": "", "characters": [], "slot": ""}


@since("0.2.0")
async def test_a_kept_paste_still_says_why_it_was_refused(table, database, kept):
    scene = Scene.of(table, kept, "unclear tables")
    await assert_reads(scene.gm, "pending", "overlap between row 1 (1-3) and row 2 (2-4)")
