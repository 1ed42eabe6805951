"""The personal screens: the settings in `/me`, the DM, and what Next game says around a panel."""

from collections.abc import Sequence

from bot.feature import Feature
from bot.features.personal.buttons import PersonalAction, Pings
from bot.locales import Words
from bot.matches.model.scene import PublicMatch, Scene
from bot.runtime.refusal import Refusal
from bot.ui import grid, paging, refusals
from bot.ui.menus import game_list
from bot.ui.options import BoardStyle, RenderOptions
from bot.ui.routes import Action, Route
from bot.ui.screen import Button, Screen, button, choice, compose, date, in_rows, lines
from bot.ui.table import ending, story

STOP_DMS = Route(PersonalAction.PINGS, argument=Pings.HERE)
DM_LIST_LENGTH = 1750
"""How many of a plain message's 2,000 characters the list of games may take."""
_PING_CHOICES = (Pings.HERE, Pings.BY_DM, Pings.DEADLINE)

Listed = tuple[PublicMatch, bool]
"""A game, and whether it is the reader's turn."""


class PanelButtons(Feature):
    """Adds My board under More, and Next game under `/games`."""

    def more_buttons(self, match: PublicMatch, words: Words) -> list[Button]:
        my_board = button(match, words("button.my_board"), PersonalAction.BOARD, style="primary")
        return [] if match.is_private else [my_board]

    def games_buttons(self, words: Words) -> list[Button]:
        return [next_game(words)._replace(style="primary")]


def next_game(words: Words, after: str = "") -> Button:
    """Return the Next game button. It belongs to no match, so it works for someone shut out of the game `after`."""
    return button(None, words("button.next_game"), PersonalAction.NEXT_GAME, after)


def settings(style: BoardStyle | None, pings: Pings, options: RenderOptions) -> Screen:
    """Draw the section of `/me`. Each heading names the choice, so no button needs a tick and three fit a phone."""
    words = options.words
    styles = [_choice(words(f"settings.{each}"), PersonalAction.STYLE, each, style) for each in BoardStyle]
    places_own = words("own.places_own")
    in_use = Pings.HERE if pings == Pings.REFUSED else pings
    ways = [_choice(words(f"own.pings.{each}"), PersonalAction.PINGS, each, in_use) for each in _PING_CHOICES]
    return [
        words("own.board", chosen=words(f"settings.{style}") if style else places_own),
        *grid.packed(styles, [button(None, places_own, PersonalAction.STYLE)] if style else []),
        lines(words("own.my_pings", chosen=words(f"own.pings.{in_use}")), words(f"own.means.{pings}")),
        *grid.packed(ways),
    ]


def absence(back_at: float | None, options: RenderOptions) -> Screen:
    """Draw Away or, for someone who is, until when and I'm back."""
    words = options.words
    if back_at is None:
        return [words("away.offer"), [button(None, words("button.away"), PersonalAction.AWAY)]]
    back = button(None, words("button.im_back"), PersonalAction.BACK, style="success")
    return [words("away.you", date=date(back_at)), [back]]


def how_long_away(most: int, left_this_year: int, options: RenderOptions) -> Screen:
    words = options.words
    days = [button(None, str(count), PersonalAction.AWAY, count) for count in range(1, most + 1)]
    question = lines(words("away.how_long"), words("away.days_left", count=left_this_year))
    return compose([question], [*in_rows(days), [button(None, words("button.back"), Action.BLOCKS, 0)]])


def _choice(label: str, action: PersonalAction, value: str, chosen: str | None) -> Button:
    return choice(label, action, value, chosen=value == chosen)._replace(emoji=None)


def direct_message(games: Sequence[Listed], user_id: int, options: RenderOptions) -> Screen:
    """Draw the DM, which shows no position. It is a plain message, so that its notification has the first line."""
    words = options.words
    listed = [game_list.listed_game(match, my_turn, user_id, options).line for match, my_turn in games]
    shown = paging.page_of(listed, 0, DM_LIST_LENGTH).lines
    title = words("own.dm.title", count=len(games)) if games else words("own.dm.none")
    more = words("own.dm.more", count=len(listed) - len(shown)) if len(shown) < len(listed) else None
    text = lines(title, *shown, more) + "\n\n" + words("own.dm.how_to_stop")
    onward = [next_game(words)._replace(style="primary")] if games else []
    return compose([text], [[*onward, Button(words("button.stop_dms"), STOP_DMS)]])


def nothing_waits(options: RenderOptions) -> Screen:
    games = button(None, options.words("button.all_games"), Action.GAMES)
    return compose([options.words("own.nothing_waits")], [[games]])


def turn_just_ended(scene: Scene, options: RenderOptions) -> str:
    """Describe the end of the turn just played, or the result, since the panel moves on before it can be seen."""
    if scene.match.finished:
        parts = [ending.result(scene.match, options)]
    else:
        sentences = story.sentences(scene.passages[-1].events, scene, options) if scene.passages else []
        parts = story.narrate(scene.passages[-1:], scene, options, skip=max(0, len(sentences) - 1))
    return lines(*[options.words("own.before", told=line) for line in parts])


def only_a_link(game: Listed, user_id: int, why: Refusal, before: str | None, options: RenderOptions) -> Screen:
    match, my_turn = game
    line = game_list.listed_game(match, my_turn, user_id, options).line
    return compose([lines(before, line, refusals.sentence(why, options))], [[next_game(options.words, after=match.id)]])
