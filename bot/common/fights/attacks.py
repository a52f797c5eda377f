"""`/foe attack`: foes roll their damage, and the game's own rule for harm applies it to each victim."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

from bot.common.fights import attack_choice, bands, blows, buttons, naming, wording
from bot.common.fights.bands import BandRules
from bot.common.fights.blows import Target
from bot.common.fights.creatures import attack_line
from bot.common.fights.harm_and_heal import harm_card
from bot.common.fights.state import Fight, Foe
from bot.common.fights.wounds import NamedFoes, targets
from bot.core import names
from bot.core.card import MOST_MESSAGES, Card, Tone
from bot.core.documents import Character
from bot.core.game_parts import Fights, Health, Sheets
from bot.core.harm_result import HarmResult, HpChange
from bot.core.refusal import Refusal
from bot.core.requests import Attacker, Harm
from bot.core.text import bold, code, dotted, faces, listing, split_list
from bot.core.turn import Turn

EVERYONE = "everyone"

_ALL_MEMBERS = "all"  # the `member` option that means every member of a group follower


@dataclass(frozen=True)
class _Injury:
    """All that one attack did to one victim."""

    victim: Character
    result: HarmResult
    secret_dice: list[str]  # for each blow, such as `d8+1 [5]`; only the GM is told


def attack(
    turn: Turn, foe: str, target: str, member: str | None, attack: str | None = None, as_group: bool = False
) -> Card:
    """Have the named foes attack the named characters. `member` picks members of a group follower."""
    turn.require_gm("have a foe attack")
    victims = _named_victims(turn, target)
    named = _attacking_foes(turn, foe, _only_group_of(victims))
    if not victims:
        victims = _everyone_in(turn, named.foes[0].group)
    attack_label = attack_choice.label_meant(named.foes, attack)
    if as_group:
        if member is not None:
            raise Refusal(f"A group fights as a whole, so leave out {code('member')}.")
        card = attack_as_group(turn, named.foes, victims, attack_label)
    else:
        attacked = [Target(victim, _member_hit(turn, victim, victims, member)) for victim in victims]
        card = attack_with(turn, named.foes, attacked, named.notices, attack_label)
    card.discreet = attack is not None  # The name of an attack can hold its dice.
    return card


def attack_with(
    turn: Turn,
    foes: Sequence[Foe],
    attacked: Sequence[Target],
    notices: Sequence[str] = (),
    attack_label: str = "",
) -> Card:
    """Roll and deal the foes' damage. The actor must be a GM, and is told the `notices` in private."""
    turn.needed_gm = False  # An attack changes only its victims, who may undo it as they may undo any harm.
    armed = _armed(foes, attack_label)
    for_the_gm = [*_named_attack_lines(armed), *notices]
    rolling = [foe for foe in armed if foe.damage]
    if not rolling:
        return _attack_without_dice(turn, armed, attacked, for_the_gm)

    injuries = []
    for pairing in blows.share_out(turn, rolling, attacked):
        turn.subjects.add(pairing.target.victim.id)
        injuries.append(_land_blows(turn, pairing.target.victim, blows.harm_requests(turn, pairing)))

    title = attack_title(turn, blows.as_attackers(turn, armed))
    first_card, *further_cards = _public_cards(turn, title, injuries)
    first_card.then = [*further_cards, _dice_card(turn, injuries, for_the_gm)]
    return first_card


def attack_as_group(turn: Turn, foes: Sequence[Foe], victims: Sequence[Character], attack_label: str) -> Card:
    """Have the band of these foes attack a group follower, with one roll. The actor must be a GM."""
    obstacle = why_not_as_group(turn, foes, victims)
    if obstacle:
        raise Refusal(obstacle)
    band = _armed(bands.band_of(turn.campaign.one(Fight), foes[0]), attack_label)
    if not band[0].damage:
        raise Refusal(f"That attack of {band[0].name} rolls no damage, so it cannot be made as a group.")
    turn.needed_gm = False
    turn.subjects.add(victims[0].id)
    band_attack = turn.game.part(BandRules).attack
    assert band_attack
    return band_attack(turn, band, victims[0])


def why_not_as_group(turn: Turn, foes: Sequence[Foe], victims: Sequence[Character]) -> str:
    """Why these foes and victims cannot fight as a group against a group. Empty if they can."""
    if turn.game.part(BandRules).attack is None:
        return f"{turn.game.title} has no rule for a group that fights as one."
    if len(victims) != 1 or not _is_group(turn, victims[0]):
        return "Foes attack as a group only against one group follower, such as a crew."
    if len({foe.name for foe in foes}) != 1:
        return "A group of foes is all of one kind. Have each kind attack in turn."
    if len(bands.band_of(turn.campaign.one(Fight), foes[0])) < 2:
        return f"Too few of {foes[0].name} are standing, and not {bands.ENGAGED}, to fight as a group."
    return ""


def _armed(foes: Sequence[Foe], attack_label: str) -> list[Foe]:
    for foe in foes:
        if not foe.attacks:
            raise Refusal(
                f"{foe.name} has no damage. Give it some with {code('/foe set')}, or use {code('/harm')}."
            )
    return attack_choice.armed_with(foes, attack_label)


