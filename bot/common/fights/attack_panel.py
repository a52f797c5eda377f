"""A player's private panel for attacking, which the Attack button opens."""

from bot.common.fights import groups
from bot.common.fights.state import Fight
from bot.core.card import MENU_SIZE, Card, Control, Option, Reply, options_of
from bot.core.documents import Character
from bot.core.game_parts import Fights
from bot.core.prompt import Answer, Prompt
from bot.core.refusal import Refusal
from bot.core.requests import Strike
from bot.core.text import code, dotted
from bot.core.turn import Turn

_PICK_ATTACKER = "who"
_ONLY_WEAPON = "only weapon"
_PICK_WEAPON = "weapon"

_PLAIN_DICE = ("d4", "d6", "d8", "d10", "d12")  # for a blow with no weapon, or a blow that the GM rules on


def open_panel(turn: Turn) -> Card:
    """Answer the Attack button, with the game's own panel if the game has one."""
    games_own = turn.game.part(Fights).open_attack_panel
    if games_own:
        return games_own(turn)
    return AttackPanel.open_for_actor(turn)


def _fighters_of_actor(turn: Turn) -> list[Character]:
    """The sheets in a fight that the actor may act for, starting with the actor's own characters."""
    fighting_groups = turn.campaign.one(Fight).groups
    fighters = {}
    for character in [*turn.own(Character), *turn.in_play(Character)]:
        if character.group in fighting_groups and turn.may_act_for(character):
            fighters[character.id] = character
    return list(fighters.values())


class AttackPanel(Prompt):
    """Rolls a weapon's damage. The panel is used up by one attack, so a double click rolls only once.

    A game with other ways to attack makes a subclass that has its own `kind`, and overrides `ways_to_attack`
    and `answer_way`.
    """

    kind = "attack-panel"
    draft = True

    attacker: str  # the id of the character or follower who is to attack

    @classmethod
    def open_for_actor(cls, turn: Turn) -> Card:
        groups.require_fight(turn)
        fighters = _fighters_of_actor(turn)
        if not fighters:
            raise Refusal(f"You have no character in this fight. {code('/party')} shows who is where.")
        panel = cls(attacker=fighters[0].id, users=[turn.actor.id], slot=f"attack:{turn.actor.id}")
        return panel.open(turn).show(turn)

    def obstacle(self, turn: Turn) -> str:
        attacker = turn.campaign.find(Character, self.attacker)
        if attacker and attacker.in_play and attacker.group in turn.campaign.one(Fight).groups:
            return ""
        return f"That character is no longer in a fight. {code('/fight show')} has any fight that is on."

    def holds_a_choice(self, turn: Turn) -> bool:
        return False

    def show(self, turn: Turn) -> Card:
        attacker = turn.campaign.get(Character, self.attacker)
        card = Card(dotted("Attack", attacker.name), private=True)
        fighters = {fighter.id: fighter.name for fighter in _fighters_of_actor(turn)}
        if len(fighters) > 1:
            card.controls.append(
                self.menu("Who attacks", _PICK_ATTACKER, options_of(fighters, [attacker.id]))
            )
        card.controls += self.ways_to_attack(turn, attacker)
        return card

    def answer(self, turn: Turn, answer: Answer) -> Reply:
        if answer.action == _PICK_ATTACKER:
            self.change_attacker(answer.values[0])
            return self.show(turn)
        attacker = turn.campaign.get(Character, self.attacker)
        turn.require_control(attacker)
        turn.subjects.add(attacker.id)
        return self.answer_way(turn, attacker, answer)

    # What a subclass overrides

    def change_attacker(self, character_id: str) -> None:
        self.attacker = character_id

    def ways_to_attack(self, turn: Turn, attacker: Character) -> list[Control]:
        weapons = list(turn.game.part(Fights).weapons(turn, attacker))
        room_for_weapons = MENU_SIZE - len(_PLAIN_DICE)
        labels = dict.fromkeys([*weapons[:room_for_weapons], *_PLAIN_DICE])
        controls: list[Control] = [
            self.menu("Attack with", _PICK_WEAPON, [Option(label, label) for label in labels])
        ]
        if len(weapons) == 1:
            controls.append(self.button(f"Attack with {weapons[0]}", _ONLY_WEAPON))
        return controls

    def answer_way(self, turn: Turn, attacker: Character, answer: Answer) -> Reply:
        """Answer one of the controls of `ways_to_attack`."""
        item = None
        if answer.action == _PICK_WEAPON:
            item = answer.values[0]
        self.lapse(turn)
        return turn.game.part(Fights).damage(turn, attacker, Strike(item))
