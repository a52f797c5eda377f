"""How much one campaign may hold. Each limit is far above real play, and its refusal names the limit."""

from datetime import timedelta

NAME = 60  # characters in the name of anything
NOTE = 1000  # characters in a description, or in the notes on a sheet
FICTION = 300  # characters in the line of fiction that goes with a roll
NUMBER = 9999  # any count or amount that a user types

# The most that a command's option takes. `bot/ui/option_limits.py` declares these limits to Discord.
TYPED_NAME = 200  # characters that name one thing, with any count or figures
TYPED_LIST = 2000  # characters that name several things
TYPED_TEXT = 4000  # characters of anything longer; a box in a form holds as many
TYPED_NUMBER = 1_000_000  # above or below zero
LIST_PARTS = 200  # in any typed list

ITEMS = 100  # lines in one inventory
COUNTERS = 30  # counters on one sheet
CHARACTERS = 40  # characters and followers in play
SHEETS = 200  # characters and followers, counting the retired and the dead

CLOCKS = 50  # public clocks; a campaign may hold as many secret clocks again
CLOCK_SIZE = 100  # segments in one clock
NOTES = 200  # public story notes; a campaign may hold as many secret notes again
NOTE_LENGTH = 3500  # characters in one story note
CONTENT_ENTRIES = 50  # in each of the table's content lists, such as Leave out
CONTENT_ENTRY = 200  # characters in one such entry
TABLES = 100  # random tables of the GM's own

FOES = 50  # foes in one fight
ATTACKS = 8  # attacks of one foe
ARMOR_EXCEPTIONS = 5  # exceptions to the armor of one foe
KINDS_OF_FOE = 300  # kinds of foe that a campaign remembers

OPEN_CHOICES = 100  # open prompts; past this number, an old prompt lapses
CAMPAIGNS = 100  # campaigns on one server
CHANNELS = 50  # channels linked to one campaign
GMS = 20  # GMs of one campaign; a campaign may have as many GM roles again

MACROS = 50  # macros of one person on one server
MACRO_NAME = 32  # characters in a macro's name
MACRO_DICE = 150  # characters in a macro's dice

UNDO_LASTS = timedelta(days=30)
DELETED_CAMPAIGN_WAITS = timedelta(days=7)  # for `/game restore`, before it is erased
