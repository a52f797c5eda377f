"""Looking after a whole database: backups, pruning and purging."""
