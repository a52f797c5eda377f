"""Campaigns in a database. Knows no game and no Discord."""
