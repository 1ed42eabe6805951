"""The ways into a game: the `/play` panel, and the private questions that lead on from it."""

from collections.abc import Callable, Iterable, Mapping

from bot.locales import in_every_language
from bot.ui.games import GAME_UIS
from bot.ui.options import RenderOptions
from bot.ui.routes import Action, PracticeChoice
from bot.ui.screen import Screen, button, compose, lines


def panel(options: RenderOptions, news: Screen, is_hello: bool) -> Screen:
    """Draw the `/play` panel. Its buttons belong to no match, so it can be pinned and never expires."""
    words = options.words
    alone = [button(None, words("button.practise"), Action.PRACTICE, PracticeChoice(None))]
    for feature in options.features:
        alone = feature.play_panel_buttons(alone, words)
    finding = [
        [button(None, words("hub.find", game=words(f"{game}.name")), Action.FIND, game, "primary")] for game in GAME_UIS
    ]
    pitches = [
        lines(f"**{words(f'{game}.name')}** {game_ui.sample(options)}".strip(), f"-# {words(f'{game}.pitch')}")
        for game, game_ui in GAME_UIS.items()
    ]
    challenge = button(None, words("hub.challenge"), Action.CHALLENGE_WHOM)
    for_managers = [added for feature in options.features for added in feature.hello_buttons(words)] if is_hello else []
    ways_in = compose([lines(words("hub.title"), *pitches)], [alone, *finding, [challenge, *for_managers]])
    return [*ways_in, *news]


def answer_to_mention(command_ids: Mapping[str, int], options: RenderOptions) -> Screen:
    """Point to `/play`, which can be tapped once its id is known."""
    command = f"</play:{command_ids['play']}>" if "play" in command_ids else "`/play`"
    return [options.words("hub.mentioned", command=command)]


def whom_to_challenge(options: RenderOptions) -> Screen:
    pick = button(None, options.words("hub.pick"), Action.CHALLENGE_PICKED)._replace(picks_member=True)
    return compose([options.words("hub.whom")], [[pick]])


def language_of_panel(text: str) -> str | None:
    """Return the language of the panel whose first block this is, or None if it is no panel's."""
    titles = in_every_language("hub.title")
    return next((language for language, title in titles.items() if text.startswith(title)), None)


def which_game(
    question: str, games: Iterable[str], action: str, argument: Callable[[str], object], options: RenderOptions
) -> Screen:
    """Ask `question`, with a button for each game. `argument` gives what a game's button carries."""
    games = list(games)
    pitches = [f"-# **{options.words(f'{game}.name')}** · {options.words(f'{game}.pitch')}" for game in games]
    row = [button(None, options.words(f"{game}.name"), action, argument(game), "primary") for game in games]
    return compose([lines(question, *pitches)], [row])


def resume_or_restart(wanted: PracticeChoice, options: RenderOptions) -> Screen:
    """Ask someone who wants another level or side whether to give up the practice game that is under way."""
    words = options.words
    resume = button(None, words("button.resume"), Action.PRACTICE, PracticeChoice(wanted.game), "primary")
    anew = button(None, words("practice.anew", level=words(f"level.{wanted.level}")), Action.PRACTICE, wanted, "danger")
    return compose([words("practice.under_way", game=words(f"{wanted.game}.name"))], [[resume, anew]])


def only_private_here(game: str | None, options: RenderOptions) -> Screen:
    """Say that no public game can be played in this place, and offer a practice game."""
    practise = button(None, options.words("button.practise"), Action.PRACTICE, PracticeChoice(game), "primary")
    return compose([options.words("hub.only_private")], [[practise]])
