"""Reading how often to Pull Together, and at what cost, from a step that the GM has typed."""

import re

from bot.games.stonetop.checklists.steps import Step, Work

PULL_TOGETHER = re.compile(r"\bpull(?:s|ing)? together\b", re.IGNORECASE)

_NUMBER_WORDS = {
    "one": "1",
    "two": "2",
    "three": "3",
    "four": "4",
    "five": "5",
    "six": "6",
    "twice": "2 times",
    "thrice": "3 times",
}

# The patterns for each number, best first. They are matched against the text that `_simplified` gives.
_SURPLUS = (r"(\d{1,3}) surplus", r"surplus [-−]?(\d{1,3})")  # `2 surplus`, `surplus -2`
_FORTUNES = (r"(\d) fortunes?", r"fortunes? (?:by |[-−])?(\d)")  # `1 fortunes`, `fortunes by 1`
# `2 times`, `together x2`, `together 2x`
_TIMES = (r"(\d\d?) times", r"together (?:, )?x ?(\d\d?)", r"together (?:, )?(\d\d?) ?x")
_SEASONS = (r"(\d\d?) seasons",)
_COST_IS_FOR_EACH = re.compile(r"\b(?:each|per|apiece|every)\b")


def fill_in_work(step: Step) -> None:
    """Set `work` and `times` from text such as `Pull Together 2 times: a season and 1 Surplus`.

    A step that does not name Pull Together is left as it is.
    """
    text = _simplified(step.text)
    if PULL_TOGETHER.search(text):
        step.work = Work(surplus=_first_number(text, _SURPLUS), fortunes=_first_number(text, _FORTUNES))
        step.times = _times(text, step.work)


def _times(text: str, work: Work) -> int:
    times = _first_number(text, _TIMES)
    if times:
        return times
    # Work of several seasons is rolled once a season, unless the step gives one cost for all of them.
    is_free = not work.surplus and not work.fortunes
    if is_free or _COST_IS_FOR_EACH.search(text):
        return max(_first_number(text, _SEASONS), 1)
    return 1


def _simplified(typed: str) -> str:
    """The text in lower case, with numbers as digits, and with no punctuation but commas and semicolons."""
    text = typed.lower().replace("×", "x")
    text = re.sub(r"\ba(?= surplus(?! of))", "1", text)  # “a Surplus”, but not “a surplus of timber”
    words = [word for word in re.split(r"([,;])|[\s:.()]+", text) if word]
    return " ".join(_NUMBER_WORDS.get(word, word) for word in words)


def _first_number(text: str, patterns: tuple[str, ...]) -> int:
    """The number in the first pattern that matches, or 0 if no pattern matches."""
    for pattern in patterns:
        match = re.search(rf"\b{pattern}\b", text)
        if match:
            return int(match[1])
    return 0
