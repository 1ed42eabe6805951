"""Positions as people paste them, and seeded mutations of both notations."""

import re
from itertools import accumulate
from random import Random

import pytest

from bot.features.training import explore
from bot.gateway.messages import message
from bot.locales import LANGUAGES
from bot.matches.actions import lobby, turns
from bot.matches.model.kinds import BoardPurpose
from bot.matches.model.progress import Progress
from bot.matches.model.scene import scene
from bot.matches.model.values import Person
from bot.runtime.refusal import Refusal
from bot.ui import refusals, typed_position
from bot.ui.games import GAME_UIS
from bot.ui.options import STYLES, RenderOptions
from bot.ui.routes import Action
from bot.ui.table import table
from rules_engine import ai
from rules_engine.ai.reviewing.best_move import best_move
from rules_engine.go_monster import cards
from tests.diagrams import lbf, lbf_text, monster_text
from tests.schemas import check_limits
from tests.ui.samples import EMOJI, random_game

EVERY_LOOK = [RenderOptions(words, style, EMOJI) for words in LANGUAGES.values() for style in STYLES]


@pytest.mark.parametrize("clean", [lbf_text("Sa1,Mc1"), monster_text()])
@pytest.mark.parametrize(
    "dress",
    [
        *(f"{left}{{}}{right}".format for left, right in ['""', "''", "“”", "‘’", "``", "()", "<>"]),
        "« {} »".format,
        "```{}```".format,
        "```text\n{}\n```".format,
        "||{}||".format,
        "> **{}**".format,
        "/practice position:{}".format,
        "Look at this Go Monster! or lbf one: {}.".format,
        "{}, what would you play? Thanks".format,
        "{} is where I lost".format,
        "\ufeff {}\u200b\r\n".format,
        lambda text: text[0].upper() + text[1:],
        lambda text: text.replace(" ", "\u00a0 \n").replace(",", ", "),
        lambda text: text.replace("-", "–"),
    ],
)
def test_a_pasted_position_is_read_as_the_clean_one(clean, dress):
    assert str(typed_position.read(dress(clean))[1]) == clean


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("", "no position"),
        ("chess e4", "no position"),
        (lbf_text() + " " * 600, "too long"),
        (lbf_text()[:-20], "`quiet=` is missing"),
        (lbf_text(extra=1), "follows the end"),
        (lbf_text("Sa2"), "`orange=Sa2`. It must list fish"),
        (lbf_text(tiles="B0,B0,R0,Y0"), "once each"),
        (lbf_text("@everyone"), "`orange=@everyone`"),
        (lbf_text(wait="birth@a1", steps=1), "fit the board"),
        (lbf_text(eaten="SSSSS,-", wait="over"), "already over"),
        (monster_text("2r/2r"), "No card is there twice"),
        (monster_text(",".join(cards.NAMES[:20]) + "/-", wait="pair"), "at most one pair"),
        (monster_text(played="Ar/-"), "each player's pairs"),
        (monster_text(buildings="-", wait="over"), "already over"),
    ],
)
def test_a_bad_position_is_refused_with_its_reason(text, reason):
    with pytest.raises(Refusal) as refused:
        typed_position.read(text)
    assert reason in refusals.sentence(refused.value, RenderOptions(LANGUAGES["en"]))


def mutated(text, others, rng):
    """Change a character, or take a field or an item from another position, which is far more often accepted."""
    words = text.split()
    at = rng.randrange(1, len(words))
    theirs = rng.choice(others).split()[at]
    name, _, own = words[at].partition("=")
    items, their_items = re.split("([,/])", own), re.split("[,/]", theirs.partition("=")[2])
    spot = rng.randrange(0, len(items), 2)
    match rng.randrange(5):
        case 0:
            cut = rng.randrange(len(text))
            return text[:cut] + rng.choice([*"SMLBFGWabcfrgom0129,-/@:=`é٣\0 ", ""]) + text[cut + rng.randrange(2) :]
        case 1:
            items[spot] = rng.choice([*their_items, "-"])
        case 2:
            items[spot] += "," + rng.choice(their_items)
        case 3:
            del items[spot : spot + 2]
        case _:
            items = [theirs.partition("=")[2]]
    return " ".join([*words[:at], f"{name}={''.join(items)}", *words[at + 1 :]])


