"""The daily e-mail, as a real SMTP server receives it."""

import email
import email.policy
import socket
import threading
from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta
from urllib.parse import urlsplit

import pytest
from aiosmtpd.controller import Controller
from django.db import connection
from django.test import Client
from django.utils import timezone

from portal import services
from portal.api.delivery import sending
from portal.api.delivery.models import Mailing
from portal.api.delivery.sending import send_due_briefings
from portal.api.delivery.subscribing import subscribe
from portal.pipeline.periodic import all_chores
from profiles.accounts import create_account
from profiles.models import Mark, User
from tests.support.news import CHEESE, COMET, FERRY, publish_sample
from tests.support.site import publish


class PostOffice:
    def __init__(self):
        self.mails, self.refusals, self.hangs_up = [], {}, False

    async def handle_RCPT(self, server, session, envelope, address, options):  # noqa: N802
        envelope.rcpt_tos.append(address)
        return self.refusals.get(address, "250 OK")

    async def handle_DATA(self, server, session, envelope):  # noqa: N802
        self.mails.append(email.message_from_bytes(envelope.content, policy=email.policy.default))
        if self.hangs_up:
            server.transport.abort()
        return "250 OK"

    @property
    def recipients(self):
        return [mail["To"] for mail in self.mails]

    def text(self, number=-1):
        return " ".join(self.mails[number].get_body("plain").get_content().split())


def mailers_at(port):
    return {"default": {"OPTIONS": services.Mail("127.0.0.1", port)._asdict()}}


@pytest.fixture
def post(db, settings):
    with socket.create_server(("127.0.0.1", 0)) as spare:
        port = spare.getsockname()[1]
    office = PostOffice()
    server = Controller(office, "127.0.0.1", port, ready_timeout=60, server_hostname="post.example")
    server.start()
    settings.MAILERS, settings.MAIL_CONFIGURED, settings.PUBLIC_URL = (
        mailers_at(port),
        True,
        "http://testserver",
    )
    yield office
    server.stop()


@pytest.fixture
def wait(monkeypatch):
    """Moves the site's clock on. It starts at the last 06:30 UTC."""
    now = [(timezone.now() - timedelta(hours=7)).replace(hour=6, minute=30)]
    monkeypatch.setattr(timezone, "now", lambda: now[0])

    def move(**span):
        now[0] += timedelta(**span)
        send_due_briefings()

    return move


def subscriber(name, hour=7, zone="UTC"):
    user = create_account(name, None, email=f"{name}@example.org")
    subscribe(user, hour, zone)
    return user


def test_the_mail_has_text_and_html_and_fetches_nothing(post, wait):
    subscriber("ada")
    ferry = publish("Fares <b>rise</b>\r\nBcc: eve@example.org", FERRY[1])
    wait(hours=1)
    [mail] = post.mails
    html = mail.get_body("html").get_content()
    assert mail["Subject"].endswith("briefing: Fares <b>rise</b> Bcc: eve@example.org")
    assert "Ferry fares to the outer islands" in post.text()
    assert f"http://testserver/articles/{ferry.pk}/" in post.text()
    assert "Fares &lt;b&gt;rise" in html
    assert not any(loader in html for loader in ("<img", "src=", "url(", "<link"))
    assert not Mark.objects.exists()
    assert send_due_briefings in [chore.do for chore in all_chores()]


def test_the_unsubscribe_header_is_a_plain_link_however_long(post, wait, settings):
    settings.PUBLIC_URL = "https://news.a-rather-long-name.example"
    subscriber("ada")
    publish(*FERRY)
    wait(hours=1)
    as_sent = dict(post.mails[0].raw_items())
    assert (
        as_sent["List-Unsubscribe"] == f"<{settings.PUBLIC_URL}/unsubscribe/{Mailing.objects.get().secret}/>"
    )


@pytest.mark.parametrize("name", ["Example.org News", "Nyheter på nett"])
def test_mail_comes_from_the_name_that_the_operator_typed(post, wait, settings, monkeypatch, name):
    monkeypatch.setenv("NUTGRAF_MAIL_FROM", f"{name} <news@example.org>")
    settings.DEFAULT_FROM_EMAIL = services.sender(services.Mail(), "")
    subscriber("ada")
    publish(*FERRY)
    wait(hours=1)
    [sender] = post.mails[0]["From"].addresses
    assert (sender.display_name, sender.addr_spec) == (name, "news@example.org")


