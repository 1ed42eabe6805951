"""Each game's face, by the engine's name for it."""

from bot.ui import lbf, monster

FACES = {"lbf": lbf.FACE, "monster": monster.FACE}
