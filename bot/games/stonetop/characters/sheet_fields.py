"""Every value on a sheet, for `/character set`."""

from dataclasses import replace
from typing import get_args

from bot.core import fields, names
from bot.core.card import Card
from bot.core.documents import Status
from bot.core.fields import Field
from bot.core.refusal import Refusal
from bot.core.text import code, tidy
from bot.core.turn import Turn
from bot.games.stonetop.characters.attacks import set_damage
from bot.games.stonetop.characters.crew import resize, set_status
from bot.games.stonetop.characters.debilities import listed_flag
from bot.games.stonetop.characters.edges import hold
from bot.games.stonetop.characters.playbook_fields import playbook_fields
from bot.games.stonetop.characters.playbooks.companions import INSERTS, NO_INSERT, appoint
from bot.games.stonetop.gear import inventory as inv
from bot.games.stonetop.gear.item_fields import EVERYONE
from bot.games.stonetop.members import ALL, bodies, named, roster
from bot.games.stonetop.state import (
    DEBILITIES,
    HIGHEST,
    LOWEST,
    MAX_LOYALTY,
    MAX_MEMBERS,
    STAT_NAMES,
    Body,
    Follower,
    Hero,
    Member,
    Mode,
    Sheet,
)
from bot.games.stonetop.sums import bonuses

_PARTY = "the party"


def sheet_fields(turn: Turn, who: Sheet) -> list[Field]:
    def cap_hp() -> None:
        everyone: list[Body] = [who, *roster(who)]
        for body in everyone:
            body.hp = min(body.hp, who.max_hp)

    return [
        _hp_field("HP", who, who.bodies),
        fields.number("Max HP", who, "max_hp", 1, then=cap_hp),
        *(_hero_fields(who) if isinstance(who, Hero) else []),
        *(_follower_fields(turn, who) if isinstance(who, Follower) else []),
        *(playbook_fields(turn, who) if isinstance(who, Hero) else [fields.words("Moves", who, "moves")]),
        Field("Damage", lambda: who.damage, lambda typed: set_damage(who, typed), aliases=["damage die"]),
        _armor_field(turn, who),
        *(_food_field(turn, who, food) for food in inv.FOODS),
        fields.number("Preparation", who, "preparation"),
        fields.number("Readiness", who, "readiness"),
        fields.flag("Halving the next attack", who, "halving"),
        _held_field(turn, who, "advantage"),
        _held_field(turn, who, "disadvantage"),
        *([fields.flag("Recovered", who, "recovered")] if who.bodies[0] is who else []),
        fields.number("Undefined", who, "undefined"),
        fields.number("Undefined small", who, "undefined_small"),
        fields.number("Days without food", who, "hunger", aliases=["hunger"]),
        fields.number("Days on the road", who, "days_out"),
        fields.flag("On the road", who, "afield"),
        fields.flag("Returned Triumphant", who, "triumphed"),
    ]


def _hp_field(name: str, who: Sheet, whose: list[Body]) -> Field:
    """One HP, or every member's at once. Lowering it counts as taking damage."""
    singles = [fields.number(name, body, "hp", 0, lambda: who.max_hp) for body in whose]

    def put(values: list[int]) -> None:
        for body, single, value in zip(whose, singles, values, strict=True):
            body.recovered = body.recovered and value >= body.hp
            single.put(str(value))

    return Field(
        name,
        lambda: ", ".join(single.shown() for single in singles),
        lambda typed: put([fields.whole_number(typed, name)] * len(whose)),
        lambda by: put([body.hp + by for body in whose]),
        aliases=["hit points"],
        most=lambda: who.max_hp,
    )


def _armor_field(turn: Turn, who: Sheet) -> Field:
    def sequel(card: Card) -> None:
        card.lines += [
            f"{cause} adds {amount} to that, so the sheet shows Armor {inv.armor(turn, who)}."
            for cause, amount in bonuses(turn, "armor", who)
        ]

    return replace(fields.number("Armor", who, "armor", aliases=["armour"]), sequel=sequel)


def _food_field(turn: Turn, who: Sheet, food: str) -> Field:
    """Uses, summed. Diamonds are marked and cleared to match."""
    held = inv.uses(who, food)
    wanted = {"uses": held}

    def repack() -> None:
        inv.spend(who, food, max(held - wanted["uses"], 0))
        inv.pack(turn, who, food, max(wanted["uses"] - held, 0))

    return fields.number(food, wanted, "uses", then=repack)


