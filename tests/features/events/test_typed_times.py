"""Times and zones, as people type them."""

import re
from datetime import datetime
from itertools import islice
from zoneinfo import ZoneInfo

import pytest
from hypothesis import given, strategies as st

from bot.features.events.typed_times import read_time, read_zone, suggest_zones, weekly_from
from bot.locales import LANGUAGES
from bot.runtime.refusal import Refusal

PARIS = "Europe/Paris"
FRIDAY_EVENING = "2027-01-01 18:30"


def at(local):
    return datetime.fromisoformat(local).replace(tzinfo=ZoneInfo(PARIS)).timestamp()


def read(text, now=FRIDAY_EVENING, zone=PARIS):
    try:
        return read_time(text, zone, at(now))
    except Refusal as refusal:
        return refusal.code


@pytest.mark.parametrize(
    ("meant", "texts"),
    [
        ("2027-01-01 20:00", ["20:00", "8pm", " 8 P.M. ", "２０：００", "`20:00`", "Friday at 8pm", "vendredi 20h"]),
        ("2027-01-01 20:30", ["8:30pm", "8.30 pm", "ce soir à 20h30", "aujourd'hui 20\u00a0h\u00a030", "today 20:30"]),
        ("2027-01-02 12:00", ["tomorrow noon", "demain à midi", "sat 12pm", "Samedi 12 heures", "12:00, saturday"]),
        (
            "2027-01-08 17:00",
            ["friday 17:00", "2027-01-08 17:00", "2027-01-08T17:00", "January 8th, 5pm", "8 janv. 17h"],
        ),
        ("2027-01-15 08:00", ["15/01 08:00", "1/15 8am", "15.1. 08 Uhr", "15.01.2027 8h", "friday 15 january 8:00 am"]),
        ("2027-01-01 20:30", ["heute Abend um 20.30 Uhr", "20:30 Uhr", "hoy a las 20:30 h", "hoje às 20h30", "20:30h"]),
        ("2027-01-02 12:00", ["morgen Mittag", "mañana al mediodía", "amanhã ao meio-dia", "Sa 12 Uhr"]),
        ("2027-01-08 17:00", ["am Freitag um 17 Uhr", "8. Januar 17:00", "el viernes 5 p. m.", "sexta-feira às 17h"]),
        (
            "2027-01-08 00:30",
            ["8 de enero 12:30 a. m.", "8 de janeiro às 00:30", "friday 12:30 am", "0:30 am 8. Januar"],
        ),
        ("2027-02-01 20:00", ["le 1er février à 20h", "1 fevrier 20:00", "<t:1801508400>", "<t:1801508400:F>"]),
    ],
)
def test_what_people_type_is_understood(meant, texts):
    assert {text: read(text) for text in texts} == dict.fromkeys(texts, at(meant))


@pytest.mark.parametrize(
    ("code", "texts"),
    [
        ("unreadable_time", ["", "8", "friday", "25:00", "8-9pm", "20:00 21:00", "next friday 20:00", "30 feb 20:00"]),
        ("unreadable_time", ["8pm EST", "20:00 UTC", "20:00+01:00", "20:00 -5", "mar 20h", "2027 20:00", "in 2h"]),
        ("unreadable_time", ["übermorgen 20:00", "nächsten Freitag 20:00", "pasado mañana 20:00"]),
        ("morning_or_evening", ["8:00", "friday 7:30", "tonight 10:00", "Freitag 8 Uhr", "10:00 de la noche"]),
        ("day_or_month", ["01/02 20:00", "1.2.2027 8pm", "1.2. 20 Uhr"]),
        ("days_disagree", ["saturday 2027-01-08 20:00", "tomorrow friday 8pm", "heute morgen 10:00"]),
        ("time_is_past", ["18:00", "9am", "today 18:30", "2026-12-31 20:00", "<t:1>"]),
        ("time_is_far", ["2027-06-01 20:00", "9999-12-31 23:00", "<t:99999999999>"]),
        ("time_is_skipped", ["2027-03-28 02:30"]),
        ("too_long", ["8" * 101]),
    ],
)
def test_anything_else_is_refused_with_its_reason(code, texts):
    assert {text: read(text) for text in texts} == dict.fromkeys(texts, code)


def test_the_turn_of_the_year_and_the_end_of_summer_time():
    assert read("8 jan 20:00", now="2026-12-20 12:00") == at("2027-01-08 20:00")
    assert read("19 dec 20:00", now="2026-12-20 12:00") == "time_is_past"
    assert read("sunday 02:30", now="2027-10-30 12:00") == "time_comes_twice"


def test_only_a_timestamp_needs_no_zone():
    assert read("20:00", zone=None) == "needs_zone"
    assert read("<t:1801508400:R>", zone=None) == 1801508400


PIECES = [
    "20",
    "8",
    "0",
    "31",
    "2027",
    "9999",
    ":",
    "/",
    "-",
    ".",
    " ",
    "h",
    "pm",
    "feb",
    "friday",
    "tomorrow",
    "20:00",
]


@given(st.lists(st.sampled_from(PIECES), max_size=9).map("".join) | st.text(max_size=20))
def test_any_text_gives_a_time_to_come_or_a_refusal(text):
    answer = read(text)
    assert isinstance(answer, str) or answer > at(FRIDAY_EVENING)


def test_a_zone_is_read_by_its_name_or_its_city():
    typed = ["europe/paris", " Paris ", "new york", "São Paulo", "Montréal", "utc"]
    cities = ["New_York", "Sao_Paulo", "Montreal"]
    assert list(map(read_zone, typed)) == [PARIS, PARIS, *(f"America/{city}" for city in cities), "UTC"]
    assert suggest_zones("par")[0].endswith(("/Paramaribo", "/Paris"))
    assert PARIS in suggest_zones("par")


@pytest.mark.parametrize("text", ["EST", "UTC+2", "Etc/GMT+2", "../../etc/passwd", "Atlantis", "/"])
def test_a_zone_that_is_unknown_or_misleading_is_refused(text):
    with pytest.raises(Refusal, match="unknown_zone"):
        read_zone(text)


def test_an_hour_that_is_skipped_once_comes_back_the_week_after():
    weeks = list(islice(weekly_from(at("2027-03-21 02:30"), PARIS), 2))
    assert weeks == [at("2027-03-28 03:30"), at("2027-04-04 02:30")]


@pytest.mark.parametrize("language", LANGUAGES)
def test_every_example_that_a_refusal_gives_is_understood(language):
    words = LANGUAGES[language]
    codes = "unreadable_time morning_or_evening day_or_month days_disagree time_is_past time_is_far time_is_skipped"
    times = re.findall(
        r"`([^`]*\d[^`]*)`(?=[ ,.]|$)", " ".join(words(f"refusal.{code}", most=1) for code in codes.split())
    )
    assert len(times) > 8
    assert [
        text for text in [*times, words("event.move_example")] if isinstance(read(text, "2027-01-01 00:30"), str)
    ] == []
    for zone in re.findall("`(.+?)`", words("refusal.unknown_zone") + words("refusal.needs_zone")):
        assert zone == "zone" or read_zone(zone)
