"""What kernels do with lanes besides arithmetic: loads, stores, masks and conversions. No index is checked."""

from collections.abc import Callable
from typing import Any

from llvmlite import ir
from numba import types
from numba.core.cgutils import get_or_insert_function
from numba.extending import intrinsic

from simyard.render.simd.lanes import DOUBLES, FLOATS, INTS, LANES, LanesType, as_lanes, shuffled, vector_of

_intrinsic: Callable[[Callable[..., Any]], Callable[..., Any]] = intrinsic
_BYTE, _INT, _LONG = ir.IntType(8), ir.IntType(32), ir.IntType(64)


def _pointer(context: Any, builder: Any, signature: Any, values: Any, pointee: Any) -> Any:
    """Emits a pointer to an item. The first argument is a contiguous array or a pointer, and the second an index."""
    start = values[0]
    if isinstance(signature.args[0], types.Array):
        start = context.make_array(signature.args[0])(context, builder, start).data
    index = context.cast(builder, values[1], signature.args[1], types.intp)
    return builder.bitcast(builder.gep(start, [index]), pointee.as_pointer())


def _call(builder: Any, name: str, *values: Any) -> Any:
    kind = ir.FunctionType(values[0].type, [value.type for value in values])
    return builder.call(get_or_insert_function(builder.module, kind, name), values)


@_intrinsic
def floats_at(_: Any, address: Any) -> Any:
    """Turns an address into a pointer to floats, so that one table can name arrays that several scenes share."""
    return types.CPointer(types.float32)(types.int64), lambda _, b, __, v: b.inttoptr(v[0], ir.FloatType().as_pointer())


@_intrinsic
def address_of(_: Any, array: Any) -> Any:
    return types.int64(array), lambda c, b, _, v: b.ptrtoint(c.make_array(array)(c, b, v[0]).data, _LONG)


@_intrinsic
def load(_: Any, array: Any, index: Any) -> Any:
    kind = LanesType(array.dtype)
    return kind(array, index), lambda c, b, s, v: b.load(_pointer(c, b, s, v, vector_of(kind)), align=4)


@_intrinsic
def item(_: Any, array: Any, index: Any) -> Any:
    """Loads one number, by its place among all of an array's."""
    return array.dtype(array, index), lambda c, b, s, v: b.load(_pointer(c, b, s, v, c.get_data_type(array.dtype)))


@_intrinsic
def prefetch(_: Any, array: Any, index: Any) -> Any:
    """Starts to bring an item into the cache, and does not wait for it."""

    def emit(context: Any, builder: Any, signature: Any, values: Any) -> None:
        kind = ir.FunctionType(ir.VoidType(), [_BYTE.as_pointer(), _INT, _INT, _INT])
        place = _pointer(context, builder, signature, values, _BYTE)
        for_reading, keep, as_data = _INT(0), _INT(3), _INT(1)
        builder.call(
            get_or_insert_function(builder.module, kind, "llvm.prefetch.p0"), [place, for_reading, keep, as_data]
        )

    return types.none(array, index), emit


@_intrinsic
def store(_: Any, array: Any, index: Any, value: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, values: Any) -> None:
        lanes = as_lanes(context, builder, values[2], value, LanesType(array.dtype))
        builder.store(lanes, _pointer(context, builder, signature, values, lanes.type), align=4)

    return types.none(array, index, value), emit


@_intrinsic
def store_rgb(_: Any, array: Any, index: Any, colours: Any) -> Any:
    """Stores the low three bytes of each lane into an array of bytes."""

    def emit(context: Any, builder: Any, signature: Any, values: Any) -> None:
        rgba = builder.bitcast(values[2], ir.VectorType(_BYTE, 4 * LANES))
        rgb = shuffled(builder, rgba, rgba, [byte for byte in range(4 * LANES) if byte % 4 < 3])
        builder.store(rgb, _pointer(context, builder, signature, values, rgb.type), align=1)

    return types.none(array, index, INTS), emit


