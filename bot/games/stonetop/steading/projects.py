"""Pull Together, and the checklists that it advances: plans, and improvements."""

import re

from bot.core.card import MENU_SIZE, Card, Control, Option, Reply
from bot.core.prompt import Answer
from bot.core.refusal import Refusal
from bot.core.text import bold, clip, code, dotted
from bot.core.turn import Turn
from bot.games.stonetop.checklists.checklist import Checklist
from bot.games.stonetop.checklists.steps import Step, Work, all_met
from bot.games.stonetop.content.books import MOVES
from bot.games.stonetop.move_options import MoveOptions
from bot.games.stonetop.moves.rolled_move import CostlyMove
from bot.games.stonetop.outcomes import Tier
from bot.games.stonetop.results import Result, worded
from bot.games.stonetop.state import Hero, half_of
from bot.games.stonetop.steading.stats import add_surplus, lose_fortunes
from bot.games.stonetop.steading_state import HERD, Steading

COSTS = {
    "fortunes": "Fortunes -1",
    "crude": "Crude work",
    "consequence": "A consequence",
    "requirement": "An extra requirement",
}
ADDRESSED = "addressed"
_JOBS_SHOWN = 5
_PULL = re.compile(r"\bpull(?:s|ing)? together\b", re.IGNORECASE)
_NUMBERS = {word: str(at) for at, word in enumerate(("one", "two", "three", "four", "five", "six"), 1)}
_SPELLED = _NUMBERS | {"twice": "2 times", "thrice": "3 times"}


def _with_work(step: Step) -> Step:
    """A typed step such as `Pull Together 2 times: a season, 1 Surplus and 1 Fortunes`."""
    lowered = re.sub(r"\ba(?= surplus(?! of))", "1", step.text.lower().replace("×", "x"))
    text = " ".join(_SPELLED.get(word, word) for word in re.split(r"([,;])|[\s:.()]+", lowered) if word)

    def amount(*patterns: str) -> int:
        """By the first pattern that fits."""
        found = (re.search(rf"\b{pattern}\b", text) for pattern in patterns)
        return next((int(one[1]) for one in found if one), 0)

    if _PULL.search(text):
        step.work = Work(
            surplus=amount(r"(\d{1,3}) surplus", r"surplus [-−]?(\d{1,3})"),
            fortunes=amount(r"(\d) fortunes?", r"fortunes? (?:by |[-−])?(\d)"),
        )
        # Work of several seasons is rolled once a season, but a cost is for each only if it says so.
        free = not (step.work.surplus or step.work.fortunes)
        each = free or re.search(r"\b(?:each|per|apiece|every)\b", text)
        seasons = amount(r"(\d\d?) seasons") if each else 0
        step.times = (
            amount(r"(\d\d?) times", r"together (?:, )?x ?(\d\d?)", r"together (?:, )?(\d\d?) ?x")
            or seasons
            or 1
        )
    return step


class Project(Checklist):
    """It is the whole table's, and may take years, so it is nobody's to wait for or to take with them."""

    example = "Find a site\nA mason OR a carpenter\nPull Together 2 times: a season and 1 Surplus"

    pulls: int = 0  # so far, so that a second press of one button does not pay again
    horses: bool = False  # the herd is put to work

    @property
    def optional(self) -> bool:
        return True

    def admit(self, turn: Turn) -> None:
        super().admit(turn)
        turn.needed_gm = False

    def read(self, typed: str) -> list[Step]:
        return [*map(_with_work, super().read(typed))]

    def jobs(self, turn: Turn) -> list[int]:
        """The steps that Pulling Together can advance now."""
        return [at for at, step in enumerate(self.steps) if step.work and not step.ticked]

    def caution(self, turn: Turn, step: Step) -> str:
        """Why it may be too soon for a step. That is the GM's to say."""
        return ""

    def buttons(self, turn: Turn) -> list[Control]:
        jobs = self.jobs(turn)[:_JOBS_SHOWN]
        buttons: list[Control] = [
            self.button(
                "Pull Together" + f": {_short(self.steps[at])}" * (len(jobs) > 1),
                f"pull:{self.pulls}:{self.mark_of(at)}",
            )
            for at in jobs
        ]
        if jobs and turn.campaign.one(Steading).has(HERD):
            label, action = ("No horses", "on foot") if self.horses else ("Use the horses", "horses")
            buttons.append(self.button(label, action, "secondary"))
        return buttons

    def answer(self, turn: Turn, answer: Answer) -> Reply:
        match answer.action.split(":", 2):
            case ["horses" | "on foot" as how]:
                self.horses = how == "horses"
                return self.show(turn)
            case ["pull", _, mark]:
                roll = PullTogether.throw(
                    turn, next(iter(turn.own(Hero)), None), MOVES["Pull Together"], MoveOptions()
                )
                roll.put_toward(turn, self, self.marked(mark))
                card = roll.begin(turn)
                card.then = card.then if roll.counted else [*card.then, self.show(turn)]
                return card
        return super().answer(turn, answer)

    def pay(self, turn: Turn, work: Work, then: list[Card]) -> list[str]:
        steading, surplus = turn.campaign.one(Steading), work.surplus
        if horses := self.horses and steading.has(HERD):  # an odd half is carried over to the next job
            halves = surplus - steading.half_paid
            surplus, steading.half_paid = half_of(halves), bool(halves % 2)
        if surplus > steading.surplus:
            raise Refusal(
                f"That work costs {surplus} Surplus, and {steading.name} has {steading.surplus}. "
                f"Buy some with {code('/trade item:Surplus')}, or wait for a better season."
            )
        self.pulls += 1
        return [
            dotted(
                add_surplus(steading, -surplus).words(turn) if work.surplus else "",
                *(lose_fortunes(turn, then).words(turn) for _ in range(work.fortunes)),
            ),
            f"{bold('Herd of Horses')}: half the time and cost"
            + (", with half a Surplus over for the next job." if steading.half_paid else ".")
            if horses
            else "",
        ]


