"""The default mode, as real processes."""

import json
import signal
import socket
import subprocess
import sys
import threading

import pytest

from benchmarks.faults.kills import start_default
from benchmarks.faults.run import run_faults
from portal.cli.serving import listen
from summarizer.errors import Refusal
from tests.support.command import environment
from tests.support.deployment import Deployment
from tests.support.servers import wait_until

TEXT = "The island ferry is back in service after a month of repairs to its engine and its ramp. " * 6


def test_nothing_is_lost_or_doubled_through_kills(site):
    faults = start_default(site)
    outcome = run_faults(site, faults, articles=60, count=len(faults), readers=1)
    assert not any(outcome.harm.values()), outcome


def test_ctrl_c_leaves_no_process_behind(site, publisher):
    answer = threading.Event()
    publisher.routes["/stalls.xml"] = lambda _: answer.wait(120)
    site.add_feeds([publisher.serve_articles([("Ferry returns", TEXT)]), f"{publisher.url}/stalls.xml"])
    server = site.start("serve")
    site.wait_for_pages()
    site.wait_for("ingest_article WHERE stage = 4")
    assert len(server.family()) == 3
    server.signal_all(signal.SIGINT)
    assert server.process.wait(60) == 0
    wait_until(lambda: not server.family(), "the processes to end")
    answer.set()
    assert "Traceback" not in site.log.read_text()


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGKILL])
def test_a_refresh_forks_its_pool_and_takes_it_along(tmp_path, publisher, number):
    answer = threading.Event()
    publisher.routes["/stalls.xml"] = lambda _: answer.wait(120)
    with Deployment(tmp_path, NUTGRAF_PROCESSES=2) as site:
        site.add_feeds([publisher.serve_articles([("Ferry returns", TEXT)]), f"{publisher.url}/stalls.xml"])
        refresh = site.start("refresh")
        site.wait_for("ingest_article WHERE stage = 4")
        assert {process.cmdline()[-1] for process in refresh.family()} == {"refresh"}
        refresh.process.send_signal(number)
        wait_until(lambda: not refresh.family(), "the processes to end")
        answer.set()
        assert "Traceback" not in site.log.read_text()


def test_ctrl_c_in_the_middle_of_a_fork_ends_a_refresh_quietly(tmp_path, publisher):
    site = Deployment(tmp_path, NUTGRAF_PROCESSES=2)
    site.add_feeds([publisher.serve_articles([("Ferry returns", TEXT)])])
    program = """
import os, signal
from portal.cli import main
os.register_at_fork(after_in_parent=lambda: os.killpg(0, signal.SIGINT))
main(["refresh"])"""
    done = subprocess.run(
        [sys.executable, "-c", program],
        env=environment(**site.variables),
        capture_output=True,
        text=True,
        timeout=120,
        start_new_session=True,
    )
    assert (done.returncode, done.stdout, done.stderr.strip()) == (1, "", "Aborted!")


def test_a_page_that_kills_its_extractor_costs_only_its_own_text(tmp_path, publisher):
    site = Deployment(tmp_path, DJANGO_SETTINGS_MODULE="tests.support.lethal_settings")
    site.add_feeds([publisher.serve_articles([("Ferry", TEXT), ("Trap", f"{TEXT} It is lethal.")])])
    done = site.attempt("refresh")
    assert done.stdout == "New articles: 2. Failing sources: 0 of 1.\n"
    assert done.stderr.count("ended with status -9") == 3
    exported = map(json.loads, site.run("articles", "export").splitlines())
    assert {article["title"]: len(article["text"]) > 100 for article in exported} == {
        "Ferry": True,
        "Trap": False,
    }


@pytest.mark.parametrize(
    ("limit", "runaway", "complaint"),
    [
        ("MOST_SECONDS = 0.2", "re.match('(a+)+$', 'a' * 99 + 'b')", "Timeout"),
        ("MOST_BYTES = 60_000_000", "held = b'x' * 80_000_000; time.sleep(25)", "outgrown 60 MB"),
    ],
)
def test_a_runaway_ends_its_process(limit, runaway, complaint):
    setting_up = f"import re, time; from portal.pipeline import runaways; runaways.{limit}"
    program = f"{setting_up}\nwith runaways.within_limits(): {runaway}"
    done = subprocess.run(
        [sys.executable, "-c", program], env=environment(), capture_output=True, timeout=120
    )
    assert done.returncode == 1
    assert complaint in done.stderr.decode()


def test_a_port_in_use_gets_one_line():
    with socket.create_server(("127.0.0.1", 0)) as taken, pytest.raises(Refusal, match="in use"):
        listen("127.0.0.1", taken.getsockname()[1])


def test_listening_beyond_this_machine_says_what_to_set(capsys, monkeypatch):
    monkeypatch.setattr(socket, "create_server", lambda *_, **__: None)
    listen("127.0.0.1", 8000)
    assert capsys.readouterr().err == ""
    listen("0.0.0.0", 8000)
    assert "NUTGRAF_PUBLIC_URL" in capsys.readouterr().err


def test_a_worker_lists_its_chores_without_loading_what_only_they_need(tmp_path):
    program = """
import sys
from portal.site import start_django
start_django(worker=True)
from portal.pipeline.periodic import all_chores
print(bool(all_chores()), sys.modules.keys() & {"scipy.sparse", "sklearn", "trafilatura"})"""
    variables = environment(NUTGRAF_DATA_DIR=tmp_path)
    assert (
        subprocess.check_output([sys.executable, "-c", program], env=variables, text=True) == "True set()\n"
    )
