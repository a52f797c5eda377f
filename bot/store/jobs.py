"""Where a long job stands.

Import, deletion and erasure are too long for one transaction. The campaign's row records the job's stage and
how far the job has come, so that any process can finish the job after a crash.
"""

from enum import StrEnum
from typing import NamedTuple

from sqlalchemy import Connection, select, update

from bot.core.refusal import Refusal
from bot.store.schema import campaigns

# The `server_id` of a campaign that is being imported, or has been deleted. No turn can find such a campaign.
NO_SERVER = 0


class Stage(StrEnum):
    """The values are stored in the database, so they never change."""

    IMPORTING = "arriving"  # The job's notes say when the import began.
    DELETING = "leaving"
    ERASING_SHEETS = "forgetting sheets"  # Nothing can be read. The notes say who is being erased.
    ERASING_HISTORY = "forgetting history"  # Play goes on, but the history cannot be read.


class Job(NamedTuple):
    campaign_id: str
    stage: str  # the value of a `Stage`
    cursor: int  # the number of the last entry that has been dealt with
    notes: str  # what the stage needs to remember, in a form of the stage's own


class ErasureInProgress(Refusal):
    def __init__(self) -> None:
        super().__init__(
            "Somebody has asked to be forgotten, and I am still taking them out of this campaign. "
            "Nothing was changed. Try again in a moment."
        )


_JOBS = select(*campaigns.c["id", "job", "job_cursor", "job_notes"]).where(campaigns.c.job.is_not(None))


def unfinished(db: Connection) -> list[Job]:
    rows = db.execute(_JOBS.order_by(campaigns.c.job, campaigns.c.id))
    return [Job(*row) for row in rows]


def find(db: Connection, campaign_id: str) -> Job | None:
    row = db.execute(_JOBS.where(campaigns.c.id == campaign_id)).first()
    if row is None:
        return None
    return Job(*row)


def stage_columns(stage: Stage, notes: str = "") -> dict[str, object]:
    """The values for the row of a campaign whose job enters a stage."""
    return {"job": stage.value, "job_cursor": 0, "job_notes": notes}


def finished_columns() -> dict[str, object]:
    """The values for the row of a campaign whose job is done."""
    return {"job": None, "job_cursor": None, "job_notes": None}


def advance(db: Connection, job: Job, /, **values: object) -> bool:
    """Lock a job's campaign, and set columns of its row. Return False if the job has moved on meanwhile."""
    statement = update(campaigns).where(
        campaigns.c.id == job.campaign_id, campaigns.c.job == job.stage, campaigns.c.job_cursor == job.cursor
    )
    return db.execute(statement.values(values)).rowcount > 0


def lock(db: Connection, job: Job) -> bool:
    """Lock a job's campaign, and change nothing. Return False if the job has moved on meanwhile."""
    return advance(db, job, job=job.stage)
