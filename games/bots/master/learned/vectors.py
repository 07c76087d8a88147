"""The two steps in which a network spends its time.

Each is written in Python, which says what it does, and then as machine instructions. Left to itself
numba would not keep a layer's sums in registers, and would be several times slower.
"""

from collections.abc import Callable
from typing import Any, TypeAlias

from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import lower_builtin, type_callable

Floats: TypeAlias = Any
"""An array of float32."""
Layer: TypeAlias = Callable[[Floats, int, int, int, int, Floats, int, bool], None]


def write(x: Floats, at: int, values: tuple[float, ...]) -> int:
    """Put the values in a row, and return the index after them."""
    x[at : at + len(values)] = values
    return at + len(values)


def _write(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
    x, at, values = arguments
    for index, kind in enumerate(signature.args[2]):
        value = context.cast(builder, builder.extract_value(values, index), kind, types.float32)
        builder.store(value, builder.gep(x, [builder.add(at, at.type(index))]))
    return builder.add(at, at.type(len(signature.args[2])))


type_callable(write)(lambda _context: lambda x, at, values: types.intp)
lower_builtin(write, types.CPointer, types.Integer, types.BaseTuple)(_write)


def layer_of(width: int) -> Layer:
    def layer(
        x: Floats, out: int, start: int, inputs: int, count: int, n: Floats, at: int, relu: bool
    ) -> None:
        """Add `count` inputs times the matrix at `at` to the sums at `start`, and put them in
        `out`. If `relu`, negative sums become 0.
        """
        matrix = n[at : at + count * width].reshape(count, width)
        sums = x[start : start + width] + x[inputs : inputs + count] @ matrix
        x[out : out + width] = sums.clip(min=0) if relu else sums

    def generate(_context: Any, builder: Any, _signature: Any, arguments: Any) -> None:
        x, out, start, inputs, count, n, at, relu = arguments
        vector, lanes = (ir.VectorType(each, width) for each in (ir.FloatType(), ir.IntType(32)))
        zeros = vector(None)

        def vector_at(array: Any, index: Any) -> Any:
            return builder.bitcast(builder.gep(array, [index]), vector.as_pointer())

        total = cgutils.alloca_once_value(builder, builder.load(vector_at(x, start), align=4))
        with cgutils.for_range(builder, count) as loop:
            value = builder.load(builder.gep(x, [builder.add(inputs, loop.index)]))
            first = builder.insert_element(zeros, value, lanes.element(0))
            row = vector_at(n, builder.add(at, builder.mul(loop.index, at.type(width))))
            product = builder.fmul(
                builder.shuffle_vector(first, zeros, lanes(None)), builder.load(row, align=4)
            )
            builder.store(builder.fadd(builder.load(total), product), total)
        sums = builder.load(total)
        cut = builder.select(builder.fcmp_ordered(">", sums, zeros), sums, zeros)
        builder.store(builder.select(relu, cut, sums), vector_at(x, out), align=4)

    type_callable(layer)(
        lambda _context: lambda x, out, start, inputs, count, n, at, relu: types.none
    )
    lower_builtin(layer, types.VarArg(types.Any))(generate)
    return layer
