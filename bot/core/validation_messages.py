"""Why a value does not fit a document, in our words and not pydantic's."""

from pydantic import ValidationError

from bot.core.refusal import Refusal

# By pydantic's type of error, with the figures from its context.
_WHY = {
    "less_than_equal": "it can be at most {le}",
    "greater_than_equal": "it can be no less than {ge}",
    "too_long": "there can be at most {max_length}",
    "too_short": "there must be at least {min_length}",
    "string_too_long": "it can be at most {max_length} characters long",
    "string_too_short": "it cannot be empty",
    "literal_error": "it must be {expected}",
    "value_error": "{error}",
    "missing": "it is missing",
    "extra_forbidden": "there is no such field",
    "int_parsing": "it must be a whole number",
    "int_type": "it must be a whole number",
}
_WORDS = {"hp": "HP", "xp": "XP", "gms": "GMs", "gm": "GM"}


def why(error: ValidationError) -> str:
    first = error.errors(include_input=False)[0]
    return _WHY.get(first["type"], "it is not a value of the right kind").format(**first.get("ctx", {}))


def over_limit(error: ValidationError) -> Refusal:
    """The refusal for a value that play has taken past what a document can hold."""
    keys = [part for part in error.errors()[0]["loc"] if isinstance(part, str) and part != "[key]"]
    what = " ".join(_WORDS.get(word, word) for key in keys for word in key.split("_"))
    return Refusal(f"That is past the limit{f' for {what}' if what else ''}: {why(error)}.")
