"""Reads a time and a time zone as people type them, and counts weeks by a zone's clocks."""

import re
import unicodedata
from collections.abc import Iterator
from datetime import datetime, timedelta
from functools import cache
from itertools import count
from zoneinfo import ZoneInfo, available_timezones

from dateutil import parser

from bot.locales import ENGLISH, LANGUAGES
from bot.matches.limits import require_short
from bot.runtime.refusal import Refusal
from bot.runtime.time import DAY
from bot.ui import typed

MOST_DAYS_AHEAD = 90

_DISCORD_TIMESTAMP = re.compile(r"<t:(\d{1,11})(?::[a-zA-Z])?>")
_WORD = re.compile(r"[^\W\d_]+(?:['’][^\W\d_]+)?")
_DAY_AND_MONTH = re.compile(r"(?<![\d/.:-])(\d\d?)[/.-](\d\d?)\b")
_TIME_OF_DAY = re.compile(
    r"(?<![\d:.+/-])(?:\d\d?(?:[:.]\d\d)?\s*[ap]m\b\.?|\d\d?:\d\d(?::\d\d)?|\d\d?\s*h(?:\s*\d\d)?)(?![\w:+-])"
)
_MINUTES_THEN_H = re.compile(r"(?<![\d:./-])(\d\d?)[:.](\d\d)\s*h\b")
"""As in "20.30 Uhr" and "20:30h"."""
_MORNING_OR_EVENING = re.compile(r"[1-9](?::\d\d|\s+h.*)")
"""As in "8:30" and "8 Uhr". Those who write "8h" count 24 hours."""
_DATEUTIL_WORDS = parser.parserinfo()


@cache
def zones() -> dict[str, str]:
    """Return each zone's name by its folded form. Names such as EST are left out, since they ignore summer time."""
    names = [name for name in available_timezones() if "/" in name and not name.startswith(("Etc/", "SystemV/"))]
    return {typed.fold(name): name for name in ["UTC", *sorted(names)]}


def known_zone(stored: str | None) -> str | None:
    """Return a zone that was stored, or None if this machine does not know it."""
    return stored if stored in zones().values() else None


def suggest_zones(text: str) -> list[str]:
    """Return the zones whose names hold what has been typed so far, first those with a word that begins so."""
    wanted = typed.fold(text)
    found = [folded for folded in zones() if wanted in folded]
    return [zones()[folded] for folded in sorted(found, key=lambda folded: f" {wanted}" not in f" {folded}")]


def read_zone(text: str) -> str:
    """Return the zone that was typed, by its whole name or its city. Raises Refusal."""
    wanted = typed.clean(text)
    found = [name for folded, name in zones().items() if wanted in (folded, typed.fold(name.rpartition("/")[2]))]
    if not found:
        raise Refusal("unknown_zone")
    return found[0]


@cache
def _in_english(language: str) -> dict[str, str]:
    """Return, for each word of a date in `language` or in English, the one that dateutil or `read_time` knows."""
    names = [each[0].lower() for each in (*_DATEUTIL_WORDS.WEEKDAYS, *_DATEUTIL_WORDS.MONTHS)]
    names += ["today", "tonight", "tomorrow"]
    meanings = {name: name for name in names} | {"noon": "12:00", "hour": "h", "filler": ""}
    return {
        spelling: meaning
        for entries in (ENGLISH.excerpt("dates."), LANGUAGES[language].excerpt("dates."))
        for key, meaning in meanings.items()
        for spelling in typed.spellings(entries[f"dates.{key}"])
    }


def read_time(text: str, zone: str | None, now: float) -> float:
    """Return the time that was typed, if it is one moment and is still to come. Raises Refusal."""
    require_short(text)
    if timestamp := _DISCORD_TIMESTAMP.fullmatch(text.strip(" `")):
        time = float(timestamp[1])
    else:
        local = _read_in_any_language(text, datetime.fromtimestamp(now, ZoneInfo(zone or "UTC")).replace(tzinfo=None))
        if zone is None:
            raise Refusal("needs_zone")
        time = _one_moment(local, ZoneInfo(zone))
    if time <= now:
        raise Refusal("time_is_past")
    if time > now + MOST_DAYS_AHEAD * DAY:
        raise Refusal("time_is_far", most=MOST_DAYS_AHEAD)
    return time


