"""The GM's private panel for having foes attack or flee, with no typing."""

from collections.abc import Sequence
from typing import NamedTuple

from bot.common.fights import attack_choice, attacks, blows, creatures, foes, groups, wording
from bot.common.fights.blows import Target
from bot.common.fights.state import Fight, Foe, for_group
from bot.core.card import MENU_SIZE, Card, Control, Option, Tone
from bot.core.documents import Character
from bot.core.game_parts import Fights
from bot.core.prompt import Answer, Prompt
from bot.core.refusal import Refusal
from bot.core.text import bold, clip, code, listing
from bot.core.turn import Turn

_PICK_FOES = "foes"
_PICK_TARGETS = "targets"
_PICK_ATTACK = "attack"
_ROLL = "roll"
_ROLL_AS_GROUP = "group"
_FLEE = "flee"
_LONGEST_DESCRIPTION = 100  # of a menu's option


def open_panel(turn: Turn, foe_ids: Sequence[str] = (), target_keys: Sequence[str] = ()) -> Card:
    """Open the panel, with any foes that strike back, and their targets. See `target_key`."""
    turn.require_gm("have a foe attack")
    standing = list(groups.require_fight(turn).standing.values())
    if not standing and not foe_ids:
        raise Refusal(f"Every foe is down. {code('/fight end')} ends the fight.")
    panel = FoeAttackPanel(foes=list(foe_ids), targets=list(target_keys), slot=_slot(turn))
    panel.answering_a_blow = list(foe_ids)
    if len(standing) == 1 and not foe_ids:
        panel.foes = [standing[0].id]
    return panel.open(turn).show(turn)


def open_with_attack(turn: Turn, pressed: str) -> Card:
    """Open the panel from an attack's button, which gives a foe's id, a colon and the attack's place.

    A button with no place means the foe's usual attack.
    """
    turn.require_gm("have a foe attack")
    foe_id, _, place = pressed.partition(":")
    foe = creatures.foe_of_card(turn, foe_id)
    if foe.is_down:
        raise Refusal(f"No {foe.name} is left standing. {code('/fight show')} has who is.")
    if int(place or 0) >= len(foe.attacks):
        raise Refusal(f"{foe.name} no longer has that attack. {code('/foe list')} has its card as it is now.")
    panel = FoeAttackPanel(foes=[foe.id], slot=_slot(turn))
    if place:
        panel.attack = foe.attacks[int(place)].label
    return panel.open(turn).show(turn)


def _slot(turn: Turn) -> str:
    return f"foe-attack:{turn.actor.id}"


def target_key(character_id: str, member_number: str = "") -> str:
    """How the panel stores a character, or one member of a group follower."""
    return f"{character_id}/{member_number}"


class _Candidate(NamedTuple):
    """Somebody whom the foes could attack."""

    character: Character
    member_number: str  # empty for anyone who is not one of a group
    label: str

    @property
    def key(self) -> str:
        return target_key(self.character.id, self.member_number)


