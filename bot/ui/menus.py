"""The small private messages about a match, and the ping."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from bot.matches.kinds import Notice, Offer, Replacing, Stakes, Status
from bot.matches.lobby import OPENER, Request, has_enough_players, is_challenge
from bot.matches.offers import Takeback
from bot.matches.place import Place
from bot.matches.scene import PublicMatch, Scene
from bot.ui import clocks, ending, lobby, names, paging, story
from bot.ui.arguments import PracticeChoice, Wanted
from bot.ui.look import SHORT_NAME, Look
from bot.ui.routes import Action, Route
from bot.ui.screen import Button, Screen, button, compose, countdown, lines

GAMES_PAGE = 3000
"""Characters. Most of them are in links, which a client draws short."""
LONGEST_THREAD_NAME = 100
YOURS_TO_ACT = ("your_turn", "claim", "offered", "challenged", "start")
_GAME_STATES = (*YOURS_TO_ACT, "waiting", "gathering")


def link(match: PublicMatch) -> str:
    """To the match's table or, while it has none, to its channel."""
    if not match.posted.table_id:
        return f"<#{match.place.channel_id}>"
    return link_to_message(match.place, match.posted.table_id)


def link_to_message(place: Place, message_id: int) -> str:
    server = place.guild_id if place.on_server else "@me"
    return f"https://discord.com/channels/{server}/{place.channel_id}/{message_id}"


def whereabouts(match: PublicMatch, look: Look, user_id: int) -> Screen:
    """Where someone's new game is, or why it has no place yet."""
    words = look.words
    people = look.listed([look.person(match, number, SHORT_NAME) for number in match.people])
    head = lines(f"**{words(f'{match.game}.name')}** · {people}", "-# " + words(f"pace.{match.clock.pace}"))
    if not match.live or match.seat_of(user_id) is None:
        return compose([lines(head, words("thread.off"))])
    if not match.place.thread_wait:
        return compose([lines(head, words("done.opened", link=f"<#{match.place.channel_id}>"))])
    wait = words(f"thread.{match.place.thread_wait}", link=link(match))
    return compose([lines(head, wait)], [[button(match, words("button.leave"), Action.RESIGN)]])


def thread_name(match: PublicMatch, look: Look) -> str:
    """As in "Ann v Bob · Little Big Fish". The names are sorted, so that shuffling the seats changes nothing."""
    if match.terms.table_number:
        return look.words("thread.numbered", number=match.terms.table_number)
    people = sorted(look.called(seat.name, SHORT_NAME, names.label) for seat in match.seats if seat.user_id)
    game = look.words(f"{match.game}.name")
    if look.neutral_names or not people:
        return game
    after = f" · {game}"
    return paging.cut(look.words("thread.versus").join(people), LONGEST_THREAD_NAME - len(after)) + after


def named_in_thread(match: PublicMatch) -> set[int]:
    return set() if match.terms.table_number else set(match.original_user_ids)


def more(
    match: PublicMatch,
    look: Look,
    seated: bool,
    offers: Sequence[Offer],
    takeback: Takeback | None,
    may_claim: bool,
    may_end: bool,
) -> Screen:
    """`takeback` says how far one would reach, if it is among the `offers`."""
    words = look.words
    endings = []
    if may_claim:
        endings.append(button(match, words("button.claim"), Action.CLAIM_FROM_MENU, style="danger"))
    if may_end:
        endings.append(button(match, words("button.end"), Action.END, style="danger"))
    if seated and match.playing:
        endings.append(button(match, words("button.resign"), Action.RESIGN, style="danger"))
    rows = [
        [added for feature in look.features for added in feature.more_buttons(match, words)],
        [button(match, words("button.history"), Action.HISTORY), lobby.how_to_play(match.game, look)],
        [button(match, words(f"button.{offer}"), Action.OFFER, offer) for offer in offers],
        endings,
    ]
    reach = words(f"menu.takeback.{takeback}") if takeback else None
    return compose([lines(lobby.title(match, look), reach)], rows)


def which_match(match: PublicMatch, look: Look) -> str | None:
    """A line that names a private match, for a command that might be taken to be about the channel's."""
    return match.purpose and look.words(f"menu.which.{match.purpose}", game=look.words(f"{match.game}.name"))


def confirm_resign(match: PublicMatch, look: Look, stakes: Stakes, changed: bool = False) -> Screen:
    """`changed` says that the person has confirmed once already, but for something else."""
    words = look.words
    label = words("button.confirm_leave" if stakes == Stakes.LOBBY else "button.confirm_resign")
    yes = button(match, label, Action.CONFIRM_RESIGN, stakes, "danger")
    no = button(None, words("button.stay" if stakes == Stakes.LOBBY else "button.keep_playing"), Action.DISMISS)
    question = lines(
        words("menu.changed") if changed else None,
        which_match(match, look),
        words("menu.resign.organised" if match.terms.organised else f"menu.resign.{stakes}"),
    )
    return compose([question], [[yes, no]])


def history(scene: Scene, look: Look, page: int | None) -> Screen:
    """`scene` holds the whole game. With no `page`, the latest."""
    match = scene.match
    told = story.narrate(scene.passages, scene, look) or [look.words("menu.no_history")]
    return paging.paged(
        look.words("menu.history"),
        paging.page_of(told, page),
        lambda number: Route(Action.HISTORY, match.id, match.revision, str(number)),
        look,
        labels=("earlier", "later"),
    )


