"""How a document that an earlier release stored becomes today's.

Each game lists its steps in its `upgrades` module. Nothing else knows an older shape.
"""

from collections.abc import Callable, Mapping
from typing import Any

from bot.core.campaign import Campaign

Body = dict[str, Any]

# A step takes the JSON body of version n, and returns the body of version n + 1. The same steps serve
# loading, undo and import, so a step uses no chance. A step may read other documents, such as a GM's table.
Step = Callable[[Body, Campaign], Body]

# By a document's kind and the version that the step reads. Where defaults suffice, there is no step.
Upgrades = Mapping[tuple[str, int], Step]
