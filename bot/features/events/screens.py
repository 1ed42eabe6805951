"""What an event shows, apart from its lists: its one message, its pings, and the private replies."""

from collections.abc import Iterable, Sequence

from bot.feature import Feature
from bot.features.events import lists, standings
from bot.features.events.buttons import About, Tap
from bot.features.events.event import LAST_GAMES, Event, Outcome
from bot.locales import Words
from bot.matches.model.scene import PublicMatch
from bot.runtime.time import DAY, MINUTE
from bot.ui import links, names
from bot.ui.menus.help_pages import HelpPage
from bot.ui.options import SHORT_NAME, Look
from bot.ui.routes import Action
from bot.ui.screen import Button, Screen, Style, button, compose, lines, time_left

LONGEST_NAME = 40
ENTRANTS_NAMED = 6


class EventButtons(Feature):
    """Adds an event's buttons to its own games, where its players are, and its line to `/help`."""

    def help_page(self, page: HelpPage, words: Words) -> HelpPage:
        return page._replace(commands=[*page.commands, words("event.in_help")])

    def ending_buttons(self, match: PublicMatch, words: Words) -> list[Button]:
        if not match.terms.organised:
            return []
        row = [button(match, words("button.standings"), Tap.STANDINGS)]
        return [*row, button(match, words("button.leave"), Tap.LEAVE)] if match.clock.is_quick else row

    def no_show_buttons(self, match: PublicMatch, words: Words) -> list[Button]:
        return [button(match, words("button.join"), Tap.JOIN, style="success")] if match.terms.organised else []


def _button(event: Event, label: str, action: Tap, look: Look, style: Style = "secondary") -> Button:
    return button(None, look.words(f"button.{label}"), action, About(event.id), style)


def _own_name(event: Event, look: Look) -> str | None:
    """None if it has none that can be seen, or if the server's AutoMod refuses it."""
    if look.neutral_names or names.label(event.plan.name, LONGEST_NAME) == names.NO_NAME:
        return None
    return names.plain(event.plan.name, LONGEST_NAME)


def _kind(event: Event, look: Look) -> str:
    return look.words(f"event.{event.plan.kind}.name", game=look.words(f"{event.plan.game}.name"))


def _title(event: Event, look: Look) -> str:
    return _own_name(event, look) or _kind(event, look)


def _date(time: float) -> str:
    """Each reader sees it in their own time zone."""
    return f"<t:{time:.0f}:f>"


def _outcome(event: Event, look: Look) -> str:
    if event.canceller:
        return look.words("event.cancelled_by", name=look.called(event.canceller.name, SHORT_NAME))
    return look.words(f"event.outcome.{event.outcome}", fewest=event.format.fewest)


def event_message(event: Event, lacking: Sequence[str], look: Look) -> Screen:
    """Sign-up, countdown, standings and podium. `lacking` are the catalogue's keys of permissions."""
    words = look.words
    head = lines(
        words(f"event.{event.plan.kind}.heading", title=_title(event, look)),
        f"-# {_kind(event, look)}" if _own_name(event, look) else None,
    )
    if event.outcome:
        body = lines(_outcome(event, look), *lists.summary(event, look))
        return compose([head, body], [[_button(event, "standings", Tap.STANDINGS, look)] if event.games else []])
    told = _while_running(event, look) if event.has_started else _before_the_start(event, look)
    if lacking and event.held_at is not None:
        permissions = look.listed([words(key) for key in lacking])
        gives_up = time_left(event.held_at + event.format.patience)
        warning = words("event.paused" if event.is_paused else "event.held", permissions=permissions, when=gives_up)
        told = [warning, *told[1:]] if event.is_paused else [*told, warning]
    return compose([head, lines(*told), _small_print(event, look)], _rows(event, look))


def _before_the_start(event: Event, look: Look) -> list[str]:
    """Here and below, the first line gives the time."""
    words = look.words
    entered = [look.called(entrant.person.name, SHORT_NAME) for entrant in event.active]
    who = words("event.entered", count=len(entered), names=lists.some_of(entered, ENTRANTS_NAMED, look))
    length = round(event.plan.lasts / (MINUTE if event.is_arena else DAY))
    return [
        words("event.starts", when=time_left(event.starts_at), date=_date(event.starts_at)),
        words(f"event.{event.plan.kind}.pitch", length=length),
        who if entered else words("event.nobody"),
    ]


