"""/fight: the fight's public card, and the turn order of games that have a turn order."""

from collections import Counter
from datetime import UTC, datetime, timedelta
from itertools import groupby

from bot.common.fights.state import FOES_TURN, Fight, Foe
from bot.core.card import Card, Control, Section, Shortcut, Tone
from bot.core.documents import Character, Facts
from bot.core.events import Rolled
from bot.core.game_parts import Fights, Sheets
from bot.core.journal import JournalEntry
from bot.core.refusal import Refusal
from bot.core.text import bold, code, dotted, listing, strike
from bot.core.turn import Turn

LIVE = "fight"  # the name under which the fight's card is kept up to date

# Initiative is often rolled before the GM has typed the foes in, so a new fight looks back for such rolls.
_EARLY_INITIATIVE_LASTS = timedelta(minutes=10)
_ENTRIES_SEARCHED = 40


# The card


def card(turn: Turn) -> Card:
    """The fight's live card: how the foes look, the party's figures and any turn order."""
    fight = turn.campaign.one(Fight)
    if not fight.foes:
        return Card("Fight", ["It is over."], live=LIVE)

    title = "Fight"
    if fight.round:
        title = dotted(title, f"Round {fight.round}")
    tone = Tone.GOOD
    if fight.standing:
        tone = Tone.BAD
    glance = turn.game.part(Fights).glance or turn.game.part(Sheets).glance
    party = turn.members(Character, fight.group)
    return Card(
        title,
        sections=[
            Section("Foes", _foe_lines(fight)),
            Section("The party", [f"{bold(member.name)}: {glance(turn, member)}" for member in party]),
            Section("Order", _order_lines(turn)),
        ],
        tone=tone,
        controls=_controls(turn, fight),
        live=LIVE,
    )


def show(turn: Turn) -> Card:
    """`/fight show`: post the fight's card again. Refuses if there is no fight."""
    _require_fight(turn)
    return card(turn)


def end(turn: Turn, foe_id: str = "") -> Card:
    """End the fight and clear its foes. The End button gives a `foe_id`, so it cannot end a later fight."""
    turn.require_gm("end a fight")
    fight = _require_fight(turn)
    if foe_id and all(foe.id != foe_id for foe in fight.foes):
        raise Refusal(f"That card is of an earlier fight. {code('/fight end')} ends this one.")

    lines = []
    fallen = Counter(foe.name for foe in fight.foes if foe.is_down)
    if fallen:
        lines.append(f"Down: {listing(_with_count(name, count) for name, count in fallen.items())}.")
    if fight.standing:
        lines.append(f"Still standing: {listing(fight.standing)}.")
    turn.campaign.add(Fight(id=fight.id))  # An empty fight replaces this fight.
    return Card("The fight is over", lines)


def _require_fight(turn: Turn) -> Fight:
    fight = turn.campaign.one(Fight)
    if not fight.foes:
        raise Refusal(f"There is no fight. A GM starts one with {code('/foe add')}.")
    return fight


def _with_count(name: str, count: int) -> str:
    if count == 1:
        return name
    return f"{name} ×{count}"


def _controls(turn: Turn, fight: Fight) -> list[Control]:
    controls: list[Control] = []
    initiative_roll = turn.game.part(Fights).initiative
    if initiative_roll:
        if yet_to_roll(turn):
            controls.append(Shortcut(initiative_roll, "initiative", style="primary"))
        controls.append(Shortcut("Next turn", "fight-next", _current_turn_key(fight), in_place=True))
    controls.append(Shortcut("Figures (GM)", "foes"))
    # Every fight has the same id, so the button tells this fight from a later fight by the id of a foe.
    controls.append(Shortcut("End (GM)", "fight-end", fight.foes[0].id))
    return controls


def _foe_lines(fight: Fight) -> list[str]:
    """Foes of one kind that look alike share a line, such as `Crinwin 2, 3, 5: unhurt`."""
    lines = []
    for kind_name in dict.fromkeys(foe.name for foe in fight.foes):
        foes_of_kind = [foe for foe in fight.foes if foe.name == kind_name]
        foes_of_kind.sort(key=lambda foe: (foe.is_down, foe.looks))
        for _looks, alike in groupby(foes_of_kind, key=lambda foe: foe.looks):
            lines.append(_line_for_alike_foes(fight, list(alike)))
    return lines


def _line_for_alike_foes(fight: Fight, foes: list[Foe]) -> str:
    first, *others = foes
    labels = ", ".join([fight.label(first), *(str(foe.number) for foe in others)])
    if first.is_down:
        return f"{strike(labels)}: {first.looks}"
    return f"{bold(labels)}: {first.looks}"


# The turn order


