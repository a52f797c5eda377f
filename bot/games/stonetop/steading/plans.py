"""Make a Plan: what the GM says a project will take, as a checklist."""

from bot.core.card import Card
from bot.core.text import code, tidy
from bot.core.turn import Turn
from bot.games.stonetop.steading.projects import Project


def make_a_plan(turn: Turn, goal: str, steps: str | None = None) -> Card:
    return Plan(name=tidy(goal, "A goal")).begin(turn, steps)


def show_plans(turn: Turn) -> Card:
    return Plan.show_all(turn, f"No plan is being followed. Name a goal with {code('/plan make')}.")


class Plan(Project):
    kind = "stonetop.plan"
    move = "Make a Plan"
    noun = "plan"
    show_command = code("/plan show")
    invitation = "The GM lists what it takes: knowledge, goods, help, time, travel, risk or Pulling Together."
    close_button_label = "Accomplished"
    text_when_met = "Every requirement is met."
