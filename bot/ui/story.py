"""What happened, in words."""

from collections.abc import Sequence

from bot.matches.scene import Scene
from bot.ui.games import FACES
from bot.ui.look import SHORT_NAME, Look
from rules_engine import Event


def sentences(turn: Sequence[Event], scene: Scene, look: Look) -> list[str]:
    face, told = FACES[scene.match.game], list[str]()
    for event in turn:
        if clause := face.clause(event, scene, look):
            if told and event.kind not in face.openers:
                told[-1] += ", " + clause
            else:
                told.append(clause)
    return told


def tell(turns: Sequence[Sequence[Event]], scene: Scene, look: Look, skip: int = 0) -> list[str]:
    """A line for each turn. The first `skip` sentences give way to an ellipsis."""
    told, cut = [], "… " if skip else ""
    for turn in turns:
        whole = sentences(turn, scene, look)
        if kept := whole[skip:]:
            name = look.name(scene.match, turn[0].seat, SHORT_NAME)
            told.append(cut + look.words("story.turn", name=name, told=look.words("join.sentences").join(kept)))
            cut = ""
        skip = max(0, skip - len(whole))
    return told


def news(turns: Sequence[Sequence[Event]], scene: Scene, look: Look, skip: int = 0) -> list[str]:
    """As `tell`, set off as a quotation, with all but the latest turn in small print."""
    told = tell(turns, scene, look, skip)
    return [f"> -# {line}" for line in told[:-1]] + [f"> {line}" for line in told[-1:]]


def lessons(scene: Scene, look: Look) -> list[str]:
    """A line on each kind of thing that has just happened for the first time: in the last turn that a person
    played, or since."""
    match = scene.match
    since = max((n for n, turn in enumerate(scene.turns) if match.seats[turn[0].seat].is_person), default=0)
    seen, found = set(scene.seen), []
    for number, turn in enumerate(scene.turns):
        for event in turn:
            if (kind := event.kind) not in seen:
                seen.add(kind)
                if number >= since and (key := f"{match.game}.lesson.{kind}") in look.words:
                    found.append(f"-# 💡 {look.words(key)}")
    return found
