"""The members of a group follower: their numbers, and who joins, leaves or dies."""

from bot.core.documents import Status
from bot.core.events import Joined, Left
from bot.core.refusal import Refusal
from bot.core.text import code, listing, plural
from bot.core.turn import Turn
from bot.games.stonetop.characters.playbooks import vacancies
from bot.games.stonetop.gear.inventory import names_of
from bot.games.stonetop.gear.shares import leave_share_with_the_dead, take_back_share
from bot.games.stonetop.gear.undefined_marks import recount_undefined_marks
from bot.games.stonetop.item_state import Item
from bot.games.stonetop.results import Result, name_of
from bot.games.stonetop.state import MAX_MEMBERS, Body, Follower, Member, Sheet


def resize(turn: Turn, group: Follower, heads: int) -> None:
    """Add or remove members. A group shrinks only while all its members are alike, and none is down."""
    while group.heads < heads:
        group.add_member()
    if group.heads == heads:
        return
    if not all_alike(group.active) or group.active[0].hp == 0:
        raise Refusal(
            f"Say who goes, in {code('member')}: {code('/character retire')} for one who has died, "
            f"or {code('/follower dismiss')} for one who leaves."
        )
    for member in group.active[heads:]:
        group.members.remove(member)
        turn.note(Left(who=group.id, member=member.name))


def all_alike(members: list[Member]) -> bool:
    """Whether nothing but their numbers tells these members apart."""
    for member in members:
        # A member who has no name of their own is called by their number, as in `#3`.
        like_the_first = members[0].model_copy(update={"number": member.number, "name": f"#{member.number}"})
        if member != like_the_first:
            return False
    return True


def set_status(turn: Turn, group: Follower, member: Member, status: Status) -> None:
    """Set a member's status. For the last member in play, this sets the status of the whole sheet."""
    if group.active == [member]:
        group.status = status
        return
    if status == member.status:
        return
    if status != "active":
        turn.note(Left(who=group.id, dead=status == "dead", member=member.name))
    elif group.heads >= MAX_MEMBERS:
        raise Refusal(f"A group can have {MAX_MEMBERS} members, and {group.name} is full.")
    else:
        turn.note(Joined(who=group.id, member=member.name))

    if member.in_play and status == "dead":
        leave_share_with_the_dead(group, member)
    elif member.status == "dead":
        take_back_share(group, member)
    member.status = status
    recount_undefined_marks(group)


def take_out_of_play(turn: Turn, who: Sheet, body: Body, *, dead: bool) -> list[Result]:
    """Take one member of a group out of play. For anyone else, or the last member, the whole sheet goes."""
    status: Status = "retired"
    if dead:
        status = "dead"
    if isinstance(who, Follower) and isinstance(body, Member) and who.heads > 1:
        set_status(turn, who, body, status)
        return [MemberGone(who=who.id, member=body.name, dead=dead, heads_left=who.heads, gear=body.gear)]

    turn.require_control(who)
    if who.status in (status, "dead"):
        raise Refusal(f"{who.name} is {who.status} already.")
    who.status = status
    turn.note(Left(who=who.id, dead=dead))
    followers = turn.followers(Follower, who)
    for follower in followers:
        follower.leader = None
        follower.owner = None
    return [SheetGone(who=who.id, dead=dead, followers=[follower.id for follower in followers])]


class MemberGone(Result):
    kind = "member gone"

    who: str
    member: str  # the member's name
    dead: bool
    heads_left: int
    gear: list[Item]

    def words(self, turn: Turn) -> str:
        return " ".join(self.lines(turn))

    def lines(self, turn: Turn) -> list[str]:
        name = f"{name_of(turn, self.who)} ({self.member})"
        those_left = f"That leaves {plural(self.heads_left, 'member')}."
        if self.dead:
            news = f"{name} has died. {those_left}"
            give_command = code(f"/item give member:{self.member}")
            about_gear = f"They carried {names_of(self.gear)}, which {give_command} passes on."
        else:
            news = f"{name} has left. {those_left}"
            about_gear = f"They take {names_of(self.gear)}."
        if self.gear:
            return [news, about_gear]
        return [news]


class SheetGone(Result):
    kind = "sheet gone"

    who: str
    dead: bool
    followers: list[str]  # the ids of the sheet's followers, who now follow the whole party

    def words(self, turn: Turn) -> str:
        return " ".join(self.lines(turn))

    def lines(self, turn: Turn) -> list[str]:
        news = "has retired"
        if self.dead:
            news = "has died"
        lines = [f"{name_of(turn, self.who)} {news}. Their sheet stays readable."]
        if self.followers:
            follower_names = listing(name_of(turn, follower_id) for follower_id in self.followers)
            lines.append(f"Now following the whole party: {follower_names}.")
        follower = turn.campaign.find(Follower, self.who)
        if follower:
            lines += vacancies.reminders(turn, follower)
        return lines
