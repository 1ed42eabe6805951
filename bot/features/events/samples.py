"""A made-up event, for `check --channel` to post."""

import time

from bot.features.events.event import FORMATS, Entrant, Event, Game, Kind, Outcome, Plan, State
from bot.features.events.pairing import LARGEST_GROUP
from bot.features.events.screens import LONGEST_NAME, event_message
from bot.matches.model.values import Person, Place
from bot.runtime.time import DAY, HOUR
from bot.ui.options import RenderOptions
from bot.ui.screen import Screen


def full_league(options: RenderOptions) -> tuple[Screen, Screen]:
    """Draw a full league's message at sign-up, when it has the most buttons, and at its end, with the most text."""
    now = time.time()
    people = [Person(number, f"{number} is a made-up player in a test") for number in range(FORMATS[Kind.LEAGUE].most)]
    entrants = tuple(Entrant(each.user_id, each, State.IN, now, each.user_id // LARGEST_GROUP + 1) for each in people)
    name = "A made-up league, to try this channel".ljust(LONGEST_NAME, ".")
    plan = Plan(Kind.LEAGUE, "lbf", name, repeats=True, planned_at=now + HOUR, lasts=14 * DAY)
    coming = Event(0, Place(0, 0), plan, starts_at=plan.planned_at, organiser=entrants[0].person, entrants=entrants)
    winners = entrants[::LARGEST_GROUP]
    games = [Game("", (each.id, each.id + 1), each.group, ended_at=now, places=(1, 2)) for each in winners]
    over = coming._replace(ends_at=now, outcome=Outcome.PLAYED, games=tuple(games))
    return event_message(coming, (), options), event_message(over, (), options)
