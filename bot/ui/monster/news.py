"""The lines on either side of the city: the players, and each opponent's last turn in a few words."""

from collections.abc import Sequence
from typing import cast

from bot.matches.scene import Scene
from bot.ui import clocks, grid
from bot.ui.face import Sides
from bot.ui.look import SHORT_NAME, Look
from bot.ui.monster import board
from bot.ui.screen import lines
from rules_engine import Event
from rules_engine.bits import members
from rules_engine.go_monster import View, events
from rules_engine.go_monster.position import BUILDING_POINTS

_NAME_IN_NEWS = 10


def sides(scene: Scene, look: Look) -> Sides:
    """The viewer is below the city, and the others above it in the order of play. A spectator sits behind seat 0."""
    if scene.revealed:
        return Sides("")  # The final places say it all.
    view = board.view_of(scene)
    near = scene.seat or 0
    count = len(scene.match.seats)
    others = [(near + step) % count for step in range(1, count)]
    times = [clocks.time_of(scene.match, seat, look) for seat in range(count)]
    above = [
        lines(board.player_line(scene, look, seat) + times[seat], _last_turn(scene, look, seat)) for seat in others
    ]
    pile = look.words("monster.pile", count=view.pile_size)
    below = [f"{board.player_line(scene, look, near)} · {pile}{times[near]}", _last_turn(scene, look, near)]
    return Sides(lines(*above), lines(*below))


def _last_turn(scene: Scene, look: Look, seat: int) -> str | None:
    """Nothing for the viewer, or for the player to move, whose turn so far is told with the prompt."""
    if seat in (scene.seat, scene.view.turn):
        return None
    turn = next((turn for turn in reversed(scene.turns) if turn[0].seat == seat), None)
    return f"-# {in_short(turn, scene, look)}" if turn else None


def in_short(turn: Sequence[Event], scene: Scene, look: Look) -> str:
    """As in "took your 8 K, smashed 1, asked for Q, drew". A card that was taken made a pair, which goes unsaid."""
    words = look.words
    asks = [event for event in turn if isinstance(event, events.Asked)]
    taken = [ask for ask in asks if ask.card is not None]
    from_viewer = [board.value_name(ask.value, look) for ask in taken if ask.target == scene.seat]
    from_others = [board.value_name(ask.value, look) for ask in taken if ask.target != scene.seat]
    kinds = [event.kind for event in turn]
    told = []
    if from_viewer:
        told.append(words("monster.short.took_yours", values=" ".join(from_viewer)))
    if from_others:
        told.append(words("monster.short.took", values=" ".join(from_others)))
    if "paired" in kinds and not taken:
        told.append(words("monster.short.pairs", count=kinds.count("paired")))
    if "smashed" in kinds:
        told.append(words("monster.short.smashed", count=kinds.count("smashed")))
    if kinds[-1] == "drew":
        told.append(_miss(asks[-1], scene, look))
    elif kinds[-1] in ("lucky", "empty_hand"):
        told.append(words(f"monster.short.{kinds[-1]}"))
    return ", ".join(told)


def _miss(ask: events.Asked, scene: Scene, look: Look) -> str:
    """With several opponents it says who was asked, since they are now known not to hold the value."""
    value = board.value_name(ask.value, look)
    if len(scene.match.seats) == 2:
        return look.words("monster.short.missed", value=value)
    if ask.target == scene.seat:
        return look.words("monster.short.missed_you", value=value)
    return look.words("monster.short.missed_from", value=value, name=look.name(scene.match, ask.target, _NAME_IN_NEWS))


def score(scene: Scene, look: Look, seat: int) -> tuple[str, str]:
    """A seat's final score, and the sum behind it with the cards that were left."""
    view = cast(View, scene.revealed[seat])
    sum_in_words = look.words(
        "monster.sum",
        played=view.played[seat].bit_count(),
        smashed=view.smashed[seat],
        each=BUILDING_POINTS,
        left=view.hand_sizes[seat],
    )
    cards = [board.unbroken_card(card, look) for card in members(view.hand)]
    return look.words("monster.total", count=view.scores[seat]), lines(*grid.filled_lines([sum_in_words, *cards], " "))


def standing(scene: Scene, look: Look, seat: int) -> str:
    """See `Face.standing`."""
    name = look.heading(scene.match, seat, SHORT_NAME)
    total = look.words("monster.total", count=board.view_of(scene).scores[seat])
    left = look.words("monster.has_left") if scene.match.seats[seat].departure else ""
    return look.words("monster.standing", number=seat + 1, name=name, total=total) + left
