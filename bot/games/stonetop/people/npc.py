"""/npc: a name and a trait for someone whom the story has just met."""

from collections.abc import Iterable, Sequence

from pydantic import Field

from bot.common.story import notes
from bot.common.story.notes import NOTES, Filing
from bot.common.story.who_sees import similar_secrets
from bot.core import fields, limits, names
from bot.core.card import Card, Control
from bot.core.documents import Character, Name, Note
from bot.core.prompt import Answer, Prompt
from bot.core.text import bold, dotted, listing, tidy
from bot.core.turn import Turn
from bot.games.stonetop.content.people import Home, home_names, people
from bot.games.stonetop.people.residents import STONETOP, is_the_steading

_MOST_OFFERS = 3  # open offers for one user; a newer offer makes the oldest offer lapse
_MOST_SECRETS_NAMED = 3  # in the warning to a GM
_TYPO_SCORE = 85  # how like a known home, out of 100, a typed home must be to be read as that home

_KEEP = "keep"
_KEEP_SECRET = "secret"
_ANOTHER = "another"


def make_up(turn: Turn, typed_name: str | None, typed_home: str | None) -> Card:
    """Make up an NPC, and privately offer to keep the NPC in the notes.

    The name is drawn at random unless it was typed, and the trait is always drawn.
    """
    turn.require_gm_or_player("make someone up")
    home = _home_called(turn, typed_home)
    if typed_name is None:
        name = _draw(turn, _unused_names(turn, home))
    else:
        name = tidy(typed_name)
        # If a public note has this very name, the NPC lives where the note says, unless a home was typed.
        note = NOTES.exact_namesake(turn, name, secret=False)
        if note and note.home and typed_home is None:
            home = Home(name=note.home)

    offer = NpcOffer(
        users=[turn.actor.id],
        name=name,
        name_was_typed=typed_name is not None,
        home=home.name,
        trait=_draw(turn, people().traits),
    )
    older_offers = [older for older in turn.campaign.all(NpcOffer) if older.users == offer.users]
    if len(older_offers) >= _MOST_OFFERS:
        older_offers[0].lapse(turn)
    card = offer.open(turn).show(turn)
    card.undoable = False  # Like a free roll, the offer changes nothing that could be taken back.
    card.logged = ["Someone was made up."]  # The table learns the name only if the person is kept.
    return card


def suggested_homes(turn: Turn, *_: object) -> Iterable[str]:
    return home_names()


def _home_called(turn: Turn, typed: str | None) -> Home:
    """The home that was typed, which is Stonetop by default. A place that the book lacks stays as typed."""
    homes_by_name = {}
    for home in people().homes:
        for name in (home.name, *home.also):
            homes_by_name[name] = home
    if typed is None or is_the_steading(turn, typed):
        return homes_by_name[STONETOP]
    if fields.means_nothing(typed):
        return Home(name="")
    if names.matches(typed, homes_by_name):
        return names.resolve(typed, homes_by_name, "home")
    misspelled = names.near(typed, homes_by_name, _TYPO_SCORE)
    if misspelled:
        return homes_by_name[misspelled[0]]
    return Home(name=tidy(typed, "A home"))


def _unused_names(turn: Turn, home: Home) -> list[str]:
    """The home's names that no sheet and no visible note has. If none is left, any home's names."""
    taken = {names.fold(name) for name in (*turn.campaign.names(Character), *NOTES.visible(turn))}
    for candidates in (home.names, people().every_name):
        unused = [name for name in candidates if names.fold(name) not in taken]
        if unused:
            return unused
    return people().every_name


def _draw(turn: Turn, entries: Sequence[str]) -> str:
    """One of the entries, chosen by a die that has a face for each entry."""
    return entries[turn.dice.roll(len(entries)) - 1]


class NpcOffer(Prompt):
    """Someone who has been made up, and is not yet in the notes."""

    kind = "stonetop.npc"
    draft = True
    secret = True  # A GM may have typed a name that the players are not to know.

    name: Name
    name_was_typed: bool
    home: str = Field(max_length=limits.NAME)  # empty for someone who has no home
    trait: Note

    @property
    def owned_by(self) -> int | None:
        return self.users[0]

    def holds_a_choice(self, turn: Turn) -> bool:
        return False  # Most people who are made up are never kept, and nobody is waiting on an answer.

    @property
    def _description(self) -> str:
        """The trait as a sentence."""
        return f"{self.trait[0].upper()}{self.trait[1:]}."

    def show(self, turn: Turn) -> Card:
        lines = [self._description]
        note = NOTES.exact_namesake(turn, self.name, secret=False)
        if note:
            lines.append(f"{note.name} has a note already, and {bold('Keep')} adds to it.")
        secret_names = similar_secrets(turn, self.name)[:_MOST_SECRETS_NAMED]
        if secret_names:
            lines.append(
                f"The name is like the secret {listing(secret_names)}. "
                f"{bold('Keep')} would show the name to the table."
            )
        controls: list[Control] = [self.button("Keep", _KEEP)]
        if turn.is_gm:
            controls.append(self.button("Keep it secret", _KEEP_SECRET, "secondary"))
        controls.append(self.button("Another", _ANOTHER, "secondary"))
        return Card(
            dotted("NPC", self.home),
            lines,
            outcome=self.name,
            hint="Keep shows the table, and files the person in the notes.",
            controls=controls,
            private=True,
            secret=turn.is_gm,
        )

    def answer(self, turn: Turn, answer: Answer) -> Card:
        self.lapse(turn)  # Undoing Keep does not bring the offer back, so the undo touches no secret.
        turn.answering = None  # The history records the new note, and not an answer to a choice.
        if answer.action != _ANOTHER:
            return self._keep(turn, secret=answer.action == _KEEP_SECRET)
        typed_home = self.home or "none"  # `none` asks for no home, whereas None would mean Stonetop.
        if self.name_was_typed:
            return make_up(turn, self.name, typed_home)
        return make_up(turn, None, typed_home)

    def _keep(self, turn: Turn, *, secret: bool) -> Card:
        note = notes.file(turn, self.name, self._description, Filing("person", self.home), secret=secret)
        if secret:
            where = "Filed in the secret notes."
        elif is_the_steading(turn, self.home):
            where = "Filed in the notes, and among the Residents."
        else:
            where = "Filed in the notes."
        return Card(
            dotted("NPC kept", note.name), [dotted(self.home, self._description), where], secret=secret
        )
