"""Pull Together, and the checklists that the move advances: plans and improvements.

A job is a step of such a checklist that is done by Pulling Together.
"""

import re
from collections.abc import Sequence

from bot.core.card import MENU_SIZE, Card, Control, Option, Reply
from bot.core.prompt import Answer
from bot.core.refusal import Refusal
from bot.core.text import bold, clip, code, dotted
from bot.core.turn import Turn
from bot.games.stonetop.checklists.checklist import LONGEST_OPTION_TEXT, Checklist
from bot.games.stonetop.checklists.steps import Step, Work, all_met
from bot.games.stonetop.content.books import MOVES
from bot.games.stonetop.move_options import MoveOptions
from bot.games.stonetop.moves.rolled_move import CostlyMove, Picked
from bot.games.stonetop.outcomes import Tier
from bot.games.stonetop.results import Result, in_lines
from bot.games.stonetop.state import Hero
from bot.games.stonetop.steading.stats import lose_fortunes
from bot.games.stonetop.steading.typed_work import PULL_TOGETHER, fill_in_work
from bot.games.stonetop.steading.work_costs import pay_for_work
from bot.games.stonetop.steading_state import HERD, Steading

WEAK_HIT_COSTS = {
    "fortunes": "Fortunes -1",
    "crude": "Crude work",
    "consequence": "A consequence",
    "requirement": "An extra requirement",
}
_REQUIREMENT_MET = "addressed"
_PUT_TOWARD = "toward"
_JOB_MENU = "job"
_MOST_LOSS_BUTTONS = 5
_LONGEST_JOB_NAME = 30  # characters, on a button


class Project(Checklist):
    """A checklist that belongs to the whole table. It may take years, so nobody is waiting on it."""

    example = "Find a site\nA mason OR a carpenter\nPull Together 2 times: a season and 1 Surplus"

    # How many Pull Togethers have been rolled. Each job's control has the count, and cannot pay twice.
    pulls: int = 0
    horses: bool = False  # the herd is put to work

    @property
    def optional(self) -> bool:
        return True

    def holds_a_choice(self, turn: Turn) -> bool:
        return False  # The checklist asks nothing, and its own command shows it again at any time.

    def read(self, typed: str) -> list[Step]:
        steps = super().read(typed)
        for step in steps:
            fill_in_work(step)
        return steps

    def jobs(self, turn: Turn) -> list[Step]:
        """The steps that Pulling Together can advance now."""
        return [step for step in self.steps if step.work and not step.ticked]

    def warnings_for(self, turn: Turn, job: Step) -> list[Result]:
        """Any reasons why it may be too soon for a job. The GM decides, so a warning stops nothing."""
        return []

    def _pull_control(self, jobs: list[Step]) -> Control:
        """The Pull Together button for the only job, or a menu of several jobs."""
        if len(jobs) == 1:
            return self.button("Pull Together", f"pull:{self.pulls}:{jobs[0].id}")
        options = []
        for job in jobs:
            options.append(
                Option(f"{self.pulls}:{job.id}", _short_name(job), clip(job.text, LONGEST_OPTION_TEXT))
            )
        return self.menu("Pull Together", _JOB_MENU, options)

    def buttons(self, turn: Turn) -> list[Control]:
        jobs = self.jobs(turn)
        if not jobs:
            return []
        buttons = [self._pull_control(jobs)]
        missed_jobs = [job for job in jobs if job.paid_misses]
        for job in missed_jobs[:_MOST_LOSS_BUTTONS]:
            label = "Work is lost"
            if len(jobs) > 1:
                label += f": {_short_name(job)}"
            buttons.append(self.button(label, f"lost:{self.pulls}:{job.id}", "secondary"))

        if turn.campaign.one(Steading).has(HERD):
            if self.horses:
                buttons.append(self.button("No horses", "on foot", "secondary"))
            else:
                buttons.append(self.button("Use the horses", "horses", "secondary"))
        return buttons

    def answer(self, turn: Turn, answer: Answer) -> Reply:
        if answer.action == _JOB_MENU and answer.values:
            _, _, step_id = answer.values[0].partition(":")
            return PullTogether.make_for_job(turn, self, self.require_step(step_id))
        match answer.action.split(":", 2):
            case ["horses"]:
                self.horses = True
            case ["on foot"]:
                self.horses = False
            case ["pull", _, step_id]:
                return PullTogether.make_for_job(turn, self, self.require_step(step_id))
            case ["lost", _, step_id]:
                turn.require_gm("say that the work must be paid for again")
                self.require_step(step_id).paid_misses = 0
            case _:
                return super().answer(turn, answer)
        return self.show(turn)

    def pay_for(self, turn: Turn, job: Step, follow_ups: list[Card]) -> list[Result]:
        """Take the cost of one try at a job. The try that follows a miss has been paid for already."""
        self.pulls += 1
        if job.paid_misses:
            job.paid_misses -= 1
            return [PaidForAlready()]
        with_horses = self.horses and turn.campaign.one(Steading).has(HERD)
        return pay_for_work(turn, job.work or Work(), follow_ups, with_horses=with_horses)


