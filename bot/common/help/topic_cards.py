"""The help cards for a topic, a command, a group of commands, and the list of all commands.

Throughout, `rules` has the text of each topic by its name, and `commands` has the usage of each command by a
name such as `/item add`.
"""

from collections.abc import Mapping, Sequence
from zlib import crc32

from bot.common.command_links import with_commands_as_code
from bot.common.help import pages
from bot.core import names
from bot.core.card import Card, Option, Section, ShortcutMenu
from bot.core.refusal import Refusal
from bot.core.shortcuts import NUMBER
from bot.core.text import code

# The shortcut that shows a page of a topic. Its argument is the topic's key, a colon, and the page's index.
TOPIC_PAGE = "topic"
TOPIC_PAGE_ARGUMENT = f"[0-9a-f]{{8}}:{NUMBER}"
# The shortcut that shows a page of the list of all commands. With no argument, it shows the first page.
COMMANDS_PAGE = "commands"
COMMANDS_PAGE_ARGUMENT = f"({NUMBER})?"


def command_groups(commands: Mapping[str, Section]) -> list[str]:
    """The names of the groups that hold subcommands, such as `/item`."""
    return list(dict.fromkeys(command.split()[0] for command in commands if " " in command))


def whole_card(name: str, rules: Mapping[str, str], commands: Mapping[str, Section]) -> Card:
    """All the help for a topic, a command or a group of commands, however long that is."""
    card = Card(_title(name), private=True)
    if name in commands:
        card.sections = [_usage(name, commands)]
    elif name in command_groups(commands):
        subcommands = [command for command in commands if command.startswith(f"{name} ")]
        for command in subcommands:
            description = commands[command].lines[:1]  # The other lines are the command's options.
            card.lines.append(" ".join([code(command), *description]))
        card.controls = [topics_menu("Show a command's options", subcommands)]
    else:
        card.lines = with_commands_as_code(rules[name], commands).split("\n")
        # A name that is both a topic and a command, such as Forage, gets both on one card.
        card.sections = [_usage(command, commands) for command in commands if names.same(command, name)]
    return card


def _usage(command: str, commands: Mapping[str, Section]) -> Section:
    return Section(code(command), [with_commands_as_code(line, commands) for line in commands[command].lines])


def _title(name: str) -> str:
    return f"Help · {name}"


def _key(title: str) -> str:
    """A card's title, made short enough for a button to carry."""
    return f"{crc32(title.encode()):08x}"


def topics_menu(placeholder: str, topic_names: Sequence[str]) -> ShortcutMenu:
    """A menu that opens the help for any of these topics or commands, each of which is named exactly."""
    options = [Option(f"{_key(_title(name))}:0", name) for name in topic_names]
    return ShortcutMenu(placeholder, TOPIC_PAGE, options)


def topic_page(card: Card, index: int = 0) -> Card:
    """One page of a card that `whole_card` made."""
    return pages.page(card, TOPIC_PAGE, f"{_key(card.title)}:", index)


def turn_topic_page(argument: str, rules: Mapping[str, str], commands: Mapping[str, Section]) -> Card:
    """The rule behind the `TOPIC_PAGE` shortcut."""
    key, _, index = argument.partition(":")
    for name in (*commands, *command_groups(commands), *rules):
        if _key(_title(name)) == key:
            return topic_page(whole_card(name, rules, commands), int(index))
    raise Refusal(f"That topic is gone. {code('/help topic')} lists the topics as you type.")


def commands_page(chapters: Mapping[str, Sequence[str]], argument: str) -> Card:
    """The rule behind the `COMMANDS_PAGE` shortcut. `chapters` has the names of the commands, by title."""
    card = Card("All commands", [f"{code('/help topic')} explains each."], private=True)
    for title, commands in chapters.items():
        # The commands that belong to no group share the first line, and then each group has a line.
        by_group: dict[str, list[str]] = {"": []}
        for command in commands:
            group, _, _ = command.rpartition(" ")
            by_group.setdefault(group, []).append(code(command))
        card.sections.append(Section(title, [" ".join(line) for line in by_group.values() if line]))
    return pages.page(card, COMMANDS_PAGE, "", int(argument or "0"))
