"""Running a rule, and deciding what of its turn is recorded and can be undone. No I/O happens here."""

from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Literal, TypeVar

from pydantic import ValidationError

from bot.core.campaign import Change
from bot.core.card import Card, Reply
from bot.core.documents import Character, Setup
from bot.core.erased_user import person_key
from bot.core.events import Event
from bot.core.prompt import Prompt
from bot.core.refusal import Refusal
from bot.core.text import italic
from bot.core.turn import Rule, Turn
from bot.core.validation_messages import over_limit

T = TypeVar("T")


class BrokenRule(Exception):
    """A rule did something that could not be recorded. That is a bug, and nothing of its turn is kept."""


@dataclass(frozen=True)
class Record:
    """What the history keeps of a turn."""

    number: int
    title: str
    text: str
    dice: Sequence[tuple[int, int]]  # sides and face
    events: Sequence[Event]
    about: Mapping[str, str]  # the names of characters, by id
    secret: bool  # only GMs see it
    guarded: bool  # only GMs undo it
    undoable: bool
    images: Sequence[Change] | None  # what it changed; a redo keeps them too, to be found in an undo's way
    reverts: int | None  # the entry that it undid
    answers: str | None  # the prompt that it answered
    marks: Mapping[int, bool]  # earlier entries, and whether each is now undone


@dataclass(frozen=True)
class Played:
    """A reply, what is to be saved for it, and what is needed to deliver it afterwards."""

    reply: Reply
    campaign_id: str = ""
    changes: Sequence[Change] = ()
    record: Record | None = None
    setup: Setup | None = None  # for where its cards go
    prompts: frozenset[str] = frozenset()  # those that were opened, changed or closed
    still_open: Card | None = None  # the answered prompt as it now shows
    earlier: Sequence["Played"] = ()  # turns that were committed with this one
    erased: bool = False  # a campaign or a person is gone, of which the history shows nothing
    upgraded: Sequence[Change] = ()  # outdated sheets, which are saved in today's form with no entry

    @property
    def to_save(self) -> list[Change]:
        changed = {change.key for change in self.changes}
        only_upgraded = [change for change in self.upgraded if change.key not in changed]
        return [*self.changes, *only_upgraded]

    @property
    def undo(self) -> Literal["Undo", "Redo"] | None:
        if self.record is None or self.record.images is None:
            return None
        return "Redo" if self.record.reverts and self.record.undoable else "Undo"


def play(turn: Turn, rule: Rule) -> Played:
    """Run a rule that may change the campaign."""
    campaign = turn.campaign
    campaign.require_readable()
    upgraded = campaign.upgrade_sheets()
    try:
        reply = rule(turn)
    except ValidationError as error:
        raise over_limit(error) from error
    changes = campaign.changes()
    return Played(
        _placed(turn, reply),
        campaign.id,
        changes,
        record_of(turn, reply, changes),
        campaign.setup,
        frozenset(one.key for one in changes if issubclass(campaign.kinds[one.kind], Prompt)),
        _still_open(turn),
        upgraded=upgraded,
    )


def show(turn: Turn, rule: Rule) -> Played:
    """Run a rule that only shows something."""
    return Played(_placed(turn, rule(turn)), turn.campaign.id, setup=turn.campaign.setup)


def read_only(turn: Turn, question: Callable[[Turn], T]) -> T:
    """Run a rule, or ask a question, that must leave no trace."""
    turn.campaign.require_readable()
    answer = question(turn)
    if turn.dice.rolled or turn.events or turn.campaign.changes():
        raise BrokenRule("A rule that only shows something rolled dice or changed the campaign.")
    return answer


def record_of(turn: Turn, reply: Reply, changes: Sequence[Change]) -> Record | None:
    """Every die is recorded, and every change but those to drafts and to prompts that lapsed."""
    kinds = turn.campaign.kinds
    lasting = [one for one in changes if one.key not in turn.lapsed]
    only_drafts = all(issubclass(model := kinds[one.kind], Prompt) and model.draft for one in lasting)
    if only_drafts and not (turn.dice.rolled or turn.events or turn.reverting):
        return None
    if not isinstance(reply, Card):
        raise BrokenRule("A rule that opens a form has no card to record, so it may change only drafts.")

    secrets = reply.secret or turn.touches_secrets or any(kinds[one.kind].secret for one in lasting)
    reverted, marks = turn.reverting, {}
    if reverted:  # undoing an undo makes the entry that it undid stand again
        marks = {reverted.number: True} | ({reverted.reverts: False} if reverted.reverts else {})
    return Record(
        number=turn.campaign.clock,
        title=reply.title,
        text="\n".join(reply.record()),
        dice=turn.dice.rolled,
        events=turn.events,
        about=_about(turn, lasting),
        secret=reply.secret,
        guarded=secrets or turn.needed_gm,
        undoable=reply.undoable,
        images=lasting if reply.undoable or reverted else None,
        reverts=reverted.number if reverted else None,
        answers=turn.answering,
        marks=marks,
    )


def _placed(turn: Turn, reply: Reply) -> Reply:
    """A card says which campaign it is of, if its channel does not."""
    setup = turn.campaign.setup
    if not (turn.from_afar and isinstance(reply, Card)) or (reply.announce and setup.announce_channel):
        return reply
    where = italic(f"In the campaign {setup.name}, as this channel has none.")
    then = [*reply.then]
    if reply.private and (public := [at for at, card in enumerate(then) if not card.private]):
        then[public[0]] = replace(then[public[0]], lines=[*then[public[0]].lines, where])
    return replace(reply, lines=[*reply.lines, where], then=then)


def _about(turn: Turn, changes: Sequence[Change]) -> dict[str, str]:
    """A sheet that is unfinished, or gone, is also listed under its player's id, for erasure to find."""
    keys = turn.subjects.union(*(event.characters for event in turn.events))
    if turn.answering and isinstance(answered := turn.campaign.opened(turn.answering), Prompt):
        keys.update(answered.subjects)
    about = {key: who.name for key in keys if (who := turn.campaign.find(Character, key))}
    for document in (turn.campaign.opened(one.key) for one in changes):
        if isinstance(document, Character):
            about[document.id] = document.name
        if document.owned_by and not document.secret and not turn.campaign.find(Character, document.id):
            about[person_key(document.owned_by)] = document.heading
    return about


def _still_open(turn: Turn) -> Card | None:
    if turn.answering and (prompt := turn.campaign.find(Prompt, turn.answering)):
        with suppress(Refusal):
            return prompt.show(turn)
    return None