class FoeAttackPanel(Prompt):
    """Only a GM may answer. The panel is used up by one attack, so a double click rolls only once."""

    kind = "foe-attack-panel"
    draft = True

    foes: list[str] = []  # the ids of the picked foes
    targets: list[str] = []  # the `target_key` of each picked target
    attack: str = ""  # the label of the picked attack; a foe without that attack uses its usual one
    answering_a_blow: list[str] = []  # the ids of the foes that strike back, and so can strike as they fall

    def obstacle(self, turn: Turn) -> str:
        if not self._able_foes(turn):
            return f"No foe is left to attack. {code('/foe add')} brings more in."
        return ""

    def holds_a_choice(self, turn: Turn) -> bool:
        return False

    # Who attacks whom

    def _able_foes(self, turn: Turn) -> list[Foe]:
        """The standing foes, and any fallen foes that strike back."""
        all_foes = turn.campaign.one(Fight).foes
        return [foe for foe in all_foes if not foe.is_down or foe.id in self.answering_a_blow]

    def _picked_foes(self, turn: Turn) -> list[Foe]:
        return [foe for foe in self._able_foes(turn) if foe.id in self.foes]

    def _armed_foes(self, turn: Turn) -> list[Foe]:
        return attack_choice.armed_with(self._picked_foes(turn), self.attack)

    def _candidates(self, turn: Turn) -> list[_Candidate]:
        """Everyone in the group that the picked foes fight or, until a foe is picked, in any fight."""
        foes_in_question = self._picked_foes(turn) or self._able_foes(turn)
        fighting_groups = {foe.group for foe in foes_in_question}
        characters = [
            character for character in turn.in_play(Character) if character.group in fighting_groups
        ]

        candidates = []
        for character in sorted(characters, key=lambda character: character.follower):
            members = turn.game.part(Fights).members(turn, character)
            if not members:
                candidates.append(_Candidate(character, "", character.name))
            for number, name in members.items():
                candidates.append(_Candidate(character, number, f"{character.name} ({name})"))
        return candidates

    def _picked_targets(self, turn: Turn) -> list[Target]:
        """The picked members of one group follower make one target."""
        numbers_by_id: dict[str, list[str]] = {}
        for candidate in self._candidates(turn):
            if candidate.key in self.targets:
                numbers_by_id.setdefault(candidate.character.id, []).append(candidate.member_number)
        targets = []
        for character_id, numbers in numbers_by_id.items():
            targets.append(Target(turn.campaign.get(Character, character_id), ",".join(numbers) or None))
        return targets

    # The card

    def show(self, turn: Turn) -> Card:
        card = Card("Foe attacks", self._pairing_lines(turn), tone=Tone.SECRET, private=True)
        foe_options = self._foe_options(turn)
        target_options = self._target_options(turn)
        card.controls += self._menus("Which foes", _PICK_FOES, foe_options)
        card.controls += self._menus("Whom they attack", _PICK_TARGETS, target_options)
        card.controls += self._attack_menus(turn)
        card.controls.append(self.button("Roll damage", _ROLL, "danger"))
        if not attacks.why_not_as_group(turn, self._picked_foes(turn), self._victims(turn)):
            card.controls.append(self.button("As a group", _ROLL_AS_GROUP, "danger"))
        card.controls.append(self.button("They flee", _FLEE, "secondary"))
        if max(len(foe_options), len(target_options)) > MENU_SIZE:
            card.footer = f"A menu holds {MENU_SIZE} names. {code('/foe attack')} reaches the rest."
        return card

    def _victims(self, turn: Turn) -> list[Character]:
        return [target.victim for target in self._picked_targets(turn)]

    def _attack_menus(self, turn: Turn) -> list[Control]:
        """The menu of attacks, if any picked foe has more than one attack."""
        picked_foes = self._picked_foes(turn)
        options_by_label = {}
        for foe in picked_foes:
            if len(foe.attacks) <= 1:
                continue
            for attack in foe.attacks:
                description = clip(attack.damage or attack.effect, _LONGEST_DESCRIPTION)
                is_picked = attack.label == self.attack
                options_by_label[attack.label] = Option(attack.label, attack.label, description, is_picked)
        if not options_by_label:
            return []
        options = list(options_by_label.values())[:MENU_SIZE]
        return [self.menu("Which attack; by default, the usual one", _PICK_ATTACK, options)]

    def _pairing_lines(self, turn: Turn) -> list[str]:
        picked_foes = self._armed_foes(turn)
        targets = self._picked_targets(turn)
        if not picked_foes or not targets:
            return ["Pick the foes, and whom they attack."]
        fight = turn.campaign.one(Fight)
        lines = []
        for pairing in blows.share_out(turn, picked_foes, targets):
            labels = wording.list_of_foes(fight.label(foe) for foe in pairing.foes)
            lines.append(f"{labels} on {bold(pairing.target.victim.name)}")
        return lines

    def _foe_options(self, turn: Turn) -> list[Option]:
        fight = turn.campaign.one(Fight)
        options = []
        for foe in self._able_foes(turn):
            description = for_group(foe.looks, foe.group)
            options.append(Option(foe.id, fight.label(foe), description, chosen=foe.id in self.foes))
        return options

    def _target_options(self, turn: Turn) -> list[Option]:
        return [
            Option(candidate.key, candidate.label, chosen=candidate.key in self.targets)
            for candidate in self._candidates(turn)
        ]

    def _menus(self, placeholder: str, action: str, options: list[Option]) -> list[Control]:
        """One menu, or no menu if there is nothing to pick."""
        if not options:
            return []
        return [self.menu(placeholder, action, options[:MENU_SIZE], most=MENU_SIZE)]

    # Answering

    def answer(self, turn: Turn, answer: Answer) -> Card:
        if answer.action == _ROLL:
            return self._roll(turn)
        if answer.action == _ROLL_AS_GROUP:
            self.lapse(turn)
            return attacks.attack_as_group(turn, self._picked_foes(turn), self._victims(turn), self.attack)
        if answer.action == _FLEE:
            return self._flee(turn)
        if answer.action == _PICK_FOES:
            self._pick_foes(turn, answer.values)
        elif answer.action == _PICK_ATTACK:
            self.attack = answer.values[0]
        else:
            self.targets = answer.values
        return self.show(turn)

    def _pick_foes(self, turn: Turn, foe_ids: list[str]) -> None:
        picked_foes = [foe for foe in self._able_foes(turn) if foe.id in foe_ids]
        their_groups = list(dict.fromkeys(foe.group for foe in picked_foes))
        if len(their_groups) > 1:
            raise Refusal(
                f"Those foes fight different groups: {listing(their_groups)}. Pick the foes of one group."
            )
        self.foes = [foe.id for foe in picked_foes]

    def _roll(self, turn: Turn) -> Card:
        picked_foes = self._picked_foes(turn)
        targets = self._picked_targets(turn)
        if not picked_foes or not targets:
            raise Refusal("First pick the foes, and whom they attack, from the two menus.")
        self.lapse(turn)
        notices = []
        if len(picked_foes) < len(self.foes):
            notices.append("Any picked foe that is down or gone by now is left out.")
        return attacks.attack_with(turn, picked_foes, targets, notices, self.attack)

    def _flee(self, turn: Turn) -> Card:
        picked_foes = self._picked_foes(turn)
        if not picked_foes:
            raise Refusal("First pick the foes that flee from the menu.")
        self.lapse(turn)
        return foes.take_out(turn, picked_foes)
