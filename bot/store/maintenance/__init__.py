"""Looking after a whole database: backups, pruning, purging, and what has to be forgotten."""
