"""The sum of one attack on one body."""

from bot.core.documents import Model
from bot.core.text import bold, change, dotted, signed
from bot.core.turn import Turn
from bot.games.stonetop.combat.health import shown
from bot.games.stonetop.combat.pool import Pool
from bot.games.stonetop.content.entries import Effect
from bot.games.stonetop.members import number_of, prefix
from bot.games.stonetop.state import Body, Sheet, half_of


class Softening(Model):
    """All that changes an attack, besides the armor that is worn."""

    disadvantages: list[str] = []  # by cause
    parts: list[tuple[str, int]] = []
    halved: bool = False
    ignored: bool = False
    armor: int = 0  # in place of less
    more_armor: int = 0
    past_armor: int = 0  # counts even against what ignores armor
    keeps_one: bool = False  # HP
    notes: list[str] = []

    def take(self, effect: Effect) -> None:
        self.disadvantages += [effect.cause] if effect.disadvantage else []
        self.parts += [(effect.cause, effect.add)] if effect.add else []
        self.halved |= effect.softens == "halve"
        self.ignored |= effect.softens == "ignore"
        self.keeps_one |= effect.softens == "keep 1 HP"
        self.armor = max(self.armor, effect.armor)
        self.more_armor += effect.more_armor
        self.past_armor += effect.past_armor
        if not effect.when and (effect.softens or effect.more_armor):  # else its press has a line
            self.notes.append(f"{effect.label.lower()}: {effect.cause}")

    def causes(self) -> list[str]:
        return [*self.notes, f"disadvantage: {', '.join(self.disadvantages)}" if self.disadvantages else ""]


class Wound(Model):
    member: str
    had: int  # HP
    working: str = ""
    dealt: int = 0
    armor: int
    piercing: int
    ignores_armor: bool
    pool: Pool | None = None
    extra_armor: int = 0  # of `armor`, the part that adds to any other
    recovered: bool = False  # as they were, and are again if it comes to nothing
    hidden: bool = False  # a foe's dice and piercing are the GM's to know

    def body(self, who: Sheet) -> Body | None:
        return next((body for body in who.bodies if number_of(body) == self.member), None)

    def throw(self, turn: Turn, softening: Softening) -> None:
        if self.pool:
            rolled = self.pool.roll(turn.dice, -bool(softening.disadvantages))
            self.working, self.dealt = str(rolled.total) if self.hidden else shown(rolled), rolled.total

    def _armor(self, softening: Softening) -> int:
        best = max(self.armor - self.extra_armor, softening.armor)
        return best + self.extra_armor + softening.more_armor

    def _stopped(self, softening: Softening) -> int:
        return softening.past_armor if self.ignores_armor else max(self._armor(softening) - self.piercing, 0)

    def _before_armor(self, softening: Softening) -> int:
        """An attack is halved before armor."""
        dealt = max(self.dealt + sum(amount for _, amount in softening.parts), 0)
        return 0 if softening.ignored else half_of(dealt) if softening.halved else dealt

    def damage(self, softening: Softening) -> int:
        return max(self._before_armor(softening) - self._stopped(softening), 0)

    def left(self, softening: Softening) -> int:
        return max(self.had - self.damage(softening), 1 if softening.keeps_one and self.had else 0)

    def line(self, who: Sheet, softening: Softening) -> str:
        working = f"{self.working} damage"
        working += "".join(f", {signed(amount)} {cause}" for cause, amount in softening.parts)
        armor, stopped = self._armor(softening), self._stopped(softening)
        if softening.ignored:
            working += ", ignored"
        else:
            working += f", halved to {self._before_armor(softening)}" if softening.halved else ""
            if armor and self.ignores_armor and not stopped:
                working += ", ignoring armor"
            elif stopped or (armor and not self.hidden):
                open_ = self.piercing and not (self.hidden or self.ignores_armor)
                pierced = f" ({armor} less {self.piercing} piercing)" if open_ else ""
                working += f", -{stopped} armor{pierced}: {bold(self.damage(softening))}"
        hp = f"{change('HP', self.had, self.left(softening))}/{who.max_hp}"
        body = self.body(who)
        return dotted(
            (prefix(body) if body else "") + working, hp if self.damage(softening) else "no harm done"
        )
