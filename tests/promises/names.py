"""Describes the public names of a module, and finds the descriptions that a later version no longer fits.

A module is described as a dictionary from "name" or "Class.member" to one of:

    "value"                     a constant, field, property or attribute
    "class(a, b=...)"           a class and its constructor; just "class" if the constructor is Python's own
    "def(a, *, b=...)"          a function, or a method without its `self`; "async def(...)" if it is awaited
    "static def(a)"             a method that is called on the class
"""

import ast
import functools
import inspect
from inspect import Parameter

VALUE = "value"
POSITIONAL = (Parameter.POSITIONAL_ONLY, Parameter.POSITIONAL_OR_KEYWORD)
KEYWORD = (Parameter.POSITIONAL_OR_KEYWORD, Parameter.KEYWORD_ONLY)
VARIADIC = (Parameter.VAR_POSITIONAL, Parameter.VAR_KEYWORD)


def describe_module(module):
    """What the module defines or lists in `__all__`. What it merely imports is left out."""
    defined = _names_defined(ast.parse(inspect.getsource(module)).body)
    described = {}
    for name in _public(defined | set(getattr(module, "__all__", ()))):
        described[name] = describe(module, name)
        thing = getattr(module, name)
        if inspect.isclass(thing) and thing.__module__ == module.__name__:
            for member in public_members(thing):
                described[f"{name}.{member}"] = describe(module, f"{name}.{member}")
    return described


def broken_promises(module, promised):
    """A sentence for each name in `promised` that can no longer be used as it is described there."""
    broken = []
    for name, before in promised.items():
        now = describe(module, name)
        if now is None:
            broken.append(f"{name} is gone")
        elif not still_fits(before, now):
            broken.append(f"{name} was {before}, and is now {now}")
    return broken


def describe(module, path):
    """The description of "name" or "Class.member", or None if there is no such thing."""
    name, _, member = path.partition(".")
    if not hasattr(module, name):
        return None
    thing = getattr(module, name)
    if member:
        return describe_member(thing, member) if inspect.isclass(thing) else None
    if inspect.isclass(thing):
        return _describe_class(thing)
    return _describe_function(thing) if _is_function(thing) else VALUE


def public_members(cls):
    return _public(_members(cls))


def _public(names):
    return sorted(name for name in names if not name.startswith("_"))


def _names_defined(statements):
    names = set()
    for statement in statements:
        if isinstance(statement, ast.FunctionDef | ast.AsyncFunctionDef | ast.ClassDef):
            names.add(statement.name)
        elif isinstance(statement, ast.Assign | ast.AnnAssign):
            targets = statement.targets if isinstance(statement, ast.Assign) else [statement.target]
            for target in targets:
                names |= {node.id for node in ast.walk(target) if _is_assigned(node, ast.Name)}
    return names


def _is_assigned(node, kind):
    return isinstance(node, kind) and isinstance(node.ctx, ast.Store)


@functools.cache
def _members(cls):
    """The members that a class and its bases in the same package declare, or assign to `self`."""
    package = cls.__module__.partition(".")[0]
    names = set()
    for base in cls.__mro__:
        if base.__module__.partition(".")[0] != package:
            continue
        tree = ast.parse(inspect.getsource(inspect.getmodule(base)))
        for definition in ast.walk(tree):
            if isinstance(definition, ast.ClassDef) and definition.name == base.__name__:
                names |= _names_defined(definition.body)
                assigned = [node for node in ast.walk(definition) if _is_assigned(node, ast.Attribute)]
                names |= {node.attr for node in assigned if ast.unparse(node.value) == "self"}
    return names


def _is_function(thing):
    return inspect.isroutine(thing) or isinstance(thing, functools.partial)


def describe_member(cls, name):
    if not hasattr(cls, name):
        return VALUE if name in _members(cls) else None
    stored = inspect.getattr_static(cls, name)
    if isinstance(stored, staticmethod | classmethod):
        return "static " + _describe_function(getattr(cls, name))
    is_field = name in getattr(cls, "__dataclass_fields__", ())
    if not is_field and inspect.isfunction(inspect.unwrap(getattr(cls, name))):
        return _describe_function(getattr(cls, name), is_method=True)
    return VALUE


def _describe_class(cls):
    try:
        return "class" + _arguments(inspect.signature(cls).parameters.values())
    except ValueError:
        return "class"


def _describe_function(function, is_method=False):
    parameters = list(inspect.signature(function).parameters.values())
    if is_method and parameters[0].kind in POSITIONAL:
        del parameters[0]
    kind = "async def" if inspect.iscoroutinefunction(function) else "def"
    return kind + _arguments(parameters)


def _arguments(parameters):
    """The parameters as Python writes them, without annotations, and with `...` for every default."""
    bare = []
    for parameter in parameters:
        default = Parameter.empty if parameter.default is Parameter.empty else ...
        bare.append(Parameter(parameter.name, parameter.kind, default=default))
    return str(inspect.Signature(bare)).replace("=Ellipsis", "=...")


def _parameters(arguments):
    """The reverse of `_arguments`, given the text between the brackets."""
    return list(inspect.signature(eval(f"lambda {arguments}: None")).parameters.values())


def still_fits(before, now):
    old_kind, _, old_arguments = before.removesuffix(")").partition("(")
    new_kind, _, new_arguments = now.removesuffix(")").partition("(")
    if new_kind not in (old_kind, f"static {old_kind}"):
        return False
    if before == "class":
        return now == "class" or _takes_every_call([], _parameters(new_arguments))
    return _takes_every_call(_parameters(old_arguments), _parameters(new_arguments))


def _takes_every_call(old, new):
    """Whether every call that fits the `old` parameters means the same to the `new` ones."""
    new_kinds = {parameter.kind for parameter in new}
    new_positional = [parameter for parameter in new if parameter.kind in POSITIONAL]
    new_by_keyword = {parameter.name: parameter for parameter in new if parameter.kind in KEYWORD}
    always_given = set()
    for position, parameter in enumerate(old):
        if parameter.kind in VARIADIC:
            if parameter.kind not in new_kinds:
                return False
            if parameter.kind == Parameter.VAR_POSITIONAL and len(new_positional) != position:
                return False
            continue
        if parameter.kind in POSITIONAL:
            successor = new_positional[position] if position < len(new_positional) else None
        else:
            successor = new_by_keyword.get(parameter.name)
        if successor is None:
            return False
        if parameter.kind in KEYWORD and successor is not new_by_keyword.get(parameter.name):
            return False
        if parameter.default is Parameter.empty:
            always_given.add(successor.name)
    required = {each.name for each in new if each.default is Parameter.empty and each.kind not in VARIADIC}
    return required <= always_given
