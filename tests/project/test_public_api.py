"""Holds every public name and signature to public_api.txt, which may only ever gain lines.

After adding to the API, rewrite the listing: python -m tests.project.test_public_api
"""

import dataclasses
import enum
import inspect
import re
from importlib import import_module
from pathlib import Path

import attrs
import click

from scopa._cli.main import cli

LISTING = Path(__file__).with_name("public_api.txt")
MODULES = [
    "scopa",
    *(
        f"scopa.{m}"
        for m in ("parts", "variants", "bots", "arena", "fast", "rl", "render", "testing")
    ),
]


def public_objects():
    for module in map(import_module, MODULES):
        for name in sorted(module.__all__):
            if not inspect.ismodule(value := getattr(module, name)):
                yield f"{module.__name__}.{name}", value


def signature(function):
    """Without annotations, whose spelling differs between versions of Python."""
    found = inspect.signature(function)
    bare = [p.replace(annotation=p.empty) for p in found.parameters.values()]
    return str(found.replace(parameters=bare, return_annotation=found.empty))


def members(cls):
    fields = (
        attrs.fields(cls)
        if attrs.has(cls)
        else dataclasses.fields(cls)
        if dataclasses.is_dataclass(cls)
        else ()
    )
    own = {
        name for base in cls.__mro__ if base.__module__.startswith("scopa") for name in vars(base)
    }
    for name in sorted(own | {field.name for field in fields}):
        if not name.startswith("_"):
            member = getattr(cls, name, None)
            yield f".{name}{signature(member) if inspect.isfunction(member) else ''}"


def listing():
    for name, value in public_objects():
        if inspect.isfunction(value):
            yield name + signature(value)
        elif inspect.isclass(value):
            if issubclass(value, Exception):
                yield f"{name} is a {' and a '.join(base.__name__ for base in value.__bases__)}"
            elif issubclass(value, enum.Enum):
                yield from (f"{name}.{member.name} = {member.value!r}" for member in value)
            elif not inspect.isabstract(value) and not re.search(
                r"constructor is\s+not public", value.__doc__
            ):
                yield name + signature(value)
            if not issubclass(value, enum.Enum) or value.__name__ == "Suit":
                yield from (name + member for member in members(value) if not member[1].isupper())
        else:
            yield name
    for command in cli.commands.values():
        for parameter in command.params:
            words = (
                parameter.opts if isinstance(parameter, click.Option) else [parameter.name.upper()]
            )
            yield f"$ scopa {command.name} {' '.join(words)}"


def test_the_api_is_as_listed():
    assert list(listing()) == LISTING.read_text(encoding="utf-8").splitlines()


def test_every_public_function_and_class_has_an_example():
    for name, value in public_objects():
        if inspect.isfunction(value) or inspect.isclass(value):
            assert ">>>" in value.__doc__, name


if __name__ == "__main__":
    LISTING.write_text("\n".join(listing()) + "\n", encoding="utf-8")
