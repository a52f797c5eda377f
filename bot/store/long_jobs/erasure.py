"""Erasing a person from the campaigns of one server, for `/forget-me`.

A request that is on no server, such as a direct message, covers every server.

1. `ask` shows the person what would be erased.
2. `begin` starts a job in each of their campaigns, in one transaction. From then on there is no way back.
3. `plan_sheet_erasure` and `save_sheet_erasure` take the person out of one campaign's documents.
4. `history_erasure.py` takes the person out of that campaign's history, a batch at a time.
"""

import json
from collections import defaultdict
from collections.abc import Collection
from dataclasses import dataclass, replace
from typing import NamedTuple

from sqlalchemy import ColumnElement, Connection, exists, func, select, update

from bot.common import erasure as rules
from bot.common.erasure import Circumstances, Stake
from bot.common.kinds import kinds_of
from bot.core import recording
from bot.core.campaign import Campaign
from bot.core.card import Card
from bot.core.documents import Character, Setup
from bot.core.erased_user import PERSON, ErasedUser, person_key
from bot.core.recording import Played
from bot.core.turn import Actor, Turn
from bot.store import jobs, schema
from bot.store.jobs import ErasureInProgress, Job, Stage
from bot.store.long_jobs.history_erasure import HistoryErasure
from bot.store.maintenance import forgotten
from bot.store.maintenance.forgotten import ForgetRequest
from bot.store.maintenance.purging import note_purge_due
from bot.store.messages import pages
from bot.store.play import campaigns, documents, macros, turns
from bot.store.play.campaigns import FoundCampaign
from bot.store.play.read_budget import ReadBudget
from bot.store.play.turns import Request
from bot.store.schema import entries, subjects

_CAMPAIGN = schema.campaigns.c
_DOCUMENT = schema.documents.c


@dataclass(frozen=True)
class SheetErasure:
    """The turn that takes a person out of one campaign's documents. The turn is played, but not yet saved."""

    campaign: Campaign
    erased_user: ErasedUser
    played: Played


class Begun(NamedTuple):
    """An erasure from which there is no way back."""

    campaign_ids: list[str]  # of the campaigns that now have a job
    macro_count: int  # how many macros have been erased


def server_ids(db: Connection, campaign_ids: Collection[str]) -> list[int]:
    """The servers on which these campaigns are played, in the order of their ids."""
    query = select(_CAMPAIGN.server_id).where(
        _CAMPAIGN.id.in_(campaign_ids), _CAMPAIGN.server_id != jobs.NO_SERVER
    )
    return sorted(db.scalars(query.distinct()))


def campaign_ids_within_reach(db: Connection, request: Request) -> list[str]:
    return list(db.scalars(select(_CAMPAIGN.id).where(_is_within_reach(request))))


def knows_of(db: Connection, campaign_id: str, user_id: int) -> bool:
    """Whether a campaign has any trace of a user. This may read a whole history, so hold no lock."""
    in_history = entries.c.campaign_id == campaign_id
    id_as_text = str(user_id)
    has_acted = exists().where(in_history, entries.c.actor_id == user_id)
    is_a_subject = exists().where(
        subjects.c.campaign_id == campaign_id, subjects.c.key == person_key(user_id)
    )
    is_in_a_document = exists().where(
        _DOCUMENT.campaign_id == campaign_id, _DOCUMENT.body.contains(id_as_text)
    )
    is_in_an_entry = exists().where(
        in_history, entries.c.text.contains(id_as_text) | entries.c.images.contains(id_as_text)
    )
    cheapest_first = (has_acted, is_a_subject, is_in_a_document, is_in_an_entry)
    return any(db.scalar(select(condition)) for condition in cheapest_first)


def ask(
    db: Connection, request: Request, campaign_ids: Collection[str], circumstances: Circumstances
) -> Card:
    """Show the actor their macros, and their sheets in each of these campaigns."""
    affected = _affected_campaigns(db, request, campaign_ids, lock=False)
    stakes = _stakes(db, request, affected)
    return rules.confirm(stakes, _macro_names(db, request), request.actor.id, circumstances)


