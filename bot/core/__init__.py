"""What every game shares. Knows no game, no database and no Discord."""
