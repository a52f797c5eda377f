"""Live cards, which are kept up to date after they are posted: the party's card and a fight's card."""
