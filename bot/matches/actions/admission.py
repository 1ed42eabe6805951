"""The checks on who may enter a game. They run in the transaction that seats people, so nothing can race them."""

from collections.abc import Sequence

from bot.matches import limits
from bot.matches.actions import moderation
from bot.matches.model.kinds import Pace
from bot.matches.model.match import Match
from bot.matches.model.scene import Player, public
from bot.matches.model.values import Seat
from bot.runtime.refusal import Refusal
from bot.store import matches as store, moderation as moderation_store
from bot.store.database import Transaction


async def require_admitted(transaction: Transaction, match: Match, before: Sequence[Seat]) -> None:
    """Raise a Refusal if the match may not have these people. `before` are the seats that it was read with.

    An event pairs people whatever their blocks and their other games, and checks for barred members itself.
    """
    if not match.terms.organised:
        await _require_room(transaction, match, before)
    if match.change.began:
        await _require_one_fast_clock(transaction, match)
        if not match.terms.organised and not match.is_private:
            await _require_no_block_or_bar(transaction, match)


async def _require_room(transaction: Transaction, match: Match, before: Sequence[Seat]) -> None:
    seated_before = {seat.user_id for seat in before if not seat.invited}
    for number, seat in enumerate(match.seats):
        if not seat.user_id or seat.invited or seat.user_id in seated_before:
            continue
        if await store.count_of_person(transaction, seat.user_id) > limits.MATCHES_PER_PERSON:
            raise Refusal("no_room_for", player=Player(public(match), number), most=limits.MATCHES_PER_PERSON)


async def _require_one_fast_clock(transaction: Transaction, match: Match) -> None:
    """Refuse to give anyone a fast game at the same time as another fast or live one."""
    if not match.clock.is_quick or match.is_untimed:
        return
    only_fast = match.clock.pace != Pace.FAST
    if taken := await store.in_quick_games(transaction, match.user_ids, but_for=match.id, only_fast=only_fast):
        raise Refusal("in_a_quick_game", player=Player(public(match), match.require_seat(min(taken))))


async def _require_no_block_or_bar(transaction: Transaction, match: Match) -> None:
    for user_id in match.user_ids:
        is_barred = await moderation_store.is_barred(transaction, match.place.guild_id, user_id)
        if is_barred or await moderation.is_blocked_either_way(transaction, user_id, match.user_ids):
            raise Refusal("cannot_begin")
