"""The whole command tree, against Discord's limits, our conventions and the manual."""

import re
from itertools import chain, permutations

from bot.ui import command_index
from docs.tools.reference import PAGE, reference


def walk(node):
    yield node
    for child in node.get("options", []):
        yield from walk(child)


def every_command(bot):
    return command_index.chapters(bot, bot.app.games.values())


async def test_the_tree_is_within_discords_limits(table):
    tree = [command.to_dict(table.bot.tree) for command in table.bot.tree.get_commands()]
    assert 0 < len(tree) <= 100
    for command in tree:
        size = 0
        for node in walk(command):
            options, choices = node.get("options", []), node.get("choices", [])
            assert re.fullmatch(r"[a-z0-9_-]{1,32}", node["name"])
            assert 3 <= len(node["description"]) <= 100 and not node["description"].endswith("…"), node
            assert len(options) <= 25 and len(choices) <= 25
            assert not (choices and node.get("autocomplete"))
            required = [bool(option.get("required")) for option in options]
            assert required == sorted(required, reverse=True), "required options come first"
            words = [str(choice[part]) for choice in choices for part in ("name", "value")]
            assert all(len(word) <= 100 for word in words)
            size += len(node["name"] + node["description"] + "".join(words))
        assert size <= 8000, command["name"]


async def test_commands_come_only_with_the_bot_and_only_four_work_in_direct_messages(table):
    tree = [command.to_dict(table.bot.tree) for command in table.bot.tree.get_commands()]
    assert all(command["integration_types"] == [0] for command in tree)
    assert {command["name"] for command in tree if 1 in command["contexts"]} == {
        "forget-me",
        "help",
        "odds",
        "roll",
    }


async def test_a_games_commands_start_with_its_name(table):
    for title, commands in every_command(table.bot).items():
        if title == "Any table":
            continue
        for command in commands:
            assert command.description.startswith(title), command.qualified_name


async def test_each_command_of_one_game_has_an_equivalent_named_in_the_other(table):
    chapters, games = every_command(table.bot), table.bot.app.games.values()
    known = [command.qualified_name for command in chain.from_iterable(chapters.values())]
    for game, other_game in permutations(games, 2):
        for command in chapters.get(other_game.title, ()):
            name = command.qualified_name
            need = table.bot.app.games.owner(name).commands[name.split()[0]]
            recommended = game.recommends[need].removeprefix("/")
            assert any(
                f"{existing} ".startswith(f"{recommended} ") or recommended.startswith(f"{existing} ")
                for existing in known
            )


async def test_the_manuals_reference_is_current(table):
    assert PAGE.read_text(encoding="utf-8") == reference(table.bot), "run: make docs"
