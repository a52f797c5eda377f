"""The scenes that the next release will keep can still be played."""

from functools import partial

import pytest

from tests.fixtures.make import keep_card
from tests.fixtures.scenes import SCENES


@pytest.mark.parametrize("name", SCENES)
async def test_a_scene_plays_and_posts_the_controls_that_it_names(table, name):
    """A refusal, a die that it did not script or a missing control fails it."""
    await SCENES[name](partial(keep_card, table, {}), table.gm, table.ann, table.bob)
