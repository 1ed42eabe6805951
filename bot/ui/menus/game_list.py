"""A person's list of games, as `/games` and DMs show it."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from bot.matches.actions.lobby import OPENER, has_enough_players
from bot.matches.model.scene import PublicMatch
from bot.ui import paging
from bot.ui.links import link
from bot.ui.options import SHORT_NAME, RenderOptions
from bot.ui.routes import Action, Route
from bot.ui.screen import Screen, button, compose, countdown

_PAGE_CHARACTERS = 3000
"""More than a usual page, because most of them are in links, which a client draws short."""
STATES_AWAITING_PLAYER = ("your_turn", "claim", "offered", "challenged", "start")
_GAME_STATES = (*STATES_AWAITING_PLAYER, "waiting", "gathering")


def games(found: Sequence[tuple[PublicMatch, bool]], options: RenderOptions, page: int, user_id: int) -> Screen:
    """List a person's games, given each with whether it is their turn. Those that await them lead, by deadline."""
    if not found:
        return compose([options.words("games.none")])
    listed = sorted(listed_game(match, my_turn, user_id, options) for match, my_turn in found)
    screen = paging.paged(
        options.words("games.title"),
        paging.page_of([each.line for each in listed], page, _PAGE_CHARACTERS),
        lambda number: Route(Action.GAMES, argument=str(number)),
        options,
    )
    row = [added for feature in options.features for added in feature.games_buttons(options.words)]
    row += [
        button(match, options.words("button.resume_try", game=options.words(f"{match.game}.name")), Action.HAND)
        for match, _ in found
        if not match.can_count
    ]
    return [*screen, row] if row else screen


class ListedGame(NamedTuple):
    """A game's line in a list. The first two fields are what the list is sorted by."""

    rank: int
    deadline: float
    line: str


def listed_game(match: PublicMatch, my_turn: bool, user_id: int, options: RenderOptions) -> ListedGame:
    words = options.words
    game = words(f"{match.game}.name")
    mine = match.seat_of(user_id)
    rivals = [options.name(match, number, SHORT_NAME) for number in range(len(match.seats)) if number != mine]
    others = words("games.against", names=options.listed(rivals)) if rivals else words("games.anyone")
    if match.is_private:
        return ListedGame(len(_GAME_STATES), 0, words(f"games.{match.purpose}", game=game, others=others))
    state = game_state(match, mine, my_turn)
    if match.place.thread_wait:
        when = words("games.no_thread")
    elif match.is_untimed or (match.playing and match.clock.deadline is None):
        when = words("games.no_deadline")
    else:
        when = words("games.overdue") if match.clock.overdue else countdown(match)
    line = words("games.line", state=words(f"games.{state}"), game=game, others=others, when=when, link=link(match))
    return ListedGame(_GAME_STATES.index(state), match.clock.deadline or math.inf, line)


def game_state(match: PublicMatch, mine: int | None, my_turn: bool) -> str:
    """Return what the match awaits of the seat `mine`, as one of `_GAME_STATES`."""
    if not match.playing:
        if mine is not None and match.seats[mine].invited:
            return "challenged"
        return "start" if mine == OPENER and has_enough_players(match) else "gathering"
    if my_turn:
        return "your_turn"
    if match.claimable:
        return "claim"
    return "offered" if match.proposal.offer and mine in match.awaited_votes else "waiting"
