"""How a match ended, in words: the result, the places, whether it counted, and the rematch."""

from collections.abc import Sequence

from bot.matches.actions import lobby
from bot.matches.model.kinds import Ending, Notice
from bot.matches.model.scene import PublicMatch, Scene
from bot.matches.model.values import Seat
from bot.matches.results import counting, practice
from bot.ui.games import GAME_UIS
from bot.ui.options import SHORT_NAME, BoardStyle, RenderOptions
from bot.ui.routes import Action, PracticeChoice
from bot.ui.screen import Button, button, lines, time_left
from rules_engine.ai import Level

_MEDALS = ("🥇", "🥈", "🥉", "4\ufe0f\u20e3")
_DRAWN = "🤝"


def is_a_draw(match: PublicMatch) -> bool:
    return all(seat.place == 1 for seat in match.seats)


def result(match: PublicMatch, options: RenderOptions, names: Sequence[str] = ()) -> str:
    """Say who won. `names` has one for each seat, to use in place of the table's."""
    if is_a_draw(match):
        return options.words("ending.draw")
    names = names or [options.name(match, number) for number in range(len(match.seats))]
    winners = [name for name, seat in zip(names, match.seats, strict=True) if seat.place == 1]
    return options.words("ending.win", names=options.listed(winners), count=len(winners))


def reason(scene: Scene, options: RenderOptions) -> str:
    match = scene.match
    if match.ending == Ending.PLAYED and (outcome := scene.view.outcome):
        return options.words(f"{match.game}.ending.{outcome.reason}")
    last_to_leave = max(range(len(match.seats)), key=lambda number: match.seats[number].departure)
    if match.ending == Ending.FORFEITED and not match.seats[last_to_leave].moved:
        return options.words("ending.never_moved", name=options.person(match, last_to_leave))
    return options.words(f"ending.{match.ending}", name=options.person(match, last_to_leave))


def summary(scene: Scene, options: RenderOptions) -> str:
    """Write all that the final table says of the result."""
    match = scene.match
    if not match.finished:
        return options.words(f"closed.{match.ending}", name=options.person(match, match.note_seat))
    return lines(
        f"### {result(match, options)}",
        reason(scene, options),
        *_places(scene, options),
        _not_counted(match, options),
        options.words(f"ending.unrated.{match.unrated}") if match.unrated else None,
        options.words("ending.aided") if match.aided and _beat_the_computers(match) else None,
    )


def _places(scene: Scene, options: RenderOptions) -> list[str]:
    """List the players by place. For two unrated players, in a game without scores, the result says it all."""
    match = scene.match
    if len(match.seats) == 2 and not GAME_UIS[match.game].score and all(seat.rating is None for seat in match.seats):
        return []
    order = sorted(range(len(match.seats)), key=lambda number: match.seats[number].place or 0)
    return [_place(scene, number, options) for number in order]


def _place(scene: Scene, number: int, options: RenderOptions) -> str:
    match = scene.match
    seat = match.seats[number]
    medal = _DRAWN if is_a_draw(match) else _MEDALS[(seat.place or 1) - 1]
    if options.style == BoardStyle.TEXT:
        medal = options.words("ending.place", place=seat.place)
    parts = [f"{medal} {options.with_level(options.name(match, number, SHORT_NAME), seat)}"]
    small_print = []
    if (score := GAME_UIS[match.game].score) and scene.revealed:
        total, how = score(scene, options, number)
        parts.append(total)
        small_print += how.splitlines()
    if seat.rating is not None:
        rating = new_rating(seat, options)
        parts.append(options.words("ending.in_practice", rating=rating) if match.is_private else rating)
    if seat.has_stand_in and seat.turns is not None:
        small_print.append(options.words("ending.left_after", count=seat.turns))
    elif seat.has_stand_in:
        small_print.append(options.words("ending.left"))
    return lines(" · ".join(parts), *[f"-# {line}" for line in small_print])


def new_rating(seat: Seat, options: RenderOptions) -> str:
    """Write the rating that a game left its player with. A provisional one swings too much for its change to matter."""
    if seat.provisional:
        return options.words("ending.provisional", rating=seat.rating)
    return options.words("ending.rating", rating=seat.rating, change=f"{seat.rating_change:+}")


def _not_counted(match: PublicMatch, options: RenderOptions) -> str | None:
    if not match.can_count:
        return None
    people = [number for number, seat in enumerate(match.seats) if seat.began_as_person]
    early = [options.person(match, number) for number in people if not counting.played_enough(match.seats[number])]
    if not early:
        return None
    if match.terms.organised:
        return options.words("ending.only_scores")
    key = "ending.not_counted_for" if counting.counted_seats(match) else "ending.not_counted"
    return options.words(key, names=options.listed(early), count=len(early))


def rematch_line(match: PublicMatch, options: RenderOptions) -> str | None:
    ends = [seat.wish_ends for seat in match.seats if seat.wish_ends]
    if not ends or not lobby.can_rematch(match):
        return None
    awaited = [options.person(match, number) for number in lobby.awaited_for_rematch(match)]
    return options.words("ending.rematch", names=options.listed(awaited), when=time_left(min(ends)))


def buttons(scene: Scene, options: RenderOptions) -> list[Button]:
    match = scene.match
    words = options.words
    row = no_show_buttons(match, options)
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
    if rematch_line(match, options):
        row.append(button(match, words("button.withdraw"), Action.WITHDRAW))
    if match.finished:
        row.append(button(match, words("button.replay"), Action.REPLAY))
        row += [added for feature in options.features for added in feature.ending_buttons(match, words)]
    if match.finished and GAME_UIS[match.game].frame:
        row.append(button(match, words("button.share"), Action.SHARE_GAME))
    return row


def no_show_buttons(match: PublicMatch, options: RenderOptions) -> list[Button]:
    if match.ending != Ending.NO_SHOW and match.ping.notice != Notice.FORFEITED:
        return []
    return [added for feature in options.features for added in feature.no_show_buttons(match, options.words)]


def _beat_the_computers(match: PublicMatch) -> bool:
    """Return whether one person has won a game that counts, with only computers left as opponents."""
    won = match.solo and match.seats[match.people[0]].place == 1 and not is_a_draw(match)
    return won and bool(counting.counted_seats(match))


def _next_level(match: PublicMatch) -> Level | None:
    """Return the level to offer someone who has just beaten the computers alone, and without help."""
    people = [seat for seat in match.seats if seat.began_as_person]
    levels = [seat.computer for seat in match.seats if not seat.began_as_person]
    if len(people) != 1 or not _beat_the_computers(match) or match.aided:
        return None
    return practice.level_after(next(level for level in reversed(Level) if level in levels))
