import pytest

from bot.games.stonetop.content.books import MOVES
from tests.support.dice import SeededDice


async def test_every_move_can_be_made_by_name(village):
    village.bot.app.dice = SeededDice(1)
    await village.gm.do("character set", field="xp", value="8", character="Rhianna")
    await village.gm.do("harm", amount="9", character="Rhianna")
    await village.gm.do("item add", name="supplies", character="Rhianna")
    for name in MOVES:
        made = await village.gm.do("move", name=name, stat="dex", character="Rhianna")
        assert name in (made.text or made.result.modal["title"])


@pytest.mark.parametrize(
    ("move", "answer", "faces", "says"),
    [
        ("requisition", "wagon", [6, 6], "Taken"),
        ("trade and barter", "sword", [6, 6], "Buying Sword"),
        ("have what you need", "chalk", [], "not yet chosen 4 → 3"),
        ("chart a course", "Marshedge", [], "Marshedge"),
        ("order followers", "dog/clash/none", [1, 1], "Rhianna: XP 0 → 1"),
        ("strengthen your bond", "dog", [], "1/3"),
    ],
)
async def test_a_move_with_its_own_command_asks_for_what_it_needs(village, move, answer, faces, says):
    await village.ann.do("follower add", name="Dog")
    await village.ann.do("outfit", items="rope")
    form = await village.ann.do("move", name=move)
    assert (
        says
        in (
            await village.ann.fill(form, {str(at): part for at, part in enumerate(answer.split("/"))}, faces)
        ).text
    )


async def test_a_move_with_a_choice_of_stat_asks_for_it(village):
    asked = await village.ann.do("move", name="defy danger", bonus=1)
    rolled = (await village.ann.press(asked, "DEX +1", [4, 4])).messages[-1]
    assert "+1 DEX +1 bonus = 10" in rolled.text and not rolled.private
    assert "Did you mean Clash" in await village.ann.refuse("move", name="clahs")
    assert "no stat" in await village.ann.refuse("move", name="clash", stat="luck")


async def test_followers_are_added_ordered_paid_spent_and_dismissed(village):
    ann, bob = village.ann, village.bob
    assert "/follower add" in await ann.refuse("order", follower="Dog", move="clash")
    added = await ann.do("follower add", name="Dog", tags="fierce, noisy", hp=9, armor=1, damage="d6+1")
    assert "HP 9/9 · Armor 1 · Damage d6+1 · Loyalty 0/3" in added.text
    for bad in ({"hp": 0}, {"members": 99}, {"damage": "teeth"}, {"armor": -1}):
        await ann.refuse("follower add", name="Cat", **bad)
    missed = await ann.do(
        "order", follower="dog", move="clash", fits="fierce", hindered="noisy", faces=[6, 2, 3]
    )
    assert "Miss · 6" in missed.text and "Rhianna: XP 0 → 1" in missed.text
    assert "not yours" in await bob.refuse("order", follower="dog", move="clash")
    assert "not yours" in await bob.refuse("follower pay", follower="dog")
    assert "Loyalty 0/3" in await ann.refuse("follower spend", follower="dog")
    await ann.do("follower pay", follower="dog")
    assert "1/3 → 2/3" in (await ann.press(await ann.do("follower pay", follower="dog"), "Pay again")).text
    assert "2/3 → 1/3" in (await ann.do("follower spend", follower="dog", reason="Into the cave")).text
    await ann.do("follower dismiss", follower="dog")
    assert "Dog" not in (await ann.do("party")).text


async def test_my_line_is_private_and_redraws_the_partys_panel(village):
    ann, bob = village.ann, village.bob
    await ann.do("outfit", items="supplies")
    await bob.do("harm", amount="15", condition="weakened")
    camp = await ann.do("camp")
    assert "Caradoc: HP 5 → 15/20" in camp.text
    line = await bob.pick(await bob.press(camp, "My line"), "Pick", "Clear weakened")
    assert line.private and "Caradoc: clears weakened" in village.now(camp).text
    assert "not yours" in await village.refusal(village.cat.click(camp, "My line"))
    before = await village.state(prompts=False)
    rested = await ann.press(camp, "Rest")
    assert "no longer weakened" in rested.text and "Supplies 4 → 2" in await ann.in_full(rested)
    reopened = await bob.press(rested, "Undo")
    assert await village.state(prompts=False) == before
    _, again = await village.double_click(ann, reopened, "Rest")
    assert again.refused and "Supplies 2" in (await ann.do("sheet")).text


