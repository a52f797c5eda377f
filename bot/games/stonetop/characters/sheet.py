"""Sheets and the party, as cards."""

from collections import Counter

from bot.common import counters
from bot.core.card import Card, Section, Shortcut
from bot.core.documents import MAIN
from bot.core.items import counted
from bot.core.text import bold, dotted, italic, listing, plural, signed, user
from bot.core.turn import Turn
from bot.games.stonetop import features
from bot.games.stonetop.characters import edges
from bot.games.stonetop.characters.attacks import damage_figure
from bot.games.stonetop.characters.crew import all_alike
from bot.games.stonetop.characters.playbooks import companions
from bot.games.stonetop.characters.playbooks.questions import is_unfinished
from bot.games.stonetop.content.entries import id_of
from bot.games.stonetop.content.feature import Feature
from bot.games.stonetop.content.playbook import listable_options, on_sheets
from bot.games.stonetop.gear import inventory as inv
from bot.games.stonetop.gear.load import BANDS, band, load_figure, weight
from bot.games.stonetop.members import hp_figure, member_sheet, on_the_road, roster
from bot.games.stonetop.state import DEBILITIES, MAX_LOYALTY, STATS, Follower, Hero, Member, Sheet
from bot.games.stonetop.steading_state import Steading


def stat_figures(stats: dict[str, int]) -> str:
    """In sheet order, three to a line so that a phone does not break one in half."""
    figures = [f"{stat} {signed(stats[stat])}" for stat in STATS]
    return f"{dotted(*figures[:3])}\n{dotted(*figures[3:])}"


def _standing(who: Sheet) -> str:
    """XP or Loyalty."""
    if isinstance(who, Follower):
        return f"Loyalty {who.loyalty}/{MAX_LOYALTY}"
    return f"XP {who.xp}" if isinstance(who, Hero) else ""


def _hunger(who: Sheet) -> str:
    return f"{plural(who.hunger, 'day')} without food" if who.hunger else ""


def glance(turn: Turn, who: Sheet) -> str:
    packed = who.gear or who.undefined or not who.follower
    return dotted(
        hp_figure(who),
        f"Armor {inv.armor(turn, who)}" if inv.armor(turn, who) else "",
        _standing(who),
        *([f"Load {load_figure(turn, who)}", inv.food_figures(who)] if packed else []),
        counters.figures(turn, who),
        ", ".join(who.debilities) if isinstance(who, Hero) else "",
        _hunger(who),
    )


def in_a_fight(turn: Turn, who: Sheet) -> str:
    """A group's HP are in the order of its members: `HP 6, 2, 6 of 6`."""
    left = [body.hp for body in who.bodies]
    return dotted(
        f"HP {', '.join(map(str, left))} of {who.max_hp}" if len(set(left)) > 1 else hp_figure(who),
        f"Armor {inv.armor(turn, who)}" if inv.armor(turn, who) else "",
        f"Readiness {who.readiness}" if who.readiness else "",
        *(f"{name} {one.figure}" for name, one in counters.held(turn, who).items() if one.value),
        ", ".join(who.debilities) if isinstance(who, Hero) else "",
    )


def sheet(turn: Turn, who: Sheet) -> Card:
    steading = turn.campaign.one(Steading)
    members = _member_lines(turn, who, steading)
    figures = dotted(
        "" if members else bold(hp_figure(who)),
        f"Armor {inv.armor(turn, who)}",
        f"Damage {damage_figure(who)}",
        _standing(who),
    )
    held = dotted(
        counters.figures(turn, who),
        *(
            f"{side} held: {', '.join(edges.describe(turn, edge) for edge in held)}"
            for side, held in (("Advantage", who.advantage), ("Disadvantage", who.disadvantage))
            if held
        ),
        f"Readiness {who.readiness}" if who.readiness else "",
        "Halving the next attack" if who.halving else "",
        f"Preparation {who.preparation}" if who.preparation else "",
        "Has Recovered" if who.recovered and who.hp < who.max_hp else "",
        _hunger(who),
    )
    heading, *about = [
        *(_hero_lines(turn, who) if isinstance(who, Hero) else []),
        *(_follower_lines(turn, who) if isinstance(who, Follower) else []),
    ]
    owned = {
        title: [
            ", ".join(inv.describe(item, steading) for item in who.possessions if item.immobile == immobile)
        ]
        for title, immobile in (("Owned, not carried", False), ("Other things", True))
    }
    return Card(
        dotted(who.name, "" if who.in_play else who.status, "" if who.group == MAIN else who.group),
        [heading, figures, *about, held],
        controls=[Shortcut("Finish sheet", "finish", who.id)]
        if isinstance(who, Hero) and who.in_play and is_unfinished(turn, who)
        else [],
        sections=[
            Section("Moves", [_entries(who, who.moves)]),
            Section("Special possessions", [_entries(who, who.specials)] if isinstance(who, Hero) else []),
            Section("Members", members),
            *_inventory(turn, who, steading),
            *(Section(title, lines) for title, lines in owned.items()),
            Section("Notes", [who.notes]),
        ],
        footer=""
        if who.gear or on_the_road(turn, who)
        else "At home, count on a light load and a few small items.",
    )


