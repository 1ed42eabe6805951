"""The screens of an event, apart from its lists: its one message, its pings, and the private replies."""

from collections.abc import Iterable, Sequence

from bot.feature import Feature
from bot.features.events import lists, standings
from bot.features.events.buttons import EventAction, EventRef
from bot.features.events.event import LAST_GAMES_SECONDS, MOST_MISSES, Event, Outcome
from bot.locales import Words
from bot.matches.model.scene import PublicMatch
from bot.runtime.time import DAY, MINUTE
from bot.ui import links, names
from bot.ui.menus.help_pages import HelpPage
from bot.ui.options import SHORT_NAME, RenderOptions
from bot.ui.routes import Action
from bot.ui.screen import Button, Screen, Style, button, compose, date, lines, time_left

LONGEST_NAME = 40
ENTRANTS_NAMED = 6


class EventButtons(Feature):
    """Adds an event's buttons to its own games, where its players are, and its line to `/help`."""

    def help_page(self, page: HelpPage, words: Words) -> HelpPage:
        return page._replace(commands=[*page.commands, words("event.in_help")])

    def ending_buttons(self, match: PublicMatch, words: Words) -> list[Button]:
        if not match.terms.organised:
            return []
        row = [button(match, words("button.standings"), EventAction.STANDINGS)]
        return [*row, button(match, words("button.leave"), EventAction.LEAVE)] if match.clock.is_quick else row

    def no_show_buttons(self, match: PublicMatch, words: Words) -> list[Button]:
        return [button(match, words("button.join"), EventAction.JOIN, style="success")] if match.terms.organised else []


def _button(event: Event, action: EventAction, options: RenderOptions, style: Style = "secondary") -> Button:
    """Return one of the event's buttons. The action's name is its label's key in the catalogues."""
    return button(None, options.words(f"button.{action.name.lower()}"), action, EventRef(event.id), style)


def _custom_name(event: Event, options: RenderOptions) -> str | None:
    """Return the name that the organiser gave, or None if it is blank or the server's AutoMod refuses it."""
    if options.neutral_names or names.label(event.plan.name, LONGEST_NAME) == names.NO_NAME:
        return None
    return names.plain(event.plan.name, LONGEST_NAME)


def _kind(event: Event, options: RenderOptions) -> str:
    return options.words(f"event.{event.plan.kind}.name", game=options.words(f"{event.plan.game}.name"))


def _title(event: Event, options: RenderOptions) -> str:
    return _custom_name(event, options) or _kind(event, options)


def _outcome(event: Event, options: RenderOptions) -> str:
    if event.canceller:
        return options.words("event.cancelled_by", name=options.called(event.canceller.name, SHORT_NAME))
    return _how_it_ended(event, options)


def _how_it_ended(event: Event, options: RenderOptions) -> str:
    outcome = options.words(f"event.outcome.{event.outcome}", fewest=event.format.fewest)
    return f"{outcome} {options.words('event.series_stops', most=MOST_MISSES)}" if event.stops_its_series else outcome


def event_message(event: Event, lacking: Sequence[str], options: RenderOptions) -> Screen:
    """Draw the event's sign-up, standings or podium. `lacking` has the catalogue keys of missing permissions."""
    words = options.words
    head = lines(
        words(f"event.{event.plan.kind}.heading", title=_title(event, options)),
        f"-# {_kind(event, options)}" if _custom_name(event, options) else None,
    )
    if event.outcome:
        body = lines(_outcome(event, options), *lists.summary(event, options))
        return compose([head, body], [[_button(event, EventAction.STANDINGS, options)] if event.games else []])
    parts = _while_running(event, options) if event.has_started else _before_the_start(event, options)
    if lacking and event.held_at is not None:
        permissions = options.listed([words(key) for key in lacking])
        gives_up = time_left(event.held_at + event.format.permission_wait_seconds)
        warning = words("event.paused" if event.is_paused else "event.held", permissions=permissions, when=gives_up)
        # The first line gives the time, which means nothing during a pause.
        parts = [warning, *parts[1:]] if event.is_paused else [*parts, warning]
    return compose([head, lines(*parts), _small_print(event, options)], _rows(event, options))


def _before_the_start(event: Event, options: RenderOptions) -> list[str]:
    words = options.words
    entered = [options.called(entrant.person.name, SHORT_NAME) for entrant in event.active]
    who = words("event.entered", count=len(entered), names=lists.some_of(entered, ENTRANTS_NAMED, options))
    length = round(event.plan.lasts / (MINUTE if event.is_arena else DAY))
    return [
        words("event.starts", when=time_left(event.starts_at), date=date(event.starts_at)),
        words(f"event.{event.plan.kind}.pitch", length=length),
        who if entered else words("event.nobody"),
    ]


def _while_running(event: Event, options: RenderOptions) -> list[str]:
    words = options.words
    ends_at = event.ends_at or 0
    if not event.is_arena:
        when = words("event.ends", when=time_left(ends_at), date=date(ends_at))
    elif not event.takes_entries:
        when = words("event.last_games")
    elif event.deserted_at and event.deserted_at < ends_at - LAST_GAMES_SECONDS:
        when = words("event.empty", when=time_left(event.deserted_at))
    else:
        when = words("event.join_until", when=time_left(ends_at))
    counts = [words("event.in", count=len(event.active)), words("event.games_on", count=len(event.live_games))]
    parts = [when, *lists.summary(event, options), " · ".join(counts)]
    if waiting := len([game for game in event.live_games if game.thread_wait]):
        parts.append(words("event.opening", count=waiting))
    return parts


