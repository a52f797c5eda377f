"""An evening of each game, on seeded dice, which touches every store of state and leaves choices open.

Ann plays Rhianna and Bob plays Caradoc in every game.
"""

from tests.support.files import exported

WEATHER = "weather.csv", b"d4,Weather\n1-2,Sleet\n3,Fog\n4,Thaw\n"


async def stonetop(gm, ann, bob):
    await gm.do("game start", system="stonetop", name="The Great Wood")
    await ann.do("character create", name="Rhianna", archetype="Ranger", stats="0 1 0 2 1 -1")
    await bob.do("character create", name="Caradoc", archetype="Heavy", stats="2 1 -1 0 1 0")
    panel = await bob.press(await bob.do("sheet"), "Finish sheet")
    for picks in (["Sheriff"], ["Pride"], ["Uncanny Reflexes"], ["Smithy", "Distillery"]):
        panel = await bob.pick(panel, "?", *picks)
    await ann.do("follower add", name="Bramblefoot", tags="keen-nosed", cost="affection")
    await bob.do("follower add", name="The Crew", members=3)
    await gm.do("steading set", field="surplus", value="3")
    await gm.do("game set", setting="count advantage", value="yes")
    await gm.do("season")
    await ann.do("requisition", asset="Draft horse")
    for player in (ann, bob):
        await player.do("outfit", items="supplies x2, mess kit, 1 undefined")
    await gm.do("course chart", destination="The Maw")
    await gm.do("travel", days=1)
    await bob.press(await bob.do("camp"), "Rest")
    await ann.do("order", follower="Bramblefoot", move="forage")
    await _any_game(gm, ann, bob, "Blessed")
    await bob.do("camp")
    await bob.do("struggle", stat="CON")
    await bob.do("forage")
    await ann.do("forage")


async def winters_bones(gm, ann, bob):
    await gm.do("game start", system="winters-bones", name="The Burrow")
    await ann.do("character create", name="Rhianna", archetype="Palefur", stats="11 12 10 8 9 7 13 14 6")
    await bob.do("character create", name="Caradoc", archetype="Whiskersmith", stats="8 9 12 15 10 11 6 7 13")
    await gm.do("game set", setting="equal succeeds", value="yes")
    await gm.do("map generate")
    await gm.do("map set", hex="C5", settlement="village", name="Home", party=True)
    await gm.do("season")
    await gm.do("horror add", name="The Stoat", hex="H2")
    for player in (ann, bob):
        await player.do("item add", name="supplies", count=20)
        await player.do("item add", name="waxbits", count=50)
    await gm.do("travel", to="C4")
    await bob.press(await bob.do("camp"), "Rest")
    await ann.do("save", skill="Tracking")
    await gm.do("season", to="winter")
    await _any_game(gm, ann, bob, "Twitchtail")
    await bob.do("camp")
    await ann.do("opposed", skill="Strength", against="Caradoc")
    await gm.do("map set", hex="C4", echo=True, revealed=True)
    await bob.do("echo", skill="Handicraft")
    await ann.do("calling coup")


async def other(gm, ann, bob):
    await gm.do("game start", system="other", name="The Barrow")
    await gm.do("game set", setting="stats", value="STR DEX WIL")
    await gm.do("game set", setting="rolls under", value="yes")
    await ann.do("character create", name="Rhianna", archetype="Fletcher", stats="12 9 14 HP 6")
    await bob.do("character create", name="Caradoc", archetype="Gravedigger", stats="8 15 10 HP 6 Armor 1")
    await ann.do("item add", name="Bow (d6, 2 slots)")
    await bob.do("item add", name="Spade (d8)")
    await bob.do("roll", dice="d20<=DEX")
    await _any_game(gm, ann, bob, "Herbalist")
    await gm.do("foe add", name="Wight", hp=20, armor=1, damage="d4")
    await gm.do("foe attack", foe="Wight", target="Caradoc")
    await ann.do("damage", character="Rhianna")
    await bob.do("damage")


async def _any_game(gm, ann, bob, archetype):
    await gm.do("party", pin=True)
    await gm.do("clock add", name="Nightfall", size=4)
    await bob.do("note add", name="The ford", text="Waist deep")
    await bob.do("counter", name="Favors", value=2)
    await bob.do("macro save", name="volley", dice="2d8+3")
    await gm.do("table import", name="Skies", file=WEATHER)
    await ann.do("table roll", name="Skies")
    await ann.do("roll", dice="2d6 to remember my grandmother", secret=True)
    await ann.do("character set", field="notes", value="Afraid of geese")
    await bob.do("character set", field="notes", value="O'Néill 🐭 שלום")
    await ann.do("item add", name="Amber bead")
    await ann.do("item give", item="Amber bead", to="Caradoc")
    await bob.do("harm", amount="3")
    await bob.do("undo")
    await ann.do("harm", amount="2")
    await gm.do("character create", name="Sorrel", archetype=archetype, player=ann)


GAMES = {"stonetop": stonetop, "winters-bones": winters_bones, "other": other}


async def waiting(player):
    """Every page of a player's open choices."""
    pages = [await player.do("pending")]
    while "Show older" in pages[-1].labels:
        pages.append(await player.press(pages[-1], "Show older"))
    return pages


async def play_on(gm, player):
    """Answer every open choice that has a button, and play a little. Returns how many answers counted."""
    answered = 0
    for page in await waiting(gm):
        for message in page.messages:
            if message.buttons and message.buttons[0].custom_id.startswith("hv:a:"):
                alone = type(page)(page.result, [message])
                answered += not (await gm.click(alone, message.buttons[0].label)).refused
    for command in ("party", "sheet", "history", "help", "pending"):
        await player.do(command)
    await player.do("item add", name="Acorn cap")
    await player.do("undo")
    if (await exported(gm))["game"] != "other":  # which has no camps or seasons
        bill = await gm.do("camp")
        if "Rest anyway" in bill.labels:  # an open camp has just been answered, so this is a second rest
            await gm.press(bill, "Rest anyway")
        else:
            await gm.press(bill, "Rest")
        await gm.do("season")
    return answered
