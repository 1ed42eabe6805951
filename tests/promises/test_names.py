"""Every public name of release 1 can still be used as it was."""

import importlib
import json
from pathlib import Path

import pytest

from tests.promises.names import broken_promises

PROMISED = json.loads(Path(__file__).with_name("release-1.json").read_text("utf-8"))["names"]


@pytest.mark.parametrize("module", PROMISED)
def test_the_module_keeps_its_promises(module):
    broken = broken_promises(importlib.import_module(module), PROMISED[module])
    assert not broken, "\n".join(broken)
