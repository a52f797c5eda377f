"""A GM who leaves out `secret` is asked before a threat's name or a secret course reaches the table."""

import json

import pytest

from tests.support.files import exported


def all_that_is_posted(player):
    return player.channel.history(viewer=player.member)


@pytest.fixture
async def tomb(village):
    """The GM has a threat and a secret course."""
    await village.gm.do("threat add", name="Sajra", portents="Lambs vanish", doom="Thrall")
    await village.gm.do("course chart", destination="The Tomb", steps="a guide; wolves", secret=True)
    return village


async def steps_of(table, kind):
    """The texts of the steps of each course of one kind."""
    export = await exported(table.gm)
    courses = [document["body"] for document in export["documents"] if document["kind"] == kind]
    return [[step["text"] for step in course["steps"]] for course in courses]


@pytest.mark.parametrize(
    ("command", "options"),
    [
        ("note add", {"name": "Sajra", "text": "Is behind the thefts"}),
        ("note add", {"name": "The Tomb", "text": "Has a second door"}),
        ("clock add", {"name": "Sajra's coup", "size": 4}),
        ("course chart", {"destination": "the tomb", "steps": "a guide; a trap"}),
    ],
)
async def test_a_gm_is_asked_first_and_a_player_is_not(tomb, command, options):
    posted_before = len(all_that_is_posted(tomb.ann))
    question = await tomb.gm.do(command, **options)
    kept = await tomb.gm.press(question, "Keep it secret")
    await tomb.gm.press(kept, "Undo")
    assert len(all_that_is_posted(tomb.ann)) == posted_before

    players_options = {name: value for name, value in options.items() if name != "steps"}
    assert not (await tomb.ann.do(command, **players_options)).private


async def test_the_typed_steps_can_rewrite_the_secret_course(tomb):
    question = await tomb.gm.do("course chart", destination="Tomb", steps="a guide; a trap")
    rewritten = await tomb.gm.press(question, "Rewrite The Tomb")
    assert rewritten.private and "a trap" not in await tomb.ann.history()
    assert await steps_of(tomb, "stonetop.course.secret") == [["a guide", "a trap"]]
    await tomb.gm.press(rewritten, "Undo")
    assert await steps_of(tomb, "stonetop.course.secret") == [["a guide", "wolves"]]


async def test_a_destination_alone_can_open_the_secret_course_to_be_revealed(tomb):
    course = await tomb.gm.press(await tomb.gm.do("course chart", destination="Tomb"), "Open The Tomb")
    assert course.private
    await tomb.gm.press(course, "Reveal")
    assert await steps_of(tomb, "stonetop.course") == [["a guide", "wolves"]]


async def test_a_gm_who_means_it_posts_only_the_new_course(tomb):
    question = await tomb.gm.do("course chart", destination="The Tomb", steps="a map")
    assert not (await tomb.gm.press(question, "Show the table")).private
    assert not (await tomb.gm.do("course chart", destination="The Tomb", secret=False)).private
    assert await steps_of(tomb, "stonetop.course") == [["a map"], []]
    assert "wolves" not in await tomb.ann.history()


async def test_npc_warns_only_a_gm_of_a_name_like_a_threats(tomb):
    assert "Sajra" in (await tomb.gm.do("npc", name="Sajrah the Pale", faces=[1])).text.replace("Sajrah", "")
    assert "secret" not in (await tomb.ann.do("npc", name="Sajra", faces=[1])).text


async def test_an_imported_campaign_keeps_its_secrets_for_its_gm(tomb):
    await tomb.gm.do("threat advance", name="Sajra")
    await tomb.gm.do("course chart", destination="Tomb", steps="a trap")  # The question is left open.
    file = json.dumps(await exported(tomb.gm)).encode()
    gm, ann = tomb.elsewhere(tomb.gm, tomb.ann)
    imported = await gm.do("game import", file=("campaign.json", file))

    seen_by_ann = [imported.text, await ann.history()]
    for command in ("pending", "recap", "course show", "game show", "help"):
        seen_by_ann.append((await ann.command(command)).text)
    for secret in ("Sajra", "Lambs", "Tomb", "a trap"):
        assert secret not in "\n".join(seen_by_ann)
    assert "Thrall" in (await gm.do("threat advance", name="Sajra")).text
    assert "The Tomb" in (await gm.do("course show", secret=True)).text


async def test_a_note_about_a_hidden_horror_asks_first_too(table):
    gm = table.gm
    await gm.do("game start", system="winters-bones")
    await gm.do("map set", hex="C5", party=True)
    await gm.do("horror add", name="Wyrm", hex="C2", faces=[2])
    question = await gm.do("note add", name="The Wyrm", text="Fears fire")
    assert question.private and (await gm.press(question, "Keep it secret")).private
