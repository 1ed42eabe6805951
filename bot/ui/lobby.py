"""The table before the game: a challenge, or a lobby."""

from bot.matches import lobby
from bot.matches.match import Match
from bot.ui import names
from bot.ui.look import Look
from bot.ui.routes import Route
from bot.ui.screen import Button, Screen, button, compose, countdown, lines
from rules_engine.ai import LEVELS


def title(match: Match, look: Look) -> str:
    extras = [look.words(f"{match.game}.option")] * match.option + [look.words("pace.slow")] * (match.pace == "slow")
    return " · ".join([f"**{look.words(f'{match.game}.name')}**", *extras])


def how_to_play(game: str, look: Look) -> Button:
    return Button(look.words("button.how_to_play"), Route("rules", argument=game))


def draw(match: Match, look: Look, mention: bool = False) -> Screen:
    """With `mention`, whoever is invited is named by a mention, which pings them."""
    words, opener = look.words, look.owner(match.seats[0])
    if not match.live:
        ending = words(f"closed.{match.ending}", opener=opener, name=look.owner(match.seats[-1]))
        return compose([lines(title(match, look), ending)])
    invited = next((f"<@{s.user_id}>" if mention else look.owner(s) for s in match.seats if s.invited), None)
    if lobby.is_challenge(match):
        text = words("lobby.challenge", opener=opener, name=invited) if invited else words("lobby.open", opener=opener)
        rows = [_challenge_buttons(match, look, bool(invited))]
    else:
        seats = [
            "- " + (words("lobby.kept", name=invited) if seat.invited else look.heading(match, number))
            for number, seat in enumerate(match.seats)
        ]
        text = lines(words("lobby.gathering", opener=opener, most=match.rules.seats[-1]), *seats)
        rows = _lobby_buttons(match, look)
    expiry = words("lobby.expires", when=countdown(match))
    head = lines(title(match, look), "-# " + words(f"{match.game}.pitch"))
    return compose([head, text, expiry], [*rows, [how_to_play(match.game, look)]])


def _challenge_buttons(match: Match, look: Look, named: bool) -> list[Button]:
    words = look.words
    return [
        button(match, words("button.accept"), "join", style="success"),
        button(match, words("button.decline"), "decline") if named else _add_computer(match, look, "play_computer"),
        button(match, words("button.cancel"), "cancel"),
    ]


def _add_computer(match: Match, look: Look, label: str) -> Button:
    return button(match, look.words(f"button.{label}"), "add_computer")


def _lobby_buttons(match: Match, look: Look) -> list[list[Button]]:
    words, room = look.words, lobby.has_room(match)
    ready = sum(not seat.invited for seat in match.seats) in match.rules.seats
    join = button(match, words("button.join"), "join", style="success")
    rows = [
        [join] * (room or any(seat.invited for seat in match.seats)) + [button(match, words("button.leave"), "leave")],
        [_add_computer(match, look, "add_computer")] * room
        + [button(match, words("button.start"), "start", style="primary")._replace(disabled=not ready)],
    ]
    for number, seat in enumerate(match.seats):
        if seat.computer:
            level = LEVELS[(LEVELS.index(seat.computer) + 1) % len(LEVELS)]
            name = look.name(match, number, write=names.label)
            change = words("button.set_level", name=name, level=words(f"level.{level}"))
            rows.append(
                [
                    button(match, change, "set_computer", f"{number},{level}"),
                    button(match, words("button.remove"), "set_computer", f"{number},"),
                ]
            )
    return rows
