"""The slash commands, by topic. Every module here is loaded as an extension."""
