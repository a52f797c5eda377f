"""Each person's dice macros on each server."""

from collections.abc import Callable
from contextlib import suppress

from sqlalchemy import Connection, delete, select

from bot.common.dice import macro_commands
from bot.common.dice.macro_commands import MacroEdit
from bot.common.dice.macros import Macro
from bot.core import names
from bot.core.card import Card
from bot.core.refusal import Refusal
from bot.store.play import campaigns, turns
from bot.store.play.turns import Request
from bot.store.schema import dialect_insert, macros


def load(db: Connection, request: Request) -> list[Macro]:
    """The actor's macros on this server, sorted by name. A direct message gets the macros of every server."""
    query = select(macros.c.name, macros.c.dice).where(macros.c.user_id == request.actor.id)
    if request.place.server_id is not None:
        query = query.where(macros.c.server_id == request.place.server_id)
    rows = db.execute(query.order_by(macros.c.key, macros.c.server_id))
    return [Macro(*row) for row in rows]


def edit(db: Connection, request: Request, rule: Callable[[list[Macro]], MacroEdit]) -> Card:
    """Show a rule the actor's macros, and save the edit that the rule returns."""
    campaigns.require_server(request.place)
    request.require_awaited()
    change = rule(load(db, request))
    owner = _owner_columns(request)
    if change.gone:
        db.execute(delete(macros).filter_by(**owner, key=names.fold(change.gone.name)))
    if change.new:
        values = {"name": change.new.name, "dice": change.new.dice}
        statement = dialect_insert(db.dialect.name, macros).values(
            **owner, **values, key=names.fold(change.new.name)
        )
        db.execute(statement.on_conflict_do_update(index_elements=macros.primary_key.columns, set_=values))
    _note_in_campaign(db, request)
    return change.card


def _note_in_campaign(db: Connection, request: Request) -> None:
    """Tell the history of the channel's campaign that a macro changed. A macro needs no campaign."""
    with suppress(Refusal):  # There is no campaign here, or none that the actor can play in now.
        if turns.query(db, request, macro_commands.history_needs_a_note):
            turns.commit(db, request, macro_commands.note_in_history)


def erase(db: Connection, request: Request) -> None:
    """Delete all of the actor's macros on this server. A direct message deletes those of every server."""
    statement = delete(macros).where(macros.c.user_id == request.actor.id)
    if request.place.server_id is not None:
        statement = statement.where(macros.c.server_id == request.place.server_id)
    db.execute(statement)


def _owner_columns(request: Request) -> dict[str, int | None]:
    return {"user_id": request.actor.id, "server_id": request.place.server_id}
