"""Which servers may start their first campaign.

Public Bot is on in every new application, and lets anyone add the bot to a server. A stranger's campaigns
would fill the operator's disk, so while Public Bot is on, a new server needs a tie to the operator.
"""

import logging
from collections.abc import Collection
from functools import partial
from typing import Literal

import discord

from bot.app.app import App
from bot.core.refusal import Refusal
from bot.core.text import code
from bot.store.play import access
from bot.ui import transport
from bot.ui.transport import Cause, TransportError

log = logging.getLogger(__name__)


class Admission:
    def __init__(self, app: App, servers: Collection[int] | Literal["any"] | None) -> None:
        """`servers` is the operator's `SERVERS` setting, which admits servers that the operator is not on.

        The setting is a list of those servers' ids, "any" for every server, or None if it is not set.
        """
        self._app = app
        self._is_open_to_all = servers == "any"
        self._listed_ids: set[int] = set()
        if servers is not None and not isinstance(servers, str):
            self._listed_ids.update(servers)

    async def require_admitted(self, interaction: discord.Interaction) -> None:
        """Refuse to start or import a campaign on a stranger's server."""
        server = interaction.guild
        if server is None:
            return  # the store refuses a campaign in a direct message
        if self._is_open_to_all or server.id in self._listed_ids:
            return
        if await self._app.database.read(lambda db: access.server_has_campaign(db, server.id)):
            return

        try:
            application = await _current_application(interaction.client)
            if not application.bot_public:
                return  # only the operator can have added the bot to this server
            if await _has_any_member(server, _operator_ids(application), interaction.user.id):
                return
        except TransportError as error:
            log.warning("Could not check whether server %d may start a campaign: %s", server.id, error)
            raise Refusal(
                "Discord did not tell me whether this server may start a campaign. Please try again."
            ) from error

        log.warning(
            "Refused a first campaign on server %d: Public Bot is on, and neither the application's owner "
            "nor its team was found there. To allow that server, add its id to the SERVERS setting.",
            server.id,
        )
        raise Refusal(
            "This bot keeps campaigns only for the servers of whoever runs it, and I cannot find them here. "
            f"Ask them to add this server's id, {code(str(server.id))}, to the {code('SERVERS')} setting."
        )


async def _current_application(client: discord.Client) -> discord.AppInfo:
    """The application as it is now, since the operator may change Public Bot or the team at any time."""
    try:
        return await transport.call(client.application_info)
    except TransportError:
        if client.application is None:
            raise
        return client.application  # as it was when the bot logged in


def _operator_ids(application: discord.AppInfo) -> list[int]:
    """The ids of the application's owner, or of the people who have joined the team that owns it."""
    if application.team is None:
        return [application.owner.id]
    accepted = discord.TeamMembershipState.accepted
    return [member.id for member in application.team.members if member.membership_state is accepted]


async def _has_any_member(server: discord.Guild, user_ids: list[int], sender_id: int) -> bool:
    """Whether any of these users is a member of the server. `sender_id` is known to be a member."""
    if sender_id in user_ids:
        return True
    for user_id in user_ids:
        try:
            await transport.call(partial(server.fetch_member, user_id))
        except TransportError as error:
            # The user is not a member, or the bot user is not on the server and so cannot ask.
            if error.cause not in (Cause.GONE, Cause.FORBIDDEN):
                raise
        else:
            return True
    return False
