"""Stonetop's panel behind the Attack button: the moves of a fight, for a character or a follower."""

from bot.common.fights.attack_panel import AttackPanel
from bot.core.card import MENU_SIZE, Control, Option, Reply, options_of
from bot.core.documents import Character
from bot.core.prompt import Answer
from bot.core.requests import Strike
from bot.core.turn import Turn
from bot.games.stonetop.combat import damage, weapons
from bot.games.stonetop.content.books import MOVES
from bot.games.stonetop.members import ALL, member_names
from bot.games.stonetop.move_options import MoveOptions
from bot.games.stonetop.moves.any_move import make_move
from bot.games.stonetop.state import Follower, Sheet

_FIGHTING_MOVES = ("Clash", "Let Fly", "Defend", "Defy Danger")  # Each name is also its button's action.
_PICK_MEMBERS = "members"
_PICK_TRAIT = "fits"
_PICK_WEAPON = "weapon"
_NO_WEAPON = "No weapon"
_LONGEST_VALUE = 100  # of a menu's option


class MovePanel(AttackPanel):
    kind = "stonetop.attack_panel"

    members: list[str] = []  # by number, if only some of a group act
    fits: str = ""  # the follower's tag or move that suits the task

    def change_attacker(self, character_id: str) -> None:
        super().change_attacker(character_id)
        self.members = []
        self.fits = ""

    def ways_to_attack(self, turn: Turn, attacker: Character) -> list[Control]:
        assert isinstance(attacker, Sheet)
        controls: list[Control] = []
        if isinstance(attacker, Follower):
            controls += self._follower_menus(turn, attacker)
        controls += [self.button(name, name) for name in _FIGHTING_MOVES]

        labels = dict.fromkeys([*weapons.weapon_labels(turn, attacker)[: MENU_SIZE - 1], _NO_WEAPON])
        options = [Option(label, label) for label in labels]
        controls.append(self.menu("Deal damage with no roll", _PICK_WEAPON, options))
        return controls

    def _follower_menus(self, turn: Turn, follower: Follower) -> list[Control]:
        menus: list[Control] = []
        members = member_names(turn, follower)
        if len(members) > 1:
            options = options_of(members, self.members)
            menus.append(self.menu("All members, or pick some", _PICK_MEMBERS, options, 0, MENU_SIZE))
        traits = {trait: trait for trait in (*follower.tags, *follower.moves) if len(trait) <= _LONGEST_VALUE}
        if traits:
            options = options_of(traits, [self.fits])
            menus.append(self.menu("A tag or move that fits, for +1", _PICK_TRAIT, options, least=0))
        return menus

    def answer_way(self, turn: Turn, attacker: Character, answer: Answer) -> Reply:
        assert isinstance(attacker, Sheet)
        if answer.action == _PICK_MEMBERS:
            self.members = answer.values
            return self.show(turn)
        if answer.action == _PICK_TRAIT:
            self.fits = ""
            if answer.values:
                self.fits = answer.values[0]
            return self.show(turn)

        self.lapse(turn)
        member = ",".join(self.members) or None
        if answer.action == _PICK_WEAPON:
            return _deal_damage(turn, attacker, answer.values[0], member)
        options = MoveOptions(member=member, fits=self.fits or None)
        return make_move(turn, attacker, MOVES[answer.action], options)


def _deal_damage(turn: Turn, attacker: Sheet, weapon_label: str, member: str | None) -> Reply:
    """Damage that needs no move, as for an easy shot. A group attacks together unless members were picked."""
    if member is None and attacker.heads > 1:
        member = ALL
    item = None
    if weapon_label != _NO_WEAPON:
        item = weapon_label
    return damage.strike(turn, attacker, Strike(item, member=member))
