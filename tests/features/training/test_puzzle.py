"""`/puzzle`: the day's puzzle, its streak, and sharing a result."""

import json
from itertools import count

import pytest

from bot.features.training import store
from bot.features.training.tries import checksum, day_of, end_of
from bot.locales import LANGUAGES
from bot.matches import private
from rules_engine import parse, puzzles
from tests import simulator, solitary
from tests.club import buttons, labels, text, words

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
        puzzle = (await store.try_in(club.bot.db, match.id)).puzzle
        judged = {puzzles.judge(puzzle, [*so_far, move]): move for move in match.state.moves()}
        await solitary.play(club, who, panel, next(judged[verdict] for verdict in verdicts if verdict in judged))
        if not (await club.bot.matches.get(match.id)).live:
            return


def what_makes(move):
    if not move.startswith("pair"):
        return f"the fish on {move[:2]}"
    value = move.split(":")[1].split(",")[0][:-1]
    spoken = {"A": "ace", "J": "jack", "Q": "queen", "K": "king"}.get(value, value)
    return f"your pair of {spoken}s"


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


@pytest.mark.sweep(every=2)
@pytest.mark.parametrize(("game", "turns"), [("lbf", 1), ("lbf", 2), ("monster", None)])
async def test_a_wrong_try_is_answered_and_the_right_one_solves_it(club, game, turns):
    await wait_for(club, game, lambda puzzle: turns in (None, puzzle.count))
    panel = await fail(club, club.ann, game)
    assert labels(panel) == ["Try again", "Hint", "Give up", "Another"]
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
    first_step = puzzles.solution(today(club, "lbf"))[0]
    await club.restart()
    await solitary.play(club, club.ann, panel, first_step)
    assert f"The solution: **{first_step.replace('-', '→')}" in text(panel)
    await club.tap(club.ann, panel, "Solution")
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


async def test_a_try_goes_on_when_the_days_puzzle_is_replaced(club, monkeypatch):
    panel, begun = await club.slash(club.ann, "puzzle", game="monster"), today(club, "monster")
    another = puzzles.daily("monster", day_of(0))
    monkeypatch.setattr(puzzles, "daily", lambda game, day: another)
    await solve_open(club, panel, "monster", begun)
    assert "Streak: 1 day" in text(panel)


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


@pytest.mark.slow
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
    pool = club.bot.delivery.worker.pool
    call = pool.call

    async def busy(*arguments, **options):
        simulator.sleep_through(club.env, 4)
        return await call(*arguments, **options)

    monkeypatch.setattr(pool, "call", busy)
    await club.slash(club.ann, "puzzle", game="monster")
    [panel] = club.private(club.ann)
    assert "Give up" in labels(panel)


async def open_puzzle(club, who=None):
    """The puzzle of the try that was played last."""
    match = await solitary.live_match(club, who or club.ann)
    return (await store.try_in(club.bot.db, match.id)).puzzle


@pytest.mark.sweep
@pytest.mark.parametrize("game", ["lbf", "monster"])
async def test_the_theme_is_named_only_once_it_is_solved(club, game):
    theme = LANGUAGES["en"](f"puzzle.theme.{today(club, game).theme}")
    assert theme not in text(await fail(club, club.ann, game))
    assert theme not in text(await club.slash(club.ann, "puzzle", game=game))
    assert theme in text(await solve(club, club.ann, game))


def test_every_theme_but_a_missed_win_has_its_sentence():
    assert {theme for theme in puzzles.Theme if f"puzzle.theme.{theme}" not in LANGUAGES["en"]} == {"missed_win"}


async def test_the_panel_says_when_the_day_ends_and_then_when_its_puzzle_stops_counting(club):
    midnight = end_of(day_of(club.bot.matches.clock()))
    panel = await club.slash(club.ann, "puzzle", game="lbf")
    assert f"End of the day: <t:{midnight:.0f}:R>" in text(panel)
    await club.env.advance_time(DAY)
    await club.forge(club.ann, panel, buttons(panel, "give_up")[0]["custom_id"].replace("give_up", "hand"))
    assert f"Last moment for your streak: <t:{midnight + DAY:.0f}:R>" in text(panel)


