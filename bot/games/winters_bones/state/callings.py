"""The eight Callings. A Calling is a mouse's class, and gives the mouse two powers."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Power:
    """A Knack, which is an everyday talent, or a Coup De Grâce, which is for a fight and works once a day."""

    name: str
    text: str
    die: int = 0  # the sides of the power's damage die, or 0 if the power rolls no damage


@dataclass(frozen=True)
class Calling:
    name: str
    about: str
    bonus: str  # the skill that gets +1
    knack: Power
    coup: Power
    feat: str = ""  # the save, such as Stealth, on which the Knack always gives the Upper Hand
    daily_knack: bool = False  # whether the Knack works only once a day
    keepsake: str = ""  # an item that the mouse starts with, and carries in no slot


TWITCHTAIL = Calling(
    name="Twitchtail",
    about="Has lived with danger for so long that it feels it coming.",
    bonus="Intelligence",
    knack=Power(
        "Eyes in the Back of My Head",
        "Initiative always has the Upper Hand, surprised or not, and you sense an attack coming.",
    ),
    coup=Power(
        "All Too Predictable",
        "The GM tells you your foes' next turn, and their attacks in it miss. "
        "Your next attack cannot miss, and its damage is d12.",
        die=12,
    ),
    feat="Initiative",
)
WIRE_RUNNER = Calling(
    name="Wire Runner",
    about="A daredevil who flies on threads of silk.",
    bonus="Dexterity",
    knack=Power("Whisperwires", "Shoot a wire at a surface up to 30″ away, and let it snatch you there."),
    coup=Power(
        "Plunging Strike",
        "Hook a foe and hurtle in. You cannot miss, and you add d12 to your weapon's damage.",
        die=12,
    ),
)
ENTOMANCER = Calling(
    name="Entomancer",
    about="Happier among ants and bees than among mice.",
    bonus="Tracking",
    knack=Power(
        "Insect Informants",
        "Once a day, name a hex that you have passed through. The insects report whatever crosses it.",
    ),
    coup=Power(
        "Wasps in a Jar",
        "Smash the jar. The swarm stings the nearest foe for d12 damage and deadly poison of potency 12, "
        "then scatters.",
        die=12,
    ),
    daily_knack=True,
)
WHISKERSMITH = Calling(
    name="Whiskersmith",
    about="An artisan who makes fine things out of scraps.",
    bonus="Handicraft",
    knack=Power(
        "The Right Tool for the Job",
        "Once a day, say what tool you make and how. It gives the Upper Hand on your next save of any kind.",
    ),
    coup=Power(
        "Up in Flames",
        "Your weapon burns until the fight ends, setting fire to whatever it hits. "
        "Or it blows up on a hit for d12 more damage, and is gone for good.",
        die=12,
    ),
    daily_knack=True,
)
PALEFUR = Calling(
    name="Palefur",
    about="Bleached until the light slides off.",
    bonus="Dexterity",
    knack=Power("Pale Shadows", "Every try at stealth has the Upper Hand."),
    coup=Power(
        "Vanish", "You are gone, then behind your foe. Attack with the Upper Hand, then move up to 20″."
    ),
    feat="Stealth",
)
BEAST_TALKER = Calling(
    name="Beast Talker",
    about="At ease with animals, and all but mute with mice until they have been through something together.",
    bonus="Flora & Fauna",
    knack=Power(
        "Beast Talk",
        "You sense an animal's mood, and can reason with it a little or tell it what to do. "
        "Nothing that the Deep has touched will answer.",
    ),
    coup=Power(
        "Animal Companion",
        "Any animal you like answers your whistle. It bears you out of the fight, pins a foe or deals d12 "
        "damage, and is gone when the next round starts.",
        die=12,
    ),
)
DEEPSINGER = Calling(
    name="Deepsinger",
    about="Heard the Deep calling, and made songs of it.",
    bonus="Savoir Faire",
    knack=Power(
        "Song of the Deep",
        "With an instrument, you have the Upper Hand to gather a crowd or to sway someone by music.",
    ),
    coup=Power("Song of War", "Play or sing, and every foe must save for morale. Horrors are unmoved."),
    feat="Music",
)
ASHEN_ONE = Calling(
    name="Ashen One",
    about="Branded at birth, and keeper of an Emberlantern that must never go dark.",
    bonus="Strength",
    knack=Power(
        "Marked by Flame", "Fire cannot hurt you, and another creature's pain is as plain to you as a scent."
    ),
    coup=Power(
        "Fan the Flames",
        "Fire leaps from your Emberlantern. Every foe up to 8″ ahead takes d6 damage and catches light. "
        "Friends are spared.",
        die=6,
    ),
    keepsake="Emberlantern",
)

CALLINGS = {
    calling.name: calling
    for calling in (
        TWITCHTAIL,
        WIRE_RUNNER,
        ENTOMANCER,
        WHISKERSMITH,
        PALEFUR,
        BEAST_TALKER,
        DEEPSINGER,
        ASHEN_ONE,
    )
}

_KNACKS = {calling.knack.name: calling.knack for calling in CALLINGS.values()}
_COUPS = {calling.coup.name: calling.coup for calling in CALLINGS.values()}
POWERS = _KNACKS | _COUPS  # prompts store these names, so a power is never renamed