@_intrinsic
def load_rgb(_: Any, array: Any, index: Any) -> Any:
    """Loads three bytes into the low end of each lane, from an array of bytes."""

    def emit(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        kind = ir.VectorType(_BYTE, 3 * LANES)
        rgb = builder.load(_pointer(context, builder, signature, values, kind), align=1)
        order = [byte - byte // 4 if byte % 4 < 3 else 3 * LANES for byte in range(4 * LANES)]
        return builder.bitcast(shuffled(builder, rgb, ir.Constant(kind, None), order), vector_of(INTS))

    return INTS(array, index), emit


@_intrinsic
def gather_pairs(_: Any, address: Any, indices: Any) -> Any:
    """Loads the 32-bit item at each index from an address, and the one after it."""

    def emit(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        start = builder.inttoptr(values[0], _INT.as_pointer())
        # As doubles they go straight to vector registers. LLVM would take integers apart one by one.
        pairs = ir.Constant(vector_of(DOUBLES), None)
        for lane in map(_INT, range(LANES)):
            first = builder.gep(start, [builder.zext(builder.extract_element(values[1], lane), _LONG)])
            pairs = builder.insert_element(
                pairs, builder.load(builder.bitcast(first, ir.DoubleType().as_pointer()), align=4), lane
            )
        items = builder.bitcast(pairs, ir.VectorType(_INT, 2 * LANES))
        halves = [shuffled(builder, items, items, list(range(first, 2 * LANES, 2))) for first in (0, 1)]
        return context.make_tuple(builder, signature.return_type, halves)

    return types.UniTuple(INTS, 2)(types.int64, INTS), emit


@_intrinsic
def lane_numbers(_: Any) -> Any:
    return FLOATS(), lambda *_: ir.Constant(vector_of(FLOATS), [float(lane) for lane in range(LANES)])


@_intrinsic
def floats(_: Any, value: Any) -> Any:
    """Copies a scalar to every lane."""
    return FLOATS(value), lambda c, b, _, v: as_lanes(c, b, v[0], value, FLOATS)


@_intrinsic
def lane_of(_: Any, lanes: Any, lane: Any) -> Any:
    return lanes.element(lanes, types.int64), lambda _, b, __, v: b.extract_element(*v)


@_intrinsic
def where(_: Any, mask: Any, chosen: Any, otherwise: Any) -> Any:
    kind = chosen if isinstance(chosen, LanesType) else otherwise

    def emit(context: Any, builder: Any, _: Any, values: Any) -> Any:
        first = as_lanes(context, builder, values[1], chosen, kind)
        return builder.select(values[0], first, as_lanes(context, builder, values[2], otherwise, kind))

    return kind(mask, chosen, otherwise), emit


@_intrinsic
def bits(_: Any, mask: Any) -> Any:
    """Packs a mask into an integer with one bit for each lane."""
    return types.int64(mask), lambda _, b, __, v: b.zext(b.bitcast(v[0], ir.IntType(LANES)), _LONG)


@_intrinsic
def lowest_bit(_: Any, number: Any) -> Any:
    return types.int64(types.int64), lambda _, b, __, v: b.cttz(v[0], ir.IntType(1)(1))


@_intrinsic
def floor(_: Any, lanes: Any) -> Any:
    return lanes(lanes), lambda _, b, __, v: _call(b, f"llvm.floor.v{LANES}f{lanes.element.bitwidth}", *v)


@_intrinsic
def sqrt(_: Any, lanes: Any) -> Any:
    return FLOATS(FLOATS), lambda _, b, __, v: _call(b, f"llvm.sqrt.v{LANES}f32", *v)


@_intrinsic
def truncated(_: Any, lanes: Any) -> Any:
    """Converts lanes to integers, towards zero. They must fit in 32 bits, so clamp them first."""
    return INTS(lanes), lambda _, b, __, v: b.fptosi(v[0], vector_of(INTS))


@_intrinsic
def doubles(_: Any, lanes: Any) -> Any:
    return DOUBLES(FLOATS), lambda _, b, __, v: b.fpext(v[0], vector_of(DOUBLES))


@_intrinsic
def float_bits(_: Any, lanes: Any) -> Any:
    return INTS(FLOATS), lambda _, b, __, v: b.bitcast(v[0], vector_of(INTS))


@_intrinsic
def from_float_bits(_: Any, lanes: Any) -> Any:
    return FLOATS(INTS), lambda _, b, __, v: b.bitcast(v[0], vector_of(FLOATS))


@_intrinsic
def magnitude(_: Any, lanes: Any) -> Any:
    return FLOATS(FLOATS), lambda _, b, __, v: _call(b, f"llvm.fabs.v{LANES}f32", *v)


@_intrinsic
def rounded_product(_: Any, first: Any, second: Any) -> Any:
    """Multiplies lanes, never fused with an addition, so that every processor gives the same bits."""
    return FLOATS(FLOATS, FLOATS), lambda _, b, __, v: b.fmul(*v)


@_intrinsic
def multiply_halves(_: Any, first: Any, second: Any) -> Any:
    """Multiplies each 16-bit half of a lane by the same half of the other's."""
    halves = ir.VectorType(ir.IntType(16), 2 * LANES)
    return INTS(INTS, INTS), lambda _, b, __, v: b.bitcast(b.mul(*(b.bitcast(x, halves) for x in v)), vector_of(INTS))
