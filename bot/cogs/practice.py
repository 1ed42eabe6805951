"""`/practice` and its buttons, which start a private match against the computer in the caller's own panel."""

from discord import Interaction, app_commands

from bot.cogs.base import Cog, button, choices, command, known_game, person
from bot.cogs.starting import LEVEL_CHOICES
from bot.gateway.messages import replace_private
from bot.matches import private
from bot.matches.model.kinds import Purpose
from bot.matches.model.scene import public
from bot.ui.menus import start_menus
from bot.ui.routes import Action, PracticeChoice, Route
from rules_engine import GAMES
from rules_engine.ai import Level


class Practice(Cog):
    @command()
    @app_commands.choices(game=choices("{}.name", GAMES), computer=LEVEL_CHOICES)
    async def practice(self, interaction: Interaction, game: str | None = None, computer: str | None = None) -> None:
        level = Level(computer) if computer else None
        if game is None and (latest := await private.latest(self.matches, interaction.user.id, [Purpose.PRACTICE])):
            game = latest.game
        await practise(self, interaction, PracticeChoice(game, level))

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
    if match is None or match.id == wanted.replacing:
        level = wanted.level or await private.level_to_beat(cog.db, user_id, game)
        match = await private.begin(
            cog.matches, person(interaction.user), game, Purpose.PRACTICE, level, goes_first=wanted.goes_first
        )
    elif wanted.level and wanted.level not in [seat.computer for seat in match.seats]:
        await replace_private(interaction, start_menus.resume_or_restart(public(match), wanted.level, options))
        return
    await cog.delivery.show_panel(interaction, match)
