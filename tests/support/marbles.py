"""Marbles, a tiny third game. It is one module and one cog, and nothing else in the project knows of it."""

import discord
from discord import app_commands

from bot.core import fields
from bot.core.card import GM_NOTES, Card
from bot.core.dice.notation import roll_amount
from bot.core.documents import Character, Count, Document
from bot.core.game import Game, Need
from bot.core.game_parts import Gear, Guide, Health, Seasons, Sheets
from bot.core.harm_result import HarmResult
from bot.core.prompt import Prompt
from bot.core.text import change, faces
from bot.ui import options
from bot.ui.cog import Cog


class Kid(Character):
    kind = "marbles.kid"

    marbles: Count = 5
    scrapes: Count = 0


class Stash(Document):
    kind = "marbles.stash"
    secret = True

    hidden: int = 0


class Winnings(Prompt):
    """After a shot, take each of two prizes once."""

    kind = "marbles.winnings"

    face: int
    left: list[str] = ["Aggie", "Taw"]

    def show(self, turn):
        kid = turn.campaign.get(Kid, self.character_id)
        prizes = [self.button(prize, prize) for prize in self.left]
        return Card(f"Shoot · {kid.name}", [f"d6 {faces([self.face])}", glance(turn, kid)], controls=prizes)

    def answer(self, turn, answer):
        turn.campaign.get(Kid, self.character_id).marbles += self.face
        self.left.remove(answer.action)
        if not self.left:
            self.close(turn)
        return self.show(turn)


def glance(turn, kid):
    return f"Marbles {kid.marbles} · Scrapes {kid.scrapes}"


def figures(turn, kid):
    return [fields.number("Marbles", kid, "marbles"), fields.number("Scrapes", kid, "scrapes")]


def create(turn, new):
    kid = turn.enlist(Kid(name=new.name, owner=new.owner))
    return Card(f"New kid · {kid.name}", [glance(turn, kid)])


def shoot(turn, name):
    kid = turn.controlled_character(Kid, name)
    return Winnings(characters=[kid.id], face=turn.dice.roll(6)).open(turn).show(turn)


def give(turn, giver, taker, portion):
    giver.marbles -= portion.count
    taker.marbles += portion.count
    return Card(f"Give · {giver.name}", [change("Marbles", taker.marbles - portion.count, taker.marbles)])


def harm(turn, kid, request):
    before = kid.scrapes
    kid.scrapes += roll_amount(request.amount or "1", turn.dice).total
    return HarmResult([change("Scrapes", before, kid.scrapes)])


def season(turn, new):
    turn.campaign.one(Stash).hidden = turn.dice.roll(20)
    return Card("A new term", ["The bell rings."], announce=True, controls=[GM_NOTES])


def notes(turn):
    hidden = turn.campaign.one(Stash).hidden
    return Card("GM notes", [f"{hidden} marbles are under the shed."]) if hidden else None


MARBLES = Game(
    key="marbles",
    title="Marbles",
    documents=[Kid, Stash, Winnings],
    parts=[
        Sheets(create=create, glance=glance, fields=figures, archetypes=lambda turn: ["Shooter"]),
        Gear(give=give),
        Health(harm=harm),
        Seasons(change=season),
        Guide(notes=notes),
    ],
    commands={"shoot": Need.CHECK},
)


class Marbles(Cog):
    @app_commands.command(description="Marbles: take a shot")
    @options.character
    async def shoot(self, interaction: discord.Interaction, character: str | None = None):
        await self.commit(interaction, lambda turn: shoot(turn, character))


async def install(table, game=MARBLES):
    table.bot.app.games[game.key] = game
    await table.bot.add_cog(Marbles(table.bot))
    await table.bot.tree.sync()
