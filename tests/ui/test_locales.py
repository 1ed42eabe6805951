import re
from collections import defaultdict
from itertools import permutations
from pathlib import Path
from string import Formatter

import discord
import pytest

import bot
import rules_engine
from bot.locales import ENGLISH, LANGUAGES, Words, in_every_language, parse, words_for
from bot.ui import typed


def catalogue(source):
    words = Words("xx")
    words._read = lambda: parse(source)
    return words


def marks(entry):
    """The commands that it names, and whether its bold and its code are closed."""
    text = str(entry)
    return set(re.findall(r"`(/[a-z]+)", text)), text.count("**") % 2, text.count("`") % 2


def blanks(entry):
    forms = entry if isinstance(entry, list) else [entry]
    return {frozenset(name for _, name, _, _ in Formatter().parse(form) if name) for form in forms}


@pytest.mark.parametrize("language", LANGUAGES)
def test_no_sentence_is_missing_or_left_over(language):
    keys = LANGUAGES[language].entries.keys()
    assert not (missing := sorted(ENGLISH.entries.keys() - keys)), "These are shown in English:\n" + "\n".join(missing)
    assert sorted(keys - ENGLISH.entries.keys()) == []


@pytest.mark.parametrize("language", LANGUAGES)
def test_every_sentence_has_the_blanks_and_plurals_of_the_english(language):
    words = LANGUAGES[language]
    forms = {words.form(count) for count in range(200)}
    for key, entry in words.entries.items():
        assert blanks(entry) == blanks(ENGLISH.entries[key]), key
        assert type(entry) is type(ENGLISH.entries[key]), key
        assert isinstance(entry, str) or set(range(len(entry))) == forms, key
        assert not key.startswith("button.") or len(entry) <= 40, key
        assert not key.startswith(("command.", "option.", "pace.", "practice.side")) or len(entry) <= 100, key
        assert key not in ("event.move_title", "event.move_at", "event.move_zone") or len(entry) <= 45, key
        assert marks(entry) == marks(ENGLISH.entries[key]), key


def test_plurals_follow_each_language():
    assert [ENGLISH("stats.wins", count=count) for count in (0, 1, 2)] == ["0 wins", "1 win", "2 wins"]
    assert [words_for("fr")("stats.wins", count=count) for count in (0, 2)] == ["0 victoire", "2 victoires"]
    three = catalogue('language.plural = "n == 1 ? 0 : n < 5 ? 1 : 2"\ncats = ["kot", "koty", "kotów"]')
    assert [three("cats", count=count) for count in (1, 3, 7)] == ["kot", "koty", "kotów"]


def test_a_locale_without_a_catalogue_gets_english():
    assert words_for("ja") is words_for("en-GB") is ENGLISH


def test_a_sentence_that_a_catalogue_lacks_is_english_with_english_plurals():
    words = catalogue('language.plural = "0"\nbutton.join = "Dołącz"')
    assert [words("button.join"), words("button.leave"), words("stats.wins", count=2)] == ["Dołącz", "Leave", "2 wins"]
    assert words.excerpt("button.join", "button.leave") == {"button.join": "Dołącz", "button.leave": "Leave"}
    with pytest.raises(KeyError):
        words("button.juggle")


def test_each_of_discords_locales_gets_its_language():
    spoken = {locale.value: words_for(locale).language for locale in discord.Locale if words_for(locale) is not ENGLISH}
    assert spoken == {"de": "de", "es-ES": "es", "es-419": "es", "fr": "fr", "pt-BR": "pt-BR"}


def test_a_posted_panels_title_tells_its_language():
    titles = in_every_language("hub.title").values()
    assert [first for first, second in permutations(titles, 2) if second.startswith(first)] == []


@pytest.mark.parametrize("section", ["lbf.spellings.", "monster.spellings.", "dates."])
def test_no_typed_word_means_two_things(section):
    meanings = defaultdict(set)
    for words in LANGUAGES.values():
        for key, entry in words.excerpt(section).items():
            if not key.endswith(("filler", "articles", "conjunctions", "before_name")):
                for spelling in typed.spellings(entry):
                    meanings[spelling].add(key.replace(".pass", ".skip"))  # The parser takes one for the other.
    assert len(meanings) > 30
    assert {spelling: keys for spelling, keys in meanings.items() if len(keys) > 1} == {}


def raised(package, error):
    source = "".join(file.read_text("utf-8") for file in package.rglob("*.py"))
    calls = re.findall(rf"{error}\(\s*((?:[^(),]|\([^()]*\))*)", source)
    return {code for call in calls for code in re.findall(r'(?<!f)(?<!== )"(\w+)"', call)}


def test_every_refusal_has_its_sentence():
    codes = raised(Path(bot.__file__).parent, "Refusal")
    assert len(codes) > 40
    assert {code for code in codes if f"refusal.{code}" not in ENGLISH} == set()
    for game, package in (("lbf", "little_big_fish"), ("monster", "go_monster")):
        codes = raised(Path(rules_engine.__file__).with_name(package), "IllegalMove")
        assert len(codes) > 8
        assert {code for code in codes if f"{game}.illegal.{code}" not in ENGLISH} == set()


@pytest.mark.parametrize(
    ("language", "you"),
    [
        ("fr", "tu|te|t’|toi|ton|ta|tes|touche|vous|votre|vos"),
        ("de", "du|dich|dir|dein\\w*|tippe|euch|eure?\\w*"),
        ("es", "tú|tu|tus|te|ti|toca|ustedes"),
        ("pt-BR", "vocês?|toque|seus?|suas?"),
    ],
)
def test_a_ping_that_may_be_for_several_people_does_not_address_one(language, you):
    for_one = {f"ping.{notice}" for notice in ("turn", "hurry", "challenge", "joined", "opener")}
    pings = {key: form for key, form in sentences(LANGUAGES[language]) if "{who}" in form and key not in for_one}
    assert len(pings) > 15
    addressed = re.compile(rf"\b({you})\b", re.IGNORECASE)
    assert [key for key, form in pings.items() if addressed.search(form)] == []


def sentences(words):
    for key, entry in words.entries.items():
        for form in entry if isinstance(entry, list) else [entry]:
            yield key, form


@pytest.mark.parametrize("language", LANGUAGES)
def test_no_stop_follows_the_name_of_a_game_that_ends_in_one(language):
    assert [key for key, form in sentences(LANGUAGES[language]) if re.search(r"(\{game\}|Monster!)[.!?]", form)] == []


@pytest.mark.parametrize("language", LANGUAGES)
def test_a_translation_keeps_every_number(language):
    translated = LANGUAGES[language].entries
    for key, entry in ENGLISH.entries.items():
        if key == "language.plural":
            continue
        assert set(re.findall(r"\b\d+\b", str(entry))) <= set(re.findall(r"\d+", str(translated[key]))), key
