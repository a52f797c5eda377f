"""/clock: threats and progress, such as `Flood 3/6`."""

from collections.abc import Iterable

from pydantic import Field

from bot.common.list_pages import page_of
from bot.common.story.shelf import Shelf
from bot.core import limits
from bot.core.card import Card, Section, Shortcut, ShortcutMenu, Tone, options_of
from bot.core.documents import Facts, Named
from bot.core.events import FilledClock, ReopenedClock
from bot.core.refusal import Refusal
from bot.core.text import change, code, dotted
from bot.core.turn import Turn

_MOST_SEGMENTS_DRAWN = 12
_CLOCKS_ON_A_PAGE = 7


class Clock(Named):
    """A clock that everybody can see, and that the campaign's GMs and players can tick."""

    kind = "clock"

    size: int = Field(ge=1, le=limits.CLOCK_SIZE)  # in segments
    filled: int = Field(default=0, ge=0, le=limits.CLOCK_SIZE)

    @property
    def is_full(self) -> bool:
        """Whether every segment is filled."""
        return self.filled == self.size

    @property
    def face(self) -> str:
        """The segments, drawn as `●●○○`. Empty for a clock that is too long to draw."""
        if self.size > _MOST_SEGMENTS_DRAWN:
            return ""
        return ("●" * self.filled).ljust(self.size, "○")

    @property
    def line(self) -> str:
        """The clock as a card lists it: `Flood 2/4 ●●○○`."""
        return f"{self.name} {self.filled}/{self.size} {self.face}".strip()

    def facts(self, *, secrets: bool) -> Facts:
        return {"": f"{self.filled}/{self.size}"}


class SecretClock(Clock):
    """A clock that only GMs can see and tick."""

    kind = "clock.secret"
    secret = True


CLOCKS = Shelf("clock", Clock, SecretClock, limits.CLOCKS)


def require_possible_size(size: int) -> None:
    """Refuse a number of segments that no clock can have."""
    if not 1 <= size <= limits.CLOCK_SIZE:
        raise Refusal(f"A clock's {code('size')} runs from 1 to {limits.CLOCK_SIZE}.")


def add(turn: Turn, name: str, size: int, secret: bool | None) -> Card:
    """Start a clock. Naming a clock that exists changes that clock's size, or who sees the clock.

    `who_sees.add_clock` has tidied the name and checked the size.
    """
    turn.require_gm_or_player("start or change a clock")
    existing = CLOCKS.with_name(turn, name, secret)
    if existing:
        return _alter(turn, existing, size, secret)
    clock = CLOCKS.add(turn, bool(secret), name=name, size=size)
    return _card(clock, "New clock", [clock.line])


def tick(turn: Turn, typed: str, by: int) -> Card:
    """Fill segments of the named clock, or clear segments if `by` is negative."""
    turn.require_gm_or_player("tick a clock")
    if by == 0:
        raise Refusal(f"{code('by')} is how many segments to fill, such as 2, or -1 to take one back.")
    return _move(turn, CLOCKS.find(turn, typed), by)


def press(turn: Turn, argument: str) -> Card:
    """Answer a clock's Tick button, or the list's menu, by filling one segment.

    The control carries the number of filled segments that its card showed. A press is refused if that number
    has changed since, so two presses at once tick only once.
    """
    turn.require_gm_or_player("tick a clock")
    clock_id, _, shown_filled = argument.partition(":")
    if clock_id not in CLOCKS.visible(turn).values():
        raise Refusal(f"That clock is gone. {code('/clock show')} has those that are left.")
    clock = turn.campaign.get(Clock, clock_id)
    if str(clock.filled) != shown_filled:
        raise Refusal(
            f"{clock.name} is at {clock.filled}/{clock.size} now. {code('/clock tick')} moves it on."
        )
    return _move(turn, clock, 1)


def show(turn: Turn) -> Card:
    """List the public clocks. A GM also gets the secret clocks, on a secret card."""
    card = _list_card(turn, secret=False, page_index=0)
    if turn.is_gm and turn.campaign.ids(SecretClock):
        card.then.append(_list_card(turn, secret=True, page_index=0))
    return card


def turn_page(turn: Turn, argument: str) -> Card:
    """Previous or Next. `argument` is `public` or `secret`, a colon, and a page's index."""
    which, _, page_index = argument.partition(":")
    secret = which == "secret"
    if secret:
        turn.require_gm("see the secret clocks")
    return _list_card(turn, secret=secret, page_index=int(page_index))


