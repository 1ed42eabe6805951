"""The worst positions fit in a message, in every style and language."""

from random import Random

import pytest

from bot.features.personal.screens import next_game
from bot.gateway.messages import message
from bot.locales import LANGUAGES
from bot.matches.actions import endings
from bot.matches.model.progress import Progress
from bot.matches.model.scene import scene
from bot.matches.model.values import Seat
from bot.ui import sprites
from bot.ui.games import GAME_UIS
from bot.ui.links import Links
from bot.ui.menus import help_pages, match_menus, records
from bot.ui.options import STYLES, RenderOptions
from bot.ui.table import table
from rules_engine import roll
from rules_engine.bits import mask_of
from rules_engine.go_monster import cards, city, set_up
from tests.diagrams import lbf, monster
from tests.schemas import CUSTOM_EMOJI, check_limits
from tests.ui.samples import FEATURES, make_match

EMOJI = {name: f"<:abcd:{10**19 + number}>" for number, name in enumerate(sprites.images())}
NAMES = ["*" * 32, "_" * 32, "😀" * 32, "@" * 32]


@pytest.fixture(params=[(language, style) for language in LANGUAGES for style in STYLES], ids=str)
def options(request):
    return RenderOptions(LANGUAGES[request.param[0]], request.param[1], EMOJI, features=FEATURES)


def match_of(start, moves=(), **fields):
    seats = tuple(Seat(number + 1, NAMES[number]) for number in range(start.seats))
    game = str(start).split()[0]
    progress = Progress(start, moves)
    progress.trim()
    worst = {"status": "playing", "revision": 10**8, "deadline": 2e9, "overdue": True, "note": "timed_out"} | fields
    return make_match(game, seats, id="x" * 10, pace="slow", option=True, progress=progress, **worst)


async def checked(screen):
    check_limits(message(screen)["view"].to_components())
    return screen


def actions(screen, action):
    return [button for row in screen if isinstance(row, list) for button in row if button.route.action == action]


async def test_twelve_fish_and_thirteen_targets(options):
    state = lbf("Sa3,Ma4,Ma6,Lb1,Sb2,Mb3,Sc1,Lc3,Md2,Se5,Sf1,Sf2", "Sf6", "B3,G2,R0,Y0")
    for selection in {move[:2] for move in state.moves()}:
        known = scene(match_of(state, offer="takeback"), None)._replace(undoable=True)
        await checked(
            table.draw(known._replace(seat=0), options, selection, table.Overlay(onward=next_game(options.words)))
        )
        screen = await checked(table.draw(known, options, selection))
        if selection == "e5":
            assert len(actions(screen, "look")) == 12
            assert len(actions(screen, "play")) == 13


async def test_thirteen_values_in_hand(options):
    state = monster(",".join(value + "r" for value in cards.VALUES) + "/2g/3g/4g")
    assert len(actions(await checked(table.draw(scene(match_of(state), 0), options)), "look")) == 13


async def test_twenty_four_stops(options, monkeypatch):
    """Every square within three steps: a bound that no city reaches, since buildings block the routes behind them."""
    near = mask_of(square for square in city.NAMES if 0 < abs(square // 10 - 4) + abs(square % 10 - 4) <= 3)
    monkeypatch.setattr(city, "stops", lambda *_: near)
    state = monster("3r,3g/2g/4g/5g", monsters="e5,i9,i1,a1", wait="pair")
    assert len(actions(await checked(table.draw(scene(match_of(state), 0), options, "3r")), "play")) == 24
    as_remote = table.Overlay(onward=next_game(options.words))
    await checked(table.draw(scene(match_of(state, offer="slower"), 0), options, "3r", as_remote))


@pytest.mark.sweep
async def test_every_message_of_whole_games_for_four(options):
    for seed in range(2):
        rng = Random(seed)
        moves = []
        state = start = set_up(rng, 4)
        while not state.outcome:
            if not state.chances():
                screen = await checked(table.draw(scene(match_of(start, moves), state.turn), options))
                assert options.style != "sprites" or len(CUSTOM_EMOJI.findall(screen[1])) >= 100
            moves.append(roll(state.chances(), rng) if state.chances() else rng.choice(state.moves()))
            state = state.play(moves[-1])
        match = match_of(start, moves)
        endings.finish(match, "played", 0)
        match.seats = tuple(seat._replace(rating=1000, rating_change=-100) for seat in match.seats)
        screen = await checked(table.draw(scene(match, None), options))
        assert options.style != "sprites" or len(CUSTOM_EMOJI.findall(screen[0])) >= 100
        await checked(records.replay(scene(match, None), 99, 99, options, 999))
        assert len(records.replay_choice(match, options)) <= 100
        for page in range(12):
            await checked(match_menus.history(scene(match, 0, Progress(start, moves)), options, page))


async def test_the_rule_pages(options):
    await checked(help_pages.help_page(options, Links()))
    for game, game_ui in GAME_UIS.items():
        assert len({str(await checked(help_pages.rules(game, page, options))) for page in range(9)}) == len(
            game_ui.pictures
        )
