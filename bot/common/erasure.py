"""Taking one person out of a campaign, and leaving everybody else's game whole.

What is theirs, and what is about them, is found by id. A name alone is never taken for the person.
"""

import hashlib
from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace

from bot.core.campaign import Campaign, Change
from bot.core.card import Card, Shortcut, Tone
from bot.core.documents import Character, Document, Named, Setup
from bot.core.erased_user import PERSON, ErasedUser, person_key
from bot.core.events import Event, Gained, Gave, Spent
from bot.core.prompt import Prompt
from bot.core.refusal import Refusal
from bot.core.text import bold, code, listing, user
from bot.core.turn import Turn

_REMAINS = "Messages already posted in Discord remain, as do exports, and backups of this bot."


@dataclass(frozen=True)
class Stake:
    """What a person has in one campaign."""

    campaign_id: str
    campaign: str
    sheets: dict[str, str]  # names by id


def sheets(turn: Turn) -> list[Character]:
    """The actor's characters and their followers, in play or not."""
    return [who for who in turn.campaign.all(Character) if who.owner == turn.actor.id]


def stake(person: int, campaign_id: str, setup: Setup, theirs: dict[str, str]) -> Stake:
    if setup.gms == [person] and not setup.gm_roles:
        raise Refusal(
            f"You are the only GM of {setup.name}. First hand it over with {code('/game gm')}, "
            f"or end it with {code('/game delete')}."
        )
    return Stake(campaign_id, setup.name, theirs)


def terms(stakes: Sequence[Stake], macros: Sequence[str]) -> str:
    """A fingerprint of what would be erased, so that nothing goes that the person was not shown."""
    shown = [*((one.campaign_id, *one.sheets) for one in stakes), *macros]
    return hashlib.sha256(repr(shown).encode()).hexdigest()[:12]


def confirm(stakes: Sequence[Stake], macros: Sequence[str], asker: int, *, again: bool = False) -> Card:
    if not (stakes or macros):
        return Card("Forget me", ["I hold nothing about you on this server.", _REMAINS], private=True)
    of_campaigns = [
        *(f"{bold(one.campaign)}: {listing(one.sheets.values()) or 'no sheets'}" for one in stakes),
        "Those sheets are erased with all that they carry, and your entries in the history become anonymous.",
        f"To leave a character to the table, {code('/character assign')} it first.",
    ]
    return Card(
        "Forget you on this server?",
        [
            "This has changed since you asked, so look again." if again else "",
            *(of_campaigns if stakes else []),
            f"{bold('Your macros')} are erased: {listing(macros)}." if macros else "",
            f"This cannot be undone. {_REMAINS}",
        ],
        tone=Tone.MIXED,
        controls=[
            Shortcut(
                "Forget me", "forget", f"{asker}:{terms(stakes, macros)}", in_place=True, style="danger"
            ),
            Shortcut("Cancel", "cancel", in_place=True),
        ],
        private=True,
    )


def forgotten(*, done: bool = True) -> Card:
    said = "Your sheets are erased with your macros, and your history is anonymous."
    if not done:
        said = (
            "The erasure has begun, and nobody can see what is left of your sheets and history. "
            "I met trouble with the database, and will finish it by myself."
        )
    return Card("Forgotten", [said, _REMAINS], private=True)


def identify(turn: Turn, vanished: Iterable[str], former_names: Iterable[str]) -> ErasedUser:
    """The actor, with the ids of their sheets that exist no longer, and the names that the history has."""
    theirs = [one for one in _held(turn) if one.owned_by == turn.actor.id]
    others = [one for one in _held(turn) if one.owned_by != turn.actor.id]
    return ErasedUser(
        turn.actor.id,
        sheets={*vanished, *(one.id for one in theirs if isinstance(one, Character))},
        names={
            turn.actor.name,
            *former_names,
            *(one.name for one in theirs if isinstance(one, Named) and not one.secret),
        },
    ).sparing(_words(others))


def forget(turn: Turn, erased_user: ErasedUser) -> Card:
    for document in _held(turn):
        if document.owned_by == erased_user.person or not _goes_on_without(document, erased_user):
            turn.campaign.remove(document)
    return Card("Someone asked to be forgotten")  # `anonymous` then leaves nothing of it to undo


