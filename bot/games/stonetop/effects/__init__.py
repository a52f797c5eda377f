"""Effects: how a move, an item or an improvement changes a roll, a sum or a sheet.

An effect is one table in a TOML file, and is made of small parts:

    triggers.py     what the effect bears on, such as `roll.forage`, `harm` or `armor`
    conditions.py   what must be so, such as `unarmored = true`
    modifiers.py    what it does to the roll or sum, such as `add = 2`; `tallies.py` holds the totals
    actions.py      what it costs its holder, or does, such as `spend = "Stock"`
    benefits.py     what it gives, such as `heal = "d8"`; `recipients.py` says to whom

`reading.py` builds an effect from its table, and refuses one that would mean nothing. `lookup.py` finds the
effects that apply, `using.py` carries them out, and `card.py` offers them as buttons.

An entry is whatever has effects in the books: a move, a background, a possession or an improvement. An
effect's holder is the sheet, or the steading, that has the entry. An effect is unasked if it applies with no
press of a button, and is lent if it bears on somebody other than its holder. An edge is advantage or
disadvantage.

A part becomes a TOML key as soon as its class is defined, so every module of parts is imported here.
"""

from bot.games.stonetop.effects import actions, benefits, conditions, modifiers, special_actions, undead_parts

__all__ = ["actions", "benefits", "conditions", "modifiers", "special_actions", "undead_parts"]
