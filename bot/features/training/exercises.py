"""The rules of lessons and puzzles: private matches with a set start and a goal. Each try is a match of its own."""

from collections.abc import Sequence
from functools import partial

from bot.features.training import daily_store, store
from bot.features.training.tries import LESSON, PUZZLE, PUZZLES, Grade, PuzzleResult, Try, TryStatus, checksum, day_of
from bot.matches import private
from bot.matches.actions import turns
from bot.matches.model.errors import Stale
from bot.matches.model.facts import MatchFacts
from bot.matches.model.kinds import Ending
from bot.matches.model.match import ExtraWrite, Match
from bot.matches.model.progress import Progress
from bot.matches.model.scene import scene
from bot.matches.model.values import Person
from bot.runtime.refusal import Refusal
from bot.services import ServiceUser
from bot.store.database import Transaction
from rules_engine import lessons, parse, puzzles
from rules_engine.ai import Level

SOLVER_SECONDS = 10


def awaits_solver(match: Match, tried: Try) -> bool:
    """Return whether a puzzle is due to be judged: at the end of a turn, or of the hand's pairs."""
    if match.purpose not in PUZZLES or tried.grade:
        return False
    if not match.playing or match.seats[match.turn].computer:
        return True
    return match.rules.secret and match.revision > 0


