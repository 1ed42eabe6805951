"""The ways to end a game early: `/resign` and `/end` with their confirmations, and Claim under More."""

from discord import Interaction, app_commands

from bot.cogs.base import Cog, button, command
from bot.delivery.styles import with_names_if_allowed
from bot.gateway.messages import plain_message, replace_private
from bot.matches.actions import stalled
from bot.matches.model.errors import AskAgain, Unreadable
from bot.matches.model.kinds import Ending, Stakes
from bot.matches.model.match import Match
from bot.matches.model.scene import public
from bot.runtime.refusal import Refusal
from bot.ui.menus import match_menus
from bot.ui.options import RenderOptions
from bot.ui.routes import Action, Route


class Resigning(Cog):
    @command()
    @app_commands.default_permissions(manage_messages=True)
    async def end(self, interaction: Interaction) -> None:
        try:
            match = await self.match_here(interaction)
        except Unreadable as damaged:
            self.require_command_permission(interaction, "manage_messages")
            await self.matches.abandon(damaged.match_id)
            await self._say_who_stopped_it(interaction, self.public_options(interaction))
            return
        if match.place.bot_can_post:  # Elsewhere it is for the match's own players.
            self.require_command_permission(interaction, "manage_messages")
        await self._stop(interaction, match)

    @button(Action.END)
    async def end_tapped(self, interaction: Interaction, route: Route) -> None:
        """Stop a match from More. Discord hides `/end` from most members, so players who may end it use this."""
        match = await self.matches.get(route.match_id)
        if not stalled.may_end(match, interaction.user.id):
            raise Refusal("not_yours_to_end" if match.live else "over")
        await self._stop(interaction, match)

    async def _stop(self, interaction: Interaction, match: Match) -> None:
        try:
            match = await self.matches.close(match.id, Ending.STOPPED, interaction.user.id)
        except AskAgain as resigning:
            options = self.options_for(interaction)
            question = match_menus.confirm_resign(public(resigning.match), options, resigning.stakes)
            await replace_private(interaction, [options.words("menu.ending_is_resigning"), *question])
            return
        reply = self._say_who_stopped_it(interaction, self.delivery.styles.public(match))
        await self.delivery.reply_and_refresh(reply, interaction, match)

    async def _say_who_stopped_it(self, interaction: Interaction, options: RenderOptions) -> None:
        async def say(options: RenderOptions) -> object:
            text = options.words("done.ended_by", name=options.called(interaction.user.display_name))
            return await interaction.response.send_message(**plain_message([text]))

        await self.delivery.shared_messages.note_reply(interaction, await with_names_if_allowed(options, say))

    @button(Action.CLAIM_FROM_MENU)
    async def claim(self, interaction: Interaction, route: Route) -> None:
        match = await self.matches.claim(route.match_id, interaction.user.id, route.revision)
        await self.delivery.confirm(interaction, match, self.options_for(interaction).words("done.claimed"))

    @command()
    async def resign(self, interaction: Interaction) -> None:
        await self._ask_to_confirm(interaction, await self.callers_match(interaction, to_resign=True))

    @button(Action.RESIGN)
    async def resign_tapped(self, interaction: Interaction, route: Route) -> None:
        await self._ask_to_confirm(interaction, await self.matches.get(route.match_id))

    async def _ask_to_confirm(self, interaction: Interaction, match: Match) -> None:
        stakes = await self.matches.stakes(match, interaction.user.id)
        question = match_menus.confirm_resign(public(match), self.options_for(interaction), stakes)
        await replace_private(interaction, question)

    @button(Action.CONFIRM_RESIGN)
    async def confirm_resign(self, interaction: Interaction, route: Route) -> None:
        options = self.options_for(interaction)
        try:
            match = await self.matches.resign(route.match_id, interaction.user.id, _agreed_to(route))
        except AskAgain as changed:
            question = match_menus.confirm_resign(public(changed.match), options, changed.stakes, changed=True)
            await replace_private(interaction, question)
        else:
            await self.delivery.confirm(interaction, match, options.words("done.resigned"))

    @button(Action.DISMISS)
    async def dismiss(self, interaction: Interaction, route: Route) -> None:
        await replace_private(interaction, self.options_for(interaction).words("done.dismissed"))


def _agreed_to(route: Route) -> list[Stakes]:
    """Return the stakes that a tap on a confirmation agrees to.

    Release 1's confirmations name none. One drawn after a move was about a game; any other may be about a lobby.
    """
    if stakes := route.optional(Stakes):
        return [stakes]
    return list(Stakes) if route.revision else [Stakes.LOBBY]
