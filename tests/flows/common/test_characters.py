import pytest

from bot.core import limits


async def test_the_first_character_is_active_until_a_switch(yard):
    created = await yard.ann.do("character create", name="Élodie", archetype="Shooter")
    assert "/character switch" in created.text
    assert (await yard.ann.do("sheet")).text.startswith("Ada")
    await yard.ann.do("character switch", name="elodie")
    assert (await yard.ann.do("sheet")).text.startswith("Élodie")
    await yard.ann.do("undo")
    assert (await yard.ann.do("sheet")).text.startswith("Ada")
    assert (await yard.ann.do("sheet", character="  ELO ")).text.startswith("Élodie")
    assert "not yours" in await yard.ann.refuse("character switch", name="Bo")


async def test_a_near_miss_or_an_ambiguous_name_lists_the_candidates(yard):
    await yard.gm.do("character create", name="Adrian", archetype="Shooter", player=yard.cat)
    assert "Ada or Adrian" in await yard.gm.refuse("character set", field="marbles", by=1, character="ad")
    assert "Did you mean Adrian?" in await yard.gm.refuse("sheet", character="Adrain")
    assert await yard.gm.suggestions("shoot", "character", "ad") == ["Ada", "Adrian"]
    assert await yard.bob.suggestions("shoot", "character") == ["Bo"]


async def test_a_player_changes_only_their_own(yard):
    assert "not yours" in await yard.bob.refuse("character set", field="marbles", by=1, character="Ada")
    assert "not yours" in await yard.bob.refuse("character retire", name="Ada")
    assert "not yours" in await yard.bob.refuse("character assign", name="Ada", player=yard.bob)
    assert "Only a GM" in await yard.bob.refuse("character create", name="Cy", archetype="x", player=yard.cat)


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"field": "marbles"}, "Marbles is 5 now"),
        ({"field": "marbles", "value": "1", "by": 1}, "one of the two"),
        ({"field": "marbles", "value": "lots"}, "whole number"),
        ({"field": "marbles", "by": -6}, "cannot be -1"),
        ({"field": "marbles", "value": "9" * 4000}, "whole number"),
        ({"field": "notes", "by": 1}, "not a number"),
        ({"field": "notes", "value": "x" * 1001}, "at most 1000"),
        ({"field": "name", "value": "BO"}, "already has a sheet called Bo"),
        ({"field": "name", "value": "n" * 61}, "at most 60"),
        ({"field": "name", "value": "\u202e\x00"}, "cannot be empty"),
        ({"field": "mrables", "value": "1"}, "Did you mean Marbles?"),
    ],
)
@pytest.mark.database
async def test_a_bad_correction_names_its_cause(yard, options, cause):
    assert cause in await yard.ann.refuse("character set", **options)


async def test_state_that_a_sheet_cannot_hold_is_never_saved(yard):
    assert "limit for marbles" in await yard.ann.refuse("item give", item="marbles", to="Bo", count=6)
    assert "runs from 1" in await yard.ann.refuse("item give", item="marbles", to="Bo", count=-1)


async def test_a_retired_character_leaves_the_party_and_stays_readable(yard):
    await yard.ann.do("character retire", name="Ada", dead=True)
    assert "Ada" not in (await yard.bob.do("party")).text
    assert "Marbles 5" in (await yard.bob.do("sheet", character="Ada")).text
    assert "Ada is dead" in await yard.ann.refuse("shoot", character="Ada")
    await yard.ann.do("character set", character="Ada", field="status", value="active")
    assert "Ada" in (await yard.bob.do("party")).text


async def test_the_party_splits_and_the_absent_stay_out_of_it(yard):
    await yard.gm.do("party", who="Ada, Bo", group="Scouts")
    await yard.bob.do("party", group="AWAY")
    party = (await yard.cat.do("party")).text
    assert "Scouts\nAda:" in party and "Away\nBo:" in party
    assert "take no part" in await yard.bob.refuse("camp")
    assert "no character in the Scouts group" in await yard.bob.refuse("camp", group="scouts")
    assert "main group is empty" in await yard.gm.refuse("camp")
    assert "not yours" in await yard.bob.refuse("party", who="Ada", group="away")


