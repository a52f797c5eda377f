"""The whole of a character's or a follower's sheet, for its PDF. Each kind of content has a `Block`."""

from bot.core.items import counted
from bot.core.printed_sheet import Block, Figure, Paragraph, PrintedSheet, filled_in
from bot.core.text import dotted, signed
from bot.core.turn import Turn
from bot.games.stonetop.arcana import reading
from bot.games.stonetop.characters import counts, sheet, sheet_sections, ties
from bot.games.stonetop.characters.attacks import damage_figure
from bot.games.stonetop.characters.debilities import describe_debility
from bot.games.stonetop.characters.undead.describing import insert_facts
from bot.games.stonetop.characters.undead.inserts import insert_of
from bot.games.stonetop.content.entries import id_of
from bot.games.stonetop.content.insert import entries_held
from bot.games.stonetop.content.listed_gear import UNDEFINED
from bot.games.stonetop.gear import inventory
from bot.games.stonetop.gear.load import load_figure, weight
from bot.games.stonetop.gear.undefined_marks import NOT_YET_CHOSEN, undefined_words
from bot.games.stonetop.item_state import Item
from bot.games.stonetop.members import hp_figure
from bot.games.stonetop.moves.listed_moves import move_text
from bot.games.stonetop.moves.registry import own_moves
from bot.games.stonetop.state import MAX_LOYALTY, STAT_NAMES, Follower, Hero, Sheet
from bot.games.stonetop.steading_state import Steading


def printed_sheet(turn: Turn, who: Sheet) -> PrintedSheet:
    if isinstance(who, Hero):
        printed = _hero(turn, who)
    else:
        assert isinstance(who, Follower)
        printed = _follower(turn, who)
    printed.blocks.append(reading.printed_block(turn, who))
    printed.blocks.extend(_belongings(turn, who))
    if who.notes:
        printed.blocks.append(Block("Notes", [Paragraph(text=who.notes)]))
    return printed


def _hero(turn: Turn, hero: Hero) -> PrintedSheet:
    stats = [Figure(name, signed(hero.stats[stat])) for stat, name in STAT_NAMES.items()]
    figures = [*_main_figures(turn, hero), Figure("XP", f"{hero.xp}/{hero.level_cost}")]
    about = filled_in(
        {
            "Origin": hero.place_of_origin,
            "Instinct": hero.instinct,
            "Appearance": hero.appearance,
            "Ties": dotted(*ties.tie_lines(turn, hero)),
            "Wounds": ", ".join(hero.wounds),
            "At present": dotted(*sheet.passing_states(turn, hero)),
        }
    )
    about += [Paragraph(text=describe_debility(debility)) for debility in hero.debilities]
    return PrintedSheet(
        hero.name,
        dotted(sheet.playbook_and_level(hero), hero.pronouns, _status_if_gone(hero)),
        [stats, figures + _counter_figures(turn, hero)],
        [Block("About", about), *_playbook_blocks(turn, hero)],
    )


def _follower(turn: Turn, follower: Follower) -> PrintedSheet:
    figures = [*_main_figures(turn, follower), Figure("Loyalty", f"{follower.loyalty}/{MAX_LOYALTY}")]
    about = filled_in(
        {
            "Tags": ", ".join(sheet.tags_of(follower)),
            "Instinct": follower.instinct,
            "Cost": follower.cost,
            "At present": dotted(*sheet.passing_states(turn, follower)),
        }
    )
    moves = list(_paragraphs_of_moves(turn, follower).values())
    members = []
    if follower.members:
        for member in sheet_sections.living_and_dead(follower):
            figures_of_member = sheet_sections.member_figures(turn, follower, member)
            members.append(Paragraph(sheet_sections.member_label(member), figures_of_member))
    return PrintedSheet(
        follower.name,
        dotted(sheet.follower_heading(turn, follower), _status_if_gone(follower)),
        [figures, _counter_figures(turn, follower)],
        [Block("About", about), Block("Moves", moves), Block("Members", members)],
    )


def _status_if_gone(who: Sheet) -> str:
    if who.in_play:
        return ""
    return who.status


def _counter_figures(turn: Turn, who: Sheet) -> list[Figure]:
    return [Figure(counter.name, counter.figure) for counter in counts.shown_on_sheet(turn, who)]


def _main_figures(turn: Turn, who: Sheet) -> list[Figure]:
    if who.heads > 1:  # Each member's own HP is under Members.
        hp = Figure("Max HP", str(who.max_hp))
    else:
        hp = Figure("HP", hp_figure(who).removeprefix("HP "))
    return [hp, Figure("Armor", str(inventory.armor(turn, who))), Figure("Damage", damage_figure(who))]


# Moves


def _paragraphs_of_moves(turn: Turn, who: Sheet) -> dict[str, Paragraph]:
    """A paragraph for each move, background and special possession that the sheet has, by id."""
    paragraphs = {}
    for move in own_moves(turn, who).values():
        times_taken = max(sum(id_of(name) == move.id for name in who.moves), 1)
        paragraphs[move.id] = Paragraph(counted(move.name, times_taken), move_text(turn, who, move))
    return paragraphs


def _playbook_blocks(turn: Turn, hero: Hero) -> list[Block]:
    moves = _paragraphs_of_moves(turn, hero)

    def take_from_moves(written_names: list[str]) -> list[Paragraph]:
        """A name that no playbook has is printed as it was written."""
        return [moves.pop(id_of(name), Paragraph(name)) for name in dict.fromkeys(written_names) if name]

    background = Block("Background", take_from_moves([hero.background]))
    possessions = Block("Special possessions", take_from_moves(hero.specials))
    insert_blocks = []
    insert = insert_of(hero)
    if insert:
        entries = entries_held(insert.id, hero.undeath.chosen_ids)
        paragraphs = filled_in(insert_facts(hero, insert)) + take_from_moves(
            [entry.name for entry in entries]
        )
        insert_blocks.append(Block(insert.name, paragraphs))
    return [background, Block("Moves", list(moves.values())), possessions, *insert_blocks]


# Gear


def _belongings(turn: Turn, who: Sheet) -> list[Block]:
    heavy_items = [item for item in who.gear if weight(turn, who, item)]
    small_items = [item for item in who.gear if not weight(turn, who, item)]

    carried = []
    for item in heavy_items:
        diamonds = inventory.diamonds(weight(turn, who, item))
        carried.append(Paragraph(text=f"{diamonds} {_described(turn, [item])}"))
    if who.undefined:
        diamonds = inventory.diamonds(who.undefined, "◇")
        carried.append(Paragraph(text=f"{diamonds} {undefined_words(UNDEFINED, who.undefined)}"))
    small = [_described(turn, small_items)]
    if who.undefined_small:
        small.append(f"{who.undefined_small} {NOT_YET_CHOSEN}")
    carried += filled_in({"Small items": ", ".join(part for part in small if part)})
    if carried:
        load = dotted(load_figure(turn, who), inventory.food_figures(who), _sharing(who))
        carried.insert(0, Paragraph("Load", load))

    at_home = {
        "Owned, not carried": _described(turn, [item for item in who.possessions if not item.immobile]),
        "Other things": _described(turn, [item for item in who.possessions if item.immobile]),
    }
    return [Block("Inventory", carried + filled_in(at_home))]


def _sharing(who: Sheet) -> str:
    if who.heads > 1:
        return "each member carries this, and food is pooled"
    return ""


def _described(turn: Turn, items: list[Item]) -> str:
    steading = turn.campaign.one(Steading)
    return ", ".join(inventory.describe(item, steading) for item in items)
