"""Each button has one handler."""

import pytest

from bot.cogs.base import Cog, button


class Twice(Cog):
    @button("dance")
    async def one(self, interaction, route): ...

    @button("sing", "dance")
    async def another(self, interaction, route): ...


class Rival(Cog):
    @button("play")
    async def play(self, interaction, route): ...


async def test_a_second_handler_for_an_action_is_an_error_within_a_cog_or_across_two(club):
    services = club.bot.services
    with pytest.raises(ValueError, match="dance has two handlers"):
        club.bot.router.add_buttons(Twice(services))
    with pytest.raises(ValueError, match="play has two handlers"):
        club.bot.router.add_buttons(Rival(services))
