"""What must be true of DMs, solved puzzles and the day's announcement."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from datetime import date

from bot.ui.routes import decode
from tests.chaos.audit import Problem
from tests.chaos.ledger import Ledger
from tests.loopback import Channel, Message

_DAY = re.compile(r"\d{4}-\d\d-\d\d")


def of_dms(conversations: Iterable[Channel]) -> Iterator[Problem]:
    """Once the bot has caught up, since it sends a new DM before it deletes the old."""
    for conversation in conversations:
        if len(conversation.posts) > 1:
            yield "more than one DM", f"{len(conversation.posts)} in channel {conversation.id}"


def stored_solvers(ledger: Ledger) -> set[int]:
    sql = "SELECT user_id FROM puzzles JOIN players ON players.id = player WHERE result = 'solved'"
    return {user_id for (user_id,) in ledger.read(sql)}


def of_solves(shown: set[int], stored: set[int]) -> Iterator[Problem]:
    """Both are of users, since nobody here solves two puzzles."""
    for user_id in shown - stored:
        yield "solve shown but not saved", f"user {user_id}"


def announcements(channel: Channel) -> list[Message]:
    """A shared result has a button for one game's puzzle, and an announcement for each."""
    return [each for each in channel.posts if [decode(button).action for button in each.buttons].count("puzzle") > 1]


def of_announcements(channel: Channel, today: date) -> Iterator[Problem]:
    """A run may pass midnight."""
    days = Counter(_DAY.findall(each.text)[0] for each in announcements(channel))
    for day in {*days, today.isoformat()}:
        if days[day] != 1:
            yield "day not announced once", f"{days[day]} posts for {day}"
