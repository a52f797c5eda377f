"""Which of a foe's armor meets some damage. A case is the `when` of an exception, or one of two constants."""

from bot.common.fights.state import Foe

USUAL_ARMOR = "usual"
NO_ARMOR = "none"


def armor_in_case(foe: Foe, case: str) -> int:
    """A foe's armor in a case. A foe that has no exception for the case has its usual armor."""
    if case == NO_ARMOR:
        return 0
    for exception in foe.armor_exceptions:
        if exception.when == case:
            return exception.armor
    return foe.usual_armor
