"""The two loops that a network spends its time in, written with whole layers as vectors.

Numba would store a layer back to memory after every row. As one LLVM vector, it stays in the
processor's registers, and LLVM cuts it to whatever width the processor has.
"""

# Numba's insides have no type annotations.
# mypy: allow-untyped-calls

from collections.abc import Callable
from typing import Any, TypeAlias, cast

import numba
import numpy as np
from llvmlite import ir  # type: ignore[import-untyped]
from numba.core import cgutils
from numba.extending import intrinsic
from numpy.typing import NDArray

from scopa._compiled.jit import Floats, Ints

Shorts: TypeAlias = NDArray[np.int16]

WIDE, NARROW = 192, 32  # The sizes of the two hidden layers.

_WORD = ir.IntType(64)
_NARROW_LAYER = ir.VectorType(ir.FloatType(), NARROW)
# The wide layer is cut into stretches, each with as many units as a word has bits.
_STRETCH = ir.VectorType(ir.IntType(16), _WORD.width)
_STRETCHES = range(0, WIDE, _STRETCH.count)


def _addresses(context: Any, builder: Any, signature: Any, arguments: Any) -> list[Any]:
    """The arguments, with the address of its data in place of each array."""
    return [
        context.make_array(kind)(context, builder, value).data
        if isinstance(kind, numba.types.Array)
        else value
        for kind, value in zip(signature.args, arguments, strict=True)
    ]


def _load(builder: Any, start: Any, vector: Any, place: int = 0) -> Any:
    address = builder.gep(start, [_WORD(place)])
    return builder.load(builder.bitcast(address, vector.as_pointer()), align=2)


def _store(builder: Any, value: Any, start: Any, place: int = 0) -> None:
    address = builder.gep(start, [_WORD(place)])
    builder.store(value, builder.bitcast(address, value.type.as_pointer()), align=2)


def _add_rows(typing: Any, start: Any, weights: Any, rows: Any, count: Any, result: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> None:
        start, weights, rows, count, result = _addresses(context, builder, signature, arguments)
        saturating_add = cgutils.get_or_insert_function(
            builder.module,
            ir.FunctionType(_STRETCH, [_STRETCH, _STRETCH]),
            f"llvm.sadd.sat.v{_STRETCH.count}i16",
        )
        totals = {
            place: cgutils.alloca_once_value(builder, _load(builder, start, _STRETCH, place))
            for place in _STRETCHES
        }
        with cgutils.for_range(builder, count) as loop:
            number = builder.load(builder.gep(rows, [loop.index]))
            row = builder.gep(weights, [builder.mul(number, _WORD(WIDE))])
            for place, total in totals.items():
                terms = [builder.load(total), _load(builder, row, _STRETCH, place)]
                builder.store(builder.call(saturating_add, terms), total)
        for place, total in totals.items():
            _store(builder, builder.load(total), result, place)

    return numba.void(start, weights, rows, numba.int64, result), generate


def _feed(typing: Any, bias: Any, weights: Any, wide: Any, result: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> None:
        bias, weights, wide, result = _addresses(context, builder, signature, arguments)
        total = cgutils.alloca_once_value(builder, _load(builder, bias, _NARROW_LAYER))
        for place in _STRETCHES:
            units = _load(builder, wide, _STRETCH, place)
            positive = builder.bitcast(builder.icmp_signed(">", units, _STRETCH(None)), _WORD)
            waiting = cgutils.alloca_once_value(builder, positive)
            with cgutils.for_range(builder, builder.ctpop(positive)):
                bits = builder.load(waiting)
                builder.store(builder.and_(bits, builder.sub(bits, _WORD(1))), waiting)
                lowest = builder.cttz(bits, cgutils.true_bit)
                unit = builder.add(lowest, _WORD(place))
                level = builder.sitofp(builder.load(builder.gep(wide, [unit])), ir.FloatType())
                row = builder.gep(weights, [builder.mul(unit, _WORD(NARROW))])
                terms = _load(builder, row, _NARROW_LAYER), _in_every_lane(builder, level)
                share = builder.fmul(*terms)
                builder.store(builder.fadd(builder.load(total), share), total)
        _store(builder, builder.load(total), result)

    return numba.void(bias, weights, wide, result), generate


def _in_every_lane(builder: Any, number: Any) -> Any:
    lane = ir.IntType(32)
    first = builder.insert_element(_NARROW_LAYER(None), number, lane(0))
    return builder.shuffle_vector(first, first, ir.VectorType(lane, NARROW)(None))


add_rows = cast(Callable[[Shorts, Shorts, Ints, int, Shorts], None], intrinsic(_add_rows))
"""`add_rows(start, weights, rows, count, result)`: `start`, plus the first `count` rows listed."""

feed = cast(Callable[[Floats, Floats, Shorts, Floats], None], intrinsic(_feed))
"""`feed(bias, weights, wide, result)`: `bias`, plus each positive unit times its row."""
