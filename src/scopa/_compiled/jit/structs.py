"""Structs: named fields in one block of memory, for Python and compiled code alike.

A struct is a NumPy record, so compiled code passes it as one pointer. A tuple of arrays would be
passed as dozens of numbers, which is slow to run and slower to compile.
"""

# Numba's extension API has no type annotations.
# mypy: allow-untyped-calls, allow-untyped-decorators

from collections.abc import Callable
from inspect import get_annotations
from typing import Annotated, Any, Protocol, Self, TypeAlias, TypeVar, cast, get_args, get_origin

import numba
import numpy as np
from numba.core import cgutils
from numba.extending import intrinsic, typeof_impl
from numpy.typing import NDArray

Ints: TypeAlias = NDArray[np.int64]
Floats: TypeAlias = NDArray[np.float32]
Bytes: TypeAlias = NDArray[np.int8]
Doubles: TypeAlias = NDArray[np.float64]
Structs: TypeAlias = NDArray[Any]
"""An array of structs. In Python, `structs["name"]` is that field of them all."""

_CACHE_LINE = 64
_SCALARS: dict[type, type] = {int: np.int64, float: np.float64, bool: np.bool_}


class _Layout(type):
    """Makes a class's annotations into its `dtype`."""

    dtype: Any
    as_field: Any  # The same layout. NumPy aligns this within another struct, but not a record.

    def __init__(cls, *arguments: Any) -> None:
        super().__init__(*arguments)
        fields = [(name, *_field(hint)) for name, hint in get_annotations(cls).items()]
        cls.as_field = np.dtype(fields, align=True)
        cls.dtype = np.dtype((np.record, cls.as_field), align=True)


def _field(hint: Any) -> tuple[Any, tuple[int, ...]]:
    """The type of a field's items, and its shape."""
    if get_origin(hint) is Annotated:
        item, *shape = get_args(hint)
        while get_args(item):  # From an array's type down to that of its items.
            item = get_args(item)[-1]
        return item, tuple(shape)
    return hint.as_field if isinstance(hint, _Layout) else _SCALARS.get(hint, hint), ()


class Struct(metaclass=_Layout):
    """A subclass declares its fields: numbers, other structs, or arrays with their shapes.

    For example, `hands: Annotated[Ints, 6]`. The class only describes; its values are records.
    """

    @classmethod
    def new(cls, **fields: object) -> Self:
        """One whose other fields are 0."""
        (struct,) = cls.many(1)
        for name, value in fields.items():
            struct[name] = value
        return cast(Self, struct)

    @classmethod
    def many(cls, *shape: int) -> Structs:
        return np.zeros(shape, cls.dtype)

    @classmethod
    def aligned(cls) -> Self:
        """One that starts on a cache line, so that no vector load straddles two."""
        size = cls.dtype.itemsize
        room = np.zeros(size + _CACHE_LINE, np.uint8)
        return cast(Self, room[-room.ctypes.data % _CACHE_LINE :][:size].view(cls.dtype)[0])


def array_of(struct: Struct) -> Structs:
    """An array of one, which shares the memory of a struct from `new`."""
    return cast(Structs, cast(np.record, struct).base)


def as_bytes(struct: Struct) -> bytes:
    return cast(np.record, struct).tobytes()


@typeof_impl.register(_Layout)
def _type_of_class(cls: _Layout, context: Any) -> Any:
    return numba.types.TypeRef(numba.from_dtype(cls.dtype))


def _scratch(typing: Any, kind: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        with builder.goto_entry_block():
            room = builder.alloca(context.get_data_type(kind.instance_type))
        room.align = _CACHE_LINE
        return room

    return kind.instance_type(kind), generate


def _assign(typing: Any, target: Any, source: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> None:
        size = context.get_constant(numba.intp, target.size)
        cgutils.raw_memcpy(builder, arguments[0], arguments[1], size, 1)

    return (numba.void(target, source), generate) if target == source else None


S = TypeVar("S", bound=Struct)


class _Scratch(Protocol):
    def __call__(self, kind: type[S], /) -> S: ...


scratch = cast(_Scratch, intrinsic(_scratch))
"""In compiled code, a struct on the stack. Its fields are not set, and it must not be returned."""
assign = cast(Callable[[Struct, Struct], None], intrinsic(_assign))
"""In compiled code, `assign(target, source)` copies every field."""
