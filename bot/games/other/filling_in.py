"""The Fill in form, which gives a new sheet its stats, HP and armor in one step."""

from bot.common.sheet_card import buttons_for
from bot.core import fields, limits
from bot.core.card import Blank, Card, Form, Shortcut, Tone
from bot.core.prompt import Answer, Personal
from bot.core.refusal import Refusal
from bot.core.text import dotted, listing
from bot.core.turn import Turn
from bot.games.other.sheet import stats_and_figures
from bot.games.other.state import MOST_STATS, Adventurer, HouseRules, Score
from bot.games.other.typed_stats import ARMOR, HP, read_scores

FILL_IN = "fill-in"  # the name of the shortcut that runs `open_form`

_LONGEST_NUMBER = 10  # characters


def fill_in_button(who: Adventurer) -> Shortcut:
    return Shortcut("Fill in", FILL_IN, who.id, style="primary")


def open_form(turn: Turn, sheet_id: str) -> Form:
    """The Fill in button."""
    name = turn.campaign.get(Adventurer, sheet_id).name
    who = turn.controlled_character(Adventurer, name)  # refuses an actor who may not act for the character
    prompt = FillingIn(characters=[who.id], slot=f"other.filling-in:{who.id}:{turn.actor.id}")
    return prompt.open(turn).blank_form(turn, "filled")


def put_on_sheet(who: Adventurer, scores: dict[str, Score]) -> None:
    """Put scores on a sheet, in place of any scores with the same names."""
    for name, score in scores.items():
        if name in (HP, ARMOR) and score.value < 0:
            raise Refusal("HP and armor cannot be below 0.")

    stats = {stat.name: stat for stat in who.stats}
    for name, score in scores.items():
        if name == HP:
            who.hp = score
        elif name == ARMOR:
            who.armor = score.value
        else:
            stats[name] = score
    who.stats = list(stats.values())


def _read_score(name: str, typed: str) -> Score:
    """Read the number in the blank for HP or for armor. The number is the maximum too."""
    value = fields.whole_number(typed, name)
    if not 0 <= value <= limits.NUMBER:
        raise Refusal(f"{name} runs from 0 to {limits.NUMBER}.")
    return Score(name=name, value=value, most=value)


class FillingIn(Personal):
    """A Fill in form that somebody has opened."""

    kind = "other.filling-in"
    draft = True
    form_actions = frozenset({"filled"})

    def _sheet(self, turn: Turn) -> Adventurer:
        return turn.campaign.get(Adventurer, self.character_id)

    def show(self, turn: Turn) -> Card:
        who = self._sheet(turn)
        lines = stats_and_figures(turn, who)
        return Card(dotted("Sheet", who.name), lines, tone=Tone.GOOD, controls=buttons_for(turn, who))

    def blank_form(self, turn: Turn, action: str) -> Form:
        stat_names = turn.campaign.one(HouseRules).stats
        example = "STR 12, DEX 9, WIL 14"
        if stat_names:
            example = f"A number each for {listing(stat_names)}"
        blanks = [
            Blank("stats", "Stats", hint=example, most=limits.NOTE),
            Blank(HP, HP, most=_LONGEST_NUMBER),
            Blank(ARMOR, ARMOR, most=_LONGEST_NUMBER),
        ]
        return self.form(f"Fill in {self._sheet(turn).name}", action, blanks)

    def answer(self, turn: Turn, answer: Answer) -> Card:
        """A blank that was left empty changes nothing."""
        rules = turn.campaign.one(HouseRules)
        scores = {}
        if answer.typed.get("stats", "").strip():
            scores = read_scores(answer.typed["stats"], rules)
        for name in (HP, ARMOR):
            if answer.typed.get(name, "").strip():
                scores[name] = _read_score(name, answer.typed[name])
        if not scores:
            raise Refusal("Fill in the stats, the HP or the armor.")

        who = self._sheet(turn)
        put_on_sheet(who, scores)
        if len(who.stats_in_use(rules)) > MOST_STATS:
            raise Refusal(f"A sheet holds {MOST_STATS} stats.")
        self.close(turn)
        return self.show(turn)
