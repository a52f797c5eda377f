"""The shapes of what a playbook holds: moves, backgrounds, special possessions, and their options."""

from typing import Annotated, Literal

from pydantic import BeforeValidator, model_validator

from bot.games.stonetop.content.entries import Attack, Data, Move, Table, id_of
from bot.games.stonetop.content.listed_gear import playbook_item
from bot.games.stonetop.item_state import Item
from bot.games.stonetop.outcomes import Tier
from bot.games.stonetop.state import STATS

# An item as a playbook's file writes it: a name, with a ◇ for each load, or a table of the item's figures.
PlaybookItem = Annotated[Item, BeforeValidator(playbook_item)]


class Requires(Data):
    """What a character needs before they can take an entry."""

    level: int = 1
    playbook: str = ""
    moves: list[str] = []  # the ids of moves that are all needed
    any_move: list[str] = []  # the ids of moves, of which any one is enough
    stats: dict[str, int] = {}  # the least that each of these stats may be
    below: dict[str, int] = {}  # each of these stats must be lower than its number
    marks: int = 0  # the marks that are needed in Potential for Greatness


class Statblock(Data):
    """A follower as the book prints it."""

    name: str
    origin: str = ""  # an id, such as `crew`, by which a later `Training` finds this follower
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

    of: str  # the `origin` of the follower
    hp: int = 0
    armor: int = 0
    damage: int = 0  # added to each roll of the follower's damage
    die: int = 0  # The damage die grows by one size, as far as a die with this many sides.
    damage_tags: list[str] = []
    tags: list[str] = []
    exceptional: bool = False
    instinct: str = ""
    cost: str = ""


class Gift(Data):
    """What a character gets once, when they take an entry."""

    hp: int = 0  # added to max HP
    stat: str = ""  # a stat that rises by 1
    damage: str = ""  # a new damage die
    moves: list[str] = []  # by id
    possessions: list[str] = []  # by id
    items: list[PlaybookItem] = []
    starting_items: list[PlaybookItem] = []  # given only if the entry is taken at level 1
    arcanum: str = ""  # the id of the arcanum that the gift's item is
    follower: Statblock | None = None
    trains: Training | None = None


class Ask(Data):
    """A question that an entry puts to its player, who picks among the options."""

    id: str  # A sheet stores its picks under this id, so the id never changes.
    text: str
    count: int = 1  # how many options are picked
    least: int | None = None  # the fewest picks that will do, if that is less than `count`
    again: int | None = None  # the picks for each further taking of the entry, if not `count`
    levels: list[int] = []  # There is one more pick at each of these levels.
    more: str = ""  # the name of a sum, through which effects add to the number of picks
    pool: str = ""  # Asks that name the same pool never repeat each other's picks.
    borrow: list[str] = []  # the names of playbooks whose moves are the options
    options: list["Feature"] = []

    @model_validator(mode="before")
    @classmethod
    def _expand_shorthands(cls, table: Table) -> Table:
        """A file has short ways to write options, and this turns each into a full table.

        - An option may be only a name. With `of` and `sets`, picking that name makes it a tag, the instinct
          or the cost (`sets`) of the follower that has that origin (`of`).
        - `moves` and `possessions` list names. Each name is an option that gives that move or possession.
        - `stats_to` makes an option of each stat, which raises the stat by 1 as far as that number.
        """
        table = dict(table)
        follower_origin = table.pop("of", "")
        follower_field = table.pop("sets", "")

        options = []
        for option in table.get("options", []):
            if isinstance(option, str):
                options.append(_option_from_name(option, follower_origin, follower_field))
            else:
                options.append(option)
        for kind in ("moves", "possessions"):
            for name in table.pop(kind, []):
                options.append({"name": name, "gift": {kind: [id_of(name)]}})
        highest_stat = table.pop("stats_to", 0)
        if highest_stat:
            options += [_option_to_raise(stat, highest_stat) for stat in STATS]

        table["options"] = options
        return table

    @property
    def gives(self) -> bool:
        """Whether answering this ask changes a sheet's figures, its gear or its followers."""
        return any(option.gift != Gift() for option in self.options)


