"""`/foe attack`: foes roll their damage, and the game's own rule for harm applies it to each victim."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from bot.common.fights import naming
from bot.common.fights.harm_and_heal import harm_card
from bot.common.fights.kinds import FoeDamage, parse_damage
from bot.common.fights.state import Fight, Foe
from bot.common.fights.wounds import targets
from bot.core import names
from bot.core.card import MOST_MESSAGES, Card, Tone
from bot.core.dice import notation
from bot.core.documents import Character
from bot.core.game_parts import Fights, Health, Sheets
from bot.core.harm_result import HarmResult
from bot.core.refusal import Refusal
from bot.core.requests import Attacker, Harm
from bot.core.text import bold, code, dotted, faces, listing, split_list
from bot.core.turn import Turn

EVERYONE = "everyone"

_ALL_MEMBERS = "all"  # the `member` option that means every member of a group follower


@dataclass(frozen=True)
class _Blow:
    """One roll of damage that has landed on one victim."""

    victim: Character
    dice: str  # such as `d8+1`
    faces: list[int]  # how the dice fell
    result: HarmResult

    @property
    def line(self) -> str:
        """What the table is told of the blow."""
        return f"{bold(self.victim.name)}: {dotted(*self.result.lines)}"

    @property
    def working(self) -> str:
        """What only the GM is told of the blow."""
        return f"{self.victim.name}: {self.dice} {faces(self.faces)}"


def attack(turn: Turn, foe: str, target: str, member: str | None) -> Card:
    """Have the named foes attack the named characters. `member` picks members of a group follower."""
    turn.require_gm("have a foe attack")
    turn.needed_gm = False  # An attack changes only its victims, who may undo it as they may undo any harm.
    fight = turn.campaign.one(Fight)
    foes = _attacking_foes(turn, foe)
    victims = _victims(turn, target)
    attackers = [Attacker(foe=attacker.id, name=fight.label(attacker)) for attacker in foes]
    damage_rolls = _damage_rolls(turn, foes)

    blows = []
    for victim in victims:
        member_hit = _member_hit(turn, victim, victims, member)
        for damage in damage_rolls:
            blows.append(_land_blow(turn, victim, member_hit, damage, attackers))

    first_card, *further_cards = _public_cards(turn, attack_title(turn, attackers), blows)
    dice_card = Card("The foes' dice", [blow.working for blow in blows], tone=Tone.SECRET, private=True)
    first_card.then = [*further_cards, dice_card]
    return first_card


def attack_title(turn: Turn, attackers: Sequence[Attacker]) -> str:
    """`Chief attacks`, or `Crinwin 1 and Crinwin 2 attack`."""
    fight = turn.campaign.one(Fight)
    labels = [fight.present_label(attacker.foe, attacker.name) for attacker in attackers]
    if len(labels) == 1:
        return f"{labels[0]} attacks"
    return f"{listing(labels)} attack"


def suggested_targets(turn: Turn, *_: object) -> Iterable[str]:
    """The suggestions for the `target` option."""
    return [*(character.name for character in _party_in_the_fight(turn)), EVERYONE]


# Who attacks whom


def _attacking_foes(turn: Turn, typed: str) -> list[Foe]:
    """The named foes. The bare name of a kind, such as `Crinwin`, means its first foe that is standing."""
    fight = turn.campaign.one(Fight)
    names_particular_foes = (
        naming.whole_kind(fight, typed) or naming.is_label(fight, typed) or typed.isdigit()
    )
    matching_kinds = names.matches(typed, dict.fromkeys(foe.name for foe in fight.foes))
    if len(matching_kinds) == 1 and not names_particular_foes:
        for foe in fight.standing.values():
            if foe.name == matching_kinds[0]:
                return [foe]
    return targets(turn, typed)


def _victims(turn: Turn, typed: str) -> list[Character]:
    """The characters that the `target` option names, without repeats."""
    names_in_play = [character.name for character in turn.in_play(Character)]
    if names.matches(typed, names_in_play):  # A character may be called "Everyone" or "Salt and Pepper".
        victims = [turn.character_in_play(Character, typed)]
    elif names.fold(typed) in (EVERYONE, "all"):
        victims = _party_in_the_fight(turn)
    else:
        typed_names = split_list(naming.AND.sub(",", typed))
        victims = [turn.character_in_play(Character, name) for name in typed_names]
    if not victims:
        raise Refusal(f"Name whom it attacks. {code('/party')} shows who is here.")

    victims_by_id = {victim.id: victim for victim in victims}
    turn.subjects.update(victims_by_id)
    return list(victims_by_id.values())


def _party_in_the_fight(turn: Turn) -> list[Character]:
    return turn.members(Character, turn.campaign.one(Fight).group)


def _member_hit(turn: Turn, victim: Character, victims: list[Character], member: str | None) -> str | None:
    """The `member` option as it applies to one of the victims."""
    if _is_group(turn, victim):
        if member is None and len(victims) > 1:  # An attack on several targets hits the whole of a group.
            return _ALL_MEMBERS
        return member
    if any(_is_group(turn, other) for other in victims):  # The option was meant for that group.
        return None
    return member  # The game refuses a member of somebody who is not a group.


def _is_group(turn: Turn, character: Character) -> bool:
    """Whether a sheet is a group follower, such as a crew, whose members are harmed separately."""
    return bool(list(turn.game.part(Sheets).members(turn, character)))


# The damage


def _damage_rolls(turn: Turn, foes: list[Foe]) -> list[FoeDamage]:
    """The damage to roll against each victim: a roll for each foe, or one roll for foes that gang up."""
    for foe in foes:
        if not foe.damage:
            raise Refusal(
                f"{foe.name} has no damage. Give it some with {code('/foe set')}, or use {code('/harm')}."
            )
    damages = [parse_damage(foe.damage) for foe in foes]
    if len(damages) > 1 and turn.game.part(Fights).gang_up:
        return [_ganged_up(damages)]
    return damages


def _ganged_up(damages: list[FoeDamage]) -> FoeDamage:
    """The best of the foes' dice, +1 for each further foe, with the best tags among all the foes."""
    best = max(damages, key=_middle_of_range)
    return best._replace(
        dice=f"{best.dice} +{len(damages) - 1}",
        piercing=max(damage.piercing for damage in damages),
        ignores_armor=any(damage.ignores_armor for damage in damages),
    )


