"""The private menus about one match, such as More, History and the confirmation to resign."""

from collections.abc import Sequence

from bot.matches.actions.lobby import OPENER, Request, is_challenge
from bot.matches.actions.offers import Takeback
from bot.matches.model.kinds import Offer, Replacing, Stakes, Status
from bot.matches.model.scene import PublicMatch, Scene
from bot.ui import paging
from bot.ui.links import link
from bot.ui.options import SHORT_NAME, RenderOptions
from bot.ui.routes import Action, PracticeChoice, RequestedGame, Route
from bot.ui.screen import Button, Screen, button, compose, lines
from bot.ui.table import lobby, story


def game_location(match: PublicMatch, options: RenderOptions, user_id: int) -> Screen:
    """Say where someone's new game is, or why it has no thread yet."""
    words = options.words
    people = options.listed([options.person(match, number, SHORT_NAME) for number in match.people])
    head = lines(f"**{words(f'{match.game}.name')}** · {people}", "-# " + words(f"pace.{match.clock.pace}"))
    if not match.live or match.seat_of(user_id) is None:
        return compose([lines(head, words("thread.off"))])
    if not match.place.thread_wait:
        return compose([lines(head, words("done.opened", link=f"<#{match.place.channel_id}>"))])
    wait = words(f"thread.{match.place.thread_wait}", link=link(match))
    return compose([lines(head, wait)], [[button(match, words("button.leave"), Action.RESIGN)]])


def more(
    match: PublicMatch,
    options: RenderOptions,
    seated: bool,
    offers: Sequence[Offer],
    takeback: Takeback | None,
    may_claim: bool,
    may_end: bool,
) -> Screen:
    """Draw the More menu. `takeback` says how far one would reach, if it is among the `offers`."""
    words = options.words
    endings = []
    if may_claim:
        endings.append(button(match, words("button.claim"), Action.CLAIM_FROM_MENU, style="danger"))
    if may_end:
        endings.append(button(match, words("button.end"), Action.END, style="danger"))
    if seated and match.playing:
        endings.append(button(match, words("button.resign"), Action.RESIGN, style="danger"))
    rows = [
        [added for feature in options.features for added in feature.more_buttons(match, words)],
        [button(match, words("button.history"), Action.HISTORY), lobby.how_to_play(match.game, options)],
        [button(match, words(f"button.{offer}"), Action.OFFER, offer) for offer in offers],
        endings,
    ]
    reach = words(f"menu.takeback.{takeback}") if takeback else None
    return compose([lines(lobby.title(match, options), reach)], rows)


def which_match(match: PublicMatch, options: RenderOptions) -> str | None:
    """Return a line that names a private match, for a command that might be taken to be about the channel's."""
    return match.purpose and options.words(f"menu.which.{match.purpose}", game=options.words(f"{match.game}.name"))


def confirm_resign(match: PublicMatch, options: RenderOptions, stakes: Stakes, changed: bool = False) -> Screen:
    """Ask whether to resign or leave. `changed` says that the person has confirmed already, but for other stakes."""
    words = options.words
    label = words("button.confirm_leave" if stakes == Stakes.LOBBY else "button.confirm_resign")
    yes = button(match, label, Action.CONFIRM_RESIGN, stakes, "danger")
    no = button(None, words("button.stay" if stakes == Stakes.LOBBY else "button.keep_playing"), Action.DISMISS)
    question = lines(
        words("menu.changed") if changed else None,
        which_match(match, options),
        words("menu.resign.organised" if match.terms.organised else f"menu.resign.{stakes}"),
    )
    return compose([question], [[yes, no]])


def history(scene: Scene, options: RenderOptions, page: int | None) -> Screen:
    """Draw a page of the game's history, by default the latest. `scene` must hold the whole game."""
    match = scene.match
    turns = story.narrate(scene.passages, scene, options) or [options.words("menu.no_history")]
    return paging.paged(
        options.words("menu.history"),
        paging.page_of(turns, page),
        lambda number: Route(Action.HISTORY, match.id, match.revision, str(number)),
        options,
        labels=("earlier", "later"),
    )


def busy(
    match: PublicMatch,
    request: Request,
    options: RenderOptions,
    threads: bool,
    joinable: bool,
    replacing: Replacing | None,
    seat: int | None,
    on_turn: int | None,
) -> Screen:
    """Offer someone whose `request` found `match` in the channel to join it, to open a thread, or to replace it.

    `seat` is their own in that match, and `on_turn` the one that is to move.
    """
    words = options.words
    opponent_id = request.opponent.user_id if request.opponent else None
    wanted = RequestedGame(request.game, opponent_id, request.computer, request.pace, bool(request.option))
    is_waiting = not joinable and seat is not None and match.status == Status.OPEN
    sentences = []
    row: list[Button] = []
    if joinable:
        game = words(f"{match.game}.name")
        pace = words(f"pace.{match.clock.pace}")
        opener = options.person(match, OPENER)
        sentences.append(words("menu.busy_join", name=opener, game=game, pace=pace, link=link(match)))
        label = words("button.accept" if is_challenge(match) else "button.join")
        row.append(button(match, label, Action.JOIN, style="success"))
    elif is_waiting:
        sentences.append(words("menu.busy_waiting", link=link(match)))
    else:
        sentences.append(words("menu.busy", link=link(match)))
    if threads:
        sentences.append(words("menu.busy_or_thread" if joinable else "menu.busy_thread"))
        row.append(button(None, words("button.thread"), Action.THREAD, wanted, "primary"))
    elif not joinable:
        if not is_waiting:
            sentences.append(words("menu.busy_elsewhere" if match.place.on_server else "menu.busy_resign"))
        practice = PracticeChoice(request.game, request.computer)
        row.append(button(None, words("button.practise"), Action.PRACTICE, practice))
    if match.claimable and seat not in (None, on_turn):
        sentences.append(words("menu.busy_claim"))
        row.append(button(match, words("button.claim"), Action.CLAIM_FROM_MENU, style="success"))
    if replacing:
        sentences.append(words(f"menu.replace.{replacing}"))
        row.append(button(match, words("button.replace"), Action.REPLACE, wanted, "danger"))
    return compose([lines(*sentences)], [row])
