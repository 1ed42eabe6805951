"""Nobody loses a game or a rating to an old yes, a game that was not played, or a pest."""

import pytest

from bot.runtime.time import DAY, HOUR, MINUTE
from bot.store import people, records
from tests import simulator
from tests.club import buttons, labels, text, words
from tests.diagrams import lbf

pytestmark = pytest.mark.usefixtures("both_speeds")


async def finished_game(club, **options):
    await club.fish(**options)
    await club.resign(club.bob)
    return club.table()


async def turn(club, who, move):
    await club.slash(who, "lbf move", move=move)


async def rated_games(club):
    return (await club.bot.db.read("SELECT total(games) FROM ratings"))[0][0]


# An old yes


@pytest.mark.sweep
@pytest.mark.parametrize(("pace", "seconds"), [("live", 10 * MINUTE), ("slow", 3 * DAY)])
async def test_a_wish_for_a_rematch_lapses_with_one_turns_time(club, pace, seconds):
    table = await finished_game(club, pace=pace)
    await club.tap(club.ann, table, "Rematch")
    await club.env.advance_time(seconds - 1)
    assert "waiting for Bob" in text(table)
    await club.env.advance_time(2)
    assert "waiting for" not in text(table)
    await club.tap(club.bob, table, "Rematch")
    assert (await club.match()).finished
    assert "waiting for Ann" in text(table)
    await club.tap(club.ann, table, "Rematch")
    assert (await club.match()).playing


@pytest.mark.slow
async def test_a_wish_lapses_even_if_no_timer_rang(club):
    table = await finished_game(club)
    await club.tap(club.ann, table, "Rematch")
    await club.bot.db.write("UPDATE matches SET wake_at = NULL")
    await club.env.advance_time(30 * DAY)
    await club.tap(club.bob, table, "Rematch")
    assert (await club.match()).finished


async def test_a_wish_is_withdrawn_by_its_maker_alone(club):
    table = await finished_game(club)
    await club.tap(club.ann, table, "Rematch")
    assert "nothing to withdraw" in text(await club.tap(club.bob, table, "Withdraw"))
    assert "not playing" in text(await club.tap(club.eve, table, "Withdraw"))
    await club.tap(club.ann, table, "Withdraw")
    await club.tap(club.bob, table, "Rematch")
    assert (await club.match()).finished


async def test_a_rematch_neither_waits_for_a_leaver_nor_seats_them(club):
    await club.monsters(3)
    await club.resign(club.cy)
    await club.resign(club.bob)
    table = club.table()
    await club.tap(club.ann, table, "Rematch")
    assert "waiting for Bob." in text(table)
    await club.tap(club.bob, table, "Rematch")
    assert (await club.match()).playing
    assert {person.name for person in await club.seated()} == {"Ann", "Bob"}


async def test_a_yes_to_leaving_a_challenge_does_not_resign_the_game_that_it_became(club):
    table = await club.slash(club.ann, "lbf start")
    question = await club.slash(club.ann, "resign")
    await club.tap(club.bob, table, "Accept")
    await club.tap(club.ann, question, "Yes, leave")
    assert (await club.match()).playing
    assert "I have done nothing yet" in text(question)
    await club.tap(club.ann, question, "Yes, resign")
    assert (await club.match()).finished


async def test_a_yes_given_while_the_game_did_not_count_is_asked_again_once_it_does(club):
    await club.fish()
    question = await club.slash(club.ann, "resign")
    assert "too early for it to count" in text(question)
    await club.skip_turns(2)
    await club.tap(club.ann, question, "Yes, resign")
    assert (await club.match()).playing
    assert "counts as a loss" in text(question)


async def test_a_yes_to_a_stand_in_does_not_end_the_game(club):
    await club.monsters(3)
    question = await club.slash(club.ann, "resign")
    await club.resign(club.cy)
    await club.tap(club.ann, question, "Yes, resign")
    assert (await club.match()).playing


async def test_a_yes_does_not_carry_over_to_the_next_match(club):
    await club.fish()
    question = await club.slash(club.ann, "resign")
    await club.resign(club.bob)
    await club.fish()
    assert "is over" in text(await club.tap(club.ann, question, "Yes, resign"))
    assert (await club.match()).playing


