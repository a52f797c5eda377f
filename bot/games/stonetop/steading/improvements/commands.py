"""`/improvement`: start one, look at them, record one that stands already, or lose one."""

from bot.core import names
from bot.core.card import Card, Section, Tone
from bot.core.refusal import Refusal
from bot.core.text import bold, code, dotted, listing, tidy
from bot.core.turn import Turn
from bot.games.stonetop.checklists.steps import step_lines
from bot.games.stonetop.content.improvement import improvements
from bot.games.stonetop.steading.improvements import building
from bot.games.stonetop.steading.improvements.checklist import (
    UnderWay,
    as_they_stand,
    reward_line,
    steps_for,
    summary,
)
from bot.games.stonetop.steading.improvements.own import Terms
from bot.games.stonetop.steading_state import HOUSING, MILITIA, MILL, TACTICS, Built, Steading

_SLIP = 80  # how like a known name, out of 100, a new one must be to count as a typing slip
_TO_SAY = {
    HOUSING: f"If it stands on the fields, say so with {code('/steading set field:built on the fields')}.",
    MILITIA: f"Name its tactics with {code('/steading set field:tactics')}.",
}


def known(turn: Turn) -> dict[str, Built]:
    """By name: those under way, those that stand, and the rest of the book's."""
    held = [*(one.terms for one in turn.campaign.all(UnderWay)), *turn.campaign.one(Steading).improvements]
    found = {one.name: one for one in held}
    return found | {
        one.name: Built(name=one.name) for one in improvements().values() if one.name not in found
    }


def _under_way(turn: Turn, built: Built) -> UnderWay | None:
    return next((one for one in turn.campaign.all(UnderWay) if one.name == built.name), None)


def _meant(turn: Turn, typed: str, *, described: bool) -> Built:
    """One that is known, or a new one of the GM's own. Describing it says that a near name is no slip."""
    name, listed = tidy(typed, "An improvement's name"), known(turn)
    if whole := names.in_full(name, listed):
        return listed[whole]
    if not described and (names.matches(name, listed) or names.near(name, listed, _SLIP)):
        return names.resolve(name, listed, "improvement", f"For one of your own, give its {code('summary')}.")
    return Built(name=name, own=True)


def _describe(turn: Turn, built: Built, terms: Terms) -> Built:
    if terms and not built.own:
        raise Refusal(f"{built.name} is the book's, and has its own terms. Give yours another name.")
    if terms:
        turn.require_gm("say what an improvement does")
    return terms.put_on(built.model_copy(deep=True))


def start(turn: Turn, name: str, steps: str | None, terms: Terms) -> Card:
    steading = turn.campaign.one(Steading)
    built = _describe(turn, _meant(turn, name, described=bool(terms or steps)), terms)
    if under_way := _under_way(turn, built):
        under_way.terms = built
        if steps is not None:
            under_way.write(turn, steps)
        return under_way.show(turn)
    more_to_drill = built.id == MILITIA and len(steading.tactics) < len(TACTICS)
    if steading.built(built.id) and not more_to_drill:
        raise Refusal(f"{built.name} stands already. A GM strikes it off with {code('/improvement remove')}.")
    return UnderWay(name=built.name, terms=built, steps=steps_for(built, steading)).begin(turn, steps)


def add(turn: Turn, name: str, terms: Terms) -> Card:
    turn.require_gm("record an improvement")
    steading = turn.campaign.one(Steading)
    built = _describe(turn, _meant(turn, name, described=bool(terms)), terms)
    if standing := steading.built(built.id):
        if not terms:
            raise Refusal(f"{built.name} is recorded already. See {code('/improvement show')}.")
        lines = building.revise(steading, standing, built)
    else:
        lines = building.record(steading, built, kept_by_hand=True)
    if under_way := _under_way(turn, built):
        under_way.close(turn)
        lines.append("Its checklist is closed.")
    return Card(
        dotted("Recorded", built.name),
        [*summary(built), *lines, _TO_SAY.get(built.id, "")],
        footer="It is recorded as built already, so there is no reward.",
    )


def remove(turn: Turn, name: str) -> Card:
    turn.require_gm("strike off an improvement")
    steading = turn.campaign.one(Steading)
    built = names.exactly(name, removable(turn), "improvement", f"See {code('/improvement show')}.")
    lines = ["Its effects end.", *building.lose(turn, built)] if built in steading.improvements else []
    if under_way := _under_way(turn, built):
        under_way.close(turn)
        lines.append("The work on it is abandoned.")
    if built.id == MILL and steading.mill:
        steading.mill = False
        lines.append(f"Supplies lose its extra use. {code('/steading set')} changes the harvest yield.")
    return Card(dotted("Lost", built.name), lines, tone=Tone.BAD)


def removable(turn: Turn) -> dict[str, Built]:
    steading = turn.campaign.one(Steading)
    return {
        name: one
        for name, one in known(turn).items()
        if steading.built(one.id) or _under_way(turn, one) or (one.id == MILL and steading.mill)
    }


def show(turn: Turn, name: str | None) -> Card:
    if name is None:
        return _overview(turn)
    steading, built = turn.campaign.one(Steading), names.resolve(name, known(turn), "improvement")
    if under_way := _under_way(turn, built):
        return under_way.show(turn)
    if steading.built(built.id):
        trained = (
            f"Trained in {listing(steading.tactics)}." if built.id == MILITIA and steading.tactics else ""
        )
        return Card(dotted("Improvement", built.name, "built"), [*summary(built), trained], tone=Tone.GOOD)
    return Card(
        dotted("Improvement", built.name),
        [
            *summary(built),
            reward_line(built),
            *step_lines(as_they_stand(steps_for(built, steading), steading)),
        ],
        footer="Not begun. /improvement start opens its checklist.",
    )


def _overview(turn: Turn) -> Card:
    steading, under_way = turn.campaign.one(Steading), turn.campaign.all(UnderWay)
    taken = [one.name for one in steading.improvements] + [one.name for one in under_way]
    return Card(
        dotted("Improvements", steading.name),
        sections=[
            Section("Built", [", ".join(one.name for one in steading.improvements)]),
            Section("Under way", [f"{bold(one.name)}: {one.standing(turn)}" for one in under_way]),
            Section("Not begun", [", ".join(name for name in known(turn) if name not in taken)]),
        ],
        footer="Name one to see what it takes and gives, or its checklist.",
    )
