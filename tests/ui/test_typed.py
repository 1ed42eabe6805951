"""Every parser of what people type or tap."""

import re

import pytest
from hypothesis import given, strategies as st

from bot.locales import LANGUAGES
from bot.matches.model.scene import scene
from bot.matches.model.values import Seat
from bot.runtime.refusal import Refusal
from bot.ui import names, refusals, routes
from bot.ui.lbf import controls, typed as moves
from bot.ui.monster import typed as values
from bot.ui.monster.controls import controls as card_controls
from bot.ui.options import STYLES, RenderOptions
from rules_engine.go_monster.cards import VALUES
from tests import simulator
from tests.diagrams import lbf, monster
from tests.ui.samples import EMOJI, match_at

OPTIONS = RenderOptions(LANGUAGES["en"])


@pytest.mark.parametrize(
    ("text", "wait", "meant"),
    [
        *[
            (text, "step", ["a1-a2"])
            for text in ("a1-a2", "A1 A2", "a1a2", " a1 → a2 ", "a1xa2", "a1 to a2", "ａ１–ａ２")
        ],
        ("a1-a2 · eat", "step", ["a1-a2"]),
        ("a1 a2 a3", "step", ["a1-a2", "a2-a3"]),
        ("a1-a2, c1-c2", "step", ["a1-a2", "c1-c2"]),
        ("a1-a2 grow a2-a3", "step", ["a1-a2", "grow", "a2-a3"]),
        ("d1 a1 c1", "start", ["start:a1,c1,d1"]),
        ("start:a1,c1,d1", "start", ["start:a1,c1,d1"]),
        ("C3", "birth", ["birth:c3"]),
        ("c3", "fisherman", ["hook:c3"]),
        ("spin:nw:ccw", "whirlpool", ["spin:nw:ccw"]),
    ],
)
def test_moves_as_typed(text, wait, meant):
    assert moves.read(text, wait) == meant


@pytest.mark.parametrize(
    "text",
    [
        *("“d1-f1”", '"d1-f1"', "'d1 f1'", "« d1-f1 »", "`d1-f1`", "**d1-f1**", "||d1-f1||", "(d1, f1)", "[d1/f1]"),
        *("d1-f1!", "d1-f1?", "d1-f1.", "d1…f1", "d1·f1", "d1_f1", "d1\u200b-\u2060f1", "d1\tf1\n", "d 1 f 1"),
        *("d1->f1", "d1 => f1", "d1 ➡️ f1", "d1⟶f1", "d1—f1", "🐠 d1 f1", "<:abcd:123> d1 f1", "🇩1️⃣ 🇫1️⃣"),
        *("move the fish from d1 to f1, please", "de d1 à f1", "d1 vers f1", "d1 takes f1", "d1 mange f1"),
        *("f1", "→ f1 · eat", "⭐ f1 ⚠"),
    ],
)
def test_one_step_however_it_is_dressed(text):
    assert moves.read(text, "step", lbf("Sd1")) == ["d1-f1"]


PROMPTS = {
    "start": lbf("-", "-", wait="start"),
    "step": lbf("Sd1"),
    "plankton": lbf("Sc3").play("c3-b3"),
    "birth": lbf("Sc3").play("c3-d3").play("d3-d2"),
    "whirlpool": lbf("Sd4").play("d4-e4").play("token:whirlpool"),
    "fisherman": lbf("Sa1,Sd4", "Sd6,Sf6").play("d4-e4").play("token:fisherman"),
}


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("wait", PROMPTS)
@pytest.mark.parametrize("style", ["unicode", "text"])
def test_at_every_prompt_the_words_of_a_button_or_a_suggestion_play_its_move(wait, language, style):
    state = PROMPTS[wait]
    options = RenderOptions(LANGUAGES[language], style)
    assert state.wait == wait
    for move in state.moves():
        label = controls.label(state, move, options)
        assert moves.read(label, wait, state) == [move]
        assert moves.read(f"“{label.upper()}”!", wait, state) == [move]
        advised = options.styled("button.hinted", label=f"{label} ({options.words('lbf.risk.luck')})")
        assert moves.read(advised, wait, state) == [move]
    for label, move in moves.suggest("", state, options):
        assert moves.read(label, wait, state) == [move]


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("wait", PROMPTS)
def test_a_refusals_example_is_a_legal_answer_to_the_prompt(wait, language):
    state = PROMPTS[wait]
    with pytest.raises(Refusal) as refused:
        moves.read("banana", wait, state)
    examples = re.findall("`(.+?)`", refusals.sentence(refused.value, RenderOptions(LANGUAGES[language])))
    assert examples
    for example in examples:
        [move] = moves.read(example, wait, state)
        assert move in state.moves()


