"""What the bot remembers about the messages that it has posted."""
