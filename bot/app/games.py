"""The games that this bot plays."""

from collections.abc import Collection, Iterable
from typing import NoReturn

from bot.core import names
from bot.core.game import Game
from bot.core.game_parts import lacks, unused_options
from bot.core.refusal import LeftOut, Refusal
from bot.core.text import clip, code, listing


class Games(dict[str, Game]):
    """The games that are played, by key. Looking up any other key raises a refusal that gives the reason."""

    def __init__(self, games: Collection[Game], played: Collection[str] | None = None) -> None:
        """`played` has the keys from the `GAMES` setting. Without the setting, every game is played."""
        super().__init__()
        self.left_out: dict[str, Game] = {}
        for game in games:
            if played is None or game.key in played:
                self[game.key] = game
            else:
                self.left_out[game.key] = game

    def __missing__(self, key: str) -> NoReturn:
        if key in self.left_out:
            raise LeftOut(self.how_to_switch_on(self.left_out[key]))
        raise Refusal(f"That campaign plays {key}, which this bot lacks. Ask whoever runs it to upgrade.")

    @property
    def known(self) -> "Games":
        """All the games, including the games that are left out."""
        return Games([*self.values(), *self.left_out.values()])

    def how_to_switch_on(self, game: Game) -> str:
        """Say how to bring back a game that is left out. For a game that is played, the text is empty."""
        if game.key in self:
            return ""
        keys = ",".join([*self, game.key])
        return (
            f"{game.title} is switched off on this bot, and its campaigns are kept as they were. "
            f"Whoever runs the bot brings it back with the setting {code(f'GAMES={keys}')}."
        )

    def named(self, typed: str) -> Game:
        """The game that somebody asks to play, by its key or by its title.

        Asking for a game that is left out raises `LeftOut`.
        """
        keys = _keys_meant(typed, self.values())
        if keys:
            return self[_only_key(typed, keys)]
        left_out_keys = _keys_meant(typed, self.left_out.values())
        if left_out_keys:
            raise LeftOut(self.how_to_switch_on(self.left_out[_only_key(typed, left_out_keys)]))
        return self[names.choose(typed, self.suggested(typed), "game")]  # refuses, and lists the games

    def suggested(self, typed: str) -> list[str]:
        """A name for each game: its key, or its title if only the title is like the typed text."""
        suggestions = []
        for game in self.values():
            if names.complete(typed, [game.title]) and not names.complete(typed, [game.key]):
                suggestions.append(game.title)
            else:
                suggestions.append(game.key)
        return suggestions

    def owner(self, command: str) -> Game | None:
        """The game that a command belongs to, or None for a command that all games share."""
        for game in (*self.values(), *self.left_out.values()):
            if _first_word(command) in game.commands:
                return game
        return None

    def games_using(self, command: str, option: str = "") -> list[Game]:
        """The played games that have a use for a command, or for one of the command's options."""
        owner = self.owner(command)
        games = []
        for game in self.values():
            if owner is not None and owner != game:
                continue
            if not lacks(game, command) and option not in unused_options(game, command):
                games.append(game)
        return games

    def require_command_in_game(self, game: Game, command: str, options: Iterable[str]) -> None:
        """Refuse a command that belongs to another game, or an option that means nothing in `game`."""
        owner = self.owner(command)
        if owner is not None and owner is not game:
            raise _wrong_game(command, owner, game)
        unused = unused_options(game, command)
        for option in options:
            if option in unused:
                raise Refusal(
                    f"{code(option)} means nothing in {game.title}. Use {code('/' + command)} without it."
                )


def _keys_meant(typed: str, games: Iterable[Game]) -> list[str]:
    """The keys of the games whose key or title fits the typed text best."""
    keys_by_name = {}
    for game in games:
        keys_by_name[game.key] = game.key
        keys_by_name[game.title] = game.key
    keys = [keys_by_name[name] for name in names.matches(typed, keys_by_name)]
    return list(dict.fromkeys(keys))


def _only_key(typed: str, keys: list[str]) -> str:
    if len(keys) > 1:
        raise Refusal(f"“{clip(typed.strip(), 80)}” could be {listing(keys, 'or')}. Which game do you mean?")
    return keys[0]


def _first_word(command: str) -> str:
    """A game lists a group of commands, such as `/steading show`, by the group's name."""
    return command.partition(" ")[0]


def _wrong_game(command: str, owner: Game, played: Game) -> Refusal:
    # A game lists each command with the need that it meets. Another game may meet that need its own way.
    need = owner.commands[_first_word(command)]
    alternative = played.recommends.get(need)
    advice = f"{code('/help')} shows what it has."
    if alternative:
        advice = f"Here, use {code(alternative)}."
    return Refusal(
        f"{code('/' + command)} belongs to {owner.title}, and this campaign plays {played.title}. {advice}"
    )
