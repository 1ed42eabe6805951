"""Describes what the promised calls return, and finds the attributes that a later version's results have lost.

A signature can stay the same while the class behind it changes, so results are followed by their annotations:

    "calls"     for each module, each "name" or "Class.member" with the project's classes that it gives
    "classes"   for each such class, each member with its description, and the classes that it gives in turn
"""

import inspect
from typing import get_args, get_type_hints

from tests.promises.names import describe_member, public_members, still_fits


def describe_results(module, paths, classes):
    """The classes that each of `paths` gives. They are described in `classes`, with all that they lead to."""
    calls = {path: _record(_given_by_path(module, path), classes) for path in paths}
    return {path: keys for path, keys in calls.items() if keys}


def _record(given, classes):
    for cls in given:
        if _key(cls) not in classes:
            members = classes[_key(cls)] = {}
            for name in public_members(cls):
                members[name] = [describe_member(cls, name), *_record(_given_by_member(cls, name), classes)]
    return [_key(cls) for cls in given]


def lost_attributes(module, calls, classes):
    """A sentence for each member that a result had, and that can no longer be used on it in the same way."""
    compared = set()

    def lost_from(keys, given, path):
        for key in keys:
            # Of several classes, as in a tuple, the one that is most like the old one is taken to be its successor.
            successor = min(given, key=lambda cls: len(_unfit(classes[key], cls)), default=None)
            if successor is None:
                yield f"{path} no longer gives a {key}"
            elif (key, successor) not in compared:
                compared.add((key, successor))
                unfit = _unfit(classes[key], successor)
                yield from (f"{path} gives something without {name}" for name in unfit)
                for name, (_, *further) in classes[key].items():
                    if name not in unfit:
                        yield from lost_from(further, _given_by_member(successor, name), f"{path}.{name}")

    return [lost for path, keys in calls.items() for lost in lost_from(keys, _given_by_path(module, path), path)]


def _unfit(members, cls):
    now = {name: describe_member(cls, name) for name in members}
    return [name for name, (before, *_) in members.items() if now[name] is None or not still_fits(before, now[name])]


def _key(cls):
    return f"{cls.__module__}.{cls.__name__}"


def _given_by_path(module, path):
    name, _, member = path.partition(".")
    thing = getattr(module, name, None)
    return _given_by_member(thing, member) if member else _returned_by(thing)


def _given_by_member(cls, name):
    """What a method returns, or what a property or an annotated field holds."""
    member = getattr(cls, name, None)
    if returned := _returned_by(member.fget if isinstance(member, property) else member):
        return returned
    return _own_classes(_hints(cls).get(name), cls)


def _returned_by(function):
    function = inspect.unwrap(function)
    return _own_classes(_hints(function).get("return"), function) if inspect.isfunction(function) else []


def _hints(thing):
    try:
        return get_type_hints(thing)
    except NameError:  # It names a class that is imported only for the type checker.
        return {}


def _own_classes(hint, owner):
    """The project's classes in an annotation, such as `Match` in `list[Match] | None`."""
    if arguments := get_args(hint):
        return list(dict.fromkeys(cls for argument in arguments for cls in _own_classes(argument, owner)))
    packages = ("bot", "rules_engine", owner.__module__)
    return [hint] if inspect.isclass(hint) and hint.__module__.partition(".")[0] in packages else []
