"""The settings for the host's links and for a proxy."""

from dataclasses import replace

import pytest

from bot.config import Settings, SetupError
from bot.gateway import proxy
from tests.club import quick_settings, text


@pytest.fixture
def bot_settings(tmp_path):
    links = {"privacy_policy_url": "https://example.org/privacy", "contact_url": "https://example.org/contact"}
    return replace(quick_settings(tmp_path / "club.db"), **links)


async def test_help_shows_both_links(club):
    shown = text(await club.slash(club.ann, "help"))
    assert "(<https://example.org/privacy>)" in shown
    assert "(<https://example.org/contact>)" in shown


@pytest.mark.parametrize(
    ("written", "link"),
    [
        ("https://example.org/a?b=c#d", "https://example.org/a?b=c#d"),
        ("<HTTPS://example.org/a%20b>", "https://example.org/a%20b"),
        ("https://example.org/vie_(privée)>x", "https://example.org/vie_%28priv%C3%A9e%29%3Ex"),
    ],
)
def test_a_link_is_read_from_the_file(tmp_path, written, link):
    (tmp_path / ".env").write_text(f"PRIVACY_POLICY_URL={written}\nCONTACT_URL={written}", "utf-8")
    settings = Settings.load({}, tmp_path)
    assert settings.privacy_policy_url == link
    assert settings.contact_url == link


@pytest.mark.parametrize(
    "written",
    [
        "example.org",
        "mailto:a@example.org",
        "https://",
        "https://[",
        "https://example.org/a b",
        "https://a:b@example.org",
        "https://example.org/" + "a" * 200,
    ],
)
def test_what_is_no_link_is_refused_by_name(tmp_path, written):
    with pytest.raises(SetupError, match="CONTACT_URL"):
        Settings.load({"CONTACT_URL": written}, tmp_path)


@pytest.mark.parametrize(
    ("environment", "address"),
    [
        ({}, None),
        ({"HTTPS_PROXY": "proxy.example:3128"}, "http://proxy.example:3128"),
        ({"HTTPS_PROXY": "http://a:s3cr@t@[::1]:3128/"}, "http://[::1]:3128"),
        ({"HTTPS_PROXY": "http://upper.example", "https_proxy": "https://lower.example"}, "https://lower.example"),
        ({"HTTPS_PROXY": "proxy.example", "NO_PROXY": "localhost,cord.com"}, "http://proxy.example"),
        ({"HTTPS_PROXY": "proxy.example", "no_proxy": "localhost, .discord.com"}, None),
        ({"HTTPS_PROXY": "socks5://proxy.example", "NO_PROXY": "*"}, None),
    ],
)
def test_the_proxy_that_is_used(tmp_path, environment, address):
    settings = Settings.load(environment, tmp_path)
    assert proxy.client_options(settings).get("proxy") == address
    assert "s3cr" not in repr(settings)


@pytest.mark.parametrize(
    "written",
    ["socks5://a:s3cr@proxy.example", "http://a:s3cr/t@proxy.example", "a:1#s3cr@proxy.example", "http://a:s3cr@"],
)
def test_what_is_no_proxy_is_refused_without_being_quoted(run, written):
    status, said = run(DISCORD_TOKEN="a.b.c", HTTPS_PROXY=written, https_proxy="", NO_PROXY="", no_proxy="")
    assert status == 2
    assert said.startswith("HTTPS_PROXY is not")
    assert "s3cr" not in said
