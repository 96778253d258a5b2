"""Show classes in the reference as users meet them, which reading the source alone cannot."""

import inspect
from pkgutil import resolve_name
from typing import Any

import attrs
import griffe


class Constructors(griffe.Extension):
    def on_class(self, *, cls: griffe.Class, **context: Any) -> None:
        if cls.docstring is None:
            return
        real = resolve_name(cls.path)
        if attrs.has(real):
            cls.set_member("__init__", _attrs_constructor(cls, real))
        elif not vars(real).get("_public_constructor", True):
            cls.members.pop("__init__", None)
            cls.bases.clear()  # Or the constructor of a private base would be shown.
        for base in real.__bases__:
            if base.__name__ == "Public":  # Its fields belong in the table of each subclass.
                shared = (inspect.getdoc(base) or "").partition("Attributes:")[2]
                cls.docstring.value = cls.docstring.value.replace(
                    "Attributes:", f"Attributes:{shared}"
                )
                for name, member in cls.module["Public"].members.items():
                    if not name.startswith("_"):
                        cls.members.setdefault(name, member)


def _attrs_constructor(cls: griffe.Class, real: Any) -> griffe.Function:
    kinds = griffe.ParameterKind
    parameters = [griffe.Parameter("self", kind=kinds.positional_or_keyword)]
    for field in attrs.fields(real):
        if field.init:
            default = "..." if isinstance(field.default, attrs.Factory) else repr(field.default)
            parameters.append(
                griffe.Parameter(
                    field.name,
                    annotation=cls[field.name].annotation,
                    kind=kinds.keyword_only if field.kw_only else kinds.positional_or_keyword,
                    default=None if field.default is attrs.NOTHING else default,
                )
            )
    return griffe.Function("__init__", parameters=griffe.Parameters(*parameters))
