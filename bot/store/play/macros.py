"""Each person's macros on each server."""

from collections.abc import Callable

from sqlalchemy import Connection, delete, select

from bot.common.dice.macro_commands import Edit
from bot.common.dice.macros import Macro
from bot.core import names
from bot.core.card import Card
from bot.store.play import campaigns
from bot.store.play.turns import Request
from bot.store.schema import dialect_insert, macros


def load(db: Connection, request: Request) -> list[Macro]:
    """The actor's, by name. A direct message can save none, and reads those of every server."""
    query = select(macros.c.name, macros.c.dice).where(macros.c.user_id == request.actor.id)
    if request.place.server_id is not None:
        query = query.where(macros.c.server_id == request.place.server_id)
    return [Macro(*row) for row in db.execute(query.order_by(macros.c.key, macros.c.server_id))]


def edit(db: Connection, request: Request, rule: Callable[[list[Macro]], Edit]) -> Card:
    campaigns.require_server(request.place)
    request.require_awaited()
    done, owner = rule(load(db, request)), _owner(request)
    if done.gone:
        db.execute(delete(macros).filter_by(**owner, key=names.fold(done.gone.name)))
    if done.new:
        add = dialect_insert(db.dialect.name, macros).values(
            **owner, **vars(done.new), key=names.fold(done.new.name)
        )
        db.execute(add.on_conflict_do_update(index_elements=macros.primary_key.columns, set_=vars(done.new)))
    return done.card


def erase(db: Connection, request: Request) -> None:
    db.execute(delete(macros).filter_by(**_owner(request)))


def _owner(request: Request) -> dict[str, int | None]:
    return {"user_id": request.actor.id, "server_id": request.place.server_id}
