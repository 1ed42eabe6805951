"""The screens for finding a game: seeks, alerts, the `/play` panel's news and the list of tables."""

from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from typing import NamedTuple

from bot.feature import Feature
from bot.features.finding.buttons import AlertChoice, AlertOn, FindAction, Sought
from bot.locales import Words
from bot.matches.actions.lobby import Request
from bot.matches.model.kinds import Ending, Pace
from bot.matches.model.scene import PublicMatch
from bot.matches.results import counting
from bot.ui import grid, links, names, paging
from bot.ui.games import GAME_UIS
from bot.ui.options import SHORT_NAME, RenderOptions
from bot.ui.routes import Action, RequestedGame, Route
from bot.ui.screen import Button, Screen, Style, button, choice, compose, lines, time_left

PACES = (Pace.ANY, Pace.FAST, Pace.LIVE, Pace.DAILY)
WAITERS_NAMED = 3
TABLES_ON_A_PAGE = 6


class Waiter(NamedTuple):
    """Someone who waits, with a seek or in a lobby, and the button's route that joins them."""

    name: str
    game: str
    pace: Pace
    route: Route


class FindAnother(Feature):
    """Adds the button that leads to the front of the queue after a no-show."""

    def no_show_buttons(self, match: PublicMatch, words: Words) -> list[Button]:
        if match.ending != Ending.NO_SHOW:
            return []
        return [button(match, words("button.find_another"), FindAction.SEEK_FIRST, style="primary")]


def _game_and_pace(sought: Sought, words: Words) -> dict[str, str]:
    pace = words("find.any_pace" if sought.pace == Pace.ANY else f"pace.{sought.pace}")
    return {"game": words(f"{sought.game}.name"), "pace": pace}


def route_to_seek(seek_id: int) -> Route:
    return Route(FindAction.TAKE, argument=str(seek_id))


def which_pace(game: str, waiting: Sequence[Waiter], options: RenderOptions) -> Screen:
    """Name those who wait, each with a button, and then ask which pace to look for. One with a seeker is green."""
    words = options.words
    screen: Screen = []
    for each in waiting[:WAITERS_NAMED]:
        name = options.called(each.name, SHORT_NAME)
        text = words("find.waiter", name=name, game=words(f"{each.game}.name"), pace=words(f"find.at.{each.pace}"))
        screen += [text, [Button(words("button.play"), each.route, "success")]]
    unnamed = len(waiting) - WAITERS_NAMED
    parts = [words("find.more_waiting", count=unnamed) if unnamed > 0 else None]
    parts.append(words("find.or_which_pace" if waiting else "find.which_pace", game=words(f"{game}.name")))
    row = []
    for pace in PACES:
        parts.append(words(f"find.pace.{pace}"))
        usual: Style = "primary" if pace == Pace.ANY else "secondary"
        style: Style = "success" if any((each.game, each.pace) == (game, pace) for each in waiting) else usual
        row.append(button(None, words(f"button.{pace}"), FindAction.SEEK, Sought(game, pace), style))
    return [*screen, lines(*parts), *grid.packed(row)]


def line(name: str, seeks: Mapping[int, Sought], lapsed: Sought | None, options: RenderOptions) -> Screen:
    """Draw a seeker's public line, from their seeks by id and the last one that lapsed."""
    words = options.words
    called = options.called(name, SHORT_NAME)
    screen: Screen = []
    for game in GAME_UIS:
        paces = {seek_id: sought.pace for seek_id, sought in seeks.items() if sought.game == game}
        if not paces:
            continue
        text = words("find.wants", name=called, game=words(f"{game}.name"))
        row = []
        for seek_id, pace in paces.items():
            label = words("button.play") if len(paces) == 1 else words("find.play_at", pace=words(f"button.{pace}"))
            row.append(Button(label, route_to_seek(seek_id), "success"))
        screen += [lines(text, *(words(f"find.pace.{pace}") for pace in paces.values())), row]
    if lapsed:
        again = button(None, words("button.find_again"), FindAction.SEEK, lapsed)
        screen += [words("find.lapsed_line", name=called, game=words(f"{lapsed.game}.name")), [again]]
    return screen


def looking(sought: Sought, lapses_at: float, options: RenderOptions) -> Screen:
    words = options.words
    stop = button(None, words("button.stop_looking"), FindAction.STOP, sought)
    practise = button(None, words("button.practise"), FindAction.PRACTISE, sought.game)
    text = words("find.looking", when=time_left(lapses_at), **_game_and_pace(sought, words))
    return compose([text], [[stop, practise]])


