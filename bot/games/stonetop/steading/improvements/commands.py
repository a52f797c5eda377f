"""The rules of `/improvement`: starting, showing, recording and losing an improvement.

An improvement stands once it is finished or recorded, and is under way while it has a checklist. A `Built`
describes an improvement at any of those stages. Its terms are its summary, its reward and its effects.
"""

from bot.common.text_pages import page_of_lines
from bot.core import names
from bot.core.card import Card, Section, Shortcut, ShortcutMenu, Tone, options_of
from bot.core.not_understood import NotUnderstood
from bot.core.refusal import Refusal
from bot.core.text import bold, code, dotted, listing, tidy
from bot.core.turn import Turn
from bot.games.stonetop.checklists.steps import step_lines
from bot.games.stonetop.content.improvement import improvements
from bot.games.stonetop.results import in_lines
from bot.games.stonetop.steading.improvements import building
from bot.games.stonetop.steading.improvements.checklist import (
    CARD_HEIGHT,
    ImprovementChecklist,
    add_summary,
    reward_line,
    starting_steps,
    summary_lines,
    with_automatic_ticks,
)
from bot.games.stonetop.steading.improvements.own import TypedTerms
from bot.games.stonetop.steading_state import HOUSING, MILITIA, MILL, TACTICS, Built, Steading

_TYPING_SLIP = 80  # how like a known name, out of 100, a new name must be to count as a slip
# What the bot cannot know of an improvement that is recorded without its checklist, by the improvement's id.
_ADVICE_ON_RECORDING = {
    HOUSING: f"If it stands on the fields, say so with {code('/steading set field:built on the fields')}.",
    MILITIA: f"Name its tactics with {code('/steading set field:tactics')}.",
}


# Finding an improvement


def known(turn: Turn) -> dict[str, Built]:
    """Improvements by name, in this order: under way, already built, and the rest of the book's."""
    by_name = {}
    for checklist in turn.campaign.all(ImprovementChecklist):
        by_name[checklist.terms.name] = checklist.terms
    for built in turn.campaign.one(Steading).improvements:
        by_name[built.name] = built
    for improvement in improvements().values():
        by_name.setdefault(improvement.name, Built(name=improvement.name))
    return by_name


def removable(turn: Turn) -> dict[str, Built]:
    """The improvements that stand or are under way, by name. A mill from `/steading set` counts too."""
    steading = turn.campaign.one(Steading)
    by_name = {}
    for name, built in known(turn).items():
        if steading.has(built.id) or _checklist_of(turn, built) or _is_an_unrecorded_mill(steading, built):
            by_name[name] = built
    return by_name


def _is_an_unrecorded_mill(steading: Steading, built: Built) -> bool:
    return built.id == MILL and steading.has_unrecorded_mill


def _checklist_of(turn: Turn, built: Built) -> ImprovementChecklist | None:
    for checklist in turn.campaign.all(ImprovementChecklist):
        if checklist.name == built.name:
            return checklist
    return None


def _known_or_new(turn: Turn, typed: str, *, is_described: bool) -> Built:
    """The known improvement that a name means, or else a new improvement of the GM's own.

    A name that is only near a known name is taken for that name, unless the new improvement is described.
    """
    name = tidy(typed, "An improvement's name")
    by_name = known(turn)
    whole_name = names.in_full(name, by_name)
    if whole_name:
        return by_name[whole_name]
    if not is_described and (names.matches(name, by_name) or names.near(name, by_name, _TYPING_SLIP)):
        hint = f"For one of your own, give its {code('summary')}."
        return names.resolve(name, by_name, "improvement", hint)
    return Built(name=name, own=True)


def _with_terms(turn: Turn, built: Built, terms: TypedTerms) -> Built:
    """A copy of an improvement, with whatever terms were typed."""
    copy = built.model_copy(deep=True)
    if terms.is_empty:
        return copy
    if not built.own:
        raise Refusal(f"{built.name} is the book's, and has its own terms. Give yours another name.")
    turn.require_gm("say what an improvement does")
    terms.put_on(copy)
    return copy


# The commands


def start(turn: Turn, name: str, steps: str | None, terms: TypedTerms) -> Card:
    """Open an improvement's checklist, or show the checklist that is open already."""
    steading = turn.campaign.one(Steading)
    is_described = bool(steps) or not terms.is_empty
    built = _with_terms(turn, _known_or_new(turn, name, is_described=is_described), terms)

    checklist = _checklist_of(turn, built)
    if checklist:
        checklist.terms = built
        if steps is not None:
            checklist.write(turn, steps)
        return checklist.show(turn)

    has_more_to_drill = built.id == MILITIA and len(steading.tactics) < len(TACTICS)
    if steading.has(built.id) and not has_more_to_drill:
        raise Refusal(f"{built.name} stands already. A GM strikes it off with {code('/improvement remove')}.")
    return ImprovementChecklist(name=built.name, terms=built, steps=starting_steps(built, steading)).begin(
        turn, steps
    )


