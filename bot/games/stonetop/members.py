"""Who is in a party, and which members of a group follower are meant."""

from typing import Any

from bot.core import names
from bot.core.events import (
    Harmed,
    Healed,
)
from bot.core.refusal import Refusal
from bot.core.text import change, code, split_list, unstopped
from bot.core.turn import Turn
from bot.games.stonetop.results import OnMember, Result
from bot.games.stonetop.state import Body, Follower, Item, Member, Sheet

ALL = "all"


def roster(who: Sheet) -> list[Member]:
    """Every member that a group has had, the dead included."""
    return who.members if isinstance(who, Follower) else []


def named(who: Sheet, member: str | None, *, in_full: bool = False) -> list[Body]:
    """Those that `member` means, in play or not: names or numbers, or by default all who are in play."""
    if member is None or names.fold(member) == ALL:
        return who.bodies
    if not (everyone := roster(who)):
        raise Refusal(f"{who.name} is not a group, so leave out {code('member')}.")
    by_name = {one.name: one for one in everyone}
    by_number = {str(one.number): one for one in everyone}
    find = names.exactly if in_full else names.resolve
    hint = f"A member's number works too, and so does {code(ALL)}."
    picked = [
        by_number.get(part.removeprefix("#")) or find(part, by_name, f"member of {who.name}", hint)
        for part in split_list(unstopped(member)) or [member]
    ]
    return [one for one in everyone if one in picked]


def bodies(who: Sheet, member: str | None) -> list[Body]:
    """Those that `member` means, who must be in play."""
    picked = named(who, member)
    for one in picked:
        if isinstance(one, Member) and not one.in_play:
            raise Refusal(gone(who, one))
    return picked


def gone(who: Sheet, body: Body) -> str:
    return (
        f"{called(who, body)} is {body.status}. "
        f"To bring them back, {code('/character set')} their status, with {code('member')}."
    )


def one_body(who: Sheet, member: str | None) -> Body:
    """The member who acts alone, or else the sheet as a whole."""
    picked = bodies(who, member)
    return picked[0] if member and len(picked) == 1 else who


def pinned(who: Sheet, member: str | None) -> str | None:
    """What was typed as `member`, in numbers, which a prompt can keep whoever is renamed or dies."""
    return None if member is None else ",".join(map(number_of, bodies(who, member))) or None


def number_of(body: Body) -> str:
    return str(body.number) if isinstance(body, Member) else ""


def called(who: Sheet, body: Body) -> str:
    return f"{who.name} ({body.name})" if isinstance(body, Member) else who.name


def member_name(body: Body) -> str:
    """The name of one member of a group, or nothing for anyone else."""
    if isinstance(body, Member):
        return body.name
    return ""


def about_body(body: Body, results: list[Result]) -> list[Result]:
    """Results that are put under a member's name, if the body is one member of a group."""
    if isinstance(body, Member):
        return [OnMember(member=body.name, results=results)]
    return results


def prefix(body: Body) -> str:
    """What starts a line about one member."""
    return f"{body.name}: " if isinstance(body, Member) else ""


class MemberSheet(Sheet):
    """One member as the rules of gear see them: with their own things, and what all the group carry.

    It is never stored. Its lists are the group's own, so a change to an item in them is a real one.
    """

    follower = True

    crew: Follower
    number: int

    @property
    def item_lists(self) -> dict[str, list[Item]]:
        return self.crew.item_lists

    @property
    def packs(self) -> list[list[Item]]:
        return [self.gear, self.crew.gear] if self.in_play else [self.gear]


def member_sheet(who: Sheet, body: Body) -> Sheet:
    if not (isinstance(who, Follower) and isinstance(body, Member)):
        return who
    shared: dict[str, Any] = {key: value for key, value in who if key in Sheet.model_fields}
    own: dict[str, Any] = {
        "name": called(who, body),
        "status": body.status,
        "gear": body.gear,
        "crew": who,
        "number": body.number,
    }
    return MemberSheet.model_construct(**shared | own)


def whole(who: Sheet) -> Sheet:
    return who.crew if isinstance(who, MemberSheet) else who


class HpChanged(Result):
    kind = "hp changed"

    before: int
    after: int
    most: int

    def words(self, turn: Turn) -> str:
        return f"{change('HP', self.before, self.after)}/{self.most}"


def set_hp(turn: Turn, who: Sheet, body: Body, hp: int) -> HpChanged:
    """Move HP as far as it can go. Losing any lets them Recover again."""
    before, body.hp = body.hp, max(0, min(hp, who.max_hp))
    if hp < before:
        body.recovered = False
    member = member_name(body)
    if body.hp < before:
        turn.note(Harmed(who=who.id, amount=before - body.hp, left=body.hp, member=member))
    elif body.hp > before:
        turn.note(Healed(who=who.id, amount=body.hp - before, member=member))
    return HpChanged(before=before, after=body.hp, most=who.max_hp)


def is_hurt(who: Sheet) -> bool:
    return any(body.hp < who.max_hp for body in who.bodies)


def hp_figure(who: Sheet) -> str:
    first, *others = who.bodies
    if all(body.hp == first.hp for body in others):
        return f"HP {first.hp}/{who.max_hp}{' each' if others else ''}"
    return ", ".join(f"{body.name} HP {body.hp}/{who.max_hp}" for body in who.bodies)


def party(turn: Turn, group: str) -> list[Sheet]:
    """A group's characters, and then its followers."""
    return sorted(turn.members(Sheet, group), key=lambda who: who.follower)


def on_the_road(turn: Turn, who: Sheet) -> bool:
    """A follower is wherever its group is, and so is anyone who joined one that is days out."""
    return who.afield or any(
        one.afield and (who.follower or one.days_out) for one in turn.members(Sheet, who.group)
    )
