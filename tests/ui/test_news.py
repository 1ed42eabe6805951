"""What the tables tell of the latest moves and of danger, and how it is laid out."""

import re
from random import Random

import pytest

from bot.locales import LANGUAGES
from bot.matches.model.progress import Progress
from bot.matches.model.scene import scene
from bot.matches.model.values import Seat
from bot.runtime.refusal import Refusal
from bot.ui.games import GAME_UIS
from bot.ui.lbf import typed
from bot.ui.monster import typed as values
from bot.ui.options import RenderOptions
from rules_engine import roll
from rules_engine.little_big_fish import events, set_up
from rules_engine.little_big_fish.squares import NAMES
from tests.diagrams import lbf, monster
from tests.ui.samples import make_match
from tests.ui.test_board_drawing import ALONE, PEOPLE, SPRITES, TEXT, UNICODE, above, below, draw, labels, scene_of

FAILURES = {"spent": "plankton spent", "no_small": "no birth", "no_room": "no birth"}
TOKEN_WORDS = {"birth": "a birth", "grow": "a growth", "whirlpool": "a whirlpool", "fisherman": "the fisherman"}


def told_by_name(screen):
    """The lines of news on a fish table, by the name that each bears or stands under."""
    told = {}
    for block in (above(screen), below(screen)):
        owner = None
        for line in block.replace("*", "").splitlines():
            if named := re.fullmatch(r"-# (Ann|Bob|Computer): (.*)", line):
                told.setdefault(named[1], []).append(named[2])
            elif line.startswith("-# ") and owner:
                told.setdefault(owner, []).append(line.removeprefix("-# "))
            player = re.match(r"[🐠🦐] (\w+)", line)
            owner = player and player[1]
    return told


def changes(plies):
    """A phrase for each change that these moves made to the board or the bag, with squares as they were then."""
    phrases = []
    for before, move, after in plies:
        for event in before.events(move, after):
            match event:
                case events.Placed():
                    phrases.append(["{} {} {}", *event.squares])
                case events.Swam():
                    phrases.append(["{}→{}", event.origin, event.target])
                case events.Ate() | events.Grew():
                    phrases.append(["eats" if event.kind == "ate" else "grows"])
                case events.Born():
                    phrases.append(["birth {}", event.square])
                case events.Hooked():
                    phrases.append(
                        ["removes this fish"] if event.owner == event.seat else ["enemy on {}", event.square]
                    )
                case events.Drew():
                    phrases.append([f"draws {TOKEN_WORDS[event.token]}"])
                    phrases += [["bag refilled"]] * (len(after.bag) > len(before.bag))
                case events.Fizzled() if not move.startswith("token"):
                    phrases.append([FAILURES.get(event.reason, "can't grow")])
                case events.Spun():
                    phrases.append(["↻" if event.quarters == 1 else "↺"])
    return [words.format(*(NAMES[each] for each in squares)) for words, *squares in phrases]


def positions(seed):
    """A random game, at each point where the table is drawn."""
    rng = Random(seed)
    progress = Progress(set_up(rng))
    while not (state := progress.state).outcome:
        progress.play(roll(state.chances(), rng) if state.chances() else rng.choice(state.moves()))
        progress.trim()
        if not progress.state.chances() and not progress.state.forced():
            yield progress


def table_of(progress, seats=PEOPLE[:2], options=UNICODE):
    match = make_match("lbf", seats, status="playing", progress=progress)
    known = scene(match, None)
    return GAME_UIS["lbf"].sides(known, options)


@pytest.mark.sweep
@pytest.mark.parametrize("seats", [PEOPLE[:2], ALONE, ALONE[::-1]], ids=["two people", "as orange", "as pink"])
def test_every_change_to_the_board_or_the_bag_is_told_once_under_its_own_player(seats):
    seen = set()
    for seed in range(6):
        for progress in positions(seed):
            sides = table_of(progress, seats)
            latest = progress.turns[-1] or progress.turns[-2]
            [line] = told_by_name([sides.above, "", sides.below])[seats[latest[0].before.turn].name or "Computer"]
            for phrase in changes(latest):
                assert phrase in line, (phrase, progress.moves)
                line = line.replace(phrase, "", 1)
                seen.add(re.sub(r"[a-f][1-6]", "", phrase).strip())
            assert re.sub("who|and the|in vain|passes|top|bottom|left|right|[ ,]", "", line) == ""
    assert {
        "enemy on",
        "removes this fish",
        "plankton spent",
        "no birth",
        "bag refilled",
        "↺",
        "birth",
        "grows",
        "eats",
    } <= seen


