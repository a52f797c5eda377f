"""A playbook's move as a card: its summary, its counters, and a button for each thing that it can do now."""

from collections.abc import Collection

from bot.common.fiction import fiction_lines
from bot.core.card import Card, Control, Reply, Style, Tone
from bot.core.prompt import Answer, Personal, verb_of
from bot.core.refusal import Refusal
from bot.core.text import bold, code, dotted
from bot.core.turn import Turn
from bot.games.stonetop import features
from bot.games.stonetop.characters import counts, finishing
from bot.games.stonetop.characters.playbooks import companions, replacing
from bot.games.stonetop.characters.playbooks.questions import INSERT_BY_QUESTION
from bot.games.stonetop.characters.sheet import picks_of
from bot.games.stonetop.content.arcanum import ArcanumEntry, printed_arcanum
from bot.games.stonetop.content.feature import Feature
from bot.games.stonetop.content.insert import InsertEntry, entries_with_ids
from bot.games.stonetop.effects import using
from bot.games.stonetop.effects.actions import OnceUntil, counters_spent_by
from bot.games.stonetop.effects.effect import ApplicableEffect, Situation
from bot.games.stonetop.effects.library import effects_of
from bot.games.stonetop.effects.lookup import applicable_effects
from bot.games.stonetop.effects.undead_parts import Depart
from bot.games.stonetop.move_options import MoveOptions
from bot.games.stonetop.moves.arcanum_roll import ArcanumRoll
from bot.games.stonetop.moves.explaining import kit_line
from bot.games.stonetop.moves.playbook_roll import PlaybookRoll, move_button
from bot.games.stonetop.moves.registry import own_moves
from bot.games.stonetop.shared_lines import in_shared_lines
from bot.games.stonetop.state import Hero, Sheet

ROLL = "roll"


def make_playbook_move(turn: Turn, who: Sheet, entry: Feature, options: MoveOptions) -> Card:
    """Roll at once, unless there is something else that the player may mean to do with the move."""
    if entry.stat and not entry.stakes and not _has_other_uses(turn, who, entry):
        return _roll(turn, who, entry, options)
    return show_playbook_move(turn, who, entry, options)


def _roll(turn: Turn, who: Sheet, entry: Feature, options: MoveOptions) -> Card:
    if isinstance(entry, ArcanumEntry):
        return ArcanumRoll.make(turn, who, entry, options)
    return PlaybookRoll.make(turn, who, entry, options)


def _has_other_uses(turn: Turn, who: Sheet, entry: Feature) -> bool:
    """Whether the player may mean one of the move's buttons, and not its roll.

    A button that only spends what the roll gives does not count, while there is nothing to spend.
    """
    if _open_buttons(turn, who, entry) and not _can_pay_for_roll(turn, who, entry):
        return True
    if isinstance(entry, ArcanumEntry):
        return bool(_open_buttons(turn, who, entry))
    for button in effects_of(entry).buttons:
        spends_own_counter = any(counter in entry.counters for counter in counters_spent_by([button]))
        if not spends_own_counter or using.can_use(turn, using.as_own(button, who)):
            return True
    return False


def _can_pay_for_roll(turn: Turn, who: Sheet, entry: Feature) -> bool:
    cost = effects_of(entry).cost
    return cost is None or using.can_use(turn, using.as_own(cost, who))


def open_card(turn: Turn, argument: str) -> Card:
    """The rule behind `move_button`, whose `argument` is the sheet's id, a colon, and the move's id."""
    sheet_id, _, move_id = argument.partition(":")
    who = turn.controlled_character(Sheet, turn.campaign.get(Sheet, sheet_id).name)
    entry = features.find_move_entry(move_id)
    if entry is None:
        raise Refusal(f"That is no move of {who.name}'s. See {code('/sheet')}.")
    return show_playbook_move(turn, who, entry, MoveOptions())


def show_playbook_move(turn: Turn, who: Sheet, entry: Feature, options: MoveOptions) -> Card:
    slot = f"stonetop.move:{who.id}:{entry.id}"
    prompt = PlaybookCard(characters=[who.id], move=entry.id, how=options, slot=slot)
    obstacle = prompt.obstacle(turn)
    if obstacle:
        raise Refusal(obstacle)
    if entry.can_be_made or _ways_to_replace(turn, who, entry):
        prompt.open(turn)
    return prompt.show(turn)


