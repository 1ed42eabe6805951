"""The check of public names, tried on small modules before and after a change."""

import importlib.util
import sys

import pytest

from tests.promises.names import broken_promises, describe_module
from tests.promises.results import describe_results, lost_attributes

IMPORTS = "from dataclasses import dataclass\nfrom typing import NamedTuple\n"
METHOD = "class A:\n def m(self, a): ..."
ATTRIBUTE = "class A:\n def __init__(self): self.x, self.y = 1, 2"
FIELDS = "@dataclass\nclass A:\n x: int\n y: int = 0"
TUPLE = "class A(NamedTuple):\n x: int\n y: int"
RETURNS = ATTRIBUTE + "\nclass B:\n x = 1\nclass C(A): ...\n"

BREAKING = {
    "function removed": ("def f(): ...", "", "f"),
    "constant removed": ("X, Y = 1, 2", "X = 1", "Y"),
    "re-export removed": ("from json import loads\n__all__ = ['loads']", "", "loads"),
    "argument removed": ("def f(a, b=1): ...", "def f(a): ...", "f"),
    "argument renamed": ("def f(a): ...", "def f(b): ...", "f"),
    "arguments swapped": ("def f(a, b): ...", "def f(b, a): ...", "f"),
    "argument inserted": ("def f(a, b=1): ...", "def f(a, c=1, b=1): ...", "f"),
    "required argument added": ("def f(a): ...", "def f(a, *, b): ...", "f"),
    "default removed": ("def f(a=1): ...", "def f(a): ...", "f"),
    "made keyword-only": ("def f(a): ...", "def f(*, a): ...", "f"),
    "made positional-only": ("def f(a): ...", "def f(a, /): ...", "f"),
    "keyword removed": ("def f(*, a=1): ...", "def f(): ...", "f"),
    "**options removed": ("def f(**options): ...", "def f(a=1): ...", "f"),
    "*values displaced": ("def f(*values): ...", "def f(a=1, *values): ...", "f"),
    "no longer async": ("async def f(): ...", "def f(): ...", "f"),
    "made async": ("def f(): ...", "async def f(): ...", "f"),
    "function made a constant": ("def f(): ...", "f = 1", "f"),
    "method removed": (METHOD, "class A: ...", "A.m"),
    "method's argument renamed": (METHOD, "class A:\n def m(self, b): ...", "A.m"),
    "method made a property": ("class A:\n def m(self): ...", "class A:\n @property\n def m(self): ...", "A.m"),
    "property made a method": ("class A:\n @property\n def m(self): ...", "class A:\n def m(self): ...", "A.m"),
    "needs an instance": ("class A:\n @classmethod\n def m(cls, a): ...", METHOD, "A.m"),
    "base class dropped": (METHOD + "\nclass B(A): ...", METHOD + "\nclass B: ...", "B.m"),
    "attribute removed": (ATTRIBUTE, "class A:\n def __init__(self): self.x = 1", "A.y"),
    "required field added": (FIELDS, "@dataclass\nclass A:\n x: int\n z: int\n y: int = 0", "A"),
    "fields swapped": (TUPLE, "class A(NamedTuple):\n y: int\n x: int", "A"),
    "error needs more": ("class E(Exception): ...", "class E(Exception):\n def __init__(self, a): ...", "E"),
    "result lacks an attribute": (RETURNS + "def f() -> A: ...", RETURNS + "def f() -> B: ...", "f"),
    "so do its items": (RETURNS + "def f() -> list[A] | None: ...", RETURNS + "def f() -> list[B] | None: ...", "f"),
    "so does a field": (RETURNS + "class D:\n a: A", RETURNS + "class D:\n a: B", "D.a"),
    "result made plain": (RETURNS + "def f() -> A: ...", RETURNS + "def f() -> dict: ...", "f"),
}

HARMLESS = {
    "alias": ("def f(a): ...", "def g(a): ...\nf = g"),
    "class alias": (METHOD, "class B:\n def n(self, a): ...\n m = n\nA = B"),
    "re-export": ("def dedent(text): ...", "from textwrap import dedent"),
    "optional arguments added": ("def f(a, *, b): ...", "def f(a=1, c=1, *, b, d=1): ..."),
    "positional-only renamed": ("def f(a, /): ...", "def f(b): ..."),
    "method inherited": (METHOD, "class Base:\n def m(self, a): ...\nclass A(Base): ..."),
    "attribute inherited": (ATTRIBUTE, ATTRIBUTE.replace("A", "Base") + "\nclass A(Base): ..."),
    "attribute made a property": (ATTRIBUTE, "class A:\n x = 1\n @property\n def y(self): ..."),
    "field made a property": (FIELDS, "class A:\n def __init__(self, x, y=0): self.x = x\n y = property(id)"),
    "optional field added": (TUPLE, TUPLE + "\n z: int = 0"),
    "private name removed": ("def _f(): ...\nclass A:\n def _m(self): ...", "class A: ..."),
    "result of another class": (RETURNS + "def f() -> A: ...", RETURNS + "def f() -> C: ..."),
    "import removed": ("from json import loads", ""),
}


@pytest.fixture
def check(tmp_path, monkeypatch):
    def load(name, source):
        file = tmp_path / f"{name}.py"
        file.write_text(IMPORTS + source + "\n")
        spec = importlib.util.spec_from_file_location(name, file)
        module = importlib.util.module_from_spec(spec)
        monkeypatch.setitem(sys.modules, name, module)
        spec.loader.exec_module(module)
        return module

    def check(before, after):
        old, new = load("before", before), load("after", after)
        names = describe_module(old)
        classes = {}
        calls = describe_results(old, names, classes)
        return broken_promises(new, names) or lost_attributes(new, calls, classes)

    return check


@pytest.mark.parametrize(("before", "after", "name"), BREAKING.values(), ids=BREAKING)
def test_a_breaking_change_is_named(check, before, after, name):
    assert [sentence.split()[0] for sentence in check(before, after)] == [name]


@pytest.mark.parametrize(("before", "after"), HARMLESS.values(), ids=HARMLESS)
def test_a_harmless_change_passes(check, before, after):
    assert check(before, after) == []