def test_a_whirlpool_does_not_change_how_earlier_steps_are_told():
    known = scene_of(lbf(turn="pink", bag="W"), "f6-d6", "d6-f6", "a1-b1", "token:whirlpool", "spin:ne:cw")
    assert told_by_name(draw(known))["Bob"] == ["f6→d6, d6→f6"]
    known = scene_of(lbf("Sa1,Sd3", bag="WW"), "d3-c3", "a1-b1", "token:whirlpool", "spin:sw:cw")
    assert told_by_name(draw(known))["Ann"] == ["d3→c3, a1→b1 draws a whirlpool, ↻ bottom left"]
    assert "Last turn: d3→c3, a1→b1" in GAME_UIS["lbf"].zoom(known, UNICODE).alt_text


def test_a_game_that_is_taken_up_at_a_choice_has_a_preview_and_no_empty_line():
    at_a_whirlpool = scene_of(lbf(bag="W").play("a1-b1").play("token:whirlpool"))
    assert "small a2" in GAME_UIS["lbf"].zoom(GAME_UIS["lbf"].previewed(at_a_whirlpool, "spin:sw:cw"), UNICODE).alt_text
    assert told_by_name(draw(scene_of(lbf("Sa3").play("a3-b3"), "skip"))) == {}


def test_a_surprise_that_fails_is_named():
    known = scene_of(lbf("La1", bag="GW", steps=1), "a1-b1", "token:grow")
    assert told_by_name(draw(known)) == {"Ann": ["a1→b1 draws a growth, in vain"]}


def test_your_surprise_stays_under_your_name_through_the_computers_answer():
    moves = ["a6-b6", "token:grow", "a1-b1", "token:grow", "b1-a1"]
    known = scene_of(lbf("Sa1", "Sa6", turn="pink", bag="GGW", steps=1), *moves, seats=ALONE[::-1])
    assert told_by_name(draw(known)) == {
        "Computer": ["a1→b1 draws a growth, grows, b1→a1"],
        "Ann": ["a6→b6 draws a growth, grows"],
    }


def test_a_step_onto_a_surprise_says_what_the_bag_holds():
    known = scene_of(lbf("Ma1,Mc3", bag="BFFW"))
    assert "Bag: 1 birth, 2 fishermen, 1 whirlpool" in below(draw(known, selection="a1"))
    assert "Bag" not in below(draw(known, selection="c3"))


def test_the_optional_rule_is_on_the_table():
    assert "down to one fish loses" in below(draw(scene_of(lbf("Sa1,Sc3", "Sd6,Sf6", floor=1))))
    assert "one fish" not in below(draw(scene_of(lbf())))


@pytest.mark.parametrize("language", LANGUAGES)
def test_whatever_a_summary_says_can_be_typed(language):
    checked = 0
    for seed in range(4):
        for progress in positions(seed):
            if progress.mid_turn:
                continue
            sides = table_of(progress, options=RenderOptions(LANGUAGES[language]))
            [summary] = [line for line in "\n".join(sides).splitlines() if line.startswith("-# ")]
            turn = progress.turns[-2]
            if len(summary) <= 100 and not any(ply.before.chances() or ply.move == "skip" for ply in turn):
                assert typed.read(summary, turn[0].before.wait, turn[0].before) == [ply.move for ply in turn]
                checked += 1
            elif len(summary) <= 100:
                assert typed.read(summary, "step", turn[0].before)[0] == turn[0].move
    assert checked > 50


@pytest.mark.parametrize(
    ("read", "text"),
    [
        (values.read, "8 · 9"),
        (values.read, "8 gorilla (3 steps) and a king"),
        (lambda text: typed.read(text, "step"), "c1→d1 · eat the big one"),
        (lambda text: typed.read(text, "birth"), "birth:c3 · nonsense"),
    ],
)
def test_nothing_that_is_typed_is_dropped(read, text):
    with pytest.raises(Refusal):
        read(text)


def test_a_threat_that_needs_luck_has_a_mark_of_its_own():
    behind_a_surprise = lbf("Sa1,Sc4", "Sf4", steps=1, bag="G")  # f4→e4→d4
    screen = draw(scene_of(behind_a_surprise, seats=ALONE), selection="c4")
    assert "→ d4 🎲" in labels(screen)
    assert "↓ c3" in labels(screen)
    assert "🎲 a surprise could cost a fish" in below(screen)
    zoomed = GAME_UIS["lbf"].zoom(scene_of(lbf("Sa1,Sd4", "Mf4", bag="G")), UNICODE)
    assert "In danger only through a surprise: d4." in zoomed.alt_text


