"""A fight with a creature of the books, as the GM and the players see it in Discord."""


async def test_the_gm_runs_a_fae_from_its_card_and_the_table_never_learns_its_weakness(village):
    gm, ann = village.gm, village.ann
    assert "Blush-of-Dawn" in await gm.suggestions("foe add", "name", "blush")
    assert await ann.suggestions("foe add", "name", "blush") == []
    added = await gm.do("foe add", name="blush")
    assert "0 against iron" in added.text and "p. 112" in added.text

    damage = await ann.do("damage", target="Blush-of-Dawn", faces=[4])
    assert "is unhurt" in damage.text
    assert "GM" in await village.refusal(ann.click(damage, "Armor (GM)"))
    await gm.pick(await gm.press(damage, "Armor (GM)"), "Which armor", "Against iron")
    assert "is hurt" in village.now(damage).text

    panel = await gm.pick(await gm.press(added, "Attack · fiery touch"), "Whom", "Rhianna")
    assert "18 → 16" in (await gm.press(panel, "Roll damage", [7, 2])).text  # a d8 with disadvantage

    seen_by_ann = [
        village.now(damage),
        await ann.do("history"),
        await ann.do("recap"),
        await ann.do("fight show"),
    ]
    for card in seen_by_ann:
        assert not any(secret in card.text.lower() for secret in ("iron", "fiery", "resilience"))


async def test_an_attack_that_is_named_is_posted_apart_from_its_command(village):
    await village.gm.do("foe add", name="Broodfather")
    assert "maw" in await village.gm.suggestions("foe attack", "attack", foe="Broodfather")
    assert await village.ann.suggestions("foe attack", "attack", foe="Broodfather") == []
    reply = await village.gm.do("foe attack", foe="Broodfather", target="Rhianna", attack="maw", faces=[3])
    assert reply.private
    assert "Rhianna: 5 damage" in (await village.ann.do("history")).text


async def test_a_vortex_attacks_from_its_card_with_the_damage_of_its_size(village):
    gm = village.gm
    added = await gm.do("foe add", name="Fire vortex", hp=25)
    panel = await gm.pick(await gm.press(added, "Attack · at its present HP"), "Whom", "Rhianna")
    assert "18 → 12" in (await gm.press(panel, "Roll damage", [1])).text  # d10+5
