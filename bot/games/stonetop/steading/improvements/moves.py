"""The moves that improvements give: the Aurochs Hunt, the Inn's two, and Heroic Reputation."""

from bot.core.card import Card, Control, Shortcut, Tone
from bot.core.dice.source import roll_dice
from bot.core.prompt import Answer, Prompt
from bot.core.refusal import Refusal
from bot.core.text import bold, code, dotted, faces
from bot.core.turn import Turn
from bot.games.stonetop.characters.edges import as_sentence, hold
from bot.games.stonetop.content.entries import Move
from bot.games.stonetop.move_options import MoveOptions
from bot.games.stonetop.moves.rolled_move import CostlyMove, RolledMove
from bot.games.stonetop.outcomes import Tier
from bot.games.stonetop.results import Result, worded
from bot.games.stonetop.scenes import Scene, why_over
from bot.games.stonetop.state import Hero, Sheet
from bot.games.stonetop.steading.improvements import building, herd
from bot.games.stonetop.steading.stats import add_surplus, figure, mark_debility
from bot.games.stonetop.steading_state import AUROCHS, INN, Steading

HUNT, NEWS, GATHER = "Aurochs Hunt", "News at the Inn", "Gather at the Inn"
HUNT_COSTS = {
    "horses": "Horses are lost",
    "diminished": "Diminished",
    "death": "A hunter dies",
    "hillfolk": "Hillfolk offended",
    "weak": "A weak herd",
}
_ENOUGH = "enough"


def seasons_moves(steading: Steading) -> list[Control]:
    """Buttons for the season's card, which roll for whoever presses."""
    due = {NEWS: steading.has(INN), HUNT: steading.has(AUROCHS) and steading.season == "spring"}
    return [
        Shortcut(name, "seasons-move", f"{steading.season_began}:{name}", style="primary")
        for name, comes in due.items()
        if comes and name not in steading.made
    ]


def _require_unmade(steading: Steading, move: str) -> None:
    if move in steading.made:
        raise Refusal(
            f"{move} comes once a season, and has been made. "
            f"A GM can clear that with {code('/steading set field:made this season value:none')}."
        )


def _make_once(steading: Steading, move: str) -> None:
    _require_unmade(steading, move)
    steading.made.append(move)


class AurochsHunt(CostlyMove):
    kind = "stonetop.aurochs_hunt"

    gained: int = 0

    @classmethod
    def make(cls, turn: Turn, who: Sheet, move: Move, how: MoveOptions) -> Card:
        steading = turn.campaign.one(Steading)
        _make_once(steading, HUNT)
        hunt = cls.throw(turn, who, move, how)
        if steading.season != "spring":
            hunt.roll.record(*worded(["The herds gather in spring, so this is the GM's call."]))
        if steading.year == steading.spare_the_aurochs and (hunting := steading.built(AUROCHS)):
            lost = building.lose(turn, hunting)
            hunt.roll.record(
                *worded([dotted(f"{bold('The herd was weak')}, and this hunt is the end of it", *lost)])
            )
        return hunt.begin(turn)

    def settle(self, turn: Turn) -> list[Result]:
        return worded(self._settle_in_words(turn))

    def _settle_in_words(self, turn: Turn) -> list[str]:
        steading, earned = (
            turn.campaign.one(Steading),
            self.is_hit or len(HUNT_COSTS.keys() & self.taken) == 2,
        )
        if earned and not self.gained:
            self.gained, working = figure(turn, (1, 4), [])
            return [dotted(working, add_surplus(steading, self.gained).words(turn))]
        if self.gained and not earned:
            lost, self.gained = self.gained, 0
            return [add_surplus(steading, -lost).words(turn)]
        return []

    def options(self, turn: Turn) -> dict[str, str]:
        steading = turn.campaign.one(Steading)
        free = [*steading.debilities, *([] if herd.horses(steading) else ["horses"])]
        costs = {action: label for action, label in HUNT_COSTS.items() if action not in free}
        picks = self.open_picks(costs, {Tier.STRONG: 0, Tier.WEAK: 1, Tier.MISS: 2}[self.roll.tier])
        return picks | {_ENOUGH: "Go home empty-handed"} if picks and self.taken else picks

    def choose(self, turn: Turn, answer: Answer) -> list[Result]:
        return worded(self._choose_in_words(turn, answer))

    def _choose_in_words(self, turn: Turn, answer: Answer) -> list[str]:
        steading = turn.campaign.one(Steading)
        if answer.action == _ENOUGH:
            return ["The hunt brings nothing home."]
        effect = "the GM says who." if answer.action == "death" else "the GM says how."
        if answer.action == "horses":
            [lost] = roll_dice(turn.dice, 1, 4)
            effect = dotted(f"1d4 {faces([lost])} lamed or killed", herd.lose(steading, lost))
        elif answer.action == "diminished":
            return [mark_debility(steading, "diminished").words(turn), *self._settle_in_words(turn)]
        elif answer.action == "weak":
            steading.spare_the_aurochs = steading.year + 1
            effect = f"a hunt in year {steading.spare_the_aurochs} would wipe it out."
        return [f"{bold(HUNT_COSTS[answer.action])}: {effect}", *self._settle_in_words(turn)]


