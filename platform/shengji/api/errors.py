"""The one format of errors."""

from typing import Any, Final

from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpRequest, JsonResponse
from django.utils.translation import gettext as _
from django.views.decorators.csrf import csrf_exempt
from rest_framework import exceptions, views
from rest_framework.response import Response

_ERROR: Final = {
    "type": "object",
    "required": ["error"],
    "properties": {
        "error": {
            "type": "object",
            "required": ["code", "message"],
            "properties": {
                "code": {"type": "string"},
                "message": {"type": "string"},
                "fields": {
                    "type": "object",
                    "additionalProperties": {"type": "array", "items": {"type": "string"}},
                },
            },
        }
    },
}
_BEFORE_THROTTLING: Final = (
    exceptions.AuthenticationFailed,
    exceptions.NotAuthenticated,
    exceptions.PermissionDenied,
)
"""REST framework raises these before it counts a request, so they are counted here."""


def add_to_schema(result: dict[str, Any], **hook: Any) -> dict[str, Any]:
    result["components"]["schemas"]["Error"] = _ERROR
    content = {"application/json": {"schema": {"$ref": "#/components/schemas/Error"}}}
    for operations in result["paths"].values():
        for operation in operations.values():
            operation["responses"]["4XX"] = {"description": "Refused", "content": content}
    return result


def handle_error(error: Exception, context: dict[str, Any]) -> Response | None:
    if isinstance(error, Http404):
        error = exceptions.NotFound()
    elif isinstance(error, PermissionDenied):
        error = exceptions.PermissionDenied()
    if isinstance(error, _BEFORE_THROTTLING):
        try:
            context["view"].check_throttles(context["request"])
        except exceptions.Throttled as throttled:
            error = throttled
    response = views.exception_handler(error, context)
    if response and isinstance(error, exceptions.APIException):
        body: dict[str, Any] = {"code": error.default_code, "message": str(error.detail)}
        if isinstance(error.detail, dict):
            body |= {"message": str(error.default_detail), "fields": error.detail}
        response.data = {"error": body}
    return response


@csrf_exempt
def no_such_route(request: HttpRequest) -> JsonResponse:
    error = {"code": "not_found", "message": _("The API has no such route.")}
    return JsonResponse({"error": error}, status=404)


def members_only() -> JsonResponse:
    error = {
        "code": "members_only",
        "message": _("This site is for members. Send a member's token."),
    }
    return JsonResponse({"error": error}, status=403)
