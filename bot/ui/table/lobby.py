"""The table before the game: a challenge, or a lobby."""

from bot.matches.actions import lobby
from bot.matches.model.kinds import Ending, Pace
from bot.matches.model.scene import PublicMatch
from bot.ui import clocks, names
from bot.ui.options import SHORT_NAME, RenderOptions
from bot.ui.routes import Action, ComputerSeat, SeatInLobby
from bot.ui.screen import Button, Screen, button, compose, countdown, lines
from rules_engine.ai import Level


def title(match: PublicMatch, options: RenderOptions, with_pace: bool = True) -> str:
    """Return the game's name, with whatever is unusual about this match."""
    parts = [f"**{options.words(f'{match.game}.name')}**"]
    if match.option:
        parts.append(options.words(f"{match.game}.option"))
    if with_pace and match.clock.pace != Pace.LIVE and not match.is_private:
        parts.append(options.words(f"pace.{match.clock.pace}"))
    return " · ".join(parts)


def how_to_play(game: str, options: RenderOptions) -> Button:
    return button(None, options.words("button.how_to_play"), Action.RULES, game)


def draw(match: PublicMatch, options: RenderOptions) -> Screen:
    """Draw a challenge or a lobby, or say why it closed."""
    words = options.words
    opener = options.person(match, lobby.OPENER)
    if not match.live:
        ending = words(f"closed.{match.ending}", opener=opener, name=options.person(match, len(match.seats) - 1))
        again = [button(match, words("button.again"), Action.AGAIN)] if match.ending == Ending.EXPIRED else []
        return compose([lines(title(match, options), ending)], [again])
    invited = next((options.person(match, number) for number, seat in enumerate(match.seats) if seat.invited), None)
    if lobby.is_challenge(match):
        text = words("lobby.challenge", opener=opener, name=invited) if invited else words("lobby.open", opener=opener)
        rows = [_challenge_buttons(match, options, named=invited is not None)]
    else:
        seats = [
            "- " + (words("lobby.kept", name=invited) if seat.invited else options.heading(match, number))
            for number, seat in enumerate(match.seats)
        ]
        gathering = "lobby.gathering" if match.clock.cutoff is None else "lobby.starts_itself"
        text = lines(words(gathering, when=countdown(match), opener=opener, most=max(match.rules.seats)), *seats)
        rows = _lobby_buttons(match, options)
    head = lines(title(match, options, with_pace=False), "-# " + words(f"{match.game}.pitch"))
    pace = words(f"pace.{match.clock.pace}")
    expiry = words("lobby.expires", pace=pace, when=countdown(match)) if match.clock.cutoff is None else f"-# {pace}"
    return compose(
        [head, lines(text, clocks.absences(match, options)), expiry], [*rows, [how_to_play(match.game, options)]]
    )


def _challenge_buttons(match: PublicMatch, options: RenderOptions, named: bool) -> list[Button]:
    words = options.words
    if named:
        second = button(match, words("button.decline"), Action.DECLINE)
    else:
        second = button(match, words("button.play_computer"), Action.ADD_COMPUTER)
    accept = button(match, words("button.accept"), Action.JOIN, style="success")
    return [accept, second, button(match, words("button.cancel"), Action.CANCEL)]


def _lobby_buttons(match: PublicMatch, options: RenderOptions) -> list[list[Button]]:
    words = options.words
    line_up = lobby.line_up(match)
    present = [seat for seat in match.seats if not seat.invited]
    for_anyone = []
    for_the_opener = []
    if len(present) < max(match.rules.seats):
        for_anyone.append(button(match, words("button.join"), Action.JOIN, style="success"))
    for_anyone.append(button(match, words("button.leave"), Action.LEAVE))
    if lobby.has_room(match):
        for_the_opener.append(button(match, words("button.add_computer"), Action.ADD_COMPUTER, line_up))
    start = button(match, words("button.start"), Action.START, line_up, "primary")
    for_the_opener.append(start._replace(disabled=not lobby.has_enough_players(match)))
    levels = [_level_button(match, number, options) for number, seat in enumerate(match.seats) if seat.computer]
    removals = [_remove_button(match, number, options) for number in range(len(match.seats)) if number != lobby.OPENER]
    return [for_anyone, for_the_opener, levels, removals]


def _remove_button(match: PublicMatch, number: int, options: RenderOptions) -> Button:
    label = options.words("button.remove_person", name=options.person(match, number, SHORT_NAME, names.label))
    if match.seats[number].computer:
        return button(match, label, Action.SET_COMPUTER, ComputerSeat(number, None, lobby.line_up(match)))
    return button(match, label, Action.REMOVE, SeatInLobby(number, lobby.line_up(match)))


def _level_button(match: PublicMatch, number: int, options: RenderOptions) -> Button:
    levels = list(Level)
    next_level = levels[(levels.index(match.seats[number].computer or Level.EASY) + 1) % len(levels)]
    name = options.name(match, number, write=names.label)
    label = options.words("button.set_level", name=name, level=options.words(f"level.{next_level}"))
    return button(match, label, Action.SET_COMPUTER, ComputerSeat(number, next_level, lobby.line_up(match)))
