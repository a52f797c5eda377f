"""Work on a whole campaign, done in batches: export, import, deletion and erasure."""
