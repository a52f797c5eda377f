"""A playbook's move as a card: its summary, its counters, and a button for each thing that it can do now."""

from bot.core.card import Card, Control, Reply, Tone
from bot.core.prompt import Answer, Personal
from bot.core.refusal import Refusal
from bot.core.text import bold, code, dotted
from bot.core.turn import Turn
from bot.games.stonetop import effects, features
from bot.games.stonetop.characters import counts
from bot.games.stonetop.characters.playbooks import companions
from bot.games.stonetop.characters.sheet import picks_of
from bot.games.stonetop.combat.damage import deed_damage
from bot.games.stonetop.content.entries import Deed
from bot.games.stonetop.content.feature import Feature
from bot.games.stonetop.content.playbook import makeable
from bot.games.stonetop.moves import deeds
from bot.games.stonetop.moves.explaining import kit_line
from bot.games.stonetop.moves.registry import own_moves
from bot.games.stonetop.moves.rolls import How
from bot.games.stonetop.playbook_moves.rolled import PlaybookMove, move_button
from bot.games.stonetop.state import Hero, Sheet

ROLL = "roll"


def make(turn: Turn, who: Sheet, entry: Feature, how: How) -> Card:
    """It rolls at once, unless there is something else that they may mean to do with it."""
    only_spending = all(deed.spend in entry.counters for deed in entry.deeds)
    others = [deed for deed in entry.deeds if not (only_spending and deeds.obstacle(turn, deed, who))]
    unpaid = entry.cost and deeds.obstacle(turn, entry.cost, who) and _open_deeds(turn, who, entry)
    if entry.stat and not (others or unpaid):
        return PlaybookMove.make(turn, who, entry, how)
    return _card(turn, who, entry, how)


def open_card(turn: Turn, argument: str) -> Card:
    key, _, move = argument.partition(":")
    who = turn.controlled_character(Sheet, turn.campaign.get(Sheet, key).name)
    if move not in makeable():
        raise Refusal(f"That is no move of {who.name}'s. See {code('/sheet')}.")
    return _card(turn, who, makeable()[move], How())


def _card(turn: Turn, who: Sheet, entry: Feature, how: How) -> Card:
    card = MoveCard(characters=[who.id], move=entry.id, how=how, slot=f"stonetop.move:{who.id}:{entry.id}")
    if why := card.obstacle(turn):
        raise Refusal(why)
    return (card.open(turn) if entry.can_be_made else card).show(turn)


def _spent_by(entry: Feature) -> list[str]:
    return list(dict.fromkeys(deed.spend for deed in entry.all_deeds if deed.spend))


def _open_deeds(turn: Turn, who: Sheet, entry: Feature) -> dict[str, Deed]:
    """Its own, and any that another move gives for paying its Stock some other way."""
    others = effects.on("pay.stock", who) if counts.STOCK in _spent_by(entry) else []
    offered = [
        *entry.deeds,
        *(one.deed.model_copy(update={"label": one.label}) for one in others if one.deed),
    ]
    return {deed.key: deed for deed in offered if not deeds.obstacle(turn, deed, who)}


class MoveCard(Personal):
    kind = "stonetop.move_card"
    draft = True

    move: str  # its id
    how: How
    presses: int = 0  # each button carries this, so that a double click counts once

    @property
    def optional(self) -> bool:
        return True

    def _whose_move(self, turn: Turn) -> tuple[Sheet, Feature]:
        return turn.campaign.get(Sheet, self.characters[0]), makeable()[self.move]

    def obstacle(self, turn: Turn) -> str:
        who, entry = self._whose_move(turn)
        lost = entry not in own_moves(turn, who).values()
        return super().obstacle(turn) or (f"{entry.name} is no longer on {who.name}'s sheet." if lost else "")

    def show(self, turn: Turn) -> Card:
        who, entry = self._whose_move(turn)
        open_ = _open_deeds(turn, who, entry)
        controls: list[Control] = [
            self.button(deed.label, f"{key}:{self.presses}") for key, deed in open_.items()
        ]
        costs = [entry.cost] if entry.cost else []
        if entry.stat and not any(deeds.obstacle(turn, cost, who) for cost in costs):
            controls.append(self.button(f"Roll: +{entry.stat}", f"{ROLL}:{self.presses}", "success"))
        controls += [
            move_button(who, one)
            for one in features.held(who)
            if entry.id in one.requires.moves and one.deeds
        ]
        names = dict.fromkeys([*entry.counters, *entry.uses, *_spent_by(entry)])
        figures = [f"{name} {counts.standing(turn, who, name).figure}" for name in names]
        spent = isinstance(who, Hero) and entry.name in who.used_up
        picked = picks_of(who, entry)
        lines = [
            entry.about,
            *(f"• {one}" for one in entry.choices),
            f"Yours: {', '.join(picked)}." if picked else "",
            kit_line(entry),
            bold(dotted(*figures)) if figures else "",
            f"It has been used this {next(deed.once for deed in entry.all_deeds if deed.once)}."
            if spent
            else "",
            *(
                companions.doubts(turn, who)
                if any(one.to in companions.INSERTS for one in entry.deeds)
                else []
            ),
        ]
        footer = (
            "It applies itself, or is a button wherever it could." if entry.effects and not controls else ""
        )
        return Card(dotted(entry.name, who.name), lines, footer=footer, controls=controls)

    def answer(self, turn: Turn, answer: Answer) -> Reply:
        (who, entry), key = self._whose_move(turn), answer.action.partition(":")[0]
        self.presses += 1
        if key == ROLL:
            self.close(turn)
            return PlaybookMove.make(turn, who, entry, self.how)
        deed, then = _open_deeds(turn, who, entry)[key], list[Card]()
        told = deeds.told(turn, deed, who, then)
        then += [deed_damage(turn, deed, who)] if deed.damage else []
        card = self.show(turn)
        card.lines.append(told)
        card.then, card.tone, card.logged = then, Tone.GOOD, [told]
        return card
