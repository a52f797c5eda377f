"""The layer between Discord and the rules. Nothing in this package knows any game."""
