"""What the GM can do with one press: reveal a secret, show a harbinger, or say whether a Horror stays."""

import zlib
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from bot.core.card import GM_NOTES, Card, Control, Shortcut, Tone
from bot.core.refusal import Refusal
from bot.core.text import code
from bot.core.turn import Turn
from bot.games.winters_bones.gm import horrors
from bot.games.winters_bones.gm.map_secrets import reveal_echo, reveal_site
from bot.games.winters_bones.state.secrets import Horror, Secrets
from bot.games.winters_bones.state.world import today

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

    `subject` is a hex's name or a Horror's number. The last part is a checksum of the subject's `state`.
    Performing an action ends the action or changes that state, so a second or a stale press finds no action.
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
    return actions


def echo_action(turn: Turn, hex_name: str) -> Action:
    return Action("Reveal", _key("echo", hex_name), partial(reveal_echo, turn, hex_name))


def site_action(turn: Turn, hex_name: str) -> Action:
    site = turn.campaign.one(Secrets).sites[hex_name]
    return Action("Reveal", _key("site", hex_name, state=site), partial(reveal_site, turn, hex_name))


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
    if not horror.revealed:
        return [Action("Reveal", _horror_key("reveal", horror), partial(horrors.reveal, turn, horror))]
    return []


def _stay_for_summer(horror: Horror) -> Card:
    horror.lingering = False
    return Card(f"{horror.name} stays", ["It haunts the summer too."], tone=Tone.SECRET, secret=True)
