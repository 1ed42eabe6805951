"""The rules of lessons and puzzles: private matches with a set start and a goal. Each try is a match of its own."""

from collections.abc import Sequence
from datetime import date
from functools import partial

from bot.display.studio import Studio
from bot.features.training import store
from bot.features.training.tries import LESSON, PUZZLE, Grade, PuzzleRecord, PuzzleResult, Try, day_of
from bot.matches import private, turns
from bot.matches.errors import Refusal, Stale
from bot.matches.facts import MatchFacts
from bot.matches.kinds import Ending
from bot.matches.match import Match, Person
from bot.matches.progress import Progress
from bot.matches.service import Matches
from bot.store.database import Database, Transaction
from rules_engine import lessons, parse, puzzles
from rules_engine.ai import Level

SOLVER_SECONDS = 5


def _is_outdated(match: Match, tried: Try) -> bool:
    """Whether an upgrade has changed the day's puzzle since this try began."""
    return match.purpose == PUZZLE and parse(match.start or "") != parse(tried.puzzle.position)


def awaits_solver(match: Match, tried: Try) -> bool:
    """Whether the try has come to a point where a puzzle is judged: the end of a turn, or of the hand's pairs."""
    if match.purpose != PUZZLE or tried.grade:
        return False
    if not match.playing or match.seats[match.turn].computer:
        return True
    return match.rules.secret and match.revision > 0


class Exercises:
    """Starts lessons and puzzles, judges each move in them, and plays the other side's replies."""

    def __init__(self, db: Database, matches: Matches, studio: Studio) -> None:
        self._db = db
        self._matches = matches
        self._studio = studio

    async def try_in(self, match: MatchFacts) -> Try:
        row = await store.exercise(self._db, match.id)
        if row is None:
            raise Refusal("unknown_button")
        return Try(match.game, *row)

    async def _under_way(self, user_id: int, purpose: str, game: str) -> tuple[Match, Try] | None:
        match = await private.latest(self._matches, user_id, [purpose], game)
        row = await store.exercise(self._db, match.id) if match else None
        return (match, Try(game, *row)) if match and row else None

    async def lesson(self, person: Person, game: str, number: int | None) -> Match:
        """The try under way at this board, or a new one. With no `number`, it goes on from where it was left."""
        if found := await self._under_way(person.user_id, LESSON, game):
            match, tried = found
            if number in (None, tried.task):
                return match
        boards = lessons.LESSONS.get(game, ())
        if number is None and (last := await store.last_ended_lesson(self._db, person.user_id, game)):
            number = last["task"] + 1 if last["grade"] == Grade.RIGHT else last["task"]
            number = number if number < len(boards) else 0
        number = number or 0
        if number >= len(boards):
            raise Refusal("unknown_button")
        start = Progress(parse(boards[number].position), memory=boards[number].memory)
        add_row = partial(store.add_exercise, number)
        return await private.begin(self._matches, person, game, LESSON, Level.EASY, start, also=add_row)

    async def puzzle(self, person: Person, game: str, day: date) -> Match:
        """The try under way at this day's puzzle, or a new one."""
        if found := await self._under_way(person.user_id, PUZZLE, game):
            match, tried = found
            if tried.day == day and not _is_outdated(match, tried):
                return match
        start = Progress(parse(puzzles.daily(game, day).position))
        add_row = partial(store.add_exercise, day.toordinal())
        return await private.begin(self._matches, person, game, PUZZLE, Level.HARD, start, also=add_row)

    async def record(self, user_id: int, tried: Try, now: float) -> PuzzleRecord:
        row = await store.puzzle_result(self._db, user_id, tried.game, tried.task)
        wrong_tries, result = row or (0, None)
        return PuzzleRecord(wrong_tries, result, await store.streak(self._db, user_id, day_of(now).toordinal()))

    async def respond(self, match: Match, tried: Try, now: float) -> Match:
        """Judge the try so far, and play any reply. It does nothing when there is nothing to do."""
        if tried.grade or not match.revision:
            return match
        if _is_outdated(match, tried):
            raise Refusal("puzzle_changed")
        if match.purpose == LESSON:
            return await self._respond_to_lesson(match, tried)
        return await self._respond_to_puzzle(match, tried, now) if awaits_solver(match, tried) else match

    async def _respond_to_lesson(self, match: Match, tried: Try) -> Match:
        passed = lessons.passed(tried.lesson, (await self._matches.full_history(match)).moves)
        if passed is None:
            return match
        opponent_moves = match.playing and match.seats[match.turn].computer
        reply = lessons.punishment(match.state) if opponent_moves and not passed else []
        return await self._apply(match, reply, Grade.RIGHT if passed else Grade.WRONG)

    async def _respond_to_puzzle(self, match: Match, tried: Try, now: float) -> Match:
        moves = (await self._matches.full_history(match)).moves
        verdict = await self._studio.call(puzzles.judge, tried.puzzle, moves, seconds=SOLVER_SECONDS)
        if verdict == puzzles.Verdict.SOLVED:
            result = PuzzleResult.SOLVED if tried.still_counts(now) else PuzzleResult.SOLVED_LATE
            return await self._apply(match, [], Grade.RIGHT, result)
        if match.playing and match.seats[match.turn].is_person and match.rules.secret:
            has_pairs_left = any(move.startswith("pair") for move in match.state.moves())
            if has_pairs_left:  # To call it wrong now would give away more than the try has shown.
                return match
        reply = await self._studio.call(puzzles.reply, tried.puzzle, moves, seconds=SOLVER_SECONDS)
        return await self._apply(match, reply, None if verdict == puzzles.Verdict.OPEN else Grade.WRONG)

    async def give_up(self, match: Match, tried: Try) -> tuple[Match, list[str]]:
        """Returns the match, and the solution."""
        solution = await self._studio.call(puzzles.solution, tried.puzzle, seconds=SOLVER_SECONDS)
        async with self._db.transaction() as transaction:
            await store.note_puzzle(transaction, match.id, PuzzleResult.GIVEN_UP)
        if match.live:
            match = await self._matches.close(match.id, Ending.STOPPED)
        return match, solution

    async def _apply(
        self, judged: Match, reply: Sequence[str], grade: Grade | None, result: PuzzleResult | None = None
    ) -> Match:
        """The reply, the grade and the day's result are saved together."""

        async def write_grade(transaction: Transaction, match_id: str) -> None:
            await store.set_grade(transaction, match_id, str(grade))
            await store.note_puzzle(transaction, match_id, result)

        async with self._matches.changing(judged.id) as match:
            if match.revision != judged.revision or (await self.try_in(match)).grade:
                raise Stale(match)
            moment = self._matches.moment()
            if reply:
                turns.play_exactly(match, reply, moment)
            if grade:
                match.save_with(write_grade)
            if grade and match.live:
                match.close(Ending.GRADED, moment.now)
        return match
