"""The lists that `/help` gives for reference. No rule reads them."""

from bot.games.stonetop.content.entries import read_toml

_REFERENCE = read_toml("reference")
GEAR_TAGS: dict[str, str] = _REFERENCE["tags"]  # what each tag or term means, by the tag
RANGES: dict[str, str] = _REFERENCE["ranges"]  # how far each range is, from the shortest
COURSE_LISTS: dict[str, list[str]] = _REFERENCE["course"]  # what a GM picks from, by the list's heading
