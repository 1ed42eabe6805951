"""The two ways to install the app, the portal's settings, and the gateway's last words."""

import pytest
from discord import AppCommandType, Interaction, User, app_commands

from bot.gateway.access import INVITE
from tests.loopback import Process
from tests.loopback.errors import Refused
from tests.process.portal import SERVERS, USERS, command, defaults, set_portal

SYNC = "PUT applications/*/commands"
BOTH = {SERVERS: defaults("bot"), USERS: defaults()}
HOW = "tick User Install"


async def start_once(discord, folder, **options):
    discord.gateway.forget_sessions()
    async with Process(discord, folder, **options) as bot:
        await bot.online()
        assert await bot.stop() == 0
    return bot.output


def offered(discord, field):
    return {each["name"]: each[field] for each in discord.commands}


async def test_user_installs_follow_the_portal(discord, tmp_path):
    set_portal(discord, {SERVERS: defaults("bot")})
    assert HOW in await start_once(discord, tmp_path)
    assert all(installs == [0] for installs in offered(discord, "integration_types").values())
    assert offered(discord, "contexts")["lbf"] == [0, 1]

    set_portal(discord, BOTH)
    output = await start_once(discord, tmp_path)
    installs = offered(discord, "integration_types")
    contexts = offered(discord, "contexts")
    for needs_the_bot in ("settings", "event"):
        assert installs.pop(needs_the_bot) == [0]
        assert 2 not in contexts.pop(needs_the_bot)
    assert all(each == [0, 1] for each in installs.values())
    assert all(each == [0, 1, 2] for each in contexts.values())
    assert f"client_id={discord.bot.id}&scope=bot+applications.commands" in output
    assert f"client_id={discord.bot.id}&scope=applications.commands&integration_type=1" in output
    assert HOW not in output


@pytest.mark.slow
async def test_commands_refused_for_user_installs_are_synced_without_them(discord, tmp_path):
    accept = discord.rest.routes[SYNC]

    def refuse_user_installs(request):
        if any(1 in each["integration_types"] for each in request.body):
            raise Refused(400, 50035, "Invalid Form Body")
        return accept(request)

    set_portal(discord, BOTH)
    discord.rest.routes[SYNC] = refuse_user_installs
    assert HOW in await start_once(discord, tmp_path)
    assert offered(discord, "integration_types")["lbf"] == [0]
    assert offered(discord, "contexts")["lbf"] == [0, 1]


def with_a_menu_entry():
    import os

    from bot import client
    from bot.__main__ import main

    async def wave(interaction: Interaction, user: User):
        await interaction.response.defer()

    create_bot = client.create_bot

    def with_entry(settings):
        bot = create_bot(settings)
        bot.tree.add_command(app_commands.ContextMenu(name="Wave", callback=wave, nsfw=bool(os.environ["ADULT"])))
        return bot

    client.create_bot = with_entry
    main()


@pytest.mark.slow
async def test_a_change_to_a_menu_entry_is_synced(discord, tmp_path):
    for adult, syncs in (("", 1), ("", 1), ("yes", 2)):
        await start_once(discord, tmp_path, target="tests.process.test_installs:with_a_menu_entry", ADULT=adult)
        assert discord.bot_requests[SYNC] == syncs
    assert offered(discord, "nsfw")["Wave"]


@pytest.mark.slow
@pytest.mark.parametrize(
    ("installs", "fields", "status", "expected"),
    [
        (BOTH, {}, 0, "Portal: ok"),
        ({SERVERS: defaults()}, {}, 0, "add the scope bot, with View Channels, Send Messages"),
        ({SERVERS: defaults("bot", permissions=INVITE.value & ~2048)}, {}, 0, "add Send Messages."),
        ({USERS: defaults()}, {}, 1, "tick Guild Install"),
        (BOTH, {"bot_require_code_grant": True}, 1, "turn off Requires OAuth2 Code Grant"),
        (BOTH, {"interactions_endpoint_url": "https://example.org"}, 1, "empty Interactions Endpoint URL"),
    ],
)
async def test_check_says_what_to_change_in_the_portal(discord, tmp_path, installs, fields, status, expected):
    set_portal(discord, installs, **fields)
    ended_with, output = await command(discord, tmp_path, "check")
    assert expected in output
    assert ended_with == status
    assert "scope=bot+applications.commands" in output
    assert "integration_type=1" in output
    assert (HOW in output) == (USERS not in installs)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("code", "remedy"),
    [(4010, "once more"), (4011, "once more"), (4012, "latest"), (4013, "latest"), (4014, "Privileged Gateway")],
)
async def test_a_fatal_close_is_not_tried_again(discord, tmp_path, code, remedy):
    discord.gateway.refuse_with = code
    status, output = await command(discord, tmp_path)
    assert status == 2
    assert f"code {code}" in output.splitlines()[-1]
    assert remedy in output.splitlines()[-1]


@pytest.mark.slow
async def test_an_activitys_entry_command_is_kept_and_causes_no_needless_sync(discord, tmp_path):
    entry = {"id": "77", "application_id": "1", "type": 4, "name": "launch", "description": "Start", "handler": 2}
    discord.commands = [entry]
    for _ in range(2):
        await start_once(discord, tmp_path)
    assert discord.bot_requests[SYNC] == 1
    assert "lbf" in offered(discord, "id")
    [kept] = [each for each in discord.commands if each["name"] == "launch"]
    assert entry.items() <= kept.items()


async def test_the_ids_of_the_slash_commands_are_known_after_a_sync_and_without_one(club):
    for _ in range(2):
        commands = await club.bot.tree.fetch_commands()
        slash_commands = {each.name: each.id for each in commands if each.type == AppCommandType.chat_input}
        assert club.bot.services.command_ids == slash_commands
        assert len(commands) > len(slash_commands) > 0
        await club.restart()


@pytest.mark.slow
@pytest.mark.parametrize("address", [None, "https://example.org/privacy"])
async def test_check_asks_for_the_privacy_policy_in_the_portal(discord, tmp_path, address):
    set_portal(discord, BOTH, privacy_policy_url=address)
    status, output = await command(discord, tmp_path, "check", PRIVACY_POLICY_URL="https://example.org/privacy")
    assert status == 0
    assert ("fill in Privacy Policy URL" in output) == (address is None)
