"""What is under an explored board, and under a game that plays on from one."""

from bot.features.training import advice
from bot.features.training.buttons import NewBoard, TrainingAction
from bot.matches.model.kinds import BoardPurpose
from bot.matches.model.scene import PublicMatch, Scene
from bot.ui.games import GAME_UIS
from bot.ui.menus import match_menus
from bot.ui.options import SHORT_NAME, RenderOptions
from bot.ui.routes import Action
from bot.ui.screen import Button, Screen, button, compose, lines
from bot.ui.table.table import Overlay
from rules_engine import Outcome, State
from rules_engine.ai.reviewing.best_move import BestMove


def caption(scene: Scene, options: RenderOptions) -> tuple[str, list[Button]]:
    """Return a board's own text and buttons. A screen that is tall already has fewer, so that they take one row."""
    match = scene.match
    words = options.words
    if not match.playing:
        return words("explore.closed"), [_explore_again(match, options)]
    if outcome := scene.view.outcome:
        rematch = button(None, words("button.rematch"), TrainingAction.NEW_BOARD, NewBoard(match.game), "primary")
        return _result(scene, outcome, options), [rematch] if match.purpose == BoardPurpose.SHARED_PHONE else []
    if scene.chances:
        return "", [button(match, words("button.by_chance"), TrainingAction.BY_CHANCE, style="primary")]
    play = button(match, words("button.play_from_here"), TrainingAction.PLAY_FROM_HERE)
    best = button(match, words("button.best_move"), TrainingAction.BEST_MOVE)
    return "", [play] if scene.hint else [best, play, button(match, words("button.position"), TrainingAction.POSITION)]


def _result(scene: Scene, outcome: Outcome, options: RenderOptions) -> str:
    match = scene.match
    game_ui = GAME_UIS[match.game]
    winners = [options.name(match, seat) for seat in outcome.winners]
    key = "ending.draw" if len(winners) == len(match.seats) else "ending.win"
    result = options.words(key, names=options.listed(winners), count=len(winners))
    scores = [game_ui.standing(scene, options, seat) for seat in range(len(match.seats)) if game_ui.score]
    return lines(f"**{result}**", options.words(f"{match.game}.ending.{outcome.reason}"), *scores)


def answer(best: BestMove, state: State, scene: Scene, options: RenderOptions) -> Overlay:
    """Mark the best move in `state`, and write the line that it begins and each seat's chance."""
    line = options.styled("explore.line", moves=advice.describe_line(state, best.line, scene, options))
    percents = [max(1, round(100 * chance)) if chance else 0 for chance in best.chances]
    chances = [
        options.words("explore.chance", name=options.name(scene.match, seat, SHORT_NAME), percent=percent)
        for seat, percent in enumerate(percents)
    ]
    return Overlay(hint=best.line, remark=lines(line, options.words("explore.chances", each=" · ".join(chances))))


def playing_on_caption(scene: Scene, options: RenderOptions) -> tuple[str, list[Button]]:
    """Name a game from a set position as such, and say whose seat the person has taken, unless it is their own."""
    match = scene.match
    text = [match_menus.which_match(match, options)]
    for seat in match.people:
        if (source := options.source_match) and match.seats[seat].user_id != source.seats[seat].user_id:
            now, then = (options.person(each, seat, SHORT_NAME) for each in (match, source))
            text.append("-# " + options.words("review.plays_for", name=now, other=then))
    return lines(*text), [_explore_again(match, options)]


def _explore_again(match: PublicMatch, options: RenderOptions) -> Button:
    return button(match, options.words("button.explore"), TrainingAction.EXPLORE_AGAIN)


def resume_or_restart(under_way: PublicMatch, options: RenderOptions) -> Screen:
    words = options.words
    resume = button(under_way, words("button.resume"), Action.HAND, style="primary")
    wanted = NewBoard(under_way.game, replacing=under_way.id)
    anew = button(None, words("button.new_game"), TrainingAction.NEW_BOARD, wanted, "danger")
    return compose([words("explore.under_way", game=words(f"{under_way.game}.name"))], [[resume, anew]])
