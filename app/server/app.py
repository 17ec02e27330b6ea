"""The whole service, put together."""

from pathlib import Path

from fastapi import APIRouter, FastAPI
from fastapi.responses import FileResponse
from fastapi.staticfiles import StaticFiles
from starlette.types import Receive, Scope, Send

import gamenight
from gamenight.server.direct import Direct
from gamenight.server.errors import handle_errors
from gamenight.server.guard import Guard
from gamenight.server.lists import list_routes
from gamenight.server.offer import Offer
from gamenight.server.reference import reference_routes
from gamenight.server.replays import replay_routes
from gamenight.server.settings import Settings
from gamenight.server.stateless import stateless_routes
from gamenight.server.tables.hall import Hall
from gamenight.server.tables.routes import table_routes

WEB = Path(__file__).with_name("web")


class _Service(FastAPI):
    """The guard and the direct way stand before all of FastAPI's own layers, which cost more than a move does."""

    def guard(self, settings: Settings, direct: APIRouter) -> None:
        self._entrance = Guard(Direct(super().__call__, direct), settings)

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        await self._entrance(scope, receive, send)


def create_app(settings: Settings) -> FastAPI:
    """Games and bots compile on first use, unless `app.state.offer.warm()` is awaited first."""
    app = _Service(title="gamenight", version=gamenight.__version__, openapi_url=None, redirect_slashes=False)
    offer = app.state.offer = Offer(settings)
    hall = app.state.hall = Hall(settings, offer)
    stateless = stateless_routes(offer)
    app.include_router(stateless)
    app.include_router(list_routes(offer))
    app.include_router(table_routes(hall, offer))
    app.include_router(replay_routes(offer))
    app.include_router(reference_routes(app, settings, offer))

    @app.get("/", include_in_schema=False)
    async def page() -> FileResponse:
        return FileResponse(WEB / "index.html")

    app.mount("/web", StaticFiles(directory=WEB, check_dir=False))
    handle_errors(app)
    app.guard(settings, direct=stateless)
    return app
