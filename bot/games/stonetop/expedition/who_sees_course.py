"""Asking a GM who is to see a new course, if the destination is like the destination of a secret course.

Such a GM may have left out the `secret` option by mistake, and a list that has been posted cannot be unseen.
"""

from bot.common.story import likeness
from bot.common.story.who_sees import WhoSees
from bot.core.card import Card
from bot.core.text import clip, tidy
from bot.core.turn import Turn
from bot.games.stonetop.expedition import course
from bot.games.stonetop.expedition.course import SecretCourse

_LONGEST_PREVIEW = 200  # characters of the typed steps that the question shows


def chart_or_ask(turn: Turn, destination: str, steps: str | None, secret: bool | None) -> Card:
    """`/course chart`. `secret` is None if the option was left out."""
    name = tidy(destination, "A destination")
    # A player is never asked, because the question would give the secret course away.
    if turn.is_gm and secret is None and likeness.resembling(name, turn.campaign.names(SecretCourse)):
        question = WhoSeesCourse(users=[turn.actor.id], name=name, steps=steps)
        return question.open(turn).show(turn)
    return course.chart(turn, name, steps, secret=bool(secret))


class WhoSeesCourse(WhoSees):
    kind = "stonetop.course.who-sees"
    noun = "course"
    secret_class = SecretCourse

    steps: str | None  # the command's `steps` option

    def preview(self) -> str:
        return clip(self.steps or "", _LONGEST_PREVIEW)

    def label_for_existing(self, secret_name: str) -> str:
        if self.steps is None:
            return f"Open {secret_name}"
        return f"Rewrite {secret_name}"

    def add(self, turn: Turn, name: str, *, secret: bool) -> Card:
        return course.chart(turn, name, self.steps, secret=secret)

    def use_existing(self, turn: Turn, secret_id: str) -> Card:
        secret_course = turn.campaign.get(SecretCourse, secret_id)
        if self.steps is not None:
            secret_course.write(turn, self.steps)
        return secret_course.show(turn)