def _option_from_name(name: str, follower_origin: str, follower_field: str) -> Table:
    if not follower_field:
        return {"name": name}
    training: Table = {"of": follower_origin}
    if follower_field == "tags":
        training["tags"] = [name]
    else:
        training[follower_field] = name
    return {"name": name, "gift": {"trains": training}}


def _option_to_raise(stat: str, highest: int) -> Table:
    return {"name": stat, "repeats": True, "requires": {"below": {stat: highest}}, "gift": {"stat": stat}}


class Feature(Move):
    """An entry of a playbook: a move, a background, a special possession, or an option of another entry."""

    about: str = ""
    fiction: bool = False  # The entry touches no number, roll, counter or follower.
    requires: Requires = Requires()
    replaces: str = ""  # the id of a move that the character must have, and gives up for this entry
    # The entry is of no use without this follower, so it is not offered while the follower is lost.
    needs_follower: Literal["", "crew", "animal-companion"] = ""
    repeats: bool = False  # The entry can be taken more than once.
    boxes: int = 0  # how often an entry that repeats can be taken

    gift: Gift = Gift()
    asks: list[Ask] = []
    counters: dict[str, int] = {}  # counters that start empty, each with its limit; 0 is no limit
    uses: dict[str, int] = {}  # counters that start full, each with its limit
    kit: list[PlaybookItem] = []  # items that are there for the taking, at Outfit or Have What You Need
    packs: list[PlaybookItem] = []  # items that come with every Outfit, as good as new and taking no room
    weapon: PlaybookItem | None = None  # a weapon that is in nobody's inventory, such as a holy light
    weapon_needs: str = ""  # the name of a counter that must be held for `weapon` to be used
    tracks: dict[str, int] = {}  # the tracks of a `carried` entry's item: empty at first, each with its limit
    grows: bool = False  # One of the entry's effects depends on the level at which the entry was taken.
    buttons: list[Table] = []  # the effects that are buttons on the entry's own card

    # The entry's roll, if it has a `stat`. The cost, each outcome and each option is an effect's table.
    cost: Table | None = None
    outcomes: dict[Literal["strong", "weak", "miss"], Table] = {}  # effects that come with no press
    picks: tuple[int, int, int] = (0, 0, 0)  # how many options are picked on a 10+, a 7-9 and a 6-
    options: list[Table] = []
    # The ids of the options that an outcome offers, where it does not offer them all.
    offered: dict[Literal["strong", "weak", "miss"], list[str]] = {}
    owed: bool = False  # The picks are costs, and stay open however much time passes.
    stakes: int = 0  # The cost is paid up to this many times, and the roll adds 1 for each payment.
    attack: Attack | None = None  # damage on a hit, to which the picked options add their dice and tags

    def picks_for(self, tier: Tier) -> int:
        strong, weak, miss = self.picks
        return {Tier.STRONG: strong, Tier.WEAK: weak, Tier.MISS: miss}[tier]

    @property
    def ask_options(self) -> list["Feature"]:
        """The options of all the entry's asks."""
        options = []
        for ask in self.asks:
            options += ask.options
        return options

    @property
    def has_effects(self) -> bool:
        return bool(self.effects or self.buttons or self.cost or self.outcomes or self.options)

    @property
    def counter_names(self) -> list[str]:
        return [*self.counters, *self.uses, *self.tracks]

    @property
    def gives(self) -> bool:
        """Whether taking this entry changes a sheet's figures, its gear or its followers."""
        return self.gift != Gift() or any(ask.gives for ask in self.asks)

    @property
    def grows_with_levels(self) -> bool:
        return self.grows or any(ask.levels for ask in self.asks)

    @property
    def can_be_made(self) -> bool:
        """Whether `/move` has anything to roll or to press for this entry."""
        return bool(self.stat or self.buttons)
