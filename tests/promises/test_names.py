"""Every name that a release offered can still be used as it was, and so can what it returns."""

import importlib
import json
from pathlib import Path

import pytest

from tests.promises.names import broken_promises
from tests.promises.results import lost_attributes

RECORDS = {file.stem: json.loads(file.read_text("utf-8")) for file in sorted(Path(__file__).parent.glob("*.json"))}


def modules_with(part):
    return [(name, module) for name, record in RECORDS.items() for module in record.get(part, ())]


@pytest.mark.parametrize(("record", "module"), modules_with("names"))
def test_the_module_keeps_its_promises(record, module):
    broken = broken_promises(importlib.import_module(module), RECORDS[record]["names"][module])
    assert not broken, "\n".join(broken)


@pytest.mark.parametrize(("record", "module"), modules_with("calls"))
def test_what_the_module_returns_keeps_its_attributes(record, module):
    lost = lost_attributes(
        importlib.import_module(module), RECORDS[record]["calls"][module], RECORDS[record]["classes"]
    )
    assert not lost, "\n".join(lost)
