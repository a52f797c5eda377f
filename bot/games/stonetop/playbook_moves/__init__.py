"""Making a playbook's moves: their cards, and their rolls."""
