"""A session with one character of each playbook, through the real commands, panels and buttons."""

import pytest

from bot.demo.driver import Message
from tests.support.files import exported

# Each player's answers, in the order asked.
NINE = {
    "Blessed": ["Vessel", "Nurture", "Sealed", ["Herb garden", "Apiary"], "Healer's Arts"],
    "Fox": [
        "The Natural",
        "Trickery",
        "Ambush",
        "Perceptive",
        ["Hidden stash", "Distillery"],
        "Silver Tongued",
    ],
    "Heavy": ["Sheriff", "Pride", "Uncanny Reflexes", ["Smithy", "Distillery"]],
    "Judge": ["Legacy", "Zeal", "Makerglass shield", "Smithy", "Armored", "Break Bread"],
    "Lightbearer": [
        "Soul on Fire",
        "Hope",
        ["Blinding Light", "Dancing Light"],
        ["Apiary", "Holy relics"],
        "Piety",
    ],
    "Marshal": [
        *("Luminary", "Honor", ["Distillery", "Personal symbol"], "Stentorian"),
        *(["archers", "brave"], "to go too far", "revelry together"),
    ],
    "Ranger": ["Mighty Hunter", "Wonder", ["Trapping gear", "Hideouts"], "On the Hoof"],
    "Seeker": ["Antiquarian", "Curiosity", "The Fae", "The Mindgem", ["Laboratory", "Books & scrolls"]],
    "Would-be Hero": ["Driven", "Doubt"],
}


async def make(player, name, playbook):
    made = await player.do("character create", name=name, archetype=playbook, stats="1 1 1 1 1 1")
    panel = await player.press(made, "Finish sheet")
    for picks in NINE[playbook]:
        panel = await player.pick(panel, "?", *([picks] if isinstance(picks, str) else picks))
    return panel


@pytest.fixture
async def nine(table):
    await table.gm.do("game start", system="stonetop")
    players = {playbook.split()[-1]: table.join(playbook.lower()) for playbook in NINE}
    for playbook, (name, player) in zip(NINE, players.items(), strict=True):
        done = await make(player, name, playbook)
        assert name == "Hero" or ("Outfit" in done.labels and not done.messages[-1].private)
    return table, players


async def test_a_session(nine):
    table, at = nine
    gm, fox, heavy, judge, ranger, blessed = (
        table.gm,
        *map(at.get, ["Fox", "Heavy", "Judge", "Ranger", "Blessed"]),
    )
    await judge.press(await judge.do("move", name="chronicler"), "Notes are shared")
    await judge.do("outfit", items="supplies x3, mess kit, makerglass shield, hauberk")
    assert "Armor 3" in (await judge.do("sheet")).text
    await fox.do("outfit", items="knife, fine whisky, supplies")
    road = await gm.do("travel", days=1)
    assert "not yours" in await table.refusal(fox.click(road, "On the Hoof · Ranger"))
    assert "Provisions 0 → 4" in (await ranger.press(road, "On the Hoof · Ranger", faces=[4])).text

    await gm.do("foe add", name="Hagr", hp=20, armor=1, damage="d10+3")
    await at["Marshal"].do("move", name="We Happy Few", faces=[4, 4])
    ambush = await fox.do("move", name="Ambush", faces=[2, 3])
    ambush = await judge.press(ambush, "Chronicler of Stonetop: Diligence · Judge")
    dealt = await fox.press(await fox.press(ambush, "Damage +1d4"), "Deal damage", faces=[5, 2])
    dealt = await fox.press(await fox.press(dealt, "Inspiration", faces=[3]), "Apply to Hagr")
    assert "= 10 damage" in dealt.text and "Hagr is hurt" in dealt.text
    hit = await gm.do("foe attack", foe="Hagr", target="Heavy", faces=[10])
    assert "HP 20 → 12/20" in (await heavy.press(hit, "Uncanny Reflexes", faces=[5])).text
    mended = await blessed.press(await heavy.do("recover", payer="Judge"), "Healer's Arts · Blessed")
    assert "HP 12 → 17/20" in mended.text
    await gm.do("fight end")

    camp = await judge.pick(await gm.do("camp"), "Camp moves", "Break Bread · Judge")
    assert "Break Bread: +1d8 HP" in camp.text and "HP 17 → 20" in (await gm.press(camp, "Rest")).text
    await heavy.do("character set", field="xp", value="8")
    panel = await heavy.press(await gm.do("home"), "Level Up")
    assert "Max HP 20 → 24" in (await heavy.pick(panel, "new move", "Carved Out of Wood")).text
    assert "Naphtha (1 use)" in (await gm.do("season", to="spring", faces=[4, 4, 3, 2])).text
    assert "Heavy reached level 2" in (await gm.do("recap")).text


async def test_adjust_is_a_private_panel_that_redraws_the_roll(village):
    rolled = await village.ann.do("move", name="Know Things", faces=[3, 3])
    side = await village.gm.press(rolled, "Adjust")
    assert side.messages[-1].private
    await village.gm.pick(side, "Change it by", "+1")
    [redrawn] = [one for one in village.channel.history() if one.id == rolled.messages[0].sent.id]
    assert "adjusted = 7" in Message(redrawn).text