def ask_again_if_changed(
    db: Connection,
    request: Request,
    campaign_ids: Collection[str],
    circumstances: Circumstances,
    agreed_fingerprint: str,
) -> Card | None:
    """Lock the campaigns. Return a card that asks again, unless they still hold what the actor agreed to."""
    affected = _affected_campaigns(db, request, campaign_ids, lock=True)
    stakes = _stakes(db, request, affected)
    macro_names = _macro_names(db, request)
    if rules.fingerprint(stakes, macro_names) == agreed_fingerprint:
        return None
    return rules.confirm(stakes, macro_names, request.actor.id, circumstances, again=True)


def begin(
    db: Connection, request: Request, campaign_ids: Collection[str], forget_request: ForgetRequest
) -> Begun:
    """Record the request, erase the actor's macros, and start the jobs."""
    affected = _affected_campaigns(db, request, campaign_ids, lock=True)
    request.require_awaited()
    forgotten.record(db, forget_request)
    affected_ids = [campaign_row.id for campaign_row in affected]
    # `actor_of` reads these notes. Advancing the clock makes a turn that is running on a thread fail as
    # overtaken, and gives the erasure's own entry its number.
    notes = json.dumps([request.actor.id, request.actor.name])
    db.execute(
        update(schema.campaigns)
        .where(_CAMPAIGN.id.in_(affected_ids))
        .values(clock=_CAMPAIGN.clock + 1, **jobs.stage_columns(Stage.ERASING_SHEETS, notes))
    )
    macro_count = len(_macro_names(db, request))
    macros.erase(db, request)
    note_purge_due(db)
    return Begun(affected_ids, macro_count)


def actor_of(job: Job) -> Actor:
    """The person whom a job is erasing."""
    if job.stage == Stage.ERASING_SHEETS:
        user_id, name = json.loads(job.notes)
        return Actor(user_id, name)
    return Actor(HistoryErasure.from_notes(job.notes).erased_user.person)


def plan_sheet_erasure(db: Connection, request: Request, campaign_id: str) -> SheetErasure | None:
    """Play the turn that erases the actor from a campaign's documents, and save nothing."""
    campaign_row = campaigns.by_id(db, campaign_id)
    if campaign_row is None:
        return None
    game = request.games[campaign_row.game]
    campaign = documents.load(db, campaign_row, kinds_of(game), ReadBudget(limited=False))
    turn = turns.without_journal(request, game, campaign)
    erased_user = _identify(db, turn)
    played = recording.play(turn, lambda turn: rules.forget(turn, erased_user))
    return SheetErasure(campaign, erased_user, played)


def save_sheet_erasure(db: Connection, request: Request, job: Job, plan: SheetErasure) -> None:
    """Save the planned turn and move the job on to the history, unless another process has done so."""
    notes = HistoryErasure(plan.erased_user, last_entry=plan.campaign.clock).as_notes()
    if jobs.advance(db, job, **jobs.stage_columns(Stage.ERASING_HISTORY, notes)):
        turns.save(db, replace(request, interaction_id=None), plan.campaign, plan.played)
        pages.erase(db, job.campaign_id)


def _identify(db: Connection, turn: Turn) -> ErasedUser:
    """Find all of the actor's sheets, present and past, and every name that the actor or a sheet has had."""
    campaign_id = turn.campaign.id
    user_id = turn.actor.id
    existing_sheets = set(turn.campaign.ids(Character))
    vanished_sheets = _sheets_made_or_lost(db, campaign_id, user_id) - existing_sheets
    their_keys = {*vanished_sheets, person_key(user_id)}
    their_keys.update(sheet.id for sheet in rules.sheets(turn))

    display_names = select(entries.c.actor_name).where(
        entries.c.campaign_id == campaign_id, entries.c.actor_id == user_id
    )
    former_names = list(db.scalars(display_names.distinct()))
    subject_names = select(subjects.c.key, subjects.c.name).where(subjects.c.campaign_id == campaign_id)
    for key, name in db.execute(subject_names.distinct()):
        if key in their_keys:
            former_names.append(name)
    return rules.identify(turn, vanished_sheets, former_names)


