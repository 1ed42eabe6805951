"""The small private messages about a match, and the ping."""

from collections.abc import Sequence

from bot.matches.lobby import Request
from bot.matches.match import Match
from bot.matches.scene import Scene
from bot.ui import story
from bot.ui.look import Look
from bot.ui.routes import NO_MATCH, Route
from bot.ui.screen import Button, Screen, button, compose, countdown, length, lines
from bot.ui.table import result

HISTORY_PAGE = 1200
"""Characters: short enough for a phone, and for the number of emoji that a client will draw in one block."""


def link(match: Match) -> str:
    path = f"{match.guild_id or '@me'}/{match.channel_id}"
    return f"https://discord.com/channels/{path}/{match.message_id}" if match.message_id else f"<#{match.channel_id}>"


def more(match: Match, look: Look, seated: bool, offers: Sequence[str]) -> Screen:
    words = look.words
    first = [button(match, words("button.history"), "history")]
    first += [button(match, words(f"button.{offer}"), "offer", offer) for offer in offers]
    resign = [button(match, words("button.resign"), "resign", style="danger")] * (seated and match.playing)
    return compose([words("menu.more")], [first, resign])


def confirm_resign(match: Match, look: Look) -> Screen:
    words = look.words
    resign = "menu.resign_to_computer" if match.outlives_a_leaver else "menu.resign"
    question = resign if match.playing else "menu.leave_lobby"
    yes = button(match, words("button.confirm_resign"), "confirm_resign", style="danger")
    return compose([words(question)], [[yes, Button(words("button.keep_playing"), Route("dismiss"))]])


def history(scene: Scene, look: Look, page: int | None) -> Screen:
    """`scene` holds the whole game. With no `page`, the latest."""
    pages: list[list[str]] = [[]]
    for line in story.tell(scene.turns, scene, look):
        if pages[-1] and length(lines(*pages[-1], line)) > HISTORY_PAGE:
            pages.append([])
        pages[-1].append(line)
    page = len(pages) - 1 if page is None else min(page, len(pages) - 1)
    head = look.words("menu.history", page=page + 1, pages=len(pages))
    row = [button(scene.match, look.words("button.earlier"), "history", page - 1)] * (page > 0)
    row += [button(scene.match, look.words("button.later"), "history", page + 1)] * (page < len(pages) - 1)
    return compose([head, lines(*pages[page]) or look.words("menu.no_history")], [row])


def busy(match: Match, request: Request, look: Look, threads: bool) -> Screen:
    """What to offer someone whose `request` found `match` in the way."""
    words = look.words
    opponent = request.opponent.user_id if request.opponent else ""
    argument = f"{request.game},{opponent},{request.computer or ''},{request.pace},{request.option:d}"
    row = [Button(words("button.thread"), Route("thread", NO_MATCH, 0, argument), "primary")] * threads
    row += [button(match, words("button.replace"), "replace", argument, "danger")] * match.overdue
    way_out = words("menu.busy_thread" if threads else "menu.busy_elsewhere" if match.guild_id else "menu.busy_resign")
    overdue = words("menu.busy_overdue") if match.overdue else None
    return compose([lines(words("menu.busy", link=link(match)), way_out, overdue)], [row])


def games(found: Sequence[tuple[Match, bool]], look: Look) -> Screen:
    """Each match comes with whether it is the caller's turn."""
    words, listed = look.words, []
    for match, my_turn in sorted(found, key=lambda each: not each[1]):
        state = words("games.your_turn" if my_turn else "games.waiting" if match.playing else "games.gathering")
        listed.append(f"- {words(f'{match.game}.name')} · {state} · {link(match)}")
    return compose([lines(words("games.title"), *listed) if found else words("games.none")])


def ping(match: Match, look: Look) -> Screen:
    text = look.words(
        f"ping.{match.notice}",
        who=" ".join(f"<@{seat.user_id}>" for seat in match.called if seat.user_id),
        game=look.words(f"{match.game}.name"),
        name=look.name(match, match.offer_seat),
        when=countdown(match),
        result=result(match, look) if match.status == "finished" else "",
    )
    hand = [button(match, look.words("button.my_hand"), "hand", style="primary")]
    return compose([f"{text} {link(match)}"], [hand * (match.rules.secret and match.playing)])
