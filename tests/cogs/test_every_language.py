"""Commands and buttons are tried in every language. The `club` fixture holds each reply to Discord's limits.

`tests/ui/test_limits.py` has the largest tables, and `tests/features/events/test_screens.py` the fullest events.
"""

import re
import subprocess
import sys
from itertools import cycle

import pytest

from bot.locales import LANGUAGES, words_for
from bot.ui.options import STYLES
from tests.club import buttons, text
from tests.promises.test_interface import SAMPLES, fill_in, set_up

LATEST = SAMPLES[max(SAMPLES)]
SITUATIONS = list(dict.fromkeys(situation for situation, _ in LATEST))
LOCALES = ["de", "es-419", "fr", "pt-BR"]
COMMANDS = ["play", "help", "games", "stats", "leaderboard", "replay", "me", "privacy", "settings", "board", "hand"]
COMMANDS += ["learn", "puzzle", "practice", "lbf rules", "monster rules"]
LAST = re.compile(
    r":(\w*confirm\w*|join|decline|cancel|leave|start|event_start|event_leave|end|replace|again|agree|refuse|play|offer"
    r"|rematch|take_seek|by_chance|play_from_here|new_board|explore_again|retry_puzzle|another|next_game):"
)
"""The actions that change the situation, and so would hide the other buttons' screens."""
NEVER = re.compile(":(language|style|own_style|confirm_erase):")


def kind_of(custom_id):
    return re.sub(r"\d+", "", custom_id.split(":", 3)[3]) if ":play:" not in custom_id else "play"


def ids_on(*messages):
    return [button["custom_id"] for message in messages for button in buttons(message) if "custom_id" in button]


def test_no_language_is_left_out():
    assert {words_for(locale).language for locale in LOCALES} == LANGUAGES.keys() - {"en"}


@pytest.mark.slow
@pytest.mark.parametrize(
    ("situation", "locale", "style"),
    [(*case, style) for case, style in zip([(s, each) for s in SITUATIONS for each in LOCALES], cycle(STYLES))],
)
async def test_every_screen_that_can_be_reached_is_drawn(club, locales, situation, locale, style):
    who = await set_up(club, situation)
    pending = [await fill_in(club, sample) for each, sample in LATEST if each == situation]
    words = words_for(locale)
    locales.update({person.id: locale for person in [*club.people, club.mod]})
    await club.style(style, words.language)
    await club.bot.delivery.redraw(club.guild.id)
    replies = [await club.slash(club.mod if command == "settings" else who, command) for command in COMMANDS]
    shown = dict(zip(COMMANDS, map(text, replies), strict=True))
    if situation == "anywhere":
        pending += ids_on(*replies)
    tapped = set()
    while pending := [each for each in pending if kind_of(each) not in tapped and not NEVER.search(each)]:
        custom_id = min(pending, key=lambda each: bool(LAST.search(each)))
        tapped.add(kind_of(custom_id))
        message = await club.slash(who, "help")
        if reply := await club.forge(who, message, custom_id):
            shown[custom_id] = text(reply)
            pending += ids_on(reply)
    assert tapped
    for key in ("refusal.unexpected", "refusal.unknown_button"):
        assert [asked for asked, answer in shown.items() if words(key) in answer] == []
    assert words("hub.title") in shown["play"]


PLAY_IN_ONE_LANGUAGE = """
import asyncio, pathlib, sys, pytest
from bot.locales import LANGUAGES
from tests import simulator
from tests.club import Club, quick_settings, simulation

async def main():
    simulator.prepare(pytest.MonkeyPatch(), locales := {})
    settings = quick_settings(pathlib.Path(sys.argv[1], "club.db"))
    async with simulation(settings) as env:
        club = Club(env, settings)
        players = await club.monsters()
        await club.tap(club.ann, await club.slash(club.mod, "play"), "Practise")
        locales.update({club.mod.id: "de"})
        await club.slash(club.mod, "settings")
        await club.slash(club.mod, "event arena", game="lbf", at="never", zone="UTC")
        await club.slash(players[0], "ask", value="banana")
    print(*(language for language, words in LANGUAGES.items() if "entries" in vars(words)))

asyncio.run(main())
"""


@pytest.mark.slow
def test_only_the_catalogues_that_someone_is_shown_stay_in_memory(tmp_path, request):
    command = [sys.executable, "-c", PLAY_IN_ONE_LANGUAGE, tmp_path]
    ran = subprocess.run(command, cwd=request.config.rootpath, capture_output=True, text=True, check=True)
    assert ran.stdout.split() == ["en", "de"]
