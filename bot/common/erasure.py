"""/forget-me: taking one person out of a campaign, and leaving everybody else's game whole.

What the person owns, and what is about the person, is found by id. A name alone never identifies anyone.

An entry's "images" are its changes: for each document that the entry changed, the two "sides", before and
after. Undo works from the images, so the person has to be taken out of the images too.
"""

import hashlib
from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from datetime import date

from bot.core.campaign import Campaign, Change
from bot.core.card import Card, Control, Shortcut, Tone
from bot.core.documents import Character, Document, Named, Setup
from bot.core.erased_user import PERSON, ErasedUser, person_key
from bot.core.events import Event, Gained, Gave, Spent
from bot.core.prompt import Prompt
from bot.core.refusal import Refusal
from bot.core.text import bold, code, listing, user
from bot.core.turn import Turn

# Asking first


@dataclass(frozen=True)
class Circumstances:
    """How far an erasure reaches, and what the erasure cannot reach."""

    everywhere: bool  # The person asked in a direct message, and so is erased from every server.
    backups_exist: bool
    last_backup_goes_by: date | None  # None if automatic backups do not expire

    @property
    def where(self) -> str:
        if self.everywhere:
            return "on any server"
        return "on this server"


def what_remains(last_backup_goes_by: date | None) -> str:
    if last_backup_goes_by is None:
        return (
            "Messages already posted in Discord remain, as do exports. "
            "The bot's backups remain until whoever runs the bot deletes them."
        )
    day = f"{last_backup_goes_by.day} {last_backup_goes_by:%B %Y}"
    return (
        f"The last of the bot's automatic backups from before now is due to go by {day}. "
        "Messages already posted in Discord remain, as do exports, and backups that were made by hand."
    )


@dataclass(frozen=True)
class Stake:
    """What a person stands to lose in one campaign."""

    campaign_id: str
    campaign: str  # the campaign's name
    sheets: dict[str, str]  # the names of the person's characters and followers, by id
    is_only_gm: bool
    is_deleted: bool  # The campaign is waiting for `/game restore`.


def sheets(turn: Turn) -> list[Character]:
    """The actor's characters and their followers, in play or not."""
    return [character for character in turn.campaign.all(Character) if character.owner == turn.actor.id]


def is_only_gm(person: int, setup: Setup) -> bool:
    return setup.gms == [person] and not setup.gm_roles


def require_another_gm(stake: Stake) -> None:
    """Refuse an erasure that would leave the campaign with no GM."""
    if stake.is_only_gm:
        raise Refusal(
            f"You are the only GM of {stake.campaign}. First hand it over with {code('/game gm')}, "
            f"or end it with {code('/game delete')}."
        )


def fingerprint(stakes: Sequence[Stake], macros: Sequence[str]) -> str:
    """A fingerprint of what would be erased. The button carries it, so that only what was shown is erased."""
    sheets_by_campaign = [(at_stake.campaign_id, *at_stake.sheets) for at_stake in stakes]
    return hashlib.sha256(repr([*sheets_by_campaign, *macros]).encode()).hexdigest()[:12]


def confirm(
    stakes: Sequence[Stake],
    macros: Sequence[str],
    asker: int,
    circumstances: Circumstances,
    *,
    again: bool = False,
) -> Card:
    """The card that lists what would be erased, and asks. `again` says that the list has since changed."""
    remains = what_remains(circumstances.last_backup_goes_by)
    agree = Shortcut(
        "Forget me", "forget", f"{asker}:{fingerprint(stakes, macros)}", in_place=True, style="danger"
    )
    controls: list[Control] = [agree, Shortcut("Cancel", "cancel", in_place=True)]

    if not stakes and not macros:
        nothing_held = f"I hold nothing about you {circumstances.where}."
        if not circumstances.backups_exist:
            return Card("Forget me", [nothing_held, remains], private=True)
        offer = (
            f"A backup may still hold you. {bold('Forget me')} keeps you out of any backup that is restored."
        )
        return Card("Forget me", [nothing_held, offer, remains], controls=controls, private=True)

    lines = []
    if again:
        lines.append("This has changed since you asked, so look again.")
    for at_stake in stakes:
        lines.append(_describe(at_stake))
    if stakes:
        lines += [
            "Those sheets are erased with all that they carry, "
            "and your entries in the history become anonymous.",
            f"To leave a character to the table, {code('/character assign')} it first.",
        ]
    if macros:
        lines.append(f"{bold('Your macros')} are erased: {listing(macros)}.")
    lines.append(f"This cannot be undone, even by restoring a backup. {remains}")

    title = "Forget you on this server?"
    if circumstances.everywhere:
        title = "Forget you on every server?"
    return Card(title, lines, tone=Tone.MIXED, controls=controls, private=True)


