from bot.demo.driver import Message, Seen
from tests.fixtures.scenes.people import fox_and_judge

LOOKS = "A cagey old-timer with a sharp and nasal voice, gangly, in a patched grey cloak. " * 3
CONTENT = "spiders, harm to children, drowning, cruelty to animals, sexual violence, eye injuries"


async def show_introductions(table):
    ann = table.ann
    await fox_and_judge(table.gm, ann, table.bob)
    sheet = await ann.do("sheet")
    yield "a finished sheet", sheet
    card = await ann.press(sheet, "Introductions")
    about = {"pronouns": "she/they", "origin": "Gordin's Delve", "appearance": LOOKS}
    card = await ann.fill(await ann.press(card, "Describe"), about)
    yield "who you are", card
    card = await ann.press(card, "Next")
    yield "your work", card
    card = await ann.press(card, "Next")
    card = await ann.fill(await ann.press(card, "Write it down"), {"story": LOOKS})
    yield "your story", card
    await ann.do("character set", field="playbook", value="Ranger")  # which has the longest questions
    card = await ann.press(card, "Next")
    for number in (1, 2, 3, 4):
        card = await ann.fill(await ann.press(card, f"Answer {number}"), {"names": "Briallen, Old Rhisiart"})
    yield "the villagers", card
    card = await ann.press(card, "Next")
    for number in (1, 2, 3, 4):
        card = await ann.fill(await ann.press(card, f"Ask {number}"), {"who": ["Caradoc"]})
    yield "the party", card
    card = await ann.press(card, "Next")
    card = await ann.fill(await ann.press(card, "Name your home"), {"place": "The loft over the stables"})
    yield "your home", card
    yield "done", await ann.press(card, "Done")
    yield "a villager's note", await ann.do("note show", name="Briallen")
    await ann.do("character set", field="xp", value="8")
    level_up = await ann.do("move", name="Level Up")
    yield "Level Up", level_up
    yield "a review", await ann.fill(await ann.press(level_up, "Review"), {"picked": ["Wonder"]})


async def show_residents(table):
    gm = table.gm
    await gm.do("game start", system="stonetop")
    offer = await gm.do("npc")
    yield "someone made up", offer
    yield "kept", await gm.press(offer, "Keep")
    for _ in range(12):
        await gm.press(await gm.do("npc"), "Keep")
    yield "the residents", await gm.press(await gm.do("steading show"), "Residents")
    for name in ("The Ruined Tower", "The Great Wood", "The Maker's Road"):
        await gm.do("note add", name=name, text="Old.", kind="place")
    await gm.do("note add", name="Rumours of spring", text="Many.")
    await gm.do("note add", name="Lord Ashby", text="A spy.", secret=True)
    yield "the notes by kind", await gm.do("note show")


async def show_content_lists(table):
    gm = table.gm
    await gm.do("game start", system="stonetop")
    for setting in ("leave out", "off camera", "handle with care"):
        await gm.do("game set", setting=setting, value=CONTENT)
    campaign = await gm.do("game show")
    yield "the campaign", campaign
    yield "the content lists", await gm.press(campaign, "Content lists")
    answer = await table.ann.do("pause")
    yield "a time out", Seen(answer.result, [Message(table.channel.history(viewer=table.bob.member)[-1])])
