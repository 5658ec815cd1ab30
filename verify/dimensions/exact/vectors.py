"""Vector operations that no compiler finds in a loop, in LLVM's own portable language.

LLVM turns each into a few instructions of AVX-512, or into more on any other processor.
"""

from collections.abc import Callable
from typing import Any

from llvmlite import binding, ir
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic

_DECLARATIONS = """
declare i64 @llvm.ctpop.i64(i64)
declare <8 x i64> @llvm.experimental.vector.compress.v8i64(<8 x i64>, <8 x i1>, <8 x i64>)
declare <64 x i32> @llvm.umin.v64i32(<64 x i32>, <64 x i32>)
declare i32 @llvm.vector.reduce.umax.v64i32(<64 x i32>)
"""


def _operation(name: str, parameters: str, body: str) -> Callable[..., Any]:
    """For kernels: a function of integers and of places (`array, index`) that returns an int64."""
    source = f"define i64 @{name}({parameters}) alwaysinline {{\nentry:{body}}}{_DECLARATIONS}"

    def generate(context: Any, builder: Any, signature: Any, packed: Any) -> Any:
        library = context.codegen().create_library(name)
        library.add_llvm_module(binding.parse_assembly(source))
        context.add_linking_libs([library])
        given = zip(signature.args[0], cgutils.unpack_tuple(builder, packed[0]), strict=True)
        arguments = [
            builder.gep(context.make_array(kind)(context, builder, value).data, [next(given)[1]])
            if isinstance(kind, types.Array)
            else context.cast(builder, value, kind, types.int64)
            for kind, value in given
        ]
        shape = ir.FunctionType(ir.IntType(64), [argument.type for argument in arguments])
        return builder.call(cgutils.get_or_insert_function(builder.module, shape, name), arguments)

    def typed(_: Any, *given: Any) -> Any:
        return types.int64(types.StarArgTuple.from_types(given)), generate

    operation: Callable[..., Any] = intrinsic(typed)
    return operation


def _spread(name: str, lanes: int, bits: int) -> str:
    """Defines `%NAME.s`, with the integer `%NAME` in every lane."""
    vector, zeros = f"<{lanes} x i{bits}>", f"<{lanes} x i32> zeroinitializer"
    return f"""
    %{name}.0 = {"trunc" if bits < 64 else "bitcast"} i64 %{name} to i{bits}
    %{name}.1 = insertelement {vector} poison, i{bits} %{name}.0, i32 0
    %{name}.s = shufflevector {vector} %{name}.1, {vector} poison, {zeros}"""


ones_in = _operation("ones_in", "i64 %word", "%n = call i64 @llvm.ctpop.i64(i64 %word) ret i64 %n")

# Bit i says whether row i of eight has the bit.
having = _operation(
    "having",
    "ptr %rows, i64 %bit",
    f"""{_spread("bit", 8, 64)}
    %eight = load <8 x i64>, ptr %rows, align 8
    %labels = and <8 x i64> %eight, %bit.s
    %has = icmp ne <8 x i64> %labels, zeroinitializer
    %byte = bitcast <8 x i1> %has to i8
    %word = zext i8 %byte to i64
    ret i64 %word""",
)

# Writes a row 64 times.
fill = _operation(
    "fill",
    "ptr %out, i64 %row",
    f"{_spread('row', 64, 64)} store <64 x i64> %row.s, ptr %out, align 8 ret i64 0",
)

# Writes eight rows, the wanted ones first.
compress = _operation(
    "compress",
    "ptr %rows, i64 %wanted, ptr %out",
    """
    %eight = load <8 x i64>, ptr %rows, align 8
    %byte = trunc i64 %wanted to i8
    %mask = bitcast i8 %byte to <8 x i1>
    %packed = call <8 x i64> @llvm.experimental.vector.compress.v8i64(
        <8 x i64> %eight, <8 x i1> %mask, <8 x i64> undef)
    store <8 x i64> %packed, ptr %out, align 8
    ret i64 0""",
)

# Adds the bits of 1 to 255 rows to 64 counts, which start from 0 unless `keep` is -1.
tally_bits = _operation(
    "tally_bits",
    "ptr %rows, i64 %height, ptr %counts, i64 %keep",
    f"""{_spread("keep", 64, 32)}
    br label %loop
  loop:
    %i = phi i64 [0, %entry], [%next, %loop]
    %before = phi <64 x i8> [zeroinitializer, %entry], [%after, %loop]
    %place = getelementptr i64, ptr %rows, i64 %i
    %row = load i64, ptr %place
    %bits = bitcast i64 %row to <64 x i1>
    %more = add <64 x i8> %before, splat (i8 1)
    %after = select <64 x i1> %bits, <64 x i8> %more, <64 x i8> %before
    %next = add i64 %i, 1
    %again = icmp slt i64 %next, %height
    br i1 %again, label %loop, label %done
  done:
    %new = zext <64 x i8> %after to <64 x i32>
    %old = load <64 x i32>, ptr %counts, align 4
    %kept = and <64 x i32> %old, %keep.s
    %sum = add <64 x i32> %kept, %new
    store <64 x i32> %sum, ptr %counts, align 4
    ret i64 0""",
)

_SMALLER_HALVES = f"""{_spread("size", 64, 32)}
    %yes = load <64 x i32>, ptr %counts, align 4
    %no = sub <64 x i32> %size.s, %yes
    %half = call <64 x i32> @llvm.umin.v64i32(<64 x i32> %yes, <64 x i32> %no)"""

# Bit x says whether count x, and what it leaves of `size`, both reach `needed`.
balanced = _operation(
    "balanced",
    "ptr %counts, i64 %size, i64 %needed",
    f"""{_SMALLER_HALVES}{_spread("needed", 64, 32)}
    %enough = icmp uge <64 x i32> %half, %needed.s
    %word = bitcast <64 x i1> %enough to i64
    ret i64 %word""",
)

# Adds about 1/half² to 64 scores, as `tally_bits` adds. A float's bits are nearly its logarithm.
add_scores = _operation(
    "add_scores",
    "ptr %counts, i64 %size, ptr %scores, i64 %keep",
    f"""{_SMALLER_HALVES}{_spread("keep", 64, 32)}
    %real = sitofp <64 x i32> %half to <64 x float>
    %log = bitcast <64 x float> %real to <64 x i32>
    %twice = shl <64 x i32> %log, splat (i32 1)
    %inverse = sub <64 x i32> splat (i32 {3 * 0x3F800000}), %twice
    %new = bitcast <64 x i32> %inverse to <64 x float>
    %old = load <64 x i32>, ptr %scores, align 4
    %kept = and <64 x i32> %old, %keep.s
    %score = bitcast <64 x i32> %kept to <64 x float>
    %sum = fadd <64 x float> %score, %new
    store <64 x float> %sum, ptr %scores, align 4
    ret i64 0""",
)

# The highest score in a mask, with its lane in the lowest six bits. It is 0 for an empty mask.
highest = _operation(
    "highest",
    "ptr %scores, i64 %mask",
    f"""
    %all = load <64 x i32>, ptr %scores, align 4
    %coarse = and <64 x i32> %all, splat (i32 -64)
    %keys = or <64 x i32> %coarse, <{", ".join(f"i32 {lane}" for lane in range(64))}>
    %bits = bitcast i64 %mask to <64 x i1>
    %masked = select <64 x i1> %bits, <64 x i32> %keys, <64 x i32> zeroinitializer
    %best = call i32 @llvm.vector.reduce.umax.v64i32(<64 x i32> %masked)
    %word = zext i32 %best to i64
    ret i64 %word""",
)
