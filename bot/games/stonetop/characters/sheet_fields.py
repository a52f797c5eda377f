"""Every value on a sheet, for `/character set`, and the check that a sheet's values agree."""

from dataclasses import replace
from typing import get_args

from bot.core import fields, names
from bot.core.card import Card
from bot.core.documents import Status
from bot.core.fields import Field
from bot.core.refusal import Refusal
from bot.core.text import code, listing, tidy
from bot.core.turn import Turn
from bot.games.stonetop.characters.attacks import set_damage
from bot.games.stonetop.characters.crew import set_status
from bot.games.stonetop.characters.debilities import listed_flag
from bot.games.stonetop.characters.edges import hold
from bot.games.stonetop.characters.follower_fields import follower_fields
from bot.games.stonetop.characters.playbook_fields import playbook_fields
from bot.games.stonetop.characters.undead.fields import insert_fields
from bot.games.stonetop.characters.undead.inserts import check_undeath
from bot.games.stonetop.content.arcanum import Consequence
from bot.games.stonetop.gear import inventory
from bot.games.stonetop.gear.item_fields import EVERYONE
from bot.games.stonetop.gear.undefined_marks import UNDEFINED_FIELDS, add_undefined_marks, undefined_marks
from bot.games.stonetop.held_arcana import lasting_entries
from bot.games.stonetop.members import ALL, bodies_in_play, bodies_named, member_sheet, roster
from bot.games.stonetop.state import (
    DEBILITIES,
    HIGHEST,
    LOWEST,
    STAT_NAMES,
    Appetite,
    Body,
    Follower,
    Hero,
    Member,
    Mode,
    Sheet,
)
from bot.games.stonetop.sums import bonuses


def sheet_fields(turn: Turn, who: Sheet) -> list[Field]:
    """A sheet's fields, in the order in which autocomplete offers them."""
    all_fields = [_hp_field(who, who.bodies), _max_hp_field(who)]
    if isinstance(who, Hero):
        all_fields += _hero_fields(who)
        all_fields += playbook_fields(turn, who)
        all_fields += insert_fields(turn, who)
    if isinstance(who, Follower):
        all_fields += follower_fields(turn, who)
    all_fields += [
        Field("Damage", lambda: who.damage, lambda typed: set_damage(who, typed), aliases=["damage die"]),
        _armor_field(turn, who),
        *(_food_field(turn, who, food) for food in inventory.FOODS),
        fields.number("Preparation", who, "preparation"),
        fields.number("Readiness", who, "readiness"),
        fields.flag("Halving the next attack", who, "halving"),
        _edge_field(turn, who, "advantage"),
        _edge_field(turn, who, "disadvantage"),
    ]
    if _consequences_on(who):
        all_fields.append(_consequences_field(who))
    if not roster(who):  # In a group, each member has this field.
        all_fields.append(fields.flag("Recovered", who, "recovered"))
    all_fields += [
        fields.number("Undefined", who, "undefined"),
        fields.number("Undefined small", who, "undefined_small"),
        fields.number("Days without food", who, "hunger", aliases=["hunger"]),
        fields.number("Days on the road", who, "days_out"),
        fields.flag("On the road", who, "afield"),
        fields.flag("Outfitted away", who, "outfitted_away"),
        fields.flag("Returned Triumphant", who, "triumphed"),
    ]
    return all_fields


def _hp_field(who: Sheet, whose: list[Body]) -> Field:
    """The HP of one body, or of several members at once. Lowering HP counts as taking damage."""

    def set_hp(body: Body, hp: int) -> None:
        if hp < body.hp:
            body.recovered = False
        fields.number("HP", body, "hp", 0, who.max_hp).put(str(hp))  # refuses a value out of range

    def put(typed: str) -> None:
        for body in whose:
            set_hp(body, fields.whole_number(typed, "HP"))

    def add(by: int) -> None:
        for body in whose:
            set_hp(body, body.hp + by)

    def shown() -> str:
        return ", ".join(str(body.hp) for body in whose)

    return Field("HP", shown, put, add, aliases=["hit points"], most=lambda: who.max_hp)


def _max_hp_field(who: Sheet) -> Field:
    def follow_new_maximum() -> None:
        every_body: list[Body] = [who, *roster(who)]
        for body in every_body:
            body.hp = min(body.hp, who.max_hp)
        if isinstance(who, Hero):  # What the old figure counted says nothing about the new figure.
            who.hp_counted_already = 0

    return fields.number("Max HP", who, "max_hp", 1, then=follow_new_maximum)


