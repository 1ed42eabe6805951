"""The table. Drawn from a seat's scene instead of the spectator's, it is that player's private panel.

Only the players' lines stand above the board, and they keep their height through a turn. Whatever comes and goes is
below it, so that the board stays where it is.
"""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from bot.matches.actions import offers
from bot.matches.model.kinds import Offer
from bot.matches.model.scene import Passage, PublicMatch, Scene
from bot.ui import clocks, grid
from bot.ui.games import GAME_UIS
from bot.ui.options import SHORT_NAME, BoardStyle, RenderOptions
from bot.ui.routes import Action
from bot.ui.screen import MOST_TEXT, Button, Screen, as_remote, button, characters, compose, countdown, in_rows, lines
from bot.ui.table import ending, story

Caption = Callable[[Scene, RenderOptions], tuple[str, list[Button]]]
"""A feature's words under the board, and its buttons. In a guided match they stand in place of More and the ending."""


class Overlay(NamedTuple):
    """What one drawing of a table shows besides the match itself."""

    moved_on: bool = False
    """The tap that this answers was on an outdated button."""
    paused: bool = False
    """This panel is no longer kept up to date."""
    hint: tuple[str, ...] = ()
    """The moves that a hint suggests."""
    tip: str | None = None
    """The catalogue's key of a tip that the player has not seen before."""
    remark: str | None = None
    """A line in answer to a typed move."""
    caption: Caption | None = None
    onward: Button | None = None
    """Only on a panel that is away from its table: the way to another game. It stands in place of the ending's."""


NO_OVERLAY = Overlay()


def draw(scene: Scene, options: RenderOptions, selection: str = "", overlay: Overlay = NO_OVERLAY) -> Screen:
    if overlay.hint:
        scene = scene._replace(hint=overlay.hint)
    screen = _draw(scene, options, selection, overlay)
    if characters(screen) > MOST_TEXT and overlay.tip:
        screen = _draw(scene, options, selection, overlay._replace(tip=None))
    if characters(screen) > MOST_TEXT and scene.revealed:
        screen = _draw(scene._replace(turns=[]), options, selection, overlay)
    if characters(screen) > MOST_TEXT and options.style == BoardStyle.SPRITES:
        screen = _draw(scene, options._replace(style=BoardStyle.UNICODE), selection, overlay)
    return as_remote(screen) if overlay.onward else screen


def _draw(scene: Scene, options: RenderOptions, selection: str, overlay: Overlay) -> Screen:
    match = scene.match
    game_ui = GAME_UIS[match.game]
    remarks = [overlay.remark, options.words("table.moved_on") if overlay.moved_on else None]
    told, closing_buttons = overlay.caption(scene, options) if overlay.caption else ("", [])
    is_guided = overlay.caption and match.is_guided
    if not is_guided:
        if match.playing and match.note:
            name = options.person(match, match.note_seat, SHORT_NAME)
            told = lines(told, options.words(f"note.{match.note}", name=name))
        closing_buttons.append(button(match, options.words("button.more"), Action.MORE))
    if overlay.onward:
        closing_buttons.append(overlay.onward)
    if not match.playing:
        if is_guided:
            foot = lines(told, *remarks, game_ui.key(scene, options, selection))
            rows = grid.packed(closing_buttons)
        else:
            foot = lines(*remarks, told, ending.summary(scene, options), ending.rematch_line(match, options))
            row = closing_buttons if overlay.onward else [*ending.buttons(scene, options), *closing_buttons]
            rows = in_rows(row, 3)
        return compose(_around_board(scene, options, game_ui.board(scene, options, selection), foot), rows)
    controls = game_ui.controls(scene, options, selection)
    board = controls.board or game_ui.board(scene, options, selection)
    foot = lines(
        controls.above,
        *remarks,
        told,
        _with_deadline(controls.prompt, match, options),
        options.words("clock.overdue", when=countdown(match)) if match.claimable else None,
        clocks.closing_line(match, options),
        _offer(scene, options),
        _advice(scene, options, overlay),
        controls.key,
        options.words("table.paused") if overlay.paused else None,
    )
    last_row = [*_tools(scene, options, overlay, controls.preview), *closing_buttons]
    rows = [*controls.rows, [] if scene.only_watching else _offer_buttons(match, options), *in_rows(last_row)]
    return compose(_around_board(scene, options, board, foot), rows)


def _around_board(scene: Scene, options: RenderOptions, board: str, foot: str) -> list[str]:
    sides = GAME_UIS[scene.match.game].sides(scene, options)
    return [sides.above, board, lines(sides.below, foot)]


