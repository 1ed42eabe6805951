"""`/practice` and its buttons, which start a private match in the caller's own panel."""

from discord import Interaction, app_commands

from bot.cogs.base import Cog, button, choices, command, known_game, person
from bot.cogs.starting import LEVEL_CHOICES
from bot.gateway.messages import replace_private
from bot.matches import private
from bot.matches.actions.lobby import SetUp
from bot.matches.model.kinds import Purpose
from bot.matches.results.practice import proposed_level
from bot.runtime.refusal import Refusal
from bot.ui import typed_position
from bot.ui.menus import start_menus
from bot.ui.routes import Action, PracticeChoice, Route
from rules_engine import GAMES
from rules_engine.ai import Level

NOBODY = "nobody"
SIDES = ("first", "second", "third", "fourth")
"""The seats, in order. Only a position of Go Monster! can have the last two."""


class Practice(Cog):
    @command()
    @app_commands.choices(
        game=choices("{}.name", GAMES),
        computer=[*LEVEL_CHOICES, *choices("practice.{}", [NOBODY])],
        side=choices("practice.side.{}", SIDES),
    )
    async def practice(
        self,
        interaction: Interaction,
        game: str | None = None,
        computer: str | None = None,
        side: str | None = None,
        position: str | None = None,
    ) -> None:
        level = None if computer in (None, NOBODY) else Level(computer)
        seat = SIDES.index(side) if side else None
        if position is not None:
            its_game, state = typed_position.read(position)
            if game not in (None, its_game):
                raise Refusal("position_of_other_game", game=[f"{its_game}.name"])
            if computer is None:
                level = await proposed_level(self.db, interaction.user.id, its_game)
            await self._set_up(interaction, SetUp(its_game, state, level, seat))
        elif computer == NOBODY:
            await self._set_up(interaction, SetUp(game, None, None, seat))
        elif seat is not None and seat > 1:
            raise Refusal("no_such_side", count=2)
        else:
            if game is None and (latest := await private.latest(self.matches, interaction.user.id, [Purpose.PRACTICE])):
                game = latest.game
            await practise(self, interaction, PracticeChoice(game, level, goes_first=seat == 0 if side else None))

    async def _set_up(self, interaction: Interaction, wanted: SetUp) -> None:
        if not any([await feature.answer_set_up(interaction, wanted) for feature in self.features]):
            raise Refusal("no_set_up")

    @button(Action.PRACTICE)
    async def practice_tapped(self, interaction: Interaction, route: Route) -> None:
        await practise(self, interaction, route.read(PracticeChoice))


async def practise(cog: Cog, interaction: Interaction, wanted: PracticeChoice) -> None:
    """Resume the caller's practice game, or begin one. Only a confirmation that names a game replaces it."""
    options = cog.options_for(interaction)
    user_id = interaction.user.id
    if wanted.game is None:
        question = options.words("practice.which")
        menu = start_menus.which_game(
            question, GAMES, Action.PRACTICE, lambda game: wanted._replace(game=game), options
        )
        await replace_private(interaction, menu)
        return
    game = known_game(wanted.game)
    match = await private.latest(cog.matches, user_id, [Purpose.PRACTICE], game)
    seat = None if wanted.goes_first is None else int(not wanted.goes_first)
    if match is None or match.id == wanted.replacing:
        level = wanted.level or await proposed_level(cog.db, user_id, game)
        match = await private.begin(cog.matches, person(interaction.user), game, Purpose.PRACTICE, level, seat=seat)
    else:
        playing = next((each.computer for each in match.seats if each.computer), None)
        if wanted.level not in (None, playing) or seat not in (None, match.seat_of(user_id)):
            anew = wanted._replace(level=wanted.level or playing, replacing=match.id)
            await replace_private(interaction, start_menus.resume_or_restart(anew, options))
            return
    await cog.delivery.show_panel(interaction, match)
