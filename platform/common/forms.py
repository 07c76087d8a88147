"""Helpers for a view that shows a form and takes it back."""

from django.http import HttpRequest, QueryDict
from django.views.decorators.http import require_http_methods

form_methods = require_http_methods(["GET", "HEAD", "POST"])


def post_data(request: HttpRequest) -> QueryDict | None:
    return request.POST if request.method == "POST" else None
