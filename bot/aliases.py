"""For the names that release 1 gave to attributes."""

from operator import attrgetter
from typing import Any


def renamed(name: str) -> Any:
    """An old name for the attribute `name`."""
    return property(attrgetter(name), lambda owner, value: setattr(owner, name, value))
