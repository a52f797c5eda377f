"""One package for each game: its state, its rules and its data."""
