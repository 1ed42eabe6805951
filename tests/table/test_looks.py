"""Sprites, styles, languages and the rule pages."""

import pytest

from bot.display.emoji import name_of
from bot.matches.clock import HOUR
from bot.ui import sprites
from tests.club import Club, labels, simulation, text
from tests.schemas import CUSTOM_EMOJI


def emoji_changes(club, since=0):
    return [request.method for request in club.env.http_requests[since:] if "emojis" in request.path][1:]


async def test_sprites_are_uploaded_once_and_a_changed_one_replaces_only_itself(club, monkeypatch):
    images = sprites.images()
    assert len({name_of(image) for image in images.values()}) == len(images)
    assert emoji_changes(club) == ["POST"] * len(images)
    theirs = await club.bot.create_application_emoji(name="abcd", image=images["xx"])
    await club.fish()
    since = len(club.env.http_requests)
    await club.restart()
    assert emoji_changes(club, since) == []
    monkeypatch.setattr(sprites, "images", lambda: images | {"xx": images["xx"] + b"changed"})
    since = len(club.env.http_requests)
    await club.restart()
    assert emoji_changes(club, since) == ["POST", "DELETE"]
    there = {str(emoji) for emoji in await club.bot.fetch_application_emojis()}
    assert (str(theirs) in there, len(there)) == (True, len(images) + 1)
    assert set() < set(CUSTOM_EMOJI.findall(text(club.table()))) <= there


async def test_boards_are_unicode_until_every_sprite_is_there(club):
    await (await club.bot.fetch_application_emojis())[-1].delete()
    club.env.inject_error("POST", "/applications/*/emojis", status=400, code=30008)
    await club.restart()
    await club.fish()
    assert ("⚓" in text(club.table()), CUSTOM_EMOJI.search(text(club.table()))) == (True, None)
    await club.env.advance_time(HOUR + 1)
    await club.tap_something()
    assert ("⚓" in text(club.table()), len(CUSTOM_EMOJI.findall(text(club.table()))) > 49) == (False, True)


async def test_settings_restyle_the_table_and_last(club):
    await club.monsters()
    settings = await club.slash(club.mod, "settings")
    await club.tap(club.mod, settings, "Unicode")
    assert "🇦\u200b🇧" in text(club.table())
    await club.tap(club.mod, settings, "Text")
    await club.tap(club.mod, settings, "Français")
    await club.restart()
    table = text(await club.slash(club.ann, "board"))
    assert "```\n9 R . . . X . . . G" in table
    assert "rex a9, gorille i9" in table
    assert "Your hand: " in text(await club.slash(club.ann, "hand"))


async def test_private_replies_follow_the_user_and_the_table_follows_the_server(club, locales):
    locales[club.ann.id] = "fr"
    await club.monsters()
    assert "My hand" in labels(club.table())
    assert "Ta main" in text(await club.tap(club.ann, club.table(), "My hand"))
    assert "pas une valeur" in text(await club.slash(club.ann, "ask", value="banane"))
    assert "Comment jouer" in labels(await club.slash(club.ann.user, "lbf start"))
    paris = club.env.create_guild("Paris", preferred_locale="fr")
    salon, visitor = paris.create_text_channel("jeux"), paris.add_member(club.bob.user)
    await club.env.settle()
    assert "Accepter" in labels(await club.slash(visitor, "lbf start", salon))


@pytest.mark.parametrize(("start", "style"), [("fish", "text"), ("monsters", "sprites")])
async def test_whole_games_in_french(club, locales, start, style):
    locales.update(dict.fromkeys([club.ann.id, club.bob.id], "fr"))
    await getattr(club, start)()
    await club.style(style, "fr")
    await club.play_out()
    assert "Revanche" in labels(club.table())


async def test_commands_keep_their_names_and_are_described_in_french(club):
    [synced] = [request.json for request in club.env.http_requests if request.method == "PUT"]
    names = "ask board end games hand help lbf leaderboard monster privacy replay resign settings stats"
    assert sorted(command["name"] for command in synced) == names.split()

    def check(part):
        assert not part.get("name_localizations")
        assert list(part["description_localizations"]) == ["fr"]
        assert 0 < len(part["description_localizations"]["fr"]) <= 100
        for option in part.get("options", ()):
            check(option)

    for command in synced:
        check(command)


@pytest.mark.parametrize(("game", "name"), [("lbf", "Little Big Fish"), ("monster", "Go Monster!")])
async def test_the_rules_lead_to_the_easy_computer_here_or_in_a_thread(club, game, name):
    async def read_and_play(who, page):
        assert page.ephemeral
        while "Next" in labels(page):
            await club.tap(who, page, "Next")
        await club.tap(who, page, "Play the easy computer")
        if "Play the easy computer" in labels(page):
            assert "has been used" in text(await club.tap(who, page, "Play the easy computer"))

    await read_and_play(club.ann, await club.tap(club.ann, await club.slash(club.ann, "help"), f"Learn {name}"))
    assert "**Computer** (easy)" in text(club.table())
    await read_and_play(club.bob, await club.tap(club.bob, club.table(), "How to play"))
    await read_and_play(club.cy, await club.slash(club.cy, f"{game} rules"))
    assert ["**Computer** (easy)" in text(club.table(thread)) for thread in club.channel.threads] == [True, True]


async def test_games_on_two_shards(bot_settings, locales, no_errors_logged):
    async with simulation(bot_settings, shards=2) as env:
        with env.time_context():
            clubs = [Club(env, bot_settings, shard) for shard in (0, 1)]
            await env.settle()
            for club in clubs:
                await club.fish()
            await env.bot.on_shard_disconnect(1)
            await env.advance_time(601)
            assert ["Claim" in labels(club.table()) for club in clubs] == [True, False]
            for club in clubs:
                assert (await club.play_out()).status == "finished"
