"""How a match ended, in words: the result, the places, whether it counted, and the rematch."""

from bot.matches import private
from bot.matches.actions import lobby
from bot.matches.model.kinds import Ending, Notice
from bot.matches.model.scene import PublicMatch, Scene
from bot.matches.results import counting
from bot.ui.arguments import PracticeChoice
from bot.ui.games import FACES
from bot.ui.options import SHORT_NAME, BoardStyle, Look
from bot.ui.routes import Action
from bot.ui.screen import Button, button, lines, time_left
from rules_engine.ai import Level

_MEDALS = ("🥇", "🥈", "🥉", "4\ufe0f\u20e3")
_DRAWN = "🤝"


def is_a_draw(match: PublicMatch) -> bool:
    return all(seat.place == 1 for seat in match.seats)


def result(match: PublicMatch, look: Look) -> str:
    """Who won."""
    if is_a_draw(match):
        return look.words("ending.draw")
    winners = [look.name(match, number) for number, seat in enumerate(match.seats) if seat.place == 1]
    return look.words("ending.win", names=look.listed(winners), count=len(winners))


def reason(scene: Scene, look: Look) -> str:
    """Why the game ended."""
    match = scene.match
    if match.ending == Ending.PLAYED and (outcome := scene.view.outcome):
        return look.words(f"{match.game}.ending.{outcome.reason}")
    last_to_leave = max(range(len(match.seats)), key=lambda number: match.seats[number].departure)
    if match.ending == Ending.FORFEITED and not match.seats[last_to_leave].moved:
        return look.words("ending.never_moved", name=look.person(match, last_to_leave))
    return look.words(f"ending.{match.ending}", name=look.person(match, last_to_leave))


def summary(scene: Scene, look: Look) -> str:
    """All that the final table says of the result."""
    match = scene.match
    if not match.finished:
        return look.words(f"closed.{match.ending}", name=look.person(match, match.note_seat))
    return lines(f"### {result(match, look)}", reason(scene, look), *_places(scene, look), *_small_print(match, look))


def _places(scene: Scene, look: Look) -> list[str]:
    """For two unrated players, in a game without scores, the result says it all."""
    match = scene.match
    if len(match.seats) == 2 and not FACES[match.game].score and all(seat.rating is None for seat in match.seats):
        return []
    order = sorted(range(len(match.seats)), key=lambda number: match.seats[number].place or 0)
    return [_place(scene, number, look) for number in order]


def _place(scene: Scene, number: int, look: Look) -> str:
    match = scene.match
    seat = match.seats[number]
    medal = _DRAWN if is_a_draw(match) else _MEDALS[(seat.place or 1) - 1]
    if look.style == BoardStyle.TEXT:
        medal = look.words("ending.place", place=seat.place)
    parts = [f"{medal} {look.with_level(look.name(match, number, SHORT_NAME), seat)}"]
    small_print = []
    if (score := FACES[match.game].score) and scene.revealed:
        total, how = score(scene, look, number)
        parts.append(total)
        small_print += how.splitlines()
    if seat.rating is not None:
        parts.append(look.words("ending.rating", rating=seat.rating, change=f"{seat.rating_change:+}"))
    if seat.has_stand_in and seat.turns is not None:
        small_print.append(look.words("ending.left_after", count=seat.turns))
    elif seat.has_stand_in:
        small_print.append(look.words("ending.left"))
    return lines(" · ".join(parts), *[f"-# {line}" for line in small_print])


def _small_print(match: PublicMatch, look: Look) -> list[str | None]:
    """Whatever the game does not count for."""
    return [
        _not_counted(match, look),
        look.words(f"ending.unrated.{match.unrated}") if match.unrated else None,
        look.words("ending.aided") if match.aided and _beat_the_computers(match) else None,
    ]


def _not_counted(match: PublicMatch, look: Look) -> str | None:
    if not match.can_count:
        return None
    people = [number for number, seat in enumerate(match.seats) if seat.began_as_person]
    early = [look.person(match, number) for number in people if not counting.played_enough(match.seats[number])]
    if not early:
        return None
    if match.terms.organised:
        return look.words("ending.only_scores")
    key = "ending.not_counted_for" if counting.counted_seats(match) else "ending.not_counted"
    return look.words(key, names=look.listed(early), count=len(early))


def rematch_line(match: PublicMatch, look: Look) -> str | None:
    ends = [seat.wish_ends for seat in match.seats if seat.wish_ends]
    if not ends or not lobby.can_rematch(match):
        return None
    awaited = [look.person(match, number) for number in lobby.awaited_for_rematch(match)]
    return look.words("ending.rematch", names=look.listed(awaited), when=time_left(min(ends)))


def buttons(scene: Scene, look: Look) -> list[Button]:
    match = scene.match
    words = look.words
    face = FACES[match.game]
    row = no_show_buttons(match, look)
    if level := _next_level(match):
        label = words("button.next_level", level=words(f"level.{level}"))
        row.append(button(None, label, Action.PRACTICE, PracticeChoice(match.game, level), "success"))
    if match.is_private:
        level = next(seat.computer for seat in match.seats if not seat.began_as_person)
        other_side = PracticeChoice(match.game, level, goes_first=not match.seats[0].began_as_person)
        label = words("button.rematch" if match.can_count else "button.practise")
        row.append(button(None, label, Action.PRACTICE, other_side, "primary"))
    if lobby.can_rematch(match):
        row.append(button(match, words("button.rematch"), Action.REMATCH, style="primary"))
    if rematch_line(match, look):
        row.append(button(match, words("button.withdraw"), Action.WITHDRAW))
    if match.finished:
        row.append(button(match, words("button.replay"), Action.REPLAY))
        row += [added for feature in look.features for added in feature.ending_buttons(match, words)]
    if match.finished and face.frame:
        row.append(button(match, words("button.share"), Action.SHARE_GAME))
    return row


def no_show_buttons(match: PublicMatch, look: Look) -> list[Button]:
    if match.ending != Ending.NO_SHOW and match.ping.notice != Notice.FORFEITED:
        return []
    return [added for feature in look.features for added in feature.no_show_buttons(match, look.words)]


def _beat_the_computers(match: PublicMatch) -> bool:
    """Whether one person has won a game that counts, and is now alone with them."""
    won = match.solo and match.seats[match.people[0]].place == 1 and not is_a_draw(match)
    return won and bool(counting.counted_seats(match))


def _next_level(match: PublicMatch) -> Level | None:
    """For someone who has just beaten the computers alone, and without help."""
    people = [seat for seat in match.seats if seat.began_as_person]
    levels = [seat.computer for seat in match.seats if not seat.began_as_person]
    if len(people) != 1 or not _beat_the_computers(match) or match.aided:
        return None
    return private.level_after(next(level for level in reversed(Level) if level in levels))