async def test_a_yes_to_erasing_does_not_resign_a_game_begun_since(club):
    question = await club.tap(club.ann, await club.slash(club.ann, "privacy"), "Erase")
    await club.fish()
    await club.tap(club.ann, question, "Yes, erase everything")
    assert (await club.match()).playing
    assert "1 game in progress" in text(question)


async def test_remove_tapped_twice_removes_one_computer(club):
    table = await club.slash(club.ann, "monster start")
    for _ in range(2):
        await club.tap(club.ann, table, "Add computer")
    remove = next(button["custom_id"] for button in buttons(table) if button["label"] == "Remove Computer 1")
    for _ in range(2):
        await club.forge(club.ann, table, remove)
    assert len((await club.match()).seats) == 2


async def test_add_computer_tapped_twice_adds_one(club):
    table = await club.slash(club.ann, "monster start")
    [add] = buttons(table, "add_computer")
    for _ in range(2):
        await club.forge(club.ann, table, add["custom_id"])
    assert len((await club.match()).seats) == 2


async def test_start_holds_only_for_the_players_that_it_showed(club):
    table = await club.slash(club.ann, "monster start")
    await club.tap(club.bob, table, "Join")
    [start] = buttons(table, "start")
    await club.tap(club.bob, table, "Leave")
    await club.tap(club.eve, table, "Join")
    await club.forge(club.ann, table, start["custom_id"])
    assert not (await club.match()).playing


async def test_a_yes_to_one_offer_does_not_accept_the_next(club):
    first, second = await club.fish(lbf("Sd1"))
    await club.offer(first, "Offer a draw")
    [accept] = buttons(club.table(), "agree")
    await club.tap(first, club.table(), "Decline")
    await turn(club, first, "d1 f1 d1")
    await club.offer(first, "Offer a draw")
    await club.forge(second, club.table(), accept["custom_id"])
    assert (await club.match()).playing


# Takebacks


async def test_in_the_middle_of_a_turn_there_is_only_undo(club):
    first, second = await club.fish(lbf("Sd1"))
    await turn(club, first, "d1 f1 d1")
    await turn(club, second, "f6 d6 f6")
    old_menu = await club.tap(first, club.table(), "More")
    await turn(club, first, "d1 f1")
    match = await club.match()
    assert "moved on" in text(await club.tap(first, old_menu, "Take back my turn"))
    assert "**Undo**" in text(await club.forge(first, old_menu, f"1:{match.id}:{match.revision}:offer:takeback"))
    assert "Take back my turn" not in labels(await club.tap(first, club.table(), "More"))
    assert (await club.match()).proposal.offer is None


@pytest.mark.sweep(every=3)
@pytest.mark.parametrize(
    ("reply", "said"),
    [(None, "their last turn."), ("f6 d6", "and what {} has played since."), ("f6 d6 f6", "and {}'s turn after it.")],
)
async def test_a_request_says_exactly_what_is_then_taken_back(club, reply, said):
    first, second = await club.fish(lbf("Sd1"))
    await turn(club, first, "d1 f1 d1")
    await turn(club, second, "f6 d6 f6")
    before = (await club.match()).state
    await turn(club, first, "d1 f1")
    await turn(club, first, "f1 d1")
    if reply:
        await turn(club, second, reply)
    await club.offer(first, "Take back my turn")
    assert said.format(second.name) in text(club.table())
    await club.tap(second, club.table(), "Accept")
    assert (await club.match()).state == before


@pytest.mark.parametrize("offer", ["Take back my turn", "Offer a draw"])
async def test_an_offer_that_lapses_says_so(club, offer):
    first, second = await club.fish(lbf("Sd1"))
    await turn(club, first, "d1 f1 d1")
    await club.offer(first, offer)
    await turn(club, second, "f6 d6")
    assert f"{first.name}'s offer has lapsed" in text(club.table())
    assert "Accept" not in labels(club.table())
    assert not any("offers" in ping.content or "take back" in ping.content for ping in club.pings())


# A game that was not played