def _sheets_made_or_lost(db: Connection, campaign_id: str, user_id: int) -> set[str]:
    """The ids of the sheets that a user created, and of the user's sheets that were removed."""
    in_campaign = subjects.c.campaign_id == campaign_id
    first_mentions = (
        select(subjects.c.key, func.min(subjects.c.number).label("number"))
        .where(in_campaign)
        .group_by(subjects.c.key)
        .subquery()
    )
    # The first entry that mentions a sheet is the entry that created the sheet.
    made = (
        select(first_mentions.c.key)
        .join(entries, entries.c.number == first_mentions.c.number)
        .where(entries.c.campaign_id == campaign_id, entries.c.actor_id == user_id)
    )
    # An entry that removes a sheet lists the sheet's player among its subjects.
    removals = select(subjects.c.number).where(in_campaign, subjects.c.key == person_key(user_id))
    removed = select(subjects.c.key).where(in_campaign, subjects.c.number.in_(removals)).distinct()
    keys = {*db.scalars(made), *db.scalars(removed)}
    return {key for key in keys if not key.startswith(PERSON)}  # A subject is a sheet or a person.


def _is_within_reach(request: Request) -> ColumnElement[bool]:
    """In SQL: the campaigns of the request's server, including the deleted campaigns that are waiting."""
    server_id = request.place.server_id
    if server_id is None:
        return (_CAMPAIGN.server_id != jobs.NO_SERVER) | _CAMPAIGN.deleted_from.is_not(None)
    return (_CAMPAIGN.server_id == server_id) | (_CAMPAIGN.deleted_from == server_id)


def _affected_campaigns(
    db: Connection, request: Request, campaign_ids: Collection[str], *, lock: bool
) -> list[FoundCampaign]:
    """The rows of these campaigns, and of any campaign that the actor has joined since the ids were found."""
    owns_a_document = exists().where(
        _DOCUMENT.campaign_id == _CAMPAIGN.id, _DOCUMENT.owner == request.actor.id
    )
    query = (
        select(*_CAMPAIGN["id", "game", "clock", "job"])
        .where(_is_within_reach(request), _CAMPAIGN.id.in_(campaign_ids) | owns_a_document)
        # Two erasures at once take their locks in the same order, and cannot deadlock.
        .order_by(_CAMPAIGN.id)
    )
    if lock:
        query = query.with_for_update()
    affected = [FoundCampaign(*row) for row in db.execute(query)]
    if any(campaign_row.job for campaign_row in affected):
        raise ErasureInProgress
    return affected


def _stakes(db: Connection, request: Request, affected: list[FoundCampaign]) -> list[Stake]:
    """What the actor has in each campaign. No campaign is loaded whole, as a server may have a hundred."""
    in_affected = _DOCUMENT.campaign_id.in_([campaign_row.id for campaign_row in affected])
    setups = select(*_DOCUMENT["campaign_id", "version", "body"]).where(
        in_affected, _DOCUMENT.key == Setup.kind
    )
    setup_rows = {row.campaign_id: row for row in db.execute(setups)}
    owned = select(*_DOCUMENT["campaign_id", "key", "kind", "name"]).where(
        in_affected, _DOCUMENT.owner == request.actor.id
    )
    owned_rows = defaultdict(list)
    for row in sorted(db.execute(owned)):
        owned_rows[row.campaign_id].append(row)

    deleted_ids = set(db.scalars(select(_CAMPAIGN.id).where(_CAMPAIGN.deleted_at.is_not(None))))

    stakes = []
    for campaign_row in affected:
        kinds = kinds_of(request.games[campaign_row.game])
        setup_row = setup_rows[campaign_row.id]
        setup = Campaign(kinds).parse(Setup.kind, setup_row.version, setup_row.body)
        assert isinstance(setup, Setup)
        sheet_names = {}
        for row in owned_rows[campaign_row.id]:
            if row.kind in kinds and issubclass(kinds[row.kind], Character):
                sheet_names[row.key] = row.name
        stake = Stake(
            campaign_row.id,
            setup.name,
            sheet_names,
            is_only_gm=rules.is_only_gm(request.actor.id, setup),
            is_deleted=campaign_row.id in deleted_ids,
        )
        # The actor cannot hand over a deleted campaign, or a campaign on a server that they have left.
        if request.place.server_id is not None and not stake.is_deleted:
            rules.require_another_gm(stake)
        stakes.append(stake)
    return stakes


def _macro_names(db: Connection, request: Request) -> list[str]:
    return [macro.name for macro in macros.load(db, request)]
