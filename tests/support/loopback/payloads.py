"""What Discord sends, with the fields that discord.py reads."""

import time
from itertools import count

APPLICATION = 4242
_THEN = "2025-01-01T00:00:00+00:00"
_PERMISSIONS = str(0x400 | 0x800 | 0x4000 | 0x8000)  # view, send, embed and attach
_VIEW = 0x400
_HIDDEN_FLAG = 1 << 17
CATEGORY, PUBLIC_THREAD, PRIVATE_THREAD = 4, 11, 12  # types of channel
_EPOCH = 1_420_070_400  # the start of 2015
_OPTION_TYPES = {str: 3, int: 4, bool: 5}
_ROLE, _FILE = 9, 11  # more types of option
_ids = count()


def new_id(age=0):
    """A snowflake, which holds the time at which it was made."""
    return int((time.time() - age - _EPOCH) * 1000) << 22 | next(_ids) % (1 << 22)


def server_id(number):
    """Server `number` is on shard `number % shard_count`. Its one channel's id is one more than its own."""
    return (number + (720 << 20)) << 22


def user(user_id, name=None):
    return {"id": str(user_id), "username": name or f"user{user_id}", "discriminator": "0", "avatar": None}


BOT = user(APPLICATION, "Haversack") | {"bot": True}


def application():
    return {
        "id": str(APPLICATION),
        "name": "Haversack",
        "description": "",
        "icon": None,
        "bot_public": True,
        "bot_require_code_grant": False,
        "owner": user(1),
        "verify_key": "",
        "flags": 0,
    }


def member(person, roles=()):
    held = [str(one) for one in roles]
    return {"user": person, "roles": held, "flags": 0, "joined_at": _THEN, "permissions": _PERMISSIONS}


def role(role_id, name):
    return {"id": str(role_id), "name": name, "permissions": _PERMISSIONS}


def channel(server):
    return {"id": str(server + 1), "type": 0, "name": "play", "position": 0, "guild_id": str(server)}


def new_channel(server, name, *, viewers=None, category=None, kind=0):
    """A further channel or category. If `viewers` lists users' ids, only those users can view it."""
    made = channel(server) | {"id": str(new_id()), "name": name, "type": kind}
    if category:
        made["parent_id"] = category["id"]
    if viewers is not None:
        allowed = [{"id": str(viewer), "type": 1, "allow": str(_VIEW), "deny": "0"} for viewer in viewers]
        made["permission_overwrites"] = [_everyone_denied(server), *allowed]
    return made


def new_thread(parent, name, kind=PUBLIC_THREAD):
    metadata = {"archived": False, "locked": False, "auto_archive_duration": 60, "archive_timestamp": _THEN}
    return {
        "id": str(new_id()),
        "guild_id": parent["guild_id"],
        "parent_id": parent["id"],
        "owner_id": "1",
        "type": kind,
        "name": name,
        "message_count": 0,
        "member_count": 1,
        "thread_metadata": metadata,
    }


def can_view(user_id, channel):
    """Whether a user can view a channel that `new_channel` made."""
    overwrites = channel.get("permission_overwrites")
    return not overwrites or any(overwrite["id"] == str(user_id) for overwrite in overwrites)


def as_the_bot_sees(channel):
    """A channel as the gateway sends it. Discord hides the details of a channel that the bot cannot view."""
    if can_view(APPLICATION, channel):
        return channel
    false_overwrites = [_everyone_denied(channel["guild_id"])]
    return channel | {
        "name": "___hidden___",
        "flags": _HIDDEN_FLAG,
        "permission_overwrites": false_overwrites,
    }


def _everyone_denied(server):
    return {"id": str(server), "type": 0, "allow": "0", "deny": str(_VIEW)}


def team(accepted, invited=()):
    """A team that owns the application, with the ids of the users who have joined and who have not yet."""
    states = dict.fromkeys(accepted, 2) | dict.fromkeys(invited, 1)
    members = [
        {"user": user(user_id), "membership_state": state, "team_id": "77", "role": "developer"}
        for user_id, state in states.items()
    ]
    return {"id": "77", "name": "Team", "icon": None, "owner_user_id": str(accepted[0]), "members": members}


def guild(server):
    return {
        "id": str(server),
        "name": f"Server {server}",
        "unavailable": False,
        "owner_id": "1",
        "member_count": 6,
        "roles": [role(server, "@everyone")],
        "channels": [channel(server)],
        "members": [member(BOT)],
    }


def interaction(kind, server, user_id, data, age=0, roles=()):
    interaction_id = new_id(age)
    return {
        "id": str(interaction_id),
        "token": f"reply-{interaction_id}",
        "application_id": str(APPLICATION),
        "type": kind,
        "version": 1,
        "guild_id": str(server),
        "channel": channel(server),
        "member": member(user(user_id), roles),
        "app_permissions": _PERMISSIONS,
        "attachment_size_limit": 10 << 20,
        "data": data,
    }


def command(name, options, focused=None):
    """The data of a slash command. `name` may be "group subcommand", and a value a `role` or an upload."""
    top, *below = name.split()
    filled, resolved = [], {}
    for key, value in options.items():
        if isinstance(value, dict):
            kind, among = (_FILE, "attachments") if "url" in value else (_ROLE, "roles")
            resolved[among] = {value["id"]: value}
            filled.append({"name": key, "value": value["id"], "type": kind})
        else:
            filled.append({"name": key, "value": value, "type": _OPTION_TYPES[type(value)]})
        filled[-1] |= {"focused": True} if key == focused else {}
    for part in below:
        filled = [{"name": part, "type": 1, "options": filled}]
    return {"id": "1", "name": top, "type": 1, "options": filled, "resolved": resolved}


def message(channel_id, sent):
    return {
        "id": str(new_id()),
        "channel_id": str(channel_id),
        "type": 0,
        "author": BOT,
        "timestamp": _THEN,
        "content": sent.get("content") or "",
        "embeds": sent.get("embeds", []),
        "components": sent.get("components", []),
        "flags": sent.get("flags", 0),
    }
