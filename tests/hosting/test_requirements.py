"""What `pyproject.toml` lets pip install. `scripts/test-lowest` tries the lowest of it."""

import tomllib
from pathlib import Path

import pytest
from packaging.requirements import Requirement

PROJECT = tomllib.loads((Path(__file__).parents[2] / "pyproject.toml").read_text("utf-8"))["project"]
ALLOWED = {each.name: each.specifier for each in map(Requirement, PROJECT["dependencies"])}


@pytest.mark.parametrize(
    ("name", "version", "why"),
    [
        ("openskill", "6.1.3", "it rates ties wrongly"),
        ("discord.py", "2.7.0", "the simulator cannot test it"),
        ("discord.py", "2.8", "its private names may change"),
    ],
)
def test_a_version_that_cannot_be_trusted_is_not_allowed(name, version, why):
    assert version not in ALLOWED[name], why