def _while_running(event: Event, look: Look) -> list[str]:
    words = look.words
    ends_at = event.ends_at or 0
    if not event.is_arena:
        when = words("event.ends", when=time_left(ends_at), date=_date(ends_at))
    elif not event.takes_entries:
        when = words("event.last_games")
    elif event.deserted_at and event.deserted_at < ends_at - LAST_GAMES:
        when = words("event.empty", when=time_left(event.deserted_at))
    else:
        when = words("event.join_until", when=time_left(ends_at))
    counts = [words("event.in", count=len(event.active)), words("event.games_on", count=len(event.live_games))]
    told = [when, *lists.summary(event, look), " · ".join(counts)]
    if waiting := len([game for game in event.live_games if game.thread_wait]):
        told.append(words("event.opening", count=waiting))
    return told


def _small_print(event: Event, look: Look) -> str:
    words = look.words
    parts = [words("event.scoring"), words(f"event.{event.plan.kind}.repeats") if event.plan.repeats else None]
    if event.organiser:
        parts.append(words("event.organiser", name=look.called(event.organiser.name, SHORT_NAME)))
    else:
        parts.append(words("event.no_organiser"))
    return "-# " + " · ".join(filter(None, parts))


def _rows(event: Event, look: Look) -> list[list[Button]]:
    join = [_button(event, "join", Tap.JOIN, look, "success")] if event.takes_entries else []
    start = [] if event.has_started else [_button(event, "start_now", Tap.START, look)]
    return [
        [*join, _button(event, "leave", Tap.LEAVE, look)],
        [_button(event, "standings", Tap.STANDINGS, look), _button(event, "tables", Tap.TABLES, look)],
        [*start, _button(event, "cancel_event", Tap.CANCEL, look)],
    ]


def _mentions(user_ids: Sequence[int]) -> str:
    return " ".join(f"<@{user_id}>" for user_id in user_ids)


def group_call(event: Event, user_ids: Sequence[int], look: Look) -> Screen:
    """A league's one ping for all of an entrant's games."""
    text = look.words("event.group_call", who=_mentions(user_ids), title=_title(event, look))
    return compose([text], [[_button(event, "tables", Tap.TABLES, look, "primary")]])


def closing_call(event: Event, user_ids: Sequence[int], look: Look) -> Screen:
    """It names nobody but by mention, so that it holds nothing to erase."""
    outcome = look.words(f"event.outcome.{event.outcome}", fewest=event.format.fewest)
    is_elsewhere = event.outcome == Outcome.GONE  # Then it has other readers than the event's name had.
    title = _kind(event, look) if is_elsewhere else _title(event, look)
    text = look.words("event.closing_call", who=_mentions(user_ids), title=title, outcome=outcome)
    if event.message_id and not is_elsewhere:
        text += f" {links.link_to_message(event.place, event.message_id)}"
    row = [_button(event, "standings", Tap.STANDINGS, look, "primary")] if standings.has_podium(event) else []
    return compose([text], [row])


def places(events: Iterable[Event], user_id: int, look: Look) -> Screen:
    """The section of `/stats`. In a league, a place is within the group."""
    told = []
    for event in events:
        for group in standings.by_group(event).values():
            for line in group:
                if line.place and line.entrant and line.entrant.person.user_id == user_id:
                    told.append(look.words("event.place", place=line.place, of=len(group), title=_title(event, look)))
    return [lines(look.words("event.places"), *told)] if told else []


def joined(event: Event, look: Look) -> str:
    """The reply to Join. It is never edited, so it leaves the time to the event's message."""
    return look.words(f"event.{event.plan.kind}.{'joined_late' if event.has_started else 'joined'}")


def left(event: Event, user_id: int, look: Look) -> str:
    if not event.has_started:
        return look.words("event.left")
    entrant = event.entrant_of(user_id)
    is_playing = event.is_arena and any(entrant and entrant.id in game.entrants for game in event.live_games)
    return lines(look.words(f"event.{event.plan.kind}.left"), look.words("event.play_on") if is_playing else None)


def confirm_leave(event: Event, look: Look) -> Screen:
    yes = _button(event, "confirm_leave", Tap.CONFIRM_LEAVE, look, "danger")
    return compose(
        [look.words("event.confirm_leave")], [[yes, button(None, look.words("button.stay"), Action.DISMISS)]]
    )


def confirm_cancel(event: Event, look: Look) -> Screen:
    words = look.words
    question = lines(
        words("event.confirm_cancel", title=_title(event, look)),
        words("event.cancel_stops") if event.has_started else None,
        words("event.cancel_series") if event.plan.repeats else None,
    )
    yes = _button(event, "confirm_cancel", Tap.CONFIRM_CANCEL, look, "danger")
    return compose([question], [[yes, button(None, words("button.keep_event"), Action.DISMISS)]])
