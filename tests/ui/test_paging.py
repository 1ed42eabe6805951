"""No screen passes Discord's limits, whatever the names and the counts."""

from hypothesis import given, settings, strategies as st

from bot.cogs.base import suggestions
from bot.gateway.messages import message, plain_message
from bot.locales import LANGUAGES
from bot.matches.actions import endings
from bot.matches.actions.lobby import Request
from bot.matches.model.kinds import Ending, Note, Notice, Offer, Pace, Replacing, Stakes
from bot.matches.model.progress import Departure, Progress
from bot.matches.model.scene import scene
from bot.matches.model.values import Seat
from bot.matches.results import standings
from bot.ui import paging
from bot.ui.menus import game_list, match_menus, records, settings as preferences
from bot.ui.options import STYLES, RenderOptions
from bot.ui.screen import length
from bot.ui.table import lobby, notices, table
from rules_engine import GAMES
from rules_engine.ai import LEVELS, Level
from tests import schemas
from tests.ui.samples import EMOJI, FEATURES, match_at, match_with, random_game, seats_for

COSTLY = ["*", "@", "`", "😀", "‼️", "↔️", "1️⃣", "𝕎", "א", "e\u0301\u0301\u0301", "👩‍🚀", "<t:1>", "https://a.b "]
names = st.sampled_from(COSTLY).map(lambda piece: (piece * 32)[:32]) | st.text(max_size=32)
four_names = st.lists(names, min_size=4, max_size=4) | names.map(lambda name: [name] * 4)
styles = st.builds(
    lambda language, style: RenderOptions(LANGUAGES[language], style, EMOJI, features=FEATURES),
    st.sampled_from(list(LANGUAGES)),
    st.sampled_from(STYLES),
)
games = st.builds(
    lambda size, seed: random_game(*size, seed),
    st.sampled_from([("lbf", 2), ("monster", 2), ("monster", 3), ("monster", 4)]),
    st.integers(0, 3),
)
counts = st.integers(0, 10**9)
ratings = st.builds(standings.Rating, st.integers(-(10**8), 10**8), counts)
few = settings(max_examples=60)


def check(screen):
    schemas.check_limits(message(screen)["view"].to_components())


def check_ping(match, options):
    content = plain_message(notices.ping(match, options))["content"]
    assert length(content) <= 2000
    assert schemas.nodes(content) <= schemas.MAX_NODES


@given(
    st.lists(
        st.sampled_from(["x", "😀", "**a** ", "<@1>", "w" * 50]).flatmap(lambda x: st.integers(1, 20).map(x.__mul__))
    )
)
def test_pages_hold_each_item_once_and_in_order(items):
    count = paging.page_of(items, 0).pages
    pages = [paging.page_of(items, number).lines for number in range(count)]
    assert [item for page in pages for item in page] == items
    assert all(length("\n".join(page)) <= paging.PAGE_CHARACTERS for page in pages)
    assert all(schemas.nodes("\n".join(page)) <= schemas.MAX_NODES for page in pages)
    assert paging.page_of(items, count + 5).lines == pages[-1]


@given(st.text(), st.integers(1, 30))
def test_text_that_is_cut_fits_and_says_so(text, most):
    short = paging.cut(text, most)
    assert length(short) <= most
    assert short == text or short.endswith("…")


@few
@given(styles, st.integers(0, 300), st.integers(0, 20), st.sampled_from(list(GAMES)))
async def test_the_list_of_games(options, count, page, game):
    check(game_list.games([(match_with(game, seats_for("ab")), True)] * count, options, page, user_id=1))
    check(preferences.confirm_erase(options, [match_with(game, seats_for("ab"))] * count, changed=True))


@few
@given(styles, names, ratings, counts)
async def test_stats_and_the_leaderboard(options, name, rating, count):
    tallies = dict.fromkeys(["people", "rival", *LEVELS], standings.Tally(count, count, count))
    check(records.stats(name, dict.fromkeys(GAMES, standings.Record(rating, tallies)), options, True, []))
    leaders = standings.Leaders(count, [(count, name, rating)] * standings.PAGE_SIZE, more=True)
    check(records.leaderboard("lbf", leaders, options))


@few
@given(styles, four_names, st.sampled_from(list(GAMES)), st.integers(0, 3), st.integers(0, 3))
async def test_lobbies_and_their_menus(options, called, game, guests, computers):
    opener, guest, *others = seats_for(called)
    seats = [opener, *[guest._replace(invited=True), *others][:guests], *[Seat(computer=Level.NORMAL)] * computers]
    match = match_with(game, tuple(seats[: max(GAMES[game].seats)]), overdue=True)
    check(lobby.draw(match, options))
    for joinable in (False, True):
        request = Request(game, guest, Level.NORMAL, Pace.SLOW, True)
        check(match_menus.busy(match, request, options, True, joinable, Replacing.NO_RESULT, None, None))
    check(match_menus.more(match, options, True, list(Offer), None, False, False))
    for stakes in Stakes:
        check(match_menus.confirm_resign(match, options, stakes, changed=True))
    match.notify(Notice.CHALLENGE, match.people)
    check_ping(match, options)


@settings(max_examples=150)
@given(styles, four_names, games, st.floats(0, 0.99), st.sampled_from(Note), st.sampled_from(Offer))
async def test_tables_panels_and_pings(options, called, game, how_far, note, offer):
    start, moves = game
    played = int(how_far * len(moves))
    while Progress(start, moves[:played]).state.chances():
        played -= 1
    match = match_at(start, moves[:played], seats_for(called[: start.seats]), overdue=True, revision=10**8)
    match.add_note(note, 1)
    if not match.rules.secret:
        match.make_offer(0, offer)
    if start.seats > 2:
        match.leave((match.turn + 1) % start.seats, Ending.TIMED_OUT, Level.NORMAL)
    overlay = table.Overlay(moved_on=True, paused=True)
    for seat in (None, match.turn, (match.turn - 1) % start.seats):
        screen = table.draw(scene(match, seat), options, overlay=overlay)
        check(screen)
        halves = [each.route for row in screen if isinstance(row, list) for each in row if each.route.action == "look"]
        for route in halves[:2]:
            check(table.draw(scene(match, seat), options, route.argument, overlay))
    for notice in (Notice.START, Notice.HURRY, Notice.TAKEBACK):
        match.notify(notice, match.people)
        check_ping(match, options)


@few
@given(styles, four_names, games, st.integers(0, 2), st.integers(0, 30))
async def test_endings_histories_replays_and_suggestions(options, called, game, leavers, page):
    start, moves = game
    match = match_at(start, moves, seats_for(called[: start.seats]))
    left = range(min(leavers, start.seats - 2))
    for seat in left:
        match.leave(seat, Ending.TIMED_OUT, Level.NORMAL)
    endings.finish(match, Ending.PLAYED, 0)
    match.record_turns([1] * start.seats)
    for seat in range(start.seats):
        match.change_seat(seat, rating=10_000, rating_change=-100)
    match.change_seat(0, wants_rematch=True, wish_ends=2e9)
    whole = Progress(start, moves, departures=[Departure(seat, Ending.TIMED_OUT, 0) for seat in left])
    check(table.draw(scene(match, None), options))
    check(records.replay(scene(match, 0), 999, 999, options, 999))
    check(match_menus.history(scene(match, 0, whole), options, page))
    match.notify(Notice.RESULT, match.people)
    check_ping(match, options)
    offered = suggestions([(records.replay_choice(match, options), match.id)] * 100)
    assert len(offered) == 25
    assert length(offered[0].name) <= 100
    assert records.match_named(offered[0].name) == match.id
