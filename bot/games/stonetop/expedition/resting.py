"""Rest: carrying out a night that `night.py` has planned, and the card that tells of the night."""

from dataclasses import dataclass, field

from bot.core.card import Card, Tone
from bot.core.text import bold, faces
from bot.core.turn import Turn
from bot.games.stonetop.characters import counts
from bot.games.stonetop.characters.edges import hold
from bot.games.stonetop.effects import using
from bot.games.stonetop.effects.effect_used import EffectUsed
from bot.games.stonetop.expedition import comforts, meals, onward, road_lines
from bot.games.stonetop.expedition.hunting import offer_hunting
from bot.games.stonetop.expedition.night import AWAKE, HP, Healing, Night, healing_phrase
from bot.games.stonetop.gear.changes import PackChanged
from bot.games.stonetop.gear.pack_watch import PackWatch
from bot.games.stonetop.healing import healing_to_fill, is_unliving, regain_hp
from bot.games.stonetop.members import member_name
from bot.games.stonetop.results import OnSheet, Result, in_one_line
from bot.games.stonetop.scenes import Waiting
from bot.games.stonetop.state import Body, Hero, Sheet


@dataclass(frozen=True)
class HpGain:
    """One part of the HP that a sleeper regains."""

    cause: str
    amount: int
    sides: int = 0  # of the die, if the amount was rolled

    def words(self) -> str:
        if self.sides:
            return f"{self.cause} d{self.sides} {faces([self.amount])}"
        return f"{self.cause} +{self.amount}"


@dataclass(frozen=True)
class HealedSleeper:
    healing: Healing
    gains: list[HpGain]


@dataclass
class Camper:
    """What the night did for one sheet."""

    who: Sheet
    pack: PackChanged
    healed: list[HealedSleeper] = field(default_factory=list)
    cleared_debility: str = ""
    counters: list[Result] = field(default_factory=list)  # changed by the pick, or by playbook moves
    moves_used: list[Result] = field(default_factory=list)  # the playbook moves that changed those counters


# The rule


def rest(turn: Turn, night: Night) -> Card:
    packs = {who.id: PackWatch(turn, who) for who in night.everyone}
    waiting = Waiting(turn)
    meals.pass_day(turn, night.everyone, night.meal)
    meals.note_eaten(turn, night.meal.paid)
    for appetite in night.appetites:
        appetite.devour(turn)

    campers = {who.id: Camper(who, packs[who.id].change()) for who in night.everyone}
    for appetite in night.appetites:
        campers[appetite.eater.id].counters += appetite.feasts
    for camper in campers.values():
        _sleep(turn, night, camper)
    _hand_out_to_other_campers(campers)
    follow_ups: list[Card] = []
    for holder_id, comfort_used in comforts.use_all(turn, night.comforts, follow_ups):
        _note_move(campers[holder_id], comfort_used)

    card = _card(turn, night, list(campers.values()))
    card.lines.append(waiting.lapsed())
    card.controls = [
        onward.what_next_menu(turn, night.group),
        *offer_hunting(turn, night.group, days=1),
        onward.step_button(turn, night.group, "Forage", onward.FORAGE),
    ]
    card.then = follow_ups
    return card


def _sleep(turn: Turn, night: Night, camper: Camper) -> None:
    who = camper.who
    sleepers = night.sleepers(who)
    if sleepers and night.picks[who.id] != HP:
        _clear(turn, camper, night.picks[who.id])

    for body in sleepers:
        gains = _roll_gains(turn, night, who, body)
        if gains:
            hp = regain_hp(turn, who, body, _total(gains))
            camper.healed.append(HealedSleeper(Healing(member=member_name(body), hp=hp), gains))

    for move_used in using.at_moment(turn, who, "day", "camp"):
        _note_move(camper, move_used)
    if sleepers and night.peaceful:
        hold(turn, who, "advantage", "peaceful rest")


def _clear(turn: Turn, camper: Camper, name: str) -> None:
    """Clear a debility, or give back a counter that was spent in place of a debility."""
    who = camper.who
    if isinstance(who, Hero) and name in who.debilities:
        who.debilities.remove(name)
        camper.cleared_debility = name
    else:
        camper.counters += counts.shift(turn, who, name, by=1)


def _note_move(camper: Camper, move_used: Result) -> None:
    """The card's line says what a move changed. The move's name and its terms go in the details."""
    if isinstance(move_used, EffectUsed):
        camper.counters += move_used.results
        camper.moves_used.append(move_used)
    else:
        camper.counters.append(move_used)


