"""A Winter's Bones evening for three mice: five hexes, gathering, a camp, and shopping in a town"""

from pathlib import Path

from benchmarks.figures import Figure
from benchmarks.tally import Tally, simulated_table
from bot.demo.driver import Seen
from tests.support.table import Player, Table

MOST_COMMANDS = 4
MOST_CLICKS = 14

MICE = {
    "Xavier": ("Palefur", "11 12 10 8 9 7 13 14 6"),
    "Casper": ("Whiskersmith", "8 9 12 15 10 11 6 7 13"),
    "Sorrel": ("Beast Talker", "10 10 15 9 13 8 12 11 14"),
}
# What each mouse picks from the shop's menu, and the total with six supplies and a night's lodging.
PURCHASES = {
    "Xavier": (["Rope · 3 Waxbits"], 11),
    "Casper": (["Backpack · 4 Waxbits", "Candle · 1 Waxbit"], 13),
    "Sorrel": (["Lantern · 7 Waxbits"], 15),
}


async def measure(folder: Path) -> list[Figure]:
    async with simulated_table() as table:
        tally = await play(table)
        words = tally.public_words()
    return [
        Figure("Commands", str(tally.commands), f"≤ {MOST_COMMANDS}", tally.commands <= MOST_COMMANDS),
        Figure("Clicks", str(tally.clicks), f"≤ {MOST_CLICKS}", tally.clicks <= MOST_CLICKS),
        Figure("Words on public cards", str(words)),
    ]


async def play(table: Table) -> Tally:
    """Make the mice and the map, which is not counted, and then play the evening."""
    players = [table.ann, table.bob, table.cat]
    await prepare(table.gm, players)
    tally = Tally(table)
    arrival = await journey(tally, players)
    await shopping(tally, players, arrival)
    await tally.types(players[0], "item give", item="all timber", to="Barleymarket")
    return tally


async def prepare(gm: Player, players: list[Player]) -> None:
    """The town is five hexes north of the mice. A Gift is on the way, and a marsh lies across the map."""
    await gm.do("game start", system="winters-bones")
    for player, (name, (calling, stats)) in zip(players, MICE.items(), strict=True):
        await player.do("character create", name=name, archetype=calling, stats=stats)
        await player.do("item add", name="supplies", count=10)
        await player.do("item add", name="waxbits", count=15)
        await player.do("harm", amount="3")
    await players[0].do("item add", name="Tent")
    await gm.do("map set", hex="C7", party=True)
    await gm.do("map set", hex="C5", gift="Timber")
    for column in "ABCDE":
        await gm.do("map set", hex=f"{column}4", terrain="marsh")
    await gm.do("map set", hex="C2", settlement="town", name="Barleymarket")


async def journey(tally: Tally, players: list[Player]) -> Seen:
    xavier, casper, _ = players
    route = await tally.types(xavier, "travel", to="Barleymarket")
    stop = await tally.presses(xavier, route, "Go")
    await tally.presses(xavier, stop, "Gather Timber", 6)
    bill = await tally.types(casper, "camp")
    night = await tally.presses(casper, bill, "Rest", 2, 2, 2, 4)
    return await tally.presses(xavier, night, "Go on to Barleymarket")


async def shopping(tally: Tally, players: list[Player], arrival: Seen) -> None:
    xavier, casper, _ = players
    shop = await tally.presses(xavier, arrival, "Shop")
    form = await tally.presses(xavier, shop, "Supplies for all")
    shop = await tally.fills(xavier, form, {"count": "6"})
    shop = await tally.presses(casper, shop, "Lodging")
    for player, (wares, _) in zip(players, PURCHASES.values(), strict=True):
        shop = await tally.picks(player, shop, "Put in my basket", *wares)
    for player, (name, (_, total)) in zip(players, PURCHASES.items(), strict=True):
        await tally.presses(player, shop, f"Pay {total} ({name})")
