"""/game: starting a campaign, and saying who runs the campaign and where."""

import re
from collections.abc import Callable, Collection, Iterable, Mapping
from dataclasses import dataclass

from bot.common import time_out
from bot.core import fields, limits, names
from bot.core.card import Card, Section, Shortcut
from bot.core.documents import Character, Setup
from bot.core.fields import Field
from bot.core.game_parts import Guide
from bot.core.refusal import Refusal
from bot.core.text import bold, channel, clip, code, dotted, listing, plural, role, tidy, user
from bot.core.turn import Turn

# The mention of a channel, `<#123>`, or of a role, `<@&123>`, or a Discord id by itself.
_PASTED_ID = re.compile(r"<(?:#|@&)(?P<mentioned>\d+)>|(?P<bare>\d{15,20})")
_LONGEST_LIST_SHOWN = 50  # characters of a content list on the campaign's card


@dataclass(frozen=True)
class Directory:
    """A server's channels, or a server's roles."""

    ids: Mapping[str, int]  # by name
    # Says why announcements would not work with the channel or role that has an id. None if they would.
    warning: Callable[[int], str | None] = lambda _: None
    hidden_ids: Collection[int] = ()  # of the channels whose names and permissions Discord hides from the bot


_EMPTY_DIRECTORY = Directory({})


def start(turn: Turn, name: str | None, here: int) -> Card:
    """Set up a new campaign in the channel `here`, with the actor as its GM."""
    setup = turn.campaign.setup
    if name is None:
        setup.name = turn.game.title
    else:
        setup.name = tidy(name)
    setup.gms = [turn.actor.id]
    setup.channels = [here]
    return Card(
        f"New campaign · {setup.name}",
        [
            f"{user(turn.actor.id)} is the GM of a {bold(turn.game.title)} campaign in this channel.",
            turn.game.part(Guide).opening,
            f"Next, each player uses {code('/character create')}.",
        ],
        controls=[Shortcut("Help", "help")],
        undoable=False,
    )


def show(turn: Turn) -> Card:
    """The campaign's game, GMs, channels and settings."""
    setup = turn.campaign.setup
    player_characters = [character for character in turn.in_play(Character) if not character.follower]
    channels = ", ".join(map(channel, setup.channels))
    setting_lines = []
    for field in [*turn.game.part(Guide).settings(turn), *shared_settings(turn)]:
        if field.name != "Name":
            setting_lines.append(f"{field.name}: {field.shown()}")
    for title, entries in turn.campaign.one(time_out.ContentLists).by_title.items():
        if entries:
            setting_lines.append(f"{title}: {clip(', '.join(entries), _LONGEST_LIST_SHOWN)}")
    return Card(
        f"Campaign · {setup.name}",
        [dotted(turn.game.title, plural(len(player_characters), "character"))],
        sections=[
            Section("GMs", [_gm_mentions(setup)]),
            Section("Channels", [channels or f"None yet: {code('/game link')}."]),
            Section("Settings", setting_lines),
        ],
        controls=[time_out.CONTENT_LISTS_BUTTON],
    )


def link(turn: Turn, channel_id: int) -> Card:
    """Add a channel, forum or category to the campaign."""
    turn.require_gm("link a channel")
    setup = turn.campaign.setup
    if channel_id in setup.channels:
        raise Refusal(f"{channel(channel_id)} is linked to {setup.name} already.")
    setup.channels.append(channel_id)
    return Card(
        f"Link · {setup.name}", [f"{channel(channel_id)}, and all within it, now belongs to this campaign."]
    )


def unlink(turn: Turn, channel_id: int) -> Card:
    """Take a linked channel out of the campaign. A campaign may be left with no channel."""
    turn.require_gm("unlink a channel")
    setup = turn.campaign.setup
    if channel_id not in setup.channels:
        linked = listing(map(channel, setup.channels)) or "none"
        raise Refusal(
            f"{channel(channel_id)} is not itself linked to {setup.name}. Its channels: {linked}. "
            f"Name one of those as the {code('channel')}."
        )
    setup.channels.remove(channel_id)
    lines = [f"{channel(channel_id)} no longer belongs to this campaign."]
    if not setup.channels:
        lines.append(f"The campaign is safe, but has no channel. {code('/game link')} gives it one.")
    return Card(f"Unlink · {setup.name}", lines)


