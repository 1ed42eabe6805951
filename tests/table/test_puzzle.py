"""`/puzzle`: the day's puzzle, its streak, and sharing a result."""

import json
from itertools import count

import pytest

from bot.features.training.tries import day_of
from rules_engine import parse, puzzles
from tests import simulator, solitary
from tests.club import buttons, labels, text

DAY = 86400


def today(club, game):
    return puzzles.daily(game, day_of(club.bot.matches.clock()))


async def wait_for(club, game, wanted):
    """Go on to the first day whose puzzle is as wanted."""
    first = day_of(club.bot.matches.clock()).toordinal()
    days = next(n for n in count() if wanted(puzzles.daily(game, day_of(0).fromordinal(first + n))))
    await club.env.advance_time(days * DAY + 1)


async def play_on(club, who, panel, game, verdicts):
    """Tap moves whose verdict is the first of `verdicts` that any has, until the try is graded."""
    while match := await solitary.live_match(club, who, game):
        so_far = (await club.bot.matches.full_history(match)).moves
        judged = {puzzles.judge(today(club, game), [*so_far, move]): move for move in match.state.moves()}
        await solitary.play(club, who, panel, next(judged[verdict] for verdict in verdicts if verdict in judged))


async def solve(club, who, game):
    panel = await club.slash(who, "puzzle", game=game)
    await play_on(club, who, panel, game, ("solved", "open"))
    assert "Solved!" in text(panel)
    return panel


async def fail(club, who, game):
    panel = await club.slash(who, "puzzle", game=game)
    await play_on(club, who, panel, game, ("failed", "open"))
    assert "❌" in text(panel)
    return panel


@pytest.mark.parametrize("game", ["lbf", "monster"])
@pytest.mark.parametrize("style", ["sprites", "unicode", "text"])
async def test_everyone_has_the_same_puzzle_in_private(club, locales, game, style):
    await club.style(style)
    locales[club.bob.id] = "fr"
    panels = [await club.slash(person, "puzzle", game=game) for person in (club.ann, club.bob)]
    assert [panel.ephemeral for panel in panels] == [True, True]
    assert "Give up" in labels(panels[0])
    assert "Give up" not in labels(panels[1])
    for person in (club.ann, club.bob):
        assert (await solitary.live_match(club, person)).state == parse(today(club, game).position)


@pytest.mark.parametrize(("game", "turns"), [("lbf", 1), ("lbf", 2), ("monster", None)])
async def test_a_wrong_try_is_answered_and_the_right_one_solves_it(club, game, turns):
    await wait_for(club, game, lambda puzzle: turns in (None, puzzle.count))
    panel = await fail(club, club.ann, game)
    assert labels(panel) == ["Try again", "Give up"]
    assert game == "monster" or "**Computer**" in text(panel).split("❌")[1] or "luck" in text(panel)
    await club.tap(club.ann, panel, "Try again")
    await play_on(club, club.ann, panel, game, ("solved", "open"))
    assert "Streak: 1 day" in text(panel)
    await club.tap(club.ann, panel, "Share")
    assert "in 2 tries" in text(club.public()[-1])


async def test_giving_up_shows_the_solution_and_earns_no_streak(club):
    panel = await club.slash(club.ann, "puzzle", game="lbf")
    await club.tap(club.ann, panel, "Give up")
    assert "The solution" in text(panel)
    assert puzzles.solution(today(club, "lbf"))[0][-2:] in text(panel).split("The solution")[1]
    await club.tap(club.ann, panel, "Play it through")
    await play_on(club, club.ann, panel, "lbf", ("solved", "open"))
    assert "Streak" not in text(panel)
    await club.tap(club.ann, panel, "Share")
    assert "after seeing its solution" in text(club.public()[-1])


async def test_a_streak_counts_once_a_day_survives_a_restart_and_breaks(club):
    for game in ("monster", "monster", "lbf"):
        assert "Streak: 1 day" in text(await solve(club, club.ann, game))
    await club.restart()
    await club.env.advance_time(DAY)
    assert "Streak: 2 days" in text(await solve(club, club.ann, "monster"))
    await club.env.advance_time(2 * DAY)
    assert "Streak: 1 day" in text(await solve(club, club.ann, "monster"))


