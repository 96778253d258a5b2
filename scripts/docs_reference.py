"""Show the reference as users meet the library, which reading the source alone cannot."""

import ast
import enum
import inspect
import re
from collections.abc import Iterator
from pkgutil import resolve_name
from typing import Any

import attrs
import griffe


class AsUsersMeetIt(griffe.Extension):
    def on_package(self, *, pkg: griffe.Module, **context: Any) -> None:
        public = dict(_public_objects(pkg))
        names = {path.rpartition(".")[2] for path in public}
        for path, documented in public.items():
            real = resolve_name(path)
            if isinstance(documented, griffe.Function):
                _spell_out_defaults(documented, real)
            elif isinstance(documented, griffe.Class):
                _complete_class(documented, real)
            elif isinstance(documented, griffe.Attribute):
                _hide_private_value(documented, names)


def _public_objects(module: griffe.Module) -> Iterator[tuple[str, griffe.Object]]:
    for name in map(str, module.exports or ()):
        member = module[name]
        yield f"{module.path}.{name}", member.final_target if member.is_alias else member
    for name, child in module.members.items():
        if isinstance(child, griffe.Module) and not name.startswith("_"):
            yield from _public_objects(child)


def _spell_out_defaults(function: griffe.Function, real: Any) -> None:
    """A default that the source gives by a private name is shown by its value."""
    for name, parameter in inspect.signature(real).parameters.items():
        if parameter.default is not parameter.empty and parameter.default is not ...:
            function.parameters[name].default = repr(parameter.default)


def _show_facts(method: griffe.Function) -> None:
    """`*more, **named` is there for type checkers. It stands for `facts`, which a part may add."""
    if "more" not in method.parameters or method.docstring is None:
        return
    del method.parameters["more"], method.parameters["named"]
    kind = griffe.ParameterKind.positional_or_keyword
    method.parameters.add(griffe.Parameter("facts", annotation="Facts", kind=kind, default="..."))
    method.docstring.value = re.sub(
        r"\*more:.*?\*\*named:[^\n]*",
        "facts: The game so far. Leave this parameter out unless you need it.",
        method.docstring.value,
        flags=re.S,
    )


def _hide_private_value(constant: griffe.Attribute, public_names: set[str]) -> None:
    if str(constant.annotation) != "TypeAlias":
        nodes = ast.walk(ast.parse(str(constant.value)))
        if any(isinstance(node, ast.Name) and node.id not in public_names for node in nodes):
            constant.value = None


def _complete_class(cls: griffe.Class, real: type) -> None:
    assert cls.docstring is not None, f"{cls.path} has no docstring"
    for name, member in cls.members.items():
        if isinstance(member, griffe.Function) and "property" not in member.labels:
            _spell_out_defaults(member, getattr(real, name))
            _show_facts(member)
    _adopt_private_bases(cls, cls.docstring)
    if issubclass(real, enum.Enum):
        _list_members(cls.docstring, real)
    elif not vars(real).get("_public_constructor", True):
        cls.members.pop("__init__", None)
        cls.bases.clear()  # Or the constructor of a private base would be shown,
        cls.decorators.clear()  # or that of a dataclass be made afresh.
    elif attrs.has(real):
        cls.set_member("__init__", _attrs_constructor(cls, real))


def _adopt_private_bases(cls: griffe.Class, docstring: griffe.Docstring) -> None:
    """The fields of a base with no page of its own belong in the table of each subclass."""
    for base in cls.mro():
        if "dataclass" in base.labels and base.docstring is not None:
            shared = base.docstring.value.partition("Attributes:")[2]
            docstring.value = docstring.value.replace("Attributes:", f"Attributes:{shared}")
            for name, member in base.members.items():
                if not name.startswith("_"):
                    cls.members.setdefault(name, member)


def _list_members(docstring: griffe.Docstring, members: type[enum.Enum]) -> None:
    rows = [f"| `{members.__name__}.{member.name}` | `{member.value!r}` |" for member in members]
    table = "\n".join(["| Member | Value |", "|---|---|", *rows])
    docstring.value = re.sub(r"^(?=Examples:)", f"{table}\n\n", docstring.value, flags=re.M)


def _attrs_constructor(cls: griffe.Class, real: Any) -> griffe.Function:
    kinds = griffe.ParameterKind
    parameters = [griffe.Parameter("self", kind=kinds.positional_or_keyword)]
    for field in attrs.fields(real):
        if field.init:
            _spell_out_aliases(cls[field.name])
            default = "..." if hasattr(field.default, "factory") else _as_typed(field.default)
            parameters.append(
                griffe.Parameter(
                    field.name,
                    annotation=cls[field.name].annotation,
                    kind=kinds.keyword_only if field.kw_only else kinds.positional_or_keyword,
                    default=None if field.default is attrs.NOTHING else default,
                )
            )
    return griffe.Function("__init__", parameters=griffe.Parameters(*parameters))


def _spell_out_aliases(field: griffe.Attribute) -> None:
    """A type that the source gives by a private name is shown in full."""
    text, private = str(field.annotation), r"\b_\w+"
    if re.search(private, text):
        field.annotation = re.sub(private, lambda name: str(field.module[name[0]].value), text)


def _as_typed(value: object) -> str:
    return f"{type(value).__name__}.{value.name}" if isinstance(value, enum.Enum) else repr(value)