def _read_in_any_language(text: str, now: datetime) -> datetime:
    """Read the time in the first language that can. English comes first, so that "8 am" is not taken for German."""
    for language in LANGUAGES:
        try:
            return _read_local(text, now, language)
        except Refusal as refusal:
            if refusal.code != "unreadable_time":
                raise
    raise Refusal("unreadable_time")


def _read_local(text: str, now: datetime, language: str) -> datetime:
    """Return what a clock on the wall would show. dateutil reads the hour and the day apart, or it would mix them."""
    text = unicodedata.normalize("NFKC", text).strip(" `\"'“”«».!")
    text = re.sub(r"(?<=\d)T(?=\d)|(?<=[^\W\d])-(?=[^\W\d])", " ", text)
    text = re.sub(r"(?i)(?<![^\W\d])([ap])\.\s?m\b\.?", r"\1m", text)  # Or the "a" of "a. m." would be a filler.
    text = _WORD.sub(lambda word: _in_english(language).get(typed.fold(word[0]), word[0].lower()), text)
    text = _MINUTES_THEN_H.sub(r"\1:\2", text)
    hours = _TIME_OF_DAY.findall(text)
    if len(hours) != 1:
        raise Refusal("unreadable_time")
    at_that_hour = _parse(re.sub(r"(?<=\d)\.(?=\d)", ":", hours[0]), now.replace(minute=0, second=0, microsecond=0))
    is_said_to_be_morning = "tonight" in text and at_that_hour.hour < 12
    if _MORNING_OR_EVENING.fullmatch(hours[0]) or is_said_to_be_morning:
        raise Refusal("morning_or_evening")
    day = _TIME_OF_DAY.sub(" ", text).replace("tonight", " ")
    day = re.sub(r"(?<![\d.])(\d\d?)\.(\d\d?)\.(?!\d)", r"\1/\2", day)  # dateutil cannot read the German "15.1.".
    if "today" in day or "tomorrow" in day:
        meant = at_that_hour + timedelta(1 if "tomorrow" in day else 0)
        names_both = "today" in day and "tomorrow" in day
        if _on_day(re.sub("today|tomorrow", " ", day), meant, now) != meant or names_both:
            raise Refusal("days_disagree")
        return meant
    return _on_day(day, at_that_hour, now)


def _on_day(text: str, default: datetime, now: datetime) -> datetime:
    """Return `default` on the day that `text` names, if any. A weekday, or a date with no year, means the next one."""
    words = _WORD.findall(text)
    if not text.strip(" ,"):
        return default
    if any(first != second and max(int(first), int(second)) <= 12 for first, second in _DAY_AND_MONTH.findall(text)):
        raise Refusal("day_or_month")
    local = _parse(text, default)
    names_a_date = any(map(_DATEUTIL_WORDS.month, words)) or re.search(r"\d", text)
    lacks_its_day = names_a_date and _parse(text, default.replace(day=1)) != _parse(text, default.replace(day=8))
    if lacks_its_day or local.time() != default.time() or text.strip().startswith(("+", "-")):
        raise Refusal("unreadable_time")
    weekdays = {_DATEUTIL_WORDS.weekday(word) for word in words} - {None}
    if local.date() < now.date():  # In December, a day of January is next year's.
        next_year = _parse(text, default.replace(year=now.year + 1, day=1))
        local = next_year if next_year - now < timedelta(MOST_DAYS_AHEAD) else local
    elif local <= now and weekdays:
        local = _parse(text, default + timedelta(1))
    if weekdays - {local.weekday()}:
        raise Refusal("days_disagree")
    return local


def _parse(text: str, default: datetime) -> datetime:
    try:
        return parser.parse(text, default=default, ignoretz=True, dayfirst=not re.search(r"\d{4}[/.-]", text))
    except (ValueError, OverflowError):
        raise Refusal("unreadable_time") from None


def _one_moment(local: datetime, zone: ZoneInfo) -> float:
    """Return when the zone's clocks show this time. Refuse one that they skip or repeat as they change."""
    first, second = (local.replace(tzinfo=zone, fold=fold).timestamp() for fold in (0, 1))
    if first > second:
        raise Refusal("time_is_skipped")
    if first < second:
        raise Refusal("time_comes_twice")
    return first


def weekly_from(time: float, zone: str | None) -> Iterator[float]:
    """Yield the same hour of the same weekday in each later week, by the zone's clocks."""
    local = datetime.fromtimestamp(time, ZoneInfo(known_zone(zone) or "UTC"))
    return ((local + timedelta(weeks=weeks)).timestamp() for weeks in count(1))
