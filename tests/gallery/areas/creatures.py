from bot.games.stonetop.content.creature import all_creatures


def length_of_card(creature):
    """About how many lines of a phone the creature's card takes."""
    lines = [creature.instinct, *creature.moves]
    lines += [f"{attack.name} {attack.written_damage} {attack.effect}" for attack in creature.attacks]
    small_type = " ".join([*creature.tags, *creature.qualities, creature.note])
    return sum(1 + len(line) // 32 for line in lines) + len(small_type) // 40 + len(creature.attacks)


async def show_creatures(table):
    gm, ann = table.gm, table.ann
    await gm.do("game start", system="stonetop")
    await ann.command("character create", name="Rhianna", archetype="Marshal", stats="2 1 1 0 0 -1")
    await ann.do("follower add", name="The Crew", members=6, hp=8, armor=1)
    yield "a horse", await ann.do("follower add", name="Bess", kind="Horse", tags="swift")
    deal = await ann.do("trade", item="2 goats", faces=[6, 6])
    yield "goats for sale", deal
    yield "goats bought", await ann.press(deal, "Buy as a follower")

    yield "crinwin", await gm.do("foe add", name="Crinwin", count=20)
    broodfather = await gm.do("foe add", name="Broodfather")
    yield "three attacks", broodfather
    panel = await gm.pick(await gm.press(broodfather, "Attack · maw"), "Whom", "Rhianna")
    yield "the panel with an attack", panel
    yield "the attack", await gm.press(panel, "Roll damage", [4])

    await gm.do("foe set", foe="Broodfather", field="armor exceptions", value="2 from behind")
    damage = await ann.do("damage", target="Broodfather", faces=[5])
    yield "damage to a creature", damage
    yield "its armor", await gm.pick(await gm.press(damage, "Armor (GM)"), "Which armor", "From behind")

    volley = await ann.do("damage", character="The Crew", faces=[4])
    yield "a crew's damage", volley
    yield "a crew against a group", await ann.press(volley, "As a group · Crinwin")
    as_group = {"foe": "Crinwin", "target": "The Crew", "as_group": True}
    yield "a group against a crew", await gm.do("foe attack", faces=[6], **as_group)
    yield "a card opened again", await gm.pick(await gm.do("foe list"), "Open a foe's card", "Crinwin")
    yield (
        "a named attack",
        await gm.do("foe attack", foe="Broodfather", target="Bess", attack="maw", faces=[2]),
    )

    longest = sorted(all_creatures().values(), key=length_of_card)[-3:]
    for place, creature in enumerate(longest, start=1):
        card = await gm.do("foe add", name=creature.name, hp=creature.hp or 9)
        yield f"long card {place}", card
        while "Read on" in card.labels:
            card = await gm.press(card, "Read on")
            yield f"more of long card {place}", card
