"""A new Seeker's minor arcana (Book I, p. 136).

The Seeker draws three arcana. The Seeker has mastered one, and has a second that is still locked. The third
is only a lead: the Seeker knows of that arcanum, but does not have it.
"""

from bot.core import limits
from bot.core.card import Card, Option, Row, Shortcut, Tone
from bot.core.prompt import Answer, Personal
from bot.core.refusal import Refusal
from bot.core.shortcuts import ID, NUMBER
from bot.core.text import bold, clip, code, dotted
from bot.core.turn import Turn
from bot.games.stonetop import held_arcana
from bot.games.stonetop.arcana import progress as rules
from bot.games.stonetop.arcana import reading
from bot.games.stonetop.arcana.card import LONGEST_OPTION
from bot.games.stonetop.arcana.commands import put_on_sheet
from bot.games.stonetop.arcana.corrections import fill_every_box
from bot.games.stonetop.characters.playbooks import starting_arcana
from bot.games.stonetop.content.arcanum import Arcanum, arcanum_ids, printed_arcanum
from bot.games.stonetop.results import in_lines
from bot.games.stonetop.state import Hero

READ_DRAWN = "read-drawn"
READ_DRAWN_ARGUMENT = f"{ID}:{NUMBER}:{NUMBER}"

_DRAWN = 3
# What the player is asked to tell the table. The last card shows this text as its hint.
_PROMPTS = (
    "Tell the table how you mastered the first, and where you found the second. Of your major arcanum, tell "
    "two things: where it came from, whom you took it from, who else is after it, or what you paid."
)


def start_draw(turn: Turn, hero_id: str) -> Card:
    """The Draw arcana button on a Seeker's sheet. A second press shows the same draw again."""
    hero = turn.controlled_character(Hero, turn.campaign.get(Hero, hero_id).name)
    if not starting_arcana.has_still_to_draw(hero):
        raise Refusal(f"{hero.name} has no arcana left to draw. See {code('/arcanum show')}.")
    for draw in turn.campaign.all(SeekersDraw):
        if draw.characters == [hero.id]:
            return draw.show(turn)
    return SeekersDraw(characters=[hero.id]).open(turn).show(turn)


class SeekersDraw(Personal):
    kind = "stonetop.seekers_draw"

    drawn: list[str] = []  # the ids of the three arcana; empty until they are drawn
    mastered: str = ""  # the id of the arcanum that the player has chosen as mastered

    def _hero(self, turn: Turn) -> Hero:
        return turn.campaign.get(Hero, self.character_id)

    def obstacle(self, turn: Turn) -> str:
        obstacle = super().obstacle(turn)
        if not obstacle and not starting_arcana.has_still_to_draw(self._hero(turn)):
            return "Those arcana have been chosen."
        return obstacle

    def show(self, turn: Turn) -> Card:
        card = Card(dotted("Minor arcana", self._hero(turn).name), private=True)
        card.logged = ["The Seeker's minor arcana are being chosen."]  # The history names none of them yet.
        if not self.drawn:
            card.lines.append("You draw three at random, and read both sides of each.")
            card.controls = [self.button("Draw three", "draw"), self.button("By hand", "hand", "secondary")]
            return card

        options = []
        for place, arcanum_id in enumerate(self.drawn):
            arcanum = printed_arcanum(arcanum_id)
            read_button = Shortcut("Read", READ_DRAWN, f"{self.id}:{place}:0")
            card.rows.append(Row(f"{bold(arcanum.name)}\n{arcanum.back.name}", [read_button]))
            if arcanum_id != self.mastered:
                options.append(Option(arcanum_id, arcanum.name, clip(arcanum.about, LONGEST_OPTION)))
        if self.mastered:
            card.lines.append(f"Mastered: {printed_arcanum(self.mastered).name}. The last is only a lead.")
            card.controls.append(self.menu("Which do you have, still locked?", "held", options))
        else:
            card.controls.append(self.menu("Which have you mastered?", "mastered", options))
        return card

    def answer(self, turn: Turn, answer: Answer) -> Card:
        verb = answer.action
        if verb == "hand":
            return self._leave_to_the_gm(turn)
        if verb == "draw":
            self._draw(turn)
            return self.show(turn)
        if not answer.values or answer.values[0] not in self.drawn:
            raise Refusal(f"That was not drawn. {code('/pending')} has the three that were.")
        if verb == "mastered":
            self.mastered = answer.values[0]
            return self.show(turn)
        return self._finish(turn, printed_arcanum(answer.values[0]))

    def _draw(self, turn: Turn) -> None:
        """The deck has every minor arcanum that nobody has, and that no other Seeker is choosing among."""
        taken = {held.arcanum.id for held in held_arcana.arcana_in_play(turn)}
        for draw in turn.campaign.all(SeekersDraw):
            taken.update(draw.drawn)
        deck = [arcanum_id for arcanum_id in arcanum_ids("minor") if arcanum_id not in taken]
        if len(deck) < _DRAWN:
            raise Refusal(f"Too few are left to draw. The GM can give any with {code('/arcanum give')}.")
        for _ in range(_DRAWN):
            self.drawn.append(deck.pop(turn.dice.roll(len(deck)) - 1))

    def _leave_to_the_gm(self, turn: Turn) -> Card:
        hero = self._hero(turn)
        self.close(turn)
        starting_arcana.note_drawn(hero)
        line = f"Not asked again. The GM gives whichever you have, with {code('/arcanum give')}."
        return Card(dotted("Minor arcana", hero.name), [line], private=True)

    def _finish(self, turn: Turn, still_locked: Arcanum) -> Card:
        hero = self._hero(turn)
        self.close(turn)
        starting_arcana.note_drawn(hero)

        follow_ups: list[Card] = []
        mastered = put_on_sheet(turn, hero, printed_arcanum(self.mastered), carry=False)
        fill_every_box(mastered)
        results = rules.unlock(turn, mastered, follow_ups)
        # The player has read both sides during the draw, so the back stays readable while it is locked.
        put_on_sheet(turn, hero, still_locked, carry=False).progress.back_is_shown = True
        [lead_id] = set(self.drawn) - {self.mastered, still_locked.id}
        lead = printed_arcanum(lead_id)
        lead_line = f"Only a lead: {bold(lead.name)}"
        notes_with_lead = f"{hero.notes}\nA lead: {lead.name}.".strip()
        if len(notes_with_lead) <= limits.NOTE:
            hero.notes = notes_with_lead
        else:
            lead_line += ". The sheet's notes have no room for it."

        lines = [
            f"Mastered: {bold(mastered.item.name)}",
            *in_lines(turn, results),
            f"Still locked: {bold(still_locked.name)}",
            lead_line,
        ]
        card = Card(dotted("Minor arcana", hero.name), lines, hint=_PROMPTS, tone=Tone.GOOD, then=follow_ups)
        card.controls.append(starting_arcana.list_button(hero))
        card.fresh = True  # The result is a new message, and the private card of the draw stays.
        return card


def read_drawn(turn: Turn, argument: str) -> Card:
    """The Read button beside a drawn arcanum.

    `argument` has the draw's id, the arcanum's place among the three, and a page's index.
    """
    draw_id, place, _page_index = argument.split(":")
    draw = turn.campaign.find(SeekersDraw, draw_id)
    if draw is None or not draw.is_for_actor(turn) or int(place) >= len(draw.drawn):
        raise Refusal(f"That draw is over, or is not yours. {code('/arcanum show')} has what is in play.")
    arcanum = printed_arcanum(draw.drawn[int(place)])
    return reading.both_sides(turn, arcanum, READ_DRAWN, argument)
