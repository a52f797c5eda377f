"""The buttons that begin an attack. Each only opens a private panel, so a second press does no harm."""

from bot.core.card import Shortcut

ATTACK = Shortcut("Attack", "fight-attack", style="primary")
FOE_ATTACKS = Shortcut("Foe attacks (GM)", "fight-foe-attack", style="danger")

USE_ATTACK = "foe-use-attack"  # the name of each attack's button on the GM's card for a kind of foe
SHOW_KIND = "foe-kind"  # the name of the menu and the button that open that card