def ended(sought: Sought, why: str, options: RenderOptions) -> Screen:
    words = options.words
    again = button(None, words("button.look_again"), FindAction.SEEK, sought)
    tell_me = button(None, words("button.tell_me"), FindAction.ALERT, AlertChoice(sought.game, wanted=True))
    text = words(f"find.ended.{why}", game=words(f"{sought.game}.name"))
    return compose([text], [[] if why == "playing" else [again, tell_me]])


def offer(other: Waiter, request: Request, options: RenderOptions) -> Screen:
    """Offer a waiting opponent to someone who was about to open a game for anyone."""
    words = options.words
    play = Button(words("button.play"), other.route, "success")
    challenge = RequestedGame(request.game, None, None, request.pace, False)
    own = button(None, words("button.start_own"), Action.CHALLENGE, challenge)
    text = words("find.offer", name=options.called(other.name), **_game_and_pace(Sought(other.game, other.pace), words))
    return compose([text], [[play, own]])


def news(waiting: Counter[str], playing: int, finished: Sequence[PublicMatch], options: RenderOptions) -> Screen:
    """Draw the foot of the `/play` panel."""
    words = options.words
    counts = []
    for game in GAME_UIS:
        if count := waiting[game]:
            counts.append(words("find.waiting_for", count=count, game=words(f"{game}.name")))
    at_tables = words("find.playing", count=playing)
    counts.append(at_tables if counts else f"{words('find.waiting', count=0)} · {at_tables}")
    list_tables = button(None, words("button.tables"), FindAction.TABLES)
    tell_me = button(None, words("button.tell_me"), FindAction.ALERTS)
    return compose([lines(*counts, *[f"-# {_result(match, options)}" for match in finished])], [[list_tables, tell_me]])


def _result(match: PublicMatch, options: RenderOptions) -> str:
    winners: list[str] = []
    others: list[str] = []
    for number, seat in enumerate(match.seats):
        (winners if seat.place == 1 else others).append(options.person(match, number, SHORT_NAME))
    text = options.words(
        "find.won" if others else "find.drawn",
        winners=options.listed(winners),
        others=options.listed(others),
        count=len(winners),
        game=options.words(f"{match.game}.name"),
    )
    return f"{text} · {options.words('stats.not_counted')}" if counting.did_not_count(match) else text


def tables(matches: Sequence[PublicMatch], page: int, options: RenderOptions) -> Screen:
    words = options.words
    if not matches:
        return compose([words("find.no_tables")])
    on_page, page, pages = paging.items_on_page(matches, page, TABLES_ON_A_PAGE)
    listed = []
    for match in on_page:
        players = [options.name(match, number, SHORT_NAME) for number in range(len(match.seats))]
        game = words(f"{match.game}.name")
        versus = words("thread.versus").join(players)
        listed.append(words("find.table", players=versus, game=game, link=links.link(match)))
    shown = paging.Page(listed, page, pages)
    title = words("find.tables")
    return paging.paged(title, shown, lambda number: Route(FindAction.TABLES, argument=str(number)), options)


def alert_choices(chosen: Collection[str], options: RenderOptions) -> Screen:
    """Draw a switch for each game's alert."""
    rows = []
    for game in GAME_UIS:
        is_on = game in chosen
        label = options.words(f"{game}.name")
        rows.append([choice(label, FindAction.ALERT, AlertChoice(game, wanted=not is_on), is_on)])
    state = options.listed([options.words(f"{game}.name") for game in GAME_UIS if game in chosen])
    text = options.words("find.alerts_on", games=state) if chosen else options.words("find.alerts_off")
    return compose([lines(text, options.words("find.alert_limits"))], rows)


def stop_alert_button(alert: AlertOn, server_name: str, options: RenderOptions) -> Button:
    game = options.words(f"{alert.game}.name")
    label = options.words("button.stop_alert", game=game, server=names.label(server_name, SHORT_NAME))
    return button(None, label, FindAction.STOP_ALERT, alert)


def alert(user_ids: Sequence[int], sought: Sought, options: RenderOptions) -> Screen:
    """Draw an alert's ping. It names no seeker, so that it holds nothing to erase."""
    words = options.words
    who = " ".join(f"<@{user_id}>" for user_id in user_ids)
    play = button(None, words("button.play"), FindAction.SEEK, sought, "success")
    stop = button(None, words("button.stop_telling"), FindAction.ALERT, AlertChoice(sought.game, wanted=False))
    return compose([words("find.alert", who=who, **_game_and_pace(sought, words))], [[play, stop]])
