"""Followers: taking them on, Strengthen Your Bond, and letting them go."""

from dataclasses import dataclass

from bot.core import limits, names
from bot.core.card import Card, Tone
from bot.core.documents import MAIN
from bot.core.events import Left
from bot.core.prompt import Answer, Personal
from bot.core.refusal import Refusal
from bot.core.text import bold, change, code, dotted, split_list, tidy
from bot.core.turn import Turn
from bot.games.stonetop.characters.attacks import read_damage
from bot.games.stonetop.characters.counts import parting
from bot.games.stonetop.characters.crew import resize, strike_off
from bot.games.stonetop.characters.sheet import sheet
from bot.games.stonetop.gear.inventory import names_of
from bot.games.stonetop.members import bodies, called, named, one_body
from bot.games.stonetop.results import in_lines
from bot.games.stonetop.state import MAX_LOYALTY, MAX_MEMBERS, Follower, Hero

REASONS = ("Overcome their fear", "Resist their instinct", "Do what they don't want to")


@dataclass(frozen=True)
class Recruit:
    name: str
    tags: str | None = None
    moves: str | None = None
    cost: str | None = None
    instinct: str | None = None
    hp: int = 6
    armor: int = 0
    damage: str = "d6"
    exceptional: bool = False
    members: int = 1
    party: bool = False
    eats: bool = True


def find_follower(turn: Turn, name: str, leader: str | None = None) -> Follower:
    """A follower that the actor may act for, and that follows `leader` if one is named."""
    if not turn.campaign.all(Follower):
        raise Refusal(f"Nobody here has a follower yet. Take one on with {code('/follower add')}.")
    follower = turn.controlled_character(Follower, name, "follower")
    if leader is not None and follower.leader not in (
        None,
        (hero := turn.controlled_character(Hero, leader)).id,
    ):
        raise Refusal(
            f"{follower.name} does not follow {hero.name}. Leave out {code('character')}, "
            f"or change their leader with {code('/character set')}."
        )
    return follower


def add_follower(turn: Turn, recruit: Recruit, leader: str | None = None) -> Card:
    for option, least, most in (
        ("members", 1, MAX_MEMBERS),
        ("hp", 1, limits.NUMBER),
        ("armor", 0, limits.NUMBER),
    ):
        if not least <= getattr(recruit, option) <= most:
            raise Refusal(f"{code(option)} runs from {least} to {most}.")
    hero = (
        None
        if recruit.party and turn.is_gm and not (leader or turn.own(Hero))
        else turn.controlled_character(Hero, leader)
    )
    tags = [tidy(tag, "A tag") for tag in dict.fromkeys(split_list(recruit.tags))]
    plain_tags = [tag for tag in tags if not names.same(tag, "exceptional")]
    damage = read_damage(recruit.damage)
    follower = Follower(
        name=tidy(recruit.name),
        owner=None if recruit.party or hero is None else hero.owner,
        leader=None if recruit.party or hero is None else hero.id,
        group=hero.group if hero else MAIN,
        tags=plain_tags,
        exceptional=recruit.exceptional or plain_tags != tags,
        moves=[tidy(move, "A move") for move in split_list(recruit.moves)],
        cost=tidy(recruit.cost, "A cost", limits.NOTE) if recruit.cost else "",
        instinct=tidy(recruit.instinct, "An instinct", limits.NOTE) if recruit.instinct else "",
        hp=recruit.hp,
        max_hp=recruit.hp,
        armor=recruit.armor,
        damage=damage.die,
        damage_tags=damage.tags or [],
        notes=f"Also attacks with {damage.others}" if damage.others else "",
        eats=recruit.eats,
    )
    resize(turn, follower, recruit.members)
    if hero and hero.days_out:
        follower.afield, follower.days_out = True, hero.days_out
    card = sheet(turn, turn.enlist(follower))
    card.title, card.tone = dotted("New follower", follower.name), Tone.GOOD
    card.footer = "Give orders with /order. For /outfit, /harm and the rest, name them as the character."
    return card


def pay(turn: Turn, follower: Follower, *, confirmed: bool = False) -> Card:
    """Strengthen Your Bond: +1 Loyalty, to 3, unless their cost was paid recently."""
    if follower.loyalty >= MAX_LOYALTY:
        raise Refusal(
            f"{follower.name} holds Loyalty {MAX_LOYALTY}/{MAX_LOYALTY}, so Strengthen Your Bond does not "
            f"trigger. Use some first with {code('/follower spend')}."
        )
    if follower.paid and not confirmed:
        return PayAgain(characters=[follower.id], slot=f"stonetop.pay:{follower.id}").open(turn).show(turn)
    follower.paid = True
    cost = f"Their cost is paid: {follower.cost}" if follower.cost else "Their cost is paid."
    return Card(
        dotted("Strengthen Your Bond", follower.name), [cost, _add_loyalty(follower, 1)], tone=Tone.GOOD
    )


def _add_loyalty(follower: Follower, amount: int) -> str:
    follower.loyalty += amount
    return change(
        "Loyalty", f"{follower.loyalty - amount}/{MAX_LOYALTY}", f"{follower.loyalty}/{MAX_LOYALTY}"
    )


class PayAgain(Personal):
    kind = "stonetop.pay_again"
    draft = True

    def show(self, turn: Turn) -> Card:
        follower = turn.campaign.get(Follower, self.characters[0])
        return Card(
            dotted("Strengthen Your Bond", follower.name),
            [f"{follower.name} was paid recently. Has there been a significant scene since?"],
            controls=[self.button("Pay again", "pay"), self.button("Cancel", "cancel", "secondary")],
            private=True,
        )

    def answer(self, turn: Turn, answer: Answer) -> Card:
        self.close(turn)
        if answer.action == "cancel":
            return Card("Strengthen Your Bond", ["Nothing has changed."], private=True)
        return pay(turn, turn.campaign.get(Follower, self.characters[0]), confirmed=True)


def spend(turn: Turn, follower: Follower, reason: str | None = None, member: str | None = None) -> Card:
    if not follower.loyalty:
        raise Refusal(
            f"{follower.name} holds Loyalty 0/{MAX_LOYALTY}. Strengthen Your Bond by paying their cost "
            f"({code('/follower pay')}), or Persuade them."
        )
    if reason is None:
        why = "They overcome their fear, resist their instinct, or do what they don't want to."
    else:
        listed = names.matches(reason, REASONS)
        why = bold(listed[0] if len(listed) == 1 else tidy(reason, "A reason", limits.NOTE))
    return Card(
        dotted("Loyalty spent", called(follower, one_body(follower, member))),
        [why, _add_loyalty(follower, -1), *in_lines(turn, parting(follower))],
        footer="It never makes them do anything abhorrent or suicidal.",
    )


def dismiss(turn: Turn, name: str, leader: str | None = None, member: str | None = None) -> Card:
    """Names are given in full, so that repeating the command cannot send away somebody else."""
    follower = find_follower(turn, name, leader)
    names.exactly(name, {follower.name: follower}, "follower")
    named(follower, member, in_full=True)
    if len(leaving := bodies(follower, member)) < follower.heads:
        lines = [line for body in leaving for line in strike_off(turn, follower, body, dead=False)]
        return Card(dotted("Dismissed", follower.name), lines)
    follower.status = "retired"
    turn.note(Left(who=follower.id))
    gear = f"They leave with {names_of(follower.gear)}." if follower.gear else ""
    return Card(
        dotted("Dismissed", follower.name),
        [f"{follower.name} follows no longer. Their sheet can still be read.", gear],
    )
