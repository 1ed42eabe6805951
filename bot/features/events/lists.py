"""An event's lists: who is in, the standings, the podium and the tables."""

from collections.abc import Callable, Sequence
from itertools import groupby

from bot.features.events.buttons import EventAction, EventRef
from bot.features.events.event import Event, State
from bot.features.events.standings import Standing, by_group
from bot.matches.model.scene import PublicMatch
from bot.ui import links, paging
from bot.ui.options import SHORT_NAME, BoardStyle, RenderOptions
from bot.ui.routes import Route, pack
from bot.ui.screen import Screen, compose

LINES_ON_THE_MESSAGE = 4
"""How many places a running event's message shows. With more, it would be over 500 px tall on a phone."""
LINES_ON_A_PAGE = 8
TABLES_ON_A_PAGE = 5
NAMES_ON_A_LINE = 3
MEDALS = ("🥇", "🥈", "🥉")


def some_of(names: Sequence[str], most: int, options: RenderOptions) -> str:
    """List at most `most` names, as in "Ann, Bob and 4 more"."""
    if len(names) <= most:
        return options.listed(names)
    return options.listed([*names[: most - 1], options.words("event.more", count=len(names) - most + 1)])


def _name(line: Standing, options: RenderOptions) -> str:
    return options.called(line.entrant.person.name, SHORT_NAME) if line.entrant else options.words("seat.erased")


def _names_and_points(lines: Sequence[Standing], options: RenderOptions, most: int = NAMES_ON_A_LINE) -> str:
    names = some_of([_name(line, options) for line in lines], most, options)
    return options.words("event.points", names=names, count=lines[0].points)


def _places(lines: Sequence[Standing]) -> list[list[Standing]]:
    """Group the standings by place, leaving out those who have none."""
    return [list(sharing) for place, sharing in groupby(lines, lambda line: line.place) if place]


def summary(event: Event, options: RenderOptions) -> list[str]:
    """Return the top places for the event's message, or each group's leaders. In the end they are its podium."""
    if event.outcome and not event.outcome.has_podium:
        return []
    groups = by_group(event)
    has_medals = event.outcome is not None and options.style != BoardStyle.TEXT
    parts = []
    for number, lines in groups.items():
        for sharing in _places(lines):
            if len(groups) > 1:
                leaders = _names_and_points(sharing, options, most=2)
                parts.append(options.words("event.group_top", number=number, top=leaders))
                break
            place = sharing[0].rank
            if event.outcome is None or place <= len(MEDALS):
                mark = MEDALS[place - 1] if has_medals else f"`{place}`"
                parts.append(f"{mark} {_names_and_points(sharing, options)}")
    return parts if event.outcome else parts[:LINES_ON_THE_MESSAGE]


def _route_to(event: Event, action: EventAction) -> Callable[[int], Route]:
    return lambda page: Route(action, argument=pack(EventRef(event.id, page)))


def standings(event: Event, user_id: int, page: int | None, options: RenderOptions) -> Screen:
    """Draw a page of the standings, with each group on its own pages. With no `page`, open at the reader's line."""
    words = options.words
    groups = by_group(event)
    pages = [
        (number, lines[start : start + LINES_ON_A_PAGE])
        for number, lines in groups.items()
        for start in range(0, len(lines), LINES_ON_A_PAGE)
    ]
    if not pages:
        return compose([words("event.nobody")])
    reader = event.entrant_of(user_id)
    if page is None:
        own = [index for index, (_, lines) in enumerate(pages) if reader and reader in [each.entrant for each in lines]]
        page = own[0] if own else 0
    page = min(page, len(pages) - 1)
    number, lines = pages[page]
    listed = [_standing(line, is_own=reader is not None and line.entrant == reader, options=options) for line in lines]
    title = words("event.group", number=number) if len(groups) > 1 else words("event.standings")
    shown = paging.Page([*listed, words("event.key")], page, len(pages))
    return paging.paged(title, shown, _route_to(event, EventAction.STANDINGS), options)


def _standing(line: Standing, is_own: bool, options: RenderOptions) -> str:
    name = f"**{_name(line, options)}**" if is_own else _name(line, options)
    results = {"wins": line.wins, "draws": line.draws, "losses": line.losses}
    text = options.words("event.standing", name=name, place=line.place or "–", points=line.points, **results)
    if line.entrant and line.entrant.state != State.IN:
        return f"{text} · {options.words(f'event.state.{line.entrant.state}')}"
    return text


def tables(
    event: Event, matches: Sequence[PublicMatch], user_id: int, page: int, pages: int, options: RenderOptions
) -> Screen:
    """Draw a page of the games in play. `matches` are those of this page."""
    words = options.words
    if not matches:
        return compose([words("event.no_tables")])
    listed = []
    for match in matches:
        players = words("thread.versus").join(options.name(match, number, SHORT_NAME) for number in range(2))
        is_own_turn = match.seat_of(user_id) == match.clock.runner and not match.place.thread_wait
        parts = [players, words("games.your_turn") if is_own_turn else None]
        parts.append(words("games.no_thread") if match.place.thread_wait else links.link(match))
        listed.append("- " + " · ".join(filter(None, parts)))
    shown = paging.Page(listed, page, pages)
    return paging.paged(words("find.tables"), shown, _route_to(event, EventAction.TABLES), options)
