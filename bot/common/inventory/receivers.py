"""Whom the Give button offers an item to."""

from bot.core.belongings import Belonging
from bot.core.card import Option
from bot.core.documents import Character
from bot.core.game_parts import Gear
from bot.core.turn import Turn

STORE = "store"  # starts the value of a store's option, in place of a sheet's id


def receivers(turn: Turn, giver: Character, belonging: Belonging) -> list[Option]:
    """Everybody else in play, starting with the giver's own group, and then any store that is at hand.

    An option's value is a sheet's id, a colon and, for one member of a group follower, that member's number.
    A store's value is `STORE`, a colon and the store's name.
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
            options.append(
                Option(f"{sheet.id}:{member.number}", f"{sheet.name} ({member.name})", whereabouts)
            )
    for store_name in turn.game.part(Gear).stores_at_hand(turn, giver):
        options.append(Option(f"{STORE}:{store_name}", store_name, "Leave it in the store"))
    return options
