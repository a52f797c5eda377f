"""Stonetop's Ghost, Revenant and Thrall."""

from tests.gallery.areas.moves import five_players

PURPOSE = {"instinct": "Obsession", "purpose": "Vengeance", "purpose_names": "Brennan and all of his Claws"}


async def show_ghost(table):
    marshal, *_ = (await five_players(table)).values()
    missed = await marshal.do("move", name="Death's Door", faces=[1, 1])
    await marshal.press(missed, "Lingers on")
    which = await marshal.do("pending")
    yield "which insert", which
    taken = await marshal.press(which, "Ghost")
    yield "the insert, taken", taken
    form = await marshal.press(taken, "Make the choices")
    answers = {**PURPOSE, "tether": "The spear that killed her", "mark": "Bodysnatcher"}
    yield "the choices, made", await marshal.fill(form, answers)
    await marshal.do("character set", field="consequences", value="+Poltergeist, +Breakdown, +Specter")
    await marshal.do("character set", field="dazed", value="yes")
    yield "a Ghost's sheet", await marshal.do("sheet")
    yield "a Terrible Purpose", await marshal.do("move", name="Vengeance")
    yield "Disembodied", await marshal.do("move", name="Disembodied")
    harmed = await marshal.do("harm", amount="30")
    yield "a Ghost is spared", harmed
    fallen = await marshal.press(harmed, "Disembodied: silver or salt")
    yield "a Ghost falls", fallen
    yield "a Ghost disperses", await marshal.press(fallen, "Tethered")


async def show_revenant_and_thrall(table):
    _, heavy, blessed, *_ = (await five_players(table)).values()
    await heavy.do("character set", field="insert", value="Revenant")
    yield "half damage", await heavy.do("harm", amount="d10+3")
    yield "Undying, missed", await heavy.do("move", name="Death's Door", faces=[1, 1])

    await blessed.do("character set", field="insert", value="Thrall")
    marks = "+Ravenous, +Quicksilver Dreams, +Torment's Blessing"
    await blessed.do("character set", field="marks", value=marks)
    await blessed.do("counter", name="Favor", value=3)
    await blessed.do("outfit", items="supplies x3")
    await table.gm.do("item add", name="provisions", uses=9, character="Vahid")
    yield "Favor to stake", await blessed.do("move", name="Torment's Blessing")
    yield "Dark Succor", await blessed.do("move", name="Death's Door", faces=[2, 3])
    camp = await table.gm.do("camp")
    yield "a camp with the undead", camp
    yield "a night with the undead", await table.gm.press(camp, "Rest")
    await heavy.do("outfit", items="supplies x3")
    yield "a journey with the undead", await table.gm.do("travel", days=2)
