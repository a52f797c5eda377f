"""The older shapes of open rolls: moves, damage and harm."""

from bot.core.campaign import Campaign
from bot.core.upgrading import Body, Upgrades


def forage_2_to_3(forage: Body, campaign: Campaign) -> Body:
    """The roll did not say whose it was, which a Survivalist's picks depend on."""
    forage["roll"] = {"move": "forage", "who": forage.get("who", "")} | forage["roll"]
    return forage


def harm_1_to_2(harm: Body, campaign: Campaign) -> Body:
    """Version 1 began its lines with one for each wound."""
    harm["lines"] = harm["lines"][len(harm["wounds"]) :]
    return harm


UPGRADES: Upgrades = {("stonetop.forage", 2): forage_2_to_3, ("stonetop.blow", 1): harm_1_to_2}