@pytest.mark.parametrize(
    ("text", "wait", "meant"),
    [
        *[(text, "plankton", "grow") for text in ("grandir", "Yes please!", "grow on b3", "grandir en b3", "oui")],
        *[(text, "plankton", "skip") for text in ("passer", "no thanks", "don’t grow", "ne pas grandir", "pass")],
        ("turn the top-left tile counter-clockwise", "whirlpool", "spin:nw:ccw"),
        ("la tuile en bas à droite, dans le sens des aiguilles d’une montre", "whirlpool", "spin:se:cw"),
        ("🔄 NE", "whirlpool", "spin:ne:ccw"),
        ("the one on square d6", "fisherman", "hook:d6"),
    ],
)
def test_choices_in_peoples_own_words(text, wait, meant):
    assert moves.read(text, wait, PROMPTS[wait]) == [meant]


@pytest.mark.parametrize(
    ("language", "text", "wait", "meant"),
    [
        ("de", "von d1 nach f1 und dann nach f2", "step", "d1-f1 f1-f2"),
        ("de", "lieber nicht", "plankton", "skip"),
        ("de", "oben links gegen den Uhrzeigersinn", "whirlpool", "spin:nw:ccw"),
        ("es", "d1 f1 y f2", "step", "d1-f1 f1-f2"),
        ("es", "no quiero crecer", "plankton", "skip"),
        ("es", "y", "plankton", "grow"),
        ("es", "abajo derecha, en el sentido de las agujas del reloj", "whirlpool", "spin:se:cw"),
        ("pt-BR", "crescer no b3", "plankton", "grow"),
        ("pt-BR", "no", "plankton", "skip"),
        ("pt-BR", "pesca o peixe em d6", "fisherman", "hook:d6"),
        ("en", "não quero crescer", "plankton", "skip"),
    ],
)
def test_a_move_is_read_in_the_players_language_first(language, text, wait, meant):
    assert moves.read(text, wait, PROMPTS[wait], language=language) == meant.split()


@pytest.mark.parametrize(
    ("language", "asks"),
    [
        ("de", {"Hast du eine Acht?": "8", "gib mir deine Könige": "K", "Buben": "J", "Dame": "Q", "ein Ass": "A"}),
        ("es", {"¿tienes algún ocho?": "8", "dame tus reyes": "K", "dame 8": "8", "un as": "A", "dos": "2"}),
        ("pt-BR", {"tem um oito?": "8", "me dá as damas": "Q", "tem um ás?": "A", "valete": "J", "as": "A"}),
        ("en", {"acht": "8", "ocho": "8", "oito": "8", "huit": "8"}),
    ],
)
def test_a_value_is_read_in_the_players_language_first(language, asks):
    assert {text: VALUES[values.read(text, language)] for text in asks} == asks


@pytest.mark.parametrize("text", ["grow on c3", "b3", "don't", "maybe grow"])
def test_what_is_unclear_is_not_guessed_at(text):
    with pytest.raises(Refusal, match="unreadable_growth"):
        moves.read(text, "plankton", PROMPTS["plankton"])


def test_a_square_that_two_fish_can_reach_is_not_guessed_at():
    with pytest.raises(Refusal, match="which_fish"):
        moves.read("d3", "step", lbf("Sc3,Sd4"))


def test_a_whole_first_step_suggests_the_second():
    found = [value for _, value in moves.suggest("D1 F1, f1", lbf("Sd1"), OPTIONS)]
    assert found == ["d1-f1, f1-d1", "d1-f1, f1-e2", "d1-f1, f1-f2"]


@pytest.mark.parametrize(
    ("value", "texts"),
    [
        ("8", ["8", "8s", "eight", "huit", "8️⃣", "an 8", "8🦍", "“8”", "8's", "as-tu un 8 ?", "８", ":t_rex: 8"]),
        ("7", ["a seven", "sevens", "Do you have any 7s?", "un sept", "des sept", "7g"]),
        ("6", ["sixes", "the six"]),
        ("Q", [" q ", "queen", "Queens", "12", "D", "dame", "Qs", "une reine", "les dames"]),
        ("A", ["ace", "1", "as", "a", "an A", "un as", "l’as", "aces", "A’s"]),
        ("J", ["11", "V", "valet"]),
        ("K", ["13", "R", "King."]),
        ("10", ["10", "🔟"]),
    ],
)
def test_values_as_typed(value, texts):
    assert {VALUES[values.read(text)] for text in texts} == {value}


@pytest.mark.parametrize("style", STYLES)
@pytest.mark.parametrize("language", LANGUAGES)
def test_the_words_of_a_cards_button_ask_for_its_value(language, style):
    state = monster(",".join(value + "rgom"[number % 4] for number, value in enumerate(VALUES)) + "/-")
    options = RenderOptions(LANGUAGES[language], style, EMOJI)
    offered = [button for row in card_controls(scene(match_at(state), 0), options, "").rows for button in row]
    assert [values.read(button.label) for button in offered] == list(range(13))


