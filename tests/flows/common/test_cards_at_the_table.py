"""What a table finds on its cards: buttons that lead on, words in place of ids, and nothing overlooked."""

import pytest

from bot.common.text_pages import SCREEN_HEIGHT, height_of_text
from bot.core import limits

SHEET_BUTTONS = {"Moves", "Inventory", "Download"}


@pytest.fixture
async def village(table):
    await table.gm.do("game start", system="stonetop")
    await table.ann.do("character create", name="Rhianna", archetype="Marshal", stats="1 0 0 1 -1 2")
    await table.bob.do("character create", name="Caradoc", archetype="Heavy", stats="2 1 1 0 0 -1")
    return table


async def sheet_named(table, name):
    [sheet] = [body for body in (await table.state(prompts=False)).values() if body.get("name") == name]
    return sheet


async def test_a_new_character_and_a_new_follower_have_the_buttons_of_a_sheet(village):
    hero = await village.cat.do("character create", name="Wenna", archetype="Ranger", stats="0 2 1 0 1 -1")
    follower = await village.cat.do("follower add", name="Mule")
    assert set(hero.labels) >= SHEET_BUTTONS and set(follower.labels) >= SHEET_BUTTONS
    assert "Mule" in (await village.cat.press(follower, "Inventory")).text


async def test_a_new_sheet_that_is_too_tall_leaves_the_rest_to_whole_sheet(village):
    cost = "ale and " * 50 + "a warm bed"
    added = await village.bob.do("follower add", name="Hob", instinct="to grumble " * 30, cost=cost)
    assert height_of_text(added.text) <= SCREEN_HEIGHT and "warm bed" not in added.text
    whole = await village.bob.read_on(await village.bob.press(added, "Whole sheet"))
    assert "warm bed" in whole.text
    assert "warm bed" in await village.bob.history()


async def test_the_sheet_of_a_follower_who_might_be_the_crew_has_finish_sheet(village):
    await village.ann.do("follower add", name="Wardens", members=6)
    sheet = await village.ann.do("sheet", character="Wardens")
    asked = await village.ann.press(sheet, "Finish sheet")
    assert "Rhianna" in asked.text and asked.messages[0].menus


async def test_outfit_says_how_to_keep_a_special_item(village):
    assert "field:owned" not in (await village.ann.do("outfit", items="supplies")).text
    assert "field:owned" in (await village.ann.do("outfit", items="supplies, sword")).text


async def test_the_undo_of_an_outfit_does_not_say_undefined(village):
    undone = await village.ann.press(await village.ann.do("outfit", items="2 undefined"), "Undo")
    assert "Load not yet chosen 2 → 0" in undone.text and "undefined" not in undone.text.lower()


async def test_long_fiction_is_posted_once_beside_the_roll_and_kept_in_the_history(village):
    said = ("I kneel and look. " * 20)[: limits.FICTION].strip()
    rolled = await village.ann.do("move", name="Seek Insight", say=said, faces=[5, 5])
    roll, fiction = rolled.messages
    assert said in fiction.text and "I kneel" not in roll.text and not fiction.private
    assert said in await village.ann.history()


async def test_the_other_player_answers_a_persuade_from_pending(village):
    await village.ann.do("move", name="Persuade (PCs)", faces=[4, 4])
    assert "Persuade" not in (await village.cat.do("pending")).text  # Cat has no character.

    found = await village.bob.do("pending")
    assert "not yours" in await village.refusal(village.bob.click(found, "Adjust"))
    answered = await village.bob.pick(found, "goes along", "Caradoc")
    assert not answered.private
    assert (await sheet_named(village, "Caradoc"))["xp"] == 1
    assert "Persuade" not in (await village.bob.do("pending")).text


async def test_a_bad_winter_shows_its_shortfall_and_names_the_cards_that_wait(village):
    await village.gm.do("steading set", field="surplus", value="0")
    await village.gm.do("steading set", field="fortunes", value="-1")
    winter = await village.gm.do("season", to="winter", faces=[4, 1, 2])
    _, shortfall, pager = winter.messages
    assert "shortfall" in shortfall.text.lower() and shortfall.buttons
    for card in (await village.gm.press(winter, "Show 2 more cards")).messages[1:]:
        headings = card.text.splitlines()[:2]
        assert any(heading in pager.text for heading in headings)


async def test_the_history_never_shows_a_mention_as_a_number(village):
    await village.gm.do("game gm", who=village.dev)
    page = await village.ann.do("history")
    [menu] = page.messages[0].menus
    shown = [page.text, *await village.ann.suggestions("history", "change")]
    shown += [option.description or "" for option in menu.options]
    assert not any(str(village.dev.id) in text or str(village.gm.id) in text for text in shown)


async def test_a_change_with_one_very_long_line_is_paged_in_the_history(village):
    await village.ann.do("character set", field="notes", value="the old road north " * 50)
    pages = await village.ann.every_page(await village.ann.do("history", change="1"))
    assert all(height_of_text(page) <= SCREEN_HEIGHT for page in pages)


async def test_harm_says_a_bare_number_once_but_keeps_a_number_that_differs_from_the_hp_lost(village):
    assert (await village.bob.do("harm", amount="4")).text.count("4 damage") == 1
    assert "d6 [3]" in (await village.bob.do("harm", amount="d6", faces=[3])).text
    assert "30 damage" in (await village.bob.do("harm", amount="30")).text


async def test_the_end_of_a_fight_says_which_foes_fell(village):
    await village.gm.do("foe add", name="Rat", count=3, hp=3)
    await village.gm.do("harm", amount="3", character="Rat 2")
    assert "Down: Rat 2." in (await village.gm.do("fight end")).text


async def test_a_touch_of_the_deep_is_on_a_new_mouses_panel_once_and_in_the_history(table):
    await table.gm.do("game start", system="winters-bones")
    panel = await table.ann.do("character create", name="Tuck", archetype="Ashen One", faces=[1, 1, 1, 12])
    assert panel.text.count("bend like willow") == 1 and "d20 [12]" in panel.text
    assert "bend like willow" in await table.ann.history()


async def test_the_odds_of_rolling_under_a_score_show_the_score_without_a_sign(table):
    await table.gm.do("game start", system="other")
    await table.ann.do("character create", name="Ysolde", archetype="Fletcher", stats="STR 12")
    odds = await table.ann.do("odds", dice="d20<=STR")
    assert "STR 12" in odds.text and "60.0%" in odds.text
