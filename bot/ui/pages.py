"""Help, and each game's rules in a few pages."""

from bot.ui.arguments import LessonStep, PageOf, PracticeChoice
from bot.ui.games import FACES
from bot.ui.links import NO_LINKS, Links
from bot.ui.look import Look
from bot.ui.routes import Action
from bot.ui.screen import Screen, compose, free_button, lines
from rules_engine.ai import Level
from rules_engine.lessons import LESSONS


def help_page(look: Look, links: Links = NO_LINKS) -> Screen:
    words = look.words
    pitches = []
    rows = []
    for game in FACES:
        name = words(f"{game}.name")
        pitches.append(words("help.game", name=name, pitch=words(f"{game}.pitch"), command=game))
        learn = words("help.learn", name=name)
        if game in LESSONS:
            lesson = free_button(learn, Action.LEARN, LessonStep(game), "primary")
            rows.append([lesson, free_button(words("help.rules"), Action.PAGE, PageOf(game, 0))])
        else:
            rows.append([free_button(learn, Action.PAGE, PageOf(game, 0), "primary")])
    return compose([words("help.title"), lines(*pitches), lines(words("help.commands"), links.line(look))], rows)


def rules(game: str, page: int, look: Look) -> Screen:
    """A page's text may differ with the board's style, so that it agrees with its picture."""
    words = look.words
    pictures = FACES[game].pictures
    last = len(pictures) - 1
    page = min(page, last)
    key = f"{game}.page{page + 1}"
    head = words("help.page", title=words(f"{key}.title"), page=page + 1, pages=len(pictures))
    for_this_style = words(f"{key}.in_{look.style}") if f"{key}.in_{look.style}" in words else None
    if page == 0:
        back = free_button(words("button.back"), Action.HELP)
    else:
        back = free_button(words("button.back"), Action.PAGE, PageOf(game, page - 1))
    if page == last:
        onward = free_button(words("button.play_easy"), Action.PRACTICE, PracticeChoice(game, Level.EASY), "success")
    else:
        onward = free_button(words("button.next"), Action.PAGE, PageOf(game, page + 1), "primary")
    return compose([head, pictures[page](look), lines(for_this_style, words(f"{key}.text"))], [[back, onward]])