class InnNews(RolledMove):
    kind = "stonetop.inn_news"

    @classmethod
    def make(cls, turn: Turn, who: Sheet, move: Move, how: MoveOptions) -> Card:
        """It is rolled as the seasons change, and so with Fortunes as it stood then."""
        steading = turn.campaign.one(Steading)
        _make_once(steading, NEWS)
        then = steading.fortunes if steading.opening_fortunes is None else steading.opening_fortunes
        extra = [("as the season changed", then - steading.fortunes)] if then != steading.fortunes else []
        return cls.throw(turn, who, move, how, more_parts=extra).begin(turn)


def gather(turn: Turn, who: Sheet | None, how: MoveOptions) -> Card:
    if not turn.is_gm:
        turn.any_character(Hero, None)
    steading = turn.campaign.one(Steading)
    _require_unmade(steading, GATHER)
    if not steading.debilities:
        raise Refusal(f"{steading.name} has no debility to clear. See {code('/steading show')}.")
    if len(steading.debilities) == 1:
        return _clear(turn, steading, steading.debilities[0])
    return Gathering(users=[turn.actor.id], slot=f"stonetop.gathering:{turn.actor.id}").open(turn).show(turn)


def _clear(turn: Turn, steading: Steading, debility: str) -> Card:
    if not steading.surplus:
        raise Refusal(f"That takes 1 Surplus. Some can be bought with {code('/trade item:Surplus')}.")
    _make_once(steading, GATHER)
    steading.debilities.remove(debility)
    lines = [add_surplus(steading, -1).words(turn), f"{steading.name} is no longer {bold(debility)}."]
    return Card(GATHER, lines, tone=Tone.GOOD)


class Gathering(Prompt):
    kind = "stonetop.gathering"
    draft = True

    def obstacle(self, turn: Turn) -> str:
        return why_over(turn, self, Scene.SEASON)

    def show(self, turn: Turn) -> Card:
        marked = turn.campaign.one(Steading).debilities
        controls: list[Control] = [self.button(f"Clear {one}", one) for one in marked]
        return Card(GATHER, ["For 1 Surplus, which does it ease?"], controls=controls)

    def answer(self, turn: Turn, answer: Answer) -> Card:
        self.close(turn)
        return _clear(turn, turn.campaign.one(Steading), answer.action)


class HeroicReputation(RolledMove):
    kind = "stonetop.heroic_reputation"
    lasts = Scene.EXPEDITION

    def options(self, turn: Turn) -> dict[str, str]:
        return self.open_picks({"use": "Trade on your name"}, self.roll.tier is Tier.STRONG)

    def choose(self, turn: Turn, answer: Answer) -> list[Result]:
        return worded(self._choose_in_words(turn, answer))

    def _choose_in_words(self, turn: Turn, answer: Answer) -> list[str]:
        return [
            as_sentence(turn, hold(turn, self.roller(turn), "advantage", self.move, scope="against-them"))
        ]
