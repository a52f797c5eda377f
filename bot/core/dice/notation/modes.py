"""The words that ask for a mode of rolling: advantage or disadvantage."""

import re

# `adv`, `disadvantage` and the like, with no letter just before.
MODE_WORD = re.compile(
    r"(?<![^\W\d])(?:(?P<advantage>adv|advantage)|dis|disadv|disadvantage)\b", re.IGNORECASE
)
# `with advantage`, `at disadvantage`, or the word alone.
_MODE_PHRASE = re.compile(rf"(\b(with|at) +)?{MODE_WORD.pattern}", re.IGNORECASE)


def modes_in(typed: str, advantage_word: str = "") -> tuple[str, bool, bool]:
    """Split text such as `forage adv` into the name, whether it has advantage, and whether disadvantage.

    `advantage_word` is the game's own word for advantage, such as Upper Hand, if the game has such a word.
    """
    text = replace_games_word(typed, advantage_word)
    has_advantage, has_disadvantage = find_modes(text)
    name = " ".join(_MODE_PHRASE.sub("", text).split()).strip(" ,()")
    return name, has_advantage, has_disadvantage


def find_modes(text: str) -> tuple[bool, bool]:
    """Return whether the text has a word for advantage, and whether it has a word for disadvantage."""
    has_advantage = False
    has_disadvantage = False
    for word in MODE_WORD.finditer(text):
        if word["advantage"]:
            has_advantage = True
        else:
            has_disadvantage = True
    return has_advantage, has_disadvantage


def write_modes(advantage: bool, disadvantage: bool) -> str:
    """Write the words that ask for these modes, each after a space: ` adv`, ` dis`, both or neither."""
    text = ""
    if advantage:
        text += " adv"
    if disadvantage:
        text += " dis"
    return text


def replace_games_word(text: str, advantage_word: str) -> str:
    """Put `adv` in place of the game's own word for advantage, padded so that no other character moves."""
    if not advantage_word:
        return text
    # For Upper Hand, this matches `the upper hand`, `upper-hand` and `upperhand`.
    words = "[- _]?".join(re.escape(word) for word in advantage_word.split())
    phrase = rf"(?<![^\W\d])(the )?{words}\b"
    return re.sub(phrase, lambda match: "adv".ljust(len(match[0])), text, flags=re.IGNORECASE)