def next_turn(turn: Turn, seen: str | None = None) -> Card:
    """Pass the turn to whoever is next in the order.

    The Next turn button gives `seen`, the turn that its card showed, so that two presses pass only one turn.
    The button's reply is the fight's card, redrawn. The reply to `/fight next` only says whose turn it is.
    """
    fight = _require_fight(turn)
    if not turn.game.part(Fights).initiative:
        raise Refusal(f"{turn.game.title} has no turn order. The GM says who acts.")
    if seen is not None and seen != _current_turn_key(fight):
        raise Refusal(f"That turn has passed. {code('/fight show')} says whose it is now.")
    is_in_the_fight = any(character.group == fight.group for character in turn.own(Character))
    if not (turn.is_gm or is_in_the_fight):
        raise Refusal("Only a GM, or someone who is in the fight, calls the next turn.")

    order = _turn_order(turn)
    _advance(fight, list(order))
    if fight.acting == FOES_TURN:
        announcement = f"It is {bold(order[FOES_TURN])}' turn."
    else:
        announcement = f"It is {bold(order[fight.acting])}'s turn."
        turn.subjects.add(fight.acting)

    if seen is None:
        return Card(f"Round {fight.round}", [announcement])
    redrawn = card(turn)
    redrawn.logged = [announcement]
    return redrawn


def note_initiative(turn: Turn, who: Character, margin: int) -> None:
    """Give a character a place in the order, if the character is in a fight.

    `margin` is by how much the initiative roll succeeded. A margin below 0 means that the roll failed.
    """
    fight = turn.campaign.one(Fight)
    if fight.foes and who.group == fight.group:
        fight.initiative[who.id] = margin


def recent_initiative(turn: Turn) -> dict[str, int]:
    """The margins of the initiative rolls that were made just before a fight began, by character id."""
    initiative_roll = turn.game.part(Fights).initiative
    if not initiative_roll:
        return {}
    earliest = datetime.now(UTC) - _EARLY_INITIATIVE_LASTS
    margins: dict[str, int] = {}
    for entry in turn.journal.entries(limit=_ENTRIES_SEARCHED, secrets=False):
        if entry.at < earliest or _changed_the_fight(turn, entry):
            break  # Any older roll belongs to an earlier fight.
        if entry.undone:
            continue
        for event in entry.events:
            if isinstance(event, Rolled) and event.what == initiative_roll and event.who:
                margins.setdefault(event.who, event.margin)  # A character's newest roll counts.
    return margins


def yet_to_roll(turn: Turn) -> list[Character]:
    """The characters in the fight who have not rolled initiative."""
    fight = turn.campaign.one(Fight)
    return [member for member in turn.members(Character, fight.group) if member.id not in fight.initiative]


def order_facts(turn: Turn) -> Facts:
    """The turn order as undo reports it. `Fight.facts` cannot give these, as a fight holds only ids."""
    fight = turn.campaign.one(Fight)
    order = _turn_order(turn)
    return {
        "Turn": order.get(fight.acting, ""),
        "Initiative": [order[key] for key in fight.initiative if key in order],
        "Order": ", ".join(order.values()),
    }


def _changed_the_fight(turn: Turn, entry: JournalEntry) -> bool:
    return any(image.kind == Fight.kind for image in turn.journal.changes(entry) or ())


def _current_turn_key(fight: Fight) -> str:
    return f"{fight.round}:{fight.acting}"


def _advance(fight: Fight, order: list[str]) -> None:
    """Give the turn to the first in `order` who has not acted this round, or else begin a new round."""
    able_to_act = list(order)
    # Foes that are all down lose their turn, unless nobody else is in the order.
    if not fight.standing and len(able_to_act) > 1:
        able_to_act.remove(FOES_TURN)
    acted = [*fight.acted, fight.acting]
    yet_to_act = [key for key in able_to_act if key not in acted]
    has_begun = fight.round > 0
    if has_begun and yet_to_act:
        fight.acted = acted
        fight.acting = yet_to_act[0]
    else:
        fight.round += 1
        fight.acted = []
        fight.acting = able_to_act[0]


def _turn_order(turn: Turn) -> dict[str, str]:
    """The names of all who take turns, in order, by character id or `FOES_TURN`.

    Characters who made their initiative roll come first, best roll first. Then come the foes, the characters
    who failed the roll, and the characters who have yet to roll.
    """
    fight = turn.campaign.one(Fight)
    rolled = [member for member in turn.members(Character, fight.group) if member.id in fight.initiative]
    rolled.sort(key=lambda member: -fight.initiative[member.id])
    succeeded = [member for member in rolled if fight.initiative[member.id] >= 0]
    failed = [member for member in rolled if fight.initiative[member.id] < 0]

    order = {member.id: member.name for member in succeeded}
    order[FOES_TURN] = "the foes"
    for member in failed + yet_to_roll(turn):
        order[member.id] = member.name
    return order


def _order_lines(turn: Turn) -> list[str]:
    if not turn.game.part(Fights).initiative:
        return []
    acting = turn.campaign.one(Fight).acting
    names_in_order = []
    for key, name in _turn_order(turn).items():
        if key == acting:
            names_in_order.append(bold(f"▶ {name}"))
        else:
            names_in_order.append(name)
    lines = [" → ".join(names_in_order)]
    waiting = yet_to_roll(turn)
    if waiting:
        lines.append(f"Yet to roll: {listing(character.name for character in waiting)}.")
    return lines
