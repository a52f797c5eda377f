"""What a Stonetop campaign keeps of its people: sheets, and the table's own moves and rules."""

from typing import Annotated, Literal

from pydantic import Field

from bot.core import limits
from bot.core.documents import Count, Document, Model, Name, Named, Note, Quota, Status
from bot.core.erased_user import ErasedUser
from bot.core.items import CARRIED, Carrier
from bot.games.stonetop.arcana_state import Ids
from bot.games.stonetop.item_state import Item, Mark, Words
from bot.games.stonetop.undeath_state import Undeath

STAT_NAMES = {
    "STR": "Strength",
    "DEX": "Dexterity",
    "INT": "Intelligence",
    "WIS": "Wisdom",
    "CON": "Constitution",
    "CHA": "Charisma",
}
STATS = tuple(STAT_NAMES)
# Each debility, with the two stats that it gives disadvantage to.
DEBILITIES = {"weakened": ("STR", "DEX"), "dazed": ("INT", "WIS"), "miserable": ("CON", "CHA")}

Mode = Literal["advantage", "disadvantage"]
MODES: tuple[Mode, ...] = ("advantage", "disadvantage")
# How much a character eats. Only an arcanum's consequence makes it anything but `daily`.
PRAYER_FAST = "Prayer fast"  # the counter that the prayer beads' move holds while their user needs no food
Appetite = Literal["daily", "double", "every second day", "every third day", "nothing"]
NEXT_ROLL = "next-roll"  # the scope of held advantage or disadvantage that the very next roll uses unasked

LOWEST, HIGHEST = -1, 3  # of any stat, a character's or the steading's
MAX_LOYALTY = 3
MAX_MEMBERS = 20  # of one group, in play
MAX_ROSTER = 200  # members of one group, counting the dead and the departed
MAX_PICKS = 200  # of one character; see `Pick`
MAX_SETTLED = 500  # of one character; see `SettledAnswer`
MAX_TIES = 60  # of one character; see `Tie`
MAX_HOMEBREW = 100  # homebrew moves in one campaign
MAX_OPTIONS = 12  # to pick from, in a homebrew move

Rating = Annotated[int, Field(ge=LOWEST, le=HIGHEST)]


class Edge(Model):
    """Advantage or disadvantage that is held for a later roll."""

    cause: str
    giver: str = ""  # the id of whoever gave the edge, if that was somebody else
    scope: str = NEXT_ROLL  # the rolls that the edge is for; rules.toml lists the scopes
    since: int = 0  # by the campaign's clock; the edge is no use to a roll that was made earlier

    @property
    def identity(self) -> tuple[str, str, str, int]:
        return self.cause, self.giver, self.scope, self.since


class Sheet(Carrier):
    """What player characters and followers both have."""

    version = 4

    hp: Count = 6
    max_hp: Count = 6
    recovered: bool = False  # has made the Recover move, and has taken no damage since
    armor: Count = 0  # without gear
    damage: Name = "d6"
    moves: Words = []
    advantage: list[Edge] = []
    disadvantage: list[Edge] = []
    readiness: Count = 0
    halving: bool = False  # Readiness is spent to halve the next attack
    preparation: Count = 0
    # The ids of arcana's entries that stay with this person, whoever has the arcanum: mostly consequences.
    left_by_arcana: Ids = []

    gear: list[Item] = Field(default=[], max_length=limits.ITEMS)
    undefined: Count = 0  # load that is carried, and that Have What You Need will later name
    undefined_small: Count = 0  # small items that are likewise still to be named
    possessions: list[Item] = Field(default=[], max_length=limits.ITEMS)  # owned, and not carried
    last_outfit: list[Mark] = []  # what was packed at the latest Outfit
    outfitted_away: bool = (
        False  # the pack was not filled at home, so the steading's improvements add nothing
    )

    afield: bool = False  # has set out, and has not yet come home
    days_out: Count = 0  # days on the road in this expedition
    hunger: Count = 0  # days in a row without food
    triumphed: bool = False  # Returned Triumphant at the last homecoming of this season
    day_began: int = 0  # the campaign's clock when the latest day on the road began; see `scenes.py`
    came_home: int = 0  # the campaign's clock at the latest homecoming

    def forget(self, erased_user: ErasedUser) -> None:
        super().forget(erased_user)
        for edge in (*self.advantage, *self.disadvantage):
            if edge.giver in erased_user.sheets:
                edge.giver = ""

    def edges(self, mode: Mode) -> list[Edge]:
        if mode == "advantage":
            return self.advantage
        return self.disadvantage

    def stop_defending(self) -> None:
        """Stop defending, and lose any Readiness."""
        self.readiness = 0
        self.halving = False

    @property
    def item_lists(self) -> dict[str, list[Item]]:
        return {CARRIED: self.gear, "not carried": self.possessions}

    @property
    def packs(self) -> list[list[Item]]:
        """The lists that hold the carried items. A group's member has two: their own and the group's."""
        return [self.gear]

    @property
    def kit(self) -> list[Item]:
        """Every carried item."""
        carried = []
        for pack in self.packs:
            carried += pack
        return carried

    @property
    def heads(self) -> int:
        """How many people or animals the sheet stands for."""
        return 1

    @property
    def mouths(self) -> int:
        """How many of the sheet's heads eat from the party's food."""
        return self.heads

    @property
    def bodies(self) -> "list[Body]":
        """Whoever has HP on this sheet."""
        return [self]


