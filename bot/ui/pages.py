"""Help, and each game's rules in a few pages."""

from bot.ui.games import FACES
from bot.ui.look import Look
from bot.ui.routes import Route
from bot.ui.screen import Button, Screen, compose, lines


def help_page(look: Look) -> Screen:
    words = look.words
    games = [words("help.game", name=words(f"{g}.name"), pitch=words(f"{g}.pitch"), command=g) for g in FACES]
    picture = next(iter(FACES.values())).pictures[0](look)
    buttons = [[Button(words("help.learn", name=words(f"{g}.name")), _page(g, 0), "primary")] for g in FACES]
    return compose([lines(words("help.title"), games[0]), picture, lines(*games[1:]), words("help.commands")], buttons)


def rules(game: str, page: int, look: Look) -> Screen:
    words, pictures = look.words, FACES[game].pictures
    page = min(page, len(pictures) - 1)
    key = f"{game}.page{page + 1}"
    head = words("help.page", title=words(f"{key}.title"), page=page + 1, pages=len(pictures))
    back = Button(words("button.back"), _page(game, page - 1) if page else Route("help"))
    if page < len(pictures) - 1:
        onward = Button(words("button.next"), _page(game, page + 1), "primary")
    else:
        onward = Button(words("button.play_easy"), Route("practice", argument=game), "success")
    return compose([head, pictures[page](look), words(f"{key}.text")], [[back, onward]])


def _page(game: str, page: int) -> Route:
    return Route("page", argument=f"{game},{page}")
