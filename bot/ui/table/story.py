"""A game's events in whole sentences, for its history and replay, and the tips that suit them."""

from collections.abc import Sequence

from bot.locales import ENGLISH
from bot.matches.model.scene import Passage, Scene
from bot.ui.games import GAME_UIS
from bot.ui.options import SHORT_NAME, RenderOptions
from rules_engine import Event


def sentences(turn: Sequence[Event], scene: Scene, options: RenderOptions) -> list[str]:
    """Join a turn's events into sentences, each of which begins at one of the game's `openers`."""
    game_ui = GAME_UIS[scene.match.game]
    written: list[str] = []
    for event in turn:
        clause = game_ui.clause(event, scene, options)
        if clause and written and event.kind not in game_ui.openers:
            written[-1] += ", " + clause
        elif clause:
            written.append(clause)
    return written


def narrate(passages: Sequence[Passage], scene: Scene, options: RenderOptions, skip: int = 0) -> list[str]:
    """Write a line for each passage. The first `skip` sentences are replaced by an ellipsis."""
    written: list[str] = []
    skipped = skip > 0
    for passage in passages:
        if passage.left:
            all_sentences = [options.words(f"story.{passage.left}")]
        else:
            all_sentences = sentences(passage.events, scene, options)
        if kept := all_sentences[skip:]:
            text = options.words("join.sentences").join(kept)
            owner = options.person(scene.match, passage.seat, SHORT_NAME)
            actor = options.words("seat.stand_in", name=owner) if passage.by_stand_in else owner
            line = options.words("story.turn", name=actor, told=text)
            written.append(f"… {line}" if skipped and not written else line)
        skip = max(0, skip - len(all_sentences))
    return written


def tips(scene: Scene) -> list[str]:
    """Return the catalogue's keys of the tips that suit the position, the most useful first.

    Within a turn, only what has just happened is worth explaining.
    """
    game = scene.match.game
    kinds = GAME_UIS[game].tips(scene)
    if scene.mid_turn:
        kinds.append(scene.turns[-1][-1].kind)
    else:
        kinds += [event.kind for turn in reversed(scene.turns) for event in turn]
    return [key for kind in kinds if (key := f"{game}.lesson.{kind}") in ENGLISH]
