"""The followers that a playbook brings, and which follower is a character's crew or animal companion.

An insert is an extra sheet that the book prints for a playbook. The crew and the animal companion each have
an insert, so a parameter called `insert` is `CREW` or `COMPANION`. The move that brings each has the same id.
"""

from functools import cache
from typing import Annotated

from pydantic import Field

from bot.core import limits, names
from bot.core.text import bold, clip, code, dotted, listing
from bot.core.turn import Turn
from bot.games.stonetop.characters.counts import plays
from bot.games.stonetop.characters.playbooks import answers
from bot.games.stonetop.characters.playbooks.requirements import has
from bot.games.stonetop.content.entries import id_of
from bot.games.stonetop.content.feature import Statblock
from bot.games.stonetop.content.playbook import crew, everything, on_sheets
from bot.games.stonetop.results import Result, name_of
from bot.games.stonetop.state import Follower, Hero, Member, Sheet

CREW = "crew"
COMPANION = "animal-companion"
INSERTS = {CREW: "crew", COMPANION: "animal companion"}  # what a card calls each, by id
NO_INSERT = "none"  # the origin of a follower that is known to be neither

Insert = Annotated[str, Field(pattern=f"^({CREW}|{COMPANION})$")]  # the type of a stored insert's id


# Finding the crew or the animal companion


def find_companion(turn: Turn, hero: Sheet, insert: str) -> Follower | None:
    """A character's crew or animal companion: the follower named as such, or else the playbook's own."""
    followers = turn.followers(Follower, hero)
    if isinstance(hero, Hero):
        for follower in followers:
            if follower.id == hero.named_companions.get(insert):
                return follower
    for follower in followers:
        if follower.origin == insert:
            return follower
    return None


def leader_of(turn: Turn, follower: Sheet) -> Hero | None:
    if follower.leader is None:
        return None
    return turn.campaign.find(Hero, follower.leader)


def is_animal_companion(turn: Turn, follower: Follower) -> bool:
    leader = leader_of(turn, follower)
    if leader is None or not has(leader, COMPANION):
        return False
    return find_companion(turn, leader, COMPANION) is follower


def release(hero: Hero, follower: Follower) -> None:
    """Make a follower an ordinary follower, whom the playbook's moves no longer mean."""
    follower.origin = NO_INSERT
    for insert, follower_id in list(hero.named_companions.items()):
        if follower_id == follower.id:
            del hero.named_companions[insert]


# Followers who are gone


def ever_led(turn: Turn, hero: Hero) -> list[Follower]:
    """A character's followers, with the dead and the dismissed."""
    return [follower for follower in turn.campaign.all(Follower) if follower.leader == hero.id]


def gone_followers(turn: Turn, hero: Hero, origin: str) -> list[Follower]:
    """A character's dead and dismissed followers who have this origin, or who were named as this insert."""
    gone = []
    for follower in ever_led(turn, hero):
        is_meant = follower.origin == origin or follower.id == hero.named_companions.get(origin)
        if is_meant and not follower.in_play:
            gone.append(follower)
    return gone


def is_lost(turn: Turn, hero: Hero, insert: str) -> bool:
    """Whether a character had a crew or an animal companion, and has none now."""
    if not has(hero, insert) or find_companion(turn, hero, insert):
        return False
    if gone_followers(turn, hero, insert):
        return True
    # The move's first pick brought a follower, who may since have been given another leader or insert.
    first_question = on_sheets()[insert].asks[0]
    return bool(answers.picked(hero, first_question.id))


# Waiting for the player to name the crew or the animal companion


def candidates(turn: Turn, hero: Hero, insert: str) -> list[Follower]:
    """The followers that the player might name: groups for the crew, and lone followers for the companion."""
    suitable_followers = []
    for follower in turn.followers(Follower, hero):
        if follower.origin or follower.id in hero.named_companions.values():
            continue
        is_group = bool(follower.members)
        must_be_a_group = insert == CREW
        if is_group == must_be_a_group:
            suitable_followers.append(follower)
    return suitable_followers


def awaits_naming(turn: Turn, hero: Hero, insert: str) -> bool:
    """Whether the player must say which follower is the crew or the companion, before its moves can work."""
    if not has(hero, insert) or find_companion(turn, hero, insert):
        return False
    return bool(candidates(turn, hero, insert)) and not _will_be_new(turn, hero, insert)


def _will_be_new(turn: Turn, hero: Hero, insert: str) -> bool:
    """Whether the move was taken in play, and has still to bring a follower of its own."""
    if insert == CREW and plays(hero, "Marshal"):  # A Marshal has had the move from the start.
        return False
    # If the move's first question is settled, the player has entered the follower by hand.
    first_question = on_sheets()[insert].asks[0]
    if answers.settled_count(hero, first_question.id):
        return False
    # The follower that was named is gone if the change that added the follower has been undone.
    if turn.campaign.find(Follower, hero.named_companions.get(insert, "")):
        return False
    return not gone_followers(turn, hero, insert)


