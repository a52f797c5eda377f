"""The nine skills, and what a typed name for one means."""

from bot.core import names

LOWEST, HIGHEST = 3, 18

# In sheet order, each with its attribute on a mouse.
SKILLS = {
    "Strength": "strength",
    "Dexterity": "dexterity",
    "Intelligence": "intelligence",
    "Handicraft": "handicraft",
    "Barter": "barter",
    "Savoir Faire": "savoir_faire",
    "Tracking": "tracking",
    "Pathfinding": "pathfinding",
    "Flora & Fauna": "flora_and_fauna",
}

# Saves that a Knack gives the Upper Hand on, each with the skill that it rolls.
FEATS = {"Initiative": "Dexterity", "Stealth": "Dexterity", "Music": "Savoir Faire"}

SAVES = (*SKILLS, *FEATS)


def skill_named(typed: str) -> str:
    return names.choose(typed, SKILLS, "skill")


def save_named(typed: str) -> str:
    """A skill or, failing that, a feat."""
    return names.choose(typed, SKILLS if names.matches(typed, SKILLS) else SAVES, "skill")


def half(rating: int) -> int:
    """Half, rounded up."""
    return (rating + 1) // 2
