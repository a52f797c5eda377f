"""The older shapes of the steading, and of its open choices."""

from bot.core.campaign import Campaign
from bot.core.upgrading import Body, Upgrades
from bot.games.stonetop.upgrades.items import give_goods_identity
from bot.games.stonetop.upgrades.rolls import rolled_move_3_to_4


def trade_3_to_4(trade: Body, campaign: Campaign) -> Body:
    return rolled_move_3_to_4(give_goods_identity(trade, campaign), campaign)


UPGRADES: Upgrades = {
    ("stonetop.trade", 3): trade_3_to_4,
    ("stonetop.deploy", 3): rolled_move_3_to_4,
    ("stonetop.muster", 3): rolled_move_3_to_4,
    ("stonetop.pull_together", 3): rolled_move_3_to_4,
    ("stonetop.season", 3): rolled_move_3_to_4,
    ("stonetop.aurochs_hunt", 3): rolled_move_3_to_4,
    ("stonetop.inn_news", 3): rolled_move_3_to_4,
    ("stonetop.heroic_reputation", 3): rolled_move_3_to_4,
}