def accepted_mutations(game, seats, seed, tries):
    rng = Random(seed)
    start, moves = random_game(game, seats, seed)
    real = list(map(str, accumulate(moves, lambda state, move: state.play(move), initial=start)))
    found = []
    for _ in range(tries):
        text = mutated(rng.choice(found[-5:] if found and rng.random() < 0.7 else real), real, rng)
        try:
            _, state = typed_position.read(text)
        except Refusal as refusal:
            for words in LANGUAGES.values():
                assert refusals.sentence(refusal, RenderOptions(words)).count("`") % 2 == 0
        else:
            found.append(str(state))
    return [typed_position.read(text)[1] for text in dict.fromkeys(found) if text not in real]


def draw_every_choice(match, options, overlay=table.NO_OVERLAY):
    selections = [""]
    for selection in selections:
        screen = table.draw(scene(match, match.turn), options, selection, overlay._replace(caption=explore.caption))
        check_limits(message(screen)["view"].to_components())
        routes = [button.route for row in screen if isinstance(row, list) for button in row]
        selections += sorted({each.argument for each in routes if each.action == Action.SELECT} - set(selections))


def check_safe(game, state, rng):
    """It is drawn, searched, and played on by the computers and at random."""
    context = turns.ActionContext(0, rng, 0)
    options = rng.choice(EVERY_LOOK)
    match = lobby.create_private(Person(1, "Ann"), game, BoardPurpose.EXPLORE, "easy", context, Progress(state), None)
    draw_every_choice(match, options)
    GAME_UIS[game].zoom(scene(match, match.turn), options)
    if not match.state.chances() and not match.state.outcome:
        best = best_move(match.state, [], 0.005)
        assert sum(best.chances) == pytest.approx(1)
        draw_every_choice(match, options, explore.answer(best, match.state, scene(match, match.turn), options))
        for level in ai.LEVELS:
            assert ai.choose(match.state.view(match.turn), level, rng, steps=2) in match.state.moves()
    for _ in range(6):
        if not match.state.outcome:
            match.change = match.change._replace(turn_passed=False)
            turns.play(match, [rng.choice(match.state.moves())], context)
    draw_every_choice(match, options)
    ai.analyse(state, [row.entry for row in match.change.entries], steps=2)


@pytest.mark.sweep(every=4)
@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize(("game", "seats"), [("lbf", 2), ("monster", 2), ("monster", 4)])
def test_whatever_is_accepted_is_safe_to_draw_play_and_search(game, seats, seed):
    rng = Random(seed)
    states = accepted_mutations(game, seats, seed, tries=600)
    assert len(states) > 25
    for state in rng.sample(states, 25):
        check_safe(game, state, rng)


@pytest.mark.parametrize(
    "text",
    [
        str(lbf("Sa3,Ma4,Ma6,Lb1,Sb2,Mb3,Sc1,Lc3,Md2,Se5,Sf1,Sf2", "Sf6", "B3,G2,R0,Y0")),
        monster_text(
            "3r,3g,3o,3m,6r,6g,6o/" + "/".join(",".join(v + s for v in cards.VALUES if v not in "36") for s in "rgo"),
            wait="pair",
        ),
        monster_text("/".join(",".join(value + suit for value in cards.VALUES) for suit in "rgo")),
        monster_text("2r,2g/-", wait="pair", monsters="a1,a2,b1,b2", buildings="i9"),
        monster_text("-/-", wait="draw"),
    ],
)
def test_the_most_crowded_and_the_emptiest_positions_are_safe(text):
    for seed in range(3):
        check_safe(*typed_position.read(text), Random(seed))
