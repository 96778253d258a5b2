"""Single instructions that Numba has no name for."""

from collections.abc import Callable
from typing import Any, cast

import numba
from llvmlite import ir  # type: ignore[import-untyped, unused-ignore]
from numba.extending import intrinsic


def _popcount(context: Any, mask: Any) -> Any:
    return numba.int64(numba.int64), lambda _, builder, __, args: builder.ctpop(args[0])


def _lowest(context: Any, mask: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        return builder.cttz(args[0], context.get_constant(numba.boolean, False))

    return numba.int64(numba.int64), generate


def _select(context: Any, condition: Any, if_true: Any, if_false: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        chosen = builder.select(*args)
        # Without this, the compiler may turn it back into a branch.
        chosen.set_metadata("unpredictable", builder.module.add_metadata([]))
        return chosen

    return numba.int64(numba.boolean, numba.int64, numba.int64), generate


def _unsigned(context: Any, index: Any) -> Any:
    return numba.uint64(numba.int64), lambda _, __, ___, args: args[0]


def _signed(context: Any, number: Any) -> Any:
    return numba.int64(numba.int64), lambda _, __, ___, args: args[0]


_Intrinsic = Callable[[Any], int]
popcount = cast(_Intrinsic, intrinsic(_popcount))
lowest = cast(_Intrinsic, intrinsic(_lowest))
"""The index of the lowest set bit."""
unsigned = cast(_Intrinsic, intrinsic(_unsigned))
"""Marks an index as not negative, which spares the test for wrapping round."""
signed = cast(_Intrinsic, intrinsic(_signed))
"""A user's integer of any width as the kernel's own kind."""
select = cast(Callable[[Any, Any, Any], int], intrinsic(_select))
"""`select(condition, a, b)` is `a if condition else b` without a branch to be mispredicted."""


def _write_byte(typing_context: Any, array: Any, start: Any, bits: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        numbers, place, number = arguments
        words = ir.VectorType(ir.IntType(32), 8)
        items = ir.VectorType(context.get_data_type(array.dtype), 8)
        word = builder.trunc(number, words.element)
        in_first_lane = builder.insert_element(words(None), word, words.element(0))
        in_every_lane = builder.shuffle_vector(in_first_lane, words(None), words([0] * 8))
        own_bit = builder.and_(in_every_lane, words([1 << lane for lane in range(8)]))
        is_set = builder.icmp_unsigned("!=", own_bit, words([0] * 8))
        data = context.make_array(array)(context, builder, numbers).data
        target = builder.bitcast(builder.gep(data, [place]), items.as_pointer())
        builder.store(builder.select(is_set, items([1] * 8), items([0] * 8)), target, align=1)

    return numba.void(array, numba.int64, numba.int64), generate


write_byte = cast(Callable[[Any, int, int], None], intrinsic(_write_byte))
"""`write_byte(array, start, bits)` sets eight items of a contiguous array to the lowest bits.

Numba does not find this by itself, and it halves the cost of an observation.
"""
