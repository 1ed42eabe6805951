"""What happened, in whole sentences."""

from collections.abc import Sequence

from bot.locales import DEFAULT, LANGUAGES
from bot.matches.model.scene import Passage, Scene
from bot.ui.games import FACES
from bot.ui.options import SHORT_NAME, Look
from rules_engine import Event


def sentences(turn: Sequence[Event], scene: Scene, look: Look) -> list[str]:
    face = FACES[scene.match.game]
    told: list[str] = []
    for event in turn:
        clause = face.clause(event, scene, look)
        if clause and told and event.kind not in face.openers:
            told[-1] += ", " + clause
        elif clause:
            told.append(clause)
    return told


def narrate(passages: Sequence[Passage], scene: Scene, look: Look, skip: int = 0) -> list[str]:
    """A line for each passage. The first `skip` sentences give way to an ellipsis."""
    told: list[str] = []
    skipped = skip > 0
    for passage in passages:
        if passage.left:
            all_sentences = [look.words(f"story.{passage.left}")]
        else:
            all_sentences = sentences(passage.events, scene, look)
        if kept := all_sentences[skip:]:
            text = look.words("join.sentences").join(kept)
            owner = look.person(scene.match, passage.seat, SHORT_NAME)
            actor = look.words("seat.stand_in", name=owner) if passage.by_stand_in else owner
            line = look.words("story.turn", name=actor, told=text)
            told.append(f"… {line}" if skipped and not told else line)
        skip = max(0, skip - len(all_sentences))
    return told


def tips(scene: Scene) -> list[str]:
    """The catalogue's keys of the tips that suit the position, the most useful first.

    Within a turn, only what has just happened is worth explaining.
    """
    game = scene.match.game
    face = FACES[game]
    kinds = face.tips(scene) if face.tips else []
    if scene.mid_turn:
        kinds.append(scene.turns[-1][-1].kind)
    else:
        kinds += [event.kind for turn in reversed(scene.turns) for event in turn]
    return [key for kind in kinds if (key := f"{game}.lesson.{kind}") in LANGUAGES[DEFAULT]]


def tip_line(key: str, look: Look) -> str:
    return f"-# 💡 {look.styled(key)}"
