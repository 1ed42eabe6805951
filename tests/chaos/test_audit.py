"""The checks can fail: here a fast game is played with the wrong clicks, lost too soon, or scored wrongly."""

import time
from datetime import date
from random import Random

import pytest

from bot.features.training import daily_screens
from bot.features.training.tries import DayResults
from bot.gateway.messages import message
from bot.locales import words_for
from bot.matches.actions import endings, lobby, stalled, turns
from bot.matches.model.kinds import Ending, Pace
from bot.matches.model.progress import Progress
from bot.matches.model.scene import scene
from bot.matches.model.values import Person, Place, Terms, ThreadWait
from bot.ui.options import BoardStyle, RenderOptions
from bot.ui.routes import Route
from bot.ui.table import table
from tests.chaos import events, personal, tables
from tests.chaos.audit import audit, of_requests
from tests.chaos.witness import EVERYONE, Witness
from tests.diagrams import lbf
from tests.loopback import User
from tests.loopback.things import EPHEMERAL
from tests.loopback.world import World


class Game:
    """It has just been found, and a witness has seen nothing of it yet."""

    def __init__(self):
        world = World()
        world.add_sprites()
        self.witness = Witness(world.emoji.values())
        self.moment = turns.ActionContext(time.time(), Random(1), 0)
        self.match = lobby.create(Place(1, 2), Person(1, "Ann"), lobby.Request("lbf", pace=Pace.FAST), self.moment)
        self.match.found = True
        lobby.join(self.match, Person(2, "Bob"), self.moment)

    def play(self, played, clicked=None):
        seat = self.match.seats[self.match.turn]
        route = Route("play", self.match.id, self.match.revision, clicked or played)
        self.witness.clicked(User(seat.user_id, seat.name), route)
        self.match.change = self.match.change._replace(turn_passed=False)  # As if it were read afresh.
        turns.play(self.match, played.split(), self.moment)

    def reach_plankton(self):
        """Play until a step leads to the question of growing, and return that step."""
        while True:
            state = self.match.state
            for move in state.moves():
                if state.play(move).wait == "plankton" and not state.play(move).forced():
                    return move
            self.play(self.moment.rng.choice(state.moves()))

    def show(self, seconds_ago=0):
        sight = self.witness.sights[self.match.id][self.match.revision, EVERYONE]
        sight.shown_at -= seconds_ago
        return sight

    def problems(self):
        return {kind for kind, _ in audit(self.match, self.match.change.entries, self.witness)}


@pytest.mark.parametrize(
    ("clicked", "problems"),
    [
        ("{} grow", set()),
        ("{} skip", {"played twice or from a stale button"}),
        ("{}", {"played twice or from a stale button"}),
    ],
)
def test_a_step_and_its_answer_need_a_click_on_both(clicked, problems):
    game = Game()
    step = game.reach_plankton()
    game.play(f"{step} grow", clicked.format(step))
    assert game.problems() == problems


@pytest.mark.parametrize(("offered", "problems"), [("{} grow", set()), ("{} grow grow", {"shown but not saved"})])
def test_all_that_a_button_plays_must_be_legal(offered, problems):
    game = Game()
    step = game.reach_plankton()
    game.show().moves.add(offered.format(step))
    assert game.problems() == problems


@pytest.mark.parametrize("thread_wait", [ThreadWait.ASKED, None])
def test_only_a_game_that_ended_before_its_thread_opened_may_lack_a_table(thread_wait):
    game = Game()
    match = game.match
    match.place = match.place._replace(thread_wait=thread_wait)
    assert not tables.shows(None, match)
    turns.forfeit(match, 0, Ending.FORFEITED, game.moment.now)
    endings.ping_result(match)
    assert not tables.shows(None, match)
    match.posted = match.posted._replace(ping_number=match.ping.number)
    assert tables.shows(None, match) == bool(thread_wait)


def test_a_table_that_previews_a_whirlpool_shows_its_match_until_the_next_move():
    game = Game()
    match = game.match
    match.progress = Progress(lbf("Sd1", wait="whirlpool", steps=1))
    spin = match.state.moves()[0]
    screen = table.draw(scene(match, None), tables.OPTIONS, selection=spin)
    world = World()
    shown = world.post(world.add_channel(), {"components": message(screen)["view"].to_components()})
    assert tables.shows(shown, match)
    game.play(spin)
    assert not tables.shows(shown, match)


@pytest.mark.parametrize(("seconds", "problems"), [(120, set()), (110, {"out of time too soon"})])
def test_a_no_show_must_have_had_two_minutes(seconds, problems):
    game = Game()
    game.show(seconds)
    stalled.end_for_no_show(game.match, game.moment)
    assert game.problems() == problems


@pytest.mark.parametrize(("seconds", "problems"), [(300, set()), (290, {"out of time too soon"})])
def test_whoever_loses_on_time_must_have_had_five_minutes(seconds, problems):
    game = Game()
    game.reach_plankton()
    game.show(seconds)
    turns.leave(game.match, game.match.turn, Ending.TIMED_OUT, game.moment)
    assert game.problems() == problems


