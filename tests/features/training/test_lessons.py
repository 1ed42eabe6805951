"""`/learn`, played through by right moves and by wrong ones."""

import re

import pytest

from bot.locales import LANGUAGES
from bot.matches import private
from bot.ui.monster import board as city
from rules_engine import lessons, parse
from rules_engine.lessons import LESSONS
from tests import solitary
from tests.club import buttons, labels, text, words as spaced
from tests.ui.test_marks import unicode_sea

EVERY_LESSON = [(game, number) for game in LESSONS for number in range(len(LESSONS[game]))]


def tries(lesson, state=None, moves=()):
    """Every way through a lesson, as the learner's moves and whether they pass. Chance takes its first outcome."""
    state = state or parse(lesson.position)
    passed = lessons.passed(lesson, moves) if moves else None
    if passed is not None:
        yield [], passed
    elif chances := state.chances():
        drawn = chances[0][0]
        yield from tries(lesson, state.play(drawn), (*moves, drawn))
    else:
        for move in state.moves():
            for rest, passed in tries(lesson, state.play(move), (*moves, move)):
                yield [move, *rest], passed


def a_try(lesson, passing):
    return next((moves for moves, passed in tries(lesson) if passed == passing), None)


@pytest.mark.sweep
@pytest.mark.parametrize("game", LESSONS)
@pytest.mark.parametrize("language", LANGUAGES)
async def test_each_board_is_failed_then_passed_and_the_last_leads_to_practice(club, locales, game, language):
    locales[club.ann.id] = language
    words = LANGUAGES[language]
    panel = await club.slash(club.ann, "learn", game=game)
    failed = 0
    for number, lesson in enumerate(LESSONS[game], 1):
        assert f"{number}/{len(LESSONS[game])}" in text(panel)
        if wrong := a_try(lesson, passing=False):
            failed += 1
            await solitary.play(club, club.ann, panel, *wrong)
            assert words("learn.wrong") in text(panel)
            assert words(f"{game}.why_wrong.{lesson.name}") in text(panel)
            await club.tap(club.ann, panel, words("button.try_again"))
        assert words(f"{game}.learn.{lesson.name}") in text(panel)
        await solitary.play(club, club.ann, panel, *a_try(lesson, passing=True))
        assert words(f"{game}.learnt.{lesson.name}") in text(panel)
        [onward] = labels(panel)
        await club.tap(club.ann, panel, onward)
    assert failed >= 5
    assert onward == words("button.play_easy")
    assert (await solitary.live_match(club, club.ann)).purpose == "practice"
    assert panel.ephemeral
    assert club.public() == []


@pytest.mark.parametrize(("game", "number"), EVERY_LESSON)
@pytest.mark.parametrize("language", LANGUAGES)
def test_a_step_has_at_most_25_words(game, number, language):
    for part in ("learn", "learnt"):
        said = LANGUAGES[language](f"{game}.{part}.{LESSONS[game][number].name}")
        assert len([word for word in said.split() if any(map(str.isalnum, word))]) <= 25


async def test_the_practice_that_follows_the_lessons_is_played_from_their_seat(club):
    for person in club.people:
        panel = await club.slash(person, "learn", game="lbf")
        await club.forge(person, panel, f"1:-:0:learn:lbf,{len(LESSONS['lbf']) - 1}")
        await solitary.play(club, person, panel, *a_try(LESSONS["lbf"][-1], passing=True))
        await club.tap(person, panel, "Play the easy computer")
        assert (await solitary.live_match(club, person)).people == [0]


async def test_a_wrong_move_is_shown_failing(club):
    panel = await club.slash(club.ann, "learn", game="lbf")
    await solitary.play(club, club.ann, panel, *a_try(LESSONS["lbf"][0], passing=True))
    await club.tap(club.ann, panel, "Next")
    await solitary.play(club, club.ann, panel, "d3-d4", "d4-d3")
    assert "Not that way" in text(panel)
    assert "eats a medium fish" in text(panel)


async def test_a_lesson_is_resumed_after_a_restart_and_in_another_place(club):
    panel = await club.slash(club.ann, "learn", game="monster")
    await solitary.play(club, club.ann, panel, *a_try(LESSONS["monster"][0], passing=True))
    await club.tap(club.ann, panel, "Next")
    await club.restart()
    assert "2/7" in text(await club.slash(club.ann.user, "learn", game="monster"))


