"""A discord.py bot that does nothing, with the same intent and the same cache settings as ours."""

import os

import discord
from discord.ext import commands
from yarl import URL

discord.http.Route.BASE = os.environ["DISCORD_API_URL"]
discord.gateway.DiscordWebSocket.DEFAULT_GATEWAY = URL(os.environ["DISCORD_GATEWAY_URL"])
bot = commands.AutoShardedBot(
    commands.when_mentioned, intents=discord.Intents(guilds=True), max_messages=None
)


@bot.event
async def on_ready():
    print(f"Ready on {len(bot.guilds)} servers", flush=True)


bot.run(os.environ["DISCORD_TOKEN"])
