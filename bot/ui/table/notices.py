"""The public words around a table: its ping, and the name of its thread."""

from bot.matches.actions.lobby import OPENER
from bot.matches.model.kinds import Notice
from bot.matches.model.scene import PublicMatch
from bot.ui import clocks, names, paging
from bot.ui.links import link
from bot.ui.options import SHORT_NAME, RenderOptions
from bot.ui.routes import Action
from bot.ui.screen import Screen, button, compose, countdown
from bot.ui.table import ending

MAX_THREAD_NAME_LENGTH = 100


def ping(match: PublicMatch, options: RenderOptions) -> Screen:
    """Draw the ping as one text and at most one row, which fit a plain message, whose notification shows the text."""
    text = options.words(
        f"ping.{match.ping.notice}",
        who=" ".join(f"<@{seat.user_id}>" for seat in match.pinged_seats if seat.user_id),
        game=options.words(f"{match.game}.name"),
        name=options.name(match, match.proposal.seat if match.proposal.offer else OPENER),
        when=countdown(match),
        result=ending.result(match, options) if match.finished else "",
    )
    if match.ping.notice in (Notice.THREAD_SLOW, Notice.THREAD_REFUSED):
        return compose([text], [[button(match, options.words("button.leave"), Action.RESIGN)]])
    row = ending.no_show_buttons(match, options) + clocks.here_buttons(match, options)
    if match.live and any(seat.is_new and not seat.moved for seat in match.pinged_seats):
        row += [added for feature in options.features for added in feature.newcomer_buttons(match.game, options.words)]
    if match.rules.secret and match.playing:
        row.append(button(match, options.words("button.my_hand"), Action.HAND, style="primary"))
    return compose([f"{text} {link(match)}"], [row])


def thread_name(match: PublicMatch, options: RenderOptions) -> str:
    """Name a thread as in "Ann v Bob · Little Big Fish". The names are sorted, so shuffling seats changes nothing."""
    if match.terms.table_number:
        return options.words("thread.numbered", number=match.terms.table_number)
    people = sorted(options.called(seat.name, SHORT_NAME, names.label) for seat in match.seats if seat.user_id)
    game = options.words(f"{match.game}.name")
    if options.neutral_names or not people:
        return game
    after = f" · {game}"
    return paging.cut(options.words("thread.versus").join(people), MAX_THREAD_NAME_LENGTH - len(after)) + after


def named_in_thread(match: PublicMatch) -> set[int]:
    """Return the ids of the people whose names are in the name of the match's thread."""
    return set() if match.terms.table_number else set(match.original_user_ids)
