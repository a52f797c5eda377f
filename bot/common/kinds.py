"""The kinds of document that a campaign can hold."""

from functools import cache

from bot.common.fights import upgrades as fight_upgrades
from bot.common.fights.attack_panel import AttackPanel
from bot.common.fights.foe_attack_panel import FoeAttackPanel
from bot.common.fights.state import Bestiary, Fight
from bot.common.fights.wounds import Damage
from bot.common.inherited_counters import InheritedCounters
from bot.common.inventory.item_panel import ItemPanel
from bot.common.refused_forms import RefusedForm
from bot.common.story.clocks import Clock, SecretClock
from bot.common.story.notes import SecretNote, StoryNote
from bot.common.story.who_sees import WhoSeesClock, WhoSeesNote
from bot.common.tables.importing import HeaderChoice, Paste
from bot.common.time_out import ContentLists
from bot.common.upgrades import UPGRADES
from bot.core.campaign import DocumentKinds
from bot.core.documents import Document, Setup
from bot.core.game import Game
from bot.core.tables.table import SecretTable, Table

_SHARED_DOCUMENTS: tuple[type[Document], ...] = (
    Setup,
    ContentLists,
    RefusedForm,
    InheritedCounters,
    ItemPanel,
    Table,
    SecretTable,
    Paste,
    HeaderChoice,
    Fight,
    Bestiary,
    Damage,
    AttackPanel,
    FoeAttackPanel,
    Clock,
    SecretClock,
    StoryNote,
    SecretNote,
    WhoSeesClock,
    WhoSeesNote,
)


@cache
def kinds_of(game: Game) -> DocumentKinds:
    """The document classes and upgrade steps for a campaign of this game, shared and the game's own."""
    models = [*_SHARED_DOCUMENTS, *game.documents]
    upgrades = {**UPGRADES, **fight_upgrades.UPGRADES, **game.upgrades}
    return DocumentKinds(models, upgrades)