def _small_print(event: Event, options: RenderOptions) -> str:
    words = options.words
    parts = [words("event.scoring"), words(f"event.{event.plan.kind}.repeats") if event.plan.repeats else None]
    if event.organiser:
        parts.append(words("event.organiser", name=options.called(event.organiser.name, SHORT_NAME)))
    else:
        parts.append(words("event.no_organiser"))
    return "-# " + " · ".join(filter(None, parts))


def _rows(event: Event, options: RenderOptions) -> list[list[Button]]:
    join = [_button(event, EventAction.JOIN, options, "success")] if event.takes_entries else []
    before_the_start = [_button(event, EventAction.START_NOW, options), _button(event, EventAction.MOVE, options)]
    remove = [_button(event, EventAction.REMOVE, options)] if event.allows_removal else []
    return [
        [*join, _button(event, EventAction.LEAVE, options)],
        [_button(event, EventAction.STANDINGS, options), _button(event, EventAction.TABLES, options)],
        [] if event.has_started else before_the_start,
        [*remove, _button(event, EventAction.CANCEL_EVENT, options)],
    ]


def _mentions(user_ids: Sequence[int]) -> str:
    return " ".join(f"<@{user_id}>" for user_id in user_ids)


def group_ping(event: Event, user_ids: Sequence[int], options: RenderOptions) -> Screen:
    """Draw a league's one ping for all of a group's games."""
    text = options.words("event.group_call", who=_mentions(user_ids), title=_title(event, options))
    return compose([text], [[_button(event, EventAction.TABLES, options, "primary")]])


def moved_ping(event: Event, user_ids: Sequence[int], options: RenderOptions) -> Screen:
    text = options.words(
        "event.moved", who=_mentions(user_ids), title=_title(event, options), date=date(event.starts_at)
    )
    return compose([text], [[_button(event, EventAction.LEAVE, options)]])


def reminder(event: Event, user_ids: Sequence[int], options: RenderOptions) -> Screen:
    when = time_left(event.starts_at)
    text = options.words("event.reminder", who=_mentions(user_ids), title=_title(event, options), when=when)
    return compose([text], [[_button(event, EventAction.LEAVE, options)]])


def whom_to_remove(event: Event, options: RenderOptions) -> Screen:
    pick = button(None, options.words("hub.pick"), EventAction.REMOVE_PICKED, EventRef(event.id))
    return compose(
        [options.words("event.remove_whom", title=_title(event, options))], [[pick._replace(picks_member=True)]]
    )


def in_games(events: Sequence[Event], options: RenderOptions) -> Screen:
    """Draw the section of `/games` with the events that someone has joined."""
    listed = []
    for event in events:
        key = "event.listed_running" if event.has_started else "event.listed"
        link = links.link_to_message(event.place, event.message_id) if event.message_id else ""
        when = time_left(event.ends_at or event.starts_at)
        listed.append(options.words(key, title=_title(event, options), when=when, link=link))
    return [lines(options.words("event.yours"), *listed)] if listed else []


def closing_call(event: Event, user_ids: Sequence[int], options: RenderOptions) -> Screen:
    """Draw the ping that says the event is over. It names people only by mention, so it holds nothing to erase."""
    outcome = _how_it_ended(event, options)
    is_elsewhere = event.outcome == Outcome.GONE  # Then it has other readers than the event's name had.
    title = _kind(event, options) if is_elsewhere else _title(event, options)
    text = options.words("event.closing_call", who=_mentions(user_ids), title=title, outcome=outcome)
    if event.message_id and not is_elsewhere:
        text += f" {links.link_to_message(event.place, event.message_id)}"
    row = [_button(event, EventAction.STANDINGS, options, "primary")] if standings.has_podium(event) else []
    return compose([text], [row])


def places(events: Iterable[Event], user_id: int, options: RenderOptions) -> Screen:
    """Draw the section of `/stats` with the person's places. In a league, a place is within the group."""
    parts = []
    for event in events:
        for group in standings.by_group(event).values():
            for line in group:
                if line.place and line.entrant and line.entrant.person.user_id == user_id:
                    title = _title(event, options)
                    parts.append(options.words("event.place", place=line.place, of=len(group), title=title))
    return [lines(options.words("event.places"), *parts)] if parts else []


def joined(event: Event, options: RenderOptions) -> str:
    """Return the reply to Join. It is never edited, so it leaves the time to the event's message."""
    return options.words(f"event.{event.plan.kind}.{'joined_late' if event.has_started else 'joined'}")


def left(event: Event, user_id: int, options: RenderOptions) -> str:
    if not event.has_started:
        return options.words("event.left")
    entrant = event.entrant_of(user_id)
    is_playing = event.is_arena and any(entrant and entrant.id in game.entrants for game in event.live_games)
    return lines(options.words(f"event.{event.plan.kind}.left"), options.words("event.play_on") if is_playing else None)


def confirm_leave(event: Event, options: RenderOptions) -> Screen:
    yes = _button(event, EventAction.CONFIRM_LEAVE, options, "danger")
    no = button(None, options.words("button.stay"), Action.DISMISS)
    return compose([options.words("event.confirm_leave")], [[yes, no]])


def confirm_cancel(event: Event, options: RenderOptions) -> Screen:
    words = options.words
    question = lines(
        words("event.confirm_cancel", title=_title(event, options)),
        words("event.cancel_stops") if event.has_started else None,
        words("event.cancel_series") if event.plan.repeats else None,
    )
    yes = _button(event, EventAction.CONFIRM_CANCEL, options, "danger")
    return compose([question], [[yes, button(None, words("button.keep_event"), Action.DISMISS)]])
