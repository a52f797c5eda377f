"""`/homebrew`: the table's own moves, such as an arcanum's or a love letter."""

from bot.core import limits, names
from bot.core.card import Blank, Card, Form, Reply
from bot.core.prompt import Answer, Prompt
from bot.core.refusal import Refusal
from bot.core.text import clip, code, dotted, tidy
from bot.core.turn import Turn
from bot.games.stonetop.moves.explaining import explain_move
from bot.games.stonetop.moves.registry import as_move, printed_as
from bot.games.stonetop.state import MAX_OPTIONS, STAT_NAMES, STATS, Hero, Homebrew
from bot.games.stonetop.steading_state import STEADING_STATS

MAX_HOMEBREW = 100
ANY, NOTHING, NO_ROLL = "any", "nothing", "no roll"
ROLLED_WITH = (*STATS, ANY, NOTHING, *STEADING_STATS, NO_ROLL)
_OUTCOMES = {"strong": "On a 10+", "weak": "On a 7-9", "miss": "On a 6-"}
_ALSO = {long: short for short, long in STAT_NAMES.items()} | {
    "none": NOTHING,
    "0": NOTHING,
    "Defences": "Defenses",
}


def _stat(typed: str) -> str:
    """As a move holds it."""
    typed = typed.strip().lstrip("+")
    word = (
        _ALSO[other] if (other := names.in_full(typed, _ALSO)) else names.choose(typed, ROLLED_WITH, "stat")
    )
    return {NOTHING: "none", NO_ROLL: ""}.get(word, word)


def _existing(turn: Turn, name: str) -> Homebrew | None:
    return next((one for one in turn.campaign.all(Homebrew) if names.same(one.name, name)), None)


def _require_author(turn: Turn, move: Homebrew) -> None:
    if move.author != turn.actor.id:
        turn.require_gm(f"change {move.name}, which somebody else wrote")


def add(turn: Turn, typed: str, stat: str | None, xp: bool | None) -> Form:
    """With a name that is there already, the form opens on what it says now."""
    if not turn.is_gm:
        turn.any_character(Hero, None)
    name = tidy(typed, "A move's name")
    if printed := printed_as(name):
        raise Refusal(f"{printed.name} is one of the book's moves. Give yours another name.")
    draft = Writing(name=name, stat=None if stat is None else _stat(stat), xp=xp, users=[turn.actor.id])
    draft.slot = f"stonetop.homebrew:{turn.actor.id}"
    draft.move_so_far(turn)
    return draft.open(turn).blank_form(turn, "written")


def remove(turn: Turn, name: str) -> Card:
    held = {one.name: one for one in turn.campaign.all(Homebrew)}
    move = names.exactly(name, held, "homebrew move", "" if held else f"{code('/homebrew add')} writes one.")
    _require_author(turn, move)
    turn.campaign.remove(move)
    return Card(dotted("Homebrew removed", move.name), [f"{code('/move')} no longer knows it."])


class Writing(Prompt):
    kind = "stonetop.homebrew_form"
    draft = True

    name: str
    stat: str | None = None
    xp: bool | None = None

    @property
    def owned_by(self) -> int | None:
        return self.users[0]

    def move_so_far(self, turn: Turn) -> Homebrew:
        """The one to rewrite, if the actor may; or else a new one, if there is room."""
        if move := _existing(turn, self.name):
            _require_author(turn, move)
            return move
        if len(turn.campaign.ids(Homebrew)) >= MAX_HOMEBREW:
            raise Refusal(f"A campaign can hold {MAX_HOMEBREW}. Make room with {code('/homebrew remove')}.")
        return Homebrew(name=self.name, author=turn.actor.id)

    def show(self, turn: Turn) -> Card:
        controls = [self.button("Write the move", "write"), self.button("Cancel", "cancel", "secondary")]
        return Card(
            dotted("Homebrew", self.name), ["It is not written yet."], controls=[*controls], private=True
        )

    def blank_form(self, turn: Turn, action: str) -> Form:
        move = self.move_so_far(turn)
        outcomes = [
            Blank(key, label, getattr(move, key), "Left empty, the GM says what happens", long=True)
            for key, label in _OUTCOMES.items()
        ]
        return self.form(
            clip(self.name, 45),
            action,
            [
                Blank("trigger", "Its trigger, or the letter", move.about, "When you…", True, True),
                *([] if self.stat == "" else outcomes),
                Blank("options", "Anything to pick from, one to a line", "\n".join(move.options), long=True),
            ],
        )

    def answer(self, turn: Turn, answer: Answer) -> Reply:
        if answer.action == "write":
            return self.blank_form(turn, "written")
        self.close(turn)
        if answer.action == "cancel":
            return Card(dotted("Homebrew", self.name), ["Nothing has changed."], private=True)
        move, typed = self.move_so_far(turn), answer.typed
        rewritten = bool(move.id)
        move.about = tidy(typed["trigger"], "The trigger", limits.NOTE)
        for key in _OUTCOMES.keys() & typed.keys():
            setattr(move, key, " ".join(typed[key].split()))
        listed = (line.strip().lstrip("-*• ") for line in typed.get("options", "").split("\n"))
        move.options = [tidy(line, "An option", limits.NOTE) for line in listed if line]
        if len(move.options) > MAX_OPTIONS:
            raise Refusal(f"A move can have {MAX_OPTIONS} things to pick from.")
        move.xp = move.xp if self.xp is None else self.xp
        if self.stat is not None:
            move.stat = self.stat
        elif not rewritten and (move.strong or move.weak or move.miss):
            move.stat = ANY
        turn.campaign.add(move)
        return Card(
            dotted("Homebrew rewritten" if rewritten else "Homebrew", move.name),
            explain_move(as_move(move)).split("\n"),
            footer="Anyone can make it with /move. Adding it again opens it for changes.",
        )