def _open_buttons(turn: Turn, who: Sheet, entry: Feature) -> dict[str, ApplicableEffect]:
    """The move's own buttons, and any other ways to pay its Stock, that can be used now. By key."""
    effects = effects_of(entry)
    buttons = [using.as_own(button, who) for button in effects.buttons]
    if counts.STOCK in counters_spent_by(effects.all):
        buttons += applicable_effects(turn, ["pay.stock"], Situation(who))
    return {applicable.effect.key: applicable for applicable in buttons if using.can_use(turn, applicable)}


def _ways_to_replace(turn: Turn, who: Sheet, entry: Feature) -> dict[str, str]:
    """The labels of the buttons that replace a follower whom the entry brought, and who is gone. By key."""
    if not isinstance(who, Hero):
        return {}
    return replacing.ways_to_replace(turn, who, entry)


def _roll_label(entry: Feature) -> str:
    if entry.stat == "none":
        return "Roll: +0"
    return f"Roll: +{entry.stat}"


def _counters_to_show(entry: Feature) -> list[str]:
    """The move's own counters, any that it spends, and any of its arcanum's tracks that it names."""
    effects = effects_of(entry).all
    counter_names = [*entry.counter_names, *counters_spent_by(effects)]
    if isinstance(entry, ArcanumEntry):
        tracks = printed_arcanum(entry.arcanum_id).tracks
        for effect in effects:
            for part in effect.parts:
                counter_names += [name for name in part.counters() if name in tracks]
    return list(dict.fromkeys(counter_names))


