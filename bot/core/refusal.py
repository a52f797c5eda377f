"""The one way that a rule says no."""


class Refusal(Exception):
    """A rule turns a request down. The message is shown privately to whoever asked, and nothing changes.

    The message names the cause and, where possible, the command that puts the cause right.
    """


class NoCampaign(Refusal):
    """The channel has no campaign. `/roll` and `/help` catch this refusal, as they work without one."""


class LeftOut(NoCampaign):
    """The `GAMES` setting leaves out the game that is asked for, or that the campaign here plays."""
