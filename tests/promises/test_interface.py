"""Each release's slash commands, buttons, command line and settings still work."""

import json
import re
from pathlib import Path

import pytest

from bot.__main__ import main
from bot.config import Settings
from tests.club import text
from tests.diagrams import monster
from tests.promises.commands import describe_commands
from tests.store.release import solve_puzzle

RELEASES = {
    number: json.loads(Path(__file__).with_name(f"release-{number}.json").read_bytes()) for number in range(1, 5)
}
UNKNOWN = "I don't know that button"
UNEXPECTED = "Something went wrong"

# Each button as release 1 posted it, under the situation in which it did. {match} is "id:revision".
BUTTONS = {
    "anywhere": [
        "1:-:0:help:",
        "1:-:0:rules:lbf",
        "1:-:0:page:monster,1",
        "1:-:0:leaders:lbf,0",
        "1:-:0:language:",
        "1:-:0:language:fr",
        "1:-:0:style:unicode",
        "1:-:0:export:",
        "1:-:0:erase:",
        "1:-:0:dismiss:",
        "1:-:0:confirm_erase:",
        "1:-:0:practice:lbf",
    ],
    "challenge": ["1:{match}:join:", "1:{match}:decline:", "1:{match}:cancel:"],
    "lobby": [
        "1:{match}:add_computer:",
        "1:{match}:set_computer:1,hard",
        "1:{match}:set_computer:1,",
        "1:{match}:start:",
        "1:{match}:leave:",
    ],
    "fish": [
        "1:{match}:look:a1",
        "1:{match}:play:{move}",
        "1:{match}:undo:",
        "1:{match}:claim:",
        "1:{match}:hint:",
        "1:{match}:more:",
        "1:{match}:history:",
        "1:{match}:history:0",
        "1:{match}:offer:draw",
        "1:{match}:offer:takeback",
        "1:{match}:resign:",
        "1:{match}:confirm_resign:",
        "1:-:0:thread:lbf,,easy,live,0",
        "1:{match}:replace:monster,{someone},,slow,1",
    ],
    "draw offered": ["1:{match}:agree:draw,1,{revision}", "1:{match}:refuse:draw,1,{revision}"],
    "monsters": ["1:{match}:hand:", "1:{match}:look:8", "1:{match}:look:", "1:{match}:play:{move}"],
    "finished": ["1:{match}:replay:", "1:{match}:step:1,next", "1:{match}:download:", "1:{match}:rematch:"],
}
# Those that release 2 added, or gave a longer argument.
MORE_BUTTONS = {
    "anywhere": [
        "1:-:0:find:lbf",
        "1:-:0:challenge:monster,,easy,daily,0",
        "1:-:0:games:1",
        "1:-:0:learn:,",
        "1:-:0:learn:lbf,2",
        "1:-:0:puzzle:",
        "1:-:0:puzzle:monster",
        "1:-:0:practice:,,",
        "1:-:0:practice:lbf,casual,nmtwvrahfv",
        "1:-:0:daily:1",
        "1:-:0:share_leaders:lbf,0",
        "1:-:0:confirm_erase:0",
    ],
    "challenge": ["1:{match}:again:", "1:{match}:end:", "1:{match}:confirm_resign:lobby"],
    "lobby": ["1:{match}:add_computer:895486", "1:{match}:set_computer:1,strong,895486", "1:{match}:start:895486"],
    "fish": ["1:{match}:zoom:", "1:{match}:claim_from_menu:", "1:{match}:offer:slower"],
    "finished": [
        "1:{match}:withdraw:",
        "1:{match}:review:",
        "1:{match}:turning_point:0",
        "1:{match}:try_it:2",
        "1:{match}:share_game:",
    ],
    "puzzle": ["1:{match}:give_up:", "1:{match}:retry_puzzle:"],
    "solved": ["1:{match}:share_puzzle:"],
}
# And release 3.
CLUB_BUTTONS = {
    "anywhere": [
        "1:-:0:thread_settings:",
        "1:-:0:games_channel:1",
        "1:-:0:challenge_threads:1",
        "1:-:0:bars:0",
        "1:-:0:lift_bar:1",
        "1:-:0:blocks:0",
        "1:-:0:unblock:1",
        "1:-:0:seek:lbf,fast",
        "1:-:0:stop_seeking:lbf,fast",
        "1:-:0:practise_meanwhile:lbf",
        "1:-:0:tables:",
        "1:-:0:tables:1",
        "1:-:0:alerts:",
        "1:-:0:alert:lbf,1",
        "1:-:0:stop_alert:lbf,1",
        "1:-:0:own_style:text",
        "1:-:0:own_style:",
        "1:-:0:own_pings:deadline",
        "1:-:0:next_game:",
        "1:-:0:own_servers:0",
        "1:-:0:games_channel:0",
        "1:-:0:challenge_threads:0",
        "1:-:0:daily:0",
        "1:-:0:alert:monster,0",
        "1:-:0:own_pings:here",
        "1:-:0:own_pings:dm",
        "1:-:0:practice:lbf,easy,,",
        "1:-:0:practice:monster,hard,,1",
        "1:-:0:challenge:lbf,,,fast,0",
    ],
    "lobby": ["1:{match}:remove:1,895486"],
    "fish": [
        "1:{match}:here:",
        "1:{match}:my_board:",
        "1:{match}:zoom:{move}",
        *(f"1:{{match}}:confirm_resign:{stakes}" for stakes in ("no_stakes", "too_early", "loss")),
        "1:-:0:next_game:{id}",
        "1:-:0:stop_alert:lbf,{server}",
        "2:{match}:look:a1",
        "2:{match}:play:{move}",
        "2:{match}:undo:",
        "2:{match}:hint:",
        "2:{match}:here:",
        "2:{match}:claim:",
        "2:{match}:hand:",
        "2:{match}:zoom:",
        "2:{match}:more:",
        "2:{match}:history:",
        "2:{match}:history:0",
        "2:{match}:offer:draw",
        "2:{match}:resign:",
        "2:{match}:confirm_resign:loss",
    ],
    "draw offered": ["2:{match}:agree:draw,1,{revision}", "2:{match}:refuse:draw,1,{revision}"],
    "monsters": [
        "2:{match}:look:8",
        "2:{match}:look:",
        "2:{match}:play:{move}",
        "1:{match}:confirm_resign:stand_in",
        "1:{match}:confirm_resign:early_stand_in",
    ],
    "finished": [
        "1:{match}:try_it:2 0 pass",
        "1:{match}:missed_win:2,1,0",
        "1:-:0:last_games:{someone},",
        "1:{match}:try_it:2 0",
        "1:{id}:0:turning_point:1",
        "2:{match}:replay:",
        "2:{match}:review:",
        "2:{match}:rematch:",
        "1:-:0:last_games:{someone},1",
        "1:-:0:rating_graph:{someone},{server}",
    ],
    "no-show": ["1:{match}:seek_first:"],
    "puzzle": ["1:{match}:puzzle_hint:", "1:{match}:confirm_give_up:", "1:{match}:hand:"],
    "solved": ["1:{match}:another:"],
    "event": [
        f"1:-:0:event_{action}:{{event}},"
        for action in ("join", "leave", "confirm_leave", "standings", "tables", "start", "cancel", "confirm_cancel")
    ]
    + ["1:-:0:event_standings:{event},0", "1:-:0:event_tables:{event},1"],
    "arena game": ["1:{match}:event_join:", "1:{match}:event_leave:", "1:{match}:event_standings:"],
}
# And release 4.
BOARD_BUTTONS = {
    "anywhere": [
        "1:-:0:challenge_whom:",
        "1:-:0:away:",
        "1:-:0:away:14",
        "1:-:0:back:",
        "1:-:0:daily_here:",
        "1:-:0:streaks:",
        "1:-:0:seek:monster,any",
        "1:-:0:challenge:lbf,,,any,0",
        "1:-:0:new_board:monster,",
        *(f"1:-:0:language:{language}" for language in ("en", "de", "es", "pt-BR")),
    ],
    "seeking": ["1:-:0:take_seek:{seek}", "1:-:0:stop_seeking:lbf,any"],
    "finished": ["1:{match}:explore:2", "1:{match}:all_turns:0", "1:{id}:0:all_turns:1"],
    "exploring": [
        *(f"1:{{match}}:{action}:" for action in ("best_move", "play_from_here", "position", "undo")),
        "1:{match}:explore_again:",
        "1:-:0:new_board:monster,{id}",
    ],
    "exploring a draw": ["1:{match}:by_chance:"],
    "event": ["1:-:0:event_move:{event},", "1:-:0:event_remove:{event},"],
}
# Those of a DM, and of the panel that it leads to.
DM_BUTTONS = [
    "1:-:0:next_game:",
    "1:-:0:next_game:{id}",
    "1:-:0:own_pings:here",
    "1:-:0:games:",
    "2:{match}:look:a1",
    "2:{match}:play:{move}",
]
PICKERS_AND_FORMS = {"block", "bar", "challenge_picked", "event_remove_picked", "event_move_typed"}
"""These are no buttons. The tests of their cogs use them by their ids."""


