"""A plain `/undo` never takes back something that was not meant, and never sticks."""

import pytest

from tests.support import marbles

pytestmark = pytest.mark.database


async def marbles_of(table, name):
    """A kid's marbles, or None if the kid has no sheet."""
    for body in (await table.state()).values():
        if body.get("name") == name:
            return body["marbles"]
    return None


async def forget(player):
    await player.press(await player.do("forget-me"), "Forget me")


async def test_a_gms_undo_passes_over_an_erasure_and_the_erased_players_changes(yard):
    await yard.bob.do("character set", field="marbles", value="8")
    await yard.ann.do("character set", field="marbles", value="9")
    await yard.ann.do("undo")
    await yard.ann.do("character set", field="marbles", value="7")
    await forget(yard.ann)
    await yard.gm.do("undo")
    assert await marbles_of(yard, "Bo") == 5
    assert await marbles_of(yard, "Ada") is None


async def test_a_gm_whose_own_last_change_was_erased_is_offered_the_change_before(yard):
    await yard.bob.do("character set", field="marbles", value="8")
    await yard.gm.do("character set", field="marbles", value="1", character="Ada")
    await forget(yard.ann)
    asked = await yard.gm.do("undo")
    assert asked.private and await marbles_of(yard, "Bo") == 8
    await yard.gm.press(asked, "Undo it")
    assert await marbles_of(yard, "Bo") == 5


@pytest.mark.parametrize("who", ["bob", "gm"])
async def test_one_undo_too_many_does_not_remove_a_character(yard, who):
    person = getattr(yard, who)
    await yard.bob.do("character set", field="marbles", value="8")
    for _ in range(3):
        asked = await person.do("undo")
    assert asked.private and await marbles_of(yard, "Bo") == 5
    await person.press(asked, "Remove")
    assert await marbles_of(yard, "Bo") is None


@pytest.mark.parametrize(("command", "options"), [("macro save", {"dice": "d8"}), ("macro remove", {})])
async def test_after_a_macro_it_asks_before_taking_back_an_older_change(yard, command, options):
    await yard.ann.do("macro save", name="sling", dice="d6")
    for count in ("7", "8"):
        await yard.ann.do("character set", field="marbles", value=count)
    await yard.ann.do(command, name="sling", **options)
    await yard.ann.do("roll", dice="d6", faces=[1])
    await yard.restart()
    await marbles.install(yard)

    asked = await yard.ann.do("undo")
    assert asked.private and await marbles_of(yard, "Ada") == 8
    _, second_press = await yard.double_click(yard.ann, asked, "Undo it")
    assert second_press.refused and await marbles_of(yard, "Ada") == 7
    await yard.ann.do("undo")  # The question has been answered, and is not asked again.
    assert await marbles_of(yard, "Ada") == 5


async def test_somebody_elses_macro_is_no_reason_to_ask_and_stays_private(yard):
    await yard.ann.do("character set", field="marbles", value="8")
    await yard.bob.do("macro save", name="sling", dice="d6")
    await yard.ann.do("undo")
    assert await marbles_of(yard, "Ada") == 5
    assert "macro" not in (await yard.ann.history())
    assert "sling" not in (await yard.gm.history())
