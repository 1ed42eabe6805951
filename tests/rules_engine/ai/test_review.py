"""The review. What a reason claims is checked here with the rules alone, and none of the review's code."""

import pickle
from functools import cache
from itertools import count, pairwise
from random import Random

import pytest

from benchmarks.review import Record, calibration
from rules_engine import GAMES, ai, history, parse, roll
from rules_engine.ai.reviewing import Reason
from rules_engine.bits import members
from rules_engine.go_monster import cards, city
from tests.diagrams import lbf, monster, sea

STEPS = 150
PROVED_IN_TWO = (Reason.MISSED_WIN_IN_TWO, Reason.ALLOWED_WIN_IN_TWO)
SETTINGS = [("lbf", 2, False), ("lbf", 2, True)] + [("monster", n, on) for n in (2, 3, 4) for on in (False, True)]


def after(state, moves):
    for move in moves:
        state = state.play(move)
    return state


@cache
def game(name, seats, option, seed):
    """A whole game between beginners, who make a fifth of their moves at random."""
    rng = Random(f"{name}/{seats}/{option}/{seed}")
    start = GAMES[name].set_up(rng, seats, option)
    state = start
    moves = []
    while not state.outcome:
        if state.chances():
            moves.append(roll(state.chances(), rng))
        elif rng.random() < 0.2:
            moves.append(rng.choice(state.moves()))
        else:
            moves.append(ai.choose(state.view(state.turn), "easy", rng, steps=0))
        state = state.play(moves[-1])
    return Record(start, moves)


@cache
def reviewed(name):
    """Seeded games in every setting of a game, each with its analysis."""
    seeds = range(6 if name == "lbf" else 3)
    records = [game(*setting, seed) for setting in SETTINGS if setting[0] == name for seed in seeds]
    return [(record, ai.analyse(*record, steps=STEPS)) for record in records]


def reasons(start, moves):
    return [mistake.reason for mistake in ai.review(start, moves, steps=5000)]


# The shape of a review


@pytest.mark.slow
@pytest.mark.parametrize("name", GAMES)
def test_chances_are_given_at_the_start_after_each_turn_and_at_the_end(name):
    for record, analysis in reviewed(name):
        states = record.states()
        turns = [index for index in range(1, len(states)) if states[index].turn != states[index - 1].turn]
        assert [index for index, _ in analysis.chances] == [0, *turns, len(record.moves)]
        for _, chances in analysis.chances:
            assert len(chances) == record.start.seats
            assert min(chances) >= 0
            assert sum(chances) == pytest.approx(1)
        winners = tuple(seat for seat, chance in enumerate(analysis.chances[-1][1]) if chance)
        assert winners == states[-1].outcome.winners


@pytest.mark.slow
@pytest.mark.parametrize("name", GAMES)
def test_mistakes_are_legal_and_worst_first(name):
    for record, analysis in reviewed(name):
        losses = [mistake.loss for mistake in analysis.mistakes]
        assert losses == sorted(losses, reverse=True)
        for mistake in analysis.mistakes:
            assert 0.05 <= mistake.loss <= 1
            assert list(mistake.played) == record.moves[mistake.index :][: len(mistake.played)]
            assert mistake.better != mistake.played
            for line in (mistake.played, mistake.better):
                state = record.states()[mistake.index]
                for move in line:
                    assert state.turn == mistake.seat
                    assert not state.chances()
                    state = state.play(move)


@pytest.mark.slow
@pytest.mark.parametrize("name", GAMES)
def test_a_review_repeats_from_text_and_survives_pickling(name):
    (start, moves), analysis = reviewed(name)[0]
    assert ai.review(str(start), iter(moves), steps=STEPS) == analysis.mistakes
    assert pickle.loads(pickle.dumps(analysis)) == analysis


@pytest.mark.sweep
@pytest.mark.parametrize(("name", "seats", "option"), SETTINGS[1::3])
def test_a_game_may_stop_anywhere(name, seats, option):
    start, moves = game(name, seats, option, 0)
    for length in range(14):
        analysis = ai.analyse(start, moves[:length], steps=40)
        assert analysis.chances[-1][0] == length
        for mistake in analysis.mistakes:
            assert mistake.index + len(mistake.played) <= length
            assert is_true(mistake, start, moves)