async def test_help_leads_with_the_lessons(club):
    page = await club.slash(club.ann, "help")
    assert "/learn" in text(page).splitlines()[1]
    assert "1/8" in text(await club.tap(club.ann, page, labels(page, "learn")[0]))


@pytest.mark.slow
async def test_lessons_count_for_nothing_and_do_not_pile_up(club):
    for lesson in LESSONS["lbf"] * 2:
        panel = await club.slash(club.ann, "learn", game="lbf")
        await solitary.play(club, club.ann, panel, *a_try(lesson, passing=True))
    assert len((await club.dump())[0]) == private.ENDED_MATCHES_KEPT + 1
    assert "No game has counted" in text(await club.slash(club.ann, "stats"))
    assert "no game in progress" in text(await club.slash(club.ann, "games"))


@pytest.mark.slow
async def test_beginning_boards_is_limited(club):
    panel = await club.slash(club.ann, "learn", game="lbf")
    for number in range(1, 30):
        await club.forge(club.ann, panel, f"1:-:0:learn:lbf,{number % 2}")
    assert "30 games in a minute" in text(await club.forge(club.ann, panel, "1:-:0:learn:lbf,5"))
    assert "1/8" in text(await club.slash(club.bob, "learn", game="lbf"))


@pytest.mark.sweep
@pytest.mark.parametrize(("number", "passing", "next_shown"), [(2, True, "4/8"), (1, False, "2/8"), (7, True, "1/8")])
async def test_learn_goes_on_from_where_it_was_left(club, number, passing, next_shown):
    panel = await club.slash(club.ann, "learn", game="lbf")
    await club.forge(club.ann, panel, f"1:-:0:learn:lbf,{number}")
    await solitary.play(club, club.ann, panel, *a_try(LESSONS["lbf"][number], passing))
    await club.restart()
    assert f"`{next_shown}`" in text(await club.slash(club.ann, "learn", game="lbf"))


async def every_view(club, game, number):
    """The text of a lesson's panel as it opens, and with each fish or card chosen."""
    panel = await club.slash(club.ann, "learn", game=game)
    await club.forge(club.ann, panel, f"1:-:0:learn:{game},{number}")
    views = [spaced(panel)]
    for choice in buttons(panel, "look"):
        await club.forge(club.ann, panel, choice["custom_id"])
        views.append(spaced(panel))
    return views


@pytest.mark.parametrize(
    ("number", "square", "mark", "covered"), [(2, "c4", "🍴", "🦐"), (3, "b3", "🎯", "🔺"), (6, "e4", "🎯", "❓")]
)
async def test_in_unicode_the_square_that_a_lesson_asks_for_is_marked(club, number, square, mark, covered):
    await club.style("unicode")
    view = (await every_view(club, "lbf", number))[-1]
    assert unicode_sea(view)[square] == mark
    assert f"{covered} on {square}" in view
    assert "🐠🐡🦈 yours, small to large" in view


@pytest.mark.parametrize(("number", "shown"), [(2, r"no luck, draws (2|7|9) \w+"), (3, r"but draws Q \w+")])
async def test_a_lesson_on_drawing_shows_the_card_that_was_drawn(club, number, shown):
    await club.style("text")
    panel = await club.slash(club.ann, "learn", game="monster")
    await club.forge(club.ann, panel, f"1:-:0:learn:monster,{number}")
    await solitary.play(club, club.ann, panel, *a_try(LESSONS["monster"][number], passing=True))
    assert re.search(shown, spaced(panel))


@pytest.mark.sweep(every=3)
@pytest.mark.parametrize(("game", "number"), EVERY_LESSON)
@pytest.mark.parametrize("style", ["sprites", "unicode", "text"])
async def test_each_thing_that_a_lesson_may_name_has_its_sign_explained(club, game, number, style):
    await club.style(style)
    named = {
        "lbf": ("yours", "theirs", "plankton", "birth", "surprise", "wreck"),
        "monster": ("rex", "gorilla", "octopus", "mech", "building"),
    }
    for view in await every_view(club, game, number):
        legend = " ".join(line for line in view.splitlines() if line.startswith("-#"))
        assert [thing for thing in named[game] if thing not in legend] == []
        assert "footprint" not in view
        assert (city.FOOTPRINT in view) == (game == "monster" and style != "text")


async def test_in_text_your_hand_is_the_whole_hand(club):
    await club.style("text")
    for view in await every_view(club, "monster", 1):
        assert "Your hand: 8 rex (2 steps), 8 gorilla (3 steps), K mech (1 step)." in view