async def test_a_campaign_holds_only_so_many_characters(yard):
    for number in range(limits.CHARACTERS - 2):
        await yard.gm.do("character create", name=f"Kid {number}", archetype="Shooter")
    assert "40 characters" in await yard.cat.refuse("character create", name="Cy", archetype="Shooter")
    assert len(await yard.gm.suggestions("sheet", "character")) == 25


@pytest.mark.parametrize(
    ("name", "sent"),
    [
        ("@everyone", "@\u200beveryone"),
        ("**x", r"\*\*x"),
        ("[a](http://b)", r"\[a](http\://b)"),
        ("<@1> <t:1:R>", r"\<@1> \<t:1:R>"),
        ("O'Néill 🐭", "O'Néill 🐭"),
        ("עכבר קטן", "\u2068עכבר קטן\u2069"),
        ("`a` ||b|| _c_", r"\`a\` \|\|b\|\| \_c\_"),
    ],
)
@pytest.mark.database
async def test_a_name_stays_plain_text_everywhere(yard, name, sent):
    made = await yard.cat.do("character create", name=name, archetype="Shooter")
    shot = await yard.cat.do("shoot", faces=[1])
    refused = await yard.bob.click(shot, "Taw")
    views = [
        await yard.cat.do(command) for command in ("sheet", "party", "history", "pending", "help", "undo")
    ]
    for seen in (made, shot, refused, *views):
        assert sent in seen.messages[0].source
    assert await yard.cat.suggestions("shoot", "character") == [name]


async def test_a_user_who_goes_too_fast_is_slowed_and_others_are_not(table):
    table.settings.rate_limit = 3
    await table.restart()
    for _ in range(3):
        await table.ann.do("help")
    assert "more than 3 commands in a minute" in await table.ann.refuse("help")
    await table.bob.do("help")


async def test_a_name_that_draws_nothing_is_refused(yard):
    for blank in ("\u200b", "\u3164 \u2800", "\u200d\ufe0f"):
        assert "empty" in await yard.cat.refuse("character create", name=blank, archetype="Shooter")
        assert "empty" in await yard.ann.refuse("party", group=blank)
    await yard.cat.do("character create", name="👩\u200d🌾", archetype="Shooter")


async def test_assigning_a_character_to_its_own_player_leaves_it_active(yard):
    await yard.ann.do("character create", name="Cy", archetype="Shooter")
    assert "already" in await yard.ann.refuse("character assign", name="Cy", player=yard.ann)


async def test_a_player_whose_character_has_retired_is_told_how_to_reach_the_sheet(yard):
    await yard.ann.do("character retire", name="Ada")
    assert "character option" in await yard.ann.refuse("sheet")
    assert "character option" not in await yard.cat.refuse("sheet")


async def test_followers_join_the_heir_wherever_the_heir_is(table):
    await table.gm.do("game start", system="stonetop")
    for name in ("Maren", "Wenna"):
        await table.ann.do("character create", name=name, archetype="Ranger", stats="0 1 0 2 1 -1")
    await table.ann.do("character switch", name="Wenna")
    await table.ann.do("follower add", name="Burr")
    await table.ann.do("party", group="Scouts")
    await table.ann.do("character retire", name="Wenna", dead=True, heir="Maren")
    party = (await table.ann.do("party")).text
    assert "Burr" in party and "Scouts" not in party


async def test_an_heir_made_after_a_death_takes_the_gear_and_the_place(table):
    ann, stats = table.ann, "0 1 0 2 1 -1"
    await table.gm.do("game start", system="stonetop")
    await ann.do("character create", name="Wenna", archetype="Ranger", stats=stats)
    await ann.do("item add", name="Rope")
    await ann.do("party", group="Scouts")
    await ann.do("character retire", name="Wenna", dead=True)
    await ann.do("character create", name="Maren", archetype="Ranger", stats=stats)
    assert await ann.suggestions("character retire", "name") == ["Maren", "Wenna"]
    await ann.do("character retire", name="Wenna", heir="Maren")
    assert "Rope" in (await ann.do("sheet")).text and "Scouts" in (await ann.do("party")).text
    assert "dead" in (await ann.do("sheet", character="Wenna")).text.lower()
    assert "nothing left" in await ann.refuse("character retire", name="Wenna", heir="Maren")
