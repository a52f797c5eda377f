"""The bot on a simulated Discord. Needs the `demo` extra."""
