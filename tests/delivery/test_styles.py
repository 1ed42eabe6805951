"""Sprites, styles, languages and the rule pages."""

import pytest

from bot.gateway.emoji import name_of
from bot.runtime.time import HOUR
from bot.ui import sprites
from tests.club import Club, labels, simulation, text
from tests.schemas import CUSTOM_EMOJI


def is_upload(request):
    return request.method == "POST" and "emojis" in request.path


def emoji_changes(club, since=0):
    return [request.method for request in club.env.http_requests[since:] if "emojis" in request.path][1:]


@pytest.mark.parametrize("sprites_uploaded", [False])
async def test_sprites_are_uploaded_once_plain_ones_first_and_a_changed_one_replaces_only_itself(club, monkeypatch):
    images = sprites.images()
    assert len({name_of(image) for image in images.values()}) == len(images)
    assert emoji_changes(club) == ["POST"] * len(images)
    uploaded = [request.json["name"] for request in club.env.http_requests if is_upload(request)]
    plain = {name_of(images[name]) for name in sprites.plain_names()}
    assert set(uploaded[: len(plain)]) == plain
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
    assert str(theirs) in there
    assert len(there) == len(images) + 1
    assert set() < set(CUSTOM_EMOJI.findall(text(club.table()))) <= there


async def lose_sprite(club, sprite):
    """The sprite is gone from Discord, and its next upload fails."""
    name = name_of(sprites.images()[sprite])
    await next(emoji for emoji in await club.bot.fetch_application_emojis() if emoji.name == name).delete()
    club.env.inject_error("POST", "/applications/*/emojis", status=400, code=30008)
    await club.restart()


async def test_boards_are_unicode_until_every_plain_sprite_is_there(club):
    await lose_sprite(club, "xx")
    await club.fish()
    assert "⚓" in text(club.table())
    assert not CUSTOM_EMOJI.search(text(club.table()))
    await club.env.advance_time(HOUR + 1)
    await club.tap_something()
    assert "⚓" not in text(club.table())
    assert len(CUSTOM_EMOJI.findall(text(club.table()))) > 49


async def test_boards_have_sprites_while_a_marked_one_is_missing(club):
    await lose_sprite(club, list(sprites.images())[-1])
    await club.fish()
    assert len(CUSTOM_EMOJI.findall(text(club.table()))) > 49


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
    assert "Monsters: rex a9" in text(await club.slash(club.ann, "hand"))


async def test_private_replies_follow_the_user_and_the_table_does_not(club, locales):
    await club.monsters()
    locales[club.ann.id] = "fr"
    assert "My hand" in labels(club.table())
    assert "pioche" in text(await club.tap(club.ann, club.table(), "My hand"))
    assert "pas une valeur" in text(await club.slash(club.ann, "ask", value="banane"))
    assert "Plus" in labels(await club.slash(club.ann.user, "lbf start"))
    paris = club.env.create_guild("Paris", preferred_locale="fr")
    salon = paris.create_text_channel("jeux")
    visitor = paris.add_member(club.bob.user)
    await club.env.settle()
    assert "Accepter" in labels(await club.slash(visitor, "lbf start", salon))


@pytest.mark.parametrize(("start", "style"), [("fish", "text"), ("monsters", "sprites")])
async def test_a_game_is_played_and_ended_in_french(club, locales, start, style):
    await getattr(club, start)()
    locales.update(dict.fromkeys([club.ann.id, club.bob.id], "fr"))
    await club.style(style, "fr")
    await club.play_turns(2)
    assert "Plus" in labels(club.table())
    await club.tap(club.ann, await club.slash(club.ann, "resign"), "Oui, j’abandonne")
    assert "Revanche" in labels(club.table())


async def test_commands_keep_their_names_and_are_described_in_every_language(club):
    [synced] = [request.json for request in club.env.http_requests if request.method == "PUT"]
    names = "ask board end games hand help lbf leaderboard monster privacy replay resign settings stats"
    assert {command["name"] for command in synced} >= set(names.split())

    def check(part):
        assert not part.get("name_localizations")
        translated = part["description_localizations"]
        assert sorted(translated) == ["de", "es-419", "es-ES", "fr", "pt-BR"]
        assert all(0 < len(each) <= 100 and each != part["description"] for each in translated.values())
        for option in part.get("options", ()):
            check(option)

    for command in synced:
        if command.get("type", 1) == 1:  # An entry of the Apps menu has no description.
            check(command)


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
                await club.play_turns(1)
                await club.resign(club.ann)
                assert (await club.match()).status == "finished"
