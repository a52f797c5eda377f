"""A character's or a follower's sheet as a card, and the one-line summaries of a sheet."""

from collections import Counter

from bot.common import counters
from bot.core.card import Card, Section, Shortcut
from bot.core.documents import MAIN
from bot.core.items import counted
from bot.core.text import bold, dotted, italic, listing, plural, signed, user
from bot.core.turn import Turn
from bot.games.stonetop import features
from bot.games.stonetop.characters import edges, sheet_sections
from bot.games.stonetop.characters.attacks import damage_figure
from bot.games.stonetop.characters.debilities import describe_debility
from bot.games.stonetop.characters.playbooks import companions, vacancies
from bot.games.stonetop.characters.playbooks.questions import is_unfinished
from bot.games.stonetop.content.entries import id_of
from bot.games.stonetop.content.feature import Feature
from bot.games.stonetop.content.playbook import listable_options, on_sheets
from bot.games.stonetop.gear import inventory
from bot.games.stonetop.members import hp_figure, on_the_road
from bot.games.stonetop.state import MAX_LOYALTY, MODES, STATS, Follower, Hero, Sheet

# One-line summaries


def glance(turn: Turn, who: Sheet) -> str:
    """A sheet in one line, as the party's card has it."""
    figures = [hp_figure(who), _armor_if_any(turn, who), _xp_or_loyalty(who)]
    if who.gear or who.undefined or not who.follower:
        figures.append(sheet_sections.load_and_food(turn, who))
    return dotted(*figures, counters.figures(turn, who), _debility_names(who), _hunger(who))


def in_a_fight(turn: Turn, who: Sheet) -> str:
    """A sheet in one line, as the fight's card has it."""
    figures = [_short_hp_figure(who), _armor_if_any(turn, who)]
    if who.readiness:
        figures.append(f"Readiness {who.readiness}")
    for name, counter in counters.held(turn, who).items():
        if counter.value:
            figures.append(f"{name} {counter.figure}")
    return dotted(*figures, _debility_names(who))


def _short_hp_figure(who: Sheet) -> str:
    """A group whose members' HP differ has them in the members' order: `HP 6, 2, 6 of 6`."""
    each_hp = [str(body.hp) for body in who.bodies]
    if len(set(each_hp)) == 1:
        return hp_figure(who)
    return f"HP {', '.join(each_hp)} of {who.max_hp}"


def _armor_if_any(turn: Turn, who: Sheet) -> str:
    armor = inventory.armor(turn, who)
    if not armor:
        return ""
    return f"Armor {armor}"


def _xp_or_loyalty(who: Sheet) -> str:
    if isinstance(who, Follower):
        return f"Loyalty {who.loyalty}/{MAX_LOYALTY}"
    if isinstance(who, Hero):
        return f"XP {who.xp}"
    return ""


def _debility_names(who: Sheet) -> str:
    if not isinstance(who, Hero):
        return ""
    return ", ".join(who.debilities)


def _hunger(who: Sheet) -> str:
    if not who.hunger:
        return ""
    return f"{plural(who.hunger, 'day')} without food"


# The whole sheet


def sheet(turn: Turn, who: Sheet) -> Card:
    card = Card(_title(who))
    if isinstance(who, Hero):
        card.lines += [hero_heading(who), main_figures(turn, who), *_about_hero(turn, who)]
        card.sections.append(Section("Moves", [_entry_list(who, who.moves)]))
        card.sections.append(Section("Special possessions", [_entry_list(who, who.specials)]))
        if who.in_play and is_unfinished(turn, who):
            card.controls.append(Shortcut("Finish sheet", "finish", who.id))
    elif isinstance(who, Follower):
        card.lines += [_follower_heading(turn, who), main_figures(turn, who), *_about_follower(who)]
        moves = [counted(name, count) for name, count in Counter(who.moves).items()]
        card.sections.append(Section("Moves", [dotted(*moves)]))
        card.sections.append(sheet_sections.members(turn, who))

    card.lines += companions.naming_reminders(turn, who)
    card.lines += vacancies.reminders(turn, who)
    card.lines.append(_passing_states(turn, who))
    card.sections += sheet_sections.belongings(turn, who)
    card.sections.append(Section("Notes", [who.notes]))
    if not who.gear and not on_the_road(turn, who):
        card.footer = "At home, count on a light load and a few small items."
    return card


def _title(who: Sheet) -> str:
    parts = [who.name]
    if not who.in_play:
        parts.append(who.status)
    if who.group != MAIN:
        parts.append(who.group)
    return dotted(*parts)


def hero_heading(hero: Hero) -> str:
    """The playbook, the level and the player."""
    parts = [
        f"The {hero.playbook.removeprefix('The ')}",
        f"Level {hero.level}",
        f"next at {hero.level_cost} XP",
    ]
    if hero.owner:
        parts.append(user(hero.owner))
    return dotted(*parts)


