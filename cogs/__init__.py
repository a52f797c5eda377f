"""The slash commands, by topic. The bot calls `setup` in every module of this package when it starts."""