def test_an_illegal_move_is_named():
    with pytest.raises(ValueError, match=r"moves\[1\]: 'a1-a2' is not legal"):
        ai.review(lbf(), ["a1-b1", "a1-a2"])
    with pytest.raises(ValueError, match=r"moves\[0\]: 'ask:K:1' is not legal there \(value_not_held"):
        ai.review(monster(), ["ask:K:1"])


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ((object(), []), "start: must be a state of Little Big Fish or Go Monster!"),
        ((monster().view(0), []), "not a View"),
        (("chess", []), "game: 'chess' is not lbf or monster"),
        ((lbf(), "a1-b1"), "moves: must be a list"),
        ((lbf(), [], float("nan")), "seconds: must be a number"),
    ],
)
def test_bad_arguments_are_refused(arguments, message):
    with pytest.raises(ValueError, match=message):
        ai.review(*arguments)


@pytest.mark.parametrize("name", GAMES)
@pytest.mark.parametrize(("seconds", "limit"), [(None, 2.5), (60, 2.5), (0.5, 0.5), (0, 0)])
def test_it_stops_by_the_clock(name, seconds, limit):
    ticks = count(step=0.01)
    ai.review(*game(name, 2, False, 0), seconds, clock=lambda: next(ticks))
    assert 0.9 * limit <= next(ticks) <= limit + 0.15


def test_a_short_review_covers_the_whole_game():
    start, moves = game("monster", 2, False, 0)
    ticks = count(step=0.01)
    hurried = ai.review(start, moves, clock=lambda: next(ticks))
    assert set(hurried) < set(ai.review(start, moves, steps=STEPS))
    assert min(mistake.index for mistake in hurried) < len(moves) / 2
    assert max(mistake.index for mistake in hurried) > len(moves) / 2


@pytest.mark.sweep
@pytest.mark.parametrize("name", GAMES)
def test_likely_winners_win(name):
    """The benchmark measures this closely. Here a few games show that the weights still fit their features."""
    tenths = calibration(game(name, 2, False, seed) for seed in range(40))
    likely = [tenths[number] for number in (7, 8, 9)]
    size = sum(tenth.size for tenth in likely)
    assert size > 100
    assert abs(sum((tenth.said - tenth.won) * tenth.size for tenth in likely) / size) < 0.15


# Little Big Fish


def test_a_win_that_was_passed_up_is_the_worst_turn_of_a_winner():
    start = sea(
        """
        . ? . . # s
        + # B + G #
        . # . . ? .
        . R L s # .
        # + # + Y ?
        . ? . . # .
        """,
        eaten="SSSS,-",
    )
    moves = ["c3-c4", "c4-c3", "f6-f4", "f4-f3", "c3-d3"]
    analysis = ai.analyse(start, moves, steps=STEPS)
    assert analysis.chances[0][1][0] > 0.9
    assert analysis.chances[-1][1] == (1, 0)
    passed_up = next(mistake for mistake in analysis.mistakes if mistake.seat == 0)
    assert passed_up.reason is Reason.MISSED_WIN
    assert passed_up.better == ("c3-d3",)
    assert passed_up.loss >= 0.6


def test_a_turn_that_was_left_unfinished_has_not_passed_up_its_win():
    start = lbf("Sa3,Lc3", "Sd3,Sf6", eaten="SSSS,-")
    assert reasons(start, ["a3-a4"]) == []
    assert reasons(start, ["a3-a4", "a4-a3"]) == [Reason.MISSED_WIN]


@pytest.mark.slow
def test_every_win_passed_up_and_every_avoidable_loss_is_found_even_with_no_time():
    found = 0
    for record, analysis in reviewed("lbf"):
        expected = set()
        for index, before, end in fish_decisions(record):
            seat = before.turn
            if wins(before, seat, 1):
                if not wins(end, seat, 1 if end.turn == seat else 0):
                    expected.add(index)
            elif wins(end, 1 - seat, 1) and escapes(before, seat, 1):
                expected.add(index)
        assert {mistake.index for mistake in analysis.mistakes[: len(expected)]} == expected
        assert {mistake.index for mistake in ai.review(*record, seconds=0)} == expected
        found += len(expected)
    assert found >= 8


