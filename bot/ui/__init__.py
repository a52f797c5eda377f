"""Between Discord and the rules. Knows no game."""
