"""Sets of faces, such as the faces that a die explodes on.

A set of faces is a `range`. "5 or more" is `range(5, ENDLESS)`, and "2 or less" is `range(-ENDLESS, 3)`.
"""

ENDLESS = 10**10  # more than any die can come to, however it explodes
NO_FACES = range(0)


def overlap(first: range, second: range) -> range:
    return range(max(first.start, second.start), min(first.stop, second.stop))


def write_faces(faces: range) -> str:
    """Write faces as notation: `>=5`, `<=2` or `=3`."""
    if faces.stop == ENDLESS:
        return f">={faces.start}"
    highest = faces.stop - 1
    if highest == 1:  # no die shows less than 1, so "1 or less" is written as `=1`
        return "=1"
    if faces.start == -ENDLESS:
        return f"<={highest}"
    return f"={faces.start}"


def write_low_faces(faces: range) -> str:
    """Write the faces of a reroll or a failure. A lone 1 needs no sign there, as all tools agree on `ro1`."""
    if faces.stop - 1 == 1:
        return "1"
    return write_faces(faces)
