"""Someone playing a private match, by the buttons of their panel."""

from random import Random

from bot.features.training.tries import GUIDED
from bot.matches import private
from bot.matches.model.kinds import BoardPurpose, Purpose
from rules_engine import ai
from tests.club import buttons


def argument(button):
    return button["custom_id"].split(":", 4)[4]


async def live_match(club, who, game=None):
    return await private.latest(club.bot.matches, who.id, [*Purpose, *BoardPurpose, *GUIDED], game)


async def play(club, who, panel, *moves):
    """Make each move by tapping, going in and out of the panel's choices until its button is found."""
    for move in moves:
        assert await _search(club, who, panel, move, set()), f"No button plays {move}"


async def _search(club, who, panel, move, tried):
    if found := [button for button in buttons(panel, "play") if argument(button) == move]:
        await club.tap(who, panel, custom_id=found[0]["custom_id"])
        return True
    for choice in buttons(panel, "look"):
        if argument(choice) and argument(choice) not in tried:
            tried.add(argument(choice))
            await club.forge(who, panel, choice["custom_id"])
            if await _search(club, who, panel, move, tried):
                return True
    return False


async def beat_the_computer(club, who, panel):
    """Play Little Big Fish as the normal computer would, which is enough against the easy one."""
    while match := await live_match(club, who):
        move = ai.choose(match.state.view(match.turn), "normal", Random(match.revision))
        await club.forge(who, panel, f"1:{match.id}:{match.revision}:play:{move}")
