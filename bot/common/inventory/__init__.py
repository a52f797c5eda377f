"""`/inventory`: the list of what a character has, and the card on which one thing is used or passed on."""
