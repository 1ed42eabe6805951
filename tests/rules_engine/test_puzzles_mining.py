"""The command that makes the puzzles, and the themes that it works out."""

from random import Random

import pytest

from rules_engine import parse, puzzles
from rules_engine.go_monster import cards, city
from rules_engine.puzzles import Verdict
from rules_engine.puzzles.collection import from_line
from scripts.mine_puzzles import fish_grading, monster, monster_grading
from scripts.mine_puzzles.__main__ import DATA, main, puzzles_in
from tests.rules_engine.test_puzzles_referee import fish_puzzle

SEED = 0


def sample(game, count):
    """Seeded lines of both files, each as its puzzle and the number of the game that it came from."""
    lines = [line for file in sorted(DATA.glob(f"{game}*.txt")) for line in file.read_text().splitlines()]
    return [(from_line(game, line), int(line.split()[3])) for line in Random(game).sample(lines, count)]


@pytest.mark.sweep(every=12)
@pytest.mark.parametrize(("puzzle", "source"), [*sample("lbf", 12), *sample("monster", 6)])
def test_the_seed_plays_its_way_to_the_puzzle_and_grades_it_the_same(puzzle, source):
    assert puzzle in puzzles_in(puzzle.game, SEED, source)


@pytest.mark.sweep
@pytest.mark.parametrize(("puzzle", "source"), sample("monster", 3))
def test_a_monster_puzzle_is_reached_by_legal_moves_from_a_legal_deal(puzzle, source):
    openings = monster.openings(Random(f"{SEED}:{source}"))
    start = next(opening.start for opening in openings if str(opening.position()) == puzzle.position)
    assert parse(str(start)) == start
    assert [hand.bit_count() for hand in start.hands] == [7, 7]
    assert (start.played, start.monsters, start.buildings.bit_count()) == ((0, 0), city.LAIRS, 16)
    assert start.wait == ("pair" if cards.paired(start.hands[0]) else "ask")


@pytest.mark.parametrize(
    ("orange", "pink", "moves", "expected"),
    [
        ("Mc3", "Sd4,Sf6", "c3-c4 c4-d4", set()),
        ("Sa4", "Sd4,Sf6", "a4-c4 c4-d4", {"crossing"}),
        ("Md3", "Sc1,Sf6", "d3-d2 birth:d1 d1-c1", {"birth"}),
        ("Md3", "Sd1,Sf6", "d3-d2 birth:e2 d2-d1", set()),
    ],
)
def test_the_ideas_of_a_fish_solution(orange, pink, moves, expected):
    start = parse(fish_puzzle(1, orange, pink, eaten="SSSS,-").position)
    assert fish_grading.ideas(start, moves.split()) == expected


def test_growing_is_an_idea_only_if_the_meal_was_too_big():
    for prey, expected in (("Mc3", {"growth"}), ("Sc3", set())):
        position = fish_puzzle(1, "Sa3", f"{prey},Sf6", eaten="SSSS,-").position.replace("plankton=-", "plankton=R")
        assert fish_grading.ideas(parse(position), ["a3-b3", "grow", "b3-c3"]) == expected


# The ace of rex and the 3 of gorilla have one step, the 2 of rex and the ace of gorilla two, and the 3 of rex three.
@pytest.mark.parametrize(
    ("monsters", "buildings", "moves", "expected"),
    [
        ("a5,i9", "a6,i8", "pair:Ar,Ag:a6 pair:3g,3r:i8", set()),
        ("a5,b5", "b7,c5", "pair:Ag,Ar:b7 pair:2r,2g:c5", {"clearing", "trap"}),
        ("a5,i9", "a6,c5,i8", "pair:2r,2g:c5 pair:3g,3r:i8", {"trap"}),
        ("a5,i9", "a6,a8,c5", "pair:Ar,Ag:a6 pair:2r,2g:a8", {"order"}),
    ],
)
def test_the_ideas_of_a_monster_solution(monsters, buildings, moves, expected):
    start = parse(
        f"monster hands=Ar,Ag,2r,2g,3r,3g/Kr played=-/- smashed=0/0 monsters={monsters},i1,e1"
        f" buildings={buildings} turn=0 wait=pair"
    )
    assert monster_grading.ideas(start, moves.split()) - {"sharing"} == expected


@pytest.mark.slow
def test_the_command_mines_a_week_that_can_be_solved(tmp_path):
    main(["monster", "--weeks", "1", "--extras", "0", "--seed", "5", "--folder", str(tmp_path)])
    week = [from_line("monster", line) for line in (tmp_path / "monster.txt").read_text().splitlines()]
    assert [puzzle.difficulty for puzzle in week] == [1, 2, 3, 4, 5, 6, 7]
    for puzzle in week:
        assert puzzles.judge(puzzle, puzzles.solution(puzzle)) == Verdict.SOLVED


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["lbf", "--weeks", "0"], "at least 1"),
        (["lbf", "--weeks", "2"], "the package needs 53 weeks"),
        (["lbf", "--extras", "10"], "and 1000 extras"),
        (["lbf", "--folder", "no/such/folder"], "is not a folder"),
    ],
)
def test_the_command_refuses_before_it_mines(arguments, message, capsys):
    with pytest.raises(SystemExit):
        main(arguments)
    assert message in capsys.readouterr().err