@dataclass(frozen=True)
class Trace:
    """The parts of an entry in the history that can give a person away."""

    actor_id: int | None
    actor_name: str
    title: str
    text: str
    events: Sequence[Event]
    images: Sequence[Change] | None
    about: Collection[str]
    guarded: bool


def anonymous(trace: Trace, erased_user: ErasedUser, campaign: Campaign) -> Trace:
    """An entry without the erased user. What it did to everyone else can still be read, and undone."""
    by_them = trace.actor_id == erased_user.person
    about_them = any(
        key in erased_user.sheets or key == person_key(erased_user.person) for key in trace.about
    )
    marked = [image for image in trace.images or () if erased_user.is_in(f"{image.before} {image.after}")]
    if not (by_them or about_them or marked or user(erased_user.person) in trace.text):
        return trace

    about_others = any(key not in erased_user.sheets and not key.startswith(PERSON) for key in trace.about)
    # What concerns nobody else may quote anything from their sheets, so only its title and dice are kept.
    personal = not about_others and (about_them or (by_them and not trace.guarded))
    touched = [one for image in trace.images or () for one in campaign.sides(image) if one]
    theirs = [
        one.heading for one in touched if isinstance(one, Prompt) and one.owned_by == erased_user.person
    ]
    things = [event.thing for event in trace.events if isinstance(event, Gained | Spent | Gave)]
    erased_user = replace(erased_user, names={*erased_user.names, *theirs}).sparing(
        [*things, *_words(one for one in touched if one.id not in erased_user.sheets)]
    )
    images = [_without(one, erased_user, campaign) if one in marked else one for one in trace.images or ()]
    left = [image for image in images if image]
    return replace(
        trace,
        actor_id=None if by_them else trace.actor_id,
        actor_name="" if by_them else trace.actor_name,
        title=erased_user.unnamed(trace.title),
        text="" if personal else erased_user.unnamed(trace.text),
        events=[]
        if personal
        else [one for one in trace.events if one.characters.isdisjoint(erased_user.sheets)],
        images=left if left or (trace.images == [] and not personal) else None,
    )


def _held(turn: Turn) -> list[Document]:
    """Every document but the bulky ones, which are the GM's tables and maps and refer to nobody."""
    campaign = turn.campaign
    small = [model for model in campaign.kinds.values() if not model.bulky]
    return list({one.id: one for model in small for one in campaign.all(model)}.values())


def _goes_on_without(document: Document, erased_user: ErasedUser) -> bool:
    """Take them out of somebody else's document. An open choice may make no sense afterwards."""
    if not erased_user.is_in(document.model_dump_json()):
        return True
    had_players = isinstance(document, Prompt) and bool(document.characters or document.users)
    document.forget(erased_user)
    if not isinstance(document, Prompt):
        return True
    deserted = had_players and not (document.characters or document.users)
    return not (deserted or erased_user.is_in(document.model_dump_json()))


def _without(image: Change, erased_user: ErasedUser, campaign: Campaign) -> Change | None:
    """Both sides lose the erased user as the document itself does, so that undo finds no later change."""
    sides = campaign.sides(image)
    for one in filter(None, sides):
        theirs = one.id in erased_user.sheets or (
            isinstance(one, Prompt) and one.owned_by == erased_user.person
        )
        if theirs or not _goes_on_without(one, erased_user):
            return None
    before, after = (one.model_dump_json() if one else None for one in sides)
    version = campaign.kinds[image.kind].version
    return None if before == after else Change(image.key, image.kind, version, before, after)


def _words(documents: Iterable[Document]) -> Iterator[str]:
    """What people wrote in these. A prompt holds the bot's own words, and so is left out."""
    waiting: list[object] = [one.model_dump() for one in documents if not isinstance(one, Prompt)]
    while waiting:
        match waiting.pop():
            case str(text):
                yield text
            case dict(parts):
                waiting += [*parts, *parts.values()]
            case list(parts):
                waiting += parts
