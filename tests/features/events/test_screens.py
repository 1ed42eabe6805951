"""The largest events, drawn."""

import pytest

from bot.features.events import lists, screens
from bot.features.events.event import FORMATS, Entrant, Event, Game, Kind, Outcome, Plan, State
from bot.locales import LANGUAGES
from bot.matches.model.values import Person, Place
from bot.ui.options import BoardStyle, RenderOptions

LONGEST_PLAIN_MESSAGE = 2000
SNOWFLAKE = 10**19


def full(kind):
    """In an arena, no two of the first ten have the same points. In a league, each group has had a game."""
    size = 6 if kind == Kind.LEAGUE else 64
    entrants = [
        Entrant(number, Person(SNOWFLAKE + number, "*" * 32), State.IN, 0, group=number // size)
        for number in range(FORMATS[kind].most)
    ]
    winners = entrants[::size] if kind == Kind.LEAGUE else [each for each in entrants[:10] for _ in range(each.id)]
    games = [Game("", (each.id, each.id + 1), each.group, ended_at=1, places=(1, 2)) for each in winners]
    plan = Plan(kind, "lbf", "*" * screens.LONGEST_NAME, True, 0, 600)
    place = Place(SNOWFLAKE, SNOWFLAKE)
    return Event(1, place, plan, 0, 600, message_id=SNOWFLAKE, entrants=tuple(entrants), games=tuple(games))


@pytest.fixture(params=LANGUAGES)
def options(request):
    return RenderOptions(LANGUAGES[request.param], BoardStyle.UNICODE)


@pytest.mark.parametrize(("kind", "on_the_podium"), [(Kind.ARENA, 3), (Kind.LEAGUE, 10)])
def test_its_message_has_four_lines_of_standings_and_in_the_end_every_winner(kind, on_the_podium, options):
    event = full(kind)
    assert len(lists.summary(event, options)) == 4
    assert len(lists.summary(event._replace(outcome=Outcome.PLAYED), options)) == on_the_podium


def test_one_ping_holds_all_of_an_arena_and_its_organiser(options):
    event = full(Kind.ARENA)._replace(outcome=Outcome.NO_ACCESS)
    [said, _] = screens.closing_call(event, [SNOWFLAKE + number for number in range(65)], options)
    assert said.count("<@") == 65
    assert len(said) <= LONGEST_PLAIN_MESSAGE
