import doctest
import re
from pathlib import Path

import pytest

import rules_engine

ROOT = Path(__file__).parents[1]
DOCS = sorted(ROOT.glob("docs/**/*.md"))
INDEX = ROOT / "docs" / "README.md"
PAGES = [*sorted(ROOT.glob("*.md")), ROOT / "benchmarks" / "README.md", *DOCS]


def prose(page):
    """A page without its blocks of code, in which a # is no heading."""
    return re.sub(r"^```.*?^```", "", page.read_text("utf-8"), flags=re.MULTILINE | re.DOTALL)


def links(page):
    """The file and the anchor of each link that stays within the repository."""
    for link in re.findall(r'(?:\]\(|src=")([^)":]+)[)"]', prose(page)):
        path, _, anchor = link.partition("#")
        yield (page.parent / path).resolve() if path else page, anchor


def anchors(page):
    """Those that GitHub gives to the page's headings."""
    headings = re.findall(r"^#+ (.*)", prose(page), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def test_the_examples_run():
    failed, tried = doctest.testfile(str(ROOT / "docs" / "api.md"), module_relative=False, encoding="utf-8")
    assert failed == 0
    assert tried > 5


@pytest.mark.parametrize("page", ["little-big-fish.md", "go-monster.md"])
def test_the_example_position_parses(page):
    [position] = re.findall(r"^(?:lbf|monster) \w+=.*", (ROOT / "docs" / page).read_text("utf-8"), re.MULTILINE)
    assert str(rules_engine.parse(position)) == position


def test_links_lead_somewhere():
    found = [(page, file, anchor) for page in PAGES for file, anchor in links(page)]
    assert sum(1 for _, _, anchor in found if anchor) > 10
    assert [(page, file) for page, file, _ in found if not file.exists()] == []
    assert [(page, file, anchor) for page, file, anchor in found if anchor and anchor not in anchors(file)] == []


@pytest.mark.parametrize("listing", [INDEX, ROOT / "README.md"], ids=["index", "readme"])
def test_every_page_is_listed(listing):
    listed = {file for file, _ in links(listing)}
    assert [page.name for page in DOCS if page != listing and page.resolve() not in listed] == []


def test_the_files_that_the_pages_name_exist():
    named = {path for page in PAGES for path in re.findall(r"`((?:bot|rules_engine|tests)/[\w./]*)`", prose(page))}
    assert len(named) > 30
    assert [path for path in named if not (ROOT / path).exists()] == ["bot/features/coin/"], "the example"
