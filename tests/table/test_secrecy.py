"""No hand leaks: a twin of each position, differing only in cards hidden from a viewer, shows that viewer the same."""

from random import Random

import pytest

from bot.matches.progress import Progress
from rules_engine import IllegalMove, history
from rules_engine.bits import members
from rules_engine.go_monster import cards
from rules_engine.go_monster.play import due
from tests.club import buttons, text


def twin(start, moves, viewer, rng):
    """Another past that looks the same to `viewer`: some cards that they never saw have changed places."""
    end = Progress(start, moves).state
    seen = history(start, moves, viewer)
    hidden = members(end.pile | sum(hand for seat, hand in enumerate(end.hands) if seat != viewer))
    for _ in range(25 if len(hidden) > 1 else 0):
        a, b = rng.sample(hidden, 2)

        def swapped(held, both=1 << a | 1 << b):
            return held ^ both if (held & both).bit_count() == 1 else held

        hands = tuple(map(swapped, start.hands))
        other = start._replace(hands=hands, pile=swapped(start.pile), wait=due(hands[0]))
        draws = {f"draw:{cards.NAMES[x]}": f"draw:{cards.NAMES[y]}" for x, y in ((a, b), (b, a))}
        other_moves = [draws.get(move, move) for move in moves]
        try:
            if history(other, other_moves, viewer) == seen:
                start, moves = other, other_moves
        except IllegalMove:
            continue
    return start, moves


async def put(club, match_id, start, moves):
    """Rewrite the stored past, leaving the revision and all else as it is."""
    matches = club.bot.matches
    match = await matches.get(match_id)
    match.progress = Progress(start, moves)
    match.progress.trim()
    await matches.save(match, match.status, match.seats)
    async with club.bot.db.transaction() as transaction:
        await transaction.execute("UPDATE matches SET start = ?", (str(start),))
        rows = [(move, revision) for revision, move in enumerate(moves, 1)]
        await transaction.executemany("UPDATE log SET entry = ? WHERE revision = ?", rows)


async def everything_shown(club, who, on_turn):
    """Every request that the bot makes while `who` looks at all they can, and makes every mistake."""
    before = len(club.env.http_requests)
    table = await club.slash(who, "board")
    await club.tap(who, await club.tap(who, table, "More"), "History")
    await who.autocomplete(club.channel, "ask", "value", "")
    await club.slash(who, "games")
    await club.slash(who, "ask", value="banana")
    await club.slash(who, "ask", value="8", player=who)
    await club.tap(who, await club.slash(who, "privacy"), "Export")
    exported = club.file(club.private(who)[-1])
    panel = await club.tap(who, table, "My hand")
    for button in buttons(panel, "look")[:1]:
        await club.tap(who, panel, custom_id=button["custom_id"])
    match = await club.match()
    for move in ["draw:Kr", "pair:2r,3r:a1", *["ask:8:0", "pair:8r,8g:a7"] * (not on_turn)]:
        await club.forge(who, table, f"1:{match.id}:{match.revision}:play:{move}")
    sent = [request.json for request in club.env.http_requests[before:] if request.method == "POST"]
    return repr(sent).replace(str(table.id), "TABLE").encode(), exported


@pytest.mark.parametrize("seats", [2, 3, 4])
async def test_hidden_cards_change_nothing_that_a_viewer_is_sent(club, seats):
    await club.style("unicode")
    people, rng = await club.monsters(seats), Random(seats)
    differed = pairs_differed = 0
    while (match := await club.match()).live:
        whole = await club.bot.matches.whole(match)
        viewer = rng.choice([None, *range(seats)])
        who = club.eve if viewer is None else people[viewer]
        shown = await everything_shown(club, who, viewer == match.turn)
        await put(club, match.id, *twin(whole.anchor, whole.moves, viewer, rng))
        other = (await club.match()).progress.state
        assert await everything_shown(club, who, viewer == match.turn) == shown
        differed += other.hands != whole.state.hands
        pairs_differed += other.wait != whole.state.wait
        await put(club, match.id, whole.anchor, whole.moves)
        await club.slash(people[match.turn], "hand")
        await club.tap_something()
    assert differed > 20
    assert pairs_differed > 0


async def test_a_hand_is_only_ever_in_a_message_that_its_owner_alone_can_see(club):
    people = await club.monsters(3)
    for _ in range(30):
        await club.tap_something()
        assert not any("Your hand" in text(message) for message in club.public())
    assert all(sum("Your hand" in text(message) for message in club.private(person)) == 1 for person in people)
    assert not club.private(club.eve)
