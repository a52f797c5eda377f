"""What must become of the documents of fights and forms. test_shared_prompts.py has the values."""

REWRITTEN = {
    ("damage", 1): ["title", "lines", "struck"],
    ("fight", 2): ["group", "round", "acting", "acted", "foes"],
    ("bestiary", 1): ["kinds"],
    ("refused-form", 1): ["problem"],
}

JOBS_0_1_0 = {}

GONE_IN_0_2_0 = {}

NEW_IN_0_2_0 = {}