class Member(Model):
    """One member of a group follower."""

    number: Count  # the member's id, which stays the same when others are renamed, die or leave
    name: Name
    hp: Count
    recovered: bool = False
    tags: Words = []  # besides the group's tags
    gear: list[Item] = Field(default=[], max_length=limits.ITEMS)  # besides the group's gear
    # The member's undefined marks, where the member has more or fewer than the group's sheet says.
    undefined: Count | None = None
    undefined_small: Count | None = None
    status: Status = "active"

    @property
    def identity(self) -> int:
        return self.number

    @property
    def in_play(self) -> bool:
        return self.status == "active"


Body = Sheet | Member


class Pick(Model):
    """An option that a player picked, in answer to one of a playbook's questions."""

    of: Name  # the question's id
    name: Name  # the option's name

    @property
    def identity(self) -> tuple[str, str]:
        return self.of, self.name


class SettledAnswer(Model):
    """The player's word that one answer to a question is on the sheet already, or is not wanted."""

    of: Name  # the question's id
    picks_before: Count = 0  # the question's picks by then, to tell whether a pick is newer than this

    @property
    def identity(self) -> tuple[str, int]:
        return self.of, self.picks_before


class Tie(Model):
    """What someone or somewhere is to a character. A tie has either a `name` or a `sheet`."""

    relation: Name  # such as `Nearest family`
    name: str = Field(default="", max_length=limits.NAME)  # of a person or a place, as in the notes
    sheet: str = ""  # the id of another character, or of a follower

    @property
    def identity(self) -> tuple[str, str, str]:
        return self.relation.casefold(), self.name.casefold(), self.sheet


class Hero(Sheet):
    """A player's character."""

    kind = "stonetop.hero"

    playbook: Name
    stats: dict[str, Rating] = dict.fromkeys(STATS, 0)
    debilities: Words = []
    xp: Count = 0
    level: Count = 1

    background: str = Field(default="", max_length=limits.NAME)
    instinct: Note = ""
    appearance: Note = ""
    pronouns: str = Field(default="", max_length=limits.NAME)
    place_of_origin: str = Field(default="", max_length=limits.NAME)
    ties: list[Tie] = Field(default=[], max_length=MAX_TIES)
    introduced: bool = False  # has been through the introductions
    appetite: Appetite = "daily"
    wounds: Words = []
    specials: Words = []  # the playbook's special possessions, by name
    picks: list[Pick] = Field(default=[], max_length=MAX_PICKS)
    settled: list[SettledAnswer] = Field(default=[], max_length=MAX_SETTLED)
    gifts_due: Words = []  # the ids of the playbook and background whose gifts Finish sheet has still to give
    hp_counted_already: Count = 0  # max HP that the player entered ahead of the move or mark that gives it
    # The id of the follower that the player named as the `crew`, and as the `animal-companion`.
    named_companions: dict[Name, Name] = {}
    # Some moves grow as their holder gains levels. Such a move from another playbook grows only from the
    # level at which it was taken. This has that level, by the move's id.
    gained_at: dict[Name, Count] = {}
    moves_due: Count = 0  # new moves from Level Up that are still to choose
    used_up: Words = []  # the entries that work once a session, a season or a level, and have been used
    undeath: Undeath = Undeath()

    def forget(self, erased_user: ErasedUser) -> None:
        super().forget(erased_user)
        self.ties = [tie for tie in self.ties if tie.sheet not in erased_user.sheets]
        for insert, follower_id in list(self.named_companions.items()):
            if follower_id in erased_user.sheets:
                del self.named_companions[insert]

    @property
    def mouths(self) -> int:
        if self.undeath.unliving or self.lives_on_preparation:
            return 0
        match self.appetite:
            case "daily":
                return 1
            case "double":
                return 2
            case "every second day":
                return int(self.days_out % 2 == 0)
            case "every third day":
                return int(self.days_out % 3 == 0)
            case "nothing":
                return 0

    @property
    def lives_on_preparation(self) -> bool:
        """Whether the character is fasting with the prayer beads, and has Preparation left to do it."""
        is_fasting = any(counter.name == PRAYER_FAST and counter.value > 0 for counter in self.counters)
        return is_fasting and self.preparation > 0

    @property
    def is_dispersed(self) -> bool:
        """Whether the character is a Ghost who waits for sunset to reform."""
        return self.undeath.dispersed and self.hp == 0

    @property
    def level_cost(self) -> int:
        """The XP that the next Level Up takes."""
        return 6 + 2 * self.level

    @property
    def can_level_up(self) -> bool:
        return self.xp >= self.level_cost


