"""/foe, /fight and /damage."""

from typing import Literal

import discord
from discord import app_commands

from bot.common import autocomplete
from bot.common.fights import (
    attack_choice,
    attack_panel,
    attacks,
    buttons,
    creatures,
    fight_card,
    foe_attack_panel,
    foes,
)
from bot.core.card import Reply
from bot.core.documents import Character
from bot.core.game_parts import Fights
from bot.core.requests import Strike
from bot.core.shortcuts import ID, NOTHING, NUMBER
from bot.core.turn import Turn
from bot.ui import options
from bot.ui.cog import Bot, Cog
from bot.ui.option_limits import Dice, LongText, Name, NameList, Number
from bot.ui.options import option

_foe_option = option("foe", "Which foe; or several, as in Crinwin 1-3", foes.present)
_fighting_group_option = option(
    "group", "Whose fight, if more than one group is in a fight", foes.fighting_groups
)


class FightCommands(Cog):
    foe = app_commands.Group(name="foe", description="The GM's foes")
    fight = app_commands.Group(name="fight", description="The fight that is on")

    async def cog_load(self) -> None:
        self.show_on("foes", lambda turn, _: foes.list_foes(turn))
        self.commit_on("fight-next", fight_card.next_turn)
        self.commit_on("fight-end", fight_card.end)
        self.commit_on(buttons.ATTACK.name, lambda turn, _: attack_panel.open_panel(turn), accepts=NOTHING)
        self.commit_on(
            buttons.FOE_ATTACKS.name, lambda turn, _: foe_attack_panel.open_panel(turn), accepts=NOTHING
        )
        self.commit_on(buttons.USE_ATTACK, foe_attack_panel.open_with_attack, accepts=f"{ID}:(?:{NUMBER})?")
        self.show_on(buttons.SHOW_KIND, creatures.show_kind, accepts=f"{ID}:{NUMBER}")

    @foe.command(description="GM: bring foes into the fight; a kind's name is enough the next time")
    @option("name", "What they are", foes.addable)
    @option("count", "How many; by default, one")
    @option("hp", "The HP of each; for mice, Resolve")
    @option("armor", "Their armor")
    @option("damage", "Their damage, such as d6, or d8+1 (close, 1 piercing); semicolons between attacks")
    @option("notes", "Anything else, for your eyes only")
    @option("group", "Which part of a split party they fight", autocomplete.groups)
    async def add(
        self,
        interaction: discord.Interaction,
        name: Name,
        count: Number = 1,
        hp: Number | None = None,
        armor: Number | None = None,
        damage: Dice | None = None,
        notes: LongText | None = None,
        group: Name | None = None,
    ) -> None:
        new_foes = foes.NewFoes(name, count, hp, armor, damage, notes, group)
        await self.commit(interaction, lambda turn: foes.add(turn, new_foes), private=True)

    @foe.command(description="GM: roll a foe's damage on one character or several")
    @option("foe", "Which foe; or several that attack together, as in Crinwin 1-3", foes.standing)
    @option("target", "Whom it attacks: commas for several, or everyone", attacks.suggested_targets)
    @option("member", "In a group follower: a name, a number or all")
    @option("attack", "Which of its attacks; by default, the first", attack_choice.suggested_attacks)
    @option("as_group", "Stonetop: the whole kind attacks a group follower, with one roll")
    async def attack(
        self,
        interaction: discord.Interaction,
        foe: NameList,
        target: NameList,
        member: NameList | None = None,
        attack: Name | None = None,
        as_group: bool = False,
    ) -> None:
        def rule(turn: Turn) -> Reply:
            return attacks.attack(turn, foe, target, member, attack, as_group)

        await self.commit(interaction, rule, private=attack is not None)

    @foe.command(name="set", description="GM: correct anything about a foe, in secret")
    @_foe_option
    @option("field", "What to change", foes.field_names)
    @option("value", "Its new value")
    @options.by
    async def correct(
        self,
        interaction: discord.Interaction,
        foe: NameList,
        field: Name,
        value: LongText | None = None,
        by: Number | None = None,
    ) -> None:
        await self.commit(interaction, lambda turn: foes.correct(turn, foe, field, value, by), private=True)

    @foe.command(description="GM: take a foe out of the fight, as when it flees")
    @_foe_option
    async def remove(self, interaction: discord.Interaction, foe: NameList) -> None:
        await self.commit(interaction, lambda turn: foes.remove(turn, foe))

    @foe.command(name="list", description="GM: the foes' figures and notes, privately")
    async def list_foes(self, interaction: discord.Interaction) -> None:
        await self.read_only(interaction, foes.list_foes, private=True)

    @fight.command(description="Post the fight's card here, where it is then kept up to date")
    async def show(self, interaction: discord.Interaction) -> None:
        await self.read_only(interaction, fight_card.show)

    @fight.command(name="next", description="Call the next turn, in a game with a turn order")
    @_fighting_group_option
    async def next_turn(self, interaction: discord.Interaction, group: Name | None = None) -> None:
        await self.commit(interaction, lambda turn: fight_card.next_turn(turn, typed_group=group))

    @fight.command(description="GM: end the fight, and clear its foes away")
    @_fighting_group_option
    async def end(self, interaction: discord.Interaction, group: Name | None = None) -> None:
        await self.commit(interaction, lambda turn: fight_card.end(turn, typed_group=group))

    @app_commands.command(description="Roll your damage, and deal it to a foe")
    @option("item", "The weapon", autocomplete.weapons)
    @option("target", "The foe; or several, with a roll for each", foes.targets)
    @option("attackers", "Stonetop: how many attack in all; +1 for each beyond the first on a foe")
    @option("mode", "Stonetop: advantage or disadvantage, besides any that the sheet gives")
    @option("bonus", "Add this to the roll, or take it off")
    @options.character
    @options.member
    async def damage(
        self,
        interaction: discord.Interaction,
        item: Name | None = None,
        target: NameList | None = None,
        attackers: Number | None = None,
        mode: Literal["advantage", "disadvantage"] | None = None,
        bonus: Number = 0,
        character: Name | None = None,
        member: NameList | None = None,
    ) -> None:
        def rule(turn: Turn) -> Reply:
            attacker = turn.controlled_character(Character, character)
            strike = Strike(item, target, attackers, mode, bonus, member)
            return turn.game.part(Fights).damage(turn, attacker, strike)

        await self.commit(interaction, rule)


async def setup(bot: Bot) -> None:
    await bot.add_cog(FightCommands(bot))
