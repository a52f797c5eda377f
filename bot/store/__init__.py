"""Campaigns in a database. The store knows SQL, and knows no game and no Discord.

`database.py` has connections and transactions, and `schema.py` has the tables. Most other functions take the
`Connection` of a transaction that their caller has begun.

    engines/      what differs between SQLite and PostgreSQL
    play/         what a command reads and writes
    messages/     what the bot remembers about the messages that it has posted
    long_jobs/    export, import, deletion, restoring and erasure, built on `jobs.py` and `batches.py`
    maintenance/  backups, pruning and purging
"""