def _hand_out_to_other_campers(campers: dict[str, Camper]) -> None:
    """Put what one camper's move did to another camper, as Quicksilver Dreams does, on the other's line."""
    for camper in campers.values():
        for result in list(camper.counters):
            if isinstance(result, OnSheet) and result.who in campers:
                camper.counters.remove(result)
                campers[result.who].counters += result.results


def _roll_gains(turn: Turn, night: Night, who: Sheet, body: Body) -> list[HpGain]:
    """The HP from the pick, a bedroll and the comforts. No further die is rolled once no HP is missing."""
    missing = healing_to_fill(who, body)
    if missing <= 0:
        return []

    gains = []
    if night.picks[who.id] == HP:
        gains.append(HpGain("sleep", night.hp_from_pick(who)))
    if night.gains_from_bedroll(who, body):
        gains.append(HpGain("bedroll", turn.dice.roll(6), sides=6))
    for cause, amount in night.healing.parts:
        if _total(gains) < missing:
            gains.append(HpGain(cause, amount))
    for cause, sides in night.healing.extra_dice:
        if _total(gains) < missing:
            gains.append(HpGain(cause, turn.dice.roll(sides), sides=sides))
    return gains


def _total(gains: list[HpGain]) -> int:
    return sum(gain.amount for gain in gains)


# The card


def _card(turn: Turn, night: Night, campers: list[Camper]) -> Card:
    title = road_lines.day_title("Make Camp", night.group, road_lines.days_out(night.everyone))
    card = Card(title, outcome="A night's rest", tone=Tone.GOOD, hint=road_lines.KEEP_COMPANY)
    if night.meal.hungry:
        card.outcome = "A hungry night"
        card.tone = Tone.MIXED
    elif night.peaceful:
        card.outcome = "A peaceful night"

    card.lines += _meal_lines(turn, night)
    changes = [(camper.who.name, _phrases(turn, night, camper)) for camper in campers]
    card.lines += road_lines.lines_by_person(changes)
    if night.peaceful and any(night.sleepers(who) for who in night.everyone):
        card.lines.append("All who rested have advantage on their next roll.")

    card.details = [night.fare.words(), *meals.who_feeds(night.everyone, night.meal)]
    for camper in campers:
        card.details += _working(turn, camper)
    card.details.append(meals.food_left(turn, night.group))
    return card


def _meal_lines(turn: Turn, night: Night) -> list[str]:
    fare = night.fare
    if fare.from_stash:
        return [fare.words()]
    mouths_fed = min(fare.mouths, meals.mouths_fed_by(fare.uses, fare.mess_kit))
    return [meals.eaten_line(mouths_fed, fare.uses), meals.days_of_food(turn, night.group)]


def _phrases(turn: Turn, night: Night, camper: Camper) -> list[str]:
    """What the card's line for one sheet says."""
    who = camper.who
    phrases = [healing_phrase(turn, [sleeper.healing for sleeper in camper.healed], "healed")]
    if camper.cleared_debility:
        phrases.append(f"no longer {camper.cleared_debility}")
    if who.id in night.meal.hungry:
        phrases.append(_hunger_phrase(who, night.meal.hungry[who.id]))
    elif night.picks[who.id] == AWAKE and not is_unliving(who):
        phrases.append("stayed awake")
    phrases += [counter.words(turn) for counter in camper.counters]
    phrases.append(road_lines.load_phrase(camper.pack))
    return phrases


def _hunger_phrase(who: Sheet, hungry_heads: int) -> str:
    phrase = "went hungry"
    if hungry_heads < who.heads:
        phrase = f"{hungry_heads} of {who.heads} {phrase}"
    if who.hunger > 1:
        phrase += f" for {who.hunger} days running"
    return phrase


def _working(turn: Turn, camper: Camper) -> list[str]:
    """A sheet's lines behind Details: where each sleeper's HP came from, and what left the pack."""
    name = bold(camper.who.name)
    lines = []
    for sleeper in camper.healed:
        gains = ", ".join(gain.words() for gain in sleeper.gains)
        lines.append(f"{name}: {sleeper.healing.words(turn)} ({gains})")
    other_changes = in_one_line(turn, [*camper.moves_used, camper.pack])
    if other_changes:
        lines.append(f"{name}: {other_changes}")
    return lines