class PlaybookCard(Personal):
    kind = "stonetop.move_card"
    version = 2
    draft = True

    move: str  # the move's id
    how: MoveOptions  # the options that the command gave, which are kept for the Roll button
    presses: int = 0  # each button carries this number, so that a double click counts once

    @property
    def optional(self) -> bool:
        return True

    def holds_a_choice(self, turn: Turn) -> bool:
        return False  # The card is the move itself, and /move shows the card again at any time.

    @property
    def entry(self) -> Feature:
        return features.move_entry(self.move)

    def _mover(self, turn: Turn) -> Sheet:
        return turn.campaign.get(Sheet, self.character_id)

    def obstacle(self, turn: Turn) -> str:
        obstacle = super().obstacle(turn)
        mover = self._mover(turn)
        if not obstacle and self.entry not in own_moves(turn, mover).values():
            return f"{self.entry.name} is no longer on {mover.name}'s sheet."
        return obstacle

    def show(self, turn: Turn) -> Card:
        card = self._card_with(turn, [*self._rules_text(turn), *self._state_lines(turn, shown_counters=())])
        if self.entry.effects and not card.controls:
            card.hint = "A move like this applies by itself, or is a button on the cards that it can change."
        return card

    def _card_with(self, turn: Turn, lines: list[str]) -> Card:
        title = dotted(self.entry.name, self._mover(turn).name)
        return Card(title, [*fiction_lines(self.how.say), *lines], controls=self._controls(turn))

    def _controls(self, turn: Turn) -> list[Control]:
        mover = self._mover(turn)
        controls: list[Control] = []
        if not mover.in_play:  # A button of the move has ended the character's story.
            return controls
        for key, applicable in _open_buttons(turn, mover, self.entry).items():
            style: Style = "primary"
            if applicable.effect.part(Depart):
                style = "danger"
            controls.append(self.button(applicable.effect.label, f"{key}:{self.presses}", style))
        for key, label in _ways_to_replace(turn, mover, self.entry).items():
            controls.append(self.button(label, f"{key}:{self.presses}"))
        if self.entry.stat and _can_pay_for_roll(turn, mover, self.entry):
            controls += self._roll_buttons(turn)
        if isinstance(self.entry, InsertEntry):
            controls += [move_button(mover, move) for move in entries_with_ids(self.entry.brings)]
        for other in features.held(mover):  # a move that builds on this move, as Castigate does on Censure
            if self.move in other.requires.moves and other.buttons:
                controls.append(move_button(mover, other))
        return controls

    def _roll_buttons(self, turn: Turn) -> list[Control]:
        """One button, or for a move with `stakes`, a button for each stake that can be paid."""
        action = f"{ROLL}:{self.presses}"
        cost = effects_of(self.entry).cost
        if not self.entry.stakes or cost is None:
            return [self.button(_roll_label(self.entry), action, "success")]
        [counter] = counters_spent_by([cost])
        highest_stake = min(self.entry.stakes, counts.amount(turn, self._mover(turn), counter))
        buttons: list[Control] = []
        for stake in range(1, highest_stake + 1):
            buttons.append(self.button(f"Roll: {stake} {counter}", f"{action}:{stake}", "success"))
        return buttons

    def _rules_text(self, turn: Turn) -> list[str]:
        """The move's summary goes at the first press. Its list stays, as the table may yet pick from it."""
        listed = [f"• {choice}" for choice in self.entry.choices]
        if self.presses:
            return listed
        lines = [self.entry.about, *listed]
        picked = picks_of(self._mover(turn), self.entry)
        if picked:
            lines.append(f"Yours: {', '.join(picked)}.")
        lines.append(kit_line(self.entry))
        return lines

    def _state_lines(self, turn: Turn, shown_counters: Collection[str]) -> list[str]:
        """The move's counters, but for the `shown_counters`, and whatever keeps the move from being used."""
        mover = self._mover(turn)
        entry = self.entry
        effects = effects_of(entry)

        lines = []
        figures = []
        for name in _counters_to_show(entry):
            counter = counts.counter(turn, mover, name)
            if counter.name not in shown_counters:
                figures.append(f"{name} {counter.figure}")
        if figures:
            lines.append(bold(dotted(*figures)))
        if isinstance(mover, Hero) and entry.name in mover.used_up:
            lines += self._used_up_lines()
        if any(button.to in companions.INSERTS for button in effects.buttons):
            lines += companions.naming_reminders(turn, mover)
        if _ways_to_replace(turn, mover, entry):
            lines.append("A follower who came with this is gone. The GM says when a successor is found.")
        return lines

    def _used_up_lines(self) -> list[str]:
        for effect in effects_of(self.entry).all:
            limit = effect.part(OnceUntil)
            if limit:
                return [f"It has been used this {limit.once}."]
        return []

    def answer(self, turn: Turn, answer: Answer) -> Reply:
        mover = self._mover(turn)
        key = verb_of(answer.action)
        self.presses += 1
        if key == ROLL:
            self.close(turn)
            if self.entry.stakes:  # The action ends in the stake.
                stake = int(answer.action.rpartition(":")[2])
                return PlaybookRoll.make(turn, mover, self.entry, self.how, stake)
            return _roll(turn, mover, self.entry, self.how)
        if key in _ways_to_replace(turn, mover, self.entry):
            self.close(turn)
            return self._replace_follower(turn, key)

        return self._press(turn, _open_buttons(turn, mover, self.entry)[key])

    def _press(self, turn: Turn, button: ApplicableEffect) -> Card:
        """Use one of the move's buttons. The card then leads with that button, and with what changed."""
        follow_ups: list[Card] = []
        results = using.use(turn, button, follow_ups).results
        changes = [button.effect.says]
        changes += [line[0].upper() + line[1:] for line in in_shared_lines(turn, results)]
        changed_counters = [result.name for result in results if isinstance(result, counts.CounterChanged)]

        lines = [*changes, *self._state_lines(turn, changed_counters), *self._rules_text(turn)]
        card = self._card_with(turn, lines)
        card.outcome = button.effect.label
        card.logged = [line for line in (card.outcome, *fiction_lines(self.how.say), *changes) if line]
        card.tone = Tone.GOOD
        card.then = follow_ups
        if self.obstacle(turn):  # The button has used up the item that gave the move.
            self.close(turn)
            card.controls = []
        return card

    def _replace_follower(self, turn: Turn, way: str) -> Card:
        """Bring a successor, and ask the questions about the successor."""
        hero = turn.campaign.get(Hero, self.character_id)
        dues_before = finishing.dues(turn, hero)
        results = replacing.replace(turn, hero, self.entry, way)
        unaffected = finishing.unaffected_questions(turn, hero, dues_before)
        # The questions about a new crew wait for the question of who the crew is, so that is asked now.
        later = [question_id for question_id in unaffected if question_id not in INSERT_BY_QUESTION]
        return finishing.start_asking(turn, hero, "edit", results, later)