class Exercises(ServiceUser):
    """Starts lessons and puzzles, judges each move in them, and plays the other side's replies."""

    async def try_in(self, match: MatchFacts) -> Try:
        tried = await store.try_in(self.db, match.id)
        if tried is None:
            raise Refusal("unknown_button")
        return tried

    async def under_way(self, user_id: int, purpose: str, game: str) -> tuple[Match, Try] | None:
        match = await private.latest(self.matches, user_id, [purpose], game)
        tried = await store.try_in(self.db, match.id) if match else None
        return (match, tried) if match and tried else None

    async def begin(self, person: Person, tried: Try, level: Level = Level.HARD) -> Match:
        start = Progress(parse(tried.position), memory=tried.memory)
        add_row = partial(store.add_try, tried)
        return await private.begin(self.matches, person, tried.game, tried.purpose, level, start, extra_write=add_row)

    async def resume_or_begin(self, person: Person, wanted: Try, level: Level = Level.HARD) -> Match:
        if found := await self.under_way(person.user_id, wanted.purpose, wanted.game):
            match, tried = found
            if tried.task == wanted.task and wanted.advice in ((), tried.advice):
                return match
        return await self.begin(person, wanted, level)

    async def lesson(self, person: Person, game: str, number: int | None) -> Match:
        """Resume or begin a try at a lesson's board. With no `number`, go on from where the person left off."""
        if number is None and (found := await self.under_way(person.user_id, LESSON, game)):
            return found[0]
        boards = lessons.LESSONS.get(game, ())
        if number is None and (last := await store.last_ended_lesson(self.db, person.user_id, game)):
            number = last.task + 1 if last.grade == Grade.RIGHT else last.task
            number = number if number < len(boards) else 0
        number = number or 0
        if number >= len(boards):
            raise Refusal("unknown_button")
        wanted = Try(game, LESSON, number, boards[number].position, memory=boards[number].memory)
        return await self.resume_or_begin(person, wanted, Level.EASY)

    async def another(self, person: Person, game: str, difficulty: int) -> Match:
        """Begin an extra puzzle that the person has never seen, as near to `difficulty` as any is."""
        seen = await store.seen_extra_checksums(self.db, person.user_id, game)
        unseen = (puzzle for puzzle in puzzles.extras(game) if checksum(puzzle.position) not in seen)
        puzzle = min(unseen, key=lambda puzzle: abs(puzzle.difficulty - difficulty), default=None)
        if puzzle is None:
            raise Refusal("no_more_puzzles")
        return await self.begin(person, Try.at(puzzle))

    async def status_of(self, user_id: int, tried: Try) -> TryStatus:
        now = self.clock.wall()
        record = await store.puzzle_record(self.db, user_id, tried)
        if tried.purpose == PUZZLE:
            record = record._replace(streak=await store.streak(self.db, user_id, day_of(now).toordinal()))
        return TryStatus(tried, record, now)

    async def streak_at_stake(self, user_id: int, tried: Try, now: float) -> int:
        """Return the streak that giving up would put at risk: 0 if this puzzle cannot extend it, or need not."""
        if tried.purpose != PUZZLE or not tried.still_counts(now):
            return 0
        record = await store.puzzle_record(self.db, user_id, tried)
        if record.result or tried.task in await store.solved_days(self.db, user_id):
            return 0
        return await store.streak(self.db, user_id, tried.task)

    async def respond(self, match: Match, tried: Try, now: float, solver: Person, guild_id: int) -> Match:
        """Judge the try so far, and play any reply. A solve is counted on the server where `solver` now is."""
        if tried.grade or not match.revision:
            return match
        if match.purpose == LESSON:
            return await self._respond_to_lesson(match, tried)
        if not awaits_solver(match, tried):
            return match
        moves = (await self.matches.full_history(match)).moves
        verdict = await self.delivery.worker.call(puzzles.judge, tried.puzzle, moves, seconds=SOLVER_SECONDS)
        if verdict != puzzles.Verdict.SOLVED:
            return await self._play_reply(match, tried, moves, verdict)

        async def note_solve(transaction: Transaction, match_id: str) -> None:
            result = PuzzleResult.SOLVED if tried.still_counts(now) else PuzzleResult.SOLVED_LATE
            await store.note_puzzle(transaction, match_id, tried, result)
            if tried.purpose == PUZZLE:
                await daily_store.note_solver(transaction, guild_id, solver, tried)

        return await self._save_verdict(match, [], Grade.RIGHT, note_solve)

    async def _respond_to_lesson(self, match: Match, tried: Try) -> Match:
        passed = lessons.passed(tried.lesson, (await self.matches.full_history(match)).moves)
        if passed is None:
            return match
        opponent_moves = match.playing and match.seats[match.turn].computer
        reply = lessons.punishment(match.state) if opponent_moves and not passed else []
        return await self._save_verdict(match, reply, Grade.RIGHT if passed else Grade.WRONG)

    async def _play_reply(self, match: Match, tried: Try, moves: Sequence[str], verdict: puzzles.Verdict) -> Match:
        """Play the reply to moves that have not solved the puzzle, or not yet."""
        if match.playing and match.seats[match.turn].is_person and match.rules.secret:
            has_pairs_left = any(move.startswith("pair") for move in match.state.moves())
            if has_pairs_left:  # To call it wrong now would give away more than the try has shown.
                return match
        reply = await self.delivery.worker.call(puzzles.reply, tried.puzzle, moves, seconds=SOLVER_SECONDS)
        if verdict == puzzles.Verdict.OPEN:
            return await self._save_verdict(match, reply, None)
        return await self._save_verdict(match, reply, Grade.WRONG, partial(store.note_puzzle, tried=tried, wrong=True))

    async def rewind_if_lost(self, person: Person, match: Match, tried: Try) -> Match | None:
        """Undo the turn of a try that can no longer succeed, or else begin another. Return None if it still can."""
        moves = (await self.matches.full_history(match)).moves
        if await self.can_be_solved(tried, moves):
            return None
        if scene(match, match.turn).undoable and match.seats[match.turn].is_person:
            return await self.matches.undo(match.id, person.user_id, match.revision)
        return await self.begin(person, tried)

    async def hint(self, match: Match, tried: Try) -> str:
        """Return a right move in the match's position, and note the hint in the person's record."""
        moves = (await self.matches.full_history(match)).moves
        move = await self.delivery.worker.call(puzzles.hint, tried.puzzle, moves, seconds=SOLVER_SECONDS)
        await store.note_puzzle(self.db, match.id, tried, hinted=True)
        return move

    async def solution(self, tried: Try) -> tuple[str, ...]:
        return tuple(await self.delivery.worker.call(puzzles.solution, tried.puzzle, seconds=SOLVER_SECONDS))

    async def can_be_solved(self, tried: Try, moves: Sequence[str]) -> bool:
        verdict = await self.delivery.worker.call(puzzles.judge, tried.puzzle, moves, seconds=SOLVER_SECONDS)
        return verdict == puzzles.Verdict.OPEN

    async def give_up(self, match: Match, tried: Try) -> Match:
        await store.note_puzzle(self.db, match.id, tried, PuzzleResult.GIVEN_UP)
        return await self.matches.close(match.id, Ending.STOPPED) if match.live else match

    async def _save_verdict(
        self, judged: Match, reply: Sequence[str], grade: Grade | None, extra_write: ExtraWrite | None = None
    ) -> Match:
        """Save the reply, the grade and whatever `extra_write` writes in one transaction."""

        async def write_grade(transaction: Transaction, match_id: str) -> None:
            await store.set_grade(transaction, match_id, str(grade))
            if extra_write:
                await extra_write(transaction, match_id)

        async with self.matches.changing(judged.id) as match:
            if match.revision != judged.revision or (await self.try_in(match)).grade:
                raise Stale(match)
            context = self.matches.context()
            if reply:
                turns.play_exactly(match, reply, context)
            if grade:
                match.save_with(write_grade)
            if grade and match.live:
                match.close(Ending.GRADED, context.now)
        return match