def samples_of(buttons):
    return [(situation, sample) for situation, samples in buttons.items() for sample in samples]


SAMPLES = {1: samples_of(BUTTONS), 2: samples_of(BUTTONS) + samples_of(MORE_BUTTONS)}
SAMPLES[3] = SAMPLES[2] + samples_of(CLUB_BUTTONS)
SAMPLES[4] = SAMPLES[3] + samples_of(BOARD_BUTTONS)


@pytest.mark.parametrize("release", RELEASES)
async def test_the_slash_commands_take_what_they_took(club, release):
    commands = describe_commands(club.bot.tree.get_commands())
    assert set(RELEASES[release].get("menus", ())) <= {entry.name for entry in club.bot.tree.get_commands()}
    for name, promised in RELEASES[release]["commands"].items():
        options = commands[name]
        for option, before in promised.items():
            now = options[option]
            where = f"/{name} {option}"
            assert now["type"] == before["type"], where
            assert before["required"] or not now["required"], where
            assert now["autocomplete"] or not before["autocomplete"], where
            assert set(before["choices"]) <= set(now["choices"]), where
            assert before["choices"] or not now["choices"], where
        for option in options.keys() - promised.keys():
            assert not options[option]["required"], f"/{name} {option}"


@pytest.mark.parametrize(("release", "count"), [(1, 37), (2, 56), (3, 94), (4, 113)])
def test_every_button_action_has_a_sample(release, count):
    assert len(RELEASES[release]["buttons"]) == count
    assert {sample.replace("{match}", "-:0").split(":")[3] for _, sample in SAMPLES[release]} == set(
        RELEASES[release]["buttons"]
    ) - PICKERS_AND_FORMS


