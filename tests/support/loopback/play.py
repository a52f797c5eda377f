"""A Stonetop party to play with through the stand-in."""

GM = 100
PARTY = {
    101: ("Rhianna", "Ranger"),
    102: ("Caradoc", "Heavy"),
    103: ("Blodwen", "Blessed"),
    104: ("Vahid", "Seeker"),
    105: ("Eirlys", "Fox"),
}
STATS = "1 1 0 2 0 -1"
KIT = "supplies x2, mess kit, spear, bedroll, knife"


async def gather(people, server, players=tuple(PARTY)):
    """Start a campaign, and give each player a character."""
    await people.do(server, GM, "game start", system="stonetop")
    for player in players:
        name, playbook = PARTY[player]
        await people.do(server, player, "character create", name=name, archetype=playbook, stats=STATS)


async def outfit(people, server):
    for player in PARTY:
        await people.do(server, player, "outfit", items=KIT)


async def forage(people, server, player, pick=True):
    """Forage, and then take picks that leave the sheet as it is, so that this can go on for ever."""
    rolled = card = await people.do(server, player, "forage")
    for label in ("Avoid danger", "Discovery") if pick else ():
        if label in card.buttons:
            card = await people.click(card, label)
            assert card.succeeded, card.text
    return rolled