class Follower(Sheet):
    """A lone follower, or a group whose `members` each have their own HP and carry all of `gear`."""

    kind = "stonetop.follower"
    follower = True

    # Which of the book's followers this is, by id, such as `crew`. Empty if nobody has said.
    origin: str = Field(default="", max_length=limits.NAME)
    tags: Words = []
    damage_tags: Words = []  # of the follower's own attack, with no weapon in hand
    exceptional: bool = False
    cost: Note = ""
    instinct: Note = ""
    loyalty: int = Field(default=0, ge=0, le=MAX_LOYALTY)
    paid: bool = False  # the cost has been paid since the last homecoming or season
    eats: bool = True  # from the party's food; a follower who does not finds their own
    members: list[Member] = Field(default=[], max_length=MAX_ROSTER)

    @property
    def item_lists(self) -> dict[str, list[Item]]:
        lists = super().item_lists
        for member in self.members:
            place = member.name
            while place in lists:  # a member may share a name with someone who has died
                place += f" #{member.number}"
            lists[place] = member.gear
        return lists

    @property
    def active(self) -> list[Member]:
        return [member for member in self.members if member.in_play]

    @property
    def heads(self) -> int:
        return max(len(self.active), 1)  # a lone follower has no members

    @property
    def mouths(self) -> int:
        if not self.eats:
            return 0
        return self.heads

    @property
    def bodies(self) -> list[Body]:
        if self.active:
            return [*self.active]
        return [self]

    def add_member(self) -> None:
        """Add an unhurt member. A lone follower becomes the first member of a group."""
        if not self.members:
            self.members = [Member(number=1, name="#1", hp=self.hp, recovered=self.recovered)]
        number = max(member.number for member in self.members) + 1
        self.members.append(Member(number=number, name=f"#{number}", hp=self.max_hp))


class Homebrew(Named):
    """A move of the table's own."""

    kind = "stonetop.homebrew"

    author: int | None = None
    about: Note = ""
    stat: str = ""  # what the move rolls, written as in moves.toml
    xp: bool = True  # a miss marks XP
    # What the move says for a 10+, a 7-9 and a 6-.
    strong: Note = ""
    weak: Note = ""
    miss: Note = ""
    options: list[Note] = Field(default=[], max_length=MAX_OPTIONS)

    @property
    def quota(self) -> Quota:
        return Quota(MAX_HOMEBREW, "homebrew moves")

    def forget(self, erased_user: ErasedUser) -> None:
        if self.author == erased_user.person:
            self.author = None


class HouseRules(Document):
    """The rules that the table has chosen to play differently."""

    kind = "stonetop.rules"

    # By default, any advantage and any disadvantage cancel out. With this, whichever has more sources wins.
    count_advantage: bool = False


def half_of(amount: int) -> int:
    """Half of an amount, rounded up as Stonetop always rounds."""
    return (amount + 1) // 2
