"""`/homebrew`: the table's own moves, such as a love letter."""

from collections.abc import Mapping

from bot.core import limits, names
from bot.core.card import Blank, Card, Form, Reply
from bot.core.prompt import Answer, Prompt
from bot.core.refusal import Refusal
from bot.core.text import clip, code, dotted, tidy
from bot.core.turn import Turn
from bot.games.stonetop.moves.explaining import explain_move
from bot.games.stonetop.moves.registry import as_move, printed_as
from bot.games.stonetop.state import MAX_HOMEBREW, MAX_OPTIONS, STAT_NAMES, STATS, Hero, Homebrew
from bot.games.stonetop.steading_state import STEADING_STATS

# The choices of the `stat` option.
ANY, NOTHING, NO_ROLL = "any", "nothing", "no roll"
ROLLED_WITH = (*STATS, ANY, NOTHING, *STEADING_STATS, NO_ROLL)

_OTHER_SPELLINGS = {
    **{full_name: stat for stat, full_name in STAT_NAMES.items()},
    "none": NOTHING,
    "0": NOTHING,
    "Defences": "Defenses",
}
_OUTCOME_LABELS = {"strong": "On a 10+", "weak": "On a 7-9", "miss": "On a 6-"}  # by the move's field
_LONGEST_FORM_TITLE = 45  # Discord's limit


def add(turn: Turn, typed: str, stat: str | None, xp: bool | None) -> Form:
    """Open the form for a move. If the campaign has a move of that name, the form starts with its text."""
    if not turn.is_gm:
        turn.any_character(Hero, None)  # Refuses somebody who has no character.
    name = tidy(typed, "A move's name")
    printed_move = printed_as(name)
    if printed_move:
        raise Refusal(f"{printed_move.name} is one of the book's moves. Give yours another name.")

    draft = HomebrewDraft(name=name, xp=xp, users=[turn.actor.id], slot=f"stonetop.homebrew:{turn.actor.id}")
    if stat is not None:
        draft.stat = read_stat(stat)
    draft.move_so_far(turn)  # Refuses before anything is opened, if the actor cannot write this move.
    return draft.open(turn).blank_form(turn, "written")


def remove(turn: Turn, name: str) -> Card:
    moves_by_name = {move.name: move for move in turn.campaign.all(Homebrew)}
    hint = ""
    if not moves_by_name:
        hint = f"{code('/homebrew add')} writes one."
    move = names.exactly(name, moves_by_name, "homebrew move", hint)
    _require_author_or_gm(turn, move)
    turn.campaign.remove(move)
    return Card(dotted("Homebrew removed", move.name), [f"{code('/move')} no longer knows it."])


def read_stat(typed: str) -> str:
    """Turn a typed stat into a move's `stat`, which the top of moves.toml explains."""
    typed = typed.strip().lstrip("+")
    other_spelling = names.in_full(typed, _OTHER_SPELLINGS)
    if other_spelling:
        choice = _OTHER_SPELLINGS[other_spelling]
    else:
        choice = names.choose(typed, ROLLED_WITH, "stat")

    if choice == NOTHING:
        return "none"
    if choice == NO_ROLL:
        return ""
    return choice


def _read_options(typed: str) -> list[str]:
    """The things to pick from, which are typed one to a line, with or without bullets."""
    options = []
    for line in typed.split("\n"):
        option = line.strip().lstrip("-*• ")
        if option:
            options.append(tidy(option, "An option", limits.NOTE))
    if len(options) > MAX_OPTIONS:
        raise Refusal(f"A move can have {MAX_OPTIONS} things to pick from.")
    return options


def _require_author_or_gm(turn: Turn, move: Homebrew) -> None:
    if move.author != turn.actor.id:
        turn.require_gm(f"change {move.name}, which somebody else wrote")


class HomebrewDraft(Prompt):
    """The options of `/homebrew add`, which are kept while its form is being filled in."""

    kind = "stonetop.homebrew_form"
    draft = True

    name: str
    stat: str | None = None  # None if the option was left out, and empty for a move with no roll
    xp: bool | None = None  # None if the option was left out

    @property
    def owned_by(self) -> int | None:
        return self.users[0]

    def move_so_far(self, turn: Turn) -> Homebrew:
        """The campaign's move of this name, or else a new move that is not in the campaign yet.

        Refuses if the actor may not change the move, or if the campaign has no room for a new move.
        """
        for move in turn.campaign.all(Homebrew):
            if names.same(move.name, self.name):
                _require_author_or_gm(turn, move)
                return move
        if len(turn.campaign.ids(Homebrew)) >= MAX_HOMEBREW:
            raise Refusal(f"A campaign can hold {MAX_HOMEBREW}. Make room with {code('/homebrew remove')}.")
        return Homebrew(name=self.name, author=turn.actor.id)

    def show(self, turn: Turn) -> Card:
        return Card(
            dotted("Homebrew", self.name),
            ["It is not written yet."],
            controls=[self.button("Write the move", "write"), self.button("Cancel", "cancel", "secondary")],
            private=True,
        )

    def blank_form(self, turn: Turn, action: str) -> Form:
        move = self.move_so_far(turn)
        blanks = [
            Blank("trigger", "Its trigger, or the letter", move.about, "When you…", required=True, long=True)
        ]
        may_roll = self.stat != ""
        if may_roll:
            hint = "Left empty, the GM says what happens"
            for outcome, label in _OUTCOME_LABELS.items():
                blanks.append(Blank(outcome, label, getattr(move, outcome), hint, long=True))
        options = "\n".join(move.options)
        blanks.append(Blank("options", "Anything to pick from, one to a line", options, long=True))
        return self.form(clip(self.name, _LONGEST_FORM_TITLE), action, blanks)

    def answer(self, turn: Turn, answer: Answer) -> Reply:
        if answer.action == "write":
            return self.blank_form(turn, "written")
        self.close(turn)
        if answer.action == "cancel":
            return Card(dotted("Homebrew", self.name), ["Nothing has changed."], private=True)
        return self._save_move(turn, answer.typed)

    def _save_move(self, turn: Turn, typed: Mapping[str, str]) -> Card:
        move = self.move_so_far(turn)
        is_new = not move.id

        move.about = tidy(typed["trigger"], "The trigger", limits.NOTE)
        for outcome in _OUTCOME_LABELS:
            if outcome in typed:
                setattr(move, outcome, " ".join(typed[outcome].split()))
        move.options = _read_options(typed.get("options", ""))
        if self.xp is not None:
            move.xp = self.xp
        if self.stat is not None:
            move.stat = self.stat
        elif is_new and (move.strong or move.weak or move.miss):
            move.stat = ANY
        turn.campaign.add(move)

        title = "Homebrew rewritten"
        if is_new:
            title = "Homebrew"
        return Card(
            dotted(title, move.name),
            explain_move(as_move(move)).split("\n"),
            hint=f"Anyone can make it with {code('/move')}. {code('/homebrew add')} opens it for changes.",
        )
