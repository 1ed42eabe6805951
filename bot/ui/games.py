"""Each game's face, by the engine's name for it."""

from bot.ui import lbf, monster

GAME_UIS = {"lbf": lbf.GAME_UI, "monster": monster.GAME_UI}
