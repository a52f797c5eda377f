"""The turn that settles an imported campaign on its new server. `import_checks.py` has checked the file."""

from collections.abc import Callable, Collection
from dataclasses import dataclass
from functools import partial

from bot.common import invariants, sheet_card
from bot.common.archive.archive_file import damaged
from bot.common.archive.import_checks import ImportChecker
from bot.core import limits
from bot.core.card import Card, Shortcut
from bot.core.documents import Character, Setup
from bot.core.prompt import Prompt
from bot.core.refusal import Refusal
from bot.core.text import bold, code, dotted, listing, plural, user
from bot.core.turn import Turn


@dataclass(frozen=True)
class Surroundings:
    """The ids of what exists on the server where a campaign is being imported."""

    here: int  # the channel of the import
    channels: Collection[int]  # the channels that the importer can write in
    roles: Collection[int]


def arrive(turn: Turn, checker: ImportChecker, surroundings: Surroundings) -> Card:
    """Make the importer a GM, link the campaign to this channel, and check that the rules can play it."""
    setup = turn.campaign.setup
    rounded_ids = checker.rounded_ids - {turn.actor.id, surroundings.here}  # These two are known to be real.
    setup.gms = [gm for gm in setup.gms if gm not in rounded_ids]
    _appoint_gm(setup, turn.actor.id)
    left_behind = _cut_ties_to_old_server(setup, surroundings)
    turn.subjects.update(turn.campaign.ids(Character))  # The import shows in every character's history.
    _require_consistent(turn)
    _require_showable(turn)

    sheet_count = len(turn.campaign.all(Character))
    lines = [
        f"{user(turn.actor.id)} runs this {bold(turn.game.title)} campaign in this channel.",
        dotted(plural(sheet_count, "sheet"), f"{plural(checker.entry_count, 'entry', 'entries')} of history"),
    ]
    if rounded_ids:
        lines.append(_warning_of_rounded_ids(turn, rounded_ids))
    cast = _characters_with_players(turn, rounded_ids)
    if cast:
        lines.append(f"In play: {listing(cast)}. {code('/character assign')} hands one to someone else.")
    if left_behind:
        lines.append(f"Left behind: {listing(left_behind)}. See {code('/game show')}.")
    lines.append(f"Old buttons belong to the old campaign. {code('/pending')} posts open choices again.")
    return Card(f"Import · {setup.name}", lines, controls=[Shortcut("Party", "party")], undoable=False)


def _appoint_gm(setup: Setup, importer: int) -> None:
    """Make the importer a GM. If the list of GMs is already full, the last GM in the list is dropped."""
    setup.gms = _without_repeats([importer, *setup.gms])[: limits.GMS]


def _cut_ties_to_old_server(setup: Setup, surroundings: Surroundings) -> list[str]:
    """Drop the channels and roles that do not carry over, and return the words for what was dropped."""
    left_behind = []
    if any(channel != surroundings.here for channel in setup.channels):
        left_behind.append("its other channels")
    setup.channels = [surroundings.here]

    if any(role not in surroundings.roles for role in setup.gm_roles):
        left_behind.append("GM roles")
    setup.gm_roles = [role for role in _without_repeats(setup.gm_roles) if role in surroundings.roles]

    if setup.announce_channel is not None and setup.announce_channel not in surroundings.channels:
        left_behind.append("the announcement channel")
        setup.announce_channel = None
    if setup.announce_role is not None and setup.announce_role not in surroundings.roles:
        left_behind.append("the announcement role")
        setup.announce_role = None
    return left_behind


def _without_repeats(ids: list[int]) -> list[int]:
    return list(dict.fromkeys(ids))


def _warning_of_rounded_ids(turn: Turn, rounded_ids: Collection[int]) -> str:
    sentences = ["⚠ A tool has rounded the Discord ids in this file, so they no longer name anybody."]
    unclaimed = []
    for character in turn.in_play(Character):
        if character.owner in rounded_ids and not character.follower:
            unclaimed.append(character.name)
    if unclaimed:
        sentences.append(f"Give {listing(unclaimed)} back with {code('/character assign')}.")
    sentences.append(f"Appoint any other GM with {code('/game gm')}.")
    sentences.append("If you have the file as it was exported, import that file instead.")
    return " ".join(sentences)


def _characters_with_players(turn: Turn, rounded_ids: Collection[int]) -> list[str]:
    cast = []
    for character in turn.in_play(Character):
        if character.owner and character.owner not in rounded_ids and not character.follower:
            cast.append(f"{character.name} ({user(character.owner)})")
    return cast


def _require_consistent(turn: Turn) -> None:
    try:
        invariants.check(turn)
    except Refusal as refusal:
        raise Refusal(f"That file contradicts itself, so nothing was imported. {refusal}") from refusal
    except Exception as error:
        raise damaged("its documents do not fit together") from error


def _require_showable(turn: Turn) -> None:
    """Draw every sheet and open choice, so that a bad edit to the file is found now rather than in play."""
    for character in turn.campaign.all(Character):
        if not _can_draw(partial(sheet_card.sheet_of, turn, character)):
            raise damaged(f"the rules cannot read the sheet of {character.name}")
    for prompt in turn.campaign.all(Prompt):
        if not _can_draw(partial(prompt.show, turn)):
            raise damaged(f"the rules cannot read the {prompt.kind} {prompt.id}")


def _can_draw(draw: Callable[[], Card]) -> bool:
    try:
        draw()
    except Refusal:
        return True  # A choice that has lost its point refuses to be shown, and that is no damage.
    except Exception:
        return False
    return True
