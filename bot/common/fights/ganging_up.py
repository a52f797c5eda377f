"""Sharing several attackers out among several targets."""


def shares(attackers: int, targets: int) -> list[int]:
    """How many attackers each target faces. The first targets face any attackers that are left over.

    Five attackers on two targets gives `[3, 2]`. Every target faces at least one attacker, so an attacker
    strikes several targets if there are too few attackers to go round.
    """
    each, left_over = divmod(max(attackers, targets), targets)
    counts = [each for _target in range(targets)]
    for place in range(left_over):
        counts[place] += 1
    return counts
