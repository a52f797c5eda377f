"""Winter's Bones: mice, a hex map and two seasons.

The game's own words, which this package uses throughout. `topics.toml` has the rules in full.

    save                a d20 that must come under a skill's rating
    Upper Hand          rolling two d20 for a save, and keeping the lower
    banked success      won by rolling a 1, and spent later in place of a roll
    Resolve             what harm wears down, like HP
    Waxbits             money
    Calling             a mouse's class, which gives two powers: a Knack and a Coup De Grâce
    Gift                a resource that summer puts in a hex, to be gathered once
    Mousepower          willing mice, who join a settlement or a company (a band with no hex)
    the Deep            the Deep Still, the power behind winter, which can leave marks on a mouse
    Echo                a hidden place where a mouse can face the Deep in winter
    Horror              a monster of winter, which is "below" until it surfaces
    harbinger           a sign that a Horror is coming; the Horror surfaces after its last harbinger
"""
