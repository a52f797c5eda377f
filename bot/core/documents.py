"""The documents that a campaign's state is made of."""

from collections.abc import Hashable, Mapping
from typing import Annotated, ClassVar, Literal, Self

from pydantic import BaseModel, ConfigDict, Field

from bot.core import limits
from bot.core.erased_user import ErasedUser

Name = Annotated[str, Field(min_length=1, max_length=limits.NAME)]
Note = Annotated[str, Field(max_length=limits.NOTE)]
Count = Annotated[int, Field(ge=0, le=limits.NUMBER)]
Status = Literal["active", "retired", "dead"]

# What can be said of a document, by label. A list is compared word by word. A label in two parts, such as
# ("Lamp", "hours"), is a detail, and is left out when the thing itself comes or goes.
Facts = Mapping[str | tuple[str, str], str | list[str]]

MAIN, AWAY = "main", "away"


class Model(BaseModel):
    """A part of a document. Hold lists rather than sets, so that equal state is stored as equal text."""

    model_config = ConfigDict(extra="forbid")

    @property
    def identity(self) -> Hashable | None:
        """What tells it from its neighbours in a list, so that undo can treat each apart."""
        return None


class Document(Model):
    """The unit of storage."""

    kind: ClassVar[str]  # stored with it, so never renamed
    version: ClassVar[int] = 1
    secret: ClassVar[bool] = False  # only a GM undoes a change to it, and no message names it
    sealed: ClassVar[bool] = False  # players may change it and undo that, but never see all of it
    bulky: ClassVar[bool] = False  # fetched only when a rule asks for it

    id: str = ""  # given by `Campaign.add`

    @property
    def heading(self) -> str:
        """What a message calls this document."""
        return f"The {self.kind.rpartition('.')[2]}"

    def facts(self, *, secrets: bool) -> Facts:
        """For undo to say what it changed, in a document that every game has. A game gives its own."""
        return {}

    def can_revert(self, before: Self, after: Self) -> bool:
        """Whether an earlier change can be taken out of it while later ones, to other values, stay."""
        return True

    @property
    def owned_by(self) -> int | None:
        """The person whose document this is. It is erased when they ask to be forgotten."""
        return None

    def forget(self, erased_user: ErasedUser) -> None:
        """Drop every reference to somebody else who has asked to be forgotten, and to their sheets."""


class Named(Document):
    """A document that can be listed by name without being loaded."""

    name: Name

    @property
    def heading(self) -> str:
        return self.name

    @property
    def family(self) -> str:
        """No two documents of a family have one name."""
        return self.kind


class Setup(Named):
    """Who runs a campaign, and where."""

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
    """Any named count on a sheet."""

    name: Name
    value: Count = 0
    most: Count | None = None

    @property
    def identity(self) -> str:
        return self.name

    @property
    def figure(self) -> str:
        return str(self.value) if self.most is None else f"{self.value}/{self.most}"


class Character(Named):
    """Anyone with a sheet. Each game adds what its sheets hold."""

    version = 2
    follower: ClassVar[bool] = False

    owner: int | None = None  # the player; a follower has its leader's, and a party follower has none
    leader: str | None = None  # the id of the character that a follower follows
    group: Name = MAIN
    status: Status = "active"
    chosen: int = 0  # when its player last switched to it: their latest is their active character
    notes: Note = ""
    counters: list[Counter] = Field(default=[], max_length=limits.COUNTERS)  # see `common/counters.py`

    @property
    def in_play(self) -> bool:
        return self.status == "active"

    @property
    def owned_by(self) -> int | None:
        return self.owner

    def forget(self, erased_user: ErasedUser) -> None:
        if self.owner == erased_user.person:
            self.owner = None
        if self.leader in erased_user.sheets:
            self.leader = None