async def set_up(club, situation):
    """Returns the person who will tap."""
    if situation == "anywhere":
        return club.mod
    if situation == "event":
        await club.slash(club.mod, "event arena", game="lbf")
        return club.mod
    if situation == "arena game":
        event = await club.slash(club.mod, "event arena", game="lbf")
        for who, action in [(club.ann, "join"), (club.bob, "join"), (club.mod, "start")]:
            await club.forge(who, event, await fill_in(club, f"1:-:0:event_{action}:{{event}},"))
        await club.env.advance_time(10)
        return club.ann
    if situation == "seeking":
        await club.find(club.bob, await club.slash(club.mod, "play"), pace="Any")
        return club.ann
    if situation.startswith("exploring"):
        start = monster("2r,8g/3o,4m")
        position = start.play(start.moves()[0]) if situation == "exploring a draw" else start
        await club.slash(club.ann, "practice", computer="nobody", position=str(position))
        return club.ann
    if situation == "no-show":
        await club.pair()
        await club.env.advance_time(360)
        return club.ann
    if situation == "puzzle":
        await club.slash(club.ann, "puzzle", game="monster")
        return club.ann
    if situation == "solved":
        await solve_puzzle(club, club.ann)
        return club.ann
    if situation == "challenge":
        await club.slash(club.ann, "lbf start", opponent=club.bob)
        return club.bob
    if situation == "lobby":
        await club.slash(club.ann, "monster start")
        await club.bot.matches.add_computer((await club.match()).id, club.ann.id)
        return club.ann
    players = await club.monsters() if situation == "monsters" else await club.fish()
    if situation == "draw offered":
        match = await club.match()
        await club.bot.matches.offer(match.id, players[1].id, "draw", match.revision)
        return players[0]
    if situation == "finished":
        for _ in range(4):
            await club.tap_something()
        await club.resign(players[1])
        return players[0]
    return players[(await club.match()).turn]


async def fill_in(club, sample):
    if "{" not in sample:
        return sample
    if "{event}" in sample:
        return sample.format(event=(await club.bot.db.read("SELECT id FROM events"))[0][0])
    if "{seek}" in sample:
        return sample.format(seek=(await club.bot.db.read("SELECT id FROM seeks"))[0][0])
    [(match_id,)] = await club.bot.db.read("SELECT id FROM matches")
    match = await club.bot.matches.get(match_id)
    move = match.progress.state.moves()[0] if match.playing else ""
    blanks = {"id": match.id, "revision": match.revision, "move": move, "someone": club.cy.id, "server": club.guild.id}
    return sample.format(match=f"{match.id}:{match.revision}", **blanks)


