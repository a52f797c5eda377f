import pytest

from bot.core.game_parts import Guide
from bot.games.stonetop.content.books import MOVES
from bot.games.stonetop.content.listed_gear import GEAR

PLAYBOOKS = {
    "Blessed": (18, "d6"),
    "the fox": (16, "d8"),
    "Heavy": (20, "d10"),
    "Judge": (20, "d6"),
    "light": (18, "d4"),
    "Marshal": (20, "d8"),
    "Ranger": (18, "d8"),
    "Seeker": (16, "d6"),
    "would be hero": (16, "d6"),
}


async def test_each_playbook_gives_its_hp_and_die(village):
    for number, (playbook, (hp, die)) in enumerate(PLAYBOOKS.items()):
        stats = "wis +2, Strength −1, DEX 1, CON: 1, int 0, cha 0"
        made = await village.cat.do(
            "character create", name=f"Hero {number}", archetype=playbook, stats=stats
        )
        assert f"HP {hp}/{hp} · Armor 0 · Damage {die}\nXP 0" in made.text
        assert "STR -1 · DEX +1 · INT +0\nWIS +2 · CON +1 · CHA +0" in made.text


async def test_stats_that_cannot_be_read_are_refused(village):
    for stats in ("2 1 1", "4 1 1 0 0 -1", "STR 2, STR 1, INT 1, WIS 0, CON 0, CHA 0", "luck 3"):
        await village.cat.refuse("character create", name="Vahid", archetype="Seeker", stats=stats)


async def test_guided_creation(village):
    cat = village.cat
    panel = await cat.do("character create", name="Vahid", archetype="Seeker")
    assert panel.private
    answers = {
        "+2": "INT",
        "+1": ["WIS", "CHA"],
        "-1": "INT",
        "background": "Decide later",
        "instinct": "Decide later",
    }
    refused = await cat.submit(await cat.press(panel, "Create"), answers)
    assert refused.refused and "INT both +2 and -1" in refused.text
    await village.restart()
    made = await cat.fill(await cat.press(refused, "Mend it"), {"-1": "STR"})
    announced, asking = made.messages[-2:]
    assert "STR -1 · DEX +0 · INT +2\nWIS +1 · CON +0 · CHA +1" in announced.text and not announced.private
    assert "What is your background?" in asking.text and asking.private


async def test_the_outfit_panel_shows_the_load_first_and_posts_the_result(village):
    ann = village.ann
    panel = await ann.do("outfit")
    choices = {
        "gear": ["Supplies", "More supplies", "Sledge"],
        "arms": ["Shield", "Maul"],
        "undefined": "2 load not yet chosen",
    }
    panel = await ann.fill(await ann.press(panel, "Choose gear"), choices)
    assert panel.private and "That is 10 load" in await village.refusal(ann.click(panel, "Outfit"))
    panel = await ann.fill(await ann.press(panel, "Choose gear"), {"arms": "Spear", "small": "Knife"})
    assert "Load 7 (heavy)" in panel.text and "Supplies 8" in panel.text
    assert "Load 0" in (await ann.do("sheet")).text
    packed = (await ann.press(panel, "Outfit")).messages[-1]
    assert not packed.private and "Knife, 3 small items not yet chosen" in packed.text

    await ann.do("home")
    assert "Load 7 (heavy)" in (await ann.press(await ann.do("outfit"), "Same as last time")).text
    form = await ann.press(await ann.do("outfit"), "Type a list")
    panel = await ann.fill(form, {"items": "3 torches, harp (1 load)"})
    panel = await ann.fill(await ann.press(panel, "Choose gear"), {"gear": ["Torch", "Rope"]})
    assert "Torch ×3, harp, Rope" in (await ann.press(panel, "Outfit")).text


async def test_items_are_had_added_used_given_edited_and_dropped(village):
    ann = village.ann
    assert "Did you mean Mess kit" in await ann.refuse("outfit", items="mess kti")
    await ann.do("outfit", items="supplies x2, mess kit, spear, 2 undefined, knife")
    assert "not yet chosen 2 → 1" in (await ann.do("have", item="net", load=1)).text
    assert "not yet chosen 0 → 1" in (await village.bob.press(await ann.do("have", item="bow"), "Veto")).text
    assert "Load 6 (normal) → 7 (heavy)" in (await ann.do("item add", name="provisions", uses=5)).text
    assert "Supplies 8 → 6" in (await ann.do("item use", item="supplies", count=2)).text
    gift = await ann.do("item give", item="provisions", to="cara", uses=2)
    assert "Caradoc: Provisions 0 → 2" in gift.text
    await village.bob.press(gift, "Undo")
    assert "Load 1 → 2" in (await ann.do("item edit", item="net", field="load", value="2")).text
    assert "8 (heavy) → 6 (normal)" in (await ann.do("item drop", item="nets")).text


