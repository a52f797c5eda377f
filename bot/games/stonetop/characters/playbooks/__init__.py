"""What a playbook puts on a sheet, and what it leaves the player to choose.

An entry is a move, a background or a special possession. An entry's gift is what comes once, on taking the
entry: HP, gear, other entries or a follower. An ask is a question as a playbook's file has it, and a pick is
an option that was chosen in answer. A question is settled when the player says that it needs no pick.

requirements    who qualifies for an entry
answers         the picks and settled answers on a sheet, and how many a question allows
questions       what is still to choose
taking          taking an entry or answering a question; `giving_up` is the reverse
gifts           the figures and items that an entry gives
companions      the followers that a playbook brings; `training` improves them, and `naming` says who they are
vacancies       the followers who have died or left, and have no successor; `replacing` brings a successor
list_edits      `+Name` and `-Name` in `/character set`; `writing_down` is a whole list, and `picks` an option
typed_entries   reading the names that those commands are given; `remarks` has their warnings
"""
