"""What a card points out about moves and picks that were typed in. The bot warns, and the GM decides."""

from bot.core.text import change, code, listing
from bot.core.turn import Turn
from bot.games.stonetop.characters.playbooks.requirements import entry_name, in_words
from bot.games.stonetop.content.feature import Requires
from bot.games.stonetop.results import Result, name_of


class HasItAlready(Result):
    kind = "has it already"

    who: str
    name: str  # of the entry or the option

    def words(self, turn: Turn) -> str:
        return f"{name_of(turn, self.who)} has {self.name} already."


class RequirementsUnmet(Result):
    kind = "requirements unmet"

    name: str  # of the entry or the option
    unmet: Requires

    def words(self, turn: Turn) -> str:
        return f"{self.name} needs {listing(in_words(self.unmet))}, so it is the GM's call."


class FromAnotherPlaybook(Result):
    kind = "from another playbook"

    entry: str
    own_playbook: str

    def words(self, turn: Turn) -> str:
        name = entry_name(self.entry)
        return f"{name} is not in the {self.own_playbook}'s playbook, so it is the GM's call."


class BoxesAreFull(Result):
    kind = "boxes are full"

    entry: str
    boxes: int

    def words(self, turn: Turn) -> str:
        return f"{entry_name(self.entry)} has only {self.boxes} boxes, so it is the GM's call."


class BeyondAllowance(Result):
    kind = "beyond allowance"

    option: str
    entry: str  # the name of the entry whose question has too many answers

    def words(self, turn: Turn) -> str:
        return f"{self.option} is more than {self.entry} gives, so it is the GM's call."


class NotInThePlaybooks(Result):
    kind = "not in the playbooks"

    typed: str
    similar: list[str]  # the names that may have been meant

    def words(self, turn: Turn) -> str:
        sentence = f"“{self.typed}” is not in the playbooks, so it is only words on the sheet."
        if self.similar:
            return f"{sentence} Did you mean {listing(self.similar, 'or')}?"
        return sentence


class BelongsInPicks(Result):
    kind = "belongs in picks"

    typed: str
    option: str

    def words(self, turn: Turn) -> str:
        command = code(f"/character set field:picks value:+{self.option.lstrip('+')}")
        return f"“{self.typed}” is only words in this list. {command} enters it."


class MarksOnlyRecorded(Result):
    kind = "marks only recorded"

    def words(self, turn: Turn) -> str:
        return "Marks are only recorded here: stats, max HP and damage stay as they were."


class HowToEnterMarks(Result):
    kind = "how to enter marks"

    def words(self, turn: Turn) -> str:
        example = code("/character set field:marks value:STR, HP, d8")
        return f"Marks of Potential for Greatness that were earned on paper go in as {example}."


class OnlyWrittenDown(Result):
    """Entries that have gifts, which were not given."""

    kind = "only written down"

    entries: list[str]

    def words(self, turn: Turn) -> str:
        return (
            "Only written down, so no HP, stat, gear or follower came with "
            f"{listing(map(entry_name, self.entries))}. What a move does in play applies from now on. "
            f"{code('+Name')} takes one with all that it gives."
        )


class BackgroundWrittenDown(Result):
    kind = "background written down"

    entry: str

    def words(self, turn: Turn) -> str:
        return f"{entry_name(self.entry)} goes under Background."


class ArmorMayCountTwice(Result):
    """An entry that adds armor was written down, on a sheet that has armor of its own."""

    kind = "armor may count twice"

    entry: str
    own_armor: int
    bonus: int

    def words(self, turn: Turn) -> str:
        command = code(f"/character set field:armor value:{self.own_armor - self.bonus}")
        return (
            f"{entry_name(self.entry)} adds {self.bonus} to the Armor {self.own_armor} that you entered. "
            f"If your figure counts the move already, use {command}."
        )


class TotalArmorChanged(Result):
    kind = "total armor changed"

    before: int
    after: int

    def words(self, turn: Turn) -> str:
        return change("Armor", self.before, self.after)
