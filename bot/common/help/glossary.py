"""The topics of /help: the text of each rule, item and button, under each of its names."""

import re
import tomllib
from collections import Counter
from collections.abc import Iterable
from functools import cache
from importlib.resources import files
from typing import Any

from bot.core import names
from bot.core.game import Game
from bot.core.game_parts import Guide
from bot.core.text import bold, code
from bot.core.turn import Turn

_MARKUP = re.compile(r"`(?P<code>.+?)`|\*\*(?P<bold>.+?)\*\*")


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
