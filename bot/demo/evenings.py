"""A short evening of each game. The dice are real, so the players choose from whatever comes up.

Some choices are left open for a visitor: whoever takes over the table in the browser afterwards.
"""

from collections.abc import Callable
from dataclasses import dataclass

from bot.demo.driver import Seat, Seen


@dataclass
class Player:
    """A seat whose every command and click is reported."""

    seat: Seat
    report: Callable[[str, Seen], None]  # is given what the player did, in words, and what they then saw

    async def types(self, command: str, /, **options: object) -> Seen:
        words = [f"/{command}"]
        words += [f"{name}:{value}" for name, value in options.items()]
        seen = await self.seat.command(command, **options)
        self._report(f"types {' '.join(words)}", seen)
        return seen

    async def presses(self, card: Seen, *labels: str) -> Seen:
        """Press the first of the named buttons that the card has. If the card has none, return the card."""
        for label in labels:
            if label in card.labels:
                seen = await self.seat.click(card, label)
                self._report(f"presses {label}", seen)
                return seen
        return card

    async def picks(self, card: Seen, placeholder: str, *labels: str) -> Seen:
        seen = await self.seat.select(card, placeholder, *labels)
        self._report(f"picks {', '.join(labels)}", seen)
        return seen

    async def fills(self, form: Seen, form_name: str, /, **answers: str) -> Seen:
        seen = await self.seat.submit(form, answers)
        self._report(f"answers {form_name} with {', '.join(answers.values())}", seen)
        return seen

    def _report(self, action: str, seen: Seen) -> None:
        self.report(f"{self.seat.member.name} {action}", seen)


async def stonetop(first: Player, second: Player, gm: Player) -> None:
    await gm.types("game start", system="stonetop", name="The Long Winter")
    sheet = await first.types("character create", name="Wenna", archetype="Ranger", stats="0 1 0 2 1 -1")
    panel = await first.presses(sheet, "Finish sheet")
    panel = await first.picks(panel, "background", "Mighty Hunter")
    panel = await first.picks(panel, "instinct", "Wonder")
    panel = await first.picks(panel, "possessions", "Trapping gear", "Distillery")
    await first.picks(panel, "move", "Call the Shot")
    await second.types("character create", name="Bram", archetype="Heavy", stats="2 1 -1 0 1 0")
    await second.types("character set", field="moves", value="+Uncanny Reflexes")
    season = await gm.types("season")
    await gm.presses(season, "Unexpected bounty")
    await first.types("follower add", name="Moss", tags="keen-nosed, swift", cost="affection")
    await first.types(
        "outfit", items="supplies, composite bow, bedroll, cloak, 1 undefined, knife, tinderbox"
    )
    await second.types("outfit", items="supplies x2, mess kit, spear, shield")
    await first.types("travel", days=2)

    await first.types("odds", dice="forage")
    forage = await first.types("forage")
    provisions = [label for label in forage.labels if label.startswith("Provisions")]
    await first.presses(forage, *provisions)  # any second pick is left for a visitor
    await first.types("order", follower="Moss", move="Seek Insight", fits="keen-nosed")
    await gm.types("arcanum give", name="A cracked flute", character="Wenna")
    await gm.types("harm", amount="d8+3", character="Wenna")  # a deliberate slip, to show `/undo`
    await gm.types("undo")
    await gm.types("harm", amount="d8+3", character="Bram", condition="weakened")
    camp = await second.types("camp")
    await second.presses(camp, "Rest")
    await second.types("sheet")

    await gm.types("foe add", name="Crinwin", count=4)
    clash = await second.types("move", name="Clash")
    damage = await second.presses(clash, "Deal damage", "Damage +1d6")
    await second.presses(damage, "Apply to Crinwin 1")
    shot = await first.types("move", name="Call the Shot")
    await first.presses(shot, "Past their armor")
    attack = await gm.types("foe attack", foe="Crinwin 3-4", target="Bram")
    await second.presses(attack, "Uncanny Reflexes")
    await gm.types("fight show")  # the rest of the fight is left for a visitor


async def winters_bones(first: Player, second: Player, gm: Player) -> None:
    await gm.types("game start", system="winters-bones", name="Under the Hedge")
    await first.types("character create", name="Sorrel", archetype="Palefur", stats="9 15 11 8 10 12 13 14 7")
    await second.types(
        "character create", name="Tuck", archetype="Whiskersmith", stats="13 9 12 15 11 8 7 9 10"
    )
    await gm.types("map generate")
    await first.types("item add", name="waxbits", count=12)
    await second.types("item add", name="waxbits", count=15)
    await gm.types("season")

    shop = await first.types("shop")
    form = await first.seat.click(shop, "Supplies for all")
    shop = await first.fills(form, "Supplies for all", count="8")
    shop = await second.picks(shop, "Put in my basket", "Tent · 5 Waxbits")
    await first.presses(shop, "Pay 8 (Sorrel)")
    await second.presses(shop, "Pay 13 (Tuck)")

    places = await first.seat.suggestions("travel", "to")  # the nearest places come first
    further_places = [place for place in places if place.endswith("away")]
    route = await first.types("travel", to=further_places[0])
    await first.presses(route, "Go")
    await first.types("save", skill="Dexterity", upper_hand=True)
    await gm.types("harm", amount="d6", character="Tuck")
    camp = await second.types("camp")
    await second.presses(camp, "Rest")
    season = await gm.types("season")
    await gm.presses(season, "GM notes")


EVENINGS = {"stonetop": stonetop, "winters-bones": winters_bones}
