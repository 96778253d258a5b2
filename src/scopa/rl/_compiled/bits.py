"""One vector instruction that Numba does not find by itself. It halves the cost of observing."""

from collections.abc import Callable
from typing import Any, cast

import numba
from llvmlite import ir  # type: ignore[import-untyped, unused-ignore]
from numba.extending import intrinsic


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
"""`write_byte(array, start, bits)` sets eight items of a contiguous array to the lowest bits."""
