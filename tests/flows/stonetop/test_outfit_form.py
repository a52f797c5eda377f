"""Outfitting with the Choose gear form."""


async def open_form(player):
    return await player.press(await player.do("outfit"), "Choose gear")


async def test_a_refused_form_keeps_every_choice_for_mending(village):
    ann = village.ann
    answers = {
        "gear": ["Supplies", "More supplies", "Sledge"],
        "arms": ["Spear"],
        "small": ["Knife"],
        "undefined": "1 load not yet chosen",
        "others": "harp",
    }
    refused = await ann.submit(await open_form(ann), answers)
    assert refused.refused and "give its load" in refused.text

    form = await ann.press(refused, "Mend it")
    assert form.form_inputs["others"]["value"] == "harp"
    panel = await ann.fill(form, {"others": "harp (1 load)"})
    packed = (await ann.press(panel, "Outfit")).messages[-1]
    assert not packed.private and "Load 7 (heavy)" in packed.text
    assert "Supplies ×2, Sledge, Spear, harp, 1 load not yet chosen" in packed.text and "Knife" in packed.text


async def test_the_form_starts_from_what_is_carried(village):
    ann = village.ann
    await ann.do("outfit", items="supplies, 3 torches, spear")
    panel = await ann.fill(await open_form(ann), {"others": "harp (1 load)"})
    panel = await ann.fill(await ann.press(panel, "Choose gear"), {"arms": []})
    assert "Supplies, Torch ×3, harp" in panel.text and "Load 5 (normal)" in panel.text

    panel = await ann.fill(await ann.press(panel, "Choose gear"), {"others": ""})
    assert "Load 4 (normal)" in panel.text
