"""Characters who linger on as a Ghost, a Revenant or a Thrall.

    inserts.py      taking and giving up an insert, and gaining and losing its marks
    questions.py    what the player has still to choose, worked out from the sheet
    choosing.py     the card that asks those questions
    favor.py        gaining Favor, and the reward for a fourth Favor
    fields.py       the insert's values, for `/character set`
    describing.py   the insert on a sheet and in `/help`

A mark is a Ghost's or a Revenant's consequence, or one of a Thrall's Marks. The inserts' moves are entries in
`content/inserts/`, which the rest of the game plays as it plays a playbook's moves.
"""
