"""How many of what: `2 torches`, `rope x2`, `a tent`, `all torches`. Every game reads its items with this.

A number is a count unless it describes the thing, as in `50 ft rope` or `one eyed idol`. Quotes round a name
keep all of the name.

`reading` has the functions that rules call. They use `counts` to split a count from a name, and `lists` to
notice text that names several things. `words` knows what the words beside a number mean.
"""

from bot.core.quantities.counts import measure_of
from bot.core.quantities.quantity import Known, Quantity
from bot.core.quantities.reading import read, to_gain, to_lose

__all__ = ["Known", "Quantity", "measure_of", "read", "to_gain", "to_lose"]
