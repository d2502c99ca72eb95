"""The ASGI application: the routes, behind the checks that every request passes."""

import asyncio
import logging
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from starlette.applications import Starlette
from starlette.exceptions import HTTPException
from starlette.middleware import Middleware
from starlette.requests import ClientDisconnect

from cardtable.errors import BadInput, Failure
from cardtable.store import StoreFailure
from cardtable.web.access import AccessCheck
from cardtable.web.context import Context
from cardtable.web.identity import Identify
from cardtable.web.routes import account, coach, daily, hosting, lesson, pages, tables

_PARTS = pages, account, tables, daily, lesson, coach, hosting

log = logging.getLogger(__name__)


def make_app(context: Context) -> Starlette:
    """Everything that one server offers."""
    refusals = dict.fromkeys((BadInput, Failure, HTTPException), pages.refusal)
    app = Starlette(
        routes=[route for part in _PARTS for route in part.ROUTES],
        middleware=[
            Middleware(AccessCheck, context.settings),
            Middleware(Identify, context.settings, context.store, context.host_key),
        ],
        exception_handlers={**refusals, ClientDisconnect: pages.hang_up},
        lifespan=_lifespan,
    )
    app.state.context = context
    return app


@asynccontextmanager
async def _lifespan(app: Starlette) -> AsyncIterator[None]:
    context: Context = app.state.context
    try:
        await asyncio.to_thread(context.store.upgrade)
    except StoreFailure as failure:
        log.warning("%s", failure)
    log.info("serving at %s", context.settings.url(context.settings.host))
    sweeping = asyncio.create_task(context.registry.sweep())
    yield
    sweeping.cancel()
    await context.network.wait_closed()
    context.registry.close()
    context.workers.close()
    context.analyst.close()
    log.info("stopped")