@pytest.mark.sweep(every=4)
@pytest.mark.parametrize("turns", [0, 1, 2])
@pytest.mark.parametrize("start", ["fish", "monsters"])
async def test_a_game_counts_once_each_person_has_had_two_turns(club, start, turns):
    await getattr(club, start)()
    if start == "fish":
        for _ in range(2):
            await club.tap_something()
    await club.skip_turns(turns)
    await club.resign(club.bob)
    stats = text(await club.slash(club.ann, "stats"))
    if turns == 2:
        assert await rated_games(club) == 2
        assert "1 win" in stats
        assert "does not count" not in text(club.table())
    else:
        assert await rated_games(club) == 0
        assert "No game has counted" in stats
        assert "had not yet played two turns" in text(club.table())


async def test_one_persons_two_turns_are_not_enough(club):
    first, second = await club.fish(lbf("Sd1"))
    await turn(club, first, "d1 f1 d1")
    await turn(club, second, "f6 d6 f6")
    await turn(club, first, "d1 f1 d1")
    await turn(club, second, "f6 d6")
    await club.resign(first)
    assert await rated_games(club) == 0
    assert f"does not count: {second.name} had not" in text(club.table())


async def test_being_away_on_the_first_turn_costs_nothing(club):
    first, second = await club.fish(lbf("Sd1"))
    await club.env.advance_time(10 * MINUTE + 1)
    await club.tap(second, club.table(), "Claim")
    assert "does not count" in text(club.table())
    assert "No game has counted" in text(await club.slash(first, "stats"))


@pytest.mark.sweep
async def test_two_who_play_on_after_an_early_leaver_are_rated_between_themselves(club):
    await club.monsters(3)
    await club.resign(club.cy)
    await club.skip_turns(2)
    await club.resign(club.bob)
    assert "rating 1105" in words(club.table())
    assert "rating 895" in words(club.table())
    assert "does not count for Cy" in text(club.table())
    assert "No game has counted" in text(await club.slash(club.cy, "stats"))


# The leaderboard


async def rate(club, person, mu, games=5, days_ago=0):
    async with club.bot.db.transaction() as transaction:
        await people.remember(transaction, club.guild.id, [(person.id, person.name)])
        player = (await records.seated(transaction, club.guild.id, "lbf", person.id))["player"]
        rating = records.NewRating(player, "lbf", club.guild.id, mu, sigma=5)
        await records.rate(transaction, [rating] * games, club.env.now().timestamp() - days_ago * DAY)


def ranks(board):
    return [line.partition(" · ")[0] for line in text(board).splitlines()[1:]]


async def test_ties_share_a_rank_and_provisional_players_come_after(club):
    await rate(club, club.ann, 40, games=1)
    await rate(club, club.bob, 25.001)
    await rate(club, club.cy, 25)
    await rate(club, club.dee, 20)
    assert ranks(await club.slash(club.eve, "leaderboard")) == ["`1` Bob", "`1` Cy", "`3` Dee", "`4` Ann"]


async def test_ninety_days_away_hide_a_row_until_the_next_game(club):
    await rate(club, club.ann, 40, days_ago=91)
    await rate(club, club.cy, 30, days_ago=89)
    assert ranks(await club.slash(club.eve, "leaderboard")) == ["`1` Cy"]
    await club.fish()
    await club.skip_turns(2)
    await club.resign(club.bob)
    assert ranks(await club.slash(club.eve, "leaderboard")) == ["`1` Ann", "`2` Cy", "`3` Bob"]


async def test_a_tie_goes_on_over_a_page_and_a_page_that_has_emptied_gives_the_last(club):
    await rate(club, club.ann, 40)
    for number in range(11):
        await rate(club, club.member(f"p{number}"), 25, days_ago=89)
    board = await club.slash(club.eve, "leaderboard")
    [next_page] = [button["custom_id"] for button in buttons(board) if button["label"] == "Next"]
    assert len(ranks(board)) == 10
    assert ranks(await club.tap(club.eve, board, "Next")) == ["`2` p9", "`2` p10"]
    await club.env.advance_time(2 * DAY)
    assert ranks(await club.forge(club.eve, board, next_page)) == ["`1` Ann"]
    assert "Nobody has finished a rated Go Monster! game" in text(await club.tap(club.eve, board, "Go Monster!"))


# Pests


def times_pinged(club, person):
    posts = [request.json for request in club.env.http_requests if request.method == "POST" and request.json]
    return len([post for post in posts if str(person.id) in str(post.get("data", post).get("allowed_mentions"))])


