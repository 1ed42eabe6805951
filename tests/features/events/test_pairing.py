"""Each promise of the two pairing rules, against every pairing that there could have been."""

import subprocess
import sys
from collections import Counter
from itertools import combinations
from random import Random

import pytest
from hypothesis import given, strategies as st

from bot.features.events import pairing
from bot.features.events.arena import BREAK_SECONDS, free_players
from bot.features.events.event import Entrant, Event, Game, Kind, Plan, State
from bot.features.events.pairing import REPEAT_WAIT_SECONDS, FreePlayer
from bot.features.events.standings import by_group
from bot.matches.model.values import Person, Place


@st.composite
def free_lists(draw):
    count = draw(st.integers(0, 7))
    return [
        FreePlayer(
            id=number,
            place=draw(st.integers(1, 64)),
            last_opponent=draw(st.sampled_from([None, *(other for other in range(count + 1) if other != number)])),
            lead=draw(st.integers(-2, 2)),
            was_left_out=draw(st.booleans()),
            waited=draw(st.sampled_from([0, REPEAT_WAIT_SECONDS - 1, REPEAT_WAIT_SECONDS])),
        )
        for number in range(count)
    ]


def every_pairing(free):
    """Each way to leave at most one out."""
    if len(free) < 2:
        yield []
        return
    if len(free) % 2:
        yield from every_pairing(free[1:])
    for other in free[1:]:
        for rest in every_pairing([each for each in free[1:] if each != other]):
            yield [(free[0], other), *rest]


def paired(free, more_are_coming=False):
    return [(free[first], free[second]) for first, second in pairing.arena(free, more_are_coming)]


def repeats(pairs):
    return [(one, other) for one, other in pairs if one.last_opponent == other.id or other.last_opponent == one.id]


def faults(free, pairs):
    """From the gravest to the least."""
    seated = {player for pair in pairs for player in pair}
    left_out_again = [player for player in free if player.was_left_out and player not in seated]
    return len(repeats(pairs)), len(left_out_again), sum((one.place - other.place) ** 2 for one, other in pairs)


@given(free_lists(), st.booleans())
def test_nobody_has_two_games_and_the_same_question_has_the_same_answer(free, more_are_coming):
    pairs = pairing.arena(free, more_are_coming)
    seated = [each for pair in pairs for each in pair]
    assert len(seated) == len(set(seated))
    assert pairs == pairing.arena(free, more_are_coming)


@given(free_lists())
def test_all_play_and_no_pairing_has_fewer_repeats_or_fewer_left_out_again_or_nearer_places(free):
    pairs = paired(free)
    assert len(pairs) == len(free) // 2
    assert faults(free, pairs) == min(faults(free, other) for other in every_pairing(free))


@given(free_lists())
def test_a_repeat_waits_a_while_for_those_who_are_coming_and_nobody_else_does(free):
    pairs = paired(free, more_are_coming=True)
    assert all(min(one.waited, other.waited) >= REPEAT_WAIT_SECONDS for one, other in repeats(pairs))
    unseated = set(free) - {player for pair in pairs for player in pair}
    for pair in combinations(unseated, 2):
        assert repeats([pair])
        assert min(player.waited for player in pair) < REPEAT_WAIT_SECONDS


@given(free_lists())
def test_whoever_has_started_less_starts(free):
    assert all(first.lead <= second.lead for first, second in paired(free))


def an_arena(count):
    entrants = tuple(Entrant(number, Person(number, f"P{number}"), State.IN, 0) for number in range(1, count + 1))
    return Event(1, Place(1, 1), Plan(Kind.ARENA, "lbf", "", False, 0, 2700), 0, 2700, entrants=entrants)


@pytest.mark.parametrize("count", [2, 3, 4, 5, 8, 9, 21])
def test_through_a_whole_evening(count):
    rng = Random(count)
    event = an_arena(count)
    ends = {}
    left_out = set()
    for now in range(0, 2700, 5):
        games = [
            game._replace(ended_at=now, places=rng.choice([(1, 2), (2, 1), (1, 1)]))
            if ends[game.match_id] == now
            else game
            for game in event.games
        ]
        event = event._replace(games=tuple(games))
        playing = {each for game in event.live_games for each in game.entrants}
        free, more_are_coming = free_players(event, now, playing)
        resting = {
            each for game in games if not game.live and game.ended_at + BREAK_SECONDS > now for each in game.entrants
        }
        assert {player.id for player in free} == set(range(1, count + 1)) - playing - resting
        pairs = pairing.arena(free, more_are_coming)
        if pairs:
            unseated = {player.id for player in free} - {each for pair in pairs for each in pair}
            assert not unseated & left_out
            left_out = unseated
        for pair in pairs:
            ends[f"{now} {pair}"] = now + 5 * rng.randint(40, 100)
            event = event._replace(games=(*event.games, Game(f"{now} {pair}", pair, created_at=now)))
    starts = Counter(game.entrants[0] for game in event.games)
    seconds = Counter(game.entrants[1] for game in event.games)
    assert max(abs(starts[each] - seconds[each]) for each in range(1, count + 1)) <= 2
    assert min((starts + seconds).values()) >= 4
    [lines] = by_group(event).values()
    assert sum(line.points for line in lines) == 2 * len([game for game in event.games if game.places])


@pytest.mark.parametrize("count", range(3, 61))
def test_a_leagues_groups_are_neighbours_by_rating_and_as_even_as_can_be(count):
    by_rating = Random(count).sample(range(1000), count)
    groups = pairing.league_groups(by_rating)
    sizes = {len(group) for group in groups}
    assert [each for group in groups for each in group] == by_rating
    assert sizes <= {3, 4, 5, 6}
    assert max(sizes) - min(sizes) <= 1


@pytest.mark.parametrize("size", [3, 4, 5, 6])
def test_everyone_plays_everyone_once_and_starts_half(size):
    group = Random(size).sample(range(1000), size)
    pairs = pairing.round_robin(group)
    assert sorted(map(sorted, pairs)) == sorted(map(sorted, combinations(group, 2)))
    starts = Counter(first for first, _ in pairs)
    assert all(abs(2 * starts[each] - (size - 1)) <= 1 for each in group)


def test_ties_share_a_place_and_only_results_score():
    results = [((1, 2), (1, 2)), ((3, 4), (1, 1)), ((4, 3), (1, 1)), ((2, 1), None)]
    games = tuple(Game(str(pair), pair, ended_at=1, places=places) for pair, places in results)
    [lines] = by_group(an_arena(4)._replace(games=games)).values()
    assert [(line.entrant_id, line.place, line.points) for line in lines] == [
        (1, 1, 2),
        (3, 1, 2),
        (4, 1, 2),
        (2, None, 0),
    ]


@pytest.mark.slow
def test_the_bots_own_process_does_not_load_networkx():
    subprocess.run([sys.executable, "-c", "import sys, bot.client; sys.exit('networkx' in sys.modules)"], check=True)
