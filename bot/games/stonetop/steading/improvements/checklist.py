"""An improvement that is under way: its requirements, and Finish."""

from bot.common.text_pages import height_of
from bot.core.card import Blank, Card, Control, Form, Reply, Tone
from bot.core.prompt import Answer
from bot.core.text import bold, clip, code, dotted, listing
from bot.core.turn import Turn
from bot.games.stonetop.checklists.checklist import LIST_FORM, PAGE_HEIGHT
from bot.games.stonetop.checklists.steps import Step, all_met, progress, step_lines
from bot.games.stonetop.content.improvement import improvement_of, improvements
from bot.games.stonetop.results import Result, in_lines
from bot.games.stonetop.steading.improvements import building, own
from bot.games.stonetop.steading.projects import Project
from bot.games.stonetop.steading_state import HERD, HOUSING, MILITIA, TACTICS, Built, Steading

OTHERS_FOR_A_TOWN = 4  # improvements that Township needs, besides those that it names
CARD_HEIGHT = 20  # lines on a phone, for a card that has one row of buttons
_LONGEST_FORM_TITLE = 45  # characters that Discord allows
_FINISH = "finish"

# The keys of some steps in improvements.toml
_ON_THE_FIELDS = "fields"
_FOUR_OTHERS = "four-others"
_CAVALRY = "Cavalry"


def summary_lines(built: Built) -> list[str]:
    """What an improvement does once it stands."""
    return [*improvement_of(built).about.split("\n"), own.as_typed(built.effects)]


def add_summary(card: Card, built: Built) -> None:
    """Add what an improvement does to a card's lines, or to its details if the lines would be too many."""
    summary = summary_lines(built)
    if height_of([*card.lines, *summary]) <= CARD_HEIGHT:
        card.lines += summary
    else:
        card.details = summary


def reward_line(built: Built) -> str:
    reward = improvement_of(built).reward
    if not reward:
        return ""
    return f"{bold('On finishing:')} {own.as_typed(reward)}"


def starting_steps(built: Built, steading: Steading) -> list[Step]:
    """The steps of a new checklist. The GM's own improvement has none until the GM writes its list."""
    if built.own:
        return []
    steps = [step.model_copy(deep=True) for step in improvements()[built.id].steps]
    if built.id == MILITIA and steading.has(MILITIA):
        return _steps_for_another_tactic(steps, steading)
    return steps


def _steps_for_another_tactic(steps: list[Step], steading: Steading) -> list[Step]:
    """A militia that stands has its veteran already, and need not learn a tactic twice."""
    veteran, heading, *tactics = steps
    veteran.ticked = True
    heading.text = "Another tactic. Each is a Pull Together: a season and 1 Surplus"
    unlearned = [step for step in tactics if step.key not in steading.tactics]
    return [veteran, heading, *unlearned]


def with_automatic_ticks(steps: list[Step], steading: Steading) -> list[Step]:
    """The steps, with a ticked copy in place of each step that asks for improvements that now stand."""
    # A step that asks for one of the book's improvements has that improvement's id as its key.
    met_keys = {built.id for built in steading.improvements if not built.own}
    if _count_others_for_a_town(steading, met_keys) >= OTHERS_FOR_A_TOWN:
        met_keys.add(_FOUR_OTHERS)

    current = []
    for step in steps:
        if step.key in met_keys:
            current.append(step.model_copy(update={"ticked": True}))
        else:
            current.append(step)
    return current


def _count_others_for_a_town(steading: Steading, standing_ids: set[str]) -> int:
    """How many improvements stand, besides the housing and the water supply that Township asks for."""
    count = len(steading.improvements)
    if HOUSING in standing_ids:
        count -= 1
    if "raincatching" in standing_ids or "harnessing-the-stream" in standing_ids:
        count -= 1
    return count


class OutOfOrder(Result):
    kind = "work out of order"

    def words(self, turn: Turn) -> str:
        return "Its steps go in order and an earlier one is open, so this is the GM's call."


