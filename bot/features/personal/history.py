"""The screens that `/stats` leads to: the graph, the last games, and each server's record."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from bot.features.personal.buttons import GamesOf, GraphOf, PersonalAction
from bot.matches.model.scene import PublicMatch
from bot.matches.results import counting
from bot.matches.results.ratings import AGAINST_PEOPLE
from bot.matches.results.standings import Rating, Record
from bot.ui import grid, names, paging
from bot.ui.game_ui import DrawFunction, Picture
from bot.ui.games import GAME_UIS
from bot.ui.menus import records
from bot.ui.options import SHORT_NAME, RenderOptions
from bot.ui.routes import Action, Route, pack
from bot.ui.screen import Button, Screen, button, compose, lines, time_left
from bot.ui.table import ending

GAMES_ON_A_PAGE = 3
SERVERS_ON_A_PAGE = 2
_GRAPH = DrawFunction("bot.features.personal.graph:picture")


class ServerRecord(NamedTuple):
    """A person's records on one server. `name` is None if the bot is not on that server."""

    of: GraphOf
    name: str | None
    by_game: Mapping[str, Record]


def stats_buttons(graph_of: GraphOf | None, user_id: int, options: RenderOptions) -> list[Button]:
    row = [button(None, options.words("button.rating_graph"), PersonalAction.GRAPH, graph_of)] if graph_of else []
    return [*row, button(None, options.words("button.last_games"), PersonalAction.LAST_GAMES, GamesOf(user_id))]


def servers(found: Sequence[ServerRecord], page: int, pages: int, options: RenderOptions) -> Screen:
    words = options.words
    texts = []
    graphs = []
    for server in found:
        name = server.name or words("own.other_server")
        parts = [_record_line(game, server.by_game[game], options) for game in GAME_UIS if game in server.by_game]
        texts.append(lines(f"**{names.plain(name)}**", *parts))
        if any(record.rating for record in server.by_game.values()):
            label = words("button.graph_of", server=names.label(name, SHORT_NAME))
            graphs.append(button(None, label, PersonalAction.GRAPH, server.of))
    turning = paging.page_buttons(
        page, page + 1 < pages, lambda each: Route(PersonalAction.SERVERS, argument=str(each)), options
    )
    return compose(texts, [*grid.packed(graphs), turning])


def _record_line(game: str, record: Record, options: RenderOptions) -> str:
    """Describe the rating and the results against people or, if there are none, against the computer."""
    tallies = [record.tallies[AGAINST_PEOPLE]] if AGAINST_PEOPLE in record.tallies else record.tallies.values()
    results = ", ".join(records.results(tallies, options))
    rating = record.rating and records.rating_in_words(record.rating, options)
    return " · ".join(filter(None, [options.words(f"{game}.name"), rating, results]))


def graph(ratings: Mapping[str, Sequence[int]], options: RenderOptions) -> Picture:
    """Describe the graph of `ratings`, which are by game and oldest first. Its alt text has every number."""
    curves = {}
    parts = []
    for game, each in ratings.items():
        if not each:
            continue
        name = options.words(f"{game}.name")
        rating = Rating(each[-1], games=len(each) - 1)
        curves[options.words("own.graph.provisional_title", game=name) if rating.provisional else name] = each
        key = "own.graph.provisional" if rating.provisional else "own.graph.line"
        parts.append(options.words(key, game=name, first=each[0], last=each[-1], best=max(each), count=rating.games))
    numbers = [options.words("board.list", what=game, where=", ".join(map(str, each))) for game, each in curves.items()]
    return Picture(_GRAPH, (curves,), lines(*parts), " ".join([options.words("own.graph.alt_text"), *numbers]))


def last_games(games: Sequence[PublicMatch], user_id: int, page: int, options: RenderOptions) -> Screen:
    if not games:
        return [options.words("own.no_games")]
    on_page, page, pages = paging.items_on_page(games, page, GAMES_ON_A_PAGE)
    screen: Screen = [options.words("own.last_games")]
    for match in on_page:
        replay = button(match, options.words("button.replay"), Action.REPLAY)
        added = [each for feature in options.features for each in feature.record_buttons(match, options.words)]
        screen += [_result(match, user_id, options), [replay, *added]]

    def route_to(number: int) -> Route:
        return Route(PersonalAction.LAST_GAMES, argument=pack(GamesOf(user_id, number)))

    turning = paging.page_buttons(page, page + 1 < pages, route_to, options, labels=("later", "earlier"))
    return [*screen, turning] if turning else screen


def _result(match: PublicMatch, user_id: int, options: RenderOptions) -> str:
    words = options.words
    own = match.original_seat_of(user_id) or 0
    seat = match.seats[own]
    decided = "won" if seat.place == 1 else "lost"
    outcome = "drew" if ending.is_a_draw(match) else decided
    rivals = [options.heading(match, number, SHORT_NAME) for number in range(len(match.seats)) if number != own]
    details = [words(f"{match.game}.name"), time_left(match.ended_at or 0)]
    if match.is_private:
        details.append(words("own.practice"))
    if counting.did_not_count(match, own):
        details.append(words("stats.not_counted"))
    if seat.rating is not None:
        details.append(ending.new_rating(seat, options))
    return lines(words(f"own.{outcome}", names=options.listed(rivals)), "-# " + " · ".join(details))