def busy(
    match: PublicMatch,
    request: Request,
    look: Look,
    threads: bool,
    joinable: bool,
    replacing: Replacing | None,
    seat: int | None,
    on_turn: int | None,
) -> Screen:
    """What to offer someone whose `request` found `match` in the way: to join it, a thread, or to replace it.

    `seat` is their own in that match, and `on_turn` the one that is to move.
    """
    words = look.words
    opponent_id = request.opponent.user_id if request.opponent else None
    wanted = Wanted(request.game, opponent_id, request.computer, request.pace, bool(request.option))
    is_waiting = not joinable and seat is not None and match.status == Status.OPEN
    told = []
    row: list[Button] = []
    if joinable:
        game = words(f"{match.game}.name")
        pace = words(f"pace.{match.clock.pace}")
        told.append(words("menu.busy_join", name=look.person(match, OPENER), game=game, pace=pace, link=link(match)))
        label = words("button.accept" if is_challenge(match) else "button.join")
        row.append(button(match, label, Action.JOIN, style="success"))
    elif is_waiting:
        told.append(words("menu.busy_waiting", link=link(match)))
    else:
        told.append(words("menu.busy", link=link(match)))
    if threads:
        told.append(words("menu.busy_or_thread" if joinable else "menu.busy_thread"))
        row.append(button(None, words("button.thread"), Action.THREAD, wanted, "primary"))
    elif not joinable:
        if not is_waiting:
            told.append(words("menu.busy_elsewhere" if match.place.on_server else "menu.busy_resign"))
        row.append(
            button(None, words("button.practise"), Action.PRACTICE, PracticeChoice(request.game, request.computer))
        )
    if match.claimable and seat not in (None, on_turn):
        told.append(words("menu.busy_claim"))
        row.append(button(match, words("button.claim"), Action.CLAIM_FROM_MENU, style="success"))
    if replacing:
        told.append(words(f"menu.replace.{replacing}"))
        row.append(button(match, words("button.replace"), Action.REPLACE, wanted, "danger"))
    return compose([lines(*told)], [row])


def games(found: Sequence[tuple[PublicMatch, bool]], look: Look, page: int, user_id: int) -> Screen:
    """The games of `user_id`, each with whether it is their turn. Those that wait for them come first, by deadline."""
    if not found:
        return compose([look.words("games.none")])
    listed = sorted(listed_game(match, my_turn, user_id, look) for match, my_turn in found)
    screen = paging.paged(
        look.words("games.title"),
        paging.page_of([each.line for each in listed], page, GAMES_PAGE),
        lambda number: Route(Action.GAMES, argument=str(number)),
        look,
    )
    row = [added for feature in look.features for added in feature.games_buttons(look.words)]
    row += [
        button(match, look.words("button.resume_try", game=look.words(f"{match.game}.name")), Action.HAND)
        for match, _ in found
        if not match.can_count
    ]
    return [*screen, row] if row else screen


class ListedGame(NamedTuple):
    """A game's line in a list, after what it is sorted by."""

    rank: int
    deadline: float
    line: str


def listed_game(match: PublicMatch, my_turn: bool, user_id: int, look: Look) -> ListedGame:
    words = look.words
    game = words(f"{match.game}.name")
    mine = match.seat_of(user_id)
    rivals = [look.name(match, number, SHORT_NAME) for number in range(len(match.seats)) if number != mine]
    others = words("games.against", names=look.listed(rivals)) if rivals else words("games.anyone")
    if match.is_private:
        return ListedGame(len(_GAME_STATES), 0, words(f"games.{match.purpose}", game=game, others=others))
    state = game_state(match, mine, my_turn)
    if match.place.thread_wait:
        when = words("games.no_thread")
    elif match.is_untimed or (match.playing and match.clock.deadline is None):
        when = words("games.no_deadline")
    else:
        when = words("games.overdue") if match.clock.overdue else countdown(match)
    line = words("games.line", state=words(f"games.{state}"), game=game, others=others, when=when, link=link(match))
    return ListedGame(_GAME_STATES.index(state), match.clock.deadline or math.inf, line)


def game_state(match: PublicMatch, mine: int | None, my_turn: bool) -> str:
    """What the match awaits of the seat `mine`, as one of _GAME_STATES."""
    if not match.playing:
        if mine is not None and match.seats[mine].invited:
            return "challenged"
        return "start" if mine == OPENER and has_enough_players(match) else "gathering"
    if my_turn:
        return "your_turn"
    if match.claimable:
        return "claim"
    return "offered" if match.proposal.offer and mine in match.awaited_votes else "waiting"


def ping(match: PublicMatch, look: Look) -> Screen:
    """One block of text and at most one row, so that it can go in a plain message, whose notification shows it."""
    text = look.words(
        f"ping.{match.ping.notice}",
        who=" ".join(f"<@{seat.user_id}>" for seat in match.pinged_seats if seat.user_id),
        game=look.words(f"{match.game}.name"),
        name=look.name(match, match.proposal.seat if match.proposal.offer else OPENER),
        when=countdown(match),
        result=ending.result(match, look) if match.finished else "",
    )
    if match.ping.notice in (Notice.THREAD_SLOW, Notice.THREAD_REFUSED):
        return compose([text], [[button(match, look.words("button.leave"), Action.RESIGN)]])
    row = ending.no_show_buttons(match, look) + clocks.here_buttons(match, look)
    if match.rules.secret and match.playing:
        row.append(button(match, look.words("button.my_hand"), Action.HAND, style="primary"))
    return compose([f"{text} {link(match)}"], [row])
