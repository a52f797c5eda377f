"""A short evening of each game. The dice are real, so the players choose from whatever comes up."""

from collections.abc import Callable
from dataclasses import dataclass

from bot.demo.driver import Seat, Seen


@dataclass
class Player:
    """A seat whose every command and click is reported."""

    seat: Seat
    report: Callable[[str, Seen], None]

    async def types(self, command: str, /, **options: object) -> Seen:
        typed = " ".join([f"/{command}", *(f"{name}:{value}" for name, value in options.items())])
        return self._told(f"types {typed}", await self.seat.command(command, **options))

    async def presses(self, card: Seen, *wanted: str) -> Seen:
        """Press the first of these buttons that the card has, if it has any."""
        label = next((label for label in wanted if label in card.labels), None)
        return card if label is None else self._told(f"presses {label}", await self.seat.click(card, label))

    async def picks(self, card: Seen, asked: str, *labels: str) -> Seen:
        return self._told(f"picks {', '.join(labels)}", await self.seat.select(card, asked, *labels))

    def _told(self, deed: str, seen: Seen) -> Seen:
        self.report(f"{self.seat.member.name} {deed}", seen)
        return seen


async def stonetop(first: Player, second: Player, gm: Player) -> None:
    await gm.types("game start", system="stonetop", name="The Long Winter")
    made = await first.types("character create", name="Wenna", archetype="Ranger", stats="0 1 0 2 1 -1")
    panel = await first.picks(await first.presses(made, "Finish sheet"), "background", "Mighty Hunter")
    panel = await first.picks(panel, "instinct", "Wonder")
    panel = await first.picks(panel, "possessions", "Trapping gear", "Distillery")
    await first.picks(panel, "move", "Call the Shot")
    await second.types("character create", name="Bram", archetype="Heavy", stats="2 1 -1 0 1 0")
    await second.types("character set", field="moves", value="+Uncanny Reflexes")
    await gm.presses(await gm.types("season"), "Unexpected bounty")
    await first.types("follower add", name="Moss", tags="keen-nosed, swift", cost="affection")
    await first.types(
        "outfit", items="supplies, composite bow, bedroll, cloak, 1 undefined, knife, tinderbox"
    )
    await second.types("outfit", items="supplies x2, mess kit, spear, shield")
    await first.types("travel", days=2)

    await first.types("odds", dice="forage")
    await first.presses(await first.types("forage"), "Provisions")  # any second pick waits for a visitor
    await first.types("order", follower="Moss", move="Seek Insight", fits="keen-nosed")
    await gm.types("harm", amount="d8+3", character="Wenna")  # the wrong character
    await gm.types("undo")
    await gm.types("harm", amount="d8+3", character="Bram", condition="weakened")
    await second.presses(await second.types("camp"), "Rest")
    await second.types("sheet")

    await gm.types("foe add", name="Crinwin", count=4, hp=3, armor=1, damage="d6")
    clash = await second.presses(await second.types("move", name="Clash"), "Deal damage", "Damage +1d6")
    await second.presses(clash, "Apply to Crinwin 1")
    await first.presses(await first.types("move", name="Call the Shot"), "Past their armor")
    await second.presses(await gm.types("foe attack", foe="Crinwin 3-4", target="Bram"), "Uncanny Reflexes")
    await gm.types("fight show")  # and the rest of it is a visitor's


async def winters_bones(first: Player, second: Player, gm: Player) -> None:
    await gm.types("game start", system="winters-bones", name="Under the Hedge")
    await first.types("character create", name="Sorrel", archetype="Palefur", stats="9 15 11 8 10 12 13 14 7")
    await second.types(
        "character create", name="Tuck", archetype="Whiskersmith", stats="13 9 12 15 11 8 7 9 10"
    )
    await gm.types("map generate")
    await first.types("item add", name="supplies", count=8)
    await second.types("item add", name="supplies", count=8)
    await second.types("item add", name="tent")
    await gm.types("season")

    [next_hex, *_] = await first.seat.suggestions("travel", "to")
    await first.types("travel", to=next_hex)
    await first.types("save", skill="Dexterity", upper_hand=True)
    await gm.types("harm", amount="d6", character="Tuck")
    await second.presses(await second.types("camp"), "Rest")
    await gm.presses(await gm.types("season"), "GM notes")


EVENINGS = {"stonetop": stonetop, "winters-bones": winters_bones}
