"""`/foe attack`: foes roll their damage, and the game's own rule for harm applies it to each victim."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from itertools import cycle, islice

from bot.common.fights import ganging_up, naming
from bot.common.fights.harm_and_heal import harm_card
from bot.common.fights.kinds import FoeDamage, parse_damage
from bot.common.fights.state import Fight, Foe
from bot.common.fights.wounds import NamedFoes, targets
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
    victims = _named_victims(turn, target)
    named = _attacking_foes(turn, foe, _only_group_of(victims))
    if not victims:
        victims = _everyone_in(turn, named.foes[0].group)
    turn.subjects.update(victim.id for victim in victims)

    blows = []
    for victim, request in _harm_requests(turn, named.foes, victims, member):
        blows.append(_land_blow(turn, victim, request))

    title = attack_title(turn, _as_attackers(turn, named.foes))
    first_card, *further_cards = _public_cards(turn, title, blows)
    workings = [blow.working for blow in blows]
    dice_card = Card("The foes' dice", [*workings, *named.notices], tone=Tone.SECRET, private=True)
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
    fighting_groups = turn.campaign.one(Fight).groups
    fighters = [character.name for character in turn.in_play(Character) if character.group in fighting_groups]
    return [*fighters, EVERYONE]


# Who attacks whom


def _attacking_foes(turn: Turn, typed: str, group: str | None) -> NamedFoes:
    """The named foes. The bare name of a kind, such as `Crinwin`, means its first foe that is standing."""
    fight = turn.campaign.one(Fight)
    names_particular_foes = (
        naming.whole_kind(fight, typed, group)
        or naming.is_label(fight, typed)
        or any(letter.isdigit() for letter in typed)
    )
    matching_kinds = names.matches(typed, dict.fromkeys(foe.name for foe in fight.foes_of(group).values()))
    if len(matching_kinds) == 1 and not names_particular_foes:
        standing = [foe for foe in fight.standing_against(group).values() if foe.name == matching_kinds[0]]
        if len({foe.group for foe in standing}) == 1:
            return NamedFoes(standing[:1], [])
    if turn.game.part(Fights).fallen_can_strike:
        foes = naming.find_foes(fight, typed, group)
        if len(foes) == 1 and foes[0].is_down:
            return NamedFoes(foes, [f"{fight.label(foes[0])} is down, and strikes as it falls."])
    return targets(turn, typed, group)


def _named_victims(turn: Turn, typed: str) -> list[Character]:
    """The characters that the `target` option names, without repeats. Empty if the option is `everyone`."""
    names_in_play = [character.name for character in turn.in_play(Character)]
    means_everyone = names.fold(typed) in (EVERYONE, "all")
    # A character may be called "Everyone" or "Salt and Pepper". But `all` does not mean Allan.
    if means_everyone and names.in_full(typed, names_in_play) is None:
        return []
    if names.matches(typed, names_in_play):
        return [turn.character_in_play(Character, typed)]

    victims_by_id = {}
    for name in split_list(naming.AND.sub(",", typed)):
        victim = turn.character_in_play(Character, name)
        victims_by_id[victim.id] = victim
    if not victims_by_id:
        raise _no_victim()
    return list(victims_by_id.values())


def _everyone_in(turn: Turn, group: str) -> list[Character]:
    members = turn.members(Character, group)
    if not members:
        raise _no_victim()
    return members


def _no_victim() -> Refusal:
    return Refusal(f"Name whom it attacks. {code('/party')} shows who is here.")


def _only_group_of(victims: list[Character]) -> str | None:
    """The group that all the victims are in, or None if there is no one such group."""
    groups = {victim.group for victim in victims}
    if len(groups) == 1:
        return groups.pop()
    return None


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


def _harm_requests(
    turn: Turn, foes: list[Foe], victims: list[Character], member: str | None
) -> list[tuple[Character, Harm]]:
    """Each blow of the attack, with its victim. Unless foes gang up, every foe rolls against every victim."""
    for foe in foes:
        if not foe.damage:
            raise Refusal(
                f"{foe.name} has no damage. Give it some with {code('/foe set')}, or use {code('/harm')}."
            )
    if turn.game.part(Fights).gang_up:
        return _shared_out(turn, foes, victims, member)

    requests = []
    for victim in victims:
        member_hit = _member_hit(turn, victim, victims, member)
        for foe in foes:
            requests.append((victim, replace(_harm_from(turn, [foe]), member=member_hit)))
    return requests


def _shared_out(
    turn: Turn, foes: list[Foe], victims: list[Character], member: str | None
) -> list[tuple[Character, Harm]]:
    """One blow for each victim, from the foes that face that victim. Each member of a group is a target."""
    members_hit = {victim.id: _member_hit(turn, victim, victims, member) for victim in victims}
    heads_hit = turn.game.part(Fights).heads_hit
    heads = {victim.id: heads_hit(turn, victim, members_hit[victim.id]) for victim in victims}
    gangs = iter(_gangs(foes, sum(heads.values())))

    requests = []
    for victim in victims:
        victims_gangs = list(islice(gangs, heads[victim.id]))
        facing_victim = [foe for foe in foes if any(foe in gang for gang in victims_gangs)]
        request = replace(
            _harm_from(turn, facing_victim),
            member=members_hit[victim.id],
            member_by_member=[_harm_from(turn, gang) for gang in victims_gangs],
        )
        requests.append((victim, request))
    return requests


def _gangs(foes: list[Foe], target_count: int) -> list[list[Foe]]:
    """The foes that strike each target, in order. A foe whose attack covers an area strikes every target."""
    area_foes = [foe for foe in foes if parse_damage(foe.damage).is_area]
    other_foes = [foe for foe in foes if foe not in area_foes]
    waiting = cycle(other_foes)
    gangs = []
    for share in ganging_up.shares(len(other_foes), target_count):
        gangs.append([*islice(waiting, share), *area_foes])
    return gangs


def _harm_from(turn: Turn, foes: list[Foe]) -> Harm:
    """One roll: the best of the foes' dice, +1 for each further foe, with the best tags among the foes."""
    damages = [parse_damage(foe.damage) for foe in foes]
    dice = max(damages, key=_middle_of_range).dice
    if len(foes) > 1:
        dice += f" +{len(foes) - 1}"
    return Harm(
        amount=dice,
        piercing=max(damage.piercing for damage in damages),
        ignores_armor=any(damage.ignores_armor for damage in damages),
        attackers=_as_attackers(turn, foes),
    )


def _as_attackers(turn: Turn, foes: list[Foe]) -> list[Attacker]:
    fight = turn.campaign.one(Fight)
    return [Attacker(foe=foe.id, name=fight.label(foe)) for foe in foes]


def _middle_of_range(damage: FoeDamage) -> float:
    roll = notation.read(damage.dice)[0]
    lowest, highest = notation.bounds(roll.expression)
    return (lowest + highest) / 2


def _land_blow(turn: Turn, victim: Character, request: Harm) -> _Blow:
    rolled_before = len(turn.dice.rolled)
    result = turn.game.part(Health).harm(turn, victim, request)
    rolled_faces = [face for _sides, face in turn.dice.rolled[rolled_before:]]
    rolls = request.member_by_member or [request]
    distinct_dice = dict.fromkeys(str(roll.amount) for roll in rolls)
    return _Blow(victim, ", ".join(distinct_dice), rolled_faces, result)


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
