"""Who is in a party, and which members of a group follower are meant.

A body is anything that has its own HP: a character, a lone follower, or one member of a group follower. A
parameter called `member` is the text of a command's `member` option: names, numbers or `all`.
"""

from typing import Any

from bot.core import names
from bot.core.events import Harmed, Healed
from bot.core.refusal import Refusal
from bot.core.text import change, code, split_list, unstopped
from bot.core.turn import Turn
from bot.games.stonetop.item_state import Item
from bot.games.stonetop.results import OnMember, Result
from bot.games.stonetop.state import Body, Follower, Hero, Member, Sheet

ALL = "all"


# Which members are meant


def roster(who: Sheet) -> list[Member]:
    """Every member that a group has had, the dead included. A sheet that is not a group has no members."""
    if isinstance(who, Follower):
        return who.members
    return []


def bodies_named(who: Sheet, member: str | None, *, in_full: bool = False) -> list[Body]:
    """The bodies that `member` names, even dead or retired members. By default, every body that is in play.

    With `in_full`, a part of a member's name is not enough.
    """
    if member is None or names.fold(member) == ALL:
        return who.bodies
    if not roster(who):
        raise Refusal(f"{who.name} is not a group, so leave out {code('member')}.")
    typed_names = split_list(unstopped(member)) or [member]
    picked = [_find_member(who, typed, in_full=in_full) for typed in typed_names]
    return [body for body in roster(who) if body in picked]


def _find_member(group: Sheet, typed: str, *, in_full: bool) -> Member:
    """The member of a group who has the typed number or name."""
    for member in roster(group):
        if str(member.number) == typed.removeprefix("#"):
            return member

    by_name = {member.name: member for member in roster(group)}
    what = f"member of {group.name}"
    hint = f"A member's number works too, and so does {code(ALL)}."
    if in_full:
        return names.exactly(typed, by_name, what, hint)
    return names.resolve(typed, by_name, what, hint)


def bodies_in_play(who: Sheet, member: str | None) -> list[Body]:
    """The bodies that `member` names. Refuses if it names a member who is no longer in play."""
    picked = bodies_named(who, member)
    for body in picked:
        if isinstance(body, Member) and not body.in_play:
            raise Refusal(why_not_in_play(who, body))
    return picked


def why_not_in_play(who: Sheet, body: Body) -> str:
    """The words of a refusal to act on a member who is dead or retired."""
    return (
        f"{body_name(who, body)} is {body.status}. "
        f"To bring them back, {code('/character set')} their status, with {code('member')}."
    )


def one_body(who: Sheet, member: str | None) -> Body:
    """The member who acts alone, if `member` names exactly one. Otherwise the sheet as a whole."""
    picked = bodies_in_play(who, member)
    if member and len(picked) == 1:
        return picked[0]
    return who


def some_or_all(who: Sheet, member: str | None) -> list[Body]:
    """The members that `member` names, if it names only some of a group. Otherwise the sheet as a whole."""
    picked = bodies_in_play(who, member)
    if len(picked) < who.heads:
        return picked
    return [who]


def member_numbers(who: Sheet, member: str | None) -> str | None:
    """Turn what was typed as `member` into members' numbers, such as `1,3`.

    A prompt stores the numbers, because they stay right when a member is renamed or dies.
    """
    if member is None:
        return None
    numbers = ",".join(number_of(body) for body in bodies_in_play(who, member))
    return numbers or None


# Naming a body


def number_of(body: Body) -> str:
    """The number of one member of a group, or nothing for anyone else."""
    if isinstance(body, Member):
        return str(body.number)
    return ""


def body_name(who: Sheet, body: Body) -> str:
    """What a card calls a body: `Crew (Lowri)` for a member of a group, and otherwise the sheet's name."""
    if isinstance(body, Member):
        return f"{who.name} ({body.name})"
    return who.name


def member_name(body: Body) -> str:
    """The name of one member of a group, or nothing for anyone else."""
    if isinstance(body, Member):
        return body.name
    return ""


def member_names(turn: Turn, who: Sheet) -> dict[str, str]:
    """The names of a group's members who are in play, by number. Empty for anyone who is not a group."""
    return {number_of(member): member.name for member in roster(who) if member.in_play}


def about_body(body: Body, results: list[Result]) -> list[Result]:
    """Put results under a member's name, if the body is one member of a group."""
    if isinstance(body, Member):
        return [OnMember(member=body.name, results=results)]
    return results


def prefix(body: Body) -> str:
    """The start of a line about one member of a group, such as `Lowri: `, or nothing for anyone else."""
    if isinstance(body, Member):
        return f"{body.name}: "
    return ""


