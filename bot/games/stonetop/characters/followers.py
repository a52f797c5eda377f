"""Followers: taking them on, Strengthen Your Bond, and letting them go."""

from dataclasses import dataclass

from bot.common.sheet_card import as_new_sheet
from bot.core import limits, names
from bot.core.card import Card, Tone
from bot.core.events import Left
from bot.core.fields import means_nothing
from bot.core.prompt import Answer, Personal
from bot.core.refusal import Refusal
from bot.core.text import bold, change, clip, code, dotted, listing, plural, split_list, tidy
from bot.core.turn import Turn
from bot.games.stonetop.characters.attacks import PrintedDamage, read_damage
from bot.games.stonetop.characters.counts import end_of_shared_souls
from bot.games.stonetop.characters.creature_followers import creature_called, creature_of_kind, sheet_of
from bot.games.stonetop.characters.crew import resize, take_out_of_play
from bot.games.stonetop.characters.playbooks import companions, vacancies
from bot.games.stonetop.characters.sheet import sheet
from bot.games.stonetop.content.creature import Creature
from bot.games.stonetop.gear.inventory import names_of
from bot.games.stonetop.held_arcana import can_gain_loyalty
from bot.games.stonetop.members import bodies_in_play, bodies_named, body_name, one_body
from bot.games.stonetop.results import in_lines
from bot.games.stonetop.state import MAX_LOYALTY, MAX_MEMBERS, Body, Follower, Hero, Sheet

REASONS = ("Overcome their fear", "Resist their instinct", "Do what they don't want to")  # to spend Loyalty

_BOND = "Strengthen Your Bond"


def find_follower(turn: Turn, name: str, leader: str | None = None) -> Follower:
    """A follower that the actor may act for. If `leader` is named, the follower must not be another's."""
    if not turn.campaign.all(Follower):
        raise Refusal(f"Nobody here has a follower yet. Take one on with {code('/follower add')}.")
    follower = turn.controlled_character(Follower, name, "follower")
    if leader is None:
        return follower
    hero = turn.controlled_character(Hero, leader)
    if follower.leader is not None and follower.leader != hero.id:
        raise Refusal(
            f"{follower.name} does not follow {hero.name}. Leave out {code('character')}, "
            f"or change their leader with {code('/character set')}."
        )
    return follower


# Taking a follower on


@dataclass(frozen=True)
class Recruit:
    """The options of `/follower add`, as they were typed. A figure that is None is the usual figure."""

    name: str
    tags: str | None = None
    moves: str | None = None
    cost: str | None = None
    instinct: str | None = None
    hp: int | None = None
    armor: int | None = None
    damage: str | None = None
    exceptional: bool = False
    members: int | None = None
    party: bool = False  # The recruit follows the whole party.
    eats: bool | None = None
    kind: str | None = None  # the creature of the books that the recruit is, if its name does not say so


def add_follower(turn: Turn, recruit: Recruit, leader: str | None = None) -> Card:
    _require_within("members", recruit.members, 1, MAX_MEMBERS)
    _require_within("hp", recruit.hp, 1, limits.NUMBER)
    _require_within("armor", recruit.armor, 0, limits.NUMBER)
    hero = _recruiter(turn, recruit, leader)

    creature = _creature_of(turn, recruit)
    follower = _sheet_for(recruit, creature)
    members = 1
    if creature and creature.follower:
        members = creature.follower.members
    resize(turn, follower, recruit.members or members)
    if hero:
        _place_beside(follower, hero)
    if hero and not recruit.party:
        follower.leader = hero.id
        follower.owner = hero.owner
        # A follower who is given the very name of one of the book's, such as Hounds, is that follower.
        origin = companions.origin_of_name(follower.name)
        if origin and not companions.find_companion(turn, hero, origin):
            follower.origin = origin
    turn.enlist(follower)

    card = sheet(turn, follower)
    card.title = dotted("New follower", follower.name)
    card.tone = Tone.GOOD
    card.hint = (
        f"Give orders with {code('/order')}. "
        f"In {code('/harm')} and the like, name the follower as the {code('character')}."
    )
    return as_new_sheet(turn, follower, card)


