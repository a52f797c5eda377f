"""The player's word on which follower is the crew or the animal companion."""

from bot.core.text import bold
from bot.core.turn import Turn
from bot.games.stonetop.characters.playbooks import companions, training
from bot.games.stonetop.characters.playbooks.companions import INSERTS, NO_INSERT, Insert
from bot.games.stonetop.results import Result, name_of
from bot.games.stonetop.state import Follower, Hero


def insert_of(turn: Turn, follower: Follower) -> str:
    """The id of the insert that a follower has. `NO_INSERT` for neither, and empty if nobody has said."""
    leader = companions.leader_of(turn, follower)
    if leader:
        for insert, follower_id in leader.named_companions.items():
            if follower_id == follower.id:
                return insert
    if follower.origin and follower.origin not in INSERTS:
        return NO_INSERT
    return follower.origin


def set_insert(turn: Turn, follower: Follower, insert: str) -> list[Result]:
    """Make a follower the crew or the companion, in place of any other. `NO_INSERT` makes them neither."""
    leader = companions.leader_of(turn, follower)
    if leader:
        companions.release(leader, follower)
    if leader is None or insert == NO_INSERT:
        follower.origin = insert
        return []

    results: list[Result] = []
    replaced = companions.find_companion(turn, leader, insert)
    if replaced:
        companions.release(leader, replaced)
        results.append(NoLongerTheInsert(who=replaced.id, insert=insert))
    follower.origin = insert
    leader.named_companions[insert] = follower.id
    return [*results, *training.give_backgrounds_tags(leader, follower, insert)]


def answer_with(turn: Turn, hero: Hero, insert: str, follower_name: str) -> list[Result]:
    """Answer the question of who the crew or the companion is. Any other name rules out every candidate."""
    followers = companions.candidates(turn, hero, insert)
    for follower in followers:
        if follower.name == follower_name:
            return [NamedAsInsert(who=follower.id, insert=insert), *set_insert(turn, follower, insert)]
    for follower in followers:
        companions.release(hero, follower)
    return [NobodyIsTheInsert(insert=insert)]


class NamedAsInsert(Result):
    kind = "named as insert"

    who: str
    insert: Insert

    def words(self, turn: Turn) -> str:
        return f"{bold(name_of(turn, self.who))} is the {INSERTS[self.insert]}."


class NoLongerTheInsert(Result):
    kind = "no longer the insert"

    who: str
    insert: Insert

    def words(self, turn: Turn) -> str:
        return f"{name_of(turn, self.who)} is no longer the {INSERTS[self.insert]}."


class NobodyIsTheInsert(Result):
    kind = "nobody is the insert"

    insert: Insert

    def words(self, turn: Turn) -> str:
        return f"No follower so far is the {INSERTS[self.insert]}."
