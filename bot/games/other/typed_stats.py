"""Reading the stats that a player types for a new character, and the names that stats may have."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import groupby

from bot.core import fields, limits, names
from bot.core.refusal import Refusal
from bot.core.text import clip, code, listing, plain_commas, split_list, tidy
from bot.games.other.state import MOST_STATS, HouseRules, Score

HP = "HP"
ARMOR = "Armor"

_BUILT_IN_SCORES = {"hp": HP, "hit points": HP, "armor": ARMOR, "armour": ARMOR}
_RESERVED_NAMES = {*_BUILT_IN_SCORES, "name", "notes", "status", "slots", "conditions", "archetype"}

_WORDS = r"[^\W\d_]+(?:[ '&-]+[^\W\d_]+)*"  # words of letters in any alphabet, such as `Sleight of Hand`
_NUMBER = r"(?P<value>[+-]?\d{1,4})(?:/(?P<most>\d{1,4}))?(?![\d.]\d|\d)"  # `12`, `-1` or `9/12`
_NAME_THEN_NUMBER = re.compile(rf"(?:(?P<name>{_WORDS})[ :=]*)?{_NUMBER}")
_NUMBER_THEN_NAME = re.compile(rf"{_NUMBER}(?: ?(?P<name>{_WORDS}))?")
# Three or more numbers, as in `12/9/14`. Two numbers would be a value and its maximum.
_SLASHED_NUMBERS = re.compile(r"[+-]?\d+(?:/[+-]?\d+){2,}")
_DICE = re.compile(r"(?<![^\W\d])d\d", re.IGNORECASE)  # the `d6` of `3d6`, but not the `d6` of `Speed6`


@dataclass(frozen=True)
class _TypedScore:
    name: str  # empty for a number that was typed with no name
    value: int
    most: int


def read_scores(typed: str, rules: HouseRules) -> dict[str, Score]:
    """Read `STR 12, DEX 9, HP 4`, or `12 STR, 4 HP`, or the stats in the GM's order: `12 9 14 HP 4`."""
    pieces = _split_at_commas(typed)
    # First, names are taken to follow their numbers only in a piece that ends with a name. If that reading
    # fails, as it does for `4 HP 10 9 8`, names follow their numbers in any piece that starts with a number.
    typed_scores = _read_pieces(pieces, name_comes_last=_ends_with_a_letter)
    if not typed_scores:
        typed_scores = _read_pieces(pieces, name_comes_last=_starts_with_a_number)
    unnamed = [score for score in typed_scores if not score.name]
    if not typed_scores or (unnamed and len(unnamed) != len(rules.stats)):
        raise _unreadable(rules)

    scores = {}
    names_in_order = iter(rules.stats)
    for score in typed_scores:
        name = _name_of(score, names_in_order, rules)
        if name in scores:
            raise Refusal(f"{code('stats')} gives {name} twice.")
        fields.check_out_of(name, score.value, score.most)
        scores[name] = Score(name=name, value=score.value, most=score.most)
    stat_names = [name for name in scores if name not in (HP, ARMOR)]
    if len(stat_names) > MOST_STATS:
        raise Refusal(f"A sheet holds {MOST_STATS} stats.")
    return scores


def _split_at_commas(typed: str) -> list[str]:
    text = plain_commas(tidy(typed, "The stats", limits.NOTE))
    text = re.sub("[−–]", "-", text).strip(" .")
    if _DICE.search(text):
        raise Refusal(f"{code('stats')} takes numbers. Roll them first, as with {code('/roll 3x3d6; d6')}.")
    text = _SLASHED_NUMBERS.sub(lambda numbers: numbers[0].replace("/", " "), text)
    return split_list(text)


def _ends_with_a_letter(piece: str) -> bool:
    return piece[-1].isalpha()


def _starts_with_a_number(piece: str) -> bool:
    return not piece[0].isalpha()


def _read_pieces(pieces: list[str], name_comes_last: Callable[[str], bool]) -> list[_TypedScore]:
    """The scores in all the pieces, or an empty list if the pieces cannot be read this way.

    `name_comes_last` says of each piece whether its names follow their numbers. Unless commas set them apart,
    the unnamed numbers must stand together: `4 HP 10 9 8` is not 4, HP 10, 9 and 8.
    """
    scores: list[_TypedScore] = []
    mixes_named_and_unnamed = False
    for piece in pieces:
        pattern = _NAME_THEN_NUMBER
        if name_comes_last(piece):
            pattern = _NUMBER_THEN_NAME
        unread_text = pattern.sub("", piece).strip(" ,|·/")
        if unread_text:
            return []

        in_piece = [_typed_score(match) for match in pattern.finditer(piece)]
        named = [score for score in in_piece if score.name]
        if 0 < len(named) < len(in_piece):
            mixes_named_and_unnamed = True
        scores += in_piece

    if mixes_named_and_unnamed and _count_unnamed_runs(scores) > 1:
        return []
    return scores


def _typed_score(match: re.Match[str]) -> _TypedScore:
    most = match["most"] or match["value"]
    return _TypedScore(name=match["name"] or "", value=int(match["value"]), most=int(most))


def _count_unnamed_runs(scores: list[_TypedScore]) -> int:
    """How many separate stretches of unnamed numbers there are. `4, HP 10, 9, 8` has two."""
    runs = groupby(scores, key=lambda score: bool(score.name))
    return len([run for is_named, run in runs if not is_named])


def _unreadable(rules: HouseRules) -> Refusal:
    example_stats = rules.stats or ["STR", "DEX"]
    example = " ".join(f"{name} 10" for name in example_stats) + " HP 4 Armor 1"
    message = f"Give {code('stats')} like this: {code(example)}."
    if rules.stats:
        message += f" The names of {listing(rules.stats)} can be left out."
    return Refusal(message)


def _name_of(score: _TypedScore, names_in_order: Iterator[str], rules: HouseRules) -> str:
    """A number that was typed with no name is the next of the GM's stats."""
    if score.name:
        return _score_meant(score.name, rules)
    return next(names_in_order)


def _score_meant(typed: str, rules: HouseRules) -> str:
    """The name of the score that was typed. Until the GM names the stats, a player may use any names."""
    folded = names.fold(typed)
    if folded in _BUILT_IN_SCORES:
        return _BUILT_IN_SCORES[folded]
    if not rules.stats:
        return check_stat_name(typed)

    # `Strength` means STR.
    abbreviations = [name for name in rules.stats if folded.startswith(names.fold(name))]
    if len(abbreviations) == 1 and typed.isalpha() and not names.matches(typed, rules.stats):
        return abbreviations[0]
    return names.choose(
        typed, rules.stats, "stat", f"A GM names them with {code('/game set setting:stats')}."
    )


def check_stat_name(typed: str) -> str:
    """The tidied name for a new stat, or a refusal if a stat cannot have that name."""
    if not re.fullmatch(_WORDS, typed):
        raise Refusal(f"A stat's name is letters, so that a roll can use it. “{clip(typed, 40)}” is not.")
    if names.fold(typed) in _RESERVED_NAMES:
        raise Refusal(f"Every sheet has {typed} already, so leave it out of the stats.")
    return tidy(typed, "A stat's name")
