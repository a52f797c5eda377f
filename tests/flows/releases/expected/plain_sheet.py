"""What must become of the files and controls that earlier releases kept, for the plain sheet."""

from tests.flows.releases.expected.job import ann

REWRITTEN = {}

JOBS_0_1_0 = {}

GONE_IN_0_2_0 = {}

NEW_IN_0_2_0 = {
    "plain sheets": {
        ("save", "Roll again"): ann("Success (needs ≤ 9 (STR))", 9),
        ("damage", "Apply to Wight"): ann("Wight is hurt"),
    },
}
