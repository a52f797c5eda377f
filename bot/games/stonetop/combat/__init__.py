"""Damage that is dealt, harm that is taken, and healing. The moves that lead to them are in `moves/`."""
