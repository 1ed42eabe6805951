"""Events on the calendar: `at` and `zone`, weekly series, reminders, Move and Remove."""

from datetime import datetime
from zoneinfo import ZoneInfo

import pytest

from tests import simulator
from tests.club import labels, text
from tests.features.events.evening import DAY, HOUR, MINUTE

PARIS = ZoneInfo("Europe/Paris")


def local(time):
    return datetime.fromtimestamp(time, PARIS).strftime("%a %d %b %H:%M")


async def planned(club):
    return [local(time) for (time,) in await club.bot.db.read("SELECT planned_at FROM events ORDER BY id")]


async def move(club, evening, at, who=None, **more):
    who = who or club.mod
    form = await who.click(evening.message, label="Move")
    return (await who.submit_modal(form, {"at": at, **more})).response if form.modal else form.response


async def test_the_zone_is_asked_for_once_and_remembered(club, evening):
    assert "which time zone" in text(await club.slash(club.mod, "event arena", game="lbf", at="friday 20:00"))
    await evening.open(at="friday 20:00", zone="paris")
    await club.restart()
    await evening.open("league", at="samedi 21h")
    assert await planned(club) == ["Fri 02 Jan 20:00", "Sat 03 Jan 21:00"]
    suggested = await club.mod.autocomplete(club.channel, "event arena", "zone", "")
    assert suggested[0]["value"] == "Europe/Paris"


@pytest.mark.parametrize(
    "options",
    [
        {"at": "soon"},
        {"at": "8:00"},
        {"at": "2025-01-01 20:00"},
        {"at": "2026-03-29 02:30"},
        {"at": "20:00", "starts_in": 5},
        {"at": "20:00", "zone": "Atlantis"},
    ],
)
async def test_a_bad_time_gets_an_example_and_opens_nothing(club, options):
    reply = await club.slash(club.mod, "event arena", game="lbf", **{"zone": "Paris", **options})
    assert reply.ephemeral
    assert "like `" in text(reply)
    assert await planned(club) == []
    assert club.bot.delivery.styles.chosen(club.guild.id).zone is None


async def test_a_weekly_arena_keeps_its_hour_through_summer_time_and_stops_after_four_empty_weeks(club, evening):
    await evening.open(at="2026-03-20 20:00", zone="Paris", weekly=True)
    simulator.sleep_through(club.env, 78 * DAY)
    await club.restart()
    for _ in range(5):
        await evening.wait(7 * DAY)
    assert await planned(club) == [f"Fri {day} 20:00" for day in ("20 Mar", "27 Mar", "03 Apr", "10 Apr")]
    assert ["stops" in text(ping) for ping in club.pings()] == [False, False, False, True]
    assert evening.pinged_in()[-1] == {club.mod.id}


async def test_a_week_that_is_played_begins_the_count_again(club, evening):
    await evening.open(people=[club.ann, club.bob], minutes=5, weekly=True)
    await club.bot.db.write("UPDATE events SET misses = 3")
    await evening.wait(10 * MINUTE + 5)
    await evening.resign(club.ann)
    await evening.tap(club.ann, "Leave")
    await evening.wait(5 * MINUTE)
    assert [misses for (misses,) in await club.bot.db.read("SELECT misses FROM events")] == [3, 0]


@pytest.mark.usefixtures("both_speeds")
async def test_early_entrants_get_one_reminder_which_goes_after_the_start(club, evening):
    await evening.open(people=[club.ann], starts_in=120)
    await evening.wait(61 * MINUTE)
    await evening.tap(club.bob, "Join")
    await evening.wait(48 * MINUTE)
    assert evening.pinged_in() == []
    await evening.wait(2 * MINUTE)
    await club.restart()
    await evening.wait(MINUTE)
    assert evening.pinged_in() == [{club.ann.id}]
    [reminder] = club.pings()
    await evening.wait(20 * MINUTE)
    assert reminder.id not in [ping.id for ping in club.pings()]


async def test_games_lists_the_events_that_you_have_joined(club, evening):
    await evening.open(people=[club.ann], name="Friday")
    assert f"- Friday · starts <t:{(await evening.stored()).starts_at:.0f}:R>" in text(
        await club.slash(club.ann, "games")
    )
    assert "Friday" not in text(await club.slash(club.bob, "games"))
    await evening.tap(club.ann, "Leave")
    assert "Friday" not in text(await club.slash(club.ann, "games"))


@pytest.mark.usefixtures("both_speeds")
async def test_move_keeps_the_entrants_tells_them_and_leaves_the_series_its_hour(club, evening):
    await evening.open(people=[club.ann], at="friday 20:00", zone="Paris", weekly=True)
    assert "organiser" in text(await move(club, evening, "saturday 21:00", club.ann))
    assert "past" in text(await move(club, evening, "2025-01-01 20:00"))
    for at in ("sunday 18:00", "saturday 21:00"):
        assert "It now starts" in text(await move(club, evening, at))
        await evening.wait()
    await club.restart()
    event = await evening.stored()
    assert local(event.starts_at) == "Sat 03 Jan 21:00"
    assert evening.pinged_in() == [{club.ann.id}]
    assert f"<t:{event.starts_at:.0f}:f>" in text(club.pings()[0])
    assert "**1 in:** Ann" in evening.says
    await club.advance_to(event.starts_at - HOUR)
    assert (await evening.stored()).outcome is None
    await evening.wait(HOUR + MINUTE)
    assert (await planned(club))[-1] == "Fri 09 Jan 20:00"


async def test_a_start_that_is_moved_earlier_is_kept_and_moving_has_a_limit(club, evening):
    await evening.open(people=[club.ann, club.bob], starts_in=5000)
    for hour in (5, 4, 3):
        await move(club, evening, f"{hour}am", zone="UTC")
    assert "several times" in text(await move(club, evening, "2am"))
    await evening.wait(3 * HOUR + 10)
    assert (await evening.stored()).is_running


async def remove(club, evening, whom):
    question = await evening.tap(club.mod, "Remove")
    result = await club.mod.select(question, [whom])
    return text(result.response or question)


async def test_someone_who_is_removed_cannot_join_again(club, evening):
    await evening.open(people=[club.ann, club.bob])
    assert "organiser" in text(await evening.tap(club.ann, "Remove"))
    assert "not in this event" in await remove(club, evening, club.cy)
    assert "no longer in" in await remove(club, evening, club.bob)
    await club.restart()
    assert "removed you" in text(await evening.tap(club.bob, "Join"))
    await evening.wait()
    assert "**1 in:** Ann" in evening.says
    await club.erase(club.bob)
    assert await club.bot.db.read("SELECT * FROM event_removals") == []
    assert "removed you" in text(await evening.tap(club.bob, "Join"))


async def test_nobody_is_removed_from_a_league_under_way(club, evening):
    await evening.open("league", club.people[:3])
    question = await evening.tap(club.mod, "Remove")
    await evening.tap(club.mod, "Start now")
    await evening.wait()
    assert not {"Move", "Remove"} & set(labels(evening.message))
    assert "has started" in text((await club.mod.select(question, [club.ann])).response)