def _held_field(turn: Turn, who: Sheet, mode: Mode) -> Field:
    name = mode.capitalize()
    held = who.edges(mode)

    def put(typed: str) -> None:
        if not fields.means_nothing(typed) and fields.yes_or_no(typed, name):
            hold(turn, who, mode, "called for")
        else:
            held.clear()

    return Field(name, lambda: ", ".join(edge.cause for edge in held) or "none", put, values=("yes", "no"))


def _hero_fields(hero: Hero) -> list[Field]:
    return [
        fields.number("XP", hero, "xp", aliases=["experience"]),
        fields.number("Level", hero, "level", 1),
        *(
            fields.number(stat, hero.stats, stat, LOWEST, HIGHEST, sign=True, aliases=[long])
            for stat, long in STAT_NAMES.items()
        ),
        fields.words("Debilities", hero, "debilities", list(DEBILITIES), only=True),
        *(listed_flag(name, hero.debilities) for name in DEBILITIES),
    ]


def _follower_fields(turn: Turn, follower: Follower) -> list[Field]:
    size = {"heads": follower.heads}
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
        fields.number(
            "Members", size, "heads", 1, MAX_MEMBERS, then=lambda: resize(turn, follower, size["heads"])
        ),
    ]


def member_fields(turn: Turn, who: Sheet, member: str) -> list[Field]:
    """What each of a group has of their own. Several at once can only have their HP set."""
    body, *others = named(who, member)
    if others or not (isinstance(who, Follower) and isinstance(body, Member)):
        return [_hp_field("HP", who, bodies(who, member))]

    def rename(typed: str) -> None:
        name = tidy(typed)
        taken = [ALL, EVERYONE, *(other.name for other in who.members if other is not body)]
        numeral = name.removeprefix("#").isdecimal() and name != f"#{body.number}"
        if numeral or any(names.fold(name) == names.fold(other) for other in taken):
            raise Refusal(f"In {who.name}, “{name}” would mean someone else. Choose another name.")
        body.name = name

    def put_status(typed: str) -> None:
        named(who, member, in_full=True)
        set_status(turn, who, body, names.resolve(typed, {one: one for one in statuses}, "status"))

    statuses: tuple[Status, ...] = get_args(Status)
    own = [
        _hp_field("HP", who, [body]),
        Field("Name", lambda: body.name, rename),
        fields.words("Tags", body, "tags"),
        fields.flag("Recovered", body, "recovered"),
        Field("Status", lambda: who.status if body.in_play else body.status, put_status, values=statuses),
    ]
    return [
        replace(field, name=f"{body.name}: {field.name}", aliases=[field.name, *field.aliases])
        for field in own
    ]


def _insert_field(turn: Turn, follower: Follower) -> Field:
    """Which follower a playbook's moves mean, where that was added by hand."""
    inserts, lines = {word: origin for origin, word in INSERTS.items()} | {"none": NO_INSERT}, list[str]()
    return Field(
        "Insert",
        lambda: INSERTS.get(follower.origin, "none" if follower.origin else "not said"),
        lambda typed: lines.extend(appoint(turn, follower, names.resolve(typed, inserts, "insert"))),
        values=list(inserts),
        sequel=lambda card: card.lines.extend(lines),
    )


def _leader_field(turn: Turn, follower: Follower) -> Field:
    heroes = {hero.name: hero for hero in turn.in_play(Hero)}

    def shown() -> str:
        leader = turn.campaign.find(Hero, follower.leader or "")
        return leader.name if leader else _PARTY

    def put(typed: str) -> None:
        leader = heroes.get(names.choose(typed, [*heroes, _PARTY], "leader"))
        follower.leader, follower.owner = (leader.id, leader.owner) if leader else (None, None)
        follower.group = leader.group if leader else follower.group

    return Field("Leader", shown, put, values=[*heroes, _PARTY], aliases=["follows"])


def check(turn: Turn) -> None:
    """Refuse state that the rules could not read."""
    for who in turn.campaign.all(Sheet):
        if any(body.hp > who.max_hp for body in who.bodies):
            raise Refusal(
                f"That would leave {who.name} above their max HP. Correct it with {code('/character set')}."
            )
        members = roster(who)
        if members and not any(one.in_play for one in members):
            raise Refusal(
                f"That would leave {who.name} with no members. Add one with {code('/character set')}."
            )
        if len({one.number for one in members}) < len(members):
            raise Refusal(f"That would give two of {who.name} the same number.")
        if isinstance(who, Hero) and (
            who.stats.keys() != STAT_NAMES.keys() or not DEBILITIES.keys() >= set(who.debilities)
        ):
            raise Refusal(f"{who.name}'s stats or debilities are not Stonetop's.")
