"""The calls put together, with the description that the reference and clients are made from."""

from functools import cache
from typing import Any

import msgspec
from django.http import HttpRequest
from ninja import NinjaAPI
from ninja.operation import Operation
from ninja.parser import Parser
from ninja.renderers import BaseRenderer

from portal.api.rest import articles, keywords, profile, reading, sources, stories, summaries, weights
from portal.api.rest.errors import Error, answer_error

GROUPS = [each.calls for each in (stories, articles, reading, profile, summaries, sources, keywords, weights)]
ROLE_OF_CALL = {
    operation.view_func.__name__: group.role
    for group in GROUPS
    for view in group.path_operations.values()
    for operation in view.operations
}


class StrictJson(Parser):
    """Unlike Python's own parser, it lets in no NaN and no half of a surrogate pair."""

    def parse_body(self, request: HttpRequest) -> Any:
        return msgspec.json.decode(request.body.decode("utf-8-sig"))


class QuickJson(BaseRenderer):
    media_type = "application/json"

    def render(self, request: HttpRequest, data: Any, *, response_status: int) -> bytes:
        return msgspec.json.encode(data)


class Api(NinjaAPI):
    def get_openapi_operation_id(self, operation: Operation) -> str:
        return operation.view_func.__name__

    def set_default_exception_handlers(self) -> None:
        self.add_exception_handler(Exception, answer_error)


api = Api(
    title="Nutgraf",
    version="1",
    description="One card a story, summarised for each reader in the publishers’ own sentences.",
    urls_namespace="rest",
    openapi_url=None,
    parser=StrictJson(),
    renderer=QuickJson(),
)
for group in GROUPS:
    api.add_router("", group)


@cache
def description() -> dict[str, Any]:
    """The OpenAPI document. Every call can also answer with an error, and says whom it is for."""
    document: dict[str, Any] = msgspec.json.decode(
        msgspec.json.encode(dict(api.get_openapi_schema(path_prefix="/api/v1/")))
    )
    document["components"]["schemas"]["Error"] = Error.model_json_schema()
    content = {"application/json": {"schema": {"$ref": "#/components/schemas/Error"}}}
    for operations in document["paths"].values():
        for operation in operations.values():
            operation["responses"]["4XX"] = {"description": "Refused", "content": content}
            operation["x-role"] = ROLE_OF_CALL[operation["operationId"]].name.lower()
    return document