def add(turn: Turn, name: str, terms: TypedTerms) -> Card:
    """Record an improvement that stands already, or give new terms to one of the GM's own."""
    turn.require_gm("record an improvement")
    steading = turn.campaign.one(Steading)
    built = _with_terms(turn, _known_or_new(turn, name, is_described=not terms.is_empty), terms)

    lines = []
    standing = steading.built(built.id)
    if standing is None:
        lines += in_lines(turn, building.record(steading, built))
    elif terms.is_empty:
        raise Refusal(f"{built.name} is recorded already. See {code('/improvement show')}.")
    else:
        lines += in_lines(turn, building.revise(steading, standing, built))
    lines += in_lines(turn, building.warn_of_figures_set_by_hand(steading, built))

    checklist = _checklist_of(turn, built)
    if checklist:
        checklist.close(turn)
        lines.append("Its checklist is closed.")
    if built.id in _ADVICE_ON_RECORDING:
        lines.append(_ADVICE_ON_RECORDING[built.id])
    card = Card(dotted("Recorded", built.name), lines)
    card.hint = "It is recorded as built already, so there is no reward."
    add_summary(card, built)
    return card


def remove(turn: Turn, name: str) -> Card:
    """Lose an improvement that stands, and abandon any work on it."""
    turn.require_gm("strike off an improvement")
    steading = turn.campaign.one(Steading)
    built = names.exactly(name, removable(turn), "improvement", f"See {code('/improvement show')}.")

    lines = []
    if built in steading.improvements:
        lines.append("Its effects end.")
        lines += in_lines(turn, building.lose(turn, built))
    checklist = _checklist_of(turn, built)
    if checklist:
        checklist.close(turn)
        lines.append("The work on it is abandoned.")
    if _is_an_unrecorded_mill(steading, built):
        steading.mill = False
        lines.append(f"Supplies lose its extra use. {code('/steading set')} changes the harvest yield.")
    return Card(dotted("Lost", built.name), lines, tone=Tone.BAD)


def show(turn: Turn, name: str | None) -> Card:
    if name is None:
        return _overview_card(turn)
    steading = turn.campaign.one(Steading)
    built = names.resolve(name, known(turn), "improvement")
    checklist = _checklist_of(turn, built)
    if checklist:
        return checklist.show(turn)
    if steading.has(built.id):
        return _standing_card(steading, built)
    return _not_begun_card(steading, built, page_index=0)


def show_chosen(turn: Turn, improvement_id: str) -> Card:
    """The menu under the list of improvements."""
    for name, built in known(turn).items():
        if built.id == improvement_id:
            return show(turn, name)
    raise Refusal(f"That improvement is gone. {code('/improvement show')} lists those that are left.")


def turn_improvement_page(turn: Turn, argument: str) -> Card:
    """Previous or Next, for an improvement that is not begun. `argument` is its id, a colon, and an index."""
    improvement_id, _, page_index = argument.partition(":")
    return _not_begun_card(turn.campaign.one(Steading), _from_the_book(improvement_id), int(page_index))


def press_start(turn: Turn, improvement_id: str) -> Card:
    """The Start button. A second press shows the checklist that the first press opened."""
    return start(turn, _from_the_book(improvement_id).name, None, TypedTerms())


def _from_the_book(improvement_id: str) -> Built:
    if improvement_id not in improvements():
        raise NotUnderstood
    return Built(name=improvements()[improvement_id].name)


def _standing_card(steading: Steading, built: Built) -> Card:
    lines = summary_lines(built)
    if built.id == MILITIA and steading.tactics:
        lines.append(f"Trained in {listing(steading.tactics)}.")
    return Card(dotted("Improvement", built.name, "built"), lines, tone=Tone.GOOD)


def _not_begun_card(steading: Steading, built: Built, page_index: int) -> Card:
    steps = with_automatic_ticks(starting_steps(built, steading), steading)
    lines = [*summary_lines(built), reward_line(built), *step_lines(steps)]
    page = page_of_lines(lines, page_index, CARD_HEIGHT)
    start_button = Shortcut("Start", "start-improvement", built.id, in_place=True, style="primary")
    return Card(
        dotted("Improvement", built.name),
        list(page.items),
        footer=dotted("Not begun", page.position),
        controls=[start_button, *page.buttons("improvement-page", f"{built.id}:")],
    )


def _overview_card(turn: Turn) -> Card:
    steading = turn.campaign.one(Steading)
    checklists = turn.campaign.all(ImprovementChecklist)
    standing = [built.name for built in steading.improvements]
    under_way = [checklist.name for checklist in checklists]
    not_begun = [name for name in known(turn) if name not in standing and name not in under_way]
    progress = [f"{bold(checklist.name)}: {checklist.describe_progress(turn)}" for checklist in checklists]
    labels = {built.id: name for name, built in known(turn).items()}
    return Card(
        dotted("Improvements", steading.name),
        sections=[
            Section("Built", [", ".join(standing)]),
            Section("Under way", progress),
            Section("Not begun", [", ".join(not_begun)]),
        ],
        controls=[ShortcutMenu("Look at an improvement", "improvement", options_of(labels))],
    )
