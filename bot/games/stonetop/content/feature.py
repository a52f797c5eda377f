"""The shapes of what a playbook holds: moves, backgrounds, special possessions, and their options."""

from typing import Annotated, Any, Literal

from pydantic import BeforeValidator, model_validator

from bot.games.stonetop.content.entries import Attack, Data, Move, Table, id_of
from bot.games.stonetop.content.listed_gear import playbook_item
from bot.games.stonetop.outcomes import Tier
from bot.games.stonetop.state import STATS, Item

Thing = Annotated[Item, BeforeValidator(playbook_item)]


class Requires(Data):
    level: int = 1
    playbook: str = ""
    moves: list[str] = []  # all of these, by id
    any_move: list[str] = []
    stats: dict[str, int] = {}  # at least
    below: dict[str, int] = {}
    marks: int = 0  # in Potential for Greatness


class Statblock(Data):
    """A follower as the book prints one."""

    name: str
    origin: str = ""  # by which later gifts find it
    members: int = 1
    hp: int = 6
    armor: int = 0
    damage: str = "d6"
    damage_tags: list[str] = []
    tags: list[str] = []
    moves: list[str] = []
    instinct: str = ""
    cost: str = ""
    exceptional: bool = False
    eats: bool = True
    notes: str = ""


class Training(Data):
    """A change to a follower."""

    of: str  # its origin
    hp: int = 0
    armor: int = 0
    damage: int = 0
    die: int = 0  # the most sides that it steps up to, by one size
    damage_tags: list[str] = []
    tags: list[str] = []
    exceptional: bool = False
    instinct: str = ""
    cost: str = ""


class Gift(Data):
    """What comes once, on taking an entry."""

    hp: int = 0
    stat: str = ""  # +1
    damage: str = ""
    moves: list[str] = []  # by id
    possessions: list[str] = []
    items: list[Thing] = []
    starting_items: list[Thing] = []  # only at level 1
    follower: Statblock | None = None
    trains: Training | None = None


class Ask(Data):
    """A choice that an entry leaves to its player. Its picks are stored under `id`, so that never changes."""

    id: str
    text: str
    count: int = 1
    least: int | None = None  # if fewer will do
    again: int | None = None  # for each further taking, if that differs
    levels: list[int] = []  # one more at each of these
    more: str = ""  # a target whose effects add to the count
    pool: str = ""  # asks that name the same pool never repeat each other's picks
    borrow: list[str] = []  # the options are these playbooks' moves
    options: list["Feature"] = []

    @model_validator(mode="before")
    @classmethod
    def _spell_out(cls, facts: dict[str, Any]) -> dict[str, Any]:
        """An option may be only a name. With `of` and `sets`, that is then a follower's tag, or the like."""
        of, sets = facts.pop("of", ""), facts.pop("sets", "")

        def option(name: str) -> dict[str, Any]:
            trains = {"of": of, sets: [name] if sets == "tags" else name}
            return {"name": name, "gift": {"trains": trains}} if sets else {"name": name}

        options = [option(one) if isinstance(one, str) else one for one in facts.get("options", [])]
        for kind in ("moves", "possessions"):
            options += [{"name": name, "gift": {kind: [id_of(name)]}} for name in facts.pop(kind, [])]
        if most := facts.pop("stats_to", 0):
            options += [
                {"name": stat, "repeats": True, "requires": {"below": {stat: most}}, "gift": {"stat": stat}}
                for stat in STATS
            ]
        return facts | {"options": options}

    @property
    def gives(self) -> bool:
        """Whether answering it changes a sheet's figures, its gear or its followers."""
        return any(one.gift != Gift() for one in self.options)


class Feature(Move):
    """A move, a background, a special possession, or one option of any of those."""

    about: str = ""
    fiction: bool = False  # it touches no number, roll, counter or follower
    requires: Requires = Requires()
    replaces: str = ""  # a move that is needed for it, and given up
    repeats: bool = False
    boxes: int = 0  # how often a move that repeats can be taken

    gift: Gift = Gift()
    asks: list[Ask] = []
    counters: dict[str, int] = {}  # that start empty, with the most of each; 0 is no limit
    uses: dict[str, int] = {}  # counters that start full
    kit: list[Thing] = []  # there for the taking, at Outfit or Have What You Need
    packs: list[Thing] = []  # in every Outfit, as good as new and taking no room
    weapon: Thing | None = None  # that is not an item
    tracks: dict[str, int] = {}  # of a `carried` entry's item; they start empty, with the most of each
    grows: bool = False  # one of its effects depends on the level at which it was taken
    buttons: list[Table] = []  # the effects that are buttons on its own card

    # Its roll, if it has a `stat`. The cost, each outcome and each option is an effect's table.
    cost: Table | None = None
    outcomes: dict[Literal["strong", "weak", "miss"], Table] = {}  # that come unasked
    picks: tuple[int, int, int] = (0, 0, 0)  # how many options: on a 10+, a 7-9 and a 6-
    options: list[Table] = []
    attack: Attack | None = None  # on a hit, with the dice and tags of the options that are picked

    def picks_for(self, tier: Tier) -> int:
        strong, weak, miss = self.picks
        return {Tier.STRONG: strong, Tier.WEAK: weak, Tier.MISS: miss}[tier]

    @property
    def has_effects(self) -> bool:
        return bool(self.effects or self.buttons or self.cost or self.outcomes or self.options)

    @property
    def counter_names(self) -> list[str]:
        return [*self.counters, *self.uses, *self.tracks]

    @property
    def gives(self) -> bool:
        """Whether taking it changes a sheet's figures, its gear or its followers."""
        return self.gift != Gift() or any(ask.gives for ask in self.asks)

    @property
    def grows_with_levels(self) -> bool:
        return self.grows or any(ask.levels for ask in self.asks)

    @property
    def can_be_made(self) -> bool:
        return bool(self.stat or self.buttons)