def add_bought_follower(turn: Turn, creature: Creature, count: int, buyer: Sheet) -> Follower:
    """Take on creatures that were traded for. They follow the buyer, or whomever the buyer follows."""
    assert creature.follower
    members = count * creature.follower.members
    if members > MAX_MEMBERS:
        raise Refusal(f"A group of followers can have {MAX_MEMBERS} members, so trade for fewer at once.")
    follower = sheet_of(creature)
    follower.name = _unused_name(turn, creature.name)
    resize(turn, follower, members)
    _place_beside(follower, buyer)
    follower.owner = buyer.owner
    follower.leader = buyer.id
    if isinstance(buyer, Follower):
        follower.leader = buyer.leader
    return turn.enlist(follower)


def _unused_name(turn: Turn, name: str) -> str:
    """`Dog`, or else `Dog 2` and so on."""
    taken = {names.fold(sheet_name) for sheet_name in turn.campaign.names(Sheet)}
    candidate = name
    number = 1
    while names.fold(candidate) in taken:
        number += 1
        candidate = f"{name} {number}"
    return candidate


def _place_beside(follower: Follower, companion: Sheet) -> None:
    follower.group = companion.group
    follower.afield = companion.days_out > 0
    follower.days_out = companion.days_out
    follower.outfitted_away = companion.days_out > 0


def _creature_of(turn: Turn, recruit: Recruit) -> Creature | None:
    """The creature of the books that a recruit is. `kind:none` says that the recruit is none of them."""
    if recruit.kind is None:
        return creature_called(turn, recruit.name)
    if means_nothing(recruit.kind):
        return None
    return creature_of_kind(turn, recruit.kind)


def _require_within(option: str, value: int | None, least: int, most: int) -> None:
    if value is not None and not least <= value <= most:
        raise Refusal(f"{code(option)} runs from {least} to {most}.")


def _recruiter(turn: Turn, recruit: Recruit, leader: str | None) -> Hero | None:
    """The character at whose side the recruit joins. A GM needs none to add a follower of the party."""
    if recruit.party and turn.is_gm and not leader and not turn.own(Hero):
        return None
    return turn.controlled_character(Hero, leader)


def _sheet_for(recruit: Recruit, creature: Creature | None) -> Follower:
    """A creature's sheet, or an able-bodied person's, with each option that was given.

    Typed tags and moves join the creature's own. Any other option takes the place of the creature's figure.
    """
    follower = Follower(name=tidy(recruit.name))
    if creature:
        follower = sheet_of(creature)
        follower.name = tidy(recruit.name)
    if recruit.hp is not None:
        follower.hp = recruit.hp
        follower.max_hp = recruit.hp
    if recruit.armor is not None:
        follower.armor = recruit.armor
    if recruit.damage is not None:
        _give_damage(follower, recruit.damage)
    if recruit.eats is not None:
        follower.eats = recruit.eats
    if recruit.exceptional:
        follower.exceptional = True
    follower.moves = [*follower.moves, *(tidy(move, "A move") for move in split_list(recruit.moves))]
    for tag in split_list(recruit.tags):
        if names.same(tag, "exceptional"):
            follower.exceptional = True
        elif not any(names.fold(tag) == names.fold(held) for held in follower.tags):
            follower.tags.append(tidy(tag, "A tag"))
    if recruit.cost:
        follower.cost = tidy(recruit.cost, "A cost", limits.NOTE)
    if recruit.instinct:
        follower.instinct = tidy(recruit.instinct, "An instinct", limits.NOTE)
    return follower


def _give_damage(follower: Follower, typed: str) -> None:
    damage = PrintedDamage("0", [])  # for a follower who deals no damage, such as a wind spirit
    if not means_nothing(typed):
        damage = read_damage(typed)
    follower.damage = damage.die
    follower.damage_tags = damage.tags
    if damage.other_attacks:
        follower.notes = clip(
            f"Also attacks with {damage.other_attacks} {follower.notes}".strip(), limits.NOTE
        )


# Loyalty