def appoint(turn: Turn, who: int, *, is_role: bool, remove: bool) -> Card:
    """Make the person or role with the id `who` a GM. With `remove`, that person or role stops being a GM."""
    # Somebody who manages the server need not be a GM, and skips the check. A GM never skips the check,
    # because `require_gm` also marks the turn so that only a GM can undo it.
    if turn.is_gm or not turn.actor.manages_server:
        turn.require_gm("appoint or remove a GM (members with Manage Server can too)")
    setup = turn.campaign.setup
    if is_role:
        gm_ids, mention = setup.gm_roles, role(who)
    else:
        gm_ids, mention = setup.gms, user(who)

    if remove:
        if who not in gm_ids:
            raise Refusal(f"{mention} is not a GM of {setup.name}.")
        gm_ids.remove(who)
        if not setup.gms and not setup.gm_roles:
            raise Refusal(f"A campaign needs a GM. Appoint another with {code('/game gm')} first.")
        news = f"{mention} is no longer a GM."
    else:
        if who in gm_ids:
            raise Refusal(f"{mention} is already a GM of {setup.name}.")
        gm_ids.append(who)
        news = f"{mention} is now a GM."
    return Card(f"GMs · {setup.name}", [news, f"GMs: {_gm_mentions(setup)}"])


def configure(
    turn: Turn, which: str, value: str | None, by: int | None, channels: Directory, roles: Directory
) -> Card:
    """Change the setting named `which`. Warns if announcements cannot use a newly chosen channel or role."""
    turn.require_gm("change the campaign's settings")
    setup = turn.campaign.setup
    old_channel, old_role = setup.announce_channel, setup.announce_role
    all_settings = settings(turn, channels, roles)
    lines = [fields.set_field(all_settings, which, value, by)]

    warning = None
    if setup.announce_channel and setup.announce_channel != old_channel:
        warning = channels.warning(setup.announce_channel)
    elif setup.announce_role and setup.announce_role != old_role:
        warning = roles.warning(setup.announce_role)
    if warning:
        lines.append(f"⚠ {warning}")
    card = Card(f"Settings · {setup.name}", lines)
    changed_setting = fields.find_field(all_settings, which)
    if changed_setting.add_consequences:
        changed_setting.add_consequences(card)
    return card


def settings(
    turn: Turn, channels: Directory = _EMPTY_DIRECTORY, roles: Directory = _EMPTY_DIRECTORY
) -> list[Field]:
    """Every field of `/game set`: the game's settings, the settings that all games share, and the lists."""
    return [
        *turn.game.part(Guide).settings(turn),
        *shared_settings(turn, channels, roles),
        *time_out.settings(turn),
    ]


def shared_settings(
    turn: Turn, channels: Directory = _EMPTY_DIRECTORY, roles: Directory = _EMPTY_DIRECTORY
) -> list[Field]:
    """The fields of `/game set` for the campaign's setup, which every game has."""
    setup = turn.campaign.setup
    return [
        _announcement_field(setup, "channel", channels, channel),
        _announcement_field(setup, "role", roles, role),
        fields.text("Name", setup, "name", limits.NAME, required=True),
    ]


def setting_names(turn: Turn, options: Mapping[str, str]) -> Iterable[str]:
    """The names that `/game set` autocompletes."""
    return [field.name for field in settings(turn)]


def _announcement_field(
    setup: Setup, what: str, directory: Directory, mention: Callable[[int], str]
) -> Field:
    """The field for `setup.announce_channel` or `setup.announce_role`. `what` is `channel` or `role`."""
    attribute = f"announce_{what}"

    def shown() -> str:
        chosen_id = getattr(setup, attribute)
        if not chosen_id:
            return "none"
        return mention(chosen_id)

    def put(typed: str) -> None:
        setattr(setup, attribute, _read_id(typed, directory, what))

    return Field(
        f"Announcement {what}", shown, put, values=["none", *directory.ids], aliases=[what, attribute]
    )


def _read_id(typed: str, directory: Directory, what: str) -> int | None:
    """The id of a channel or role that was typed as a mention, an id or a name. `none` gives None."""
    if fields.means_nothing(typed):
        return None
    pasted = _PASTED_ID.fullmatch(typed.strip())
    if pasted:
        pasted_id = int(pasted["mentioned"] or pasted["bare"])
        if pasted_id in directory.ids.values():
            return pasted_id
        if pasted_id in directory.hidden_ids:
            raise Refusal(
                f"I cannot view {channel(pasted_id)}, so I cannot announce there. "
                "Give me the View Channel permission in that channel, and try again."
            )

    name = typed.strip().lstrip("#@")
    try:
        return names.resolve(name, directory.ids, f"{what} for announcements")
    except Refusal as refusal:
        if not directory.hidden_ids or names.matches(name, directory.ids):
            raise
        raise Refusal(
            f"I can view no channel called {name} that you can write in. If the channel is private, "
            "give me the View Channel permission there, and try again."
        ) from refusal


def _gm_mentions(setup: Setup) -> str:
    return ", ".join([*map(user, setup.gms), *map(role, setup.gm_roles)])