@pytest.mark.sweep
@pytest.mark.parametrize("game", ["lbf", "monster"])
async def test_a_hint_names_what_comes_first_and_is_owned_up_to(club, both_speeds, game):
    first = puzzles.solution(today(club, game))[0]
    named = what_makes(first)
    panel = await fail(club, club.ann, game)
    await club.tap(club.ann, panel, "Hint")
    assert f"Begin with {named}." in text(panel)
    await club.restart()
    await play_on(club, club.ann, panel, game, ("solved", "open"))
    assert "Streak: 1 day" in text(panel)
    await club.tap(club.ann, panel, "Share")
    assert "in 2 tries, with a hint." in text(club.public()[-1])


@pytest.mark.parametrize("game", ["lbf", "monster"])
async def test_a_hint_after_a_right_move_is_about_the_next(club, game):
    await wait_for(club, game, lambda puzzle: game == "monster" or "-" in puzzles.solution(puzzle)[1])
    first, second, *_ = puzzles.solution(today(club, game))
    panel = await club.slash(club.ann, "puzzle", game=game)
    await solitary.play(club, club.ann, panel, first)
    await club.tap(club.ann, panel, "Hint")
    assert f"Next: {what_makes(second)}." in text(panel)


@pytest.mark.sweep
@pytest.mark.parametrize("game", ["lbf", "monster"])
async def test_a_hint_after_a_wrong_move_takes_it_back(club, game):
    puzzle = today(club, game)
    start = parse(puzzle.position)
    wrong = [move for move in start.moves() if puzzles.judge(puzzle, [move]) == "failed"]
    panel = await club.slash(club.ann, "puzzle", game=game)
    await solitary.play(club, club.ann, panel, next(move for move in wrong if start.play(move).wait == start.wait))
    await club.tap(club.ann, panel, "Hint")
    assert f"taken it back.\n💡 Begin with {what_makes(puzzles.solution(puzzle)[0])}." in text(panel)
    assert (await solitary.live_match(club, club.ann)).state == start
    await play_on(club, club.ann, panel, game, ("solved", "open"))
    assert "Solved!" in text(panel)


@pytest.mark.slow
async def test_the_buttons_of_a_panel_outlast_its_try(club):
    solved = await solve(club, club.ann, "monster")
    await club.env.advance_time(DAY)
    failed = [await fail(club, club.ann, "monster") for _ in range(private.ENDED_MATCHES_KEPT + 5)]
    await club.tap(club.ann, solved, "Share")
    assert "**Ann** solved the Go Monster! puzzle" in text(club.public()[-1])
    for panel, label, shown in zip(
        failed, ["Try again", "Hint", "Another"], ["Smash", "Begin with", "Smash"], strict=False
    ):
        await club.tap(club.ann, panel, label)
        assert shown in text(panel)
        assert buttons(panel, "look", "play")
    await club.tap(club.ann, failed[3], "Give up")
    await club.tap(club.ann, failed[3], "Yes, give up")
    assert "The solution" in text(failed[3])


async def test_a_button_that_names_an_unsolved_puzzle_shares_nothing(club):
    panel = await club.slash(club.ann, "help")
    for argument in (
        "",
        "puzzle,lbf,739000",
        "puzzle,lbf,0",
        "puzzle,chess,1",
        "extra_puzzle,lbf,1",
        "missed_win,lbf,1",
    ):
        assert (await club.forge(club.ann, panel, f"1:aaaaaaaaaa:0:share_puzzle:{argument}")).ephemeral
    assert club.public() == []


async def test_only_its_own_solver_gets_a_hint_or_another(club):
    panel = await fail(club, club.ann, "monster")
    before = await club.dump()
    for each in buttons(panel):
        reply = await club.forge(club.bob, await club.slash(club.bob, "help"), each["custom_id"])
        assert "can't see it" in text(reply)
    assert await club.dump() == before


@pytest.mark.sweep
async def test_another_is_harder_after_a_solve_and_easier_after_a_miss(club, both_speeds):
    level = today(club, "monster").difficulty
    panel = await solve(club, club.ann, "monster")
    await club.tap(club.ann, panel, "Another")
    assert (await open_puzzle(club)).difficulty == level + 1
    assert f"{level + 1}/7" in text(panel)
    await club.restart()
    await play_on(club, club.ann, panel, "monster", ("failed", "open"))
    await club.tap(club.ann, panel, "Another")
    assert (await open_puzzle(club)).difficulty == level
    await club.tap(club.ann, panel, "Give up")
    await club.tap(club.ann, panel, "Another")
    assert (await open_puzzle(club)).difficulty == level - 1
    await play_on(club, club.ann, panel, "monster", ("solved", "open"))
    assert "Streak" not in text(panel)
    await club.tap(club.ann, panel, "Share")
    assert f"a Go Monster! puzzle of difficulty {level - 1}/7 in 1 try" in text(club.public()[-1])
    assert "2 solved\n-# 🔥 Streak: 1 day" in text(await club.slash(club.ann, "stats"))


