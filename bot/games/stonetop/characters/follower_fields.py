"""The values that only a follower's sheet has, for `/character set`."""

from bot.core import fields, names
from bot.core.card import Card
from bot.core.fields import Field
from bot.core.turn import Turn
from bot.games.stonetop.characters.crew import resize
from bot.games.stonetop.characters.playbooks import naming
from bot.games.stonetop.characters.playbooks.companions import INSERTS, NO_INSERT, leader_of
from bot.games.stonetop.results import Result, in_lines
from bot.games.stonetop.state import MAX_LOYALTY, MAX_MEMBERS, Follower, Hero

_PARTY = "the party"
_INSERT_NAMES = {**INSERTS, NO_INSERT: "none"}


def follower_fields(turn: Turn, follower: Follower) -> list[Field]:
    return [
        fields.number("Loyalty", follower, "loyalty", 0, MAX_LOYALTY),
        fields.words("Tags", follower, "tags"),
        fields.words("Damage tags", follower, "damage_tags"),
        fields.flag("Exceptional", follower, "exceptional"),
        fields.text("Cost", follower, "cost"),
        fields.text("Instinct", follower, "instinct"),
        fields.flag("Eats", follower, "eats"),
        fields.flag("Paid recently", follower, "paid"),
        _leader_field(turn, follower),
        _insert_field(turn, follower),
        _size_field(turn, follower),
        fields.words("Moves", follower, "moves"),
    ]


def _leader_field(turn: Turn, follower: Follower) -> Field:
    heroes = {hero.name: hero for hero in turn.in_play(Hero)}

    def shown() -> str:
        leader = leader_of(turn, follower)
        if leader is None:
            return _PARTY
        return leader.name

    def put(typed: str) -> None:
        leader = heroes.get(names.choose(typed, [*heroes, _PARTY], "leader"))
        if leader is None:
            follower.leader = None
            follower.owner = None
        else:
            follower.leader = leader.id
            follower.owner = leader.owner
            follower.group = leader.group

    return Field("Leader", shown, put, values=[*heroes, _PARTY], aliases=["follows"])


def _insert_field(turn: Turn, follower: Follower) -> Field:
    """Says whether the follower is the crew or the animal companion that a playbook's moves mean."""
    inserts_by_name = {name: insert for insert, name in _INSERT_NAMES.items()}
    results: list[Result] = []

    def shown() -> str:
        return _INSERT_NAMES.get(naming.insert_of(turn, follower), "not said")

    def put(typed: str) -> None:
        insert = names.resolve(typed, inserts_by_name, "insert")
        results.extend(naming.set_insert(turn, follower, insert))

    def add_consequences(card: Card) -> None:
        card.lines += in_lines(turn, results)

    return Field("Insert", shown, put, values=list(inserts_by_name), add_consequences=add_consequences)


def _size_field(turn: Turn, follower: Follower) -> Field:
    """The number of members. No sheet stores that number, so the field sets `wanted`, and then resizes."""
    wanted = {"heads": follower.heads}

    def match_wanted() -> None:
        resize(turn, follower, wanted["heads"])

    return fields.number("Members", wanted, "heads", 1, MAX_MEMBERS, then=match_wanted)
