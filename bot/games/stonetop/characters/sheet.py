"""A character's or a follower's sheet as a card, and the one-line summaries of a sheet."""

from collections import Counter

from bot.common import counters
from bot.core.card import Card, Section, Shortcut
from bot.core.documents import MAIN
from bot.core.items import counted
from bot.core.text import bold, dotted, italic, listing, plural, signed, user
from bot.core.turn import Turn
from bot.games.stonetop import features
from bot.games.stonetop.characters import counts, edges, sheet_sections, ties
from bot.games.stonetop.characters.attacks import damage_figure
from bot.games.stonetop.characters.debilities import describe_debility
from bot.games.stonetop.characters.playbooks import companions, starting_arcana, vacancies
from bot.games.stonetop.characters.playbooks.questions import is_unfinished
from bot.games.stonetop.characters.undead.describing import add_insert_to_sheet
from bot.games.stonetop.characters.undead.inserts import insert_of
from bot.games.stonetop.content.entries import id_of
from bot.games.stonetop.content.feature import Feature
from bot.games.stonetop.content.people import introduction_of
from bot.games.stonetop.content.playbook import listable_options, on_sheets
from bot.games.stonetop.gear import inventory
from bot.games.stonetop.gear.load import load_figure, total_load
from bot.games.stonetop.members import hp_figure, on_the_road
from bot.games.stonetop.state import MAX_LOYALTY, MODES, STATS, Follower, Hero, Sheet

# One-line summaries


def glance(turn: Turn, who: Sheet) -> str:
    """A sheet in one line, as a card has it after a change to the sheet."""
    figures = [_hp_of_the_hurt(who), _armor_if_any(turn, who), _xp_or_loyalty(who)]
    if who.gear or who.undefined or not who.follower:
        figures.append(sheet_sections.load_and_food(turn, who))
    return dotted(*figures, *_counter_figures(turn, who), _debility_names(who), _hunger(who))


def in_the_party(turn: Turn, who: Sheet) -> str:
    """A sheet in one line, as the party's card has it. That card gives the food of a whole group."""
    figures = [_hp_of_the_hurt(who), _armor_if_any(turn, who), _xp_or_loyalty(who)]
    if total_load(turn, who):
        figures.append(f"Load {load_figure(turn, who)}")
    return dotted(*figures, *_counters_held(turn, who), _debility_names(who), _hunger(who))


def in_a_fight(turn: Turn, who: Sheet) -> str:
    """A sheet in one line, as the fight's card has it."""
    figures = [_short_hp_figure(who), _armor_if_any(turn, who)]
    if who.readiness:
        figures.append(f"Readiness {who.readiness}")
    return dotted(*figures, *_counters_held(turn, who), _debility_names(who))


def _counter_figures(turn: Turn, who: Sheet) -> list[str]:
    return [f"{counter.name} {counter.figure}" for counter in counts.shown_on_sheet(turn, who)]


def _counters_held(turn: Turn, who: Sheet) -> list[str]:
    """The figures of the counters that are not at 0."""
    return [f"{name} {counter.figure}" for name, counter in counters.held(turn, who).items() if counter.value]


def _short_hp_figure(who: Sheet) -> str:
    """A group whose members' HP differ has them in the members' order: `HP 6, 2, 6 of 6`."""
    each_hp = [str(body.hp) for body in who.bodies]
    if len(set(each_hp)) == 1:
        return hp_figure(who)
    return f"HP {', '.join(each_hp)} of {who.max_hp}"


def _hp_of_the_hurt(who: Sheet) -> str:
    """A group whose members' HP differ names its hurt members: `Lowri HP 4/6, the rest unhurt`."""
    if len({body.hp for body in who.bodies}) == 1:
        return hp_figure(who)
    figures = [f"{body.name} HP {body.hp}/{who.max_hp}" for body in who.bodies if body.hp < who.max_hp]
    if len(figures) < who.heads:
        figures.append("the rest unhurt")
    return ", ".join(figures)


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
    """The figures come first, so that they are on the first page of a long sheet."""
    if isinstance(who, Hero):
        card = _hero_card(turn, who)
    else:
        assert isinstance(who, Follower)
        card = _follower_card(turn, who)
    card.lines.append(dotted(*_counter_figures(turn, who), *passing_states(turn, who)))
    card.lines += sheet_sections.load_lines(turn, who)
    card.lines += companions.naming_reminders(turn, who)
    card.lines += vacancies.reminders(turn, who)
    card.controls += starting_arcana.sheet_buttons(who)
    card.sections.append(Section("Notes", [who.notes]))
    if not who.gear and not on_the_road(turn, who):
        card.hint = "At home, count on a light load and a few small items."
    return card


