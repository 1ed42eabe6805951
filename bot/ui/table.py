"""The table. Drawn from a seat's scene instead of the spectator's, it is that player's private panel."""

from collections.abc import Sequence
from typing import NamedTuple

from bot.matches import offers
from bot.matches.kinds import Offer
from bot.matches.match import Match
from bot.matches.scene import Scene
from bot.ui import ending, story
from bot.ui.games import FACES
from bot.ui.lobby import how_to_play, title
from bot.ui.look import BoardStyle, Look
from bot.ui.screen import MOST_TEXT, Button, Screen, button, compose, countdown, length, lines
from rules_engine import Event


class Overlay(NamedTuple):
    """What one drawing of a table shows besides the match itself."""

    moved_on: bool = False
    """The tap that this answers was on an outdated button."""
    paused: bool = False
    """This panel is no longer kept up to date."""


NO_OVERLAY = Overlay()


def draw(scene: Scene, look: Look, focus: str = "", overlay: Overlay = NO_OVERLAY) -> Screen:
    match, face = scene.match, FACES[scene.match.game]
    if match.playing:
        prompt, rows = face.controls(scene, look, focus)
        foot = lines(
            _note(match, look),
            prompt,
            _clock(match, look),
            _offer(scene, look),
            look.words("menu.paused") if overlay.paused else None,
        )
        rows = [*rows, _offer_buttons(match, look), _turn_buttons(scene, look)]
    else:
        foot = lines(ending.summary(scene, look), ending.rematch_line(match, look))
        rows = [ending.buttons(match, look)]
    rows[-1] += [how_to_play(match.game, look), button(match, look.words("button.more"), "more")]
    return compose(fitted(scene, look, focus, scene.turns, foot, match.playing), rows)


def fitted(scene: Scene, look: Look, focus: str, turns: Sequence[list[Event]], foot: str, teach: bool) -> list[str]:
    """The texts of a table. To fit, it gives up the legend, the lessons, the oldest news, and at last the sprites."""
    face = FACES[scene.match.game]
    name, head, board = title(scene.match, look), face.header(scene, look), face.board(scene, look, focus)
    legend, lessons = face.legend(look), story.lessons(scene, look) if teach else []
    room = MOST_TEXT - length(name + head + board + foot) - 8  # For the line breaks between the parts.
    told, skip = story.news(turns, scene, look), 0
    while length(lines(legend, *told, *lessons)) > room:
        if legend:
            legend = ""
        elif lessons:
            lessons.pop(0)
        elif told:
            skip += 1
            told = story.news(turns, scene, look, skip)
        else:
            break
    if look.style == "sprites" and (room < 0 or (turns and not told)):
        return fitted(scene, look._replace(style=BoardStyle.UNICODE), focus, turns, foot, teach)
    # The news comes first: on a short screen it is the oldest of it that scrolls away, not the score or the board.
    return [lines(name, *told, *lessons), head, lines(board, legend), foot]


def _note(match: Match, look: Look) -> str | None:
    return match.note and look.words(f"note.{match.note}", name=look.person(match, match.note_seat))


def _clock(match: Match, look: Look) -> str | None:
    if match.deadline is None or match.solo:
        return None
    return look.words("clock.overdue" if match.overdue else "clock.deadline", when=countdown(match))


def _offer(scene: Scene, look: Look) -> str | None:
    match = scene.match
    if not match.offer:
        return None
    key = "offer.draw"
    if match.offer == Offer.TAKEBACK:
        key = f"offer.takeback.{offers.takeback_reach(match.offer_seat, scene.view.turn, scene.mid_turn)}"
    others = [look.name(match, number) for number in match.people if number != match.offer_seat]
    return look.words(key, name=look.name(match, match.offer_seat), other=look.listed(others))


def _offer_buttons(match: Match, look: Look) -> list[Button]:
    if not match.offer:
        return []
    return [
        button(match, look.words("button.accept"), "agree", offers.standing(match), "success"),
        button(match, look.words("button.decline"), "refuse", offers.standing(match)),
    ]


def _turn_buttons(scene: Scene, look: Look) -> list[Button]:
    match, words, row = scene.match, look.words, []
    acting = match.seats[scene.view.turn].is_person and (not match.rules.secret or scene.seat == scene.view.turn)
    if scene.undoable and acting:
        row.append(button(match, words("button.undo"), "undo"))
    if match.solo and acting:
        row.append(button(match, words("button.hint"), "hint"))
    if match.overdue and not match.solo and scene.seat != scene.view.turn:
        row.append(button(match, words("button.claim"), "claim", style="danger"))
    return row


result = ending.result
