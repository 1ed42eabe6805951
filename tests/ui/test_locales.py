import re
from pathlib import Path
from string import Formatter

import pytest

import bot
import rules_engine
from bot.locales import DEFAULT, LANGUAGES, Words, words_for

ENGLISH = LANGUAGES[DEFAULT]


def blanks(entry):
    forms = entry if isinstance(entry, list) else [entry]
    return {frozenset(name for _, name, _, _ in Formatter().parse(form) if name) for form in forms}


@pytest.mark.parametrize("language", LANGUAGES)
def test_every_catalogue_has_the_same_keys_blanks_and_plurals(language):
    words = LANGUAGES[language]
    assert words.entries.keys() == ENGLISH.entries.keys()
    forms = {words.form(count) for count in range(200)}
    for key, entry in words.entries.items():
        assert blanks(entry) == blanks(ENGLISH.entries[key]), key
        assert type(entry) is type(ENGLISH.entries[key]), key
        assert isinstance(entry, str) or set(range(len(entry))) == forms, key
        assert not key.startswith("button.") or len(entry) <= 40, key


def test_plurals_follow_each_language():
    assert [ENGLISH("stats.wins", count=count) for count in (0, 1, 2)] == ["0 wins", "1 win", "2 wins"]
    assert [words_for("fr")("stats.wins", count=count) for count in (0, 2)] == ["0 victoire", "2 victoires"]
    three = Words("xx", 'language.plural = "n == 1 ? 0 : n < 5 ? 1 : 2"\ncats = ["kot", "koty", "kotów"]')
    assert [three("cats", count=count) for count in (1, 3, 7)] == ["kot", "koty", "kotów"]


def test_a_locale_without_a_catalogue_gets_english():
    assert words_for("ja") is words_for("en-GB") is ENGLISH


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


def test_a_french_ping_that_may_be_for_several_people_says_neither_tu_nor_vous():
    for_one = {f"ping.{notice}" for notice in ("turn", "hurry", "challenge", "joined", "opener")}
    pings = {key: form for key, form in sentences(LANGUAGES["fr"]) if "{who}" in form and key not in for_one}
    assert len(pings) > 15
    addressed = re.compile(r"\b(tu|te|t’|toi|ton|ta|tes|touche|vous|votre|vos)\b", re.IGNORECASE)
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
