"""The table, which is a match's public message. Drawn from a seat's scene, it is that player's private panel.

Only the players' lines are above the board, and they keep their height through a turn. Whatever comes and goes is below
it, so that the board stays where it is.
"""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from bot.matches.actions import offers
from bot.matches.model.kinds import Offer
from bot.matches.model.scene import Passage, PublicMatch, Scene
from bot.ui import clocks, grid
from bot.ui.game_ui import Controls
from bot.ui.games import GAME_UIS
from bot.ui.options import SHORT_NAME, BoardStyle, RenderOptions
from bot.ui.routes import Action
from bot.ui.screen import MAX_TEXT, Button, Screen, as_remote, button, characters, compose, countdown, in_rows, lines
from bot.ui.table import ending, story

Caption = Callable[[Scene, RenderOptions], tuple[str, list[Button]]]
"""A feature's text under the board, and its buttons. In a guided match they replace More and the ending."""


class Overlay(NamedTuple):
    """What one drawing of a table shows besides the match itself."""

    moved_on: bool = False
    """Whether this answers a tap on an outdated button."""
    paused: bool = False
    """Whether this panel is no longer kept up to date."""
    hint: tuple[str, ...] = ()
    """The moves that a hint suggests."""
    tip: str | None = None
    """The catalogue's key of a tip that the player has not seen before."""
    remark: str | None = None
    """A line in answer to a typed move."""
    caption: Caption | None = None
    onward: Button | None = None
    """A remote panel's button to the person's next game. It replaces the ending's buttons."""


NO_OVERLAY = Overlay()


def draw(scene: Scene, options: RenderOptions, selection: str = "", overlay: Overlay = NO_OVERLAY) -> Screen:
    """Draw a table or a panel. If it is too long for Discord, drop the tip, a finished game's turns, then sprites."""
    if overlay.hint:
        scene = scene._replace(hint=overlay.hint)
    screen = _draw(scene, options, selection, overlay)
    if characters(screen) > MAX_TEXT and overlay.tip:
        screen = _draw(scene, options, selection, overlay._replace(tip=None))
    if characters(screen) > MAX_TEXT and scene.revealed:
        screen = _draw(scene._replace(turns=[]), options, selection, overlay)
    if characters(screen) > MAX_TEXT and options.style == BoardStyle.SPRITES:
        screen = _draw(scene, options._replace(style=BoardStyle.UNICODE), selection, overlay)
    return as_remote(screen) if overlay.onward else screen


def _draw(scene: Scene, options: RenderOptions, selection: str, overlay: Overlay) -> Screen:
    match = scene.match
    game_ui = GAME_UIS[match.game]
    remarks = [overlay.remark, options.words("table.moved_on") if overlay.moved_on else None]
    caption, closing_buttons = overlay.caption(scene, options) if overlay.caption else ("", [])
    is_guided = overlay.caption and match.is_guided
    if not is_guided:
        if match.playing and match.note:
            name = options.person(match, match.note_seat, SHORT_NAME)
            caption = lines(caption, options.words(f"note.{match.note}", name=name))
        closing_buttons.append(button(match, options.words("button.more"), Action.MORE))
    if overlay.onward:
        closing_buttons.append(overlay.onward)
    if not match.playing:
        if is_guided:
            foot = lines(caption, *remarks, game_ui.key(scene, options, selection))
            rows = grid.packed(closing_buttons)
        else:
            foot = lines(*remarks, caption, ending.summary(scene, options), ending.rematch_line(match, options))
            row = closing_buttons if overlay.onward else [*ending.buttons(scene, options), *closing_buttons]
            rows = in_rows(row, 3)
        return compose(_around_board(scene, options, game_ui.board(scene, options, selection), foot), rows)
    controls = Controls("", []) if scene.view.outcome else game_ui.controls(scene, options, selection)
    board = controls.board or game_ui.board(scene, options, selection)
    foot = lines(
        controls.above,
        *remarks,
        caption,
        _with_deadline(controls.prompt, match, options),
        options.words("clock.overdue", when=countdown(match)) if match.claimable else None,
        clocks.absences(match, options),
        clocks.season_deadline(match, options),
        _offer_line(scene, options),
        _hint_or_tip(scene, options, overlay),
        controls.legend,
        options.words("table.paused") if overlay.paused else None,
    )
    last_row = [*_tool_buttons(scene, options, overlay, controls.preview), *closing_buttons]
    last_rows = grid.packed(last_row) if match.is_explored else in_rows(last_row)
    rows = [*controls.rows, [] if scene.only_watching else _offer_buttons(match, options), *last_rows]
    return compose(_around_board(scene, options, board, foot), rows)


