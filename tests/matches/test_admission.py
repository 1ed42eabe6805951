"""Every way into a game passes one gate, and every way out of one that counts is rated alike."""

from random import Random

import pytest

from bot.matches.results import farming, ratings
from tests.club import text, words
from tests.diagrams import lbf
from tests.features.events.evening import DAY, Evening


def moderator(club):
    club.people.append(club.mod)
    return club.mod


async def rating_changes(club, channel=None):
    return {seat.name: seat.rating_change for seat in (await club.match(channel)).seats}


async def test_a_moderator_who_ends_their_own_game_resigns_it(club):
    mod = moderator(club)
    await club.tap(mod, await club.slash(club.ann, "lbf start"), "Accept")
    await club.skip_turns(2)
    question = await club.slash(mod, "end")
    assert "ending it is resigning it" in text(question)
    assert (await club.match()).playing
    await club.tap(mod, question, "Yes, resign")
    assert await rating_changes(club) == {"Ann": 105, "Mod": -105}


async def test_a_moderator_may_stop_their_own_game_before_it_counts(club):
    await club.tap(club.mod, await club.slash(club.ann, "lbf start"), "Accept")
    assert "does not count" in text(await club.slash(club.mod, "end"))


async def test_a_moderator_who_has_left_a_game_cannot_stop_it_to_escape_last_place(club):
    club.people.insert(1, club.mod)
    await club.monsters(3)
    await club.skip_turns(2)
    await club.resign(club.mod)
    assert "Another moderator" in text(await club.slash(club.mod, "end"))
    assert (await club.match()).playing


@pytest.mark.slow
@pytest.mark.parametrize("throws_the_first", [False, True])
async def test_twenty_empty_games_leave_the_winner_under_1250(club, throws_the_first):
    for day in range(4):
        for game in range(5):
            await club.skip_to_and_fro(await club.fish(lbf("Sd1")), 6)
            await club.resign(club.ann if throws_the_first and day == game == 0 else club.bob)
        await club.env.advance_time(DAY + 1)
    [(mu, games)] = await club.bot.db.read("SELECT mu, games FROM ratings ORDER BY mu DESC LIMIT 1")
    assert games == 20
    assert 1150 < ratings.shown_rating(mu) < 1250


@pytest.mark.sweep
@pytest.mark.parametrize("chance", [0.5, 0.65, 0.8])
def test_two_friends_who_really_play_get_the_ratings_that_the_model_alone_would_give(chance):
    def rating_after(scores, share):
        one, other = ratings._MODEL.rating(), ratings._MODEL.rating()
        for played, score in enumerate(scores):
            weight = share(scores[:played])
            after = ratings._MODEL.rate([[one], [other]], ranks=[1.0 - score, score])
            for rating, [new] in zip((one, other), after, strict=True):
                rating.mu += weight * (new.mu - rating.mu)
                rating.sigma = new.sigma
        return ratings.shown_rating(one.mu)

    rng = Random(1)
    series = [[float(rng.random() < chance) for _ in range(60)] for _ in range(30)]
    gaps = [rating_after(scores, farming.share_after) - rating_after(scores, lambda _: 1) for scores in series]
    assert abs(sum(gaps) / len(gaps)) < 20


@pytest.mark.slow
async def test_a_loser_who_erases_and_comes_back_is_no_new_opponent(club):
    changes = []
    for _ in range(4):
        await club.skip_to_and_fro(await club.fish(lbf("Sd1")), 6)
        await club.resign(club.bob)
        changes.append((await rating_changes(club))["Ann"])
        await club.erase(club.bob)
        await club.env.advance_time(DAY)
    assert changes[-1] < changes[0] / 8


@pytest.mark.parametrize(("first", "second"), [("fast", "fast"), ("fast", "live"), ("live", "fast")])
async def test_a_challenge_cannot_be_accepted_beside_a_fast_game(club, first, second):
    other = club.guild.create_text_channel("other")
    challenge = await club.slash(club.ann, "lbf start", other, pace=second)
    await club.fish(pace=first)
    await club.tap(club.cy, challenge, "Accept")
    assert "Ann is in another fast or live game" in text(club.private(club.cy, other)[-1])
    await club.resign(club.bob)
    await club.tap(club.cy, challenge, "Accept")
    assert (await club.match(other)).playing


async def test_nor_can_a_rematch_or_a_fast_game_with_the_computer_begin(club):
    await club.fish(pace="fast")
    await club.resign(club.bob)
    table = club.table()
    await club.tap(club.ann, table, "Rematch")
    other, third = (club.guild.create_text_channel(name) for name in ("other", "third"))
    await club.tap(club.cy, await club.slash(club.ann, "lbf start", other), "Accept")
    await club.tap(club.bob, table, "Rematch")
    assert "another fast or live game" in text(club.private(club.bob)[-1])
    assert "another fast or live game" in text(
        await club.slash(club.ann, "lbf start", third, computer="easy", pace="fast")
    )


async def test_an_arena_pairs_nobody_who_is_in_a_live_game(club):
    thread = await club.pair()
    evening = Evening(club)
    await evening.start(count=4)
    assert await evening.pairs() == {frozenset({"Cy", "Dee"})}
    await club.resign(club.bob, thread)
    await evening.wait()
    assert frozenset({"Ann", "Bob"}) in await evening.pairs()


@pytest.mark.parametrize(("blocker", "left"), [("ann", ["Ann", "Cy"]), ("bob", ["Ann", "Cy"]), ("cy", ["Ann", "Bob"])])
async def test_a_block_inside_a_lobby_parts_the_two(club, blocker, left):
    table = await club.slash(club.ann, "monster start")
    for who in (club.bob, club.cy):
        await club.tap(who, table, "Join")
    reply = await club.block(getattr(club, blocker), club.ann if blocker == "bob" else club.bob)
    assert "an event may still pair you" in text(reply)
    await club.tap(club.ann, table, "Start")
    assert sorted(seat.name for seat in (await club.match()).seats) == left


async def test_a_block_after_the_first_tap_on_rematch_holds(club):
    await club.fish()
    await club.resign(club.bob)
    await club.tap(club.bob, club.table(), "Rematch")
    await club.block(club.ann, club.bob)
    await club.tap(club.ann, club.table(), "Rematch")
    assert (await club.match()).finished


async def test_a_blocked_persons_offer_does_not_ping(club):
    await club.fish()
    await club.block(club.ann, club.bob)
    await club.offer(club.bob, "Offer a draw")
    assert "offers a draw" in text(club.table())
    assert [ping for ping in club.pings() if "draw" in text(ping)] == []


async def test_a_blocked_persons_challenge_and_seek_are_not_listed_or_counted(club):
    panel = await club.slash(club.mod, "play")
    await club.slash(club.bob, "lbf start", opponent=club.ann)
    await club.find(club.bob, panel)
    await club.block(club.ann, club.bob)
    assert "no game in progress" in text(await club.slash(club.ann, "games"))
    assert "Bob" not in words(await club.tap(club.ann, panel, "Find a Little Big Fish game"))
    assert "Bob" in words(await club.tap(club.cy, panel, "Find a Little Big Fish game"))