async def test_each_player_has_one_offer_a_turn(club):
    first, second = await club.fish(lbf("Sd1"))
    before = times_pinged(club, second)
    await club.offer(first, "Offer a draw")
    await club.tap(first, club.table(), "Decline")
    await turn(club, first, "d1 f1")
    await club.tap(first, club.table(), "Undo")
    assert "already made an offer" in text(await club.offer(first, "Offer a draw"))
    assert times_pinged(club, second) == before + 1
    await turn(club, first, "d1 f1 d1")
    assert "on the table" in text(await club.offer(first, "Take back my turn"))
    await club.tap(second, club.table(), "Decline")
    assert "already made an offer" in text(await club.offer(first, "Offer a draw"))


@pytest.mark.sweep
@pytest.mark.parametrize("how", ["Decline", "/resign"])
async def test_after_a_decline_that_challenger_cannot_ping_for_an_hour_anywhere(club, how):
    table = await club.slash(club.ann, "lbf start", opponent=club.bob)
    if how == "Decline":
        await club.tap(club.bob, table, "Decline")
    else:
        await club.tap(club.bob, await club.slash(club.bob, "resign"), "Yes, leave")
    await club.restart()
    await club.env.advance_time(HOUR - MINUTE)
    await club.slash(club.ann, "monster start", club.guild.create_text_channel("other"), opponent=club.bob)
    await club.slash(club.ann, "lbf start", opponent=club.bob)
    assert times_pinged(club, club.bob) == 1
    assert "have not pinged them" in text(club.private(club.ann)[-1])
    await club.slash(club.cy, "lbf start", club.guild.create_text_channel("cys"), opponent=club.bob)
    assert times_pinged(club, club.bob) == 2
    await club.env.advance_time(2 * MINUTE)
    await club.slash(club.ann, "lbf start", club.guild.create_text_channel("later"), opponent=club.bob)
    assert times_pinged(club, club.bob) == 3


async def test_cancelling_and_challenging_again_soon_stops_pinging(club):
    for _ in range(6):
        await club.tap(club.ann, await club.slash(club.ann, "lbf start", opponent=club.bob), "Cancel")
    assert times_pinged(club, club.bob) == 3


async def test_spectators_post_the_table_once_a_minute_and_otherwise_get_a_link(club):
    await club.fish()
    assert not (await club.slash(club.eve, "board")).ephemeral
    for spectator in (club.eve, club.dee):
        reply = await club.slash(spectator, "board")
        assert reply.ephemeral
        assert str(club.table().id) in text(reply)
    assert not (await club.slash(club.ann, "board")).ephemeral
    await club.env.advance_time(MINUTE)
    assert not (await club.slash(club.dee, "board")).ephemeral


@pytest.mark.parametrize("permission", ["create_public_threads", "send_messages_in_threads"])
async def test_the_bot_opens_no_thread_for_someone_who_could_not(club, permission):
    await club.slash(club.ann, "lbf start")
    offer = await club.slash(club.eve, "lbf start")
    await simulator.deny(club.env, club.channel, club.eve, **{permission: False})
    assert "You need" in text(await club.tap(club.eve, offer, "Open a new thread"))
    assert "Open a new thread" not in labels(await club.slash(club.eve, "monster start"))
    assert club.channel.threads == []


async def test_the_bot_posts_nothing_for_someone_who_may_not_write(club):
    table = await finished_game(club)
    await club.tap(club.bob, table, "Rematch")
    await simulator.deny(club.env, club.channel, club.ann, send_messages=False)
    assert "You need **Send Messages**" in text(await club.tap(club.ann, table, "Rematch"))
    assert "You need **Send Messages**" in text(await club.slash(club.ann, "lbf start"))
    await club.slash(club.bob, "lbf start")
    assert (await club.slash(club.ann, "board")).ephemeral


@pytest.mark.parametrize("command", ["lbf start", "monster start"])
async def test_someone_who_cannot_see_the_channel_cannot_be_challenged(club, command):
    await simulator.deny(club.env, club.channel, club.bob, view_channel=False)
    reply = await club.slash(club.ann, command, opponent=club.bob)
    assert reply.ephemeral
    assert "can't see this channel" in text(reply)
    assert await club.bot.db.read("SELECT * FROM matches") == []
