"""A route straight from the guard's parsed body to its function. FastAPI's own way costs more than a move."""

import inspect
from collections.abc import Callable, Coroutine
from typing import Any

from fastapi import Request, Response
from fastapi.exceptions import RequestValidationError
from fastapi.routing import APIRoute
from pydantic import ValidationError

from gamenight.server.guard import PARSED_BODY


class DirectRoute(APIRoute):
    """For a function that takes one model, `body`, and returns another. Its OpenAPI entry is made as usual."""

    def get_route_handler(self) -> Callable[[Request], Coroutine[Any, Any, Response]]:
        endpoint, model = self.endpoint, inspect.signature(self.endpoint).parameters["body"].annotation

        async def handle(request: Request) -> Response:
            if PARSED_BODY not in request.scope:
                raise RequestValidationError([{"type": "missing", "loc": ("body",)}])
            try:
                body = model.model_validate(request.scope[PARSED_BODY])
            except ValidationError as error:
                problems = [problem | {"loc": ("body", *problem["loc"])} for problem in error.errors()]
                raise RequestValidationError(problems) from None
            return Response((await endpoint(body)).model_dump_json(), media_type="application/json")

        return handle
