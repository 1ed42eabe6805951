"""The table. Drawn from a seat's scene instead of the spectator's, it is that player's private panel."""

from collections.abc import Sequence

from bot.matches import lobby, offers
from bot.matches.match import Match
from bot.matches.scene import Scene
from bot.ui import story
from bot.ui.games import FACES
from bot.ui.lobby import how_to_play, title
from bot.ui.look import Look
from bot.ui.screen import MOST_TEXT, Button, Screen, button, compose, countdown, length, lines
from rules_engine import Event

_MEDALS = ("🥇", "🥈", "🥉", "4\ufe0f\u20e3")


def draw(scene: Scene, look: Look, focus: str = "") -> Screen:
    match, face = scene.match, FACES[scene.match.game]
    if match.playing:
        prompt, rows = face.controls(scene, look, focus)
        foot = lines(_note(match, look), prompt, _clock(match, look), _offer(match, look))
        rows = [*rows, _offer_buttons(match, look), _turn_buttons(scene, look)]
    else:
        foot, rows = _ending(scene, look), [_final_buttons(match, look)]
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
        return fitted(scene, look._replace(style="unicode"), focus, turns, foot, teach)
    # The news comes first: on a short screen it is the oldest of it that scrolls away, not the score or the board.
    return [lines(name, *told, *lessons), head, lines(board, legend), foot]


def _note(match: Match, look: Look) -> str | None:
    return match.note and look.words(f"note.{match.note}", name=look.owner(match.seats[match.note_seat]))


def _clock(match: Match, look: Look) -> str | None:
    if match.deadline is None or match.solo:
        return None
    return look.words("clock.overdue" if match.overdue else "clock.deadline", when=countdown(match))


def _offer(match: Match, look: Look) -> str | None:
    return match.offer and look.words(f"offer.{match.offer}", name=look.name(match, match.offer_seat))


def _offer_buttons(match: Match, look: Look) -> list[Button]:
    if not match.offer:
        return []
    return [
        button(match, look.words("button.accept"), "agree", offers.name(match), "success"),
        button(match, look.words("button.decline"), "refuse", offers.name(match)),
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


def _ending(scene: Scene, look: Look) -> str:
    match, words = scene.match, look.words
    if match.status == "closed":
        return words(f"closed.{match.ending}")
    if match.ending == "played" and (outcome := scene.view.outcome):
        reason = words(f"{match.game}.ending.{outcome.reason}")
    else:
        reason = words(f"ending.{match.ending}", name=look.owner(match.seats[match.note_seat]))
    places = []
    if len(match.seats) > 2 or any(seat.rating is not None for seat in match.seats):
        for number, seat in sorted(enumerate(match.seats), key=lambda each: each[1].place or 0):
            places.append(f"{_MEDALS[(seat.place or 1) - 1]} {look.name(match, number)}")
            if seat.rating is not None:
                places[-1] += words("ending.rating", rating=seat.rating, change=f"{seat.rating_change:+}")
    waiting = [look.owner(seat) for seat in match.seats if seat.began_as_person and not seat.wants_rematch]
    wanted = lobby.can_rematch(match) and any(seat.wants_rematch for seat in match.seats)
    rematch = words("ending.rematch", names=look.listed(waiting)) if wanted else None
    return lines(f"### {result(match, look)}", reason, *places, rematch)


def result(match: Match, look: Look) -> str:
    winners = [look.name(match, number) for number, seat in enumerate(match.seats) if seat.place == 1]
    if len(winners) == len(match.seats):
        return look.words("ending.draw")
    return look.words("ending.win", names=look.listed(winners), count=len(winners))


def _final_buttons(match: Match, look: Look) -> list[Button]:
    row = []
    if lobby.can_rematch(match):
        row.append(button(match, look.words("button.rematch"), "rematch", style="primary"))
    if match.status == "finished":
        row.append(button(match, look.words("button.replay"), "replay"))
    return row
