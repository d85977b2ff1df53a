"""Eight numbers that kernels treat as one, with the usual operators. LLVM picks the processor's vector instructions.

numba vectorises only plain loops, and a rasteriser has few of those. A scalar operand is copied to every lane.
"""

import operator
from collections.abc import Callable
from typing import Any, TypeAlias

from llvmlite import ir
from numba import types
from numba.extending import lower_builtin, models, register_model, type_callable

LANES = 8

# For annotations: inside a kernel these are LLVM vectors, which have no Python class.
Floats: TypeAlias = Any
Ints: TypeAlias = Any


class LanesType(types.Type):  # type: ignore[misc]
    def __init__(self, element: Any) -> None:
        self.element = element
        super().__init__(f"{element}x{LANES}")


FLOATS, DOUBLES, INTS, MASK = map(LanesType, (types.float32, types.float64, types.int32, types.boolean))
_ELEMENTS = {FLOATS: ir.FloatType(), DOUBLES: ir.DoubleType(), INTS: ir.IntType(32), MASK: ir.IntType(1)}


def vector_of(kind: LanesType) -> Any:
    return ir.VectorType(_ELEMENTS[kind], LANES)


register_model(LanesType)(lambda manager, kind: models.PrimitiveModel(manager, kind, vector_of(kind)))


def shuffled(builder: Any, first: Any, second: Any, order: list[int]) -> Any:
    return builder.shuffle_vector(first, second, ir.Constant(ir.VectorType(ir.IntType(32), len(order)), order))


def as_lanes(context: Any, builder: Any, value: Any, given: Any, wanted: LanesType) -> Any:
    if given == wanted:
        return value
    scalar = context.cast(builder, value, given, wanted.element)
    first = builder.insert_element(ir.Constant(vector_of(wanted), None), scalar, ir.IntType(32)(0))
    return shuffled(builder, first, first, [0] * LANES)


def _kind_among(*operands: Any) -> LanesType | None:
    kinds = {operand for operand in operands if not isinstance(operand, types.Number)}
    return kinds.pop() if len(kinds) == 1 and kinds <= _ELEMENTS.keys() else None


def _define(function: Any, emit: Callable[[Any, bool, Any, Any], Any], result: LanesType | None = None) -> None:
    """Defines a binary operator on lanes. `emit` gets the builder, whether the lanes are floats, and both operands."""

    def typer(a: Any, b: Any) -> LanesType | None:
        kind = _kind_among(a, b)
        return (result or kind) if kind is not None else None

    def lower(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        kind = next(given for given in signature.args if isinstance(given, LanesType))
        a, b = (as_lanes(context, builder, *pair, kind) for pair in zip(values, signature.args, strict=True))
        return emit(builder, kind in (FLOATS, DOUBLES), a, b)

    type_callable(function)(lambda _: typer)
    for operands in ((LanesType, LanesType), (LanesType, types.Number), (types.Number, LanesType)):
        lower_builtin(function, *operands)(lower)


def _arithmetic(for_floats: str, for_ints: str) -> Callable[[Any, bool, Any, Any], Any]:
    def emit(builder: Any, is_float: bool, a: Any, b: Any) -> Any:
        if is_float:
            return getattr(builder, for_floats)(a, b, flags=["contract"])  # allows fused multiply-add
        return getattr(builder, for_ints)(a, b)

    return emit


def _comparison(sign: str) -> Callable[[Any, bool, Any, Any], Any]:
    return lambda builder, is_float, a, b: (builder.fcmp_ordered if is_float else builder.icmp_signed)(sign, a, b)


def _choice(sign: str) -> Callable[[Any, bool, Any, Any], Any]:
    return lambda builder, is_float, a, b: builder.select(_comparison(sign)(builder, is_float, a, b), a, b)


def minimum(a: Floats | Ints, b: Floats | Ints) -> Any:
    """The lesser of each pair of lanes, or `b` where `a` is NaN."""
    raise TypeError("only kernels can call this")


def maximum(a: Floats | Ints, b: Floats | Ints) -> Any:
    """The greater of each pair of lanes, or `b` where `a` is NaN."""
    raise TypeError("only kernels can call this")


for _function, _emit in {
    operator.add: _arithmetic("fadd", "add"),
    operator.sub: _arithmetic("fsub", "sub"),
    operator.mul: _arithmetic("fmul", "mul"),
    operator.truediv: _arithmetic("fdiv", "sdiv"),
    operator.and_: lambda builder, _, a, b: builder.and_(a, b),
    operator.or_: lambda builder, _, a, b: builder.or_(a, b),
    operator.lshift: lambda builder, _, a, b: builder.shl(a, b),
    operator.rshift: lambda builder, _, a, b: builder.lshr(a, b),
    minimum: _choice("<"),
    maximum: _choice(">"),
}.items():
    _define(_function, _emit)
for _function, _sign in {
    operator.lt: "<",
    operator.le: "<=",
    operator.gt: ">",
    operator.ge: ">=",
    operator.eq: "==",
}.items():
    _define(_function, _comparison(_sign), MASK)
