"""/help with a topic: a rule, an item, a button or a command, by any of its names."""

import re
import tomllib
from collections import Counter
from collections.abc import Iterable, Mapping
from functools import cache
from importlib.resources import files
from typing import Any

from bot.core import names
from bot.core.card import Card, Section
from bot.core.game import Game
from bot.core.game_parts import Guide
from bot.core.refusal import Refusal
from bot.core.text import bold, clip, code, listing, plain
from bot.core.turn import Turn

_MENTIONS_SHOWN = 8  # the most topics that a refusal lists as mentioning an unknown word

_MARKUP = re.compile(r"`(?P<code>.+?)`|\*\*(?P<bold>.+?)\*\*")


# The list of topics


def topics(games: Iterable[Game], turn: Turn | None = None) -> dict[str, str]:
    """The text of every topic, by name: the shared topics in `topics.toml`, and these games' own topics."""
    shared_topics = _topics_file()["topics"]
    texts = {name: _with_emphasis(topic["text"]) for name, topic in shared_topics.items()}
    for name, text in _topics_of_games(games, turn):
        if name in shared_topics:  # The game adds to the shared topic.
            texts[name] += f"\n{text}"
        else:
            texts[name] = text

    # The other names of shared topics, and the labels of buttons, give way to any topic of the same name.
    other_names = {}
    for name, topic in shared_topics.items():
        for other_name in topic.get("also", ()):
            other_names[other_name] = texts[name]
    for label, text in _topics_file()["buttons"].items():
        other_names[label] = _with_emphasis(text)
    for name, text in other_names.items():
        texts.setdefault(name, text)
    return texts


def _topics_of_games(games: Iterable[Game], turn: Turn | None) -> list[tuple[str, str]]:
    """Each game's topics, as names and texts. A name that several games use gains the game's title."""
    topics_by_game = {game.title: game.part(Guide).topics(turn) for game in games}
    games_using: Counter[str] = Counter()
    for game_topics in topics_by_game.values():
        games_using.update({names.fold(name) for name in game_topics})

    named_texts = []
    for title, game_topics in topics_by_game.items():
        for name, text in game_topics.items():
            if games_using[names.fold(name)] > 1:
                named_texts.append((f"{name} ({title})", text))
            else:
                named_texts.append((name, text))
    return named_texts


@cache
def _topics_file() -> dict[str, Any]:
    return tomllib.loads((files(__package__) / "topics.toml").read_text("utf-8"))


def _with_emphasis(text: str) -> str:
    """Turn the backticks and stars of `topics.toml` into a card's code and bold."""

    def emphasise(marked: re.Match[str]) -> str:
        if marked["code"]:
            return code(marked["code"])
        return bold(marked["bold"])

    return _MARKUP.sub(emphasise, text)


# Looking a topic up


def explain(typed: str, rules: Mapping[str, str], commands: Mapping[str, Section]) -> Card:
    """The help card for typed text.

    `rules` has the text of each topic, and `commands` has the usage of each command. A name that is in both,
    such as the Forage move and `/forage`, gets both on one card.
    """
    exact_topics = [name for name in rules if names.same(name, typed)]
    if typed.lstrip().startswith("/") or not exact_topics:
        command_card = _command_card(typed, commands)
        if command_card:
            return command_card

    # A command can be looked up as a topic that has no text, and `_topic_card` then adds the command's usage.
    texts = {**rules, **dict.fromkeys(commands, "")}
    matching = names.matches(typed, texts)
    if not matching:
        name_within = _name_within(typed, [*texts, *_command_groups(commands)])
        if name_within:
            return explain(name_within, rules, commands)
        if not names.near(typed, texts):
            raise _unknown_topic(typed, rules)

    candidates = exact_topics or matching
    # Several names may lead to the same text. A command has no text, and so counts by its name.
    distinct_topics = {texts[name] or name for name in candidates}
    if len(distinct_topics) == 1:
        return _topic_card(candidates[0], texts, commands)
    return _topic_card(names.choose(typed, exact_topics or texts, "topic"), texts, commands)


def _topic_card(name: str, texts: Mapping[str, str], commands: Mapping[str, Section]) -> Card:
    """A topic's text, followed by the usage of any command that has the same name."""
    usages = [usage for command, usage in commands.items() if names.same(command, name)]
    return Card(f"Help · {name}", texts[name].split("\n"), sections=usages, private=True)


def _command_card(typed: str, commands: Mapping[str, Section]) -> Card | None:
    """The usage of the command that was typed, or of every command in a typed group such as `table`."""
    wanted = names.fold(typed)
    for group in _command_groups(commands):
        if names.same(group, typed):
            wanted = group
            break
    # The added spaces make only whole words match, so that `tab` does not find `table roll`.
    usages = [usage for name, usage in commands.items() if f"{names.fold(name)} ".startswith(f"{wanted} ")]
    if not usages:
        return None
    return Card(f"Help · /{wanted}", sections=usages, private=True)


def _command_groups(commands: Iterable[str]) -> list[str]:
    """The first word of each command that has subcommands: `table` for `/table roll`."""
    return [names.fold(name.split()[0]) for name in commands if " " in name]


def _name_within(label: str, known: Iterable[str]) -> str | None:
    """The known name that is part of a button's label, as `Pay` is part of `Pay 3`.

    Of several such names, the earliest in the label is chosen, and then the longest.
    """
    positions = {name: names.place_in(label, name) for name in known}  # -1 for a name that the label lacks
    within = [name for name, position in positions.items() if position >= 0]
    if not within:
        return None
    return min(within, key=lambda name: (positions[name], -len(name.lstrip("/"))))


def _unknown_topic(typed: str, rules: Mapping[str, str]) -> Refusal:
    """The refusal for a word that names no topic. The refusal lists the topics whose text has the word."""
    wanted = names.fold(typed)
    first_name_by_text: dict[str, str] = {}
    for name, text in rules.items():
        if wanted and wanted in plain(text).casefold():
            first_name_by_text.setdefault(text, name)
    mentioning = sorted(first_name_by_text.values())

    advice = "Pick one as you type."
    if mentioning:
        advice = f"It comes up under {listing(mentioning[:_MENTIONS_SHOWN])}."
    return Refusal(f"There is no topic called “{clip(typed, 80)}”. {advice}")