async def test_a_shared_result_gives_nothing_away(club):
    await club.tap(club.ann, await solve(club, club.ann, "monster"), "Share")
    [shared] = club.public()
    day = day_of(club.bot.matches.clock())
    assert text(shared) == f"🧩 **Ann** solved the Go Monster! puzzle of {day} in 1 try.\n-# 🔥 Streak: 1 day"
    assert [button["custom_id"] for button in buttons(shared)] == ["1:-:0:puzzle:monster"]
    assert "Give up" in labels(await club.tap(club.bob, shared, "Try it"))


async def test_only_a_solved_puzzle_of_ones_own_is_shared(club):
    panel = await club.slash(club.ann, "puzzle", game="monster")
    share = f"1:{(await solitary.live_match(club, club.ann)).id}:0:share_puzzle:"
    await club.forge(club.ann, panel, share)
    await play_on(club, club.ann, panel, "monster", ("solved", "open"))
    await club.forge(club.bob, await club.slash(club.bob, "help"), share)
    assert club.public() == []


async def test_puzzle_results_are_exported_and_erased(club):
    await fail(club, club.ann, "monster")
    await solve(club, club.ann, "monster")
    menu = await club.slash(club.ann, "privacy")
    [result] = json.loads(club.file(await club.tap(club.ann, menu, "Export")))["puzzles"]
    assert result["game"] == "monster"
    assert result["wrong_tries"] == 1
    assert result["result"] == "solved"
    await club.tap(club.ann, await club.tap(club.ann, menu, "Erase"), "Yes, erase everything")
    assert await club.bot.db.read("SELECT * FROM puzzles") == []
    assert (await club.dump())[0] == []


async def test_a_try_at_a_puzzle_that_has_been_replaced_is_begun_again(club, monkeypatch):
    panel = await club.slash(club.ann, "puzzle", game="monster")
    match = await solitary.live_match(club, club.ann)
    another = puzzles.daily("monster", day_of(0))
    monkeypatch.setattr(puzzles, "daily", lambda game, day: another)
    await club.forge(club.ann, panel, f"1:{match.id}:0:play:{match.state.moves()[0]}")
    assert "has changed" in text(club.private(club.ann)[-1])
    await club.slash(club.ann, "puzzle", game="monster")
    assert (await solitary.live_match(club, club.ann)).state == parse(another.position)


async def streak(club):
    [line] = [line for line in text(await club.slash(club.ann, "puzzle", game="monster")).splitlines() if "🔥" in line]
    return line.removeprefix("-# 🔥 Streak: ")


async def solve_open(club, panel, game, puzzle):
    """Solve the try that is open, whichever day's it is."""
    for move in puzzles.solution(puzzle):
        match = await solitary.live_match(club, club.ann, game)
        if match and match.seats[match.turn].is_person and move in match.state.moves():
            await club.forge(club.ann, panel, f"1:{match.id}:{match.revision}:play:{move}")
    assert "Solved!" in text(panel)


async def test_a_streak_does_not_depend_on_the_order_of_solving(club):
    await solve(club, club.ann, "monster")
    await club.env.advance_time(DAY)
    panel, yesterdays = await club.slash(club.ann, "puzzle", game="lbf"), today(club, "lbf")
    await club.env.advance_time(DAY)
    await solve(club, club.ann, "monster")
    await solve_open(club, panel, "lbf", yesterdays)
    assert "Streak: 3 days" in text(panel)
    await club.env.advance_time(DAY)
    assert await streak(club) == "3 days"


async def test_a_puzzle_counts_for_its_day_only_until_the_end_of_the_next(club):
    panel, old = await club.slash(club.ann, "puzzle", game="lbf"), today(club, "lbf")
    await club.env.advance_time(DAY)
    await solve(club, club.ann, "monster")
    await club.env.advance_time(DAY)
    await solve_open(club, panel, "lbf", old)
    assert "only until the end of the next day" in text(panel)
    assert await streak(club) == "1 day"


async def test_resuming_a_puzzle_acknowledges_before_it_waits_for_the_worker(club, monkeypatch):
    await club.slash(club.ann, "puzzle", game="monster")
    match = await solitary.live_match(club, club.ann)
    await club.bot.matches.play(match.id, club.ann.id, puzzles.solution(today(club, "monster"))[:1], None)
    pool = club.bot.display.studio.pool
    call = pool.call

    async def busy(*arguments, **options):
        simulator.sleep_through(club.env, 4)
        return await call(*arguments, **options)

    monkeypatch.setattr(pool, "call", busy)
    await club.slash(club.ann, "puzzle", game="monster")
    [panel] = club.private(club.ann)
    assert "Give up" in labels(panel)
