"""The result of using an effect, and its words on a card."""

from collections.abc import Iterable

from bot.core import names
from bot.core.text import bold, dotted
from bot.core.turn import Turn
from bot.games.stonetop.characters.counts import CounterChanged
from bot.games.stonetop.effects import library
from bot.games.stonetop.effects.effect import Effect
from bot.games.stonetop.results import AnyResult, Result, name_of
from bot.games.stonetop.shared_lines import in_shared_lines


class EffectUsed(Result):
    """An effect that was pressed, or that applied itself, and what came of it."""

    kind = "effect used"

    effect: str  # the effect's full id
    cause: str  # the name of its entry; held advantage and a GM's own improvements are in no book
    lender: str = ""
    results: list[AnyResult] = []

    def words(self, turn: Turn) -> str:
        effect = library.find_effect(self.effect)
        if effect and not effect.on:  # only the effects on an entry's own card have no trigger
            return self._as_a_button_of_its_move(turn, effect)

        # A counter that is named after its entry heads the line, so that the name is not said twice.
        own_counter = self._own_counter()
        other_results = [result for result in self.results if result is not own_counter]
        heading = self.cause
        if own_counter:
            heading = own_counter.model_copy(update={"name": self.cause}).words(turn)
        if self.lender:
            heading = dotted(heading, name_of(turn, self.lender))

        sentences = []
        if effect and effect.when:
            sentences.append(f"{effect.when}.")
        if effect and effect.says:
            sentences.append(effect.says)
        done = dotted(*in_shared_lines(turn, other_results))
        if done:
            sentences.append(done)

        if sentences:
            return f"{bold(heading)}: {' '.join(sentences)}"
        if own_counter:
            return heading
        return ""

    def _own_counter(self) -> CounterChanged | None:
        """The change to a counter that has its entry's name, or the end of that name, as Offerings has."""
        for result in self.results:
            if isinstance(result, CounterChanged):
                cause, counter = names.fold(self.cause), names.fold(result.name)
                if cause == counter or cause.endswith(f" {counter}"):
                    return result
        return None

    def _as_a_button_of_its_move(self, turn: Turn, effect: Effect) -> str:
        """The card's title has the move's name already, so the button's label heads the line."""
        said = f"{effect.says} {dotted(*in_shared_lines(turn, self.results))}".strip()
        if said:
            return f"{bold(effect.label)}: {said}"
        return bold(effect.label)


def with_repeats_merged(log: Iterable[Result]) -> list[Result]:
    """A log in which the presses of a button that stacks are one result, such as `Diligence 3 → 0/3`."""
    merged: list[Result] = []
    payments: dict[tuple[str, str], CounterChanged] = {}  # by the effect's full id and its lender
    for result in log:
        if not isinstance(result, EffectUsed) or not _only_pays_for_a_press(result):
            merged.append(result)
            continue
        [payment] = result.results
        assert isinstance(payment, CounterChanged)
        earlier_payment = payments.get((result.effect, result.lender))
        if earlier_payment and earlier_payment.after == payment.before:
            earlier_payment.after = payment.after
        else:
            payment = payment.model_copy()  # The stored log stays as it is.
            payments[result.effect, result.lender] = payment
            merged.append(result.model_copy(update={"results": [payment]}))
    return merged


def _only_pays_for_a_press(used: EffectUsed) -> bool:
    """Whether the effect stacks, and its only result is the counter that paid for the press."""
    effect = library.find_effect(used.effect)
    if effect is None or not effect.stacks:
        return False
    return len(used.results) == 1 and isinstance(used.results[0], CounterChanged)
