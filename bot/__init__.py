"""Haversack: the dice and the bookkeeping for Stonetop and Winter's Bones."""
