"""Opposed saves: the lowest success wins."""

from dataclasses import dataclass, replace

from bot.core.card import Card, Tone
from bot.core.prompt import Answer
from bot.core.refusal import Refusal
from bot.core.text import bold, code
from bot.core.turn import Turn
from bot.games.winters_bones.saves import (
    NO_EDGE,
    Edge,
    Npc,
    Save,
    make_save,
    npc,
    read_save_name,
    require_banked,
    using_tool,
)
from bot.games.winters_bones.state.apart import apart_warning
from bot.games.winters_bones.state.mouse import Mouse
from bot.games.winters_bones.state.scenes import MouseOffer, scene_of

MOST_ROUNDS = 100  # even two ratings of 3 need this many rounds only once in a billion contests


@dataclass(frozen=True)
class Side:
    """One of the two contestants, and how the contestant rolls."""

    who: Mouse | Npc
    skill: str
    edge: Edge


def side(who: Mouse | Npc, skill: str, edge: Edge = NO_EDGE) -> Side:
    return Side(who, read_save_name(who, skill), edge)


def rival(turn: Turn, name: str, rating: int | None) -> Mouse | Npc:
    """Whoever is challenged: an NPC if a rating is given, and otherwise a mouse."""
    if rating is not None:
        return npc(turn, name, rating)
    try:
        return turn.character_in_play(Mouse, name, "mouse")
    except Refusal as refusal:
        raise Refusal(f"{refusal} For an NPC, give its {code('rating')}.") from refusal


def opposed(turn: Turn, mine: Side, theirs: Side) -> Card:
    """`mine` is the challenger's side. A challenged mouse that has a banked success is asked first."""
    if mine.who is theirs.who:
        raise Refusal(f"An opposed save takes two. Name someone other than {mine.who.name}.")
    if mine.edge.banked:
        require_banked(mine.who)
    if isinstance(mine.who, Mouse) and isinstance(theirs.who, Mouse) and theirs.who.banked:
        # A banked success is spent in place of rolling, and only the mouse's own player may spend it.
        challenge = Challenge(
            characters=[theirs.who.id],
            slot=f"challenge:{mine.who.id}:{theirs.who.id}",
            scene=scene_of(turn, theirs.who.group),
            challenger=mine.who.id,
            skill=mine.skill,
            edge=mine.edge,
            their_skill=theirs.skill,
            their_upper_hand=theirs.edge.upper_hand,
        )
        return challenge.open(turn).show(turn)
    return _contest(turn, mine, theirs)


def _contest(turn: Turn, first: Side, second: Side) -> Card:
    """The card shows the deciding round, and keeps any earlier rounds behind Details."""
    card = Card(f"Opposed save · {first.who.name} against {second.who.name}", tone=Tone.GOOD)
    if isinstance(second.who, Npc):
        card.lines.append(second.who.warning)
    elif isinstance(first.who, Mouse):
        card.lines.append(apart_warning(turn, first.who, second.who))

    spenders = [contestant for contestant in (first, second) if contestant.edge.banked]
    for spender in spenders:
        card.working.append(_save_line(spender, make_save(turn, spender.who, spender.skill, spender.edge)))
    if len(spenders) == 1:
        card.outcome = f"{spenders[0].who.name} wins"
        card.lines.append("A banked success beats any roll.")
        return card
    if spenders:
        card.lines.append("The banked successes cancel, so both roll.")

    first = _ready_to_roll(first)
    second = _ready_to_roll(second)
    for round_number in range(1, MOST_ROUNDS + 1):
        first_save = _roll_for(turn, first)
        second_save = _roll_for(turn, second)
        rolls = [_save_line(first, first_save), _save_line(second, second_save)]
        if _beats(first_save, second_save):
            card.outcome = f"{first.who.name} wins"
            card.lines.append(_why_it_wins(first_save, second_save))
        elif _beats(second_save, first_save):
            card.outcome = f"{second.who.name} wins"
            card.lines.append(_why_it_wins(second_save, first_save))
        else:
            card.details += [*rolls, _why_nobody_wins(round_number, first_save)]
            continue
        card.working += rolls
        if round_number > 1:
            card.footer = f"Decided in round {round_number}."
        return card

    card.outcome = "Neither gives way"
    card.lines.append(f"After {MOST_ROUNDS} rounds, the GM decides.")
    card.tone = Tone.MIXED
    return card


def _ready_to_roll(contestant: Side) -> Side:
    """A side with the edge that it has in every round. Any banked success was spent before the rounds."""
    edge = using_tool(contestant.who, contestant.skill, Edge(upper_hand=contestant.edge.upper_hand))
    return replace(contestant, edge=edge)


def _roll_for(turn: Turn, contestant: Side) -> Save:
    return make_save(turn, contestant.who, contestant.skill, contestant.edge)


def _beats(save: Save, other: Save) -> bool:
    if save.passed and other.passed:
        return save.kept < other.kept
    return save.passed


def _save_line(contestant: Side, save: Save) -> str:
    return f"{contestant.who.name}: {save.line}"


def _why_nobody_wins(round_number: int, either_save: Save) -> str:
    if either_save.passed:  # neither save won, so both passed with the same roll
        return f"Round {round_number} is a tie."
    return f"Both fail in round {round_number}."


def _why_it_wins(winning: Save, losing: Save) -> str:
    if losing.passed:
        return f"Both succeed, so the lower roll takes it: {winning.kept} against {losing.kept}."
    return "Only one succeeds, and a success beats a failure."


class Challenge(MouseOffer):
    """Asks a challenged mouse whether it spends its banked success."""

    kind = "winters-bones.challenge"
    lapsed = f"That challenge was made {{when}}. Make it again with {code('/opposed')}."

    challenger: str  # the id of the mouse that made the challenge, with this `skill` and `edge`
    skill: str
    edge: Edge
    their_skill: str  # the challenged mouse's skill
    their_upper_hand: bool

    @property
    def subjects(self) -> list[str]:
        return [self.challenger, *self.characters]

    def show(self, turn: Turn) -> Card:
        challenger = turn.campaign.get(Mouse, self.challenger)
        challenged = self.mouse(turn)
        lines = [f"{challenger.name}'s {self.skill} against {challenged.name}'s {self.their_skill}."]
        if self.edge.banked:
            lines.append(f"{challenger.name} means to spend a banked success.")
        lines.append(f"{challenged.name} has a banked success. Spend it?")
        return Card(
            f"Opposed save · {challenger.name} against {challenged.name}",
            lines,
            controls=[self.button("Spend it", "spend"), self.button("Keep it", "keep", "secondary")],
        )

    def answer(self, turn: Turn, answer: Answer) -> Card:
        self.close(turn)
        challenger = turn.campaign.get(Mouse, self.challenger)
        challenged = self.mouse(turn)
        spending = answer.action == "spend"
        if spending and not challenged.banked:
            raise Refusal(
                f"{challenged.name}'s banked success is spent already. {bold('Keep it')} rolls the save."
            )
        # The challenger, too, may have spent its banked success on something else in the meantime.
        challengers_edge = replace(self.edge, banked=self.edge.banked and challenger.banked)
        return _contest(
            turn,
            Side(challenger, self.skill, challengers_edge),
            Side(challenged, self.their_skill, Edge(upper_hand=self.their_upper_hand, banked=spending)),
        )
