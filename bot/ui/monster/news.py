"""The lines on either side of the city: the players, and each opponent's last turn in a few words."""

from collections.abc import Sequence
from itertools import pairwise, takewhile
from typing import cast

from bot.matches.model.scene import Scene
from bot.ui import clocks, grid
from bot.ui.game_ui import Sides
from bot.ui.monster import board
from bot.ui.options import SHORT_NAME, BoardStyle, RenderOptions
from bot.ui.screen import lines
from rules_engine import Event
from rules_engine.bits import members
from rules_engine.go_monster import View, events
from rules_engine.go_monster.cards import value_of
from rules_engine.go_monster.position import BUILDING_POINTS

_SUMMARY_NAME_LENGTH = 10
_BOLD_SCALE = 1.1
"""How much wider than the usual estimate a line is that begins with a name in bold."""


def sides(scene: Scene, options: RenderOptions) -> Sides:
    """Put the viewer below the city, and the others above it in the order of play. A spectator has seat 0 below."""
    if scene.revealed and (scene.view.outcome or not scene.match.playing):  # The final places say the rest.
        return Sides("", latest_turn_with_name(scene._replace(seat=None), options) if scene.turns else "")
    view = board.view_of(scene)
    near = scene.seat or 0
    count = len(scene.match.seats)
    others = [(near + step) % count for step in range(1, count)]
    times = [clocks.seat_time(scene.match, seat, options) for seat in range(count)]
    above = [
        _with_open_hand(scene, options, seat)
        if scene.revealed
        else lines(board.player_line(scene, options, seat) + times[seat], _last_turn(scene, options, seat))
        for seat in others
    ]
    pile = options.words("monster.pile", count=view.pile_size)
    below = [f"{board.player_line(scene, options, near)} · {pile}{times[near]}", _last_turn(scene, options, near)]
    return Sides(lines(*above), lines(*below))


def _with_open_hand(scene: Scene, options: RenderOptions, seat: int) -> str:
    """Write a player's points and cards for an explored board. Footprints would cost a line, so they are left out."""
    view = cast(View, scene.revealed[seat])
    name = options.heading(scene.match, seat, SHORT_NAME)
    cards = [board.card_name(card, options, unbroken=True) for card in members(view.hand)]
    player = options.words("monster.player", name=name, points=view.points[seat])
    return lines(*grid.wrap([player, *cards], " · " if options.style == BoardStyle.TEXT else " ", _BOLD_SCALE))


def _last_turn(scene: Scene, options: RenderOptions, seat: int) -> str | None:
    """Summarise a seat's last turn, unless it is the viewer's or the mover's, whose turn is shown with the prompt."""
    if seat in (scene.seat, scene.view.turn):
        return None
    turn = next((turn for turn in reversed(scene.turns) if turn[0].seat == seat), None)
    return f"-# {summarise_turn(turn, scene, options)}" if turn else None


def latest_turn_with_name(scene: Scene, options: RenderOptions) -> str:
    turn = scene.turns[-1]
    name = options.name(scene.match, turn[0].seat, SHORT_NAME)
    return options.words("story.so_far", name=name, told=summarise_turn(turn, scene, options))


def summarise_turn(turn: Sequence[Event], scene: Scene, options: RenderOptions) -> str:
    """Write a turn as in "paired 5s, took a king from you, smashed 1, asked for a queen, drew".

    A card that was taken or luckily drawn made a pair, which goes unsaid.
    """
    words = options.words
    before_asking = takewhile(lambda event: not isinstance(event, events.Asked | events.Drew), turn)
    cards_paired = [event.card for event in before_asking if isinstance(event, events.Paired)]
    pairs = [board.value_in_plural(value_of(card), options) for card in cards_paired]
    parts = [words("monster.short.pairs", values=options.listed(pairs), count=len(pairs))] if pairs else []
    taken: dict[int, list[str]] = {}
    draws = []
    for earlier, event in pairwise([None, *turn]):
        if isinstance(event, events.Asked) and event.card is not None:
            taken.setdefault(event.target, []).append(board.value_with_article(event.value, options))
        elif isinstance(event, events.Drew) and isinstance(earlier, events.Asked):
            draws.append((event.lucky, _miss(earlier, event.lucky, scene, options)))
        elif isinstance(event, events.Drew):
            draws.append((False, words("monster.short.empty_hand")))
    for giver, values in taken.items():
        key = "monster.short.took_yours" if giver == scene.seat else "monster.short.took"
        name = options.name(scene.match, giver, _SUMMARY_NAME_LENGTH)
        parts.append(words(key, values=options.listed(values), name=name))
    parts += [draw for is_lucky, draw in draws if is_lucky]
    if smashed := sum(isinstance(event, events.Smashed) for event in turn):
        parts.append(words("monster.short.smashed", count=smashed))
    return ", ".join([*parts, *[draw for is_lucky, draw in draws if not is_lucky]])


def _miss(ask: events.Asked, is_lucky: bool, scene: Scene, options: RenderOptions) -> str:
    """Describe an ask that led to a draw. With several opponents, name the one asked, who is now known to lack it."""
    value = board.value_with_article(ask.value, options)
    if len(scene.match.seats) == 2:
        asked = options.words("monster.short.asked" if is_lucky else "monster.short.missed", value=value)
    elif ask.target == scene.seat:
        asked = options.words("monster.short.missed_you", value=value)
    else:
        name = options.name(scene.match, ask.target, _SUMMARY_NAME_LENGTH)
        asked = options.words("monster.short.missed_from", value=value, name=name)
    return options.words("monster.short.lucky", asked=asked) if is_lucky else asked


def score(scene: Scene, options: RenderOptions, seat: int) -> tuple[str, str]:
    """Return a seat's final score, and the sum behind it with the cards that were left."""
    view = cast(View, scene.revealed[seat])
    sum_in_words = options.words(
        "monster.sum",
        played=view.played[seat].bit_count(),
        smashed=view.smashed[seat],
        each=BUILDING_POINTS,
        left=view.hand_sizes[seat],
    )
    cards = [board.card_name(card, options, unbroken=True) for card in members(view.hand)]
    small_print = lines(*grid.wrap([sum_in_words, *cards], " "))
    return options.words("monster.total", count=view.scores[seat]), small_print


def final_score_line(scene: Scene, options: RenderOptions, seat: int) -> str:
    name = options.heading(scene.match, seat, SHORT_NAME)
    total = options.words("monster.total", count=board.view_of(scene).scores[seat])
    left = options.words("monster.has_left") if scene.match.seats[seat].departure else ""
    return options.words("monster.standing", number=seat + 1, name=name, total=total) + left
