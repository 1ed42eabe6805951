"""Release 1's slash commands, buttons, command line and settings still work."""

import json
import re
from pathlib import Path

import pytest

from bot.__main__ import main
from bot.config import Settings
from tests.club import text
from tests.promises.commands import describe_commands

RELEASE = json.loads(Path(__file__).with_name("release-1.json").read_text("utf-8"))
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
SAMPLES = [(situation, sample) for situation, samples in BUTTONS.items() for sample in samples]


async def test_the_slash_commands_take_what_they_took(club):
    commands = describe_commands(club.bot.tree.get_commands())
    for name, promised in RELEASE["commands"].items():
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


def test_every_button_action_has_a_sample():
    assert len(RELEASE["buttons"]) == 37
    assert {sample.split(":")[-2] for _, sample in SAMPLES} == set(RELEASE["buttons"])


async def set_up(club, situation):
    """Returns the person who will tap."""
    if situation == "anywhere":
        return club.mod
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
    match = await club.match()
    move = match.progress.state.moves()[0] if match.playing else ""
    return sample.format(match=f"{match.id}:{match.revision}", revision=match.revision, move=move, someone=club.cy.id)


async def answer_to(club, who, custom_id):
    message = await club.slash(who, "help")
    reply = await club.forge(who, message, custom_id)
    return "\n".join(text(each) for each in [reply, *club.private(who)] if each)


@pytest.mark.parametrize(("situation", "sample"), SAMPLES)
async def test_a_posted_button_is_still_known(club, situation, sample):
    who = await set_up(club, situation)
    answer = await answer_to(club, who, await fill_in(club, sample))
    assert UNKNOWN not in answer
    assert UNEXPECTED not in answer


async def test_a_button_that_never_was_is_told_apart(club):
    assert UNKNOWN in await answer_to(club, club.ann, "1:-:0:juggle:")


@pytest.mark.parametrize(
    ("command", "words"),
    [
        ([], ["--version", "run", "demo", "check", "backup"]),
        (["run"], ["--or-demo"]),
        (["demo"], ["--port", "--no-browser"]),
        (["check"], ["check"]),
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
    ],
)
def test_a_setting_is_still_read(name, written, field, value, tmp_path):
    assert getattr(Settings.load({name: written}, tmp_path), field) == value
    (tmp_path / ".env").write_text(f"{name}={written}\n")
    assert getattr(Settings.load({}, tmp_path), field) == value
