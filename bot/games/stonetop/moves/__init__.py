"""Making a move. `any_move.py` finds the move's rule, and `rolled_move.py` is the card of any roll.

The moves of expeditions and of the steading are in `expedition/` and `steading/`, and build on these.
"""