@pytest.mark.slow
def test_a_turn_is_judged_before_its_token_is_drawn():
    start = lbf("Sa1", "Sd6,Sf6")
    verdicts = [ai.review(start, ["a1-b1", token], steps=5000) for token, _ in start.play("a1-b1").chances()]
    assert [mistake.reason for mistake in verdicts[0]] == [Reason.GAMBLED]
    assert verdicts == [verdicts[0]] * 4


def test_the_better_turn_is_no_mistake():
    start = lbf("Sa1,Mc3,Sd1", "Sa6,Sd3,Sf6")
    (mistake,) = ai.review(start, ["c3-c4", "c4-c3"], steps=5000)
    assert mistake.reason is Reason.MISSED_MEAL
    assert reasons(start, mistake.better) == []


# Go Monster!


def last_building(smashed):
    """The rex is a step from the last building."""
    return monster("Ar,Ag,5o/3o,8r", monsters="a6,i9,i1,a1", buildings="a5", smashed=smashed, wait="pair")


def elsewhere(state):
    return next(move for move in state.moves() if not move.endswith("a5"))


def test_not_smashing_the_last_building_when_far_ahead_passes_up_a_win():
    start = last_building("14/1")
    (mistake,) = ai.review(start, [elsewhere(start)], seconds=0)
    assert mistake.reason is Reason.MISSED_WIN
    assert mistake.better == ("pair:Ar,Ag:a5",)
    assert mistake.loss >= 0.6


def test_an_ask_is_blamed_only_for_what_was_shown():
    start = monster("2r,8g/3o,8r", turn=1)
    assert reasons(start, ["ask:3:0", "draw:Kr", "ask:2:1"]) == []
    start = monster("2r,5g/3o,8r", turn=1)
    moves = ["ask:8:0", "draw:Kr", "ask:2:1", "draw:8g", "ask:3:0", "draw:Qr", "ask:5:1"]
    worst = next(mistake for mistake in ai.review(start, moves, steps=STEPS) if mistake.seat == 0)
    assert worst.reason is Reason.VALUE_SHOWN
    assert worst.better == ("ask:8:1",)


def twin(record, seat, length, rng):
    """The first moves of a game, with two cards that `seat` has not seen exchanged. None if `seat` could tell."""
    start, moves = record
    last = record.states()[length]
    holder = rng.choice([other for other in range(start.seats) if other != seat])
    if not last.hands[holder] or not last.pile:
        return None
    held = rng.choice(members(last.hands[holder]))
    undrawn = rng.choice(members(last.pile))
    both = (1 << held) | (1 << undrawn)
    if start.hands[holder] >> held & 1:
        hands = tuple(hand ^ both if owner == holder else hand for owner, hand in enumerate(start.hands))
        start = start._replace(hands=hands, pile=start.pile ^ both)
    exchanged = {f"draw:{cards.NAMES[held]}": f"draw:{cards.NAMES[undrawn]}"}
    moves = [exchanged.get(move, move) for move in moves[:length]]
    try:
        looks_the_same = history(start, moves, seat) == history(record.start, record.moves[:length], seat)
    except ValueError:
        return None
    return Record(start, moves) if looks_the_same and after(start, moves) != last else None


@pytest.mark.slow
def test_twin_deals_that_look_the_same_to_a_seat_get_the_same_verdicts():
    """The twin also ends at the mistake, so nothing that came later can have counted."""
    rng = Random(1)
    compared = 0
    for record, analysis in reviewed("monster")[::2]:
        for mistake in sorted(analysis.mistakes, key=lambda each: each.index)[:2]:
            length = mistake.index + len(mistake.played)
            twins = (twin(record, mistake.seat, length, rng) for _ in range(30))
            if other := next(filter(None, twins), None):
                own = [each for each in analysis.mistakes if each.seat == mistake.seat and each.index < length]
                assert [each for each in ai.review(*other, steps=STEPS) if each.seat == mistake.seat] == own
                compared += 1
    assert compared >= 12


# Reasons


