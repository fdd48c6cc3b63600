"""docker-compose.yml: what it promises, and its own commands run without Docker."""

import json
import re
import signal
import subprocess
import sys

import pytest
import yaml
from dotenv import dotenv_values

from benchmarks.faults.kills import scaled_out_faults
from benchmarks.faults.run import run_faults
from tests.support.command import NUTGRAF, ROOT, environment
from tests.support.deployment import Deployment, Visitor
from tests.support.servers import SERVER_PASSWORD, Redis, wait_until

WRITTEN = (ROOT / "docker-compose.yml").read_text()
SECRETS = set(re.findall(r"\$\{(\w+):\?", WRITTEN))
VARIABLE = re.compile(r"\$\{(\w+)(?::[?-]([^}]*))?\}")
COMPOSE = yaml.safe_load(
    VARIABLE.sub(lambda found: SERVER_PASSWORD if found[1] in SECRETS else found[2], WRITTEN)
)
SERVICES = COMPOSE["services"]
PROGRAMS = {"nutgraf": NUTGRAF, "python": [sys.executable]}


def test_only_the_web_port_is_published_and_every_service_is_checked_and_keeps_its_data():
    assert list(SERVICES) == ["web", "worker", "beat", "postgres", "redis"]
    assert {name: each["ports"] for name, each in SERVICES.items() if "ports" in each} == {
        "web": ["127.0.0.1:8000:8000"]
    }
    for service in SERVICES.values():
        assert service["healthcheck"]["test"]
        assert service["restart"] == "unless-stopped"
        assert service["volumes"][0].partition(":")[0] in COMPOSE["volumes"]


def test_the_secrets_are_required_and_have_no_default():
    assert {"NUTGRAF_SECRET_KEY", "POSTGRES_PASSWORD", "REDIS_PASSWORD"} == SECRETS
    assert dotenv_values(ROOT / ".env.example") == dict.fromkeys(SECRETS, "")


@pytest.fixture(scope="module")
def composed(postgres, tmp_path_factory):
    """Only the servers' addresses differ from the file's, since here they share one host."""
    postgres.new_database("nutgraf")
    with Redis(SERVICES["redis"]["command"][1:]) as redis:
        variables = {
            name: value.replace("postgres:5432", f"127.0.0.1:{postgres.port}").replace(
                "redis:6379", f"127.0.0.1:{redis.port}"
            )
            for name, value in SERVICES["web"]["environment"].items()
        }
        with Deployment(tmp_path_factory.mktemp("compose"), NUTGRAF_PROCESSES=2, **variables) as site:
            for name in ("web", "worker", "beat"):
                program, *arguments = SERVICES[name]["command"]
                assert program == "nutgraf"
                site.start(*arguments)
            site.wait_for_pages()
            yield site, redis


def is_healthy(site, name):
    _, program, *arguments = SERVICES[name]["healthcheck"]["test"]
    command = [*PROGRAMS[program], *arguments]
    return subprocess.run(command, env=environment(**site.variables), capture_output=True).returncode == 0


def test_celery_takes_feeds_to_summaries_through_kills_and_restarts(composed, postgres):
    site, redis = composed
    web, worker, beat = site.services
    site.wait_for("pipeline_milestone WHERE name = 'heartbeat'")
    assert all(is_healthy(site, name) for name in ("web", "worker", "beat"))

    every = scaled_out_faults(web, [worker], beat, postgres, redis)
    faults = dict(list(every.items())[:5])
    outcome = run_faults(site, faults, articles=60, count=len(faults), readers=1)
    assert not any(outcome.harm.values()), outcome

    site.add_user("newcomer")
    front_page = Visitor(site, "newcomer").get("/")
    texts = [json.loads(line)["text"] for line in site.run("articles", "export").splitlines()]
    sentences = {sentence for text in texts for sentence in re.split(r"(?<=\.)\s+", text)}
    assert sum(sentence in front_page for sentence in sentences) >= 5
    assert "every queue has a worker" in site.attempt("doctor").stdout

    for service in site.services:
        service.process.send_signal(signal.SIGTERM)
    wait_until(lambda: not any(service.family() for service in site.services), "the processes to end")
    assert not is_healthy(site, "web")
    assert SERVER_PASSWORD not in site.log.read_text()
