"""How much one command may ask for."""

MOST_CHARACTERS = 500
MOST_DICE = 1000  # counting repeats, rerolls and explosions
MOST_SIDES = 1_000_000
MOST_REPEATS = 20  # of one roll
MOST_RESULTS = 40  # of all the rolls together
MOST_DIGITS = 18  # in a total
MOST_BRACKETS = 20  # pairs of brackets that are nested in each other

TOO_MANY_DICE = f"One command can roll at most {MOST_DICE:,} dice, counting repeats, rerolls and explosions."
