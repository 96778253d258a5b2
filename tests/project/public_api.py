"""Today's public API, and the listing of the last release's.

At a release, rewrite the listing: python -m tests.project.public_api
"""

import ast
import dataclasses
import enum
import inspect
import pkgutil
import re
import sys
from importlib import import_module
from inspect import Parameter, Signature
from pathlib import Path

import attrs
import click

import scopa
from scopa._cli.main import cli

LISTING = Path(__file__).with_name("public_api.txt")
VARIADIC = (Parameter.VAR_POSITIONAL, Parameter.VAR_KEYWORD)


def public_modules(module=scopa):
    """`scopa`, and each module within it that has no private name on its path."""
    yield module
    for child in pkgutil.iter_modules(getattr(module, "__path__", [])):
        if not child.name.startswith("_"):
            yield from public_modules(import_module(f"{module.__name__}.{child.name}"))


def is_function(value):
    """Compiled functions count too."""
    return inspect.isfunction(inspect.unwrap(value))


def public_objects():
    for module in public_modules():
        for name in sorted(module.__all__):
            if not inspect.ismodule(value := getattr(module, name)):
                yield f"{module.__name__}.{name}", value


def public_members(cls):
    """The names of a class's fields, properties and methods, less those of foreign bases."""
    bases = [base for base in cls.__mro__ if base.__module__.startswith("scopa")]
    names = {name for base in bases for name in vars(base)}
    if attrs.has(cls):
        names.update(field.name for field in attrs.fields(cls))
    elif dataclasses.is_dataclass(cls):
        names.update(field.name for field in dataclasses.fields(cls))
    if issubclass(cls, enum.Enum):
        names -= set(cls.__members__)
    return sorted(name for name in names if not name.startswith("_"))


def listing():
    """One line for each promise: a name, a signature, an error's bases, or an option."""
    for name, value in public_objects():
        if is_function(value):
            yield name + _signature_text(value)
        elif inspect.isclass(value):
            yield from _class_lines(name, value)
        else:
            yield name
    for command in cli.commands.values():
        for parameter in command.params:
            is_option = isinstance(parameter, click.Option)
            for word in parameter.opts if is_option else [parameter.name.upper()]:
                yield f"$ scopa {command.name} {word}"


def _class_lines(name, cls):
    if issubclass(cls, Exception):
        bases = [base for base in cls.__mro__[1:] if base not in Exception.__mro__]
        yield from (f"{name} is a {b.__name__}" for b in bases if not b.__name__.startswith("_"))
    elif issubclass(cls, enum.Enum):
        yield from (f"{name}.{member.name} = {member.value!r}" for member in cls)
    elif inspect.isabstract(cls) or not vars(cls).get("_public_constructor", True):
        yield name
    else:
        yield name + _signature_text(cls)
    for member in public_members(cls):
        value = getattr(cls, member, None)
        is_method = inspect.isfunction(value) or inspect.ismethod(value)
        yield f"{name}.{member}{_signature_text(value) if is_method else ''}"


def _signature_text(function):
    """Without annotations, whose spelling differs between versions of Python."""
    parameters = inspect.signature(function).parameters.values()
    plain = Signature([parameter.replace(annotation=Parameter.empty) for parameter in parameters])
    return re.sub(r"<(\w+\.\w+): .*?>", r"\1", str(plain))  # An enum's member, by its name.


def _parameters(text):
    """Read a listed signature back, with each default as its text."""
    arguments = ast.parse(f"def listed{text}: ...").body[0].args
    arguments.defaults = [ast.Constant(ast.unparse(node)) for node in arguments.defaults]
    arguments.kw_defaults = [
        node and ast.Constant(ast.unparse(node)) for node in arguments.kw_defaults
    ]
    return inspect.signature(eval(f"lambda {ast.unparse(arguments)}: None")).parameters


def signature_faults(released_text, current_text):
    """Each way in which a call that fitted the released signature could now go wrong."""
    released, current = _parameters(released_text), _parameters(current_text)
    for place, (name, old) in enumerate(released.items()):
        new = current.get(name)
        if new is None:
            yield f"{name} is gone"
        elif new.kind != old.kind and (
            old.kind in VARIADIC or new.kind != Parameter.POSITIONAL_OR_KEYWORD
        ):
            yield f"{name} is now {new.kind.description}"
        elif old.kind not in (Parameter.KEYWORD_ONLY, Parameter.VAR_KEYWORD) and (
            list(current).index(name) != place
        ):
            yield f"{name} has moved"
        elif old.default is not Parameter.empty and new.default != old.default:
            yield f"{name} no longer defaults to {old.default}"
    for name, new in current.items():
        if name not in released and new.default is Parameter.empty and new.kind not in VARIADIC:
            yield f"{name} is new and has no default"


def broken_promises(released_lines, current_lines):
    """What the current listing takes back from the released one. It may add anything."""
    signatures = {}
    for line in current_lines:
        name, bracket, rest = line.partition("(")
        signatures[name] = bracket + rest
    for line in released_lines:
        name, bracket, rest = line.partition("(")
        if name not in signatures:
            yield f"{name}: gone"
        elif bracket and not signatures[name]:
            yield f"{name}: can no longer be called"
        elif bracket:
            faults = signature_faults(bracket + rest, signatures[name])
            yield from (f"{name}: {fault}" for fault in faults)


def released_listing():
    return LISTING.read_text(encoding="utf-8").splitlines()


if __name__ == "__main__":
    broken = list(broken_promises(released_listing(), listing()))
    if broken and "--break" not in sys.argv:
        raise SystemExit("\n".join(broken))
    LISTING.write_text("\n".join(listing()) + "\n", encoding="utf-8")