def _follower_heading(turn: Turn, follower: Follower) -> str:
    leader = companions.leader_of(turn, follower)
    if leader:
        parts = [f"Follows {leader.name}"]
    else:
        parts = ["Follows the party"]
    if follower.heads > 1:
        parts.append(f"a group of {follower.heads}")
    if not follower.eats:
        parts.append("feeds itself")
    return dotted(*parts)


def main_figures(turn: Turn, who: Sheet) -> str:
    """HP, armor, damage, and XP or Loyalty."""
    figures = []
    if not sheet_sections.members_to_list(who):  # Listed members each show their own HP.
        figures.append(bold(hp_figure(who)))
    figures.append(f"Armor {inventory.armor(turn, who)}")
    figures.append(f"Damage {damage_figure(who)}")
    return dotted(*figures, _xp_or_loyalty(who))


def stat_figures(stats: dict[str, int]) -> str:
    """The stats in the sheet's order, three to a line, so that a phone does not break a figure in half."""
    figures = [f"{stat} {signed(stats[stat])}" for stat in STATS]
    return f"{dotted(*figures[:3])}\n{dotted(*figures[3:])}"


def _about_hero(turn: Turn, hero: Hero) -> list[str]:
    lines = [stat_figures(hero.stats)]
    if hero.background:
        lines.append(f"Background: {_entry_list(hero, [hero.background])}")
    if hero.instinct:
        lines.append(f"Instinct: {hero.instinct}")
    if hero.appearance:
        lines.append(italic(hero.appearance))
    if hero.wounds:
        lines.append(f"{bold('Wounds')}: {', '.join(hero.wounds)}")
    for debility in hero.debilities:
        lines.append(describe_debility(debility))
    follower_names = [follower.name for follower in turn.followers(Follower, hero)]
    if follower_names:
        lines.append(f"Followers: {listing(follower_names)}")
    return lines


def _about_follower(follower: Follower) -> list[str]:
    tags = follower.tags
    if follower.exceptional:
        tags = ["exceptional", *tags]
    lines = []
    if tags:
        lines.append(italic(", ".join(tags)))
    if follower.instinct:
        lines.append(f"Instinct: {follower.instinct}")
    if follower.cost:
        lines.append(f"Cost: {follower.cost}")
    return lines


def _passing_states(turn: Turn, who: Sheet) -> str:
    """The counters, held advantage and whatever else comes and goes in play."""
    parts = [counters.figures(turn, who)]
    for mode in MODES:
        sources = [edges.describe(turn, edge) for edge in who.edges(mode)]
        if sources:
            parts.append(f"{mode.capitalize()} held: {', '.join(sources)}")
    if who.readiness:
        parts.append(f"Readiness {who.readiness}")
    if who.halving:
        parts.append("Halving the next attack")
    if who.preparation:
        parts.append(f"Preparation {who.preparation}")
    if who.recovered and who.hp < who.max_hp:
        parts.append("Has Recovered")
    return dotted(*parts, _hunger(who))


# Moves and possessions, with their picks


def picks_of(who: Sheet, entry: Feature) -> list[str]:
    """The options picked for an entry, but for any that show among the moves, the gear or the followers."""
    picked: Counter[str] = Counter()
    for ask in entry.asks:
        for option in ask.options:
            times = features.times_held(who, option)
            if times and not _shows_elsewhere(option):
                picked[option.name] += times
    return [counted(name, count) for name, count in picked.items()]


def _shows_elsewhere(option: Feature) -> bool:
    """Whether an option gave a move, an item or a follower. A raised figure does not show what raised it."""
    changes_a_figure = option.gift.stat or option.gift.hp or option.gift.damage
    return option.gives and not changes_a_figure


def _entry_list(hero: Hero, written_names: list[str]) -> str:
    """Such as `Improved Stat ×2 (STR, DEX) · Payback`."""
    shown_in_brackets = _options_shown_in_brackets(hero)
    parts = []
    for name, count in Counter(written_names).items():
        if id_of(name) in shown_in_brackets:
            continue
        part = counted(name, count)
        entry = on_sheets().get(id_of(name))
        if entry and picks_of(hero, entry):
            part += f" ({', '.join(picks_of(hero, entry))})"
        parts.append(part)
    return dotted(*parts)


def _options_shown_in_brackets(hero: Hero) -> set[str]:
    """The ids of the options, such as Invocations, that show after their entry and so not as moves too."""
    option_ids: set[str] = set()
    for entry in features.held(hero):
        option_ids.update(id_of(name) for name in picks_of(hero, entry))
    return option_ids.intersection(listable_options())
