"""Which language and board style each message gets."""

import discord
from discord import Interaction

from bot.display.emoji import Emoji
from bot.locales import DEFAULT, Words, words_for
from bot.matches.match import Match
from bot.store import settings
from bot.store.database import Database
from bot.store.settings import Preferences
from bot.ui.look import Look

_UNSET = Preferences()


class Looks:
    def __init__(self, client: discord.Client, db: Database, emoji: Emoji) -> None:
        self._client = client
        self._db = db
        self._emoji = emoji
        self._chosen: dict[int, Preferences] = {}

    async def load(self) -> None:
        self._chosen = await settings.preferences(self._db)

    def chosen(self, guild_id: int) -> Preferences:
        return self._chosen.get(guild_id, _UNSET)

    async def choose(self, guild_id: int, chosen: Preferences) -> None:
        await settings.prefer(self._db, guild_id, chosen)
        self._chosen[guild_id] = chosen

    def public(self, match: Match) -> Look:
        """In the language that the server chose here, or else in Discord, or else the one that the match began in."""
        language = self.chosen(match.guild_id).language
        guild = self._client.get_guild(match.guild_id)
        if not language and guild and words_for(guild.preferred_locale).language != DEFAULT:
            language = str(guild.preferred_locale)
        return self._look(words_for(language or match.locale), match.guild_id)

    def private(self, interaction: Interaction) -> Look:
        return self._look(words_for(interaction.locale), interaction.guild_id or 0)

    def _look(self, words: Words, guild_id: int) -> Look:
        style, emoji = self.chosen(guild_id).style, self._emoji.written
        return Look(words, "unicode" if style == "sprites" and not emoji else style, emoji)