def test_a_last_step_onto_a_surprise_is_marked_if_it_ends_in_danger_whatever_is_drawn():
    assert "→ b1 · surprise ⚠" in labels(draw(scene_of(lbf("Ma1", "Ld1", steps=1, bag="G"), seats=ALONE)))
    assert "→ b1 · surprise 🎲" in labels(draw(scene_of(lbf("Ma1", "Md1", steps=1, bag="BG"), seats=ALONE)))


def test_the_fish_lose_their_pictures_rather_than_take_another_row():
    def rows(orange):
        screen = draw(scene_of(lbf(orange)), SPRITES)
        return [[bool(each.emoji) for each in row] for row in screen[3:-1]]

    assert rows("Sa1,Sc3,Sd1") == [[True] * 3]
    assert rows("Sa1,Sc3,Sd1,Sd4,Sf3") == [[False] * 5]


# Go Monster!


@pytest.mark.parametrize("seat", [None, 0])
def test_a_turn_under_way_is_told_with_its_players_name(seat):
    known = scene_of(monster("2r,Jg/3o,Jr", turn=1), "ask:J:0", seat=seat)
    [line] = [line for line in below(draw(known)).splitlines() if "took" in line]
    assert line.startswith("-# Bob: took")


def first_pair(state):
    return next(move for move in state.moves() if not any(each.kind == "smashed" for each in state.events(move)))


@pytest.mark.parametrize(
    ("language", "told"),
    [
        ("en", "paired aces, took a king from Cy, asked Bob for a queen and drew one, asked Bob for a 2"),
        ("fr", "pose une paire d’as, prend un roi à Cy, demande une dame à Bob, bonne pioche, demande un 2 à Bob"),
    ],
)
def test_a_turn_tells_its_earlier_pair_who_gave_a_card_and_a_lucky_draw(language, told):
    progress = Progress(start := monster("Ar,Ag,2r,Qr,Kr/3o/Kg", wait="pair"))
    for move in (None, "ask:K:2", None, "ask:Q:1", "draw:Qg", None, "ask:2:1", "draw:5r"):
        progress.play(move or first_pair(progress.state))
    assert f"-# {told}\n" in below(draw(scene_of(start, *progress.moves), RenderOptions(LANGUAGES[language])))


def test_the_last_turn_of_a_game_is_told():
    start = monster("4g/4r,5r", buildings="i8")
    known = scene_of(start, "ask:4:1", "pair:4g,4r:i8")
    known = known._replace(revealed=(known.view, known.view))
    assert GAME_UIS["monster"].sides(known, UNICODE).below == "-# Ann: took a 4 from Bob, **smashed 1**"


def test_the_number_of_cards_stays_however_much_is_known_of_a_hand():
    known = scene_of(monster("2r,3r,4r,5r,6r,7r,10r/8g"), seat=1, seats=(Seat(1, "Bartholomew"), PEOPLE[1]))
    memory = set()
    for value in "234567":
        for event in monster("2r,3r,4r,5r,6r,7r,10r/8g").events(f"ask:{value}:1"):
            event.update_memory(memory)
    assert "7 cards · has **2 3 4 5 6 7**" in above(draw(known._replace(memory=frozenset(memory))))


@pytest.mark.parametrize("options", [SPRITES, UNICODE], ids=["sprites", "unicode"])
def test_a_long_hand_is_broken_into_lines_between_cards(options):
    emoji = dict.fromkeys(options.emoji, "<:abcd:1>")
    hand = ",".join(value + "g" for value in ["A", *"23456789", "10", *"JQK"])
    shown = below(draw(scene_of(monster(f"Ar/{hand}"), seat=1), options._replace(emoji=emoji)))
    cards_in_line = [len(re.findall(r"\*\*\w+\*\*\u2060", line)) for line in shown.splitlines() if "•" in line]
    assert sum(cards_in_line) == 13
    assert max(cards_in_line) <= 5


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("tip", ["footprints", "smash"])
def test_a_tip_names_no_sign_that_the_text_style_lacks(language, tip):
    options = TEXT._replace(words=LANGUAGES[language])
    shown = below(draw(scene_of(monster(), seat=0), options, tip=f"monster.lesson.{tip}"))
    assert "💡" in shown
    assert not {"•", "💥"} & set(shown)
