"""The check for hidden cards can fail: here it is shown real screens, some of them to the wrong people."""

from random import Random

import pytest

from bot.gateway.emoji import name_of
from bot.gateway.messages import message
from bot.locales import words_for
from bot.matches.actions import lobby, turns
from bot.matches.model.scene import scene
from bot.matches.model.values import Person, Place
from bot.ui import sprites
from bot.ui.options import BoardStyle, RenderOptions
from bot.ui.routes import Route
from bot.ui.table import table
from rules_engine.bits import members
from rules_engine.go_monster import cards
from tests.chaos.audit import audit
from tests.chaos.witness import Witness
from tests.loopback import User
from tests.loopback.things import EPHEMERAL
from tests.loopback.world import World

PEOPLE = {1: User(1, "Ann"), 2: User(2, "Bob")}


class Game:
    """Go Monster! after its first turn, and a witness that has seen nothing of it yet."""

    def __init__(self, style):
        self.world = World()
        self.world.add_sprites()
        self.witness = Witness(self.world.emoji.values())
        self.world.watchers.append(self.witness.saw)
        written = {each["name"]: f"<:{each['name']}:{each['id']}>" for each in self.world.emoji.values()}
        emoji = {name: written[name_of(image)] for name, image in sprites.images().items()}
        self.options = RenderOptions(words_for("en"), style, emoji)

        moment = turns.ActionContext(0, Random(1), 0)
        self.match = lobby.create(Place(1, 2), Person(1, "Ann"), lobby.Request("monster"), moment)
        lobby.join(self.match, Person(2, "Bob"), moment)
        lobby.start(self.match, 1, moment, None)
        while self.match.turn == 0:
            move = self.match.state.moves()[0]
            self.witness.clicked(self.user(0), Route("play", self.match.id, self.match.revision, move))
            self.match.change = self.match.change._replace(turn_passed=False)  # As if it were read afresh.
            turns.play(self.match, [move], moment)

    def user(self, seat):
        return PEOPLE[self.match.seats[seat].user_id]

    def show(self, known, viewer):
        components = message(table.draw(known, self.options))["view"].to_components()
        body = {"components": components, "flags": EPHEMERAL if viewer else 0}
        return self.world.post(self.world.add_channel(), body, viewer=viewer)

    def problems(self):
        return {kind for kind, _ in audit(self.match, self.match.change.entries, self.witness)}


@pytest.fixture(params=[BoardStyle.SPRITES, BoardStyle.UNICODE])
def game(request):
    return Game(request.param)


def test_honest_screens_pass(game):
    game.show(scene(game.match, None), None)
    for seat in (0, 1):
        game.show(scene(game.match, seat), game.user(seat))
    assert any(sight.holdings for sight in game.witness.sights[game.match.id].values())
    assert game.problems() == set()


@pytest.mark.parametrize("seat", [0, 1], ids=["in the text", "on the buttons"])
def test_every_card_of_a_hand_is_recognised(game, seat):
    panel = game.show(scene(game.match, seat), game.user(seat))
    assert game.witness.cards_in(panel) == set(members(game.match.state.hands[seat]))


@pytest.mark.parametrize("seat", [0, 1], ids=["in the text", "on the buttons"])
@pytest.mark.parametrize("to_everyone", [True, False])
def test_a_hand_shown_to_someone_else_is_reported(game, seat, to_everyone):
    game.show(scene(game.match, seat), None if to_everyone else game.user(1 - seat))
    assert game.problems() == {"hidden card shown"}


def test_a_value_that_is_held_but_was_never_asked_for_is_reported(game):
    value = cards.values_in(game.match.state.hands[1])[0]
    game.show(scene(game.match, None)._replace(memory={f"1:{cards.VALUES[value]}"}), None)
    assert game.problems() == {"hidden card shown"}
