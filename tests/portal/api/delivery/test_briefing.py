import pytest
from click.testing import CliRunner
from django.contrib.messages import get_messages

from portal.api.delivery.feeds import renew_key
from portal.api.delivery.models import Mailing
from portal.cli import main
from portal.editions import actions
from tests.support.news import COMET, FERRY
from tests.support.site import publish

SCHEDULE = {"hour": "6", "time_zone": "Europe/Berlin"}


@pytest.fixture
def signed_in(client, reader, settings):
    settings.MAIL_CONFIGURED = True
    reader.email = "reader@example.org"
    reader.save()
    client.force_login(reader)
    return client


def test_the_connect_page_lists_working_feeds(signed_in, reader):
    ferry = publish(*FERRY)
    actions.follow(reader, ferry.pk)
    assert "/front.atom" not in signed_in.get("/connect/").text
    feeds, page = f"/feeds/{renew_key(reader)}/", signed_in.get("/connect/").text
    for name in ("front", "saved", "category/sport", f"stories/{ferry.membership.story_id}"):
        assert f"http://testserver{feeds}{name}.atom" in page
        assert signed_in.get(f"{feeds}{name}.atom").status_code == 200


def test_the_connect_page_says_when_no_mail_can_be_sent(signed_in, settings):
    assert "not set up to send mail" not in signed_in.get("/connect/").text
    settings.MAIL_CONFIGURED = False
    assert "not set up to send mail" in signed_in.get("/connect/").text


def test_the_mail_is_started_and_stopped(signed_in):
    assert signed_in.post("/connect/mail/start/", SCHEDULE).url == "/connect/"
    assert Mailing.objects.values_list("wanted", "hour", "user__time_zone").get() == (
        True,
        6,
        "Europe/Berlin",
    )
    signed_in.post("/connect/mail/stop/")
    assert not Mailing.objects.get().wanted


@pytest.mark.parametrize(
    ("change", "address", "configured", "told"),
    [
        ({"hour": "24"}, "a@example.org", True, "Choose an hour"),
        ({"time_zone": "Mars/Olympus"}, "a@example.org", True, "time zone"),
        ({}, "", True, "e-mail address first"),
        ({}, "a@example.org", False, "NUTGRAF_SMTP_URL"),
    ],
)
def test_a_mail_that_cannot_go_is_refused(signed_in, reader, settings, change, address, configured, told):
    reader.email, settings.MAIL_CONFIGURED = address, configured
    reader.save()
    [message] = get_messages(signed_in.post("/connect/mail/start/", SCHEDULE | change).wsgi_request)
    assert told in message.message
    assert not Mailing.objects.exists()


def test_the_page_leaves_out_what_was_read(signed_in, reader):
    assert "Nothing new today" in signed_in.get("/briefing/").text
    publish(*FERRY)
    actions.mark_read(reader, [publish(*COMET).pk])
    page = signed_in.get("/briefing/").text
    assert FERRY[0] in page
    assert COMET[0] not in page


def test_the_command_prints_the_front_page_without_a_publishers_escapes(reader):
    publish("Fares \x1b]0;owned\x07rise\x9b2J", FERRY[1].replace("outer", "\x1b[2J\u202eouter"))
    printed = CliRunner().invoke(main, ["briefing", "reader"], color=True).output
    ours_removed = printed.replace("\x1b[1m", "").replace("\x1b[0m", "")
    assert printed.startswith("\x1b[1m1. Fares")
    assert "outer islands" in printed
    assert ours_removed.replace("\n", "").isprintable()


@pytest.mark.parametrize(
    ("arguments", "told"), [(["nobody"], "nobody"), (["reader", "--category", "knitting"], "Choose from")]
)
def test_the_command_names_what_it_cannot_find(reader, arguments, told):
    result = CliRunner().invoke(main, ["briefing", *arguments])
    assert result.exit_code == 1
    assert told in result.output