def test_only_those_who_asked_get_it_at_their_own_hour(post, wait):
    publish(*FERRY)
    create_account("silent", None, email="silent@example.org")
    User.objects.filter(pk=subscriber("suspended").pk).update(is_active=False)
    subscriber("ada")
    subscriber("kenji", 18, "Asia/Tokyo")
    subscriber("early", 6)
    wait(minutes=29)
    assert post.recipients == []
    wait(minutes=1)
    assert post.recipients == ["ada@example.org"]
    wait(hours=2)
    assert post.recipients == ["ada@example.org", "kenji@example.org"]


def test_a_later_hour_brings_no_second_mail_that_day(post, wait):
    ada = subscriber("ada")
    publish(*FERRY)
    wait(hours=1)
    publish(*COMET)
    subscribe(ada, 9, "UTC")
    wait(hours=3)
    assert len(post.mails) == 1


def test_a_story_comes_again_only_with_news(post, wait, client):
    ada = subscriber("ada")
    publish(*FERRY)
    publish_sample("museum-theft.courier")
    wait(hours=1)
    client.force_login(ada)
    assert FERRY[0] in post.text()
    assert FERRY[0] in client.get("/briefing/").text
    wait(days=1)
    assert len(post.mails) == 1
    publish(*FERRY, outlet="The Copyist")
    publish(*CHEESE)
    publish_sample("museum-theft.lantern", "museum-theft.wire")
    wait(days=1)
    for shown in (post.text(1), client.get("/briefing/").text):
        assert CHEESE[0] in shown
        assert "Update ·" in shown
        assert FERRY[0] not in shown


def test_one_click_unsubscribes_and_a_look_does_not(post, wait):
    subscriber("ada")
    publish(*FERRY)
    wait(hours=1)
    [mail] = post.mails
    assert mail["List-Unsubscribe-Post"] == "List-Unsubscribe=One-Click"
    path, app = urlsplit(mail["List-Unsubscribe"].strip("<> ")).path, Client(enforce_csrf_checks=True)
    assert path in post.text()
    assert "Stop the daily e-mail?" in app.get(path).text
    assert Mailing.objects.get().wanted
    for _ in range(2):
        assert app.post(path, {"List-Unsubscribe": "One-Click"}).status_code == 200
    publish(*COMET)
    wait(days=1)
    assert len(post.mails) == 1


def test_a_failing_address_stops_no_other_and_a_busy_one_is_tried_again(post, wait):
    gone, *_ = [subscriber(name) for name in ("gone", "busy", "broken", "ada")]
    User.objects.filter(username="broken").update(email="two\nlines@example.org")
    post.refusals = {"gone@example.org": "550 No such user", "busy@example.org": "451 Later"}
    publish(*FERRY)
    wait(hours=1)
    assert "550" in Mailing.objects.get(user=gone).problem
    post.refusals = {}
    wait(minutes=1)
    assert post.recipients == ["ada@example.org"]
    wait(minutes=15)
    assert post.recipients == ["ada@example.org", "busy@example.org"]


def test_mail_waits_for_a_server_that_is_away(post, wait, settings):
    subscriber("ada")
    publish(*FERRY)
    working = settings.MAILERS
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        settings.MAILERS = mailers_at(deaf.getsockname()[1])
        wait(hours=1)
    assert "could not be reached" in Mailing.objects.get().problem
    settings.MAILERS = working
    wait(minutes=16)
    assert (len(post.mails), Mailing.objects.get().problem) == (1, "")


def test_a_mail_that_may_have_gone_is_not_repeated(post, wait):
    subscriber("ada")
    publish(*FERRY)
    post.hangs_up = True
    wait(hours=1)
    wait(hours=1)
    assert len(post.mails) == 1


def test_dying_just_after_sending_repeats_nothing(post, wait, monkeypatch):
    def send_and_die(server, message, before):
        server.send_messages([message])
        raise SystemExit

    subscriber("ada")
    publish(*FERRY)
    monkeypatch.setattr(sending, "_hand_over", send_and_die)
    with pytest.raises(SystemExit):
        wait(hours=1)
    wait(hours=1)
    assert len(post.mails) == 1


def test_two_workers_send_one_mail(transactional_db, post, wait, monkeypatch):
    ada, both_ready, letter = subscriber("ada"), threading.Barrier(2, timeout=60), sending.letter
    publish(*FERRY)

    def written_together(*arguments):
        both_ready.wait()
        return letter(*arguments)

    def work(_):
        sending.send_briefing(ada.pk, timezone.now().date())
        connection.close()

    monkeypatch.setattr(sending, "letter", written_together)
    with ThreadPoolExecutor(2) as workers:
        list(workers.map(work, range(2)))
    assert len(post.mails) == 1
