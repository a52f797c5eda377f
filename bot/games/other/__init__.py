"""A plain sheet for any other game. The sheet keeps the figures, and leaves the rules to the table."""