@pytest.mark.parametrize("text", ["", "banana", "0", "14", "-8", "1.0", "1 2", "8 9", "1_0"])
def test_what_is_no_value_is_refused(text):
    with pytest.raises(Refusal):
        values.read(text)


ANYTHING = st.text(st.characters()) | st.text("abcdefg0123456789-,: xspinwgrokth")


@given(ANYTHING, st.sampled_from(["start", "step", "birth", "fisherman", "whirlpool"]))
def test_any_text_is_read_or_refused(text, wait):
    for read in (lambda: moves.read(text, wait), lambda: values.read(text) + 1, lambda: routes.page(text) + 1):
        try:
            assert read()
        except Refusal as refusal:
            assert f"refusal.{refusal.code}" in OPTIONS.words
    state = lbf("Sd1")
    assert all(value.split(",")[0] in state.moves() for _, value in moves.suggest(text, state, OPTIONS))
    assert {value for _, value in values.suggest(text, monster().view(0), OPTIONS)} <= {"2", "8"}


@given(ANYTHING | st.from_regex(r"1:[a-z-]{0,3}:\d{0,11}:[a-z]{0,4}:.{0,5}"))
def test_any_custom_id_is_a_route_or_is_refused(text):
    try:
        route = routes.decode(text)
    except Refusal as refusal:
        assert refusal.code == "unknown_button"
    else:
        assert routes.decode(str(route)) == route


@given(
    st.text("ab1 *_~`|<>[]()#:.-@&/\\!", min_size=1, max_size=32).filter(lambda name: name == " ".join(name.split()))
)
def test_any_name_reads_as_itself_at_the_start_of_a_line_and_in_bold(name):
    assert simulator.reads_as(f"{names.plain(name)} plays", f"{name} plays")
    assert simulator.reads_as(f"it is **{names.plain(name)}** to play", f"it is {name} to play")


@pytest.mark.parametrize(
    ("value", "texts"),
    [
        ("8", ["8 of hearts", "the eight of spades", "8 de cœur", "est-ce que tu as un 8 ?", "8, please"]),
        ("2", ["give me a 2", "Give me a 2!", "I'd like a two", "can I have a 2 please", "donne-moi un 2", "a 2"]),
        ("K", ["A king", "a K", "roi de pique"]),
        ("A", ["A", "A of clubs", "as de trèfle", "tu as un as ?"]),
    ],
)
def test_a_value_is_found_in_an_ordinary_sentence(value, texts):
    assert {VALUES[values.read(text)] for text in texts} == {value}


@pytest.mark.parametrize("text", ["A K", "a k", "A, 2", "a, 2", "A 2", "K A", "a or 2", "8 9", "D R", "as, roi"])
def test_two_values_ask_which(text):
    with pytest.raises(Refusal, match="which_value"):
        values.read(text)


@pytest.mark.parametrize(
    ("text", "value", "seats"),
    [
        *[(text, "2", [1]) for text in ("2 from Finn", "@Finn 2", "finn, a 2", "<@22> 2", "un 2 à Finn", "Finn's 2")],
        ("Finn the Bold 8", "8", [1]),
        ("A from Finn", "A", [1]),
        ("king", "K", []),
        ("@King 8", "8", [2]),
        ("8 from the computer", "8", [3]),
        ("<@99> 8", "8", [3]),
    ],
)
def test_whom_to_ask_may_be_typed_with_the_value(text, value, seats):
    players = (Seat(11, "Ann"), Seat(22, "Finn the Bold"), Seat(33, "King"), Seat(computer="easy"))
    match = scene(match_at(monster("2r/3r/4r/5r"), seats=players), 0).match
    ask = values.read_ask(text, values.opponents_by_name(match, 0, ["99"], [LANGUAGES["fr"]]))
    assert (VALUES[ask.value], list(ask.seats)) == (value, seats)


@pytest.mark.parametrize(
    "text", ["c3-c4 c4-d4 d4-d3", "c3 c4 d4 d3", "c3 c4 c3 c4", "c3 c4 d4 d3 c3", "c3-b3 grow b3-a3 a3-a4"]
)
def test_three_steps_are_told_that_a_turn_has_two(text):
    with pytest.raises(Refusal, match="too_many_steps"):
        moves.read(text, "step", lbf("Sc3"))


def test_four_squares_in_a_row_are_two_steps_if_a_second_fish_is_on_the_third():
    assert moves.read("c3 c4 d4 d3", "step", lbf("Sc3,Sd4")) == ["c3-c4", "d4-d3"]
