"""End of Session: the panel on which the table ticks what earned XP.

Several people fill in the panel at once, each on the menus as they last saw them. So the menus only add
ticks, and a separate menu takes ticks away. No answer can then replace somebody else's.
"""

from bot.common.ask_first import AskFirst
from bot.common.panels import SharedPanel, waiting_line
from bot.common.sittings import find_sittings, settled_events
from bot.core.card import MENU_SIZE, Card, Menu, Option, Shortcut, Tone, options_of
from bot.core.documents import AWAY
from bot.core.erased_user import ErasedUser
from bot.core.events import SessionEnded
from bot.core.prompt import Answer
from bot.core.refusal import Refusal
from bot.core.text import bold, change, code, dotted, listing
from bot.core.turn import Turn
from bot.games.stonetop.characters.xp import gain_xp
from bot.games.stonetop.content.books import MOVES
from bot.games.stonetop.effects import using
from bot.games.stonetop.results import in_one_line
from bot.games.stonetop.state import Hero

_MOVE_NAME = "End of Session"
_PANEL_SLOT = "stonetop.session"

# The actions of the panel's controls. A personal menu's action is also its word on the card.
_GROUP_MENU = "group"
_PERSONAL_MENUS = {
    "instinct": "Whose instinct came into play?",
    "relationship": "Whose relationships changed?",
}
_UNTICK_MENU = "untick"
_NEITHER = "neither"  # the button of a player who has nothing to tick in the personal menus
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

    # What is ticked in each menu: the numbers of the group's questions, or the ids of characters. The
    # characters whose players pressed Neither for me are listed under that button's action.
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

    def _has_answered(self, hero: Hero) -> bool:
        return bool(self._menus_ticked_for(hero)) or self._is_ticked(_NEITHER, hero.id)

    def _xp_earned(self, hero: Hero) -> int:
        """1 XP for each of the group's questions, and 1 XP for each menu in which the character is ticked."""
        return len(self.ticked.get(_GROUP_MENU, [])) + len(self._menus_ticked_for(hero))

    # The card

    def show(self, turn: Turn) -> Card:
        heroes = self._heroes(turn)
        card = Card(_MOVE_NAME, self._xp_lines(heroes), working=self._ticked_questions())
        card.lines.append(waiting_line([hero.name for hero in heroes if not self._has_answered(hero)]))
        if not any(self.ticked.values()):
            card.hint = "Each tick is 1 XP. Fighting an instinct counts too."

        card.controls.append(self._menu("What did we do?", _GROUP_MENU, _group_questions()))
        if heroes:
            for menu, question in _PERSONAL_MENUS.items():
                card.controls.append(self.menu(question, menu, _hero_options(heroes, menu), most=MENU_SIZE))
        ticks = self._labels_of_ticks(heroes)
        if ticks:
            card.controls.append(self._menu("Untick", _UNTICK_MENU, ticks))
        card.controls.append(self.button("Mark XP", _MARK_XP, "success"))
        if not all(self._has_answered(hero) for hero in heroes):
            card.controls.append(self.button("Neither for me", _NEITHER, "secondary"))
        return card

    def _ticked_questions(self) -> list[str]:
        questions = _group_questions()
        return [f"☑ {questions[number]}" for number in questions if self._is_ticked(_GROUP_MENU, number)]

    def _xp_lines(self, heroes: list[Hero]) -> list[str]:
        """The XP for the group's questions, and then a line for the characters who have the same ticks."""
        lines = []
        group_xp = len(self.ticked.get(_GROUP_MENU, []))
        if group_xp:
            lines.append(f"{bold('Everyone')} +{group_xp} XP")

        names_by_ticks: dict[tuple[str, ...], list[str]] = {}
        for hero in heroes:
            ticks = tuple(self._menus_ticked_for(hero))
            if ticks:
                names_by_ticks.setdefault(ticks, []).append(bold(hero.name))
        for ticks, names in names_by_ticks.items():
            lines.append(f"{listing(names)} +{len(ticks)}: {', '.join(ticks)}")
        return lines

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
        if answer.action == _NEITHER:
            self._answer_neither(turn)
        for value in answer.values:
            if answer.action == _UNTICK_MENU:
                menu, _, ticked_value = value.partition(":")
                self._untick(turn, menu, ticked_value)
            else:
                self._tick(turn, answer.action, value)
        return self.show(turn)

    def _answer_neither(self, turn: Turn) -> None:
        """Stop waiting for the actor's own characters."""
        awaited = [
            hero for hero in turn.own(Hero) if hero.id in self.characters and not self._has_answered(hero)
        ]
        if not awaited:
            raise Refusal(
                f"The panel is waiting for no character of yours. {bold('Untick')} takes a tick away."
            )
        for hero in awaited:
            self._tick(turn, _NEITHER, hero.id)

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
        card = Card(_MOVE_NAME, tone=Tone.GOOD)
        heroes = self._heroes(turn)
        card.details = [*self._xp_lines(heroes), *self._ticked_questions()]
        for hero in heroes:
            xp_before = hero.xp
            gain_xp(turn, hero, self._xp_earned(hero))
            changes = in_one_line(turn, using.at_moment(turn, hero, "session"))
            if hero.xp != xp_before:
                changes = dotted(change("XP", xp_before, hero.xp), changes)
            if changes:
                card.lines.append(f"{bold(hero.name)}: {changes}")
        if not card.lines:
            card.lines.append("Nobody marks XP.")
        _offer_level_up(card, heroes)
        return card


def _offer_level_up(card: Card, heroes: list[Hero]) -> None:
    """Say who has the XP for a level. Levels are taken at home, so only those at home get the button."""
    ready = [hero for hero in heroes if hero.can_level_up]
    if not ready:
        return
    card.lines.append(f"{listing(hero.name for hero in ready)} can Level Up.")
    at_home = [hero for hero in ready if not hero.afield]
    if at_home:
        card.controls.append(Shortcut("Level Up", "at-home", f"Level Up:{at_home[0].id}", style="primary"))


def _hero_options(heroes: list[Hero], menu: str) -> list[Option]:
    """The options of a personal menu. The menu for instincts reminds the table of each character's."""
    if menu == "instinct":
        return [Option(hero.id, hero.name, hero.instinct) for hero in heroes]
    return [Option(hero.id, hero.name) for hero in heroes]


def _group_questions() -> dict[str, str]:
    """The questions that the whole group answers, by number."""
    return {str(number): text for number, text in enumerate(MOVES[_MOVE_NAME].questions)}


def _require_say(turn: Turn, menu: str, value: str) -> None:
    """Anyone answers the group's questions. Only a character's player, or a GM, answers for a character."""
    if menu in _PERSONAL_MENUS:
        turn.require_control(turn.campaign.get(Hero, value))
