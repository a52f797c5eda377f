"""The members of a group follower: their numbers, and who joins, leaves or dies."""

from bot.common import characters
from bot.core.documents import Status
from bot.core.events import Joined, Left
from bot.core.refusal import Refusal
from bot.core.text import code, plural
from bot.core.turn import Turn
from bot.games.stonetop.gear.inventory import names_of
from bot.games.stonetop.members import called
from bot.games.stonetop.state import MAX_MEMBERS, Body, Follower, Member, Sheet


def resize(turn: Turn, crew: Follower, heads: int) -> None:
    """It shrinks only while all are on their feet, and nothing tells them apart."""
    for _ in range(heads - crew.heads):
        crew.add_member()
    if heads < crew.heads and not (all_alike(crew.active) and crew.active[0].hp):
        raise Refusal(
            f"Say who goes, in {code('member')}: {code('/character retire')} for one who has died, "
            f"or {code('/follower dismiss')} for one who leaves."
        )
    for member in crew.active[heads:]:
        crew.members.remove(member)
        turn.note(Left(who=crew.id, member=member.name))


def all_alike(members: list[Member]) -> bool:
    return all(
        one == members[0].model_copy(update={"number": one.number, "name": f"#{one.number}"})
        for one in members
    )


def set_status(turn: Turn, crew: Follower, member: Member, status: Status) -> None:
    """The last member's status is the sheet's own."""
    if crew.active == [member]:
        crew.status = status
        return
    if status == "active" and not member.in_play and crew.heads >= MAX_MEMBERS:
        raise Refusal(f"A group can have {MAX_MEMBERS} members, and {crew.name} is full.")
    if status not in ("active", member.status):
        turn.note(Left(who=crew.id, dead=status == "dead", member=member.name))
    elif status != member.status:
        turn.note(Joined(who=crew.id, member=member.name))
    member.status = status


def strike_off(turn: Turn, who: Sheet, body: Body, *, dead: bool) -> list[str]:
    """Take one member out of play, or else the whole sheet."""
    if not (isinstance(who, Follower) and isinstance(body, Member) and who.heads > 1):
        return characters.retire(turn, who.name, dead, None).lines
    set_status(turn, who, body, "dead" if dead else "retired")
    things = names_of(body.gear)
    passing = f"{code('/item give')} with {code('member')} passes it on"
    left = f"They carried {things}: {passing}." if dead else f"They take {things}."
    return [
        f"{called(who, body)} has {'died' if dead else 'left'}. That leaves {plural(who.heads, 'member')}.",
        left if things else "",
    ]
