"""/clock: threats and progress, as `Flood 3/6`."""

from collections.abc import Iterable

from pydantic import Field

from bot.common.story.shelf import Shelf
from bot.core import limits
from bot.core.card import Card, Control, Section, Shortcut, Tone
from bot.core.documents import Facts, Named
from bot.core.events import FilledClock
from bot.core.refusal import Refusal
from bot.core.text import bold, change, code, dotted, tidy
from bot.core.turn import Turn

_MOST_DRAWN = 12  # segments; a longer clock has only its figure


class Clock(Named):
    kind = "clock"

    size: int = Field(ge=1, le=limits.CLOCK_SIZE)
    filled: int = Field(default=0, ge=0, le=limits.CLOCK_SIZE)

    @property
    def face(self) -> str:
        return "●" * self.filled + "○" * (self.size - self.filled) if self.size <= _MOST_DRAWN else ""

    @property
    def line(self) -> str:
        return f"{self.name} {self.filled}/{self.size} {self.face}".strip()

    def facts(self, *, secrets: bool) -> Facts:
        return {"": f"{self.filled}/{self.size}"}


class SecretClock(Clock):
    kind = "clock.secret"
    secret = True


CLOCKS = Shelf("clock", Clock, SecretClock, limits.CLOCKS)


def add(turn: Turn, typed: str, size: int, secret: bool | None) -> Card:
    """Naming a clock that exists changes its size, or who sees it."""
    typed, secret = CLOCKS.unlabelled(turn, typed, secret)
    name = tidy(typed, "A clock's name")
    if not 1 <= size <= limits.CLOCK_SIZE:
        raise Refusal(f"A clock's {code('size')} runs from 1 to {limits.CLOCK_SIZE}.")
    clock = CLOCKS.called(turn, name, secret)
    if clock is None:
        CLOCKS.require_no_slip(turn, name, secret)
        clock = CLOCKS.add(turn, bool(secret), name=name, size=size)
        return _card(clock, "New clock", clock.line)
    if size == clock.size and secret in (None, clock.secret):
        raise Refusal(f"{clock.name} is at {clock.filled}/{size} already. {code('/clock tick')} moves it.")
    resized = (
        change("Size", clock.size, size) if size != clock.size and secret in (None, clock.secret) else ""
    )
    clock.size, clock.filled = size, min(clock.filled, size)
    if secret not in (None, clock.secret):
        turn.campaign.remove(clock)
        clock = CLOCKS.add(turn, bool(secret), **clock.model_dump(exclude={"id"}))
    return _card(clock, "Clock", clock.line, resized)


def tick(turn: Turn, typed: str, by: int) -> Card:
    if not by:
        raise Refusal(f"{code('by')} is how many segments to fill, such as 2, or -1 to take one back.")
    return _move(turn, CLOCKS.find(turn, typed), by)


def press(turn: Turn, argument: str) -> Card:
    """Tick names the figure that it was made for, so that two people who press it at once tick once."""
    key, _, seen = argument.partition(":")
    if key not in CLOCKS.visible(turn).values():
        raise Refusal(f"That clock is gone. {code('/clock show')} has those that are left.")
    clock = turn.campaign.get(Clock, key)
    if str(clock.filled) != seen:
        raise Refusal(
            f"{clock.name} is at {clock.filled}/{clock.size} now. {code('/clock tick')} moves it on."
        )
    return _move(turn, clock, 1)


def show(turn: Turn) -> Card:
    hidden = [clock.line for clock in turn.campaign.all(SecretClock)] if turn.is_gm else []
    return Card(
        "Clocks",
        public_lines(turn) or [f"None is running. {code('/clock add')} starts one."],
        then=[Card("Secret clocks", hidden, tone=Tone.SECRET, secret=True)] if hidden else [],
    )


def remove(turn: Turn, typed: str) -> Card:
    clock = CLOCKS.find(turn, typed, exactly=True)
    turn.campaign.remove(clock)
    return Card(
        dotted("Clock removed", clock.name),
        [f"It stood at {clock.filled}/{clock.size}."],
        secret=clock.secret,
    )


def public_lines(turn: Turn) -> list[str]:
    return [clock.line for clock in turn.campaign.all(Clock) if not clock.secret]


def section(turn: Turn) -> Section:
    return Section("Clocks", public_lines(turn))


def suggested(turn: Turn, *_: object) -> Iterable[str]:
    return CLOCKS.visible(turn)


def _move(turn: Turn, clock: Clock, by: int) -> Card:
    before, clock.filled = clock.filled, max(0, min(clock.filled + by, clock.size))
    if clock.filled == before:
        way = "A negative" if by > 0 else "A positive"
        raise Refusal(f"{clock.name} is at {before}/{clock.size}. {way} {code('by')} moves it the other way.")
    full = clock.filled == clock.size
    if full:
        turn.note(FilledClock(name=clock.name))
    moved = f"{change(clock.name, before, clock.filled)}/{clock.size} {clock.face}".strip()
    return _card(clock, "Clock", moved, bold("It is full.") if full else "")


def _card(clock: Clock, act: str, *lines: str) -> Card:
    full = clock.filled == clock.size
    controls: list[Control] = (
        [] if full else [Shortcut("Tick", "clock", f"{clock.id}:{clock.filled}", in_place=True)]
    )
    tone = Tone.SECRET if clock.secret else Tone.MIXED if full else Tone.PLAIN
    return Card(dotted(act, clock.name), [*lines], tone=tone, controls=controls, secret=clock.secret)
