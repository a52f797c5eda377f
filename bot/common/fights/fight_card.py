"""/fight: the one card that everybody sees, and the turn order of games that have one."""

from collections import Counter
from datetime import UTC, datetime, timedelta
from itertools import groupby

from bot.common.fights.state import FOES_TURN, Fight
from bot.core.card import Card, Control, Section, Shortcut, Tone
from bot.core.documents import Character, Facts
from bot.core.events import Rolled
from bot.core.game_parts import Fights, Sheets
from bot.core.refusal import Refusal
from bot.core.text import bold, code, dotted, listing, strike
from bot.core.turn import Turn

LIVE = "fight"

_JUST_NOW = timedelta(minutes=10)  # initiative is often rolled before the GM has typed the foes in


def card(turn: Turn) -> Card:
    fight, rules = turn.campaign.one(Fight), turn.game.part(Fights)
    if not fight.foes:
        return Card("Fight", ["It is over."], live=LIVE)
    glance = rules.glance or turn.game.part(Sheets).glance
    party = [f"{bold(who.name)}: {glance(turn, who)}" for who in turn.members(Character, fight.group)]
    controls: list[Control] = []
    if rules.initiative:
        controls += [Shortcut(rules.initiative, "initiative", style="primary")] if yet_to_roll(turn) else []
        controls.append(Shortcut("Next turn", "fight-next", _moment(fight), in_place=True))
    return Card(
        dotted("Fight", f"Round {fight.round}" if fight.round else ""),
        sections=[
            Section("Foes", _foe_lines(fight)),
            Section("The party", party),
            Section("Order", _order_lines(turn)),
        ],
        tone=Tone.BAD if fight.standing else Tone.GOOD,
        controls=[
            *controls,
            Shortcut("Figures (GM)", "foes"),
            Shortcut("End (GM)", "fight-end", fight.foes[0].id),
        ],
        live=LIVE,
    )


def show(turn: Turn) -> Card:
    _require_fight(turn)
    return card(turn)


def end(turn: Turn, foe_id: str = "") -> Card:
    """A button names one of the foes, so that it cannot end a later fight."""
    turn.require_gm("end a fight")
    fight = _require_fight(turn)
    if foe_id and all(foe.id != foe_id for foe in fight.foes):
        raise Refusal(f"That card is of an earlier fight. {code('/fight end')} ends this one.")
    down = Counter(foe.name for foe in fight.foes if not foe.left)
    lines = [
        f"Down: {listing(name if count == 1 else f'{name} ×{count}' for name, count in down.items())}."
        if down
        else "",
        f"Still standing: {listing(fight.standing)}." if fight.standing else "",
    ]
    turn.campaign.add(Fight(id=fight.id))
    return Card("The fight is over", lines)


def next_turn(turn: Turn, seen: str | None = None) -> Card:
    """The button redraws the fight's card. It names the turn that it ends, so two presses pass one turn."""
    fight = _require_fight(turn)
    if not turn.game.part(Fights).initiative:
        raise Refusal(f"{turn.game.title} has no turn order. The GM says who acts.")
    if seen not in (None, _moment(fight)):
        raise Refusal(f"That turn has passed. {code('/fight show')} says whose it is now.")
    if not (turn.is_gm or any(who.group == fight.group for who in turn.own(Character))):
        raise Refusal("Only a GM, or someone who is in the fight, calls the next turn.")
    order = _order(turn)
    keys = [key for key in order if key != FOES_TURN or fight.standing] or [FOES_TURN]
    acted = [*fight.acted, fight.acting]
    later = [key for key in keys if key not in acted] if fight.round else []
    fight.round += not later
    fight.acted, fight.acting = acted if later else [], (later or keys)[0]
    turn.subjects.update({fight.acting} - {FOES_TURN})
    mark = "'" if fight.acting == FOES_TURN else "'s"
    called = [f"It is {bold(order[fight.acting])}{mark} turn."]
    if seen is None:
        return Card(f"Round {fight.round}", called)
    redrawn = card(turn)
    redrawn.logged = called
    return redrawn


def note_initiative(turn: Turn, who: Character, margin: int) -> None:
    fight = turn.campaign.one(Fight)
    if fight.foes and who.group == fight.group:
        fight.initiative[who.id] = margin


def recent_initiative(turn: Turn) -> dict[str, int]:
    """The margins of those who rolled just before a fight began."""
    what, since = turn.game.part(Fights).initiative, datetime.now(UTC) - _JUST_NOW
    entries = turn.journal.entries(limit=40, secrets=False) if what else []
    margins: dict[str, int] = {}
    for entry in entries:
        if entry.at < since or any(image.kind == Fight.kind for image in turn.journal.changes(entry) or ()):
            break  # anything earlier belongs to an earlier fight
        for event in () if entry.undone else entry.events:
            if isinstance(event, Rolled) and event.what == what and event.who:
                margins.setdefault(event.who, event.margin)
    return margins


def _require_fight(turn: Turn) -> Fight:
    if not (fight := turn.campaign.one(Fight)).foes:
        raise Refusal(f"There is no fight. A GM starts one with {code('/foe add')}.")
    return fight


def _moment(fight: Fight) -> str:
    return f"{fight.round}:{fight.acting}"


def _foe_lines(fight: Fight) -> list[str]:
    """Foes of a kind that look alike share a line: `Crinwin 2, 3, 5: unhurt`."""
    lines = []
    for name in dict.fromkeys(foe.name for foe in fight.foes):
        kin = sorted(
            (foe for foe in fight.foes if foe.name == name), key=lambda foe: (not foe.left, foe.looks)
        )
        for looks, alike in groupby(kin, key=lambda foe: foe.looks):
            first, *rest = alike
            who = ", ".join([fight.label(first), *(str(foe.number) for foe in rest)])
            lines.append(f"{bold(who) if first.left else strike(who)}: {looks}")
    return lines


def yet_to_roll(turn: Turn) -> list[Character]:
    fight = turn.campaign.one(Fight)
    return [who for who in turn.members(Character, fight.group) if who.id not in fight.initiative]


def _order(turn: Turn) -> dict[str, str]:
    """Those who made their roll, best first; the foes; those who failed it; and any who have yet to roll."""
    fight = turn.campaign.one(Fight)
    rolled = [who for who in turn.members(Character, fight.group) if who.id in fight.initiative]
    rolled.sort(key=lambda who: -fight.initiative[who.id])
    quick = {who.id: who.name for who in rolled if fight.initiative[who.id] >= 0}
    return quick | {FOES_TURN: "the foes"} | {who.id: who.name for who in (*rolled, *yet_to_roll(turn))}


def order_facts(turn: Turn) -> Facts:
    """For undo, which can only name a character with the campaign to hand."""
    fight, order = turn.campaign.one(Fight), _order(turn)
    return {
        "Turn": order.get(fight.acting, ""),
        "Initiative": [order[key] for key in fight.initiative if key in order],
        "Order": ", ".join(order.values()),
    }


def _order_lines(turn: Turn) -> list[str]:
    if not turn.game.part(Fights).initiative:
        return []
    acting, waiting = turn.campaign.one(Fight).acting, [who.name for who in yet_to_roll(turn)]
    order = " → ".join(bold(f"▶ {name}") if key == acting else name for key, name in _order(turn).items())
    return [order, f"Yet to roll: {listing(waiting)}." if waiting else ""]