def _list_card(turn: Turn, *, secret: bool, page_index: int) -> Card:
    """A page of the public clocks, or of the secret clocks, with a menu that ticks any of them."""
    listed = [clock for clock in turn.campaign.all(Clock) if clock.secret == secret]
    page = page_of(listed, page_index, _CLOCKS_ON_A_PAGE)
    if secret:
        card = Card(
            "Secret clocks", controls=page.buttons("clocks", "secret:"), tone=Tone.SECRET, secret=True
        )
    else:
        card = Card("Clocks", controls=page.buttons("clocks", "public:"))
    card.footer = page.position
    card.lines = [clock.line for clock in page.items]
    running = {tick_argument(clock): clock.name for clock in page.items if not clock.is_full}
    if running:
        card.controls.insert(0, ShortcutMenu("Tick a clock", "clock", options_of(running)))
    if not listed:
        card.lines.append(f"None is running. {code('/clock add')} starts one.")
    return card


def remove(turn: Turn, typed: str) -> Card:
    """Remove a clock, whose name must be typed in full."""
    turn.require_gm_or_player("remove a clock")
    clock = CLOCKS.find(turn, typed, exactly=True)
    turn.campaign.remove(clock)
    return Card(
        dotted("Clock removed", clock.name),
        [f"It stood at {clock.filled}/{clock.size}."],
        secret=clock.secret,
    )


def section(turn: Turn) -> Section:
    """The public clocks, as a section for the party's card."""
    return Section("Clocks", _public_lines(turn))


def suggested(turn: Turn, *_: object) -> Iterable[str]:
    """The names of the clocks that the actor may see, for autocomplete."""
    return CLOCKS.visible(turn)


def _public_lines(turn: Turn) -> list[str]:
    return [clock.line for clock in turn.campaign.all(Clock) if not clock.secret]


def _alter(turn: Turn, clock: Clock, size: int, secret: bool | None) -> Card:
    """Change an existing clock's size, or make the clock secret or public."""
    changes_secrecy = secret is not None and secret != clock.secret
    if size == clock.size and not changes_secrecy:
        raise Refusal(f"{clock.name} is at {clock.filled}/{size} already. {code('/clock tick')} moves it.")
    old_size = clock.size
    was_full = clock.is_full
    clock.size = size
    clock.filled = min(clock.filled, size)
    if not changes_secrecy:
        _note_if_filled_or_reopened(turn, clock, was_full=was_full)
        return _card(clock, "Clock", [clock.line, change("Size", old_size, size)])

    # Secret and public clocks are different classes, so a new document replaces the clock. The card does not
    # show the old size, which may have been a secret.
    turn.campaign.remove(clock)
    replacement = CLOCKS.add(turn, bool(secret), **clock.model_dump(exclude={"id"}))
    return _card(replacement, "Clock", [replacement.line])


def _move(turn: Turn, clock: Clock, by: int) -> Card:
    before = clock.filled
    clock.filled = max(0, min(before + by, clock.size))
    if clock.filled == before:
        other_sign = "A positive"
        if by > 0:
            other_sign = "A negative"
        raise Refusal(
            f"{clock.name} is at {before}/{clock.size}. {other_sign} {code('by')} moves it the other way."
        )
    _note_if_filled_or_reopened(turn, clock, was_full=before == clock.size)
    figures = f"{change(clock.name, before, clock.filled)}/{clock.size}"
    if clock.is_full:
        card = _card(clock, "Clock", [f"{figures} {clock.face}".strip()])
        card.outcome = "It is full"
    else:
        card = _card(clock, "Clock", [clock.face])
        card.outcome = figures
    return card


def _note_if_filled_or_reopened(turn: Turn, clock: Clock, *, was_full: bool) -> None:
    if clock.is_full and not was_full:
        turn.note(FilledClock(name=clock.name))
    elif was_full and not clock.is_full:
        turn.note(ReopenedClock(name=clock.name))


def _card(clock: Clock, heading: str, lines: list[str]) -> Card:
    card = Card(dotted(heading, clock.name), lines, secret=clock.secret)
    if clock.secret:
        card.tone = Tone.SECRET
    elif clock.is_full:
        card.tone = Tone.MIXED
    if not clock.is_full:
        card.controls.append(Shortcut("Tick", "clock", tick_argument(clock), in_place=True))
    return card


def tick_argument(clock: Clock) -> str:
    """What a control that runs `press` carries."""
    return f"{clock.id}:{clock.filled}"
