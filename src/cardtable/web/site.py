"""The ASGI application: the routes, behind the checks that every request passes."""

import asyncio
import logging
from collections.abc import AsyncIterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import asynccontextmanager

from starlette.applications import Starlette
from starlette.exceptions import HTTPException
from starlette.middleware import Middleware
from starlette.requests import ClientDisconnect

from cardtable.errors import BadInput, Failure
from cardtable.runtime.text import counted
from cardtable.store import StoreFailure
from cardtable.web.access.identity import Identify
from cardtable.web.access.origin import AccessCheck
from cardtable.web.context import Context
from cardtable.web.routes import (
    account,
    coach,
    daily,
    devices,
    hosting,
    lesson,
    matches,
    pages,
    stats,
    study,
    tables,
)

THREADS = 32
"""For the store. There are enough that readers find one while some writers wait for a lock."""

_PARTS = pages, account, stats, devices, tables, matches, daily, lesson, coach, study, hosting

log = logging.getLogger(__name__)


def make_app(context: Context) -> Starlette:
    """Everything that one server offers."""
    refusals = dict.fromkeys((BadInput, Failure, HTTPException), pages.refusal)
    app = Starlette(
        routes=[route for part in _PARTS for route in part.ROUTES],
        middleware=[
            Middleware(AccessCheck, context.settings),
            Middleware(Identify, context.settings, context.devices),
        ],
        exception_handlers={**refusals, ClientDisconnect: pages.hang_up},
        lifespan=_lifespan,
    )
    app.state.context = context
    return app


@asynccontextmanager
async def _lifespan(app: Starlette) -> AsyncIterator[None]:
    context: Context = app.state.context
    store = context.store
    asyncio.get_running_loop().set_default_executor(ThreadPoolExecutor(THREADS))
    store.database.wants_wal = True
    try:
        await asyncio.to_thread(store.upgrade)
    except StoreFailure as failure:
        log.warning("%s", failure)
    log.info("serving at %s", context.settings.url(context.settings.host))
    sweeping = asyncio.create_task(context.registry.sweep())
    yield
    sweeping.cancel()
    await context.network.wait_closed()
    try:
        await asyncio.to_thread(store.writer.flush)
    except StoreFailure as failure:
        log.error(
            "the last moves of %s are lost: %s",
            counted(len(store.writer.unsaved), "table"),
            failure,
        )
    store.database.close()
    log.info("stopped")
