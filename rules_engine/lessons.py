"""Small set positions that teach a game, each with one thing to do."""

from collections.abc import Sequence
from typing import NamedTuple

from rules_engine import State, parse
from rules_engine.go_monster import cards


class Lesson(NamedTuple):
    """One board. Seat 0 is the learner, who must make an event of the kind `goal` happen."""

    name: str
    position: str
    goal: str
    while_waiting_for: tuple[str, ...] = ()
    """The decisions during which the try goes on. If any are given, it is over once the position waits for another."""
    slip: str = ""
    """A kind of event that ends the try at once."""
    memory: tuple[str, ...] = ()
    """What the table remembers from before the position. See `Event.update_memory`."""


def _sea(orange: str, pink: str, steps: int = 2, wait: str = "step", eaten: str = "-", bag: str = "G") -> str:
    """Write a position of Little Big Fish. Every lesson is on this sea:

    6  . ? . . # .
    5  + # B + G #
    4  . # . . ? .
    3  . R . . # .
    2  # + # + Y ?
    1  . ? . . # .
       a b c d e f
    """
    return (
        f"lbf tiles=B0,G0,R0,Y0 orange={orange} pink={pink} turn=orange steps={steps} wait={wait} eaten={eaten},-"
        f" plankton=BGRY,BGRY bag={bag} quiet=0 floor=0"
    )


_CITY = "a5,b3,b7,c2,c8,d5,e1,e4,e6,e9,f5,g2,g8,h3,h7,i5"


def _city(hands: str, wait: str, buildings: str = _CITY, pile: Sequence[str] = ()) -> str:
    """Write a position of Go Monster! With `pile`, all other cards have been played, half by each of two seats."""
    seats = hands.count("/") + 1
    played = "/".join("-" * seats)
    if pile:
        gone = [card for card in cards.NAMES if card not in pile and card not in hands.replace("/", ",").split(",")]
        half = len(gone) // 2
        played = f"{','.join(gone[:half])}/{','.join(gone[half:])}"
    return (
        f"monster hands={hands} played={played} smashed={'/'.join('0' * seats)} monsters=a9,i9,i1,a1"
        f" buildings={buildings} turn=0 wait={wait}"
    )


LESSONS: dict[str, tuple[Lesson, ...]] = {
    "lbf": (
        Lesson("start", _sea("-", "-", wait="start"), "placed"),
        Lesson("eat", _sea("Md3", "Sc4,Ld2"), "ate"),
        Lesson("wreck", _sea("Sa4", "Sc4,Sf6", steps=1), "ate"),
        Lesson("plankton", _sea("Sa3", "Mc3,Sf6"), "ate"),
        Lesson("birth", _sea("Sc3", "Sa6,Sf6"), "born"),
        Lesson("whirlpool", _sea("Sd4", "Sa6,Sf6", steps=1, bag="W"), "spun"),
        Lesson("fisherman", _sea("Sa1,Sd4", "Sa6,Lf4", steps=1, bag="F"), "hooked"),
        Lesson("win", _sea("Sa4,Mf3", "Sd4,Lf4", eaten="SSSM"), "ate"),
    ),
    "monster": (
        Lesson("ask", _city("8g,Km/3o,8r", "ask"), "given", slip="missed", memory=("1:8",)),
        Lesson("smash", _city("8r,8g,Km/3o", "pair"), "smashed", while_waiting_for=("pair",)),
        Lesson("miss", _city("Km/3o,5r", "ask", pile=("2g", "7m", "9r")), "drew"),
        Lesson("lucky", _city("Qr/3o,5r", "ask", pile=("Qg", "Qo", "Qm")), "lucky"),
        Lesson("whom", _city("5r,9g/3o,Jm/9o,Km", "ask"), "given", slip="missed", memory=("1:3", "2:9")),
        Lesson("plan", _city("Ar,Ag,2r,2g,Km/3o", "pair", "b7,e1,e4"), "smashed", while_waiting_for=("pair",)),
        Lesson("win", _city("4r,4g,Km/3o,5r", "pair", "h8"), "smashed", while_waiting_for=("pair",)),
    ),
}
"""Each game's lessons, in order."""


def passed(lesson: Lesson, moves: Sequence[str]) -> bool | None:
    """Whether `moves` reach the lesson's goal. None while the learner may still reach it."""
    state = parse(lesson.position)
    for move in moves:
        kinds = {event.kind for event in state.events(move)}
        if lesson.goal in kinds:
            return True
        if lesson.slip in kinds:
            return False
        state = state.play(move)
    still_choosing = not lesson.while_waiting_for or getattr(state, "wait", None) in lesson.while_waiting_for
    return None if state.turn == 0 and not state.outcome and still_choosing else False


def punishment(state: State) -> list[str]:
    """One or two moves with which the side to move eats a fish, if any do. They show what a wrong try leads to."""
    if meal := _meal(state):
        return [meal]
    for first in state.moves():
        after = state.play(first)
        if after.turn == state.turn and not after.chances() and (meal := _meal(after)):
            return [first, meal]
    return []


def _meal(state: State) -> str | None:
    return next((move for move in state.moves() if any(event.kind == "ate" for event in state.events(move))), None)
