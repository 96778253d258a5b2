"""Opaque objects and checked functions, for Python and users' compiled code alike."""

# Numba's extension API has no type annotations.
# mypy: allow-untyped-calls, allow-untyped-decorators

import inspect
from collections.abc import Callable
from functools import wraps
from typing import Any, ClassVar, Generic, NoReturn, Self, TypeVar, cast

import numba
import numpy as np
from numba import extending, types
from numba.core import cgutils
from numba.core.imputils import lower_constant

from scopa import WrongTypeError
from scopa._compiled.jit.cache import cache_on_disk, fingerprint
from scopa._compiled.jit.compile import OPTIONS, F
from scopa._compiled.jit.structs import Bytes, Floats, Ints
from scopa._core.checks import require_int, require_type, wrong_type

T = TypeVar("T")


class Handle(Generic[T]):
    """Some arrays behind one name. Python and compiled code both find them in `_inside`."""

    __slots__ = ("_inside",)
    _inside: T
    _numba_type_: ClassVar["_HandleType"]
    _maker: ClassVar[str]

    def __init__(self, *_: object, **__: object) -> None:
        raise WrongTypeError(f"a {type(self).__name__} is made by kernel.{self._maker}")

    @classmethod
    def _around(cls, inside: T) -> Self:
        handle = object.__new__(cls)
        handle._inside = inside
        return handle

    def __reduce__(self) -> NoReturn:
        raise WrongTypeError(
            f"a {type(self).__name__} cannot be pickled or copied by Python: "
            f"make another with kernel.{self._maker}"
        )


class _HandleType(types.Type):
    def __init__(self, handle: type[Handle[Any]], inside: types.Type) -> None:
        self.handle, self.inside = handle, inside
        # Numba files cached code under its argument types, so after an upgrade this name makes it
        # compile users' own cached functions again.
        super().__init__(f"{handle.__name__}_{fingerprint()}")


def teach_numba(handle: type[Handle[T]], example: T) -> None:
    """Let compiled code take and return handles of a class, whose insides are like the example."""
    handle._numba_type_ = _HandleType(handle, numba.typeof(example))


@extending.register_model(_HandleType)
class _Model(extending.models.StructModel):
    def __init__(self, manager: Any, kind: _HandleType) -> None:
        super().__init__(manager, kind, [("inside", kind.inside)])


extending.make_attribute_wrapper(_HandleType, "inside", "_inside")


@extending.unbox(_HandleType)
def _from_python(kind: _HandleType, handle: Any, c: Any) -> Any:
    attribute = c.pyapi.object_getattr_string(handle, "_inside")
    inside = c.unbox(kind.inside, attribute)
    c.pyapi.decref(attribute)
    native = cgutils.make_anonymous_struct(c.builder, [inside.value])
    return extending.NativeValue(native, is_error=inside.is_error, cleanup=inside.cleanup)


@extending.box(_HandleType)
def _to_python(kind: _HandleType, native: Any, c: Any) -> Any:
    inside = c.box(kind.inside, c.builder.extract_value(native, 0))
    around = c.pyapi.unserialize(c.pyapi.serialize_object(kind.handle._around))
    handle = c.pyapi.call_function_objargs(around, [inside])
    c.pyapi.decref(around)
    c.pyapi.decref(inside)
    return handle


@lower_constant(_HandleType)
def _refuse_global(context: Any, builder: Any, kind: _HandleType, handle: object) -> NoReturn:
    raise numba.TypingError(f"pass the {kind.handle.__name__} as an argument, not as a global")


def _another(context: Any, handle: Any, inside: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        _, contents = args
        context.nrt.incref(builder, handle.inside, contents)
        return cgutils.make_anonymous_struct(builder, [contents])

    return handle(handle, handle.inside), generate


another = cast(Callable[[Any, Any], Any], extending.intrinsic(_another))
"""In compiled code, `another(handle, inside)` is a handle of the same class with that inside."""


def _array_type(parameter: inspect.Parameter) -> "np.dtype[Any] | None":
    """The type of its entries, if the parameter is an array."""
    arrays = {Ints: np.int64, Floats: np.float32, Bytes: np.int8}
    return np.dtype(arrays[parameter.annotation]) if parameter.annotation in arrays else None


def _wanted(parameter: inspect.Parameter) -> str:
    entries = _array_type(parameter)
    if entries is None:
        return f"of type {parameter.annotation.__name__}"
    return f"a writable array of {entries}, with one dimension"


def _checked(value: object, parameter: inspect.Parameter) -> object:
    if parameter.annotation is int:
        return require_int(value, parameter.name, -(2**63), 2**63 - 1)
    if _array_type(parameter) is None:
        return require_type(value, parameter.annotation, parameter.name)
    is_array = type(value) is np.ndarray and value.dtype == _array_type(parameter)
    if not (is_array and _fits(numba.typeof(value), parameter)):
        raise wrong_type(parameter.name, _wanted(parameter), value)
    return value


def _fits(given: types.Type, parameter: inspect.Parameter) -> bool:
    if parameter.annotation is int:
        return isinstance(given, types.Integer)
    if (entries := _array_type(parameter)) is not None:
        # Numba cannot tell that the rows which a loop takes from a matrix are contiguous.
        array = types.Array(numba.from_dtype(entries), 1, "C")
        return given in (array, array.copy(layout="A"))
    return bool(given == parameter.annotation._numba_type_)


def compiled(
    *, gives_arrays: bool = False, check: Callable[..., object] | None = None
) -> Callable[[F], F]:
    """Compile a function of handles, integers and arrays, for Python and for users' compiled code.

    Args:
        gives_arrays: Whether its result holds arrays, which Numba must then count references to.
        check: A further test of the arguments that is too slow for any caller but Python.
    """
    options = {**OPTIONS, "_nrt": gives_arrays}

    def decorate(function: F) -> F:
        signature = inspect.signature(function)
        parameters = signature.parameters
        # Python's calls hold the GIL, so that threads which share a game cannot corrupt it.
        dispatcher = numba.njit(**{**options, "nogil": False})(function)

        @wraps(function)
        def from_python(*args: object, **keywords: object) -> object:
            given = signature.bind(*args, **keywords).arguments
            arguments = [_checked(given[name], parameters[name]) for name in parameters]
            if check is not None:
                check(*arguments)
            result = dispatcher(*arguments)
            return result.copy() if isinstance(result, np.ndarray) else result

        def from_compiled(*args: types.Type, **keywords: types.Type) -> F:
            for name, given in signature.bind(*args, **keywords).arguments.items():
                if not _fits(given, parameters[name]):
                    wanted = _wanted(parameters[name])
                    raise numba.TypingError(f"{name} must be {wanted}, not {given}")
            return function

        cache_on_disk(dispatcher)
        inlined: Any = {**options, "forceinline": True}
        extending.overload(from_python, jit_options=inlined, strict=False)(from_compiled)
        return cast(F, from_python)

    return decorate
