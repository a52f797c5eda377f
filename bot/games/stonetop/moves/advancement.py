"""Level Up, Bolster and End of Session."""

from bot.common.panels import SharedPanel
from bot.core.card import MENU_SIZE, Card, Control, Menu, Tone, options_of
from bot.core.documents import AWAY
from bot.core.erased_user import ErasedUser
from bot.core.events import LevelledUp, MarkedXp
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
from bot.games.stonetop.results import OnSheet, Result, in_lines
from bot.games.stonetop.state import Hero, Sheet

_PREPARATION_BY_TIME = {"A week": 1, "A month": 2, "A season": 3}

# The menus of End of Session, by their actions.
_GROUP_MENU = "group"
_PERSONAL_MENUS = {
    "instinct": "Who played to, or fought, their instinct?",
    "relationship": "Whose relationships changed?",
}


# Level Up


def level_up(turn: Turn, hero: Sheet, options: MoveOptions) -> Card:
    """Pay for a level, and ask for the new move and for whatever else the level brings."""
    if not isinstance(hero, Hero):
        raise Refusal(f"Level Up is for player characters. Change a follower with {code('/character set')}.")
    cost = hero.level_cost
    if hero.xp < cost:
        raise Refusal(f"Level Up costs 6 + twice the level, so {cost} XP, and {hero.name} has XP {hero.xp}.")

    dues_before = finishing.dues(turn, hero)
    counter_watch = counts.CounterWatch(turn, hero)
    hero.xp -= cost
    hero.level += 1
    hero.moves_due += 1
    turn.note(MarkedXp(who=hero.id, amount=-cost, spent=True), LevelledUp(who=hero.id, level=hero.level))

    results: list[Result] = [LevelGained(level=hero.level, xp_before=hero.xp + cost, xp_after=hero.xp)]
    results += counter_watch.changes()
    results += using.at_moment(turn, hero, "level")
    if hero.afield:
        results.append(LevelledOnTheRoad())
    can_offer_a_move = questions.LEVEL in finishing.dues(turn, hero)
    if not can_offer_a_move:
        hero.moves_due = 0
        results.append(NoMoveToOffer())
    # The questions that were open before, and that the new level did not touch, are not asked now.
    left_for_later = finishing.unaffected_questions(turn, hero, dues_before)
    return finishing.start_asking(turn, hero, "level", results, left_for_later)


class LevelGained(Result):
    kind = "level gained"

    level: int
    xp_before: int
    xp_after: int

    def words(self, turn: Turn) -> str:
        levels = change("Level", self.level - 1, self.level)
        return dotted(bold(levels), change("XP", self.xp_before, self.xp_after))


class LevelledOnTheRoad(Result):
    kind = "levelled on the road"

    def words(self, turn: Turn) -> str:
        return "This is done at home, so it is the GM's call on the road."


class NoMoveToOffer(Result):
    """The character's playbook is not one of the book's, or has no move left that they qualify for."""

    kind = "no move to offer"

    def words(self, turn: Turn) -> str:
        return f"Choose a new move, and note it with {code('/character set field:moves value:+Name')}."


# Bolster


def bolster(turn: Turn, who: Sheet, options: MoveOptions) -> Card:
    return Bolster(characters=[who.id], slot=f"stonetop.bolster:{who.id}").open(turn).show(turn)


class Bolster(Personal):
    """Asks how long a character prepares."""

    kind = "stonetop.bolster"
    draft = True

    def show(self, turn: Turn) -> Card:
        who = turn.campaign.get(Sheet, self.character_id)
        buttons: list[Control] = [self.button(time, time) for time in _PREPARATION_BY_TIME]
        return Card(dotted("Bolster", who.name), [MOVES["Bolster"].about, "How long?"], controls=buttons)

    def answer(self, turn: Turn, answer: Answer) -> Card:
        who = turn.campaign.get(Sheet, self.character_id)
        time = answer.action
        before = who.preparation
        who.preparation += _PREPARATION_BY_TIME[time]
        self.close(turn)
        return Card(
            dotted("Bolster", who.name),
            [dotted(time, change(PREPARE, before, who.preparation))],
            footer="Your rolls now offer it: 1 Preparation for +1.",
            tone=Tone.GOOD,
        )


# End of Session


def end_of_session(turn: Turn) -> Card:
    present = [hero.id for hero in turn.in_play(Hero) if hero.group != AWAY]
    if not present:
        raise Refusal(f"Nobody is here to mark XP. {code('/party')} shows who is away.")
    return EndOfSession(characters=present, users=[turn.actor.id], slot="stonetop.session").call(turn)


class EndOfSession(SharedPanel):
    """The panel on which the table ticks what earned XP. All its menus are on its own card."""

    kind = "stonetop.end_of_session"
    draft = True

    # What is ticked in each menu: the numbers of the group's questions, or the ids of characters.
    ticked: dict[str, list[str]] = {}

    @property
    def subjects(self) -> list[str]:
        return self.characters

    def has_side_menu(self, verb: str) -> bool:
        return False

    def forget(self, erased_user: ErasedUser) -> None:
        super().forget(erased_user)
        for menu, values in self.ticked.items():
            self.ticked[menu] = [value for value in values if value not in erased_user.sheets]

    def afresh(self, turn: Turn, options: str) -> Card:
        return end_of_session(turn)

    def _heroes(self, turn: Turn) -> list[Hero]:
        return [hero for hero in turn.in_play(Hero) if hero.id in self.characters][:MENU_SIZE]

    def _xp_earned(self, hero: Hero) -> int:
        """1 XP for each of the group's questions, and 1 XP for each menu in which the character is ticked."""
        earned = len(self.ticked.get(_GROUP_MENU, []))
        for menu in _PERSONAL_MENUS:
            if hero.id in self.ticked.get(menu, []):
                earned += 1
        return earned

    def show(self, turn: Turn) -> Card:
        move = MOVES["End of Session"]
        heroes = self._heroes(turn)
        lines = [move.about]
        for hero in heroes:
            line = f"{hero.name} +{self._xp_earned(hero)}"
            if hero.instinct:
                line = dotted(line, italic(hero.instinct))
            lines.append(line)

        group_questions = {str(number): text for number, text in enumerate(move.questions)}
        controls: list[Control] = [self._tick_menu(_GROUP_MENU, "What did we do?", group_questions)]
        if heroes:
            hero_names = {hero.id: hero.name for hero in heroes}
            for menu, question in _PERSONAL_MENUS.items():
                controls.append(self._tick_menu(menu, question, hero_names))
        controls.append(self.button("Mark XP", "mark", "success"))
        return Card(move.name, lines, controls=controls)

    def _tick_menu(self, menu: str, question: str, labels: dict[str, str]) -> Menu:
        options = options_of(labels, chosen=self.ticked.get(menu, []))
        return self.menu(question, menu, options, least=0, most=MENU_SIZE)

    def answer(self, turn: Turn, answer: Answer) -> Card:
        if answer.action != "mark":
            self.ticked[answer.action] = answer.values
            return self.show(turn)
        if not turn.is_gm and turn.actor.id not in self.users:
            raise Refusal("The GM, or whoever opened this, marks the XP once everyone has answered.")

        self.close(turn)
        results = []
        for hero in self._heroes(turn):
            gained = gain_xp(turn, hero, self._xp_earned(hero))
            results.append(OnSheet(who=hero.id, results=[gained, *using.at_moment(turn, hero, "session")]))
        return Card("End of Session", in_lines(turn, results), tone=Tone.GOOD)
