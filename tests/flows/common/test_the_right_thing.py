"""A command changes what was meant, and says so where it could be in doubt."""

import pytest

from bot.demo.driver import Message
from tests.support.files import attached


async def test_a_card_from_a_channel_with_no_campaign_names_the_one_that_it_reached(yard):
    ann = yard.ann.at(yard.server.create_text_channel("new-group"))
    assert (
        "In the campaign The Yard" in (await ann.do("character create", name="Cy", archetype="Shooter")).text
    )
    assert "In the campaign The Yard" in (await ann.do("sheet")).text
    assert "/game start" in (await ann.do("help")).text
    assert "In the campaign" not in (await yard.ann.do("sheet")).text + (await yard.ann.history())


@pytest.mark.database
async def test_two_campaigns_of_one_name_are_told_apart_by_channel(yard):
    lane = yard.server.create_text_channel("lane")
    await yard.gm.at(lane).do("game start", system="marbles", name="The Yard")
    assert set(await yard.gm.suggestions("game delete", "campaign")) == {
        "The Yard (#play)",
        "The Yard (#lane)",
    }
    assert "Which campaign" in await yard.gm.refuse("game delete", campaign="The Yard")
    asked = await yard.gm.do("game delete", campaign="The Yard (#lane)")
    assert f"<#{lane.id}>" in asked.text
    await yard.gm.press(asked, "Delete")
    assert "Ada" in (await yard.ann.do("sheet")).text


async def test_whatever_replaces_or_deletes_takes_an_exact_name(yard):
    for name in ("Rune", "Runs", "Loot", "Loot of the Dragon"):
        imported = await yard.gm.do("table import", name=name, file=("t.txt", name.encode()))
        assert "replaces the" not in imported.text
    assert (await yard.ann.do("table roll", name="Rune", faces=[1])).text.splitlines()[1] == "Rune"
    await yard.gm.do("table reset", name="loot")
    assert "If you mean Loot of the Dragon" in await yard.gm.refuse("table reset", name="Loot")
    assert "If you mean The Yard" in await yard.gm.refuse("game delete", campaign="Yard")


async def test_a_signed_value_changes_a_figure_that_has_no_sign(yard):
    assert "Marbles 5 → 7" in (await yard.ann.do("character set", field="marbles", value="+2")).text
    assert "Marbles 7 → 4" in (await yard.ann.do("character set", field="marbles", value="−3")).text
    assert "Marbles 4 → 2" in (await yard.ann.do("character set", field="marbles", value="2")).text


@pytest.mark.database
async def test_the_advice_under_a_linked_category_works(yard):
    category = yard.server.create_category("Games")
    below = yard.server.create_text_channel("below", category=category)
    await yard.gm.do("game link", channel=category)
    advice = await yard.cat.at(below).refuse("game start", system="marbles")
    assert f"name <#{category.id}> in /game unlink channel" in advice
    await yard.gm.at(below).do("game unlink", channel=category)
    await yard.cat.at(below).do("game start", system="marbles")


async def test_after_a_delete_and_an_import_an_old_button_points_to_pending(yard):
    shot = await yard.ann.do("shoot", faces=[4])
    asked = await yard.gm.do("game delete")
    await yard.gm.press(asked, "Delete")
    await yard.gm.do("game import", file=await attached(asked))
    assert "/pending" in await yard.refusal(yard.ann.click(shot, "Taw"))
    assert "Marbles 9" in (await yard.ann.press(await yard.ann.do("pending"), "Taw")).text


async def test_a_limit_is_refused_in_our_own_words(yard):
    await yard.bob.do("character set", field="marbles", value="9999")
    refusal = await yard.ann.refuse("item give", item="marbles", to="Bo", count=1)
    assert refusal == "That is past the limit for marbles: it can be at most 9999."


@pytest.mark.database
async def test_a_revealed_roll_enters_everyones_history(yard):
    rolled = await yard.gm.do("roll", dice="d20", secret=True, faces=[17])
    assert "[17]" not in (await yard.ann.history())
    await yard.gm.press(rolled, "Reveal")
    assert "Revealed roll 1d20 · gm — gm\n17\n1d20 [17]" in (await yard.ann.history())


async def test_a_public_roll_on_a_secret_table_is_posted_apart_from_its_command(yard):
    await yard.gm.do("table import", name="Plots", file=("t.txt", b"A spy"), secret=True)
    assert (await yard.gm.do("table roll", name="Plots", secret=False, faces=[1])).private
    posted = yard.channel.history(viewer=yard.ann.member)[-1]
    assert "A spy" in Message(posted).text and posted.interaction_metadata is None