@pytest.mark.slow
async def test_another_is_never_one_seen_before_and_says_when_none_is_left(club, monkeypatch):
    few = list(puzzles.extras("monster"))[::300]
    monkeypatch.setattr(puzzles, "extras", lambda game: iter(few))
    [another] = buttons(await fail(club, club.ann, "monster"), "another")
    seen = []
    for _ in few:
        await club.forge(club.ann, await club.slash(club.ann, "help"), another["custom_id"])
        seen.append(await open_puzzle(club))
        await club.restart()
    assert sorted(seen) == sorted(few)
    reply = await club.forge(club.ann, await club.slash(club.ann, "help"), another["custom_id"])
    assert "seen every extra puzzle" in text(reply)
    exported = json.loads(club.file(await club.tap(club.ann, await club.slash(club.ann, "privacy"), "Export")))
    assert len(exported["extra_puzzles"]) == len(few)
    await club.erase(club.ann)
    assert await club.bot.db.read("SELECT * FROM extra_puzzles") == []


@pytest.mark.parametrize("game", ["lbf", "monster"])
def test_no_two_extras_have_one_checksum(game):
    checksums = [checksum(puzzle.position) for puzzle in puzzles.extras(game)]
    assert len(set(checksums)) == len(checksums)


async def test_a_solved_puzzle_that_is_opened_again_says_so_and_both_panels_share(club):
    first = await solve(club, club.ann, "monster")
    second = await club.slash(club.ann, "puzzle", game="monster")
    assert "You have solved this one" in text(second)
    assert "Give up" not in labels(second)
    for panel in (first, second):
        await club.tap(club.ann, panel, "Share")
    assert ["in 1 try" in text(shared) for shared in club.public()] == [True, True]


async def test_an_earlier_failed_panel_still_tries_again(club):
    first = await fail(club, club.ann, "monster")
    await fail(club, club.ann, "monster")
    await club.tap(club.ann, first, "Try again")
    assert buttons(first, "look", "play")


async def test_a_panel_that_moves_on_to_another_is_not_drawn_back_when_its_token_ends(club):
    await solve(club, club.ann, "monster")
    panel = await club.slash(club.ann, "puzzle", game="monster")
    await club.env.advance_time(60)
    await club.tap(club.ann, panel, "Another")
    await club.env.advance_time(13 * 60)
    assert "You have solved this one" not in text(panel)


async def test_giving_up_asks_first_only_while_the_streak_is_at_stake(club):
    await solve(club, club.ann, "monster")
    await club.env.advance_time(DAY)
    panel = await club.slash(club.ann, "puzzle", game="lbf")
    await club.tap(club.ann, panel, "Give up")
    assert "streak of **1 day**" in text(panel)
    await club.tap(club.ann, panel, "Keep trying")
    assert buttons(panel, "look", "play")
    assert not await club.bot.db.read("SELECT 1 FROM puzzles WHERE game = 'lbf'")
    await club.tap(club.ann, panel, "Give up")
    await club.tap(club.ann, panel, "Yes, give up")
    assert "The solution" in text(panel)
    await club.env.advance_time(DAY)
    await solve(club, club.ann, "monster")
    panel = await club.slash(club.ann, "puzzle", game="lbf")
    await club.tap(club.ann, panel, "Give up")
    assert "The solution" in text(panel)


@pytest.mark.parametrize(("style", "key"), [("sprites", "⭐ where"), ("unicode", "⭐ hint"), ("text", "`@` hint")])
async def test_a_solution_shows_the_hand_and_a_key_to_its_mark(club, style, key):
    await club.style(style)
    panel = await club.slash(club.ann, "puzzle", game="monster")
    await club.tap(club.ann, panel, "Give up")
    assert key in words(panel)
    assert ("Your hand:" if style == "text" else "•") in words(panel)
