"""What the GM can do with one press: tell a secret, a harbinger or an encounter, or direct a Horror."""

import zlib
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from bot.core.card import GM_NOTES, Card, Control, Shortcut, Tone
from bot.core.events import EncounterTold
from bot.core.refusal import Refusal
from bot.core.tables.table import STARTER
from bot.core.text import code, dotted
from bot.core.turn import Turn
from bot.games.winters_bones.gm import horrors
from bot.games.winters_bones.gm.map_secrets import reveal_echo, reveal_site
from bot.games.winters_bones.road.encounters import Encounter, Encounters, ToldEncounters
from bot.games.winters_bones.state.secrets import Horror, Secrets
from bot.games.winters_bones.state.world import day_of_season, today

KEY_PATTERN = "[a-z]+:[A-Z0-9]+:[0-9a-f]{8}"  # what an action's button carries; see `_key`


@dataclass(frozen=True)
class Action:
    label: str
    key: str  # what the button carries, from `_key`
    perform: Callable[[], Card]
    is_urgent: bool = False

    @property
    def button(self) -> Control:
        """A press calls `tell` with the key."""
        if self.is_urgent:
            return Shortcut(self.label, "tell", self.key, style="primary")
        return Shortcut(self.label, "tell", self.key)


def _key(verb: str, subject: str | int, state: str = "") -> str:
    """Say which action a button is for, by facts alone, as in `harbinger:2:5f3a09c1`.

    `subject` is a hex's name, a Horror's number or a day. The last part is a checksum of its `state`.
    An action that changes anything ends itself or changes that state, so a second press finds no action.
    """
    checksum = zlib.crc32(state.encode())
    return f"{verb}:{subject}:{checksum:08x}"


def _horror_key(verb: str, horror: Horror) -> str:
    return _key(verb, horror.number, state=horror.model_dump_json())


def tell(turn: Turn, key: str) -> Card:
    """Perform the action whose button was pressed."""
    turn.require_gm("use the GM notes")
    for action in _all_actions(turn):
        if action.key == key:
            card = action.perform()
            card.controls.append(GM_NOTES)
            return card
    raise Refusal(f"That is done already, or things have changed. {code('/pending')} has fresh GM notes.")


def _all_actions(turn: Turn) -> list[Action]:
    secrets = turn.campaign.one(Secrets)
    actions = [echo_action(turn, hex_name) for hex_name in secrets.echoes]
    actions += [site_action(turn, hex_name) for hex_name in secrets.sites]
    for horror in secrets.horrors:
        actions += horror_actions(turn, horror)
    for encounter in turn.campaign.one(Encounters).latest:
        actions += encounter_actions(turn, encounter)
    return actions


def echo_action(turn: Turn, hex_name: str) -> Action:
    return Action("Reveal", _key("echo", hex_name), partial(reveal_echo, turn, hex_name))


def site_action(turn: Turn, hex_name: str) -> Action:
    site = turn.campaign.one(Secrets).sites[hex_name]
    return Action("Reveal", _key("site", hex_name, state=site), partial(reveal_site, turn, hex_name))


def encounter_actions(turn: Turn, encounter: Encounter) -> list[Action]:
    """Read aloud, unless the encounter has been read already."""
    if encounter in turn.campaign.one(ToldEncounters).encounters:
        return []
    key = _key("encounter", encounter.day, state=encounter.model_dump_json())
    return [Action("Read aloud", key, partial(_read_aloud, turn, encounter))]


def _read_aloud(turn: Turn, encounter: Encounter) -> Card:
    latest = turn.campaign.one(Encounters).latest
    told = turn.campaign.one(ToldEncounters)
    told.encounters = [earlier for earlier in told.encounters if earlier in latest]
    told.encounters.append(encounter.model_copy())
    turn.note(EncounterTold(text=encounter.text))
    title = dotted("Encounter", f"Day {day_of_season(turn, encounter.day)}", encounter.hex)
    card = Card(title, [encounter.text])
    if encounter.starter:
        card.hint = f"This encounter is from a {STARTER}."
    return card


def horror_actions(turn: Turn, horror: Horror) -> list[Action]:
    if horror.lingering:
        stay = partial(_stay_for_summer, horror)
        go = partial(horrors.dismiss, turn, horror)
        return [
            Action("Stays", _horror_key("stay", horror), stay, is_urgent=True),
            Action("Goes", _horror_key("go", horror), go, is_urgent=True),
        ]
    if not horror.surfaced:
        key = _horror_key("harbinger", horror)
        trigger = partial(horrors.trigger_harbinger, turn, horror)
        if horror.due <= today(turn):
            return [Action("Show now", key, trigger, is_urgent=True)]
        return [Action("Show early", key, trigger)]
    actions = []
    if not horror.revealed:
        actions.append(Action("Reveal", _horror_key("reveal", horror), partial(horrors.reveal, turn, horror)))
    return actions + _pursuit_actions(turn, horror)


def _pursuit_actions(turn: Turn, horror: Horror) -> list[Action]:
    """The action Toward the party, or no action if the Horror has no step to take."""
    prey_hex = horrors.nearest_prey(turn, horror)
    if horror.hex is None or prey_hex is None:
        return []
    pursue = partial(_pursue, turn, horror, horror.hex, prey_hex)
    return [Action("Toward the party", _horror_key("toward", horror), pursue)]


def _pursue(turn: Turn, horror: Horror, start: str, prey_hex: str) -> Card:
    card = horrors.step_toward(turn, horror, start, prey_hex)
    if card.secret:  # a button carries the Horror's number, which tells how many Horrors have risen
        card.controls = [action.button for action in _pursuit_actions(turn, horror)]
    return card


def _stay_for_summer(horror: Horror) -> Card:
    horror.lingering = False
    return Card(f"{horror.name} stays", ["It haunts the summer too."], tone=Tone.SECRET, secret=True)
