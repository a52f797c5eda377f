"""The documents that a campaign's state is made of."""

from collections.abc import Hashable, Mapping
from typing import Annotated, ClassVar, Literal, NamedTuple, Self

from pydantic import BaseModel, ConfigDict, Field

from bot.core import limits
from bot.core.erased_user import ErasedUser

Name = Annotated[str, Field(min_length=1, max_length=limits.NAME)]
Note = Annotated[str, Field(max_length=limits.NOTE)]
Count = Annotated[int, Field(ge=0, le=limits.NUMBER)]
Status = Literal["active", "retired", "dead"]

# A document's values in the game's words, by label, such as {"HP": "5/18"}. Undo compares the facts before
# and after, to say what it changed. A list is compared entry by entry. A label in two parts, such as
# ("Lamp", "hours"), is a detail of a thing, and is not mentioned when the whole thing comes or goes.
Facts = Mapping[str | tuple[str, str], str | list[str]]
FactsDict = dict[str | tuple[str, str], str | list[str]]  # `Facts` that can still be added to

MAIN = "main"  # the group that every character starts in
AWAY = "away"  # the group for the characters of absent players


class Model(BaseModel):
    """A part of a document. Use lists and not sets, so that equal state is stored as equal text."""

    model_config = ConfigDict(extra="forbid")

    @property
    def identity(self) -> Hashable | None:
        """What tells this model from the others in a list, so that undo can revert each model separately.

        If the identity is None, undo treats the whole list as one value.
        """
        return None

    def field_that_blocks_undo(self, after: Self) -> str | None:
        """A field whose present value forbids undoing the change that left this model as `after`, if any.

        Undo already checks the fields that the change touched. This method is for the other fields.
        """
        return None


class Quota(NamedTuple):
    """How many documents of one class a campaign may hold."""

    most: int
    plural_noun: str  # such as `homebrew moves`


class Document(Model):
    """The unit of storage: one row of JSON, such as a sheet, a fight or an open choice."""

    kind: ClassVar[str]  # stored with the document, so never renamed
    version: ClassVar[int] = 1  # raised by any change to the stored shape
    secret: ClassVar[bool] = False  # Only a GM undoes a change to the document, and no message names it.
    sealed: ClassVar[bool] = False  # Players may change the document and undo that, but never see all of it.
    bulky: ClassVar[bool] = False  # The document's body is fetched only when a rule asks for it.

    id: str = ""  # given by `Campaign.add`

    @property
    def heading(self) -> str:
        """What a message calls this document, such as `The steading` for the kind `stonetop.steading`."""
        return f"The {self.kind.rpartition('.')[2]}"

    def facts(self, *, secrets: bool) -> Facts:
        """The document's values as undo reports them. `secrets` says that only a GM will read the report.

        Documents that every game has override this method. A game describes its own in `Sheets.facts`.
        """
        return {}

    def can_revert(self, before: Self, after: Self) -> bool:
        """Whether undo may take back the change from `before` to `after`, and keep any later changes.

        A document whose values depend on each other returns False. Its changes are then undone newest first.
        """
        return True

    @property
    def quota(self) -> Quota | None:
        """A game's own limit on documents of this class. Undo does not bring a document back past it."""
        return None

    @property
    def owned_by(self) -> int | None:
        """The id of the person who owns the document. Erasing that person deletes the document."""
        return None

    def forget(self, erased_user: ErasedUser) -> None:
        """Drop every reference to an erased user, and to that user's sheets, from a document that stays."""


class Named(Document):
    """A document that can be listed by name without being loaded."""

    name: Name

    @property
    def heading(self) -> str:
        return self.name

    @property
    def family(self) -> str:
        """A key for the documents that share one set of names. No two documents of a family have one name."""
        return self.kind


class Setup(Named):
    """Who runs a campaign, and where. People, roles and channels are held as their Discord ids."""

    kind = "setup"

    name: Name = "Campaign"
    channels: list[int] = Field(default=[], max_length=limits.CHANNELS)
    gms: list[int] = Field(default=[], max_length=limits.GMS, title="GMs")
    gm_roles: list[int] = Field(default=[], max_length=limits.GMS, title="GM roles")
    announce_channel: int | None = None
    announce_role: int | None = None

    def forget(self, erased_user: ErasedUser) -> None:
        self.gms = [gm for gm in self.gms if gm != erased_user.person]


class Counter(Model):
    """Any named count on a sheet, with a maximum or without."""

    name: Name
    # Only a player's own counter with no maximum goes below 0.
    value: int = Field(default=0, ge=-limits.NUMBER, le=limits.NUMBER)
    most: Count | None = None

    @property
    def identity(self) -> str:
        return self.name

    @property
    def figure(self) -> str:
        """The count as a card shows it: `2/3`, or `2` if there is no maximum."""
        if self.most is None:
            return str(self.value)
        return f"{self.value}/{self.most}"


class Character(Named):
    """Anyone with a sheet: a player's character or a follower. Each game adds what its sheets hold."""

    version = 2
    follower: ClassVar[bool] = False  # True for a class whose sheets are followers, not players' characters

    # The player's id. A follower has the same owner as its leader, and a follower of the party has no owner.
    owner: int | None = None
    leader: str | None = None  # the id of the character that a follower follows
    group: Name = MAIN
    status: Status = "active"
    # A player's commands act for the character in play with the highest `chosen`. Switching to a character
    # sets `chosen` to the campaign's clock.
    chosen: int = 0
    notes: Note = ""
    counters: list[Counter] = Field(default=[], max_length=limits.COUNTERS)  # see `common/counters.py`

    @property
    def in_play(self) -> bool:
        """Whether the character is neither retired nor dead."""
        return self.status == "active"

    @property
    def owned_by(self) -> int | None:
        return self.owner

    def forget(self, erased_user: ErasedUser) -> None:
        if self.owner == erased_user.person:
            self.owner = None
        if self.leader in erased_user.sheets:
            self.leader = None