def picks_of(who: Sheet, entry: Feature) -> list[str]:
    """Less those that show elsewhere: among the moves, in the gear or on a follower's sheet."""
    held, picked = features.held(who), []
    for option in (option for ask in entry.asks for option in ask.options):
        if option.gift.stat or option.gift.hp or option.gift.damage or not option.gives:
            picked += [option.name for one in held if one is option]
    return [counted(name, count) for name, count in Counter(picked).items()]


def _entries(who: Sheet, written: list[str]) -> str:
    """`Improved Stat ×2 (STR, DEX) · Payback`."""

    def entry(name: str, count: int) -> str:
        known = None if who.follower else on_sheets().get(id_of(name))
        picked = ", ".join(picks_of(who, known)) if known else ""
        return counted(name, count) + (f" ({picked})" if picked else "")

    entries = [] if who.follower else [one for one in features.held(who) if one.asks]
    beside = {id_of(name) for one in entries for name in picks_of(who, one)} & listable_options().keys()
    return dotted(
        *(entry(name, count) for name, count in Counter(written).items() if id_of(name) not in beside)
    )


def _hero_lines(turn: Turn, hero: Hero) -> list[str]:
    followers = [follower.name for follower in turn.followers(Follower, hero)]
    return [
        dotted(
            f"The {hero.playbook.removeprefix('The ')}",
            f"Level {hero.level}",
            f"next at {hero.level_cost} XP",
            user(hero.owner) if hero.owner else "",
        ),
        stat_figures(hero.stats),
        f"Background: {_entries(hero, [hero.background])}" if hero.background else "",
        f"Instinct: {hero.instinct}" if hero.instinct else "",
        italic(hero.appearance) if hero.appearance else "",
        f"{bold('Wounds')}: {', '.join(hero.wounds)}" if hero.wounds else "",
        *(
            f"{bold(name.capitalize())}: disadvantage on {listing(DEBILITIES.get(name, ()))}"
            for name in hero.debilities
        ),
        f"Followers: {listing(followers)}" if followers else "",
        *companions.naming_reminders(turn, hero),
    ]


def _follower_lines(turn: Turn, follower: Follower) -> list[str]:
    leader = turn.campaign.find(Hero, follower.leader or "")
    tags = ", ".join(["exceptional"] * follower.exceptional + follower.tags)
    return [
        dotted(
            f"Follows {leader.name if leader else 'the party'}",
            f"a group of {follower.heads}" if follower.heads > 1 else "",
            "" if follower.eats else "feeds itself",
        ),
        italic(tags) if tags else "",
        f"Instinct: {follower.instinct}" if follower.instinct else "",
        f"Cost: {follower.cost}" if follower.cost else "",
        *companions.presumed(turn, follower),
        *companions.naming_reminders(turn, follower),
    ]


def _member_lines(turn: Turn, who: Sheet, steading: Steading) -> list[str]:
    """Each with their HP, once anything tells them apart."""
    members = [one for one in roster(who) if one.status != "retired"]
    return [] if all_alike(members) else [_member_line(turn, who, one, steading) for one in members]


def _member_line(turn: Turn, who: Sheet, member: Member, steading: Steading) -> str:
    number, own = f"#{member.number}", member_sheet(who, member)
    things = ", ".join(inv.describe(item, steading) for item in member.gear)
    return dotted(
        number if member.name == number else f"{number} {member.name}",
        f"HP {member.hp}/{who.max_hp}" if member.in_play else bold("dead"),
        italic(", ".join(member.tags)) if member.tags else "",
        things,
        f"Armor {inv.armor(turn, own)}"
        if member.in_play and inv.armor(turn, own) != inv.armor(turn, who)
        else "",
        f"Load {load_figure(turn, own)}" if member.in_play and things else "",
    )


def _inventory(turn: Turn, who: Sheet, steading: Steading) -> list[Section]:
    large = [
        f"{inv.diamonds(weight(turn, who, item))} {inv.describe(item, steading)}"
        for item in sorted(who.gear, key=lambda item: not inv.food_of(item))
        if weight(turn, who, item)
    ]
    small = [inv.describe(item, steading) for item in who.gear if not weight(turn, who, item)]
    large += [f"{inv.diamonds(who.undefined, '◇')} Undefined {who.undefined}"] if who.undefined else []
    small += [f"{who.undefined_small} undefined"] if who.undefined_small else []
    remarks = dotted(
        BANDS[band(turn, who)] if large else "",
        "each member carries this, and food is pooled" if who.heads > 1 and large else "",
        "gear is crude at this Prosperity" if large and steading.stat("Prosperity") < 0 else "",
    )
    summary = dotted(f"Load {load_figure(turn, who)}", inv.food_figures(who))
    return [
        Section("Inventory", [bold(summary), *large, italic(remarks) if remarks else ""]),
        Section("Small items", [", ".join(small)]),
    ]