class ImprovementChecklist(Project):
    kind = "stonetop.improvement"
    most_open = 25
    move = "Improvement"
    noun = "improvement"
    show_command = code("/improvement show")
    invitation = "The GM lists what it takes, its reward and what it does."
    close_button_label = "Finish"
    text_when_met = "Every requirement is met."

    terms: Built  # the improvement, as it will stand

    def obstacle(self, turn: Turn) -> str:
        """Only the militia can be worked on while it stands, for another tactic."""
        if self.terms.id != MILITIA and turn.campaign.one(Steading).has(self.terms.id):
            return f"{self.name} stands already. See {code('/improvement show')}."
        return ""

    def current(self, turn: Turn) -> list[Step]:
        return with_automatic_ticks(self.steps, turn.campaign.one(Steading))

    def is_untouched(self, turn: Turn) -> bool:
        """The book's improvements open with their lists written, so those lists must be as they opened."""
        if self.pulls or self.terms != Built(name=self.terms.name, own=self.terms.own):
            return False
        as_opened = starting_steps(self.terms, turn.campaign.one(Steading))
        return _texts_and_counts(self.steps) == _texts_and_counts(as_opened)

    def jobs(self, turn: Turn) -> list[Step]:
        jobs = super().jobs(turn)
        if turn.campaign.one(Steading).has(HERD):
            return jobs
        return [job for job in jobs if job.key != _CAVALRY]  # the militia cannot drill that without horses

    def warnings_for(self, turn: Turn, job: Step) -> list[Result]:
        if not improvement_of(self.terms).in_order:
            return []
        # A nested job is part of the outermost step above it, so only what precedes that step is earlier.
        position = self.steps.index(job)
        while self.steps[position].depth > 0:
            position -= 1
        earlier_steps = self.current(turn)[:position]
        if earlier_steps and not all_met(earlier_steps):
            return [OutOfOrder()]
        return []

    # The card

    def describe_progress(self, turn: Turn) -> str:
        """A few words for the list of all improvements."""
        steps = self.current(turn)
        if not steps:
            return "waiting for the GM's list"
        if all_met(steps):
            return "ready to Finish"
        met, total = progress(steps)
        return f"{met} of {total} requirements met"

    @property
    def _has_room_for_summary(self) -> bool:
        return height_of([*summary_lines(self.terms), *step_lines(self.steps)]) <= PAGE_HEIGHT

    def introduction(self) -> list[str]:
        if self._has_room_for_summary:
            return [*summary_lines(self.terms), reward_line(self.terms)]
        return [reward_line(self.terms)]

    def details(self) -> list[str]:
        if self._has_room_for_summary:
            return []
        return summary_lines(self.terms)

    def footer(self) -> str:
        if improvement_of(self.terms).in_order:
            return "Take the steps in order."
        return ""

    def ending_button(self) -> Control:
        return self.button(self.close_button_label, _FINISH, "success")

    def blank_form(self, turn: Turn, action: str) -> Form:
        terms = self.terms
        blanks = [self.steps_blank()]
        if terms.own:
            blanks += [
                Blank("summary", "What it is, and does", terms.about, long=True),
                Blank("reward", "Its reward", own.as_typed(terms.reward), own.REWARD_EXAMPLE),
                Blank("effects", "Its lasting effects", own.as_typed(terms.effects), own.EFFECTS_EXAMPLE),
            ]
        return self.form(clip(self.name, _LONGEST_FORM_TITLE), action, blanks)

    # Answering

    def answer(self, turn: Turn, answer: Answer) -> Reply:
        if answer.action == _FINISH:
            return self._finish(turn)
        if answer.action == LIST_FORM and self.terms.own:
            typed = answer.typed
            own.TypedTerms(typed.get("summary"), typed.get("reward"), typed.get("effects")).put_on(self.terms)
        return super().answer(turn, answer)

    def _finish(self, turn: Turn) -> Card:
        steading = turn.campaign.one(Steading)
        ticked_keys = [step.key for step in self.steps if step.ticked]
        self.close(turn)

        lines = []
        if not steading.has(self.terms.id):  # the militia stands already when it finishes another tactic
            lines += in_lines(turn, building.finish(turn, self.terms))
            lines += in_lines(turn, building.warn_of_figures_set_by_hand(steading, self.terms))
        if improvement_of(self.terms).on_the_map:
            lines.append("Draw it on your map.")
        if _ON_THE_FIELDS in ticked_keys:
            steading.built_on_fields = True
        if self.terms.id == MILITIA:
            lines += _learn_tactics(turn, ticked_keys)
        card = Card(dotted("Finished", self.name), lines, tone=Tone.GOOD)
        add_summary(card, self.terms)
        return card


def _texts_and_counts(steps: list[Step]) -> list[tuple[str, int]]:
    return [(step.text, step.count) for step in steps]


def _learn_tactics(turn: Turn, ticked_keys: list[str]) -> list[str]:
    """Teach the militia each tactic whose step is ticked. Returns lines for the finished card."""
    steading = turn.campaign.one(Steading)
    tactics = [tactic for tactic in TACTICS if tactic in steading.tactics or tactic in ticked_keys]
    return [
        *in_lines(turn, building.set_tactics(steading, tactics)),
        f"Trained in {listing(tactics) or 'nothing yet'}.",
        f"To drill another tactic, {code('/improvement start')} it again.",
    ]