async def test_a_split_party_travels_apart(village):
    await village.ann.do("outfit", items="supplies")
    await village.bob.do("outfit", items="supplies")
    await village.bob.do("party", who="Caradoc", group="scouts")
    travelled = await village.bob.do("travel", days=3)
    assert "Caradoc: Supplies 4 → 1" in await village.bob.in_full(travelled)
    assert "Supplies 4" in (await village.ann.do("sheet")).text
    await village.ann.do("harm", amount="1")
    assert "not with Rhianna" in await village.ann.refuse("recover", payer="Caradoc")
    assert "mess kit" in await village.ann.refuse("travel", mess_kit=True)
    assert "means nothing in Stonetop" in await village.ann.refuse("travel", to="B2")


async def test_a_follower_joins_a_struggle_from_a_side_panel(village):
    await village.ann.do("follower add", name="Dog", tags="swift")
    panel = await village.ann.do("struggle")
    assert "not yours" in await village.refusal(village.bob.select(panel, "follower", "Dog"))
    side = await village.ann.pick(panel, "follower", "Dog")
    await village.ann.pick(side, "Roll with", "Fits: swift", faces=[4, 5])
    assert "Dog: 2d6 [4, 5] +1 swift = 10" in village.now(panel).text


async def test_a_course_is_written_by_the_gm_and_ticked_off(village):
    ann, gm = village.ann, village.gm
    assert "/course chart" in await ann.refuse("course show")
    named = await ann.do("course chart", destination="Gordin's Delve")
    assert "Only a GM" in await village.refusal(ann.click(named, "Write the list"))
    await gm.fill(await gm.press(named, "Write the list"), {"steps": "Reach the ford\n> A guide\n> or A map"})
    ticked = await village.bob.pick(await ann.do("course show"), "Tick off", "A map")
    assert "☑ ~Reach the ford~" in ticked.text
    unticked = await ann.pick(ticked, "Untick", "A map")
    assert "Arrive" in ticked.labels and "Arrive" not in unticked.labels
    assert "Only a GM" in await village.refusal(ann.click(unticked, "Close"))
    await gm.press(unticked, "Close")
    await ann.refuse("course show")


async def test_the_steading_is_the_gms_to_set(village):
    ann, gm = village.ann, village.gm
    assert "Only a GM" in await ann.refuse("steading set", field="fortunes", value="3")
    assert "Only a GM" in await ann.refuse("steading disaster")
    assert "Only a GM" in await ann.refuse("move", name="seasons change")
    assert "-1 to +3" in await gm.refuse("steading set", field="prosperity", value="4")
    assert "Fortunes +1 → -1" in (await gm.do("steading set", field="fortunes", by=-2)).text
    await gm.press(await gm.do("steading disaster"), "Lacking")
    await gm.do("steading set", field="silver purses", by=2)
    await ann.do("requisition", asset="cart", surplus=1, faces=[6, 6])
    shown = (await ann.do("steading show")).text
    for figure in (
        "Prosperity +0 (counts as -1)",
        "Surplus 0",
        "Cart · a stash of 1 Surplus",
        "Silver purses 2",
    ):
        assert figure in shown
    await gm.do("steading set", field="assets out", value="none")
    assert "All came back" not in (await ann.do("home")).labels


async def test_trading_in_another_town(village):
    ann = village.ann
    assert "value" in await ann.refuse("trade", item="spices")
    assert "Prosperity runs" in await ann.refuse("trade", item="sword", prosperity=9)
    offer = await ann.do("trade", item="spices", value=1, prosperity=2, size="town", faces=[1, 4, 5])
    assert "+2 Prosperity -1 Value = 10" in offer.text
    await ann.press(offer, "Buy it")
    assert "spices" in (await ann.do("inventory")).text


async def test_roll_and_odds_read_the_sheet(village):
    assert "= 9" in (await village.ann.do("roll", dice="2d6+WIS", faces=[3, 4])).text
    # At +2, 8 or more on the dice is a strong hit: 15 throws of 36.
    assert "41.7%" in (await village.ann.do("odds", dice="forage")).text


async def test_party_panels_come_back_in_public(village):
    await village.ann.do("requisition", asset="cart", faces=[6, 6])
    await village.ann.do("home")
    await village.ann.do("struggle")
    waiting = await village.bob.do("pending")
    assert {"All came back", "STR"} <= set(waiting.labels)
    assert not any(message.private for message in waiting.messages)


async def test_an_undo_shows_the_steadings_stats_with_their_signs(village):
    await village.gm.do("steading disaster")
    assert "Fortunes +0 → +1" in (await village.gm.do("undo")).text
