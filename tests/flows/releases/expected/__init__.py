"""What must become of what earlier releases kept. Each module here covers one part of the bot, with:

REWRITTEN      by a document's kind and stored version, the fields that today's upgrades rewrite on purpose.
               A test of literal values says what becomes of each.
JOBS_0_1_0     the job of each control that 0.1.0 posted, by scene, and then by card and control.
GONE_IN_0_2_0  the controls that 0.2.0 no longer posted.
NEW_IN_0_2_0   the jobs of the controls that 0.2.0 added or changed.
"""

from tests.flows.releases.expected import (
    any_table,
    plain_sheet,
    shared_prompts,
    stonetop_expedition,
    stonetop_gear,
    stonetop_moves,
    stonetop_sheets,
    stonetop_steading,
    winters_bones,
)

PARTS = [
    any_table,
    plain_sheet,
    shared_prompts,
    stonetop_expedition,
    stonetop_gear,
    stonetop_moves,
    stonetop_sheets,
    stonetop_steading,
    winters_bones,
]


def rewritten_fields(kind, version):
    return {field for part in PARTS for field in part.REWRITTEN.get((kind, version), ())}


def jobs_of(release, scene):
    jobs = {}
    for part in PARTS:
        jobs.update(part.JOBS_0_1_0.get(scene, {}))
    if release == "0.1.0":
        return jobs
    for part in PARTS:
        for control in part.GONE_IN_0_2_0.get(scene, ()):
            del jobs[control]
        jobs.update(part.NEW_IN_0_2_0.get(scene, {}))
    return jobs
