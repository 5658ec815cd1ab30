"""The cost of building and checking the best construction: python bench_affine.py"""

from time import process_time

from verify.dimensions.constructions.best import best_construction
from verify.trusted.core.checker import check

print("d | T | construction | prompts | building | checking")
for d, T in (100, 10**12), (336, 16), (1000, 2), (2000, 97):
    start = process_time()
    best = best_construction(d, T)
    certificate, built = best.certificate(), process_time()
    size = check(certificate).lower
    print(f"{d} | {T} | {best} | {size} | {built - start:.1f} | {process_time() - built:.1f}")
