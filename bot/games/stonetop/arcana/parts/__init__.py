"""The keys that only an arcanum's effects have. `content/arcana/README.md` lists them.

A part becomes a TOML key as soon as its class is defined, so every module of parts is imported here.
"""

from bot.games.stonetop.arcana.parts import bearer, counts_and_dice, followers, items, marks

__all__ = ["bearer", "counts_and_dice", "followers", "items", "marks"]