def _describe(stake: Stake) -> str:
    line = bold(stake.campaign)
    if stake.is_deleted:
        line += " (deleted)"
    line += f": {listing(stake.sheets.values()) or 'no sheets'}"
    if stake.is_only_gm:
        line += ". You are its only GM, so a member with Manage Server would have to appoint another."
    return line


def forgotten(circumstances: Circumstances, *, done: bool = True) -> Card:
    """The card that reports an erasure. `done` is False if the bot's upkeep has to finish the erasure."""
    if done:
        report = "Your sheets are erased with your macros, and your history is anonymous."
    else:
        report = (
            "The erasure has begun, and nobody can see what is left of your sheets and history. "
            "I met trouble with the database, and will finish it by myself."
        )
    return Card("Forgotten", [report, what_remains(circumstances.last_backup_goes_by)], private=True)


# Erasing a person from the campaign's documents


def identify(turn: Turn, vanished: Iterable[str], former_names: Iterable[str]) -> ErasedUser:
    """Gather every id and name that stands for the actor in this campaign.

    The history supplies `vanished`, the ids of the actor's sheets that no longer exist, and `former_names`.
    """
    sheet_ids = set(vanished)
    names = {turn.actor.name, *former_names}
    other_peoples_documents = []
    for document in _small_documents(turn.campaign):
        if document.owned_by != turn.actor.id:
            other_peoples_documents.append(document)
            continue
        if isinstance(document, Character):
            sheet_ids.add(document.id)
        if isinstance(document, Named) and not document.secret:
            names.add(document.name)
    erased_user = ErasedUser(turn.actor.id, sheet_ids, names)
    # Other people's text may hold the name by chance: erasing Flint must not spoil "Flint and steel".
    return erased_user.sparing(_phrases_in(other_peoples_documents))


def forget(turn: Turn, erased_user: ErasedUser) -> Card:
    """Remove the erased user's documents from the campaign, and the erased user from all other documents."""
    for document in _small_documents(turn.campaign):
        if document.owned_by == erased_user.person:
            turn.campaign.remove(document)
            continue
        survives = _take_out_of(document, erased_user)
        if not survives:
            turn.campaign.remove(document)
    # `anonymous` later rewrites this turn's entry too, and leaves nothing in the entry to undo.
    return Card("Someone asked to be forgotten")


def _small_documents(campaign: Campaign) -> list[Document]:
    """Every document that is not bulky. Bulky documents, such as tables and maps, refer to nobody."""
    by_id = {}
    for model in campaign.kinds.values():
        if not model.bulky:
            for document in campaign.all(model):
                by_id[document.id] = document
    return list(by_id.values())


def _take_out_of(document: Document, erased_user: ErasedUser) -> bool:
    """Take the erased user out of somebody else's document, and return whether the document survives.

    Only a prompt can fail to survive: if no player is left to answer, or if it still refers to the user.
    """
    if not erased_user.is_in(document.model_dump_json()):
        return True
    if not isinstance(document, Prompt):
        document.forget(erased_user)
        return True
    had_players = bool(document.characters or document.users)
    document.forget(erased_user)
    if had_players and not (document.characters or document.users):
        return False
    return not erased_user.is_in(document.model_dump_json())


def _phrases_in(documents: Iterable[Document]) -> Iterator[str]:
    """Every string in these documents. Prompts are skipped, as the bot may have put the name there."""
    for document in documents:
        if not isinstance(document, Prompt):
            yield from _strings_in(document.model_dump())


def _strings_in(value: object) -> Iterator[str]:
    if isinstance(value, str):
        yield value
    elif isinstance(value, dict):
        for part in (*value.keys(), *value.values()):
            yield from _strings_in(part)
    elif isinstance(value, list):
        for part in value:
            yield from _strings_in(part)


# Erasing a person from the history


@dataclass(frozen=True)
class Trace:
    """The parts of an entry in the history that can give a person away."""

    actor_id: int | None
    actor_name: str
    title: str
    text: str
    events: Sequence[Event]
    images: Sequence[Change] | None  # None if the entry cannot be undone
    about: Collection[str]  # the ids of characters, and the keys that `person_key` makes
    guarded: bool  # Only a GM may undo the entry, as the entry needed a GM or touched a secret.


