"""`python -m bot` is the same as `haversack`."""

import sys

from bot.cli import main

sys.exit(main())