def wins(state, seat, turns):
    """Whether `seat` wins within `turns` of its own, by trying everything."""
    if state.outcome:
        return state.outcome.winners == (seat,)
    if turns == 0:
        return False
    children = map(state.play, state.moves())
    results = (wins(child, seat, turns - 1 if state.turn == seat != child.turn else turns) for child in children)
    return any(results) if state.turn == seat and not state.chances() else all(results)


def escapes(state, seat, turns):
    """Whether `seat` can end its turn so that the opponent has no certain win, whatever it draws."""
    if state.outcome or state.turn != seat:
        return not wins(state, 1 - seat, turns)
    results = (escapes(state.play(move), seat, turns) for move in state.moves())
    return all(results) if state.chances() else any(results)


def fish_decisions(record):
    """Each run of one seat's own moves: its index, and the positions before and after it."""
    states = record.states()
    breaks = [0]
    for index, (before, state) in enumerate(pairwise(states), 1):
        if state.outcome or state.turn != before.turn or state.chances() or before.chances():
            breaks.append(index)
    for index, end in pairwise(breaks):
        if states[index].wait not in ("start", "surprise"):
            yield index, states[index], states[end]


def biggest_meal(state, seat):
    """1, 2 or 3 for the biggest fish that `seat` can eat before its turn ends or a token is drawn; 0 for none."""
    if state.outcome or state.turn != seat or state.chances():
        return 0
    sizes = []
    for move in state.moves():
        child = state.play(move)
        sizes += [n for n, size in enumerate("SML", 1) if child.eaten[seat].count(size) > state.eaten[seat].count(size)]
        sizes.append(biggest_meal(child, seat))
    return max(sizes)


def is_true(mistake, start, moves):
    before = after(start, moves[: mistake.index])
    if mistake.reason is Reason.BETTER_CHANCES:
        return after(before, mistake.played) != after(before, mistake.better)
    if str(start).startswith("lbf"):
        return is_true_of_fish(mistake, before)
    earlier = Record(start, moves[: mistake.index])
    return is_true_of_monster(mistake, before, list(zip(earlier.states()[:-1], earlier.moves, strict=True)))


def is_true_of_fish(mistake, before):
    seat = mistake.seat
    played = after(before, mistake.played)
    better = after(before, mistake.better)
    turns = 2 if mistake.reason in PROVED_IN_TWO else 1

    def still_wins(state):
        return wins(state, seat, turns if state.turn == seat else turns - 1)

    def only_better(kind):
        has_it = [any(move.startswith(kind) for move in line) for line in (mistake.better, mistake.played)]
        return has_it == [True, False] and played.turn != seat

    match mistake.reason:
        case Reason.MISSED_WIN | Reason.MISSED_WIN_IN_TWO:
            return still_wins(better) and not still_wins(played)
        case Reason.ALLOWED_WIN | Reason.ALLOWED_WIN_IN_TWO:
            return wins(played, 1 - seat, turns) and escapes(better, seat, turns)
        case Reason.MISSED_MEAL:
            is_spent = played.turn != seat or played.steps == 0
            return is_spent and len(better.eaten[seat]) > len(before.eaten[seat]) == len(played.eaten[seat])
        case Reason.LEFT_FISH:
            return better.turn != seat and biggest_meal(played, 1 - seat) > biggest_meal(better, 1 - seat) == 0
        case Reason.LEFT_BIGGER_FISH:
            return biggest_meal(played, 1 - seat) > biggest_meal(better, 1 - seat) > 0
        case Reason.MISSED_GROWTH:
            return only_better("grow")
        case Reason.MISSED_BIRTH:
            return only_better("birth")
        case Reason.GAMBLED:
            return bool(played.chances()) and not better.chances()
    return False


def can_smash(state, card):
    return bool(city.stops(state.monsters, state.buildings, card % 4, cards.FOOTPRINTS[card]) & state.buildings)


