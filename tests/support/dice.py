"""Dice that do as they are told."""

import random
from collections import deque


class ScriptedDice:
    """Rolls the faces that it was given, in order, and fails on any other roll."""

    def __init__(self, *faces):
        self.faces = deque(faces)
        self.spare = None

    def seed(self, seed):
        """From now on, roll seeded dice whenever the script is empty."""
        self.spare = SeededDice(seed)

    def load(self, faces):
        self.faces.extend(faces)

    def roll(self, sides):
        if self.spare and not self.faces:
            return self.spare.roll(sides)
        assert self.faces, f"a d{sides} was rolled that the test did not script"
        face = self.faces.popleft()
        assert 1 <= face <= sides, f"the script has a {face} where a d{sides} was rolled"
        return face

    def assert_spent(self):
        left, self.faces = list(self.faces), deque()
        assert not left, f"scripted dice were never rolled: {left}"


class SeededDice:
    def __init__(self, seed):
        self.random = random.Random(seed)

    def roll(self, sides):
        return self.random.randint(1, sides)