def pay(turn: Turn, follower: Follower, *, confirmed: bool = False) -> Card:
    """Strengthen Your Bond: +1 Loyalty, up to 3. If the cost was paid recently, the player must confirm."""
    if not can_gain_loyalty(follower):
        raise Refusal(f"{follower.name} never gains Loyalty. {code('/character set')} overrules that.")
    if follower.loyalty >= MAX_LOYALTY:
        raise Refusal(
            f"{follower.name} holds Loyalty {MAX_LOYALTY}/{MAX_LOYALTY}, so {_BOND} does not "
            f"trigger. Use some first with {code('/follower spend')}."
        )
    if follower.paid and not confirmed:
        return PayAgain(characters=[follower.id], slot=f"stonetop.pay:{follower.id}").open(turn).show(turn)

    follower.paid = True
    payment = "Their cost is paid."
    if follower.cost:
        payment = f"Their cost is paid: {follower.cost}"
    return Card(dotted(_BOND, follower.name), [payment], outcome=_add_loyalty(follower, 1), tone=Tone.GOOD)


class PayAgain(Personal):
    """Asks whether a follower who was paid recently can be paid again."""

    kind = "stonetop.pay_again"
    draft = True

    def show(self, turn: Turn) -> Card:
        follower = turn.campaign.get(Follower, self.character_id)
        return Card(
            dotted(_BOND, follower.name),
            ["Their cost was paid recently. Has there been a significant scene since?"],
            controls=[self.button("Pay again", "pay"), self.button("Cancel", "cancel", "secondary")],
            private=True,
        )

    def answer(self, turn: Turn, answer: Answer) -> Card:
        self.close(turn)
        if answer.action == "cancel":
            return Card(_BOND, ["Nothing has changed."], private=True)
        return pay(turn, turn.campaign.get(Follower, self.character_id), confirmed=True)


def spend(turn: Turn, follower: Follower, reason: str | None = None, member: str | None = None) -> Card:
    """Spend 1 Loyalty."""
    if not follower.loyalty:
        raise Refusal(
            f"{follower.name} holds Loyalty 0/{MAX_LOYALTY}. {_BOND} by paying their cost "
            f"({code('/follower pay')}), or Persuade them."
        )
    title = dotted("Loyalty spent", body_name(follower, one_body(follower, member)))
    card = Card(title, [_reason_line(reason)], outcome=_add_loyalty(follower, -1))
    card.lines += in_lines(turn, end_of_shared_souls(follower))
    card.hint = "Loyalty never makes a follower do anything abhorrent or suicidal."
    return card


def _reason_line(typed: str | None) -> str:
    if typed is None:
        return "They overcome their fear, resist their instinct, or do what they don't want to."
    listed_reasons = names.matches(typed, REASONS)
    if len(listed_reasons) == 1:
        return bold(listed_reasons[0])
    return bold(tidy(typed, "A reason", limits.NOTE))


def _add_loyalty(follower: Follower, amount: int) -> str:
    """Change Loyalty, and return the card's words for the change."""
    before = follower.loyalty
    follower.loyalty += amount
    return change("Loyalty", f"{before}/{MAX_LOYALTY}", f"{follower.loyalty}/{MAX_LOYALTY}")


# Letting a follower go


def dismiss(turn: Turn, name: str, leader: str | None = None, member: str | None = None) -> Card:
    """Dismiss a follower, or some members of a group."""
    follower = find_follower(turn, name, leader)
    # These two calls refuse a part of a name, so that repeating the command cannot send away somebody else.
    names.exactly(name, {follower.name: follower}, "follower")
    bodies_named(follower, member, in_full=True)

    leaving = bodies_in_play(follower, member)
    if len(leaving) < follower.heads:
        return _dismiss_members(turn, follower, leaving)

    follower.status = "retired"
    turn.note(Left(who=follower.id))
    card = Card(dotted("Dismissed", follower.name), outcome="No longer a follower")
    if follower.gear:
        card.lines.append(f"They leave with {names_of(follower.gear)}.")
    card.lines += vacancies.reminders(turn, follower)
    card.hint = f"{code('/sheet')} still shows a dismissed follower."
    return card


def _dismiss_members(turn: Turn, group: Follower, leaving: list[Body]) -> Card:
    """Dismiss some of a group's members, who take their own gear along."""
    lines = [f"Leaving: {listing(member.name for member in leaving)}."]
    for member in leaving:
        take_out_of_play(turn, group, member, dead=False)
        if member.gear:
            lines.append(f"{member.name} takes {names_of(member.gear)}.")
    return Card(dotted("Dismissed", group.name), lines, outcome=f"Down to {plural(group.heads, 'member')}")