def _named_attack_lines(armed: Sequence[Foe]) -> list[str]:
    """Each stat block's attack that is being made, for the GM, who must narrate its tags and its effect."""
    named_attacks = [foe.attacks[0] for foe in armed if foe.attacks[0].name]
    return list(dict.fromkeys(map(attack_line, named_attacks)))


def _attack_without_dice(
    turn: Turn, armed: Sequence[Foe], attacked: Sequence[Target], for_the_gm: Sequence[str]
) -> Card:
    victims = [target.victim for target in attacked]
    turn.subjects.update(victim.id for victim in victims)
    title = attack_title(turn, blows.as_attackers(turn, armed))
    card = Card(
        dotted(title, listing(victim.name for victim in victims)),
        ["No damage is rolled. The GM says what happens."],
        tone=Tone.BAD,
    )
    card.then.append(Card("The foes' attack", list(for_the_gm), tone=Tone.SECRET, private=True))
    return card


def attack_title(turn: Turn, attackers: Sequence[Attacker]) -> str:
    """`Chief attacks`, or `Crinwin 1 and 2 attack`."""
    fight = turn.campaign.one(Fight)
    labels = [fight.present_label(attacker.foe, attacker.name) for attacker in attackers]
    if len(labels) == 1:
        return f"{labels[0]} attacks"
    return f"{wording.list_of_foes(labels)} attack"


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


def _land_blows(turn: Turn, victim: Character, requests: list[Harm]) -> _Injury:
    results = []
    secret_dice = []
    for request in requests:
        rolled_before = len(turn.dice.rolled)
        results.append(turn.game.part(Health).harm(turn, victim, request))
        rolled_faces = [face for _sides, face in turn.dice.rolled[rolled_before:]]
        rolls = request.member_by_member or [request]
        distinct_dice = dict.fromkeys(str(roll.amount) for roll in rolls)
        secret_dice.append(f"{', '.join(distinct_dice)} {faces(rolled_faces)}")
    return _Injury(victim, _combined(results), secret_dice)


def _combined(results: list[HarmResult]) -> HarmResult:
    """Several blows on one victim as one result, with the HP before the first blow and after the last."""
    combined, *later_results = results
    for later in later_results:
        hp_changes = []
        for first_change, last_change in zip(combined.hp_changes, later.hp_changes, strict=True):
            hp_changes.append(replace(last_change, before=first_change.before))
        combined = HarmResult(
            [*combined.lines, *later.lines],
            later.prompt,
            [*combined.other_buttons, *later.other_buttons],
            [*combined.follow_ups, *later.follow_ups],
            hp_changes=hp_changes,
            working=[*combined.working, *later.working],
        )
    return combined


# The cards


def _public_cards(turn: Turn, title: str, injuries: list[_Injury]) -> list[Card]:
    """A summary of the injuries that ask nothing, then a card for each other injury and for each follow-up.

    An injury with a choice needs a card to itself, because answering the choice redraws the whole card. The
    only injury of an attack has its own card even with no choice, for optional buttons such as Adjust.
    """
    summarised = []
    cards = []
    for injury in injuries:
        card = harm_card(turn, dotted(title, injury.victim.name), injury.victim, injury.result)
        if card.has_choices or len(injuries) == 1:
            cards.append(card)
        else:
            summarised.append(injury)
        cards += injury.result.follow_ups
    if len(injuries) == 1:
        return cards

    # A command posts only `MOST_MESSAGES`, and the card of the GM's dice needs one of them. Any further cards
    # wait behind a button, so the summary then has every injury, and the table learns of each injury at once.
    full_summary = _summary(turn, title, injuries)
    public_card_count = len(cards)
    if summarised:
        public_card_count += 1
    if public_card_count >= MOST_MESSAGES:
        cards.insert(0, full_summary)
    elif summarised:
        cards.insert(0, _summary(turn, title, summarised))

    # The history keeps only the first card, so that card is given every injury to keep.
    cards[0].logged = full_summary.record()
    return cards


def _summary(turn: Turn, title: str, injuries: list[_Injury]) -> Card:
    card = Card(title, tone=Tone.BAD)
    hp_changes: list[HpChange] = []
    working = []
    for injury in injuries:
        name = injury.victim.name
        result = injury.result
        hp_changes += result.hp_changes
        what_happened = dotted(*wording.hp_lines(turn, result.hp_changes), *result.lines)
        card.lines.append(f"{bold(name)}: {what_happened or 'no harm done'}")
        working += [dotted(name, line) for line in result.working]
    card.outcome = wording.harm_outcome(turn, injuries[0].victim.name, hp_changes)
    wording.add_working(card, working)
    return card


def _dice_card(turn: Turn, injuries: list[_Injury], notices: Sequence[str]) -> Card:
    """The GM's private card, with the dice that the table does not see."""
    lines = [f"{injury.victim.name}: {dotted(*injury.secret_dice)}" for injury in injuries]
    card = Card("The foes' dice", [*lines, *notices], tone=Tone.SECRET, private=True)
    if turn.campaign.one(Fight).standing:
        card.controls.append(buttons.FOE_ATTACKS)
    return card
