"""Rate limits: counted in this process, or on Redis for all processes when REDIS_URL is set."""

import hashlib
import math
import threading
import time
from collections.abc import Callable, Collection
from functools import cache, wraps
from typing import Any, cast

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from limits import parse
from limits.errors import StorageError
from limits.storage import MemoryStorage, RedisStorage
from limits.strategies import FixedWindowRateLimiter

from summarizer.errors import Refusal

REDIS_PATIENCE_SECONDS = 0.5

# What is counted and its rate, where a page and the API draw on one allowance: `spend(*CHECKS, who)`.
SEARCHES = ("searches", "600/minute")
EXPORTS = ("exports", "20/hour")
ADDITIONS = ("additions", "60/minute")
CHECKS = ("checks", "30/minute")

# `limits` loads its Redis client on first use, and fails in a thread that arrives half way through.
_making_a_limiter = threading.Lock()


class TooOften(Refusal):
    def __init__(self, what: str, seconds: float) -> None:
        self.retry_after = max(1, math.ceil(seconds))
        minutes = math.ceil(self.retry_after / 60)
        wait = "a minute" if minutes == 1 else f"{minutes} minutes"
        super().__init__(f"Too many {what}. Try again in {wait}.")


def spend(what: str, rate: str, who: str) -> None:
    """Counts one use, and raises `TooOften` past a `rate` such as "30/minute" or "5/15 minutes".

    `what` is a plural, such as "searches": it names the counter, and completes "Too many …".
    """
    _refuse_unless(FixedWindowRateLimiter.hit, what, rate, who)


def ensure_room(what: str, rate: str, who: str) -> None:
    """Refuses as `spend` would, but counts nothing: for limits that only failures use up."""
    _refuse_unless(FixedWindowRateLimiter.test, what, rate, who)


def forgive(what: str, rate: str, who: str) -> None:
    """Sets one counter back to zero."""
    _with_limiter(lambda limiter: limiter.clear(parse(rate), _key(what, who)))


def limited[View: Callable[..., Any]](
    what: str, rate: str, methods: Collection[str] = ("POST",)
) -> Callable[[View], View]:
    """Limits a view for each account, or for each address among visitors."""

    def decorate(view: View) -> View:
        @wraps(view)
        def guarded(request: HttpRequest, *args: Any, **kwargs: Any) -> Any:
            try:
                if request.method in methods:
                    spend(what, rate, caller(request))
                return view(request, *args, **kwargs)
            except TooOften as refusal:
                return too_often_page(request, refusal)

        return cast(View, guarded)

    return decorate


def caller(request: HttpRequest) -> str:
    if request.user.is_authenticated:
        return f"account {request.user.pk}"
    return f"address {request.META.get('REMOTE_ADDR')}"


def too_often_page(request: HttpRequest, refusal: TooOften) -> HttpResponse:
    response = render(request, "accounts/too_often.html", {"refusal": refusal}, status=429)
    response["Retry-After"] = refusal.retry_after
    return response


def forget_limits() -> None:
    _in_memory.cache_clear()


def _refuse_unless(allowed: Callable[..., bool], what: str, rate: str, who: str) -> None:
    limit, key = parse(rate), _key(what, who)

    def ask(limiter: FixedWindowRateLimiter) -> None:
        if not allowed(limiter, limit, key):
            raise TooOften(what, limiter.get_window_stats(limit, key).reset_time - time.time())

    _with_limiter(ask)


def _key(what: str, who: str) -> str:
    """Short whatever a visitor types, and no name or address ends up in Redis."""
    return hashlib.sha256(f"{what}\n{who}".encode(errors="replace")).hexdigest()


def _with_limiter(use: Callable[[FixedWindowRateLimiter], object]) -> None:
    """While Redis is away each process counts for itself, so nobody is locked out or let off."""
    with _making_a_limiter:
        own = _in_memory()
        shared = _on_redis(settings.REDIS_URL) if settings.REDIS_URL else own
    try:
        use(shared)
    except StorageError:
        use(own)


@cache
def _in_memory() -> FixedWindowRateLimiter:
    return FixedWindowRateLimiter(MemoryStorage())


@cache
def _on_redis(url: str) -> FixedWindowRateLimiter:
    wait = REDIS_PATIENCE_SECONDS
    storage = RedisStorage(url, wrap_exceptions=True, socket_timeout=wait, socket_connect_timeout=wait)
    return FixedWindowRateLimiter(storage)
