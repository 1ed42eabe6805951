"""No hand leaks: a twin of each position, differing only in cards hidden from a viewer, shows that viewer the same."""

from random import Random

import pytest

from benchmarks.phone.games import ActionContext, screens
from bot.locales import LANGUAGES
from bot.matches import limits
from bot.matches.model.progress import Progress
from bot.matches.model.scene import scene
from bot.matches.model.values import Seat
from bot.runtime import background_worker
from bot.ui.games import GAME_UIS
from bot.ui.options import RenderOptions
from bot.ui.table import story, table
from rules_engine import IllegalMove, history, roll
from rules_engine.bits import members
from rules_engine.go_monster import cards, set_up
from rules_engine.go_monster.play import next_decision
from tests.club import buttons, text
from tests.diagrams import monster
from tests.ui.samples import make_match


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
        other = start._replace(hands=hands, pile=swapped(start.pile), wait=next_decision(hands[0]))
        draws = {f"draw:{cards.NAMES[x]}": f"draw:{cards.NAMES[y]}" for x, y in ((a, b), (b, a))}
        other_moves = [draws.get(move, move) for move in moves]
        try:
            if history(other, other_moves, viewer) == seen:
                start = other
                moves = other_moves
        except IllegalMove:
            continue
    return start, moves


def everything_drawn(start, moves, viewer, with_picture):
    """Every screen that `viewer` can reach without moving, the tips, and the Zoom picture."""
    progress = Progress(start, moves)
    progress.trim()
    seats = tuple(Seat(number + 1, f"Player {number}") for number in range(start.seats))
    known = scene(make_match("monster", seats, status="playing", progress=progress), viewer)
    options = RenderOptions(LANGUAGES["en"])
    drawn = [table.draw(known, options), known.memory, story.tips(known)]
    drawn += [screens(ActionContext(known, move), options) for move in known.view.moves()[:3]]
    picture = GAME_UIS["monster"].zoom(known, options)
    return [*drawn, picture, picture.draw(*picture.arguments) if with_picture else None]


@pytest.mark.sweep
@pytest.mark.parametrize("seats", [2, 3, 4])
def test_hidden_cards_change_no_screen_remembered_ask_or_picture(seats):
    rng = Random(seats)
    state = start = set_up(rng, seats)
    moves = []
    hands_differed = 0
    pairs_differed = 0
    asks_remembered = 0
    while not state.outcome:
        if not state.chances():
            viewer = rng.choice([None, *range(seats)])
            with_picture = len(moves) % 12 == 0
            drawn = everything_drawn(start, moves, viewer, with_picture)
            other_start, other_moves = twin(start, moves, viewer, rng)
            assert everything_drawn(other_start, other_moves, viewer, with_picture) == drawn
            other = Progress(other_start, other_moves).state
            hands_differed += other.hands != state.hands
            pairs_differed += other.wait != state.wait
            asks_remembered += "has\u00a0**" in drawn[0][0]
        moves.append(roll(state.chances(), rng) if state.chances() else rng.choice(state.moves()))
        state = state.play(moves[-1])
    assert hands_differed > 20
    assert pairs_differed > 0
    assert asks_remembered > 20


async def put(club, match_id, start, moves):
    """Rewrite the stored past, leaving the revision and all else as it is."""
    matches = club.bot.matches
    match = await matches.get(match_id)
    match.progress = Progress(start, moves)
    match.progress.trim()
    await matches.save(match, match.status, match.seats)
    async with club.bot.db.transaction() as transaction:
        await transaction.write("UPDATE matches SET start = ?", (str(start),))
        rows = [(move, revision) for revision, move in enumerate(moves, 1)]
        await transaction.write_many("UPDATE log SET entry = ? WHERE revision = ?", rows)


