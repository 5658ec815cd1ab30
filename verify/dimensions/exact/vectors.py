"""Vector operations that no compiler finds in a loop, in LLVM's own language.

LLVM turns each into a few instructions of AVX-512, or into more on any other processor.
"""

from collections.abc import Callable, Iterable
from typing import Any

from llvmlite import binding, ir
from numba import types
from numba.core import cgutils
from numba.core.registry import cpu_target
from numba.extending import intrinsic

from verify.listing.table import GOLDEN

_FEATURES = cpu_target.target_context.codegen().magic_tuple()[2].split(",")
PACKS = "+avx512f" in _FEATURES  # or else a plain loop is faster than `sift` and `sift_new`
_TRANSPOSES = {"+gfni", "+avx512vbmi", "+avx512bitalg"} <= set(_FEATURES)
_DECLARATIONS = """
declare i64 @llvm.ctpop.i64(i64)
declare i64 @llvm.ctlz.i64(i64, i1)
declare <8 x i64> @llvm.experimental.vector.compress.v8i64(<8 x i64>, <8 x i1>, <8 x i64>)
declare <64 x i32> @llvm.umin.v64i32(<64 x i32>, <64 x i32>)
declare i32 @llvm.vector.reduce.umax.v64i32(<64 x i32>)
declare void @llvm.masked.store.v8i64.p0(<8 x i64>, ptr, i32, <8 x i1>)
declare <8 x i64> @llvm.masked.load.v8i64.p0(ptr, i32, <8 x i1>, <8 x i64>)
declare <64 x i8> @llvm.x86.vgf2p8affineqb.512(<64 x i8>, <64 x i8>, i8)
declare <64 x i8> @llvm.ctpop.v64i8(<64 x i8>)
!0 = distinct !{!0, !{!"llvm.loop.unroll.disable"}}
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


def _vector(bits: int, lanes: Iterable[int]) -> str:
    return f"<{', '.join(f'i{bits} {lane}' for lane in lanes)}>"


ones_in = _operation("ones_in", "i64 %word", "%n = call i64 @llvm.ctpop.i64(i64 %word) ret i64 %n")

leading_zeros = _operation(
    "leading_zeros", "i64 %word", "%n = call i64 @llvm.ctlz.i64(i64 %word, i1 0) ret i64 %n"
)

# Writes a row 64 times.
fill = _operation(
    "fill",
    "ptr %out, i64 %row",
    f"{_spread('row', 64, 64)} store <64 x i64> %row.s, ptr %out, align 8 ret i64 0",
)

# Of `%eight` rows, `%packed` has those in `%mask` first. `%word` is the mask as a number.
_PACK = """
    %packed = call <8 x i64> @llvm.experimental.vector.compress.v8i64(
        <8 x i64> %eight, <8 x i1> %mask, <8 x i64> undef)
    %byte = bitcast <8 x i1> %mask to i8
    %word = zext i8 %byte to i64"""
_PRESENT = f"""{_spread("left", 8, 64)}
    %present = icmp slt <8 x i64> {_vector(64, range(8))}, %left.s"""

# Writes eight rows, first those whose deciding word has `wanted` at `bit`, and returns their mask.
sift = _operation(
    "sift",
    "ptr %rows, ptr %deciding, i64 %bit, i64 %wanted, ptr %out",
    f"""{_spread("bit", 8, 64)}{_spread("wanted", 8, 64)}
    %eight = load <8 x i64>, ptr %rows, align 8
    %words = load <8 x i64>, ptr %deciding, align 8
    %labels = and <8 x i64> %words, %bit.s
    %mask = icmp eq <8 x i64> %labels, %wanted.s{_PACK}
    store <8 x i64> %packed, ptr %out, align 8
    ret i64 %word""",
)


def _exchange(j: int) -> str:
    """Puts the hash of row j in its slot, and what was there in lane j. This is faster unpacked."""
    return f"""
    %from.{j} = getelementptr i64, ptr %rows, i64 {j}
    %whole.{j} = load volatile i64, ptr %from.{j}
    %row.{j} = and i64 %whole.{j}, %kept
    %hash.{j} = mul i64 %row.{j}, {GOLDEN}
    %slot.{j} = lshr i64 %hash.{j}, %shift
    %place.{j} = getelementptr i64, ptr %seen, i64 %slot.{j}
    %old.{j} = load i64, ptr %place.{j}
    store i64 %hash.{j}, ptr %place.{j}
    %olds.{j + 1} = insertelement <8 x i64> %olds.{j}, i64 %old.{j}, i32 {j}"""


# Writes the kept bits of the next eight of `left` rows, first those whose hash is not in its slot,
# and returns their mask. The multiplier is odd, so that no two rows have the same hash.
sift_new = _operation(
    "sift_new",
    "ptr %rows, i64 %left, i64 %kept, ptr %seen, i64 %shift, ptr %out",
    f"""{_spread("kept", 8, 64)}{_PRESENT}
    %whole = load <8 x i64>, ptr %rows, align 8
    %eight = and <8 x i64> %whole, %kept.s
    %hashes = mul <8 x i64> %eight, splat (i64 {GOLDEN})
    %olds.0 = freeze <8 x i64> poison{"".join(map(_exchange, range(8)))}
    %new = icmp ne <8 x i64> %olds.8, %hashes
    %mask = and <8 x i1> %new, %present{_PACK}
    call void @llvm.masked.store.v8i64.p0(<8 x i64> %packed, ptr %out, i32 8, <8 x i1> %present)
    ret i64 %word""",
)

# A step adds row i to the 64 bytes `%before`, or eight rows where bit matrices can be transposed.
_ONE_ROW = """
    %row = load i64, ptr %place
    %bits = bitcast i64 %row to <64 x i1>
    %more = add <64 x i8> %before, splat (i8 1)
    %after = select <64 x i1> %bits, <64 x i8> %more, <64 x i8> %before
    %next = add i64 %i, 1"""
_EIGHT_ROWS = f"""
    %left = sub i64 %height, %i{_PRESENT}
    %eight = call <8 x i64> @llvm.masked.load.v8i64.p0(
        ptr %place, i32 8, <8 x i1> %present, <8 x i64> zeroinitializer)
    %bytes = bitcast <8 x i64> %eight to <64 x i8>
    %matrices = shufflevector <64 x i8> %bytes, <64 x i8> poison,
        <64 x i32> {_vector(32, (lane % 8 * 8 + lane // 8 for lane in range(64)))}
    %columns = call <64 x i8> @llvm.x86.vgf2p8affineqb.512(
        <64 x i8> {_vector(8, (1 << lane % 8 for lane in range(64)))}, <64 x i8> %matrices, i8 0)
    %more = call <64 x i8> @llvm.ctpop.v64i8(<64 x i8> %columns)
    %after = add <64 x i8> %before, %more
    %next = add i64 %i, 8"""

# Adds the bits of 1 to 255 rows to 64 counts, which start from 0 unless `keep` is -1.
tally_bits = _operation(
    "tally_bits",
    "ptr %rows, i64 %height, ptr %counts, i64 %keep",
    f"""{_spread("keep", 64, 32)}
    br label %loop
  loop:
    %i = phi i64 [0, %entry], [%next, %loop]
    %before = phi <64 x i8> [zeroinitializer, %entry], [%after, %loop]
    %place = getelementptr i64, ptr %rows, i64 %i{_EIGHT_ROWS if _TRANSPOSES else _ONE_ROW}
    %again = icmp slt i64 %next, %height
    br i1 %again, label %loop, label %done{", !llvm.loop !0" * _TRANSPOSES}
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

# Adds about 1/half³ to 64 scores, as `tally_bits` adds. A float's bits are nearly its logarithm.
add_scores = _operation(
    "add_scores",
    "ptr %counts, i64 %size, ptr %scores, i64 %keep",
    f"""{_SMALLER_HALVES}{_spread("keep", 64, 32)}
    %real = sitofp <64 x i32> %half to <64 x float>
    %log = bitcast <64 x float> %real to <64 x i32>
    %thrice = mul <64 x i32> %log, splat (i32 3)
    %inverse = sub <64 x i32> splat (i32 {4 * 0x3F800000}), %thrice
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
    %keys = or <64 x i32> %coarse, {_vector(32, range(64))}
    %bits = bitcast i64 %mask to <64 x i1>
    %masked = select <64 x i1> %bits, <64 x i32> %keys, <64 x i32> zeroinitializer
    %best = call i32 @llvm.vector.reduce.umax.v64i32(<64 x i32> %masked)
    %word = zext i32 %best to i64
    ret i64 %word""",
)