def _short(step: Step) -> str:
    """What tells a job from the others."""
    return clip(re.split("[:,]", _PULL.sub("", step.text).strip(" :,"))[0], 30)


class PullTogether(CostlyMove):
    kind = "stonetop.pull_together"

    project: str = ""
    job: str = ""  # the words of its step
    counted: bool = False  # on that step

    def put_toward(self, turn: Turn, project: Project, step: Step) -> None:
        self.project, self.job = project.id, step.text
        self.roll.record(
            *worded([*project.pay(turn, step.work or Work(), self._follow_ups), project.caution(turn, step)])
        )

    @property
    def _done(self) -> bool:
        """An extra requirement holds the work up until it is addressed."""
        paid = bool(self.taken) and self.taken[-1] != "requirement"
        return self.roll.tier is Tier.STRONG or (self.roll.tier is Tier.WEAK and paid)

    def _step(self, turn: Turn) -> tuple[Project, Step] | None:
        project = turn.campaign.find(Project, self.project)
        alike = [step for step in project.steps if step.text == self.job] if project else []
        return (
            (project, min(alike, key=lambda step: step.ticked != self.counted)) if project and alike else None
        )

    def settle(self, turn: Turn) -> list[Result]:
        return worded(self._settle_in_words(turn))

    def _settle_in_words(self, turn: Turn) -> list[str]:
        if self._done == self.counted or not (found := self._step(turn)):
            return []
        (project, step), self.counted = found, self._done
        step.advance(1 if self.counted else -1)
        self._follow_ups.append(project.show(turn))
        left = "this step is done" if step.ticked else f"{step.count}/{step.times} done"
        met = "every requirement is met" if all_met(project.current(turn)) else ""
        return [dotted(f"{bold(project.name)}: {left if self.counted else 'not done after all'}", met)]

    def guidance(self, turn: Turn) -> list[str]:
        project = turn.campaign.find(Project, self.project)
        return [dotted(project.name, self.job) if project else "", *super().guidance(turn)]

    def options(self, turn: Turn) -> dict[str, str]:
        if self.taken == ["requirement"] and self._step(turn):
            return {ADDRESSED: "Requirement met"}
        return self.open_picks(COSTS, self.roll.tier is Tier.WEAK)

    def _open_jobs(self, turn: Turn) -> dict[str, tuple[Project, Step]]:
        return {
            f"{project.id}:{project.mark_of(at)}": (project, project.steps[at])
            for project in ([] if self.project else turn.campaign.all(Project))
            for at in project.jobs(turn)
        }

    def menus(self, turn: Turn) -> list[Control]:
        """A roll that was made with `/move` can still be paid for and counted."""
        jobs = [
            Option(value, project.name, clip(step.text, 100))
            for value, (project, step) in self._open_jobs(turn).items()
        ]
        return [self.menu("Put it toward", "toward", jobs[:MENU_SIZE])] if jobs else []

    def answer_other(self, turn: Turn, answer: Answer) -> None:
        if answer.action != "toward":
            super().answer_other(turn, answer)
            return
        if not (job := self._open_jobs(turn).get(answer.values[0])):
            raise Refusal(f"That can no longer be chosen. See {code('/improvement show')}.")
        self.put_toward(turn, *job)
        self.roll.record(*self.settle(turn))

    def choose(self, turn: Turn, answer: Answer) -> list[Result]:
        return worded(self._choose_in_words(turn, answer))

    def _choose_in_words(self, turn: Turn, answer: Answer) -> list[str]:
        if answer.action == "fortunes":
            line = lose_fortunes(turn, self._follow_ups).words(turn)
        elif answer.action == ADDRESSED:
            line = "The extra requirement is met."
        else:
            line = f"{bold(COSTS[answer.action])}: the GM says what."
        return [line, *self._settle_in_words(turn)]