def _around_board(scene: Scene, options: RenderOptions, board: str, foot: str) -> list[str]:
    sides = GAME_UIS[scene.match.game].sides(scene, options)
    return [sides.above, board, lines(sides.below, foot)]


def advice_texts(scene: Scene, options: RenderOptions, foot: str) -> list[str]:
    """Draw the texts of a past position: its mover's hand, the first move of the scene's hint, and `foot`."""
    game_ui = GAME_UIS[scene.match.game]
    scene = scene._replace(is_advice=True)
    for style in (options.style, BoardStyle.UNICODE):
        styled = options._replace(style=style)
        board = game_ui.board(scene, styled, "")
        is_marked = board != game_ui.board(scene._replace(hint=()), styled, "")
        key = game_ui.key(scene, styled, "") or (styled.words("table.advice_key") if is_marked else None)
        texts = _around_board(scene, styled, board, lines(game_ui.hand(scene, styled), foot, key))
        if characters(texts) <= MAX_TEXT:
            break
    return texts


def replay_texts(scene: Scene, options: RenderOptions, passages: Sequence[Passage], foot: str) -> list[str]:
    """Draw the texts of a replay: the board, `passages` in whole sentences, the hand, and `foot`."""
    game_ui = GAME_UIS[scene.match.game]
    for style in (options.style, BoardStyle.UNICODE):
        styled = options._replace(style=style)
        quoted = [f"> {line}" for line in story.narrate(passages, scene, styled)]
        hand = game_ui.hand(scene, styled) if scene.seat is not None and not scene.revealed else None
        below = lines(*quoted, hand, foot, game_ui.key(scene, styled, ""))
        texts = _around_board(scene._replace(turns=[]), styled, game_ui.board(scene, styled, ""), below)
        if characters(texts) <= MAX_TEXT:
            break
    return texts


def _with_deadline(prompt: str, match: PublicMatch, options: RenderOptions) -> str:
    """Add the deadline to the prompt. A fast game has its times in the players' lines instead."""
    if match.clock.cutoff is not None:
        return lines(prompt, clocks.first_move_deadline(match, options))
    if match.clock.deadline is None or match.solo or match.clock.overdue or match.clock.banks:
        return prompt
    return options.words("clock.deadline", prompt=prompt, when=countdown(match))


def _hint_or_tip(scene: Scene, options: RenderOptions, overlay: Overlay) -> str | None:
    if scene.hint and not scene.match.is_explored:  # There the remark has the whole line.
        return GAME_UIS[scene.match.game].hint(scene, options, scene.hint[0])
    return f"-# 💡 {options.styled(overlay.tip)}" if overlay.tip else None


def _offer_line(scene: Scene, options: RenderOptions) -> str | None:
    match = scene.match
    if not match.proposal.offer:
        return None
    key = f"offer.{match.proposal.offer}"
    if match.proposal.offer == Offer.TAKEBACK:
        key += f".{offers.takeback_reach(match.proposal.seat, scene.view.turn, scene.mid_turn)}"
    others = [options.name(match, number, SHORT_NAME) for number in match.people if number != match.proposal.seat]
    proposer = options.name(match, match.proposal.seat, SHORT_NAME)
    sentence = options.words(key, name=proposer, other=options.listed(others))
    if len(others) == 1:
        return sentence
    awaited = [options.name(match, number, SHORT_NAME) for number in match.awaited_votes]
    return f"{sentence} {options.words('offer.awaited', names=options.listed(awaited))}"


def _offer_buttons(match: PublicMatch, options: RenderOptions) -> list[Button]:
    if not match.proposal.offer:
        return []
    return [
        button(match, options.words("button.accept"), Action.AGREE, offers.standing(match), "success"),
        button(match, options.words("button.decline"), Action.REFUSE, offers.standing(match)),
    ]


def _tool_buttons(scene: Scene, options: RenderOptions, overlay: Overlay, preview: str) -> list[Button]:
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
