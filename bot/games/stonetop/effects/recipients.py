"""Who receives an effect's benefits, and the prompt that asks when there is a choice."""

from typing import NamedTuple

from bot.core.card import MENU_SIZE, Card, Tone, options_of
from bot.core.prompt import Answer, Personal
from bot.core.refusal import Refusal
from bot.core.text import code, dotted
from bot.core.turn import Turn
from bot.games.stonetop.characters.playbooks import companions
from bot.games.stonetop.effects import library
from bot.games.stonetop.effects.effect import NAMED_BY_THE_PLAYER, ApplicableEffect, Effect, Situation
from bot.games.stonetop.members import party, stored_sheet
from bot.games.stonetop.results import OnSheet, Result
from bot.games.stonetop.scenes import Awaited, Scene, why_over
from bot.games.stonetop.shared_lines import in_shared_lines
from bot.games.stonetop.state import Follower, Hero, Sheet

_SEVERAL = ("some", "self and some")  # the values of `to` for which the player may name several recipients


class Recipient(NamedTuple):
    sheet: Sheet
    choice: str = ""  # for a benefit that has choices, such as which debility to clear

    @property
    def value(self) -> str:
        """What a menu's option carries."""
        if self.choice:
            return f"{self.sheet.id}/{self.choice}"
        return self.sheet.id

    @property
    def label(self) -> str:
        if self.choice:
            return f"{self.sheet.name}: {self.choice}"
        return self.sheet.name


def possible_recipients(turn: Turn, effect: Effect, giver: Sheet) -> list[Recipient]:
    """Everyone whom the effect's `to` allows, and for whom its benefits would change something."""
    recipients = []
    for sheet in _allowed_sheets(turn, effect, giver):
        if effect.pcs_only and sheet.follower:
            continue
        if not any(benefit.would_change_anything(turn, sheet) for benefit in effect.benefits):
            continue
        choices = []
        for benefit in effect.benefits:
            choices += benefit.choices(sheet)
        if choices:
            recipients += [Recipient(sheet, choice) for choice in choices]
        else:
            recipients.append(Recipient(sheet))
    return recipients


def dead_characters(turn: Turn) -> list[Hero]:
    return [hero for hero in turn.campaign.all(Hero) if hero.status == "dead"]


def _allowed_sheets(turn: Turn, effect: Effect, giver: Sheet) -> list[Sheet]:
    if effect.to == "self":
        return [giver]
    if effect.to in (companions.CREW, companions.COMPANION):
        companion = companions.find_companion(turn, giver, effect.to)
        if companion is None:
            return []
        return [companion]
    if effect.to == "follower":
        followers = turn.members(Follower, giver.group)
        # A follower with no leader follows the whole party.
        return [follower for follower in followers if follower.leader in (giver.id, None)]
    if effect.to == "dead":
        return [*dead_characters(turn)]
    if effect.to in ("one", "self and some"):
        return party(turn, giver.group)
    # `other`, `some` and `allies` all leave out the giver.
    return [sheet for sheet in party(turn, giver.group) if sheet.id != giver.id]


def give_benefits(turn: Turn, applicable: ApplicableEffect, follow_ups: list[Card]) -> list[Result]:
    """Give the benefits at once where the recipients are clear, and otherwise ask whom they are for."""
    effect = applicable.effect
    giver = stored_sheet(applicable.sheet)
    recipients = possible_recipients(turn, effect, giver)
    question = ForWhom(characters=[giver.id], effect=effect.full_id)

    if effect.to == "self and some":
        # The giver's own share is given now, and the question is only about the others.
        must_ask = any(recipient.sheet is not giver for recipient in recipients)
        recipients = [recipient for recipient in recipients if recipient.sheet is giver]
        question.slot = f"stonetop.for_whom:{giver.id}"  # sharing is optional, so the question may lapse
    else:
        # Even the holder alone can be several recipients, one for each debility that could be cleared.
        has_a_choice = effect.to in NAMED_BY_THE_PLAYER or effect.to == "self"
        must_ask = has_a_choice and len(recipients) > 1
        if must_ask:
            recipients = []

    results = []
    for recipient in recipients:
        results += _give(turn, applicable, recipient)
    if must_ask:
        follow_ups.append(question.open(turn).show(turn))
    return results


def _give(turn: Turn, applicable: ApplicableEffect, recipient: Recipient) -> list[Result]:
    turn.subjects.add(recipient.sheet.id)
    results = []
    for benefit in applicable.effect.benefits:
        results += benefit.give(turn, applicable, recipient.sheet, recipient.choice)
    if results and recipient.sheet.id != applicable.sheet.id:
        return [OnSheet(who=recipient.sheet.id, results=results)]
    return results


class ForWhom(Personal, Awaited):
    """An effect that has been paid for, and waits to hear who receives its benefits."""

    kind = "stonetop.for_whom"
    version = 2

    effect: str  # the effect's full id

    def _applicable(self, turn: Turn) -> ApplicableEffect:
        giver = turn.campaign.get(Sheet, self.character_id)
        effect = library.find_effect(self.effect)
        assert effect
        return ApplicableEffect(effect, giver, Situation(giver))

    def _recipients(self, turn: Turn) -> dict[str, Recipient]:
        if library.find_effect(self.effect) is None:
            return {}
        applicable = self._applicable(turn)
        recipients = possible_recipients(turn, applicable.effect, applicable.sheet)
        if applicable.effect.to == "self and some":  # the giver has had their share
            recipients = [recipient for recipient in recipients if recipient.sheet is not applicable.sheet]
        return {recipient.value: recipient for recipient in recipients}

    def obstacle(self, turn: Turn) -> str:
        obstacle = super().obstacle(turn) or why_over(turn, self, Scene.DAY, self.characters)
        if not obstacle and not self._recipients(turn):
            return "Nobody here has any use for that now."
        return obstacle

    def title(self, turn: Turn) -> str:
        applicable = self._applicable(turn)
        return dotted(applicable.effect.cause, applicable.sheet.name)

    def show(self, turn: Turn) -> Card:
        applicable = self._applicable(turn)
        question = "For whom?"
        if applicable.effect.to == "self and some":
            question = "Who else?"
        elif applicable.effect.to == "self":
            question = "Which?"
        most = 1
        if applicable.effect.to in _SEVERAL:
            most = MENU_SIZE
        labels = {value: recipient.label for value, recipient in self._recipients(turn).items()}
        menu = self.menu(question, "who", options_of(labels), most=most)
        return Card(self.title(turn), [applicable.effect.label], controls=[menu])

    def answer(self, turn: Turn, answer: Answer) -> Card:
        applicable = self._applicable(turn)
        recipients = self._recipients(turn)
        if any(value not in recipients for value in answer.values):
            raise Refusal(f"That would do nothing for them now. {code('/pending')} has who is left.")
        self.close(turn)
        results = []
        for value in answer.values:
            results += _give(turn, applicable, recipients[value])
        return Card(
            self.title(turn), in_shared_lines(turn, results), outcome=applicable.effect.label, tone=Tone.GOOD
        )
