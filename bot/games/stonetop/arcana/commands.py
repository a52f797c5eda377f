"""`/arcanum give` and `/arcanum show`. No player learns from either of an arcanum that is not in play."""

from collections.abc import Iterable, Mapping

from bot.common.list_pages import page_of
from bot.core import names
from bot.core.card import MENU_SIZE, Card, Option, Row, Shortcut, ShortcutMenu, Tone
from bot.core.events import Gained
from bot.core.refusal import Refusal
from bot.core.shortcuts import ID, NUMBER
from bot.core.text import bold, code, dotted
from bot.core.turn import Turn
from bot.games.stonetop import held_arcana
from bot.games.stonetop.arcana import reading
from bot.games.stonetop.arcana.card import OPEN, arcanum_card, front_cards
from bot.games.stonetop.arcana_state import OwnArcanum
from bot.games.stonetop.characters.playbooks import starting_arcana
from bot.games.stonetop.content.arcanum import Arcanum, arcanum_ids, printed_arcanum
from bot.games.stonetop.gear import arcanum_items
from bot.games.stonetop.gear.item_commands import receive
from bot.games.stonetop.gear.pack_watch import PackWatch
from bot.games.stonetop.held_arcana import HeldArcanum
from bot.games.stonetop.item_state import Item
from bot.games.stonetop.state import Hero, Sheet

LIST = starting_arcana.LIST
LIST_ARGUMENT = f"[^:]*:{NUMBER}"  # a sheet's id, or nothing for everybody's arcana; and a page's index
MAKE_REAL = "real-arcanum"
MAKE_REAL_ARGUMENT = f"{ID}:{ID}"  # a sheet's id and an item's

_LINES_ON_A_PAGE = 6


def every_arcanum(turn: Turn) -> dict[str, Arcanum]:
    """All that a GM can give, by the name on the front and by any other name on the back."""
    arcana = [held_arcana.as_arcanum(own) for own in turn.campaign.all(OwnArcanum)]
    arcana += [printed_arcanum(arcanum_id) for arcanum_id in arcanum_ids()]
    by_name = {arcanum.name: arcanum for arcanum in arcana}
    for arcanum in arcana:
        if arcanum.back.name:
            by_name.setdefault(arcanum.back.name, arcanum)
    return by_name


def _find_arcanum(turn: Turn, typed: str) -> Arcanum:
    by_name = every_arcanum(turn)
    fitting = names.matches(typed, by_name) or names.matches(arcanum_items.without_article(typed), by_name)
    if len({by_name[name].id for name in fitting}) == 1:  # The text may fit both names of one arcanum.
        return by_name[fitting[0]]
    return names.resolve(typed, by_name, "arcanum", f"{code('/arcanum add')} writes one of your own.")


# Giving


def give(turn: Turn, name: str, character: str | None, *, show_back: bool = False) -> Card:
    turn.require_gm("give out an arcanum")
    arcanum = _find_arcanum(turn, name)
    who = turn.character_in_play(Sheet, character)
    for held in held_arcana.held_arcana(turn, who):
        if held.arcanum.id == arcanum.id:
            raise Refusal(f"{who.name} has {held.item.name} already. See {code('/arcanum show')}.")

    watch = PackWatch(turn, who)
    replaces_a_plain_item = arcanum_items.bare_item(who, arcanum) is not None
    held = put_on_sheet(turn, who, arcanum)
    held.progress.back_is_shown = show_back
    card = front_cards(turn, held)
    card.outcome = "An arcanum"
    card.tone = Tone.WARM
    # Anybody can read a public command's options, so the card goes apart if the GM typed the back's name.
    card.discreet = not names.matches(name, [arcanum.name])
    notes = watch.lines()
    if replaces_a_plain_item:
        notes.append("It takes the place of the plain item of that name.")
    card.working = notes
    return card


def put_on_sheet(turn: Turn, who: Sheet, arcanum: Arcanum, *, carry: bool = True) -> HeldArcanum:
    """Add the arcanum as a new item, unless the sheet has a plain item of that name to turn into it."""
    figures = arcanum_items.figures_of_front(turn, arcanum)
    item = arcanum_items.bare_item(who, arcanum)
    if item:
        progress = arcanum_items.make_real(item, arcanum, figures)
        arcanum_items.put_away_if_immobile(who, item)
    else:
        item = Item(name=arcanum.name)
        progress = arcanum_items.make_real(item, arcanum, figures)
        receive(who, item, carry=carry)
        turn.note(Gained(who=who.id, thing=item.name, count=1))
    return HeldArcanum(who, item, progress, arcanum)


# Showing


def show(turn: Turn, name: str | None, character: str | None) -> Card:
    """With no name, show a character's arcana. A name with no character is looked for on every sheet."""
    who = None
    means_own_character = name is None and bool(turn.own(Sheet))
    if character or means_own_character:
        who = turn.any_character(Sheet, character)
    if name is None:
        return _show_all(turn, who)

    by_name = _by_known_name(turn, who)
    fitting = names.matches(name, by_name)
    if turn.is_gm and (not fitting or _means_an_arcanum_out_of_play(turn, name, fitting)):
        return reading.preview(turn, _find_arcanum(turn, name))
    if len({by_name[known].item.id for known in fitting}) == 1:
        return arcanum_card(turn, by_name[fitting[0]])
    return arcanum_card(turn, names.resolve(name, by_name, "arcanum in play"))


