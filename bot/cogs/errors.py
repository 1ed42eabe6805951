"""The one place where an error becomes a reply."""

import logging
from contextlib import suppress

from discord import Interaction

from bot.delivery.delivery import Delivery
from bot.gateway.failures import FAILURES
from bot.gateway.messages import send_private
from bot.runtime.refusal import Refusal
from bot.store.errors import StoreError
from bot.ui import refusals
from bot.ui.screen import lines

log = logging.getLogger(__name__)

EXPECTED = (Refusal, StoreError, *FAILURES)
"""The errors that a player, the host or Discord can cause. Anything else is a bug."""
WHICH_MATCH = "which_match"
"""The key in an interaction's `extras` for the line that says which private match its command was applied to."""


async def report(delivery: Delivery, interaction: Interaction, error: Exception) -> None:
    """Reply privately with what went wrong, and log it unless it is a Refusal."""
    refusal = Refusal("unexpected")
    if isinstance(error, Refusal):
        refusal = error
    elif isinstance(error, StoreError):
        log.warning("An action was refused because of the database: %s", error)
        refusal = Refusal("database")
    elif isinstance(error, FAILURES):
        log.warning("Discord did not take a reply: %s", error)
    else:
        log.error("An interaction failed", exc_info=error)
    with suppress(*FAILURES):
        options = delivery.styles.private(interaction)
        sentence = lines(interaction.extras.get(WHICH_MATCH), refusals.sentence(refusal, options))
        await delivery.temporary_replies.keep(interaction, await send_private(interaction, sentence))
