"""Why a value does not fit a document, in our words and not pydantic's."""

from pydantic import ValidationError

from bot.core.refusal import Refusal

# The reason for each of pydantic's error types. The braces are filled from the error's context.
_REASONS = {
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
_ABBREVIATIONS = {"hp": "HP", "xp": "XP", "gms": "GMs", "gm": "GM"}


def reason_for(error: ValidationError) -> str:
    """The reason for a validation's first failure, as a clause such as `it can be at most 9999`."""
    failure = error.errors(include_input=False)[0]
    reason = _REASONS.get(failure["type"], "it is not a value of the right kind")
    return reason.format(**failure.get("ctx", {}))


def over_limit(error: ValidationError) -> Refusal:
    """The refusal for a value that play has taken past what a document can hold."""
    field_name = _failed_field(error)
    if field_name:
        return Refusal(f"That is past the limit for {field_name}: {reason_for(error)}.")
    return Refusal(f"That is past the limit: {reason_for(error)}.")


def _failed_field(error: ValidationError) -> str:
    """The path to the first field that failed, in words: `max_hp` becomes `max HP`."""
    words = []
    for step in error.errors()[0]["loc"]:
        # A numeric step is a position in a list. pydantic adds `[key]` when a dict's key is at fault.
        if isinstance(step, str) and step != "[key]":
            words += step.split("_")
    return " ".join(_ABBREVIATIONS.get(word, word) for word in words)
