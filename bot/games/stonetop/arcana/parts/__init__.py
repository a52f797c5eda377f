"""The keys that only an arcanum's effects have. `content/arcana/README.md` lists them.

A part becomes a TOML key as soon as its class is defined, so every module of parts is imported here.
The key is the name of the class's one field. `effects/effect.py` explains the four sorts of part: a
condition, a modifier, an action and a benefit. In every part, `applicable` is the effect with its holder.
"""

from bot.games.stonetop.arcana.parts import (
    bearer,
    counter_rolls,
    counts_and_dice,
    followers,
    held_hp,
    items,
    life,
    marks,
    relocking,
    stats,
)

__all__ = [
    "bearer",
    "counter_rolls",
    "counts_and_dice",
    "followers",
    "held_hp",
    "items",
    "life",
    "marks",
    "relocking",
    "stats",
]
