"""Chart a Course: the GM's requirements and challenges, as a checklist. A course can be secret."""

from dataclasses import replace

from bot.core import names
from bot.core.card import Card, Control, Reply, ShortcutMenu, Tone, options_of
from bot.core.documents import MAIN
from bot.core.events import Travelled
from bot.core.prompt import Answer
from bot.core.text import code, plural, tidy
from bot.core.turn import Turn
from bot.games.stonetop.checklists.checklist import CLOSE, Checklist
from bot.games.stonetop.checklists.steps import all_met
from bot.games.stonetop.expedition import onward, road_lines
from bot.games.stonetop.members import party

LIST_SECRET = "secret-courses"  # the name of the shortcut that runs `list_secret_courses`

_REVEAL = "reveal"  # the action of a secret course's button


def chart(turn: Turn, destination: str, steps: str | None = None, *, secret: bool = False) -> Card:
    """Open a course. A GM may give its `steps` at once, or write the steps later on the course's card."""
    name = tidy(destination, "A destination")
    if secret:
        turn.require_gm("chart a course in secret")
        return SecretCourse(name=name).begin(turn, steps)
    return Course(name=name).begin(turn, steps)


def show_courses(turn: Turn, *, secret: bool = False) -> Card:
    """The table's courses. A GM gets the secret courses instead by asking, or if the table has no course."""
    has_only_secret_courses = bool(turn.campaign.ids(SecretCourse)) and not turn.campaign.ids(Course)
    if secret or (turn.is_gm and has_only_secret_courses):
        return list_secret_courses(turn)
    return Course.show_all(turn, f"No course is charted. Name a destination with {code('/course chart')}.")


def list_secret_courses(turn: Turn, _argument: str = "") -> Card:
    turn.require_gm("see the secret courses")
    courses = turn.campaign.all(SecretCourse)
    card = Card("Secret courses", tone=Tone.SECRET, secret=True)
    if not courses:
        card.lines.append(f"There is none. {code('/course chart')} with {code('secret')} prepares one.")
        return card
    card.lines = [f"{course.name}: {plural(len(course.steps), 'step')}" for course in courses]
    names_by_first_page = {f"{course.id}:0": course.name for course in courses}
    card.controls = [ShortcutMenu("Open a course", "checklist", options_of(names_by_first_page))]
    return card


class CourseChecklist(Checklist):
    """A checklist whose name is the destination.

    Public and secret courses are separate subclasses, so that no search for the table's courses, and no count
    of them, can find a secret course.
    """

    move = "Chart a Course"
    example = "Bring warm clothes\nor The way is grueling\nFirst reach the ford\n> Find a guide"


class Course(CourseChecklist):
    """The party arrives once every step is addressed."""

    kind = "stonetop.course"
    noun = "course"
    show_command = code("/course show")
    invitation = "Say how you mean to go. The GM lists what it takes, the risks and the time."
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
        has_arrived = answer.action == CLOSE and all_met(self.steps)
        if has_arrived:
            turn.note(Travelled(group=MAIN, days=0, to=self.name))
        return reply


class SecretCourse(CourseChecklist):
    """A course that only GMs know of, until a GM reveals it."""

    kind = "stonetop.course.secret"
    secret = True
    noun = "secret course"
    show_command = f"{code('/course show')} with {code('secret')}"
    invitation = "List what the way takes, the risks and the time."
    close_button_label = "Close"
    text_when_met = "All addressed: the party can reach {}."

    def is_for_actor(self, turn: Turn) -> bool:
        return turn.is_gm

    def holds_a_choice(self, turn: Turn) -> bool:
        return False  # Nobody is waiting on what the GM has prepared.

    def footer(self) -> str:
        return "Only GMs see this course."

    def buttons(self, turn: Turn) -> list[Control]:
        return [self.button("Reveal", _REVEAL, "danger")]

    def show(self, turn: Turn) -> Card:
        return _made_secret(super().show(turn))

    def answer(self, turn: Turn, answer: Answer) -> Reply:
        if answer.action == _REVEAL:
            return self._reveal(turn)
        reply = super().answer(turn, answer)
        if isinstance(reply, Card):
            return _made_secret(reply)
        return reply

    def _reveal(self, turn: Turn) -> Card:
        """Hand the list, with its ticks, to the table."""
        self.close(turn)
        awaited = self._course_awaiting_this_list(turn)
        if awaited:
            awaited.steps = self.steps
            card = awaited.show(turn)
        else:
            card = Course(name=self.name, steps=self.steps).begin(turn)
        card.logged = card.record()  # The players' history has none of these lines yet.
        return card

    def _course_awaiting_this_list(self, turn: Turn) -> Course | None:
        """A course that the table has charted to the same destination, and that still has no list."""
        for course in turn.campaign.all(Course):
            if not course.steps and names.fold(course.name) == names.fold(self.name):
                return course
        return None


def _made_secret(card: Card) -> Card:
    return replace(card, secret=True, tone=Tone.SECRET)
