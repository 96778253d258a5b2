"""All that concerns Numba and not Scopa: how code is compiled, cached and handed its data."""

from scopa._compiled.jit.bits import lowest, popcount, select, signed, unsigned, write_byte
from scopa._compiled.jit.compile import OPTIONS, F, entry, inner, outlined
from scopa._compiled.jit.handles import Handle, another, compiled, teach_numba
from scopa._compiled.jit.structs import (
    Bytes,
    Doubles,
    Floats,
    Ints,
    Struct,
    Structs,
    array_of,
    as_bytes,
    assign,
    scratch,
)

__all__ = [
    "OPTIONS",
    "Bytes",
    "Doubles",
    "F",
    "Floats",
    "Handle",
    "Ints",
    "Struct",
    "Structs",
    "another",
    "array_of",
    "as_bytes",
    "assign",
    "compiled",
    "entry",
    "inner",
    "lowest",
    "outlined",
    "popcount",
    "scratch",
    "select",
    "signed",
    "teach_numba",
    "unsigned",
    "write_byte",
]
