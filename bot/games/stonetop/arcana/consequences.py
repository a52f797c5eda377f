"""A major arcanum's consequences (Book I, p. 442): the player chooses which to mark, and it happens."""

from bot.core.card import Card, Control, Shortcut, Tone
from bot.core.prompt import Answer, Personal
from bot.core.refusal import Refusal
from bot.core.text import code, dotted
from bot.core.turn import Turn
from bot.games.stonetop import held_arcana
from bot.games.stonetop.arcana import finding, reading
from bot.games.stonetop.arcana import progress as rules
from bot.games.stonetop.arcana.card import arcanum_card, option_for
from bot.games.stonetop.content.arcanum import Consequence, arcanum_behind, consequence_effect_id
from bot.games.stonetop.content.entries import id_of
from bot.games.stonetop.effects import using
from bot.games.stonetop.effects.effect import ApplicableEffect, Situation
from bot.games.stonetop.effects.lookup import applicable_effects
from bot.games.stonetop.held_arcana import HeldArcanum
from bot.games.stonetop.results import Result, in_lines
from bot.games.stonetop.scenes import Owed
from bot.games.stonetop.state import Sheet


def open_consequences(held: HeldArcanum) -> list[Consequence]:
    """The consequences with a box left. One that follows another waits until the other is marked."""
    marked = held.progress.consequences
    options = []
    for consequence in held.arcanum.consequences:
        is_reached = not consequence.after or id_of(consequence.after) in marked
        if is_reached and marked.count(consequence.key) < consequence.boxes:
            options.append(consequence)
    return options


def owe(turn: Turn, held: HeldArcanum, follow_ups: list[Card]) -> Result:
    """Ask the bearer which consequence to mark. To choose, the bearer must be able to read the back."""
    if not open_consequences(held):
        return NoConsequenceLeft()
    held.progress.back_is_shown = True
    choice = ConsequenceChoice(characters=[held.bearer.id], item_id=held.item.id)
    follow_ups.append(choice.open(turn).show(turn))
    return ConsequenceOwed()


class ConsequenceOwed(Result):
    kind = "consequence owed"

    def words(self, turn: Turn) -> str:
        return "a consequence is owed"


class NoConsequenceLeft(Result):
    kind = "no consequence left"

    def words(self, turn: Turn) -> str:
        return "Every consequence is marked, so the table decides what comes of this (Book I, p. 442)."


def mark_consequence(
    turn: Turn, held: HeldArcanum, consequence: Consequence, follow_ups: list[Card]
) -> list[Result]:
    """The arcanum records the mark. What the consequence does to a person is recorded on that person."""
    moves_before = held_arcana.gained_moves(held.arcanum, held.progress)
    held.progress.consequences.append(consequence.key)
    stays_with_the_person = not consequence.on_arcanum and not consequence.passing
    if stays_with_the_person and consequence.id not in held.bearer.left_by_arcana:
        held.bearer.left_by_arcana.append(consequence.id)
    gained = rules.moves_gained_since(held, moves_before)
    return [*rules.carry_out_effect(turn, held, consequence_effect_id(consequence), follow_ups), *gained]


class ConsequenceChoice(Personal, Owed):
    """A consequence that somebody owes to an arcanum, and has still to choose."""

    kind = "stonetop.consequence"
    version = 1

    item_id: str

    def _held(self, turn: Turn) -> HeldArcanum:
        """The arcanum, with the character who owes a consequence as its bearer.

        That character suffers the consequence, even if somebody else has the arcanum by now.
        """
        debtor = turn.campaign.get(Sheet, self.character_id)
        return finding.get_by_item(turn, self.item_id)._replace(bearer=debtor)

    def obstacle(self, turn: Turn) -> str:
        obstacle = super().obstacle(turn)
        if obstacle:
            return obstacle
        held = finding.find_by_item(turn, self.item_id)
        if held is None:
            return "Nobody has that arcanum now."
        if not open_consequences(held):
            return NoConsequenceLeft().words(turn)
        return ""

    def _stand_ins(self, turn: Turn) -> dict[str, ApplicableEffect]:
        """What the bearer can pay in place of the consequence, such as Conduit of Power, by key."""
        held = self._held(turn)
        stand_ins = {}
        for applicable in applicable_effects(turn, ["consequence"], Situation(held.bearer)):
            its_arcanum = arcanum_behind(applicable.effect.source)
            is_for_this_arcanum = its_arcanum is None or its_arcanum.id == held.arcanum.id
            if is_for_this_arcanum and using.can_use(turn, applicable):
                stand_ins[applicable.effect.key] = applicable
        return stand_ins

    def show(self, turn: Turn) -> Card:
        held = self._held(turn)
        options = [option_for(consequence, consequence.key) for consequence in open_consequences(held)]
        controls: list[Control] = [self.menu("Which consequence?", "mark", options)]
        for key, applicable in self._stand_ins(turn).items():
            controls.append(self.button(applicable.label, key, "success"))
        controls.append(Shortcut("Read them", reading.READ, f"consequences:{held.item.id}:0"))
        return Card(
            dotted("Consequence", held.bearer.name),
            [f"{held.item.name} takes its price."],
            footer=self.dated("Owed until it is picked"),
            tone=Tone.MIXED,
            controls=controls,
        )

    def answer(self, turn: Turn, answer: Answer) -> Card:
        held = self._held(turn)
        if answer.action != "mark":
            return self._pay_instead(turn, self._stand_ins(turn)[answer.action])
        options = {consequence.key: consequence for consequence in open_consequences(held)}
        if not answer.values or answer.values[0] not in options:
            raise Refusal(f"That consequence is marked already. {code('/pending')} has those that are left.")
        consequence = options[answer.values[0]]

        self.close(turn)
        follow_ups: list[Card] = []
        results = mark_consequence(turn, held, consequence, follow_ups)
        present = finding.find_by_item(turn, self.item_id)  # A consequence can destroy its arcanum.
        if present and rules.has_something_to_press(present):
            follow_ups.append(arcanum_card(turn, present))
        return Card(
            dotted("Consequence", held.bearer.name),
            [consequence.about, *in_lines(turn, results)],
            outcome=consequence.name,
            footer=dotted(held.item.name, reading.source_line(held.arcanum)),
            tone=Tone.BAD,
            then=follow_ups,
        )

    def _pay_instead(self, turn: Turn, stand_in: ApplicableEffect) -> Card:
        self.close(turn)
        follow_ups: list[Card] = []
        paid = using.use(turn, stand_in, follow_ups)
        title = dotted("Consequence", stand_in.sheet.name)
        return Card(title, in_lines(turn, [paid]), outcome="No consequence", tone=Tone.GOOD, then=follow_ups)
