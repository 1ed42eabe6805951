import gc
import logging
import os
from collections import defaultdict

import pytest
from hypothesis import HealthCheck, settings

from tests import shortcuts, simulator
from tests.club import Club, quick_settings, simulation

REPLY_DELAY = 0.3

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    suppress_health_check=[HealthCheck.too_slow],
    max_examples=300,
)
settings.load_profile("seeded")


def pytest_addoption(parser):
    parser.addoption("--all", action="store_true", help="also run the tests that are marked slow")


def is_quick_run(config):
    """Whoever chooses tests, by path or otherwise, gets all that they chose."""
    return not any(config.getoption(name, None) for name in ("all", "file_or_dir", "keyword", "markexpr", "lf"))


def pytest_configure(config):
    if is_quick_run(config):
        settings.register_profile("quick", settings.get_profile("seeded"), max_examples=75)
        settings.load_profile("quick")


def mark_sweeps(items):
    """Of a test that is marked `sweep`, each case but the first is slow. With `every=4`, each but every fourth."""
    cases = defaultdict(list)
    for item in items:
        if sweep := item.get_closest_marker("sweep"):
            earlier = cases[item.path, item.originalname]
            if len(earlier) % sweep.kwargs.get("every", len(items)):
                item.add_marker("slow")
            earlier.append(item)


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(config, items):
    mark_sweeps(items)
    if is_quick_run(config):
        config.hook.pytest_deselected(items=[item for item in items if item.get_closest_marker("slow")])
        items[:] = [item for item in items if not item.get_closest_marker("slow")]


def pytest_collection_finish():
    """What has been imported stays to the end, so the garbage collector need not go through it again and again."""
    gc.freeze()
    gc.set_threshold(5000)  # And most of what a test makes lives until it ends.


def pytest_terminal_summary(terminalreporter, config):
    if is_quick_run(config):
        terminalreporter.write_line("The slow tests were left out: --all runs them too.")


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    """CI installs all that the tests need, so there a skip means that something is broken."""
    report = yield
    if report.skipped and os.environ.get("FAIL_ON_SKIP"):
        report.outcome, report.longrepr = "failed", f"Skipped where nothing may be: {report.longrepr[-1]}"
    return report


@pytest.fixture
def no_errors_logged(caplog):
    yield
    errors = [record for record in caplog.get_records("call") if record.levelno >= logging.ERROR]
    assert not errors, "\n".join(logging.Formatter().format(record) for record in errors)


@pytest.fixture
def is_abridged(request):
    """Whether the bot takes the shortcuts. A test of its threads or its worker processes is marked `unabridged`."""
    return not request.config.getoption("all") and not request.node.get_closest_marker("unabridged")


@pytest.fixture
def locales(monkeypatch, is_abridged):
    """Each simulated user's Discord language, by id."""
    chosen = {}
    simulator.prepare(monkeypatch, chosen)
    if is_abridged:
        shortcuts.take(monkeypatch)
    return chosen


@pytest.fixture
def bot_settings(tmp_path):
    return quick_settings(tmp_path / "club.db")


@pytest.fixture
def sprites_uploaded():
    """A test of the upload starts without them: `@pytest.mark.parametrize("sprites_uploaded", [False])`."""
    return True


@pytest.fixture
async def env(bot_settings, sprites_uploaded, is_abridged, locales, no_errors_logged):
    if is_abridged and not bot_settings.database.exists():
        await shortcuts.create_database(bot_settings.database)
    async with simulation(bot_settings, sprites=sprites_uploaded) as env:
        yield env


@pytest.fixture
async def club(env, bot_settings):
    """Every interaction must be answered, every request must be valid, and nothing may be logged as an error."""
    club = Club(env, bot_settings)
    await env.settle()
    return club


@pytest.fixture
def slow_replies(club, monkeypatch):
    """Each of Discord's replies takes 300 ms, in which timers ring and other work goes on."""
    simulator.delay_replies(club.env, monkeypatch, REPLY_DELAY)


@pytest.fixture(params=["instant", "delayed"])
def both_speeds(request, club):
    """Runs a test twice: with instant replies, and with `slow_replies`."""
    if request.param == "delayed":
        request.getfixturevalue("slow_replies")