async def test_a_roll_is_marked_when_its_adjustment_is_undone(village):
    rolled = await village.ann.do("move", name="Know Things", faces=[3, 3])
    side = await village.gm.pick(await village.gm.press(rolled, "Adjust"), "Change it by", "+1")
    undone = await village.gm.press(side, "Undo")
    assert "Undone" in village.now(rolled).text and "Miss · 6" in undone.text
    await village.gm.press(undone, "Redo")
    assert "Undone" not in village.now(rolled).text


async def test_whoever_lent_something_can_be_forgotten_and_the_roll_stays_open(table):
    await table.gm.do("game start", system="stonetop")
    await make(table.ann, "Rhianna", "Ranger")
    await make(table.bob, "Ysolde", "Judge")
    await table.bob.do("counter", name="Diligence", value=1)
    rolled = await table.ann.do("forage", faces=[2, 3])
    rolled = await table.bob.press(rolled, "Chronicler of Stonetop: Diligence · Ysolde", faces=[3])
    await table.bob.press(await table.bob.do("forget-me"), "Forget me")
    assert "Ysolde" not in str(await exported(table.gm))
    assert "4 uses" in (await table.ann.press(rolled, "Provisions: 4 uses")).text


async def test_their_own_moves_are_suggested_first_and_help_explains_any(village):
    await village.ann.do("character set", field="moves", value="+Call the Shot")
    assert (await village.ann.suggestions("move", "name"))[0] == "Call the Shot"
    assert "+Naturalist" in await village.ann.suggestions("character set", "value", "nat", field="moves")
    assert "Roll 2d6 and add CHA" in (await village.ann.do("help", topic="we happy few")).text


async def test_whoever_was_given_something_can_be_forgotten_and_the_cards_stay_open(table):
    await table.gm.do("game start", system="stonetop")
    await table.bob.do("character create", name="Ysolde", archetype="Fox", stats="1 1 1 1 1 1")
    await table.ann.do("character create", name="Rhianna", archetype="Marshal", stats="1 1 1 1 1 1")
    await table.ann.do("character set", field="moves", value="+We Happy Few, +Set-Up Strike")
    dealt = await table.ann.press(await table.ann.do("move", name="Clash", faces=[3, 3]), "Deal damage", [5])
    assert "Ysolde: advantage" in (await table.ann.press(dealt, "Set-Up Strike", faces=[6])).text
    speech = await table.ann.do("move", name="We Happy Few", faces=[3, 3])
    assert "Ysolde: Inspiration" in speech.text
    await table.ann.do("harm", amount="3")
    await table.ann.pick(await table.ann.press(speech, "Adjust"), "Change it by", "+1")
    await table.bob.press(await table.bob.do("forget-me"), "Forget me")
    assert "Ysolde" not in str(await exported(table.gm))
    await table.ann.pick(await table.ann.press(speech, "Adjust"), "Change it by", "+1")


async def test_the_homecomings_buttons_outlast_whoever_is_forgotten(table):
    await table.gm.do("game start", system="stonetop")
    for player, name in ((table.bob, "Ysolde"), (table.ann, "Rhianna")):
        await player.do("character create", name=name, archetype="Fox", stats="1 1 1 1 1 1")
    await table.ann.do("harm", amount="3")
    home = await table.gm.do("home")
    await table.bob.press(await table.bob.do("forget-me"), "Forget me")
    assert "HP 13 → 16" in (await table.ann.press(home, "Convalesce")).text


async def test_a_judge_spends_two_diligence_on_a_friends_roll_in_a_struggle(table):
    await table.gm.do("game start", system="stonetop")
    await table.ann.do("character create", name="Rhianna", archetype="Fox", stats="0 0 0 0 0 0")
    await table.bob.do("character create", name="Ysolde", archetype="Judge", stats="0 0 0 0 0 0")
    await table.bob.do("counter", name="Diligence", value=2)
    panel = await table.ann.press(await table.ann.do("struggle"), "STR", faces=[2, 3])
    for _ in range(2):
        panel = await table.bob.press(panel, "Chronicler of Stonetop: Diligence · Ysolde: Rhianna")
    assert "= 7" in panel.text
    assert "Diligence 0/3" in (await table.bob.do("sheet")).text


async def test_a_ranger_whose_companion_has_died_gets_another(table):
    await table.gm.do("game start", system="stonetop")
    await table.ann.do("character create", name="Rhianna", archetype="Ranger", stats="0 0 0 0 0 0")
    panel = await table.ann.do("character set", field="moves", value="+Animal Companion")
    await table.ann.pick(panel, "What kind of beast", "Bird")
    await table.gm.press(await table.gm.do("harm", amount="30", character="Companion"), "Dead")
    panel = await table.ann.press(await table.ann.do("move", name="Animal Companion"), "New follower")
    await table.ann.pick(panel, "What kind of beast", "Brute")
    assert "HP 12/12" in (await table.ann.do("sheet", character="Companion of Rhianna")).text
