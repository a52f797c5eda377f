"""The slash commands, by topic. The bot calls `setup` in every module of this package when it starts.

A cog's `cog_load` registers its shortcuts: the buttons that belong to no prompt. `bot/ui/cog.py` explains
shortcuts, and the `private` flag of `commit` and `read_only`. `bot/ui/options.py` explains `@option`.
An option that takes text or a number has a type from `bot/ui/option_limits.py`, which states its limit.
"""
