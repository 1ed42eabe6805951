"""Every sentence that a player reads. A language is one TOML file here, named for its Discord locale."""

import gettext
import tomllib
from collections.abc import Iterator
from importlib import resources
from typing import Any

DEFAULT = "en"


class Words:
    """One language's catalogue. Call it with a key, and values for the `{blanks}`, to get a sentence.

    An entry may also be a list of plural forms, of which the value `count` chooses one.
    """

    def __init__(self, language: str, source: str) -> None:
        self.language = language
        self.entries: dict[str, str | list[str]] = dict(_flatten(tomllib.loads(source)))
        self.form = gettext.c2py(str(self.entries["language.plural"]))

    def __call__(self, key: str, /, **facts: Any) -> str:
        entry = self.entries[key]
        if isinstance(entry, list):
            entry = entry[self.form(facts["count"])]
        return entry.format_map(facts)

    def __contains__(self, key: str) -> bool:
        return key in self.entries


def _flatten(table: dict[str, Any], prefix: str = "") -> Iterator[tuple[str, Any]]:
    for key, value in table.items():
        if isinstance(value, dict):
            yield from _flatten(value, f"{prefix}{key}.")
        else:
            yield prefix + key, value


LANGUAGES = {
    language: Words(language, file.read_text("utf-8"))
    for file in sorted(resources.files(__name__).iterdir(), key=lambda file: file.name)
    if (language := file.name.removesuffix(".toml")) != file.name
}


def words_for(locale: object) -> Words:
    """Return the catalogue for a locale such as `fr` or `en-GB`, or the English one if there is none."""
    name = str(locale)
    return LANGUAGES.get(name) or LANGUAGES.get(name.partition("-")[0]) or LANGUAGES[DEFAULT]