def anonymous(trace: Trace, erased_user: ErasedUser, campaign: Campaign) -> Trace:
    """An entry without the erased user. What the entry did to everyone else can still be read and undone."""
    if not _involves(trace, erased_user):
        return trace

    erased_user = _with_phrases_of_entry(erased_user, trace, campaign)
    anonymized = replace(
        trace,
        title=erased_user.unnamed(trace.title),
        images=_images_without(trace, erased_user, campaign),
    )
    if trace.actor_id == erased_user.person:
        anonymized = replace(anonymized, actor_id=None, actor_name="")
    if _concerns_nobody_else(trace, erased_user):
        # Such an entry may quote anything from the erased sheets, so only its title and dice are kept.
        return replace(anonymized, text="", events=[])
    other_peoples_events = [
        event for event in trace.events if event.characters.isdisjoint(erased_user.sheets)
    ]
    return replace(anonymized, text=erased_user.unnamed(trace.text), events=other_peoples_events)


def _involves(trace: Trace, erased_user: ErasedUser) -> bool:
    """Whether the erased user made the entry, is mentioned by the entry, or is in what the entry changed."""
    if trace.actor_id == erased_user.person or user(erased_user.person) in trace.text:
        return True
    if _is_about(trace, erased_user):
        return True
    return any(_refers_to(image, erased_user) for image in trace.images or ())


def _is_about(trace: Trace, erased_user: ErasedUser) -> bool:
    return any(key in erased_user.sheets or key == person_key(erased_user.person) for key in trace.about)


def _refers_to(image: Change, erased_user: ErasedUser) -> bool:
    return erased_user.is_in(f"{image.before} {image.after}")


def _concerns_nobody_else(trace: Trace, erased_user: ErasedUser) -> bool:
    """Whether an entry is the erased user's own business. What the user did as a GM is the table's."""
    for key in trace.about:
        is_a_character = not key.startswith(PERSON)
        if is_a_character and key not in erased_user.sheets:
            return False
    if _is_about(trace, erased_user):
        return True
    return trace.actor_id == erased_user.person and not trace.guarded


def _with_phrases_of_entry(erased_user: ErasedUser, trace: Trace, campaign: Campaign) -> ErasedUser:
    """The erased user, with further names and phrases that are found only in this entry.

    The names of the user's unfinished sheets are erased too. The names of items, and the text of other
    people's documents, are left whole even where they contain one of the user's names.
    """
    changed_documents = []
    for image in trace.images or ():
        changed_documents += [side for side in campaign.sides(image) if side]

    draft_names = [
        document.heading for document in changed_documents if _is_own_prompt(document, erased_user)
    ]
    item_names = [event.thing for event in trace.events if isinstance(event, Gained | Spent | Gave)]
    other_documents = [document for document in changed_documents if document.id not in erased_user.sheets]
    with_draft_names = replace(erased_user, names={*erased_user.names, *draft_names})
    return with_draft_names.sparing([*item_names, *_phrases_in(other_documents)])


def _is_own_prompt(document: Document, erased_user: ErasedUser) -> bool:
    return isinstance(document, Prompt) and document.owned_by == erased_user.person


def _images_without(trace: Trace, erased_user: ErasedUser, campaign: Campaign) -> list[Change] | None:
    """An entry's changes without the erased user, or None if the entry can no longer be undone."""
    if trace.images is None:
        return None
    remaining = []
    for image in trace.images:
        if not _refers_to(image, erased_user):
            remaining.append(image)
            continue
        rewritten = _image_without(image, erased_user, campaign)
        if rewritten:
            remaining.append(rewritten)
    if remaining:
        return remaining
    if trace.images or _concerns_nobody_else(trace, erased_user):
        return None
    return []  # The entry never changed a document, and undo can still mark the entry as not counting.


def _image_without(image: Change, erased_user: ErasedUser, campaign: Campaign) -> Change | None:
    """One change without the erased user, or None if nothing of the change is left.

    Both sides lose the user just as the present document does, so that undo sees no later change.
    """
    bodies: list[str | None] = []
    for side in campaign.sides(image):
        if side is None:
            bodies.append(None)
            continue
        if side.id in erased_user.sheets or _is_own_prompt(side, erased_user):
            return None
        survives = _take_out_of(side, erased_user)
        if not survives:
            return None
        bodies.append(side.model_dump_json())
    before, after = bodies
    if before == after:
        return None
    return Change(image.key, image.kind, campaign.kinds[image.kind].version, before, after)
