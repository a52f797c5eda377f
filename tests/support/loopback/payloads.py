"""What Discord sends, with the fields that discord.py reads."""

from itertools import count

APPLICATION = 4242
_THEN = "2025-01-01T00:00:00+00:00"
_PERMISSIONS = str(0x400 | 0x800 | 0x4000 | 0x8000)  # view, send, embed and attach
_ids = count(1 << 40)


def new_id():
    return next(_ids)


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


def member(person):
    return {"user": person, "roles": [], "flags": 0, "joined_at": _THEN, "permissions": _PERMISSIONS}


def channel(server):
    return {"id": str(server + 1), "type": 0, "name": "play", "position": 0, "guild_id": str(server)}


def guild(server):
    return {
        "id": str(server),
        "name": f"Server {server}",
        "unavailable": False,
        "owner_id": "1",
        "member_count": 6,
        "roles": [{"id": str(server), "name": "@everyone", "permissions": _PERMISSIONS}],
        "channels": [channel(server)],
        "members": [member(BOT)],
    }


def interaction(kind, server, user_id, data):
    interaction_id = new_id()
    return {
        "id": str(interaction_id),
        "token": f"reply-{interaction_id}",
        "application_id": str(APPLICATION),
        "type": kind,
        "version": 1,
        "guild_id": str(server),
        "channel": channel(server),
        "member": member(user(user_id)),
        "app_permissions": _PERMISSIONS,
        "attachment_size_limit": 10 << 20,
        "data": data,
    }


def command(name, options, focused=None):
    """The data of a slash command. `name` may be "group subcommand"."""
    top, *below = name.split()
    filled = [
        {"name": key, "value": value, "type": {str: 3, int: 4, bool: 5}[type(value)]}
        | ({"focused": True} if key == focused else {})
        for key, value in options.items()
    ]
    for part in below:
        filled = [{"name": part, "type": 1, "options": filled}]
    return {"id": "1", "name": top, "type": 1, "options": filled}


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
