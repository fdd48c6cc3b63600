"""What every request and every answer passes through."""

from collections.abc import Callable

from django.conf import settings
from django.http import HttpRequest, HttpResponse, JsonResponse

Handler = Callable[[HttpRequest], HttpResponse]


def private_by_default(get_response: Handler) -> Handler:
    def middleware(request: HttpRequest) -> HttpResponse:
        response = get_response(request)
        response.headers.setdefault("Cache-Control", "private, no-cache")
        return response

    return middleware


def size_limit(get_response: Handler) -> Handler:
    """Django limits forms but not uploads, which it would copy to disk before any view could object."""

    def middleware(request: HttpRequest) -> HttpResponse:
        upload = request.content_type == "multipart/form-data"
        most = settings.MOST_REQUEST_BYTES if upload else settings.DATA_UPLOAD_MAX_MEMORY_SIZE
        length = str(request.META.get("CONTENT_LENGTH", ""))
        if length.isdecimal() and float(length) > most:
            message = f"That is more than the {most // 1_000_000} MB that one request may hold."
            if request.path.startswith("/api/v1/"):
                return JsonResponse({"error": "too_large", "message": message}, status=413)
            return HttpResponse(message, status=413, content_type="text/plain")
        return get_response(request)

    return middleware
