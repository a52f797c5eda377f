"""The buttons that begin an attack. Each only opens a private panel, so a second press does no harm."""

from bot.core.card import Shortcut

ATTACK = Shortcut("Attack", "fight-attack", style="primary")
FOE_ATTACKS = Shortcut("Foe attacks (GM)", "fight-foe-attack", style="danger")