async def test_damage_harm_recover_and_heal(village):
    bob = village.bob
    await village.ann.do("outfit", items="supplies")
    await bob.do("outfit", items="javelins, hides")
    assert "= 9 damage" in (await bob.do("damage", item="javelin", attackers=3, faces=[6, 2])).text
    assert "HP 20 → 8" in (await bob.do("harm", amount="12", ignores_armor=True, condition="weakened")).text
    assert "takes 1 use of supplies" in await bob.refuse("recover")
    assert "HP 8 → 12" in (await bob.do("recover", payer="Rhianna")).text
    assert "already" in await bob.refuse("recover", payer="Rhianna")
    assert "HP 12 → 15" in (await bob.do("heal", amount="d6", condition="weakened", faces=[3])).text


@pytest.mark.parametrize("name", ["Rhianna", "Crew"])
async def test_every_field_that_is_offered_can_be_set(village, name):
    await village.ann.do("follower add", name="Crew", members=2)
    fields = {
        field
        for typed in ("", "d", "m", "n")
        for field in await village.ann.suggestions("character set", "field", typed, character=name)
    }
    assert {"HP", "Max HP", "Readiness", "Damage", "Moves", "Notes"} <= fields
    for field in sorted(fields - {"Name", "Status", "Members"}):
        values = await village.ann.suggestions("character set", "value", character=name, field=field)
        if field == "Ties":
            values = ["+Rival: Bryn"]
        await village.ann.do("character set", character=name, field=field, value=[*values, "1"][0])
    assert "HP 1/1" in (await village.ann.do("sheet", character=name)).text


async def test_names_autocomplete(village):
    ann = village.ann
    await ann.do("follower add", name="Dog", tags="keen-nosed", moves="Track")
    await ann.do("outfit", items="spear, torch, rope")
    assert await ann.suggestions("order", "follower") == ["Dog"]
    assert await ann.suggestions("order", "fits", follower="Dog") == ["keen-nosed", "Track"]
    assert await ann.suggestions("order", "move", "trac", follower="Dog") == ["Track"]
    assert await ann.suggestions("move", "name", "let") == ["Let Fly"]
    assert await ann.suggestions("damage", "item") == ["Spear"]
    assert await ann.suggestions("have", "item", "tinder") == ["Tinderbox"]
    assert await ann.suggestions("trade", "item", "warh") == ["Warhammer", "Bronze warhammer"]
    assert await ann.suggestions("requisition", "asset", "horse") == ["Draft horse", "Draft horse ×2"]
    assert await ann.suggestions("steading set", "field", "fort") == ["Fortunes", "Fortifications"]
    assert "hamlet" in await ann.suggestions("steading set", "value", field="size")


async def test_help_knows_the_road_from_home_and_every_move_and_item(village):
    ann = village.ann
    assert "/outfit" in (await ann.do("help")).text
    await ann.do("outfit", items="rope")
    assert "/camp" in (await ann.do("help")).text
    assert "add CON" in (await ann.do("help", topic="defend")).text
    assert "2 load, +1 armor" in (await ann.do("help", topic="shield")).text
    assert {*MOVES, *GEAR} <= village.bot.app.games["stonetop"].part(Guide).topics(None).keys()


async def test_one_member_of_a_group_is_corrected_by_name_or_number(village):
    ann, crew = village.ann, {"character": "Crew"}
    await ann.do("follower add", name="Crew", members=3)
    await ann.do("character set", field="name", value="Owen", member="2", **crew)
    assert "Owen: HP 6 → 4" in (await ann.do("character set", field="hp", by=-2, member="owen", **crew)).text
    await ann.do("character set", field="hp", value="1", member="1, 3", **crew)
    await ann.do("character set", field="tags", value="sly", member="Owen", **crew)
    sheet = (await ann.do("sheet", **crew)).text
    assert "#1 · HP 1/6\n#2 Owen · HP 4/6 · sly\n#3 · HP 1/6" in sheet
    assert "someone else" in await ann.refuse("character set", field="name", value="owen", member="3", **crew)
    assert "not a group" in await ann.refuse("character set", field="hp", value="1", member="2")
