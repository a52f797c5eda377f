"""A campaign notes the long job that is under way in it, and an entry's subjects can be found by number."""

import sqlalchemy as sa
from alembic import op

revision = "0003"
down_revision = "0002"


def upgrade() -> None:
    op.add_column("campaigns", sa.Column("job", sa.String))
    op.add_column("campaigns", sa.Column("job_cursor", sa.Integer))
    op.add_column("campaigns", sa.Column("job_notes", sa.Text))
    op.create_index("ix_subjects_number", "subjects", ["campaign_id", "number"])
