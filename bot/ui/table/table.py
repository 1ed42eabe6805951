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
from bot.ui.games import FACES
from bot.ui.options import SHORT_NAME, BoardStyle, Look
from bot.ui.routes import Action
from bot.ui.screen import MOST_TEXT, Button, Screen, button, characters, compose, countdown, from_afar, in_rows, lines
from bot.ui.table import ending, story

Caption = Callable[[Scene, Look], tuple[str, list[Button]]]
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


def draw(scene: Scene, look: Look, focus: str = "", overlay: Overlay = NO_OVERLAY) -> Screen:
    if overlay.hint:
        scene = scene._replace(hint=overlay.hint)
    screen = _draw(scene, look, focus, overlay)
    if characters(screen) > MOST_TEXT and overlay.tip:
        screen = _draw(scene, look, focus, overlay._replace(tip=None))
    if characters(screen) > MOST_TEXT and scene.revealed:
        screen = _draw(scene._replace(turns=[]), look, focus, overlay)
    if characters(screen) > MOST_TEXT and look.style == BoardStyle.SPRITES:
        screen = _draw(scene, look._replace(style=BoardStyle.UNICODE), focus, overlay)
    return from_afar(screen) if overlay.onward else screen


def _draw(scene: Scene, look: Look, focus: str, overlay: Overlay) -> Screen:
    match = scene.match
    remarks = [overlay.remark, look.words("table.moved_on") if overlay.moved_on else None]
    told, closing_buttons = overlay.caption(scene, look) if overlay.caption else ("", [])
    is_guided = overlay.caption and match.is_guided
    if not is_guided:
        told = lines(told, _note(match, look) if match.playing else None)
        closing_buttons.append(button(match, look.words("button.more"), Action.MORE))
    if overlay.onward:
        closing_buttons.append(overlay.onward)
    if is_guided and not match.playing:
        foot = lines(told, *remarks, FACES[match.game].key(scene, look, focus))
        return compose(around_board(scene, look, focus, foot), grid.packed(closing_buttons))
    if not match.playing:
        foot = lines(*remarks, told, ending.summary(scene, look), ending.rematch_line(match, look))
        row = closing_buttons if overlay.onward else [*ending.buttons(scene, look), *closing_buttons]
        return compose(around_board(scene, look, focus, foot), in_rows(row, 3))
    controls = FACES[match.game].controls(scene, look, focus)
    foot = lines(
        controls.above,
        *remarks,
        told,
        _with_deadline(controls.prompt, match, look),
        _lateness(match, look),
        clocks.closing_line(match, look),
        _offer(scene, look),
        _advice(scene, look, overlay),
        controls.key,
        look.words("table.paused") if overlay.paused else None,
    )
    last_row = [*_tools(scene, look, overlay, controls.preview), *closing_buttons]
    rows = [*controls.rows, [] if scene.only_watching else _offer_buttons(match, look), *in_rows(last_row)]
    return compose(around_board(scene, look, focus, foot, controls.board), rows)


def around_board(scene: Scene, look: Look, focus: str = "", foot: str = "", board: str | None = None) -> list[str]:
    """The players above the board, the board, and the players below it with `foot`."""
    face = FACES[scene.match.game]
    sides = face.sides(scene, look)
    return [sides.above, board or face.board(scene, look, focus), lines(sides.below, foot)]


def advised(scene: Scene, look: Look, foot: str) -> list[str]:
    """A past position with its mover's hand, the first move of the scene's hint, and `foot`."""
    face = FACES[scene.match.game]
    scene = scene._replace(is_advice=True)
    for style in (look.style, BoardStyle.UNICODE):
        styled = look._replace(style=style)
        hand = face.hand(scene, styled) if face.hand else None
        board = face.board(scene, styled, "")
        is_marked = board != face.board(scene._replace(hint=()), styled, "")
        key = face.key(scene, styled, "") or (styled.words("table.advice_key") if is_marked else None)
        texts = around_board(scene, styled, foot=lines(hand, foot, key), board=board)
        if characters(texts) <= MOST_TEXT:
            break
    return texts


def retold(scene: Scene, look: Look, passages: Sequence[Passage], foot: str) -> list[str]:
    """As in a replay: the board, `passages` in whole sentences in place of the short news, the hand, and `foot`."""
    face = FACES[scene.match.game]
    for style in (look.style, BoardStyle.UNICODE):
        styled = look._replace(style=style)
        told = [f"> {line}" for line in story.narrate(passages, scene, styled)]
        hand = face.hand(scene, styled) if face.hand and scene.seat is not None and not scene.revealed else None
        below = lines(*told, hand, foot, face.key(scene, styled, ""))
        texts = around_board(scene._replace(turns=[]), styled, foot=below, board=face.board(scene, styled, ""))
        if characters(texts) <= MOST_TEXT:
            break
    return texts


def _note(match: PublicMatch, look: Look) -> str:
    return look.words(f"note.{match.note}", name=look.person(match, match.note_seat, SHORT_NAME)) if match.note else ""


def _with_deadline(prompt: str, match: PublicMatch, look: Look) -> str:
    """A fast game has its times in the players' lines instead."""
    if match.clock.cutoff is not None:
        return lines(prompt, clocks.first_move_line(match, look))
    if match.clock.deadline is None or match.solo or match.clock.overdue or match.clock.banks:
        return prompt
    return look.words("clock.deadline", prompt=prompt, when=countdown(match))


def _lateness(match: PublicMatch, look: Look) -> str | None:
    return look.words("clock.overdue", when=countdown(match)) if match.claimable else None


def _advice(scene: Scene, look: Look, overlay: Overlay) -> str | None:
    if scene.hint:
        return FACES[scene.match.game].hint(scene, look, scene.hint[0])
    return story.tip_line(overlay.tip, look) if overlay.tip else None


def _offer(scene: Scene, look: Look) -> str | None:
    match = scene.match
    if not match.proposal.offer:
        return None
    key = f"offer.{match.proposal.offer}"
    if match.proposal.offer == Offer.TAKEBACK:
        key += f".{offers.takeback_reach(match.proposal.seat, scene.view.turn, scene.mid_turn)}"
    others = [look.name(match, number, SHORT_NAME) for number in match.people if number != match.proposal.seat]
    told = look.words(key, name=look.name(match, match.proposal.seat, SHORT_NAME), other=look.listed(others))
    if len(others) == 1:
        return told
    awaited = [look.name(match, number, SHORT_NAME) for number in match.awaited_votes]
    return f"{told} {look.words('offer.awaited', names=look.listed(awaited))}"


def _offer_buttons(match: PublicMatch, look: Look) -> list[Button]:
    if not match.proposal.offer:
        return []
    return [
        button(match, look.words("button.accept"), Action.AGREE, offers.standing(match), "success"),
        button(match, look.words("button.decline"), Action.REFUSE, offers.standing(match)),
    ]


def _tools(scene: Scene, look: Look, overlay: Overlay, preview: str) -> list[Button]:
    match = scene.match
    words = look.words
    is_table = scene.seat is None and not scene.only_watching
    row = clocks.here_buttons(match, look) if is_table else []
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
    if FACES[match.game].zoom and not overlay.paused:
        row.append(button(match, words("button.zoom"), Action.ZOOM, preview))
    return row