def _armor_field(turn: Turn, who: Sheet) -> Field:
    def explain_total(card: Card) -> None:
        total = inventory.armor(turn, who)
        for cause, amount in bonuses(turn, "armor", who):
            card.lines.append(f"{cause} adds {amount} to that, so the sheet shows Armor {total}.")

    return replace(fields.number("Armor", who, "armor", aliases=["armour"]), add_consequences=explain_total)


def _food_field(turn: Turn, who: Sheet, food: str) -> Field:
    """The uses of a food, summed over the pack. The field sets `wanted`, and then repacks to match."""
    uses_before = inventory.uses(who, food)
    wanted = {"uses": uses_before}

    def repack() -> None:
        difference = wanted["uses"] - uses_before
        if difference < 0:
            inventory.spend(who, food, -difference)
        else:
            inventory.pack(turn, who, food, difference)

    return fields.number(food, wanted, "uses", then=repack)


def _edge_field(turn: Turn, who: Sheet, mode: Mode) -> Field:
    """`yes` holds an edge for the next roll, `-Seek Insight` drops that source, and `no` clears them all."""
    name = mode.capitalize()

    def shown() -> str:
        return ", ".join(edge.cause for edge in who.edges(mode)) or "none"

    def put(typed: str) -> None:
        if fields.is_change(typed) and not fields.means_nothing(typed):
            _drop_edges(who, mode, typed)
        elif not fields.means_nothing(typed) and fields.yes_or_no(typed, name):
            hold(turn, who, mode, cause="called for")
        else:
            who.edges(mode).clear()

    return Field(name, shown, put, values=("yes", "no"))


def _drop_edges(who: Sheet, mode: Mode, typed: str) -> None:
    """Drop the oldest edge from each source that is typed."""
    _, edits = fields.list_edits(typed, held=[])
    for is_removal, source in edits:
        if not is_removal:
            raise Refusal(f"To hold {mode} for the next roll, give the value {code('yes')}.")
        # Going from newest to oldest, an older edge overwrites a newer edge of the same source.
        oldest_by_source = {edge.cause: edge for edge in reversed(who.edges(mode))}
        who.edges(mode).remove(names.resolve(source, oldest_by_source, f"source of {mode}"))


def _consequences_on(who: Sheet) -> list[Consequence]:
    """A spell that still lasts is left out, because its move has the button that ends the spell."""
    return [entry for entry in lasting_entries(who) if isinstance(entry, Consequence)]


def _consequences_field(who: Sheet) -> Field:
    """What arcana have left on a person. `-Scales` lifts a consequence, and its box stays marked."""

    def shown() -> str:
        return ", ".join(entry.name for entry in _consequences_on(who)) or "none"

    def put(typed: str) -> None:
        if fields.means_nothing(typed):
            for entry in _consequences_on(who):
                who.left_by_arcana.remove(entry.id)
            return
        _, edits = fields.list_edits(typed, held=[])
        for is_removal, name in edits:
            if not is_removal:
                raise Refusal(f"Lift one with a minus before its name. {code('/arcanum show')} marks one.")
            by_name = {entry.name: entry for entry in _consequences_on(who)}
            who.left_by_arcana.remove(names.resolve(name, by_name, "consequence").id)

    return Field("Consequences", shown, put, is_list=True)


def _hero_fields(hero: Hero) -> list[Field]:
    all_fields = [
        fields.number("XP", hero, "xp", aliases=["experience"]),
        fields.number("Level", hero, "level", 1),
    ]
    for stat, full_name in STAT_NAMES.items():
        all_fields.append(
            fields.number(stat, hero.stats, stat, LOWEST, HIGHEST, sign=True, aliases=[full_name])
        )
    all_fields.append(fields.words("Debilities", hero, "debilities", list(DEBILITIES), only=True))
    for debility in DEBILITIES:
        all_fields.append(listed_flag(debility, hero.debilities))
    if hero.appetite != "daily":
        all_fields.append(_appetite_field(hero))
    return all_fields


def _appetite_field(hero: Hero) -> Field:
    appetites: dict[str, Appetite] = {appetite: appetite for appetite in get_args(Appetite)}

    def put(typed: str) -> None:
        hero.appetite = names.resolve(typed, appetites, "appetite")

    return Field("Appetite", lambda: hero.appetite, put, values=list(appetites))