async def answer_to(club, who, custom_id):
    message = await club.slash(who, "help")
    reply = await club.forge(who, message, custom_id)
    return "\n".join(text(each) for each in [reply, *club.private(who)] if each)


@pytest.mark.sweep(every=3)
@pytest.mark.parametrize(("situation", "sample"), SAMPLES[4])
async def test_a_posted_button_is_still_known(club, situation, sample):
    who = await set_up(club, situation)
    answer = await answer_to(club, who, await fill_in(club, sample))
    assert UNKNOWN not in answer
    assert UNEXPECTED not in answer


@pytest.mark.parametrize("sample", DM_BUTTONS)
async def test_a_button_in_a_dm_is_still_known(club, sample):
    who = await set_up(club, "fish")
    await club.forge(who, await club.slash(who, "me"), "1:-:0:own_pings:dm")
    [message] = club.public(who.user.dm_channel)
    if sample.startswith("2:"):
        await club.forge(who.user, message, "1:-:0:next_game:")
        [message] = club.private(who, who.user.dm_channel)
    reply = await club.forge(who.user, message, await fill_in(club, sample))
    answer = "\n".join(text(each) for each in [reply, *club.private(who, who.user.dm_channel)] if each)
    assert answer
    assert UNKNOWN not in answer
    assert UNEXPECTED not in answer


@pytest.mark.parametrize(
    ("command", "options"),
    [
        ("event arena", {"starts_in": 1, "minutes": 5}),
        ("event arena", {"starts_in": 20160, "minutes": 240, "name": "x" * 40}),
        ("event league", {"starts_in": 1, "days": 3}),
        ("event league", {"starts_in": 20160, "days": 90, "name": "x" * 40}),
    ],
)
async def test_an_event_takes_the_extremes_that_it_took(club, command, options):
    await club.slash(club.mod, command, game="lbf", **options)
    assert await club.bot.db.read("SELECT 1 FROM events")


async def test_a_button_that_never_was_is_told_apart(club):
    assert UNKNOWN in await answer_to(club, club.ann, "1:-:0:juggle:")


@pytest.mark.parametrize(
    ("command", "words"),
    [
        ([], ["--version", "run", "demo", "check", "backup", "rescue", "servers", "status"]),
        (["run"], ["--or-demo", "--new-application"]),
        (["demo"], ["--port", "--no-browser", "--language"]),
        (["check"], ["--channel"]),
        (["status"], ["--json"]),
        (["servers"], ["--delete"]),
        (["rescue"], ["file"]),
        (["backup"], ["file"]),
    ],
)
def test_the_command_line_offers_what_it_offered(command, words, capsys):
    with pytest.raises(SystemExit) as stopped:
        main([*command, "--help"])
    assert stopped.value.code == 0
    assert set(words) <= set(re.findall(r"[\w-]+", capsys.readouterr().out))


@pytest.mark.parametrize(
    ("name", "written", "field", "value"),
    [
        ("DISCORD_TOKEN", "a.b.c", "token", "a.b.c"),
        ("DATABASE_PATH", "games.db", "database", Path("games.db")),
        ("COMPUTER_WORKERS", "7", "computer_workers", 7),
        ("COMPUTER_PAUSE", "2.5", "computer_pause", 2.5),
        ("PRIVACY_POLICY_URL", "https://example.org/a", "privacy_policy_url", "https://example.org/a"),
        ("CONTACT_URL", "https://example.org/b", "contact_url", "https://example.org/b"),
        ("HTTPS_PROXY", "http://127.0.0.1:3128", "proxy", "http://127.0.0.1:3128"),
        ("BACKUP_DIR", "copies", "backup_dir", Path("copies")),
        ("BACKUP_DAYS", "3", "backup_days", 3),
        ("ALERT_OWNER", "no", "alert_owner", False),
        ("HEARTBEAT_URL", "https://example.org/c", "heartbeat_url", "https://example.org/c"),
        ("NO_PROXY", "discord.com", "no_proxy", "discord.com"),
    ],
)
def test_a_setting_is_still_read(name, written, field, value, tmp_path):
    assert getattr(Settings.load({name: written}, tmp_path), field) == value
    (tmp_path / ".env").write_text(f"{name}={written}\n")
    assert getattr(Settings.load({}, tmp_path), field) == value
