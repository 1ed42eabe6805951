"""Erasing a person from the database, from each feature and from Discord."""

from bot.matches import erasure as privacy
from bot.services import Services


async def erase(services: Services, user_id: int) -> None:
    """Erase the person, and start taking their name off the bot's messages. Raises Refusal or StoreError."""
    display = services.display
    for feature in services.features:
        await feature.remove_person(user_id, None)
    await privacy.erase(
        services.matches, services.scheduler, services.erasures, user_id, display.queue_redraw, display.remove
    )
    display.looks.tips.forget(user_id)
    display.shared_messages.catch_up()
    await display.tidying.catch_up()