# The members of a group


def member_fields(turn: Turn, who: Sheet, typed_member: str) -> list[Field]:
    """The fields of the member that was named. Several members have only HP and a status to set."""
    member, *others = bodies_named(who, typed_member)
    if others or not isinstance(who, Follower) or not isinstance(member, Member):
        bodies = bodies_in_play(who, typed_member)
        return [_hp_field(who, bodies), *_status_of_several(turn, who, bodies, typed_member)]

    own_fields = [
        _hp_field(who, [member]),
        _member_name_field(who, member),
        fields.words("Tags", member, "tags"),
        fields.flag("Recovered", member, "recovered"),
        _member_status_field(turn, who, member, typed_member),
        *(_member_marks_field(member_sheet(who, member), name) for name in UNDEFINED_FIELDS),
    ]
    # The card calls a field `Lowri: HP`, and plain `HP` still finds the field.
    return [
        replace(field, name=f"{member.name}: {field.name}", aliases=[field.name, *field.aliases])
        for field in own_fields
    ]


def _status_of_several(turn: Turn, who: Sheet, bodies: list[Body], typed_member: str) -> list[Field]:
    """One field that sets the status of each of these members. Only a group has such a field."""
    if not isinstance(who, Follower):
        return []
    members = [body for body in bodies if isinstance(body, Member)]
    of_each = [_member_status_field(turn, who, member, typed_member) for member in members]
    if not of_each:
        return []

    def put(typed: str) -> None:
        for field in of_each:
            field.put(typed)

    member_names = listing(member.name for member in members)
    return [replace(of_each[0], name=f"{member_names}: Status", put=put, aliases=["Status"])]


def _member_marks_field(member: Sheet, name: str) -> Field:
    """One member's undefined marks. The field sets `wanted`, and then adds or takes marks to match."""
    wanted = {"marks": undefined_marks(member, name)}

    def match_wanted() -> None:
        add_undefined_marks(member, name, wanted["marks"] - undefined_marks(member, name))

    return fields.number(name, wanted, "marks", then=match_wanted)


def _member_name_field(group: Follower, member: Member) -> Field:
    def rename(typed: str) -> None:
        name = tidy(typed)
        taken_names = [ALL, EVERYONE, *(other.name for other in group.members if other is not member)]
        is_taken = any(names.fold(name) == names.fold(taken) for taken in taken_names)
        is_another_number = name.removeprefix("#").isdecimal() and name != f"#{member.number}"
        if is_taken or is_another_number:
            raise Refusal(f"In {group.name}, “{name}” would mean someone else. Choose another name.")
        member.name = name

    return Field("Name", lambda: member.name, rename)


def _member_status_field(turn: Turn, group: Follower, member: Member, typed_member: str) -> Field:
    statuses: dict[str, Status] = {status: status for status in get_args(Status)}

    def shown() -> str:
        if member.in_play:  # The last member's status is kept on the sheet itself.
            return group.status
        return member.status

    def put(typed: str) -> None:
        # This call refuses a part of a name, which could mean another member.
        bodies_named(group, typed_member, in_full=True)
        set_status(turn, group, member, names.resolve(typed, statuses, "status"))

    return Field("Status", shown, put, values=list(statuses))


# The check


def check(turn: Turn) -> None:
    """Refuse sheets that the rules could not read, as an undo or an import might leave them."""
    for who in turn.campaign.all(Sheet):
        if any(body.hp > who.max_hp for body in who.bodies):
            raise Refusal(
                f"That would leave {who.name} above their max HP. Correct it with {code('/character set')}."
            )
        members = roster(who)
        if members and not any(member.in_play for member in members):
            raise Refusal(
                f"That would leave {who.name} with no members. Add one with {code('/character set')}."
            )
        if len({member.number for member in members}) < len(members):
            raise Refusal(f"That would give two of {who.name} the same number.")
        if isinstance(who, Hero) and not _has_stonetops_stats(who):
            raise Refusal(f"{who.name}'s stats or debilities are not Stonetop's.")
        if isinstance(who, Hero):
            check_undeath(who)


def _has_stonetops_stats(hero: Hero) -> bool:
    has_the_six_stats = hero.stats.keys() == STAT_NAMES.keys()
    return has_the_six_stats and all(debility in DEBILITIES for debility in hero.debilities)
