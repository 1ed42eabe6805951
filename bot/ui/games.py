"""Each game's `GameUI`, by the engine's name for the game."""

from bot.ui import lbf, monster

GAME_UIS = {"lbf": lbf.GAME_UI, "monster": monster.GAME_UI}
