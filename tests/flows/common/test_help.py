import pytest

from bot.common import help
from bot.demo.driver import seen
from bot.ui import command_index


async def whole_text(player, page):
    texts = [page.text]
    while "Next" in page.labels:
        page = await player.press(page, "Next")
        texts.append(page.text)
    return "\n".join(texts)


async def test_help_follows_a_player_from_nothing_to_the_road(table):
    nothing = await table.ann.do("help")
    assert nothing.private and "/game start" in nothing.text
    started = await table.gm.do("game start", system="stonetop")
    assert "/character create" in (await table.ann.press(started, "Help")).text
    await table.ann.do("character create", name="Wenna", archetype="Ranger", stats="0 1 0 2 1 -1")
    at_home = await table.ann.do("help")
    assert "/outfit" in at_home.text and "/camp" not in at_home.text
    assert "HP 18/18" in (await table.ann.press(at_home, "Sheet")).text
    await table.ann.do("outfit", items="supplies")
    await table.ann.do("forage", faces=[6, 6, 3])
    on_the_road = await table.ann.do("help")
    assert "/camp" in on_the_road.text and "1 open choice" in on_the_road.text
    assert "Provisions: 3 uses" in (await table.ann.press(on_the_road, "Pending")).labels


async def test_help_works_in_a_direct_message(table):
    assert "/roll" in seen(await table.ann.member.user.slash("help")).text


@pytest.mark.parametrize(
    ("system", "topic", "says"),
    [
        ("stonetop", "forage", ["WIS", "/forage", "mode"]),
        ("stonetop", "/item", ["/item add", "/item give"]),
        ("stonetop", "tables", ["/table import", "/table roll"]),
        ("stonetop", "dice", ["4d6kh3", "/odds"]),
        ("winters-bones", "gm notes", ["/pending"]),
        ("stonetop", "bedroll", ["d6"]),
        ("stonetop", "make camp", ["mess kit"]),
        ("winters-bones", "palefur", ["Dexterity"]),
        ("winters-bones", "upper hand", ["lower"]),
        ("winters-bones", "travel", ["pathfinder"]),
    ],
)
async def test_a_topic_is_found_by_name(table, system, topic, says):
    await table.gm.do("game start", system=system)
    found = await table.ann.do("help", topic=topic)
    text = await whole_text(table.ann, found)
    assert found.private and all(words in text for words in says), text


async def test_a_campaign_is_told_only_of_its_own_game(table):
    everything = await table.ann.press(await table.ann.do("help"), "All commands")
    assert {"/forage", "/save"} <= set((await whole_text(table.ann, everything)).split())
    await table.gm.do("game start", system="stonetop")
    ours = await whole_text(table.ann, await table.ann.press(await table.ann.do("help"), "All commands"))
    assert "/forage" in ours and "/save" not in ours
    assert "pathfinder" not in (await table.ann.do("help", topic="/travel")).text
    assert "Did you mean" in await table.ann.refuse("help", topic="forrage")


async def test_every_topic_on_offer_can_be_read(table):
    for games in ([game] for game in table.bot.app.games.values()):
        rules, commands = help.topics(games), command_index.usages(table.bot, games)
        for name in (*rules, *commands):
            assert help.explain(name, rules, commands).title == f"Help · {name}"