def naming_reminders(turn: Turn, who: Sheet) -> list[str]:
    """Lines that ask who the crew or the companion is, for a card about the leader or about a candidate."""
    hero = leader_of(turn, who)
    if isinstance(who, Hero):
        hero = who
    if hero is None:
        return []

    lines = []
    for insert, insert_name in INSERTS.items():
        if not awaits_naming(turn, hero, insert):
            continue
        followers = candidates(turn, hero, insert)
        if who is not hero and who not in followers:
            continue
        turn.subjects.add(hero.id)  # the line names these sheets, though the turn does not change them
        turn.subjects.update(follower.id for follower in followers)
        either = listing((follower.name for follower in followers), "or")
        lines.append(
            f"Is {either} {hero.name}'s {insert_name}? Use {bold('Finish sheet')} on {code('/sheet')}."
        )
    return lines


def naming_command(insert: str) -> str:
    return code(f"/character set field:insert value:{INSERTS[insert]}")


# Bringing a follower


def origin_of(block: Statblock) -> str:
    """The id by which a follower is known to be this follower of the book's."""
    return block.origin or id_of(block.name)


@cache
def _printed_followers() -> list[Statblock]:
    return [crew(), *(entry.gift.follower for entry in everything() if entry.gift.follower)]


def origin_of_name(name: str) -> str:
    """The origin of the book's follower that has this whole name, such as Hounds. Empty if none has."""
    for block in _printed_followers():
        if names.same(block.name, name):
            return origin_of(block)
    return ""


def give(turn: Turn, hero: Hero, block: Statblock) -> Result:
    """Give a character one of the book's followers, unless the character has that follower already."""
    known = find_companion(turn, hero, origin_of(block))
    if known:
        turn.subjects.add(known.id)
        return FollowerThereAlready(who=known.id, leader=hero.id)
    return FollowerJoined.of(bring(turn, hero, block), hero)


def bring(turn: Turn, hero: Hero, block: Statblock) -> Follower:
    """Add a follower as the book prints them, at the character's side."""
    members = []
    if block.members > 1:
        members = [
            Member(number=number, name=f"#{number}", hp=block.hp) for number in range(1, block.members + 1)
        ]
    follower = Follower(
        **block.model_dump(exclude={"name", "members", "origin"}),
        name=_unused_name(turn, hero, block.name),
        origin=origin_of(block),
        max_hp=block.hp,
        members=members,
        owner=hero.owner,
        leader=hero.id,
        group=hero.group,
        afield=hero.days_out > 0,
        days_out=hero.days_out,
    )
    return turn.enlist(follower)


def _unused_name(turn: Turn, hero: Hero, printed_name: str) -> str:
    """`Crew`, or else `Crew of Ann`, or else `Crew 2` and so on."""
    taken = {names.fold(who.name) for who in turn.campaign.all(Sheet)}
    for name in (printed_name, clip(f"{printed_name} of {hero.name}", limits.NAME)):
        if names.fold(name) not in taken:
            return name
    number = 2
    while names.fold(f"{printed_name} {number}") in taken:
        number += 1
    return f"{printed_name} {number}"


class FollowerJoined(Result):
    """A new follower, with the figures that the follower arrived with."""

    kind = "follower joined"

    who: str
    leader: str
    heads: int
    hp: int
    armor: int
    damage: str

    @classmethod
    def of(cls, follower: Follower, leader: Hero) -> "FollowerJoined":
        return cls(
            who=follower.id,
            leader=leader.id,
            heads=follower.heads,
            hp=follower.max_hp,
            armor=follower.armor,
            damage=follower.damage,
        )

    def words(self, turn: Turn) -> str:
        name = bold(name_of(turn, self.who))
        leader = name_of(turn, self.leader)
        if self.heads > 1:
            parts = [f"{name} follow {leader}", f"a group of {self.heads}", f"HP {self.hp}/{self.hp} each"]
        else:
            parts = [f"{name} follows {leader}", f"HP {self.hp}/{self.hp}"]
        if self.armor:
            parts.append(f"Armor {self.armor}")
        if self.damage == "0":  # A sheet stores no damage as 0.
            return dotted(*parts, "Damage none")
        return dotted(*parts, f"Damage {self.damage}")


class FollowerThereAlready(Result):
    kind = "follower there already"

    who: str
    leader: str

    def words(self, turn: Turn) -> str:
        leader = name_of(turn, self.leader)
        return f"{bold(name_of(turn, self.who))}: on {leader}'s sheet already, and left as entered."