def _means_an_arcanum_out_of_play(turn: Turn, typed: str, names_in_play: list[str]) -> bool:
    """Whether typed text is the whole name of an arcanum, and only a part of any name that is in play."""
    return not names.in_full(typed, names_in_play) and bool(names.in_full(typed, every_arcanum(turn)))


def _arcana_of(turn: Turn, who: Sheet | None) -> list[HeldArcanum]:
    if who:
        return held_arcana.held_arcana(turn, who)
    return held_arcana.arcana_in_play(turn)


def _by_known_name(turn: Turn, who: Sheet | None) -> dict[str, HeldArcanum]:
    """The arcana in play, by every name that players know. Of two copies, the actor's own is meant."""
    by_name: dict[str, HeldArcanum] = {}
    # False sorts before True, so the actor's own arcana come first.
    for held in sorted(_arcana_of(turn, who), key=lambda held: held.bearer.owner != turn.actor.id):
        by_name.setdefault(held.item.name, held)
        by_name.setdefault(held.arcanum.name, held)
        if held.arcanum.back.name and held.players_may_read_the_back:
            by_name.setdefault(held.arcanum.back.name, held)
    return by_name


def _show_all(turn: Turn, who: Sheet | None) -> Card:
    arcana = _arcana_of(turn, who)
    if len(arcana) == 1 and not _offers(turn, who):
        return arcanum_card(turn, arcana[0])
    return _list_card(turn, who, page_index=0)


def turn_list_page(turn: Turn, argument: str) -> Card:
    """Arcana, on a sheet, and the buttons that turn the list's pages."""
    sheet_id, _, page_index = argument.partition(":")
    who = None
    if sheet_id:
        who = turn.campaign.get(Sheet, sheet_id)
    return _list_card(turn, who, int(page_index))


def _list_card(turn: Turn, who: Sheet | None, page_index: int) -> Card:
    page = page_of(_arcana_of(turn, who), page_index, _LINES_ON_A_PAGE)
    card = Card("Arcana", rows=_offers(turn, who), footer=page.position, private=True)
    options = []
    for held in page.items:
        figure = held_arcana.progress_figure(held.arcanum, held.progress)
        line = dotted(bold(held.item.name), figure)
        if who is None:
            line = dotted(line, held.bearer.name)
        card.lines.append(line)
        options.append(Option(held.item.id, held.item.name, dotted(held.bearer.name, figure)))
    if options:
        card.controls.append(ShortcutMenu("Show its card", OPEN, options[:MENU_SIZE]))
    else:
        card.lines.append(f"No arcanum yet. The GM hands one out with {code('/arcanum give')}.")

    sheet_id = ""
    if who:
        sheet_id = who.id
        card.title = dotted("Arcana", who.name)
    card.controls += page.buttons(LIST, f"{sheet_id}:")
    return card


# A sheet that has only an arcanum's name


def _offers(turn: Turn, who: Sheet | None) -> list[Row]:
    """A row for each item that could be made the arcanum that it is named for, and for a Seeker's draw."""
    if who is None or not who.in_play or not turn.may_act_for(who):
        return []
    rows = []
    for item, _arcanum in _bare_arcana(turn, who):
        button = Shortcut("Make it real", MAKE_REAL, f"{who.id}:{item.id}", style="primary")
        rows.append(Row(f"{item.name} is only a name so far.", [button]))
    if isinstance(who, Hero) and starting_arcana.has_still_to_draw(who):
        rows.append(Row("A Seeker starts with minor arcana.", [starting_arcana.draw_button(who)]))
    return rows


def _bare_arcana(turn: Turn, who: Sheet) -> list[tuple[Item, Arcanum]]:
    """A player is offered only what their playbook prints, or they could find any arcanum by guessing."""
    if not turn.is_gm:
        return starting_arcana.bare_starting_arcana(who)
    held_ids = {held.arcanum.id for held in held_arcana.held_arcana(turn, who)}
    bare = {}
    for arcanum in every_arcanum(turn).values():
        item = arcanum_items.bare_item(who, arcanum)
        if item and arcanum.id not in held_ids:
            bare[item.id] = (item, arcanum)
    return list(bare.values())


def make_real(turn: Turn, argument: str) -> Card:
    sheet_id, _, item_id = argument.partition(":")
    who = turn.controlled_character(Sheet, turn.campaign.get(Sheet, sheet_id).name)
    for item, arcanum in _bare_arcana(turn, who):
        if item.id != item_id:
            continue
        is_starting = any(starting is item for starting, _ in starting_arcana.bare_starting_arcana(who))
        held = put_on_sheet(turn, who, arcanum)
        if is_starting:
            starting_arcana.begin(held.progress, arcanum)
        card = front_cards(turn, held)
        card.outcome = "An arcanum"
        card.hint = "Mark whatever you had marked on paper."
        return card
    raise Refusal(f"That item is an arcanum already, or is gone. See {code('/arcanum show')}.")


# Suggestions


def names_to_give(turn: Turn, options: Mapping[str, str]) -> Iterable[str]:
    if not turn.is_gm:
        return []
    return every_arcanum(turn)


def names_to_show(turn: Turn, options: Mapping[str, str]) -> Iterable[str]:
    who = None
    if options.get("character"):
        who = turn.any_character(Sheet, options["character"])
    return [*_by_known_name(turn, who), *names_to_give(turn, options)]
