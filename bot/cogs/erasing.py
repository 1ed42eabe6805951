"""Erases a person from the database, from each feature and from Discord."""

from bot.matches import erasure
from bot.services import Services


async def erase(services: Services, user_id: int) -> None:
    """Erase the person, and start taking their name off the bot's messages. Raises Refusal or StoreError."""
    delivery = services.delivery
    for feature in services.features:
        await feature.remove_person(user_id, None)
    await erasure.erase(
        services.matches, services.scheduler, services.erasures, user_id, delivery.queue_redraw, delivery.remove
    )
    delivery.styles.tips.forget(user_id)
    delivery.shared_messages.catch_up()
    await delivery.thread_upkeep.catch_up()