@pytest.mark.parametrize("is_second_there", [True, False])
@pytest.mark.parametrize(("seconds", "problems"), [(90, set()), (80, {"out of time too soon"})])
def test_a_no_show_in_an_arena_must_have_had_ninety_seconds(seconds, problems, is_second_there):
    game = Game()
    game.match.set_terms(Terms(organised=True))
    game.match.restart_clock(game.moment.now)
    game.match.change_seat(1, present=is_second_there)
    game.show(seconds)
    stalled.end_for_no_show(game.match, game.moment)
    assert game.match.finished == is_second_there
    assert game.problems() == problems


@pytest.mark.parametrize(
    ("lines", "is_right"),
    [
        (["`1` {winner} · **2** points"], True),
        (["`1` {winner} · **4** points"], False),
        (["`1` {loser} · **2** points"], False),
        (["`1` {winner} · **2** points", "`2` {loser} · **0** points"], False),
        (["Nobody"], False),
    ],
)
def test_standings_must_be_those_of_the_games(lines, is_right):
    game = Game()
    loser, winner = game.match.seats
    turns.leave(game.match, 0, Ending.RESIGNED, game.moment)
    game.match.change_seat(1, moved=True)
    game.match.record_turns([2, 2])
    world = World()
    shown = world.post(world.add_channel(), {"content": "\n".join(lines).format(winner=winner.name, loser=loser.name)})
    assert (not list(events.of_standings(shown, [game.match], is_over=False))) == is_right


def test_an_event_must_not_seat_a_pair_twice():
    one, another = Game().match, Game().match
    assert not [*events.of_an_arena([one]), *events.of_a_league([one])]
    assert list(events.of_an_arena([one, another]))
    assert list(events.of_a_league([one, another]))


def test_whoever_resigned_has_still_played_in_the_league():
    game = Game()
    turns.leave(game.match, 0, Ending.RESIGNED, game.moment)
    assert not list(events.of_a_league([game.match]))


@pytest.mark.parametrize(
    ("shown", "outage", "problems"),
    [
        (120, (100, 40), {"out of time in an outage"}),
        (180, (100, 40), set()),
        (120, (200, 130), set()),
        (120, (50, 45), set()),
        (120, (5, -2), {"out of time in an outage"}),
    ],
    ids=["not given back", "given back", "before the turn", "short and past", "short and under way"],
)
def test_time_in_an_outage_must_not_count(shown, outage, problems):
    """All are in seconds before the loss."""
    game = Game()
    game.show(shown)
    game.witness.outages.append(tuple(game.moment.now - ago for ago in outage))
    stalled.end_for_no_show(game.match, game.moment)
    assert game.problems() == problems


@pytest.mark.parametrize(("seconds_after", "is_right"), [(-7, False), (0.1, False), (3, True)])
def test_new_requests_must_follow_a_global_limit(seconds_after, is_right):
    assert (not list(of_requests(1000, 1000 + seconds_after))) == is_right


def test_only_one_dm_may_stand():
    world = World()
    conversation = world.add_channel()
    first, _ = (world.post(conversation, {"content": "Your turn"}) for _ in range(2))
    assert list(personal.of_dms([conversation]))
    world.delete(first)
    assert not list(personal.of_dms([conversation]))


def post_buttons(world, channel, text, routes, **more):
    row = {"type": 1, "components": [{"type": 2, "custom_id": str(route)} for route in routes]}
    return world.post(channel, {"content": text, "components": [row], "flags": EPHEMERAL if more else 0}, **more)


@pytest.mark.parametrize(
    ("action", "is_saved", "is_right"),
    [("share_puzzle", True, True), ("share_puzzle", False, False), ("retry_puzzle", False, True)],
)
def test_a_solve_that_was_shown_must_be_saved(action, is_saved, is_right):
    witness = Game().witness
    world = World()
    ann = world.add_user("Ann")
    witness.saw(post_buttons(world, world.add_channel(), "", [Route(action, "abc")], viewer=ann))
    assert (not list(personal.of_solves(witness.solvers, {ann.id} if is_saved else set()))) == is_right


@pytest.mark.parametrize(
    ("days", "is_right"), [([2], True), ([1, 2], True), ([], False), ([1], False), ([2, 2], False), ([1, 1, 2], False)]
)
def test_each_day_must_be_announced_once(days, is_right):
    world = World()
    channel = world.add_channel()
    post_buttons(world, channel, "Ann solved the puzzle of 2030-01-02", [Route("puzzle", argument="lbf")])
    for day in days:
        options = RenderOptions(words_for("en"), BoardStyle.UNICODE, {})
        text, *_, row = daily_screens.announcement(date(2030, 1, day), DayResults([], [], 0), options)
        post_buttons(world, channel, text, [button.route for button in row])
    assert (not list(personal.of_announcements(channel, date(2030, 1, 2)))) == is_right