# One member as a sheet


class MemberSheet(Sheet):
    """One member of a group as the rules of gear see them: with their own gear, and the group's shared gear.

    This sheet is never stored. Its lists are the very lists that the group's sheet holds, so a change to an
    item here changes the stored item.
    """

    follower = True

    crew: Follower  # the group that the member belongs to
    number: int

    @property
    def member(self) -> Member:
        [member] = [member for member in self.crew.members if member.number == self.number]
        return member

    @property
    def item_lists(self) -> dict[str, list[Item]]:
        return self.crew.item_lists

    @property
    def packs(self) -> list[list[Item]]:
        if self.in_play:
            return [self.gear, self.crew.gear]
        return [self.gear]


def member_sheet(who: Sheet, body: Body) -> Sheet:
    """A `MemberSheet` if the body is one member of a group, and otherwise the sheet itself."""
    if not (isinstance(who, Follower) and isinstance(body, Member)):
        return who
    # Iterating over a model gives its fields. `model_construct` skips validation, which would copy the lists.
    fields: dict[str, Any] = {name: value for name, value in who if name in Sheet.model_fields}
    fields.update(name=body_name(who, body), status=body.status, gear=body.gear, crew=who, number=body.number)
    if body.undefined is not None:
        fields["undefined"] = body.undefined
    if body.undefined_small is not None:
        fields["undefined_small"] = body.undefined_small
    return MemberSheet.model_construct(**fields)


def member_sheets(who: Sheet) -> list[Sheet]:
    """A `MemberSheet` for each member of a group who is in play. Anyone else has only their own sheet."""
    return [member_sheet(who, body) for body in who.bodies]


def stored_sheet(who: Sheet) -> Sheet:
    """The stored sheet: the group's sheet for a `MemberSheet`, and otherwise the sheet itself."""
    if isinstance(who, MemberSheet):
        return who.crew
    return who


# HP


class HpChanged(Result):
    kind = "hp changed"

    before: int
    after: int
    most: int  # max HP
    halved_by: str = ""  # the cause, if only half of some healing was regained

    def words(self, turn: Turn) -> str:
        words = f"{change('HP', self.before, self.after)}/{self.most}"
        if self.halved_by:
            return f"{words} (halved by {self.halved_by})"
        return words


def set_hp(turn: Turn, who: Sheet, body: Body, hp: int) -> HpChanged:
    """Set a body's HP, kept between 0 and the sheet's max HP. A body that loses HP may Recover again."""
    before = body.hp
    body.hp = max(0, min(hp, who.max_hp))
    if hp < before:
        body.recovered = False
    if isinstance(body, Hero) and body.hp != before:  # A Ghost has reformed, or has fallen anew.
        body.undeath.dispersed = False

    member = member_name(body)
    if body.hp < before:
        turn.note(Harmed(who=who.id, amount=before - body.hp, left=body.hp, member=member))
    elif body.hp > before:
        turn.note(Healed(who=who.id, amount=body.hp - before, member=member))
    return HpChanged(before=before, after=body.hp, most=who.max_hp)


def fallen_slot(who: Sheet, body: Body) -> str:
    """The slot of the prompt that asks what becomes of a body at 0 HP."""
    member_number = number_of(body)
    if member_number:
        return f"stonetop.fallen:{who.id}:{member_number}"
    return f"stonetop.fallen:{who.id}"


def is_hurt(who: Sheet) -> bool:
    return any(body.hp < who.max_hp for body in who.bodies)


def hp_figure(who: Sheet) -> str:
    """Such as `HP 9/18`. A group has `HP 6/6 each`, or each member's HP if the members differ."""
    first, *others = who.bodies
    if not others:
        return f"HP {first.hp}/{who.max_hp}"
    if all(body.hp == first.hp for body in others):
        return f"HP {first.hp}/{who.max_hp} each"
    return ", ".join(f"{body.name} HP {body.hp}/{who.max_hp}" for body in who.bodies)


# The party


def party(turn: Turn, group: str) -> list[Sheet]:
    """A group's characters, and then its followers."""
    return sorted(turn.members(Sheet, group), key=lambda who: who.follower)


def on_the_road(turn: Turn, who: Sheet) -> bool:
    """Whether somebody is away from home.

    A follower is on the road as soon as anyone in its group has set out. A character who has not set out is
    on the road only if somebody in their group has already travelled for a day.
    """
    if who.afield:
        return True
    travellers = [sheet for sheet in turn.members(Sheet, who.group) if sheet.afield]
    if who.follower:
        return bool(travellers)
    return any(traveller.days_out for traveller in travellers)
