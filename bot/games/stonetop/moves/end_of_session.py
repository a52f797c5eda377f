"""End of Session: the panel on which the table ticks what earned XP.

Several people fill in the panel at once, each on the menus as they last saw them. So the menus only add
ticks, and a separate menu takes ticks away. No answer can then replace somebody else's.
"""

from bot.common.ask_first import AskFirst
from bot.common.panels import SharedPanel
from bot.common.sittings import find_sittings, settled_events
from bot.core.card import MENU_SIZE, Card, Control, Menu, Tone, options_of
from bot.core.documents import AWAY
from bot.core.erased_user import ErasedUser
from bot.core.events import SessionEnded
from bot.core.prompt import Answer
from bot.core.refusal import Refusal
from bot.core.text import code, dotted, italic
from bot.core.turn import Turn
from bot.games.stonetop.characters.xp import gain_xp
from bot.games.stonetop.content.books import MOVES
from bot.games.stonetop.effects import using
from bot.games.stonetop.results import OnSheet, in_lines
from bot.games.stonetop.state import Hero

_MOVE_NAME = "End of Session"
_PANEL_SLOT = "stonetop.session"

# The actions of the panel's controls. A personal menu's action is also its word on the card.
_GROUP_MENU = "group"
_PERSONAL_MENUS = {
    "instinct": "Who played to, or fought, their instinct?",
    "relationship": "Whose relationships changed?",
}
_UNTICK_MENU = "untick"
_MARK_XP = "mark"


def end_of_session(turn: Turn) -> Card:
    """Show the panel. If this sitting has had its End of Session already, ask first."""
    return EndSessionAgain(users=[turn.actor.id]).ask_or_go_ahead(turn)


def _open_panel(turn: Turn) -> Card:
    present = [hero.id for hero in turn.in_play(Hero) if hero.group != AWAY]
    if not present:
        raise Refusal(f"Nobody is here to mark XP. {code('/party')} shows who is away.")
    return EndOfSession(characters=present, users=[turn.actor.id], slot=_PANEL_SLOT).call(turn)


class EndSessionAgain(AskFirst):
    kind = "stonetop.end_session_again"
    title = "End the session again?"
    go_ahead_label = "End it again"

    def doubts(self, turn: Turn) -> list[str]:
        if EndOfSession.in_slot(turn, _PANEL_SLOT):  # Somebody has said yes already.
            return []
        latest_sitting = next(find_sittings(turn, before=None), [])
        if any(isinstance(event, SessionEnded) for event in settled_events(latest_sitting)):
            return ["This sitting has had its End of Session. Another would give its XP a second time."]
        return []

    def go_ahead(self, turn: Turn) -> Card:
        return _open_panel(turn)


class EndOfSession(SharedPanel):
    """The panel. All its menus are on its own card."""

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
        return _open_panel(turn)

    def _heroes(self, turn: Turn) -> list[Hero]:
        return [hero for hero in turn.in_play(Hero) if hero.id in self.characters][:MENU_SIZE]

    def _is_ticked(self, menu: str, value: str) -> bool:
        return value in self.ticked.get(menu, [])

    def _menus_ticked_for(self, hero: Hero) -> list[str]:
        return [menu for menu in _PERSONAL_MENUS if self._is_ticked(menu, hero.id)]

    def _xp_earned(self, hero: Hero) -> int:
        """1 XP for each of the group's questions, and 1 XP for each menu in which the character is ticked."""
        return len(self.ticked.get(_GROUP_MENU, [])) + len(self._menus_ticked_for(hero))

    # The card

    def show(self, turn: Turn) -> Card:
        heroes = self._heroes(turn)
        lines = [MOVES[_MOVE_NAME].about]
        for number, question in _group_questions().items():
            if self._is_ticked(_GROUP_MENU, number):
                lines.append(f"☑ {question}")
        lines += [self._hero_line(hero) for hero in heroes]

        controls: list[Control] = [self._menu("What did we do?", _GROUP_MENU, _group_questions())]
        if heroes:
            hero_names = {hero.id: hero.name for hero in heroes}
            for menu, question in _PERSONAL_MENUS.items():
                controls.append(self._menu(question, menu, hero_names))
        ticks = self._labels_of_ticks(heroes)
        if ticks:
            controls.append(self._menu("Untick", _UNTICK_MENU, ticks))
        controls.append(self.button("Mark XP", _MARK_XP, "success"))
        return Card(_MOVE_NAME, lines, controls=controls)

    def _hero_line(self, hero: Hero) -> str:
        parts = [f"{hero.name} +{self._xp_earned(hero)}"]
        parts += [f"☑ {menu}" for menu in self._menus_ticked_for(hero)]
        if hero.instinct:
            parts.append(italic(hero.instinct))
        return dotted(*parts)

    def _labels_of_ticks(self, heroes: list[Hero]) -> dict[str, str]:
        """A label for each tick. The key is the tick's menu, a colon, and the tick's value in that menu."""
        labels = {}
        for number, question in _group_questions().items():
            if self._is_ticked(_GROUP_MENU, number):
                labels[f"{_GROUP_MENU}:{number}"] = question
        for hero in heroes:
            for menu in self._menus_ticked_for(hero):
                labels[f"{menu}:{hero.id}"] = f"{hero.name}: {menu}"
        return labels

    def _menu(self, placeholder: str, action: str, labels: dict[str, str]) -> Menu:
        return self.menu(placeholder, action, options_of(labels), most=MENU_SIZE)

    # Answering

    def answer(self, turn: Turn, answer: Answer) -> Card:
        if answer.action == _MARK_XP:
            return self._mark_xp(turn)
        for value in answer.values:
            if answer.action == _UNTICK_MENU:
                menu, _, ticked_value = value.partition(":")
                self._untick(turn, menu, ticked_value)
            else:
                self._tick(turn, answer.action, value)
        return self.show(turn)

    def _tick(self, turn: Turn, menu: str, value: str) -> None:
        if not self._is_ticked(menu, value):
            _require_say(turn, menu, value)
            self.ticked.setdefault(menu, []).append(value)

    def _untick(self, turn: Turn, menu: str, value: str) -> None:
        if self._is_ticked(menu, value):
            _require_say(turn, menu, value)
            self.ticked[menu].remove(value)

    def _mark_xp(self, turn: Turn) -> Card:
        if not turn.is_gm and turn.actor.id not in self.users:
            raise Refusal("The GM, or whoever opened this, marks the XP once everyone has answered.")
        self.close(turn)
        turn.note(SessionEnded())
        results = []
        for hero in self._heroes(turn):
            gained = gain_xp(turn, hero, self._xp_earned(hero))
            results.append(OnSheet(who=hero.id, results=[gained, *using.at_moment(turn, hero, "session")]))
        return Card(_MOVE_NAME, in_lines(turn, results), tone=Tone.GOOD)


def _group_questions() -> dict[str, str]:
    """The questions that the whole group answers, by number."""
    return {str(number): text for number, text in enumerate(MOVES[_MOVE_NAME].questions)}


def _require_say(turn: Turn, menu: str, value: str) -> None:
    """Anyone answers the group's questions. Only a character's player, or a GM, answers for a character."""
    if menu in _PERSONAL_MENUS:
        turn.require_control(turn.campaign.get(Hero, value))