def advised(scene: Scene, options: RenderOptions, foot: str) -> list[str]:
    """A past position with its mover's hand, the first move of the scene's hint, and `foot`."""
    game_ui = GAME_UIS[scene.match.game]
    scene = scene._replace(is_advice=True)
    for style in (options.style, BoardStyle.UNICODE):
        styled = options._replace(style=style)
        board = game_ui.board(scene, styled, "")
        is_marked = board != game_ui.board(scene._replace(hint=()), styled, "")
        key = game_ui.key(scene, styled, "") or (styled.words("table.advice_key") if is_marked else None)
        texts = _around_board(scene, styled, board, lines(game_ui.hand(scene, styled), foot, key))
        if characters(texts) <= MOST_TEXT:
            break
    return texts


def retold(scene: Scene, options: RenderOptions, passages: Sequence[Passage], foot: str) -> list[str]:
    """As in a replay: the board, `passages` in whole sentences in place of the short news, the hand, and `foot`."""
    game_ui = GAME_UIS[scene.match.game]
    for style in (options.style, BoardStyle.UNICODE):
        styled = options._replace(style=style)
        told = [f"> {line}" for line in story.narrate(passages, scene, styled)]
        hand = game_ui.hand(scene, styled) if scene.seat is not None and not scene.revealed else None
        below = lines(*told, hand, foot, game_ui.key(scene, styled, ""))
        texts = _around_board(scene._replace(turns=[]), styled, game_ui.board(scene, styled, ""), below)
        if characters(texts) <= MOST_TEXT:
            break
    return texts


def _with_deadline(prompt: str, match: PublicMatch, options: RenderOptions) -> str:
    """A fast game has its times in the players' lines instead."""
    if match.clock.cutoff is not None:
        return lines(prompt, clocks.first_move_line(match, options))
    if match.clock.deadline is None or match.solo or match.clock.overdue or match.clock.banks:
        return prompt
    return options.words("clock.deadline", prompt=prompt, when=countdown(match))


def _advice(scene: Scene, options: RenderOptions, overlay: Overlay) -> str | None:
    if scene.hint:
        return GAME_UIS[scene.match.game].hint(scene, options, scene.hint[0])
    return f"-# 💡 {options.styled(overlay.tip)}" if overlay.tip else None


def _offer(scene: Scene, options: RenderOptions) -> str | None:
    match = scene.match
    if not match.proposal.offer:
        return None
    key = f"offer.{match.proposal.offer}"
    if match.proposal.offer == Offer.TAKEBACK:
        key += f".{offers.takeback_reach(match.proposal.seat, scene.view.turn, scene.mid_turn)}"
    others = [options.name(match, number, SHORT_NAME) for number in match.people if number != match.proposal.seat]
    told = options.words(key, name=options.name(match, match.proposal.seat, SHORT_NAME), other=options.listed(others))
    if len(others) == 1:
        return told
    awaited = [options.name(match, number, SHORT_NAME) for number in match.awaited_votes]
    return f"{told} {options.words('offer.awaited', names=options.listed(awaited))}"


def _offer_buttons(match: PublicMatch, options: RenderOptions) -> list[Button]:
    if not match.proposal.offer:
        return []
    return [
        button(match, options.words("button.accept"), Action.AGREE, offers.standing(match), "success"),
        button(match, options.words("button.decline"), Action.REFUSE, offers.standing(match)),
    ]


def _tools(scene: Scene, options: RenderOptions, overlay: Overlay, preview: str) -> list[Button]:
    match = scene.match
    words = options.words
    is_table = scene.seat is None and not scene.only_watching
    row = clocks.here_buttons(match, options) if is_table else []
    if is_table and match.rules.secret and not overlay.paused:
        row.append(button(match, words("button.my_hand"), Action.HAND, style="primary"))
    if scene.is_choosing and scene.undoable:
        row.append(button(match, words("button.undo"), Action.UNDO))
    if scene.is_choosing and match.solo and not match.is_guided:
        row.append(button(match, words("button.hint"), Action.HINT))
    if match.claimable and scene.seat != scene.view.turn and not scene.only_watching:
        row.append(button(match, words("button.claim"), Action.CLAIM, style="danger"))
    if overlay.paused:
        row.append(button(match, words("button.refresh"), Action.HAND, style="primary"))
    elif not is_table and scene.seat != scene.view.turn:
        row.append(button(match, words("button.refresh"), Action.HAND))
    if GAME_UIS[match.game].zoom and not overlay.paused:
        row.append(button(match, words("button.zoom"), Action.ZOOM, preview))
    return row
