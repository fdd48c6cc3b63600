import socket
import subprocess
import sys

import pytest
import redis
from django.contrib.auth.models import AnonymousUser
from django.http import HttpResponse
from redis.backoff import ConstantBackoff
from redis.retry import Retry

from portal.limits import TooOften, forget_limits, forgive, limited, spend
from tests.support.command import environment
from tests.support.needs import need_program


@pytest.fixture
def own_redis(settings, tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    command = [need_program("redis-server"), "--bind", "127.0.0.1", "--port", str(port), "--save", ""]
    with subprocess.Popen(command, cwd=tmp_path, stdout=subprocess.DEVNULL) as server:
        try:
            redis.Redis("127.0.0.1", port, retry=Retry(ConstantBackoff(0.05), 1200)).ping()
            settings.REDIS_URL = f"redis://127.0.0.1:{port}"
            yield server
        finally:
            server.kill()


def test_a_view_answers_429_past_its_rate_to_that_caller_alone(rf, reader):
    view = limited("letters", "2/hour")(lambda request: HttpResponse())

    def call(method, user):
        request = rf.generic(method, "/")
        request.user = user
        return view(request)

    assert [call("POST", reader).status_code for _ in range(3)] == [200, 200, 429]
    refused = call("POST", reader)
    assert 3000 < int(refused["Retry-After"]) <= 3600
    assert "Too many letters. Try again in" in refused.text
    assert call("GET", reader).status_code == call("POST", AnonymousUser()).status_code == 200


def test_a_forgiven_counter_starts_again():
    spend("tries", "1/hour", "someone")
    forgive("tries", "1/hour", "someone")
    spend("tries", "1/hour", "someone")
    with pytest.raises(TooOften):
        spend("tries", "1/hour", "someone")


def test_redis_holds_the_count_and_its_outage_locks_nobody_out(own_redis):
    spend("calls", "1/hour", "someone")
    forget_limits()
    with pytest.raises(TooOften):
        spend("calls", "1/hour", "someone")

    own_redis.kill()
    own_redis.wait()
    spend("calls", "1/hour", "someone")
    with pytest.raises(TooOften):
        spend("calls", "1/hour", "someone")


def test_the_first_requests_of_a_process_may_come_together(own_redis, settings):
    script = f"""
from concurrent.futures import ThreadPoolExecutor
from django.conf import settings
from portal.limits import spend
settings.configure(REDIS_URL={settings.REDIS_URL!r})
list(ThreadPoolExecutor(8).map(lambda who: spend("calls", "1/hour", who), "abcdefgh"))
"""
    ended = subprocess.run([sys.executable, "-c", script], env=environment(), capture_output=True, text=True)
    assert ended.returncode == 0, ended.stderr