def _short_name(job: Step) -> str:
    """The start of a job's text, without “Pull Together”, to tell the job from the project's others."""
    text = PULL_TOGETHER.sub("", job.text).strip(" :,")
    first_clause = re.split("[:,]", text)[0]
    return clip(first_clause or job.text, _LONGEST_JOB_NAME)


class PaidForAlready(Result):
    kind = "work paid for already"

    def words(self, turn: Turn) -> str:
        return "The try that missed has paid for this try."


class JobCounted(Result):
    """A roll was counted toward a job, or its count was taken back."""

    kind = "job counted"

    project_name: str  # kept here, as a project is closed once it is finished
    is_counted: bool
    times_done: int
    times_needed: int
    is_project_met: bool

    def words(self, turn: Turn) -> str:
        if not self.is_counted:
            progress = "not done after all"
        elif self.times_done >= self.times_needed:
            progress = "this step is done"
        else:
            progress = f"{self.times_done}/{self.times_needed} done"
        line = f"{bold(self.project_name)}: {progress}"
        if self.is_project_met:
            return dotted(line, "every requirement is met")
        return line


class PullTogether(CostlyMove):
    kind = "stonetop.pull_together"

    # Both are empty until the roll is put toward a job.
    project: str = ""  # the project's id
    job: str = ""  # the step's id
    counted: bool = False  # the roll has advanced the job
    left_a_free_try: bool = False  # the roll is a miss that is counted in the job's `paid_misses`

    @classmethod
    def make_for_job(cls, turn: Turn, project: Project, job: Step) -> Card:
        """Pay and roll, for a press of a job's button. The project's checklist follows the roll's card."""
        roller = None
        own_heroes = turn.own(Hero)
        if own_heroes:
            roller = own_heroes[0]
        prompt = cls.throw(turn, roller, MOVES["Pull Together"], MoveOptions())
        prompt._put_toward(turn, project, job)
        card = prompt.begin(turn)
        if prompt.roll.tier is Tier.WEAK:  # After any other outcome, `settle` has shown the checklist.
            card.then.append(project.show_page_with(turn, job))
        return card

    def _put_toward(self, turn: Turn, project: Project, job: Step) -> None:
        self.project = project.id
        self.job = job.id
        self.roll.record(*project.pay_for(turn, job, self._follow_ups))
        self.roll.record(*project.warnings_for(turn, job))

    # Counting the work

    @property
    def _is_work_done(self) -> bool:
        """A weak hit counts once its cost is picked. An extra requirement must also be met."""
        if self.roll.tier is Tier.WEAK:
            return bool(self.taken) and self.taken[-1] != "requirement"
        return self.roll.tier is Tier.STRONG

    def _find_job(self, turn: Turn) -> tuple[Project, Step] | None:
        """The job that the roll is for, unless the project is closed or no longer has that step."""
        project = turn.campaign.find(Project, self.project)
        if project is None:
            return None
        job = project.find_step(self.job)
        if job is None:
            return None
        return project, job

    def settle(self, turn: Turn) -> Sequence[Result]:
        """Bring the job into line with the outcome, and show the checklist if the job has changed."""
        project_and_job = self._find_job(turn)
        if project_and_job is None:
            return []
        project, job = project_and_job
        job_before = job.model_copy()
        self._settle_free_try(job)
        results = self._count_the_work(turn, project, job)
        if job != job_before:
            self._follow_ups.append(project.show_page_with(turn, job))
        return results

    def _settle_free_try(self, job: Step) -> None:
        """A miss leaves the next try paid for. A miss that becomes a hit takes that try back."""
        is_a_miss = self.roll.tier is Tier.MISS
        if is_a_miss and not self.left_a_free_try:
            job.paid_misses += 1
        elif self.left_a_free_try and not is_a_miss:
            job.paid_misses -= 1
        self.left_a_free_try = is_a_miss

    def _has_been_superseded(self, turn: Turn) -> bool:
        """Whether the roll is a miss whose free try has since been taken, or lost."""
        project_and_job = self._find_job(turn)
        if project_and_job is None or not self.left_a_free_try:
            return False
        _, job = project_and_job
        return job.paid_misses == 0

    def can_change(self, turn: Turn) -> bool:
        """One payment does the work once, so a miss stays a miss after its second try."""
        return super().can_change(turn) and not self._has_been_superseded(turn)

    def why_settled(self, turn: Turn) -> str:
        if self._has_been_superseded(turn):
            return "That work has since been tried again, ticked off or lost, so this miss stands."
        return super().why_settled(turn)

    def _count_the_work(self, turn: Turn, project: Project, job: Step) -> list[Result]:
        """Advance the job if the work is now done, or take the advance back if the work no longer is."""
        if self.counted == self._is_work_done:
            return []
        self.counted = self._is_work_done
        if self.counted:
            job.advance(1)
        else:
            job.advance(-1)
        return [
            JobCounted(
                project_name=project.name,
                is_counted=self.counted,
                times_done=job.count,
                times_needed=job.times,
                is_project_met=all_met(project.current(turn)),
            )
        ]

    def guidance(self, turn: Turn) -> list[str]:
        lines = super().guidance(turn)
        project_and_job = self._find_job(turn)
        if project_and_job and not self.counted:  # Once the work counts, `JobCounted` names the project.
            project, job = project_and_job
            if len(project.jobs(turn)) > 1:
                lines.insert(0, dotted(bold(project.name), _short_name(job)))
            else:
                lines.insert(0, bold(project.name))
        return lines

    # The cost of a weak hit

    def options(self, turn: Turn) -> dict[str, str]:
        if self.taken == ["requirement"] and self._find_job(turn):
            return {_REQUIREMENT_MET: "Requirement met"}
        if self.roll.tier is Tier.WEAK:
            return self.open_picks(WEAK_HIT_COSTS, allowed=1)
        return {}

    def choose(self, turn: Turn, answer: Answer) -> Sequence[Result]:
        results: list[Result] = []
        if answer.action == "fortunes":
            results.append(lose_fortunes(turn, self._follow_ups))
        results += self.settle(turn)
        return results

    def describe_pick(self, turn: Turn, pick: Picked) -> list[str]:
        lines = in_lines(turn, pick.results)
        if pick.action == "fortunes":
            return lines
        if pick.action == _REQUIREMENT_MET:
            return ["The extra requirement is met.", *lines]
        return [f"{bold(WEAK_HIT_COSTS[pick.action])}: the GM says what.", *lines]

    # A roll that was made with `/move` can still be paid for and counted.

    def _open_jobs(self, turn: Turn) -> dict[str, tuple[Project, Step]]:
        """The jobs that the roll can be put toward, by the value of each job's option in the menu."""
        if self.project:
            return {}
        jobs = {}
        for project in turn.campaign.all(Project):
            for job in project.jobs(turn):
                jobs[f"{project.id}:{job.id}"] = (project, job)
        return jobs

    def menus(self, turn: Turn) -> list[Control]:
        options = []
        for value, (project, job) in self._open_jobs(turn).items():
            options.append(Option(value, project.name, clip(job.text, LONGEST_OPTION_TEXT)))
        if not options:
            return []
        return [self.menu("Put it toward", _PUT_TOWARD, options[:MENU_SIZE])]

    def answer_other(self, turn: Turn, answer: Answer) -> None:
        if answer.action != _PUT_TOWARD:
            super().answer_other(turn, answer)
            return
        open_jobs = self._open_jobs(turn)
        if answer.values[0] not in open_jobs:
            raise Refusal(f"That can no longer be chosen. See {code('/improvement show')}.")
        project, job = open_jobs[answer.values[0]]
        self._put_toward(turn, project, job)
        self.roll.record(*self.settle(turn))
