"""Politeness: one request at a time to a host, a pause between them, robots.txt, and rest when asked."""

from collections.abc import Callable, Mapping
from datetime import timedelta
from functools import lru_cache

from django.db.models import F, QuerySet
from django.utils import timezone
from protego import Protego

from ingest import sql
from ingest.addresses import absolute, host_of
from ingest.failures import Cause, FetchError
from ingest.http import ROBOT_NAME, FetchPolicy, Response, fetch
from ingest.models import Host

ROBOTS_LIFE = timedelta(days=1)
ROBOTS_BYTES = 512_000
LONGEST_CRAWL_DELAY = 10.0
USUAL_REST = timedelta(minutes=10)
TIMEOUTS_BEFORE_REST = 3

_HOST = f"SELECT * FROM {Host._meta.db_table} WHERE name = %s"
_SET_TURN = f"UPDATE {Host._meta.db_table} SET next_turn = %s WHERE name = %s"
_TAKE_TURN = f"{_SET_TURN} AND next_turn <= %s RETURNING name"


class HostBusy(Exception):
    """It is not this request's turn. Its row stays due, and is offered again when the host is free."""


def visit(
    url: str,
    policy: FetchPolicy,
    headers: Mapping[str, str] | None = None,
    *,
    obey_robots: bool = True,
    wanted: Callable[[str], bool] = lambda content_type: True,
) -> Response:
    """Fetches the address if it is its host's turn. Never waits."""
    host = _rested_host(url)
    if obey_robots:
        _spare_if_stalled(host)
        if _robots_are_stale(host):
            _Turn(host, policy).run(lambda: _read_robots(host, url, policy))
        _obey_robots(host, url)
    turn = _Turn(host, policy)

    def follow(target: str) -> None:
        if not host_of(target):
            return
        turn.answering = host if host_of(target) == host.name else _rested_host(target)
        if obey_robots:
            if _robots_are_stale(turn.answering):
                _read_robots(turn.answering, target, policy)
            _obey_robots(turn.answering, target)

    return turn.run(lambda: fetch(url, policy, headers, on_redirect=follow, wanted=wanted))


class _Turn:
    """A host is held for as long as a request lasts, so a slow one takes up one worker and no more."""

    def __init__(self, host: Host, policy: FetchPolicy) -> None:
        self.host, self.policy = host, policy
        self.answering = host

    @property
    def _row(self) -> QuerySet[Host]:
        return Host.objects.filter(name=self.host.name)

    def run(self, request: Callable[[], Response]) -> Response:
        if self.policy.host_delay:
            now = timezone.now()
            longest = timedelta(seconds=self.policy.deadline + self.policy.host_delay)
            if not sql.rows(_TAKE_TURN, [sql.moment(now + longest), self.host.name, sql.moment(now)]):
                raise HostBusy
        try:
            reply = request()
        except FetchError as error:
            self._learn_from(error)
            raise
        finally:
            if self.policy.host_delay:
                asked = min(_rules(self.host.robots).crawl_delay(ROBOT_NAME) or 0, LONGEST_CRAWL_DELAY)
                pause = timedelta(seconds=max(self.policy.host_delay, asked))
                sql.rows(_SET_TURN, [sql.moment(timezone.now() + pause), self.host.name])
        if self.host.timeouts:
            self._row.update(timeouts=0)
        return reply

    def _learn_from(self, error: FetchError) -> None:
        if error.status == 429:
            error.wait_until = error.wait_until or timezone.now() + USUAL_REST
            Host.objects.filter(name=self.answering.name).update(wait_until=error.wait_until)
        elif error.cause is Cause.SLOW:
            self._row.update(timeouts=F("timeouts") + 1, stalled_until=timezone.now() + USUAL_REST)


def _rested_host(url: str) -> Host:
    name = host_of(url)
    host = next(iter(Host.objects.raw(_HOST, [name])), None) or Host.objects.get_or_create(name=name)[0]
    if host.wait_until and host.wait_until > timezone.now():
        raise FetchError("The server asked for fewer requests.", Cause.PASSING, wait_until=host.wait_until)
    return host


def _spare_if_stalled(host: Host) -> None:
    """Otherwise each of a dead host's articles would wait out the deadline, one after another."""
    if host.timeouts >= TIMEOUTS_BEFORE_REST and host.stalled_until and host.stalled_until > timezone.now():
        raise FetchError("The server is not answering.", Cause.PASSING, wait_until=host.stalled_until)


def _robots_are_stale(host: Host) -> bool:
    return host.robots_until is None or host.robots_until < timezone.now()


def _read_robots(host: Host, url: str, policy: FetchPolicy) -> Response:
    """As RFC 9309 has it: a file that is missing forbids nothing, and one that is failing forbids all."""
    address = absolute("/robots.txt", url)
    try:
        reply = fetch(address, policy)
    except FetchError as error:
        if error.cause is not Cause.LASTING:
            raise
        reply = Response(address, error.status, {}, b"")
    host.robots = reply.body[:ROBOTS_BYTES].decode("utf-8-sig", "replace").replace("\0", "")
    host.robots_until = timezone.now() + ROBOTS_LIFE
    Host.objects.filter(name=host.name).update(robots=host.robots, robots_until=host.robots_until)
    return reply


def _obey_robots(host: Host, url: str) -> None:
    if host.robots and not _rules(host.robots).can_fetch(url, ROBOT_NAME):
        raise FetchError("The publisher's robots.txt forbids fetching it.")


@lru_cache(maxsize=64)
def _rules(robots: str) -> Protego:
    return Protego.parse(robots)
