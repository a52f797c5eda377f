"""The nine skills, and how a skill is found from a typed name."""

from bot.core import names
from bot.core.text import tidy

LOWEST_RATING = 3
HIGHEST_RATING = 18

# The skills are in sheet order. Each value is the attribute of `Mouse` that holds the skill's rating.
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

INITIATIVE = "Initiative"

# A feat is a save on which some Knack gives the Upper Hand. Each value is the skill that the feat rolls.
FEATS = {INITIATIVE: "Dexterity", "Stealth": "Dexterity", "Music": "Savoir Faire"}

SAVES = (*SKILLS, *FEATS)

_OTHER_NAMES = {"bartering": "Barter"}  # the rulebook uses both names


def skill_named(typed: str) -> str:
    if names.fold(typed) in _OTHER_NAMES:
        return _OTHER_NAMES[names.fold(typed)]
    return names.choose(typed, SKILLS, "skill")


def save_named(typed: str) -> str:
    """The skill that was typed or, if no skill fits, the feat."""
    if names.fold(typed) in _OTHER_NAMES or names.matches(typed, SKILLS):
        return skill_named(typed)
    return names.choose(typed, SAVES, "skill")


def npc_save_named(typed: str) -> str:
    """An NPC brings its own rating, so it can also save on what no sheet has, such as morale."""
    if names.matches(typed, SAVES) or names.near(typed, SAVES):
        return save_named(typed)  # refuses a misspelt skill, which must not pass for a new skill
    name = tidy(typed, "A skill")
    return name[0].upper() + name[1:]


def half_rounded_up(rating: int) -> int:
    return (rating + 1) // 2
