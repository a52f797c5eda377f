"""What goes wrong with a database."""


class StoreError(Exception):
    """The database could not be reached, or could not take a change. The message holds no password."""
