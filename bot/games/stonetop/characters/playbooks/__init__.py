"""What a playbook puts on a sheet: counters, gifts, followers, and the questions that are still open."""
