"""Lessons and puzzles: private matches with a set start and a goal. Each try is a match of its own."""

from collections.abc import Callable, Sequence
from datetime import UTC, date, datetime
from enum import StrEnum
from typing import NamedTuple, TypeVar

from bot.matches import private, turns
from bot.matches.errors import Refusal, Stale
from bot.matches.kinds import Ending, Grade, Purpose
from bot.matches.lobby import SetStart
from bot.matches.match import Match, Person
from bot.matches.pool import Pool
from bot.matches.service import Matches
from bot.store import learning
from rules_engine import lessons, parse, puzzles
from rules_engine.ai import Level

T = TypeVar("T")

SOLVER_SECONDS = 5


class PuzzleResult(StrEnum):
    """How a person's day with a puzzle ended."""

    SOLVED = "solved"
    SOLVED_LATE = "solved_late"
    """Too late for the streak."""
    GIVEN_UP = "given_up"


class PuzzleRecord(NamedTuple):
    """How a person is doing at one day's puzzle."""

    wrong_tries: int
    result: PuzzleResult | None
    streak: int
    """As it stands today, whichever day's puzzle this is."""


def day_of(now: float) -> date:
    """Everyone has the same puzzle, so a day begins at midnight UTC."""
    return datetime.fromtimestamp(now, UTC).date()


def still_counts(match: Match, now: float) -> bool:
    """A puzzle counts for its day until the end of the next."""
    return day_of(now).toordinal() - match.task <= 1


def puzzle_of(match: Match) -> puzzles.Puzzle:
    return puzzles.daily(match.game, date.fromordinal(match.task))


def is_outdated(match: Match) -> bool:
    """Whether an upgrade has changed the day's puzzle since this try began."""
    return match.purpose == Purpose.PUZZLE and parse(match.start or "") != parse(puzzle_of(match).position)


def lesson_of(match: Match) -> lessons.Lesson:
    return lessons.LESSONS[match.game][match.task]


class Exercises:
    """Starts lessons and puzzles, judges each move in them, and plays the other side's replies."""

    def __init__(self, matches: Matches, pool: Pool) -> None:
        self._matches = matches
        self._pool = pool

    async def begin_lesson(self, person: Person, game: str, number: int) -> Match:
        if number not in range(len(lessons.LESSONS.get(game, ()))):
            raise Refusal("unknown_button")
        lesson = lessons.LESSONS[game][number]
        start = SetStart(parse(lesson.position), task=number, memory=lesson.memory)
        return await private.begin(self._matches, person, game, Purpose.LESSON, Level.EASY, start)

    async def next_lesson(self, user_id: int, game: str) -> int:
        """The number of the board to go on from. After the last comes the first again."""
        last = await private.last_ended(self._matches, user_id, Purpose.LESSON, game)
        if last is None:
            return 0
        number = last.task + 1 if last.grade == Grade.RIGHT else last.task
        return number if number < len(lessons.LESSONS[game]) else 0

    async def begin_puzzle(self, person: Person, game: str, day: date) -> Match:
        start = SetStart(parse(puzzles.daily(game, day).position), task=day.toordinal())
        return await private.begin(self._matches, person, game, Purpose.PUZZLE, Level.HARD, start)

    async def record(self, user_id: int, game: str, day: date) -> PuzzleRecord:
        row = await learning.puzzle_result(self._matches.db, user_id, game, day.toordinal())
        streak = await learning.streak(self._matches.db, user_id, day_of(self._matches.clock()).toordinal())
        result = PuzzleResult(row["result"]) if row and row["result"] in tuple(PuzzleResult) else None
        return PuzzleRecord(row["wrong_tries"] if row else 0, result, streak)

    def awaits_solver(self, match: Match) -> bool:
        """Whether the try has come to a point where a puzzle is judged: the end of a turn, or of the hand's pairs."""
        if match.purpose != Purpose.PUZZLE or match.grade:
            return False
        if not match.playing or match.seats[match.turn].computer:
            return True
        return match.rules.secret and match.revision > 0

    async def respond(self, match: Match) -> Match:
        """Judge the try so far, and play any reply. It does nothing when there is nothing to do."""
        if match.grade or not match.revision:
            return match
        if is_outdated(match):
            raise Refusal("puzzle_changed")
        if match.purpose == Purpose.LESSON:
            return await self._respond_to_lesson(match)
        return await self._respond_to_puzzle(match) if self.awaits_solver(match) else match

    async def _respond_to_lesson(self, match: Match) -> Match:
        passed = lessons.passed(lesson_of(match), (await self._matches.full_history(match)).moves)
        if passed is None:
            return match
        opponent_moves = match.playing and match.seats[match.turn].computer
        reply = lessons.punishment(match.state) if opponent_moves and not passed else []
        return await self._apply(match, reply, Grade.RIGHT if passed else Grade.WRONG)

    async def _respond_to_puzzle(self, match: Match) -> Match:
        puzzle = puzzle_of(match)
        moves = (await self._matches.full_history(match)).moves
        verdict = await self._solve(puzzles.judge, puzzle, moves)
        if verdict == puzzles.Verdict.SOLVED:
            in_time = still_counts(match, self._matches.clock())
            await self._note(match, PuzzleResult.SOLVED if in_time else PuzzleResult.SOLVED_LATE)
            return await self._apply(match, [], Grade.RIGHT)
        if match.playing and match.seats[match.turn].is_person and match.rules.secret:
            has_pairs_left = any(move.startswith("pair") for move in match.state.moves())
            if has_pairs_left:  # To call it wrong now would give away more than the try has shown.
                return match
        reply = await self._solve(puzzles.reply, puzzle, moves)
        if verdict == puzzles.Verdict.OPEN:
            return await self._apply(match, reply, None)
        match = await self._apply(match, reply, Grade.WRONG)
        await self._note(match, None)
        return match

    async def give_up(self, match_id: str, user_id: int) -> tuple[Match, list[str]]:
        """Returns the match, and the solution."""
        match = await self._matches.get(match_id)
        match.require_seat(user_id)
        if match.purpose != Purpose.PUZZLE:
            raise Refusal("unknown_button")
        solution = await self._solve(puzzles.solution, puzzle_of(match))
        await self._note(match, PuzzleResult.GIVEN_UP)
        if match.live:
            match = await self._matches.close(match.id, Ending.STOPPED)
        return match, solution

    async def _solve(self, question: Callable[..., T], *arguments: object) -> T:
        answer = await self._pool.call(question, *arguments, seconds=SOLVER_SECONDS)
        if answer is None:
            raise Refusal("unexpected")
        return answer

    async def _note(self, match: Match, result: PuzzleResult | None) -> None:
        user_id = match.seats[match.people[0]].user_id or 0
        await learning.note_puzzle(self._matches.db, user_id, match.game, match.task, result)

    async def _apply(self, judged: Match, reply: Sequence[str], grade: Grade | None) -> Match:
        async with self._matches.changing(judged.id) as match:
            if match.revision != judged.revision or match.grade:
                raise Stale(match)
            if reply:
                turns.play_exactly(match, reply, self._matches.moment())
            if grade:
                match.give_grade(grade, self._matches.clock())
        return match
