"""The rolls down the side of a table, such as `1-3`, `4` and `5+`.

`cells` reads one roll, with `dates` for a roll that a spreadsheet has changed. `spans` reads a column of
rolls. `sequences` judges whether a column looks like rolls, and `coverage` checks the rolls against the dice.
"""
