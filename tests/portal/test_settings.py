from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from portal import config, services
from portal.services import Mail
from summarizer.errors import Refusal

READERS = {
    "NUTGRAF_PUBLIC_URL": services.public_url,
    "NUTGRAF_SMTP_URL": services.mail,
    "REDIS_URL": services.redis_url,
    "DATABASE_URL": lambda: services.database(config.data_dir()),
    "NUTGRAF_FETCH_ALLOW": config.fetch_policy,
    "NUTGRAF_FETCH_DELAY": config.fetch_policy,
}


def read(name, value):
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv(name, value)
        return READERS[name]()


@pytest.mark.parametrize(
    ("typed", "origin"),
    [
        ("HTTPS://News.Example.org:443/", "https://news.example.org"),
        ("http://192.0.2.5:8000", "http://192.0.2.5:8000"),
        ("https://bücher.example", "https://xn--bcher-kva.example"),
        ("http://[2001:db8::1]:8000/", "http://[2001:db8::1]:8000"),
    ],
)
def test_the_public_url_is_spelled_as_a_browser_would(typed, origin):
    assert read("NUTGRAF_PUBLIC_URL", typed) == origin


@pytest.mark.parametrize(
    ("typed", "server"),
    [
        (
            "smtp://me%40example.org:a%2Fb@mail.example",
            Mail("mail.example", 587, "me@example.org", "a/b", True),
        ),
        ("smtps://mail.example", Mail("mail.example", 465, use_ssl=True)),
        ("smtp://mail.example:465", Mail("mail.example", 465, use_ssl=True)),
        ("smtp://localhost", Mail("localhost", 25)),
        ("smtp+plain://relay:2525", Mail("relay", 2525)),
    ],
)
def test_mail_is_encrypted_unless_it_stays_here_or_the_operator_says_so(typed, server):
    assert read("NUTGRAF_SMTP_URL", typed) == server


@pytest.mark.parametrize(
    ("name", "typed"),
    [
        ("NUTGRAF_PUBLIC_URL", "news.example.org"),
        ("NUTGRAF_PUBLIC_URL", "https://example.org/news"),
        ("NUTGRAF_PUBLIC_URL", "https://me:hunter2@example.org"),
        ("NUTGRAF_SMTP_URL", "smtp://me:hunter2/x@mail.example"),
        ("DATABASE_URL", "mysql://me:hunter2@db/news"),
        ("DATABASE_URL", "postgres://me:hunter2@db"),
        ("REDIS_URL", "redis://:hunter2@cache/first"),
        ("NUTGRAF_FETCH_ALLOW", "localhost"),
        ("NUTGRAF_FETCH_DELAY", "nan"),
    ],
)
def test_a_bad_setting_is_named_without_its_password(name, typed):
    with pytest.raises(Refusal, match=name) as refusal:
        read(name, typed)
    assert "hunter2" not in str(refusal.value)


@given(
    st.sampled_from(sorted(READERS)),
    st.sampled_from(["", "https://", "smtp://", "redis://", "postgres://"]),
    st.text("a1:/@[]%?=&#.é ", max_size=12),
)
def test_no_setting_ends_in_a_traceback(name, scheme, rest):
    with suppress(Refusal):
        assert read(name, scheme + rest) is not None


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig"])
def test_the_file_is_read_and_the_environment_wins(tmp_path, monkeypatch, encoding):
    lines = 'NUTGRAF_PORT = 81\r\n\r\n# a remark\r\nexport NUTGRAF_HOST="::1"\r\nNUTGRAF_SECRET_KEY=a${b}\r\n'
    (tmp_path / "nutgraf.env").write_text(lines, encoding)
    monkeypatch.setenv("NUTGRAF_DATA_DIR", str(tmp_path))
    monkeypatch.setenv("NUTGRAF_HOST", "localhost")
    names = ("NUTGRAF_PORT", "NUTGRAF_HOST", "NUTGRAF_SECRET_KEY")
    assert list(map(config.setting, names)) == ["81", "localhost", "a${b}"]


def test_those_who_start_together_agree_on_a_private_secret(tmp_path, monkeypatch):
    monkeypatch.setenv("NUTGRAF_DATA_DIR", str(tmp_path))
    with ThreadPoolExecutor(8) as threads:
        [secret] = set(threads.map(config.stored_secret, ["key"] * 8))
    assert len(secret) >= 50
    assert not (tmp_path / "key").stat().st_mode & 0o077
