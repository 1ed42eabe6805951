"""A program that makes the bot itself, as the manual shows."""

from bot.client import create_bot
from bot.config import Settings


def main() -> None:
    settings = Settings.load()
    create_bot(settings).run(settings.token)
