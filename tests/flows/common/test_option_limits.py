"""Every option has a limit, and no text within a limit makes a command work hard.

Work is counted and not timed. Comparing names is what a long list multiplies, so the count is of the names
that are folded.
"""

import discord
import pytest
from simcord import interactions

from bot.core import limits, names
from bot.ui import command_index
from tests.support.releases import bookmark

TEXT = discord.AppCommandOptionType.string
WHOLE_NUMBER = discord.AppCommandOptionType.integer
FRACTION = discord.AppCommandOptionType.number

MOST_NAMES_FOLDED = 50_000  # by one command and its autocomplete

CHARACTERS = {
    "stonetop": {"archetype": "Ranger", "stats": "0 1 0 2 1 -1"},
    "winters-bones": {"archetype": "Palefur", "stats": "11 12 10 8 9 7 13 14 6"},
    "other": {"archetype": "Fletcher", "stats": "STR 9 HP 6"},
}
# Values for the required options that suggest nothing, by the option's name.
PLAIN_VALUES = {"dice": "d6", "size": 4}


def commands_of(bot, games):
    return [command for chapter in command_index.chapters(bot, games).values() for command in chapter]


def takes_free_text(option):
    return option.type is TEXT and not option.choices


async def test_every_option_that_takes_text_or_a_number_declares_a_limit(table):
    unlimited = []
    checked = 0
    for command in commands_of(table.bot, table.bot.app.games.values()):
        for option in command.to_dict(table.bot.tree)["options"]:
            needed = set()
            if option["type"] == TEXT.value and "choices" not in option:
                needed = {"max_length"}
            elif option["type"] in (WHOLE_NUMBER.value, FRACTION.value):
                needed = {"min_value", "max_value"}
            checked += bool(needed)
            if not needed <= option.keys():
                unlimited.append(f"/{command.qualified_name} {option['name']}")
    assert unlimited == [], "give each a type from bot/ui/option_limits.py"
    assert checked > 200


@pytest.fixture
def careless_discord(monkeypatch):
    """A Discord that sends whatever is typed, as it does from an old copy of a command."""
    monkeypatch.setattr(interactions, "validate_option_value", lambda command_name, option, value: value)


async def test_the_bot_checks_each_limit_again(yard, careless_discord):
    await yard.ann.do("note add", name="w" * limits.NAME, text="Deep.")
    assert "Deep." in (await yard.ann.do("note show", name="w " * 100)).text
    refusal = await yard.ann.refuse("note show", name="w " * 100 + "w")
    assert refusal == "name can be at most 200 characters, and that is 201."
    for number in (limits.TYPED_NUMBER + 1, -limits.TYPED_NUMBER - 1):
        refusal = await yard.ann.refuse("counter", name="Luck", max=number)
        assert refusal == "max must be from -1,000,000 to 1,000,000."


async def test_text_past_a_limit_gets_no_suggestions(yard, careless_discord):
    assert await yard.ann.suggestions("sheet", "character", "Ada".ljust(200)) == ["Ada"]
    assert await yard.ann.suggestions("sheet", "character", "Ada".ljust(201)) == []
    assert await yard.ann.suggestions("character set", "field", "m", character="Ada".ljust(201)) == []


async def test_a_list_is_bounded_by_its_parts_and_a_range_by_its_numbers(yard):
    gm = yard.gm
    await gm.do("foe add", name="Wolf", count=limits.FOES, hp=3)
    assert "at most 200 parts, and that has 201" in await gm.refuse("party", who="Ada," * 201, group="away")
    assert "at most 200 parts" in await gm.refuse("foe remove", foe="Wolf " + "1 " * 201)
    assert "at most 100 foes" in await gm.refuse("foe set", foe="Wolf 1-50, wol 1-50, wo 1", field="hp", by=1)
    await gm.do("foe remove", foe="Wolf " + "2-50," * 200)
    assert await gm.suggestions("foe remove", "foe", "Wolf") == ["Wolf"]


async def crowd(table, game):
    """A campaign in which the GM has a character, with a full fight and some long notes."""
    gm = table.gm
    table.dice.seed(1)
    assert not (await gm.command("game start", system=game)).refused
    steps = [
        ("character create", {"name": "Ada", **CHARACTERS[game]}),
        ("item add", {"name": "Rope"}),
        ("foe add", {"name": "Wolf", "count": limits.FOES, "hp": 99, "damage": "d4"}),
        ("clock add", {"name": "Flood", "size": 4}),
    ]
    for number in range(5):
        words = " ".join(f"a{number}x{word}" for word in range(400))
        steps.append(("note add", {"name": f"Note {number}", "text": f"{words} wolf"}))
    if game == "stonetop":
        steps.append(("follower add", {"name": "Crew", "members": 6, "tags": "brave"}))
    if game == "winters-bones":
        steps += [("map generate", {}), ("horror add", {"name": "Stoat"})]
    for command, options in steps:
        seen = await gm.command(command, **options)
        assert not seen.refused, seen.text


async def required_values(player, command):
    """A value for each required option that gets the command as far as its other options."""
    values = {}
    for option in command.parameters:
        name = option.display_name
        if not option.required:
            continue
        if name in PLAIN_VALUES:
            values[name] = PLAIN_VALUES[name]
        elif option.type is not TEXT:
            values[name] = player.table.ann
        else:
            suggested = []
            if option.autocomplete:
                suggested = await player.suggestions(command.qualified_name, name, **values)
            values[name] = [*suggested, "Something"][0]
    return values


def extreme_values(option):
    if option.type is WHOLE_NUMBER:
        return [option.min_value, option.max_value]
    if not takes_free_text(option):
        return []
    texts = [
        "Wolf " + "1-50," * 1000,
        "Wolf " + "1-50," * limits.LIST_PARTS,
        "Ada," * limits.LIST_PARTS,
        "w " * 2000,
        "1" * 4000,
    ]
    return list(dict.fromkeys(text[: option.max_value].ljust(option.max_value) for text in texts))


def names_folded():
    calls = names.fold.cache_info()
    return calls.hits + calls.misses


@pytest.mark.parametrize("game", CHARACTERS)
async def test_every_command_takes_its_longest_text_and_its_largest_numbers(table, game):
    """The table fails on any reply that is missing, that breaks Discord's limits, or that logs an error."""
    await crowd(table, game)
    gm = table.gm
    rewind = await bookmark(gm)
    overworked = []
    for command in commands_of(table.bot, [table.bot.app.games[game]]):
        name = command.qualified_name
        if not any(extreme_values(option) for option in command.parameters):
            continue
        required = await required_values(gm, command)
        for option in command.parameters:
            for value in extreme_values(option):
                folded_before = names_folded()
                seen = await gm.command(name, **required | {option.display_name: value})
                if option.autocomplete:
                    others = {key: given for key, given in required.items() if isinstance(given, str)}
                    others.pop(option.display_name, None)
                    await gm.suggestions(name, option.display_name, value, **others)
                if names_folded() - folded_before > MOST_NAMES_FOLDED:
                    overworked.append(f"/{name} {option.display_name}:{str(value)[:12]}…")
                if not seen.refused:
                    await rewind()
    assert overworked == []