def is_true_of_monster(mistake, before, earlier):
    seat = mistake.seat
    played = after(before, mistake.played)
    better = after(before, mistake.better)
    unplayed = [card for card in range(52) if not any(pile >> card & 1 for pile in before.played)]

    def wins_by_pairs(state):
        if state.wait == "pair":
            return any(wins_by_pairs(state.play(move)) for move in state.moves())
        return bool(state.outcome) and state.outcome.winners == (seat,)

    def threats(state):
        return len([card for card in unplayed if not before.hands[seat] >> card & 1 and can_smash(state, card)])

    def was_shown(ask):
        _, value, target = ask.split(":")
        of_value = cards.OF_VALUE[cards.VALUES.index(value)]
        for state, move in reversed(earlier):
            if state.hands[int(target)] & ~state.play(move).hands[int(target)] & of_value:
                return False  # A card of that value left the hand.
            if state.turn == int(target) and move.startswith(f"ask:{value}:"):
                return True
        return False

    def was_denied(ask):
        for state, move in reversed(earlier):
            if state.chances() and state.turn == int(ask[-1]):
                return False
            if move == ask and state.play(move).chances():
                return True
        return False

    def of_value(ask):
        return [card for card in unplayed if cards.VALUES[card // 4] == ask.split(":")[1]]

    match mistake.reason:
        case Reason.MISSED_WIN if before.wait == "ask":
            return was_shown(mistake.better[0]) and wins_by_pairs(better) and not was_shown(mistake.played[0])
        case Reason.MISSED_WIN:
            return wins_by_pairs(better) and not wins_by_pairs(played)
        case Reason.ENDED_BEHIND:
            return seat not in played.outcome.winners and (not better.outcome or seat in better.outcome.winners)
        case Reason.MISSED_SMASH:
            return played.wait != "pair" and better.smashed[seat] > played.smashed[seat]
        case Reason.LEFT_SMASH:
            return better.smashed == played.smashed and threats(played) > threats(better)
        case Reason.VALUE_SHOWN:
            return was_shown(mistake.better[0]) and better.wait == "pair" and not was_shown(mistake.played[0])
        case Reason.VALUE_DENIED:
            return was_denied(mistake.played[0]) and played.wait == "draw" and not was_denied(mistake.better[0])
        case Reason.ASK_TO_SMASH:
            (held,) = [card for card in of_value(mistake.better[0]) if before.hands[seat] >> card & 1]
            return can_smash(before, held) and not any(can_smash(before, card) for card in of_value(mistake.played[0]))
    return False


@pytest.mark.slow
@pytest.mark.parametrize("name", GAMES)
def test_every_reason_is_true(name):
    for record, analysis in reviewed(name):
        for mistake in analysis.mistakes:
            assert is_true(mistake, *record), (str(record.states()[mistake.index]), mistake)


CORNERED = lbf("Mb5", "Lb4,Se6", "G0,B3,R1,Y3", eaten="SM,SSM", plankton="B,RY", bag="BBFFGGW")
INTO_THE_CORNER = ["b5-a5", "birth:a6", "a6-c6"]
TWO_BUILDINGS = parse(
    "monster hands=3o/Qg,Qo played=Ar,Ag,Ao,Am,4g,4o,5r,5g,5o,5m,6r,6m,8r,8o,Jo,Jm,Qr,Qm,Kg,Ko/"
    "2r,2g,2o,2m,3g,3m,4r,4m,6g,6o,7r,7g,7o,7m,8g,8m,9r,9g,9o,9m,10r,10g,10o,10m,Jr,Jg,Kr,Km "
    "smashed=8/6 monsters=d4,e9,g2,f5 buildings=e1,i5 turn=1 wait=pair"
)
RARE = {
    Reason.ALLOWED_WIN_IN_TWO: (CORNERED, INTO_THE_CORNER),
    Reason.MISSED_WIN_IN_TWO: (after(CORNERED, INTO_THE_CORNER), ["b4-c4", "c4-b4"]),
    Reason.ENDED_BEHIND: (last_building("6/9"), ["pair:Ar,Ag:a5"]),
    Reason.LEFT_SMASH: (TWO_BUILDINGS, ["pair:Qo,Qg:f1"]),
}
"""The reasons that the seeded games are too few to give."""


@pytest.mark.parametrize("reason", RARE)
def test_a_rare_reason_is_true(reason):
    (mistake,) = ai.review(*RARE[reason], steps=5000)
    assert mistake.reason is reason
    assert is_true(mistake, *RARE[reason])


@pytest.mark.slow
def test_every_reason_is_checked():
    met = {mistake.reason for name in GAMES for _, analysis in reviewed(name) for mistake in analysis.mistakes}
    assert met | set(RARE) == set(Reason)
