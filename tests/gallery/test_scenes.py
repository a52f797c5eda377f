import pytest

from tests.gallery.scenes import SEED, all_scenes

SCENES = all_scenes()


@pytest.mark.parametrize("name", SCENES)
async def test_a_scene_plays_to_its_end_and_no_card_spills_onto_stored_pages(table, name):
    table.dice.seed(SEED)
    cards = [card async for _, card in SCENES[name](table)]
    assert cards and all(card.messages for card in cards)
    assert not any("turn-page" in (button.custom_id or "") for card in cards for button in buttons_of(card))


def buttons_of(card):
    return [button for message in card.messages for button in message.buttons]
