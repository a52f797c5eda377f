"""Whom the Give button offers an item to."""

from bot.core.belongings import Belonging
from bot.core.card import Option
from bot.core.documents import Character
from bot.core.game_parts import Gear
from bot.core.turn import Turn


def receivers(turn: Turn, giver: Character, belonging: Belonging) -> list[Option]:
    """Everybody else in play, starting with the characters who travel with the giver.

    An option's value is a sheet's id, a colon and, for one member of a group follower, that member's number.
    """

    def place_in_menu(sheet: Character) -> tuple[bool, bool]:
        return sheet.group != giver.group, sheet.follower

    options = []
    for sheet in sorted(turn.in_play(Character), key=place_in_menu):
        whereabouts = ""
        if sheet.group != giver.group:
            whereabouts = "With another group"
        members = [member for member in turn.game.part(Gear).members(turn, sheet) if member.in_play]

        if sheet is giver and belonging.member:  # One member can pass a thing to another member.
            members = [member for member in members if member.number != belonging.member]
        elif sheet is giver:
            continue
        elif members:
            options.append(Option(f"{sheet.id}:", f"{sheet.name} (every member)", whereabouts))
        else:
            options.append(Option(f"{sheet.id}:", sheet.name, whereabouts))
        for member in members:
            options.append(Option(f"{sheet.id}:{member.number}", f"{sheet.name} ({member.name})", whereabouts))
    return options