def _middle_of_range(damage: FoeDamage) -> float:
    roll = notation.read(damage.dice)[0]
    lowest, highest = notation.bounds(roll.expression)
    return (lowest + highest) / 2


def _land_blow(
    turn: Turn, victim: Character, member: str | None, damage: FoeDamage, attackers: list[Attacker]
) -> _Blow:
    request = Harm(
        amount=damage.dice,
        piercing=damage.piercing,
        ignores_armor=damage.ignores_armor,
        member=member,
        attackers=attackers,
    )
    rolled_before = len(turn.dice.rolled)
    result = turn.game.part(Health).harm(turn, victim, request)
    rolled_faces = [face for _sides, face in turn.dice.rolled[rolled_before:]]
    return _Blow(victim, damage.dice, rolled_faces, result)


# The cards


def _public_cards(turn: Turn, title: str, blows: list[_Blow]) -> list[Card]:
    """A summary of the blows that ask nothing, then a card for each other blow and for each follow-up.

    A blow with a choice needs a card to itself, because answering the choice redraws the whole card. The
    only blow of an attack keeps its prompt's card even with no choice, for optional buttons such as Adjust.
    """
    summary = Card(title, tone=Tone.BAD)
    separate_cards = []
    for blow in blows:
        card = harm_card(turn, dotted(title, blow.victim.name), blow.result)
        is_lone_prompt = len(blows) == 1 and blow.result.prompt is not None
        if card.has_choices or is_lone_prompt:
            separate_cards.append(card)
        else:
            summary.lines.append(blow.line)
        separate_cards += blow.result.follow_ups

    cards = separate_cards
    if summary.lines:
        cards = [summary, *separate_cards]

    # A command posts only `MOST_MESSAGES`, and the card of the GM's dice needs one of them. Any further cards
    # wait behind a button, so the summary then lists every blow, and the table learns of each blow at once.
    if len(blows) > 1 and len(cards) >= MOST_MESSAGES:
        summary.lines = [blow.line for blow in blows]
        cards = [summary, *separate_cards]

    # The history keeps only the first card, so that card is given the line of every blow to keep.
    cards[0].logged = [blow.line for blow in blows]
    return cards
