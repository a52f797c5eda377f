"""The error with which a subcommand gives up."""


class CommandError(Exception):
    """The message tells whoever runs the bot what is wrong, and how to mend the fault."""