def _hero_card(turn: Turn, hero: Hero) -> Card:
    card = Card(_title(hero), [hero_heading(hero), main_figures(turn, hero), stat_figures(hero.stats)])
    card.lines += [describe_debility(debility) for debility in hero.debilities]
    if hero.wounds:
        card.lines.append(f"{bold('Wounds')}: {', '.join(hero.wounds)}")
    card.sections = [
        sheet_sections.carrying(hero),
        Section("Moves", [_entry_list(hero, hero.moves)]),
        Section("Special possessions", [_entry_list(hero, hero.specials)]),
        Section("About", _about_hero(turn, hero)),
        Section("Ties", ties.tie_lines(turn, hero)),
    ]
    add_insert_to_sheet(hero, card)
    if hero.in_play and is_unfinished(turn, hero):
        card.controls.append(Shortcut("Finish sheet", "finish", hero.id))
    elif hero.in_play and awaits_introduction(hero):
        card.controls.append(Shortcut("Introductions", "introductions", hero.id))
    return card


def awaits_introduction(hero: Hero) -> bool:
    """Whether the book has introductions for the playbook, which the character has still to make."""
    return not hero.introduced and introduction_of(hero.playbook) is not None


def _follower_card(turn: Turn, follower: Follower) -> Card:
    lines = [follower_heading(turn, follower), main_figures(turn, follower), *_about_follower(follower)]
    moves = [counted(name, count) for name, count in Counter(follower.moves).items()]
    sections = [
        sheet_sections.members(turn, follower),
        Section("Moves", [dotted(*moves)]),
        sheet_sections.carrying(follower),
    ]
    card = Card(_title(follower), lines, sections=sections)
    # If the follower might be the crew or the animal companion, Finish sheet asks whether that is so.
    leader = companions.leader_of(turn, follower)
    if leader and companions.naming_reminders(turn, follower):
        card.controls.append(Shortcut("Finish sheet", "finish", leader.id))
    return card


def _title(who: Sheet) -> str:
    parts = [who.name]
    if not who.in_play:
        parts.append(who.status)
    if who.group != MAIN:
        parts.append(who.group)
    return dotted(*parts)


def playbook_and_level(hero: Hero) -> str:
    parts = [f"The {hero.playbook.removeprefix('The ')}", f"Level {hero.level}"]
    insert = insert_of(hero)
    if insert:
        parts.append(insert.name)
    return dotted(*parts)


def hero_heading(hero: Hero) -> str:
    """The playbook, the level, any pronouns and the player."""
    parts = [playbook_and_level(hero), hero.pronouns]
    if hero.owner:
        parts.append(user(hero.owner))
    return dotted(*parts)


def follower_heading(turn: Turn, follower: Follower) -> str:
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
    if isinstance(who, Hero):
        return f"{dotted(*figures)}\nXP {who.xp} · next level at {who.level_cost}"
    return dotted(*figures, _xp_or_loyalty(who))


def stat_figures(stats: dict[str, int]) -> str:
    """The stats in the sheet's order, three to a line, so that a phone does not break a figure in half."""
    figures = [f"{stat} {signed(stats[stat])}" for stat in STATS]
    return f"{dotted(*figures[:3])}\n{dotted(*figures[3:])}"


def _about_hero(turn: Turn, hero: Hero) -> list[str]:
    lines = []
    if hero.background:
        lines.append(f"Background: {_entry_list(hero, [hero.background])}")
    if hero.place_of_origin:
        lines.append(f"Origin: {hero.place_of_origin}")
    if hero.instinct:
        lines.append(f"Instinct: {hero.instinct}")
    follower_names = [follower.name for follower in turn.followers(Follower, hero)]
    if follower_names:
        lines.append(f"Followers: {listing(follower_names)}")
    return [*lines, hero.appearance]


def tags_of(follower: Follower) -> list[str]:
    if follower.exceptional:
        return ["exceptional", *follower.tags]
    return follower.tags


def _about_follower(follower: Follower) -> list[str]:
    lines = []
    tags = tags_of(follower)
    if tags:
        lines.append(italic(", ".join(tags)))
    if follower.instinct:
        lines.append(f"Instinct: {follower.instinct}")
    if follower.cost:
        lines.append(f"Cost: {follower.cost}")
    return lines


def passing_states(turn: Turn, who: Sheet) -> list[str]:
    """Held advantage, and whatever else comes and goes in play, but for the counters."""
    parts = []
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
    return [*parts, _hunger(who)]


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
