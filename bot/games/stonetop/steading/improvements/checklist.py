"""An improvement that is under way: its requirements, and Finish."""

from bot.core.card import Blank, Card, Control, Form, Reply, Tone
from bot.core.prompt import Answer
from bot.core.text import bold, clip, code, dotted, listing
from bot.core.turn import Turn
from bot.games.stonetop.checklists.steps import Step, all_met, progress
from bot.games.stonetop.content.improvement import improvement_of, improvements
from bot.games.stonetop.steading.improvements import building, own
from bot.games.stonetop.steading.projects import Project
from bot.games.stonetop.steading_state import HERD, HOUSING, MILITIA, TACTICS, Built, Steading

OTHERS_FOR_A_TOWN = 4


def summary(built: Built) -> list[str]:
    """What it does once it stands."""
    return [*improvement_of(built).about.split("\n"), own.written(built.effects)]


def reward_line(built: Built) -> str:
    reward = improvement_of(built).reward
    return f"{bold('On finishing:')} {own.written(reward)}" if reward else ""


def as_they_stand(steps: list[Step], steading: Steading) -> list[Step]:
    """A step that asks for other improvements ticks itself."""
    met = {built.id for built in steading.improvements if not built.own}
    named = HOUSING in met, bool(met & {"raincatching", "harnessing-the-stream"})
    if len(steading.improvements) - sum(named) >= OTHERS_FOR_A_TOWN:
        met.add("four-others")
    return [step.model_copy(update={"ticked": True}) if step.key in met else step for step in steps]


class UnderWay(Project):
    kind = "stonetop.improvement"
    most_open = 25
    move, what, found_with = "Improvement", "improvement", code("/improvement show")
    invitation = "The GM lists what it takes, its reward and what it does."
    ending, ended = "Finish", "Every requirement is met."

    terms: Built  # as it will stand

    def obstacle(self, turn: Turn) -> str:
        if self.terms.id != MILITIA and turn.campaign.one(Steading).built(self.terms.id):
            return f"{self.name} stands already. See {code('/improvement show')}."
        return ""

    def current(self, turn: Turn) -> list[Step]:
        return as_they_stand(self.steps, turn.campaign.one(Steading))

    def jobs(self, turn: Turn) -> list[int]:
        mounted = turn.campaign.one(Steading).has(HERD)
        return [at for at in super().jobs(turn) if mounted or self.steps[at].key != "Cavalry"]

    def caution(self, turn: Turn, step: Step) -> str:
        at = next(at for at, one in enumerate(self.steps) if one is step)
        leg = max(to for to in range(at + 1) if self.steps[to].depth == 0)
        early = improvement_of(self.terms).in_order and leg and not all_met(self.current(turn)[:leg])
        return "Its steps go in order and an earlier one is open, so this is the GM's call." if early else ""

    def standing(self, turn: Turn) -> str:
        steps = self.current(turn)
        if not steps or all_met(steps):
            return "ready to Finish" if steps else "waiting for the GM's list"
        return "{} of {} requirements met".format(*progress(steps))

    def ending_button(self) -> Control:
        return self.button(self.ending, "finish", "success")

    def show(self, turn: Turn) -> Card:
        card = super().show(turn)
        card.lines = [*summary(self.terms), reward_line(self.terms), *card.lines]
        card.footer = "Take the steps in order." if improvement_of(self.terms).in_order else ""
        return card

    def blank_form(self, turn: Turn, action: str) -> Form:
        blanks = [
            Blank("summary", "What it is, and does", self.terms.about, long=True),
            Blank("reward", "Its reward", own.written(self.terms.reward), own.REWARD_EXAMPLE),
            Blank("effects", "Its lasting effects", own.written(self.terms.effects), own.EFFECTS_EXAMPLE),
        ]
        return self.form(
            clip(self.name, 45), action, [self.steps_blank(), *(blanks if self.terms.own else [])]
        )

    def answer(self, turn: Turn, answer: Answer) -> Reply:
        if answer.action == "finish":
            return self._finish(turn)
        if answer.action == "written" and self.terms.own:
            own.Terms(*map(answer.typed.get, ("summary", "reward", "effects"))).put_on(self.terms)
        return super().answer(turn, answer)

    def _finish(self, turn: Turn) -> Card:
        steading, chosen = turn.campaign.one(Steading), [step.key for step in self.steps if step.ticked]
        self.close(turn)
        lines = [] if steading.built(self.terms.id) else building.finish(turn, self.terms)
        steading.built_on_fields |= "fields" in chosen
        if self.terms.id == MILITIA:
            lines.append(
                building.train(
                    turn, steading, [one for one in TACTICS if one in (*steading.tactics, *chosen)]
                )
            )
            lines.append(f"Trained in {listing(steading.tactics) or 'nothing yet'}.")
            lines.append(f"To drill another tactic, {code('/improvement start')} it again.")
        return Card(dotted("Finished", self.name), [*lines, *summary(self.terms)], tone=Tone.GOOD)


def steps_for(built: Built, steading: Steading) -> list[Step]:
    """A militia that stands goes on from where it is."""
    steps = [] if built.own else [step.model_copy(deep=True) for step in improvements()[built.id].steps]
    if built.id == MILITIA and steading.has(MILITIA):
        veteran, tactics = steps[:2]
        veteran.ticked, tactics.text = True, "Another tactic. Each is a Pull Together: a season and 1 Surplus"
        return [step for step in steps if step.key not in steading.tactics]
    return steps