async def everything_shown(club, who, on_turn):
    """What the bot posts while `who` looks at all they can and makes every mistake, then their picture and export."""
    before = len(club.env.http_requests)
    table = await club.slash(who, "board")
    await club.tap(who, await club.tap(who, table, "More"), "History")
    await who.autocomplete(club.channel, "ask", "value", "")
    await club.slash(who, "games")
    await club.slash(who, "ask", value="banana")
    await club.slash(who, "ask", value="8", player=who)
    panel = await club.tap(who, table, "My hand")
    for button in buttons(panel, "look")[:1]:
        await club.tap(who, panel, custom_id=button["custom_id"])
    await club.tap(who, table, "Zoom")
    picture = club.private(who)[-1]
    zoomed = (club.file(picture), picture.attachments[0].description)
    await club.tap(who, await club.slash(who, "privacy"), "Export")
    exported = club.file(club.private(who)[-1])
    match = await club.match()
    mistakes = ["draw:Kr", "pair:2r,3r:a1"]
    if not on_turn:
        mistakes += ["ask:8:0", "pair:8r,8g:a7"]
    for move in mistakes:
        await club.forge(who, table, f"1:{match.id}:{match.revision}:play:{move}")
    sent = [request.json for request in club.env.http_requests[before:] if request.method == "POST"]
    return repr(sent).replace(str(table.id), "TABLE").encode(), zoomed, exported


@pytest.mark.sweep
@pytest.mark.parametrize("seats", [2, 4])
async def test_hidden_cards_change_nothing_that_a_viewer_is_sent(club, monkeypatch, seats):
    """The game is slow, so that no reminder is near.

    The simulator's timers also ring in real time. In a live game on a busy machine, the ping that is due after a minute
    would ring in the middle of a look, and either be posted in that look alone or time it out by moving the clock.
    """
    for name in ("BOARD_BY_SPECTATORS", "BOARD_BY_PLAYER"):
        monkeypatch.setattr(limits, name, getattr(limits, name)._replace(most=1000))
    monkeypatch.setattr(background_worker, "SLOW_JOBS", background_worker.SLOW_JOBS._replace(most=1000))
    await club.style("unicode")
    people = await club.monsters(seats, pace="slow")
    rng = Random(seats)
    differed = 0
    for viewer in [None, *range(seats), None]:
        match = await club.match()
        for _ in range(5):
            match, _ = await club.bot.matches.play(match.id, people[match.turn].id, match.state.moves()[:1], None)
        await club.bot.delivery.refresh(match)
        await club.env.settle()
        whole = await club.bot.matches.full_history(match)
        who = club.eve if viewer is None else people[viewer]
        shown = await everything_shown(club, who, viewer == match.turn)
        await put(club, match.id, *twin(whole.anchor, whole.moves, viewer, rng))
        other = (await club.match()).state
        assert await everything_shown(club, who, viewer == match.turn) == shown
        differed += other.hands != whole.state.hands
        await put(club, match.id, whole.anchor, whole.moves)
    assert differed >= 3


def shows_cards(message):
    """A card has its footprints wherever it is shown: in a line of text, or on a button."""
    return "\u2060•" in text(message) or any("•" in button["label"] for button in buttons(message))


async def test_a_hand_is_only_ever_in_a_message_that_its_owner_alone_can_see(club):
    people = await club.monsters(3)
    for _ in range(30):
        await club.tap_something()
        assert not any(shows_cards(message) for message in club.public())
    for person in people:
        assert len([message for message in club.private(person) if shows_cards(message)]) == 1
    assert not club.private(club.eve)


async def test_zoom_on_the_public_table_shows_each_person_their_own_hand_alone(club):
    first, second = await club.monsters(2, monster("2r/Ko"))
    alt_texts = []
    for who in (first, second, club.eve):
        await club.tap(who, club.table(), "Zoom")
        alt_texts.append(club.private(who)[-1].attachments[0].description)
    assert ["2 rex" in each for each in alt_texts] == [True, False, False]
    assert ["K octopus" in each for each in alt_texts] == [False, True, False]
