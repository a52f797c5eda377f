"""Level Up, End of Session and Bolster."""

from bot.common.panels import SharedPanel
from bot.core.card import MENU_SIZE, Card, Control, Tone, options_of
from bot.core.documents import AWAY
from bot.core.erased_user import ErasedUser
from bot.core.events import (
    LevelledUp,
    MarkedXp,
)
from bot.core.prompt import Answer, Personal
from bot.core.refusal import Refusal
from bot.core.text import bold, change, code, dotted, italic
from bot.core.turn import Turn
from bot.games.stonetop.characters import counts, finishing
from bot.games.stonetop.characters.playbooks import questions
from bot.games.stonetop.characters.xp import PREPARE, gain_xp
from bot.games.stonetop.content.books import MOVES
from bot.games.stonetop.effects import using
from bot.games.stonetop.move_options import MoveOptions
from bot.games.stonetop.results import OnSheet, in_lines
from bot.games.stonetop.state import Hero, Sheet

BOLSTER = {"A week": 1, "A month": 2, "A season": 3}
PERSONAL = {
    "instinct": "Who played to, or fought, their instinct?",
    "relationship": "Whose relationships changed?",
}


def level_up(turn: Turn, hero: Sheet, how: MoveOptions) -> Card:
    if not isinstance(hero, Hero):
        raise Refusal(f"Level Up is for player characters. Change a follower with {code('/character set')}.")
    cost = hero.level_cost
    if hero.xp < cost:
        raise Refusal(f"Level Up costs 6 + twice the level, so {cost} XP, and {hero.name} has XP {hero.xp}.")
    due, tally = finishing.dues(turn, hero), counts.CounterWatch(turn, hero)
    hero.xp, hero.level, hero.moves_due = hero.xp - cost, hero.level + 1, hero.moves_due + 1
    turn.note(MarkedXp(who=hero.id, amount=-cost, spent=True), LevelledUp(who=hero.id, level=hero.level))
    lines = [
        dotted(bold(change("Level", hero.level - 1, hero.level)), change("XP", hero.xp + cost, hero.xp)),
        *in_lines(turn, tally.changes()),
        *in_lines(turn, using.at_moment(turn, hero, "level")),
        "This is done at home, so it is the GM's call on the road." if hero.afield else "",
    ]
    if questions.LEVEL not in finishing.dues(turn, hero):
        hero.moves_due = 0
        lines.append(f"Choose a new move, and note it with {code('/character set field:moves value:+Name')}.")
    return finishing.ask(turn, hero, "Level Up", lines, finishing.untouched(turn, hero, due))


def bolster(turn: Turn, who: Sheet, how: MoveOptions) -> Card:
    return Bolster(characters=[who.id], slot=f"stonetop.bolster:{who.id}").open(turn).show(turn)


class Bolster(Personal):
    kind = "stonetop.bolster"
    draft = True

    def show(self, turn: Turn) -> Card:
        who = turn.campaign.get(Sheet, self.characters[0])
        buttons = [self.button(time, time) for time in BOLSTER]
        return Card(dotted("Bolster", who.name), [MOVES["Bolster"].about, "How long?"], controls=[*buttons])

    def answer(self, turn: Turn, answer: Answer) -> Card:
        who = turn.campaign.get(Sheet, self.characters[0])
        before, who.preparation = who.preparation, who.preparation + BOLSTER[answer.action]
        self.close(turn)
        return Card(
            dotted("Bolster", who.name),
            [dotted(answer.action, change(PREPARE, before, who.preparation))],
            footer="Your rolls now offer it: 1 Preparation for +1.",
            tone=Tone.GOOD,
        )


def end_of_session(turn: Turn) -> Card:
    present = [hero.id for hero in turn.in_play(Hero) if hero.group != AWAY]
    if not present:
        raise Refusal(f"Nobody is here to mark XP. {code('/party')} shows who is away.")
    return EndOfSession(characters=present, users=[turn.actor.id], slot="stonetop.session").call(turn)


class EndOfSession(SharedPanel):
    kind = "stonetop.end_of_session"
    draft = True

    ticked: dict[str, list[str]] = {}  # by menu

    @property
    def subjects(self) -> list[str]:
        return self.characters

    def forget(self, erased_user: ErasedUser) -> None:
        super().forget(erased_user)
        self.ticked = {
            menu: [key for key in keys if key not in erased_user.sheets] for menu, keys in self.ticked.items()
        }

    def afresh(self, turn: Turn, options: str) -> Card:
        return end_of_session(turn)

    def earned(self, hero: Hero) -> int:
        personal = sum(hero.id in ticked for ticked in self.ticked.values())
        return personal + len(self.ticked.get("group", []))

    def _heroes(self, turn: Turn) -> list[Hero]:
        return [hero for hero in turn.in_play(Hero) if hero.id in self.characters][:MENU_SIZE]

    def show(self, turn: Turn) -> Card:
        move, heroes = MOVES["End of Session"], self._heroes(turn)
        menus = {"group": ("What did we do?", {str(at): text for at, text in enumerate(move.questions)})}
        menus |= {
            key: (asks, {hero.id: hero.name for hero in heroes}) for key, asks in PERSONAL.items() if heroes
        }
        controls: list[Control] = [
            self.menu(asks, key, options_of(labels, self.ticked.get(key, [])), least=0, most=MENU_SIZE)
            for key, (asks, labels) in menus.items()
        ]
        earned = [
            dotted(f"{hero.name} +{self.earned(hero)}", italic(hero.instinct) * bool(hero.instinct))
            for hero in heroes
        ]
        return Card(
            move.name, [move.about, *earned], controls=[*controls, self.button("Mark XP", "mark", "success")]
        )

    def answer(self, turn: Turn, answer: Answer) -> Card:
        if answer.action != "mark":
            self.ticked[answer.action] = answer.values
            return self.show(turn)
        if not (turn.is_gm or turn.actor.id in self.users):
            raise Refusal("The GM, or whoever opened this, marks the XP once everyone has answered.")
        self.close(turn)
        return Card(
            "End of Session",
            [
                OnSheet(
                    who=hero.id,
                    results=[gain_xp(turn, hero, self.earned(hero)), *using.at_moment(turn, hero, "session")],
                ).words(turn)
                for hero in self._heroes(turn)
            ],
            tone=Tone.GOOD,
        )
