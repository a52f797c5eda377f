"""A Stonetop session for four players: what is typed, and what is there to read"""

from pathlib import Path

from benchmarks.figures import Figure
from benchmarks.tally import Tally, simulated_table
from bot.demo.driver import Seen
from tests.support.table import Player, Table

MOST_COMMANDS = 25
MOST_WORDS = 800

HEROES = {"Wenna": "Ranger", "Bram": "Heavy", "Sol": "Lightbearer", "Mab": "Fox"}
PACKS = [
    "supplies x2, bow, bedroll, knife",
    "supplies, spear, shield, thick hides",
    "supplies, mess kit, staff",
    "supplies, short sword, cloak",
]


async def measure(folder: Path) -> list[Figure]:
    async with simulated_table() as table:
        tally = await play(table)
        words = tally.public_words()
    return [
        Figure("Commands", str(tally.commands), f"≤ {MOST_COMMANDS}", tally.commands <= MOST_COMMANDS),
        Figure("Clicks", str(tally.clicks)),
        Figure("Words on public cards", str(words), f"≤ {MOST_WORDS}", words <= MOST_WORDS),
    ]


async def play(table: Table) -> Tally:
    """Make four characters, which is not counted, and then play the session."""
    gm = table.gm
    players = [table.ann, table.bob, table.cat, table.dev]
    await gm.do("game start", system="stonetop")
    for player, (name, playbook) in zip(players, HEROES.items(), strict=True):
        await player.do("character create", name=name, archetype=playbook, stats="2 1 1 0 0 -1")

    tally = Tally(table)
    await home_scene(tally, players)
    for player, pack in zip(players, PACKS, strict=True):
        await tally.types(player, "outfit", items=pack)
    await journey(tally, players)
    await fight(tally, gm, players)
    rested = await camp(tally, players)
    await homecoming(tally, gm, players, rested)
    season = await tally.types(gm, "season", faces=(4, 4))
    await tally.presses(gm, season, "Unexpected bounty")
    return tally


async def home_scene(tally: Tally, players: list[Player]) -> None:
    *_, sol, mab = players
    await tally.types(sol, "move", name="Know Things", faces=(5, 4))
    await tally.types(mab, "move", name="Persuade an NPC", faces=(4, 4))


async def journey(tally: Tally, players: list[Player]) -> None:
    wenna, bram, _, mab = players
    travelled = await tally.types(wenna, "travel", days=2)
    foraged = await tally.presses(wenna, travelled, "Forage", 4, 4, 3)
    await tally.presses(wenna, foraged, "Provisions: 3 uses")
    await tally.types(bram, "move", name="Defy Danger", stat="CON", faces=(2, 3))
    await tally.types(mab, "move", name="Seek Insight", faces=(4, 4))


async def fight(tally: Tally, gm: Player, players: list[Player]) -> None:
    """Seven foes fall to nine attacks, and strike four times."""
    wenna, bram, sol, mab = players
    await tally.types(gm, "foe add", name="Crinwin", count=6, hp=3, armor=1, damage="d6")
    await tally.types(gm, "foe add", name="Ogre", hp=18, armor=1, damage="d10")
    card = tally.posted_card_with("Attack")

    async def attack(player: Player, move: str, dice: tuple[int, int], damage: int, foe: str) -> Seen:
        panel = await tally.presses(player, card, "Attack")
        rolled = await tally.presses(player, panel, move, *dice)
        hit = await tally.presses(player, rolled, "Deal damage", damage)
        if f"Apply to {foe}" in hit.labels:
            return await tally.presses(player, hit, f"Apply to {foe}")
        return await tally.picks(player, hit, "Apply to", foe)

    await attack(wenna, "Let Fly", (5, 5), 5, "Crinwin 1")
    exposed = await attack(bram, "Clash", (3, 3), 7, "Crinwin 2")
    await tally.presses(gm, exposed, "Foe strikes back", 4)
    exposed = await attack(mab, "Clash", (4, 2), 6, "Crinwin 3")
    await tally.presses(gm, exposed, "Foe strikes back", 3)

    panel = await tally.presses(gm, card, "Foe attacks (GM)")
    panel = await tally.picks(gm, panel, "Which foes", "Crinwin 4", "Crinwin 5")
    panel = await tally.picks(gm, panel, "Whom", "Sol")
    await tally.presses(gm, panel, "Roll damage", 4)

    await attack(sol, "Let Fly", (6, 4), 4, "Crinwin 4")
    await attack(wenna, "Let Fly", (6, 5), 8, "Crinwin 5")
    await attack(mab, "Let Fly", (6, 4), 5, "Crinwin 6")
    exposed = await attack(bram, "Clash", (4, 2), 6, "Ogre")
    await tally.presses(gm, exposed, "Foe strikes back", 8)
    await attack(wenna, "Let Fly", (5, 5), 4, "Ogre")
    await attack(mab, "Let Fly", (5, 5), 7, "Ogre")
    await tally.presses(gm, card, "End (GM)")


async def camp(tally: Tally, players: list[Player]) -> Seen:
    panel = await tally.types(players[0], "camp")
    return await tally.presses(players[0], panel, "Rest")


async def homecoming(tally: Tally, gm: Player, players: list[Player], rested: Seen) -> None:
    travelled = await tally.picks(players[0], rested, "What next?", "Travel 2 days")
    home = await tally.picks(players[0], travelled, "What next?", "Come home")
    ending = await tally.presses(gm, home, "End of Session")
    await tally.picks(gm, ending, "What did we do?", "We put down a threat")
    for player, name in zip(players, HEROES, strict=True):
        await tally.picks(player, ending, "Whose instinct", name)
    await tally.presses(gm, ending, "Mark XP")
