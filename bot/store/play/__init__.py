"""What a command reads and writes: its campaign, the documents, the journal and macros."""
