"""How old an interaction is, even if this machine's clock is wrong."""

import math
import time

import discord

_TRUSTED_FOR = 5  # seconds for which the clock is trusted after an interaction has looked fresh


class InteractionClock:
    """Uses Discord's timestamps on interactions to learn how far this machine's clock is from Discord's."""

    def __init__(self, fresh_for: float) -> None:
        """An interaction looks fresh until it is `fresh_for` seconds old."""
        self._fresh_for = fresh_for
        self._seconds_ahead = 0.0  # an estimate of this machine's lead on Discord; negative for a lag
        self._last_fresh_at = -math.inf

    def age(self, interaction: discord.Interaction) -> float:
        """The seconds since Discord created the interaction."""
        apparent_age = (discord.utils.utcnow() - interaction.created_at).total_seconds()
        # No interaction arrives before it is sent, so a negative age shows that the estimate is too high.
        self._seconds_ahead = min(self._seconds_ahead, apparent_age)
        age = apparent_age - self._seconds_ahead
        if age < self._fresh_for:
            self._last_fresh_at = time.monotonic()
        return age

    def note_still_alive(self, interaction: discord.Interaction) -> None:
        """Note that Discord accepted the acknowledgement of an interaction that looked old.

        Discord accepts none after three seconds. So if no interaction has looked fresh lately either, this
        machine's clock must be ahead, and the interaction's whole age is taken to be the clock's error.
        """
        if time.monotonic() - self._last_fresh_at > _TRUSTED_FOR:
            self._seconds_ahead += self.age(interaction)
