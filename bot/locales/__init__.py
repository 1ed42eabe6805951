"""Every sentence that a player reads. A language is one TOML file here, named for its Discord locale."""

import gettext
import tomllib
from collections.abc import Callable, Iterator
from functools import cache, cached_property
from importlib import resources
from typing import Any

DEFAULT = "en"

Entries = dict[str, str | list[str]]


class Words:
    """One language's catalogue. Call it with a key, and values for the `{blanks}`, to get a sentence.

    An entry may also be a list of plural forms, of which the value `count` chooses one. An entry that the catalogue
    lacks is taken from the English one. The file is read when its first sentence is needed.
    """

    def __init__(self, language: str) -> None:
        self.language = language

    @cached_property
    def entries(self) -> Entries:
        return self._read()

    @cached_property
    def form(self) -> Callable[[int], int]:
        """The function that gives the number of the plural form for a count."""
        return gettext.c2py(self("language.plural"))

    def __call__(self, key: str, /, **facts: Any) -> str:
        if key not in self.entries and self is not ENGLISH:
            return ENGLISH(key, **facts)
        entry = self.entries[key]
        if isinstance(entry, list):
            entry = entry[self.form(facts["count"])]
        return entry.format_map(facts)

    def __contains__(self, key: str) -> bool:
        """Return whether the key gives a sentence. Each of the English keys does, in every language."""
        return key in ENGLISH.entries

    def excerpt(self, *prefixes: str) -> dict[str, str]:
        """Return the entries whose keys begin with one of `prefixes`, and keep no others in memory.

        It is for what is needed in every language, such as the commands' descriptions. It reads the file each time.
        """
        entries = ENGLISH.entries if self is ENGLISH else ENGLISH.entries | self._read()
        return {key: entry for key, entry in entries.items() if key.startswith(prefixes) and isinstance(entry, str)}

    def _read(self) -> Entries:
        return parse(resources.files(__name__).joinpath(f"{self.language}.toml").read_text("utf-8-sig"))


def parse(source: str) -> Entries:
    """Return the entries of a catalogue's text by their dotted keys."""
    return dict(_flatten(tomllib.loads(source)))


def _flatten(table: dict[str, Any], prefix: str = "") -> Iterator[tuple[str, Any]]:
    for key, value in table.items():
        if isinstance(value, dict):
            yield from _flatten(value, f"{prefix}{key}.")
        else:
            yield prefix + key, value


ENGLISH = Words(DEFAULT)
LANGUAGES = {DEFAULT: ENGLISH} | {
    language: Words(language)
    for name in sorted(file.name for file in resources.files(__name__).iterdir())
    if (language := name.removesuffix(".toml")) not in (name, DEFAULT)
}
"""The catalogues by locale, with English first."""


def words_for(locale: object) -> Words:
    """Return the catalogue for a locale such as `pt-BR` or `es-419`, or the English one if there is none."""
    name = str(locale)
    return LANGUAGES.get(name) or LANGUAGES.get(name.partition("-")[0]) or ENGLISH


@cache
def in_every_language(key: str) -> dict[str, str]:
    """Return one entry of each catalogue, by locale."""
    return {language: words.excerpt(key)[key] for language, words in LANGUAGES.items()}
