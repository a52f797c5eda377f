"""Chart a Course: the GM's requirements and challenges, as a checklist."""

from bot.core.card import Card, Reply
from bot.core.documents import MAIN
from bot.core.events import Travelled
from bot.core.prompt import Answer
from bot.core.text import code, tidy
from bot.core.turn import Turn
from bot.games.stonetop.checklists.checklist import Checklist
from bot.games.stonetop.checklists.steps import all_met
from bot.games.stonetop.expedition import onward, road_lines
from bot.games.stonetop.members import party


def chart(turn: Turn, destination: str, steps: str | None = None) -> Card:
    """Open a course. A GM may give its `steps` at once, or write the steps later on the course's card."""
    course = Course(name=tidy(destination, "A destination"))
    return course.begin(turn, steps)


def show_courses(turn: Turn) -> Card:
    return Course.show_all(turn, f"No course is charted. Name a destination with {code('/course chart')}.")


class Course(Checklist):
    """A checklist whose name is the destination. The party arrives once every step is addressed."""

    kind = "stonetop.course"
    move = "Chart a Course"
    noun = "course"
    show_command = code("/course show")
    invitation = "Say how you mean to go. The GM lists what it takes, the risks and the time."
    example = "Bring warm clothes\nor The way is grueling\nFirst reach the ford\n> Find a guide"
    close_button_label = "Arrive"
    text_when_met = "All addressed: you reach {}."

    def show(self, turn: Turn) -> Card:
        card = super().show(turn)
        if self.steps and not all_met(self.steps):
            card.hint = "The GM brings these up one at a time, in any order, with surprises besides."

        everyone = party(turn, MAIN)
        is_still_at_home = bool(everyone) and road_lines.days_out(everyone) == 0
        if is_still_at_home:
            card.controls.insert(0, onward.set_out_menu(turn, MAIN))
            card.controls.append(onward.step_button(turn, MAIN, "Outfit", onward.OUTFIT))
        return card

    def answer(self, turn: Turn, answer: Answer) -> Reply:
        reply = super().answer(turn, answer)
        has_arrived = answer.action == "close" and all_met(self.steps)
        if has_arrived:
            turn.note(Travelled(group=MAIN, days=0, to=self.name))
        return reply
