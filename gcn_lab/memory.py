"""How the server's memory is managed: Python's collector, and the C library's allocator."""

import ctypes
import gc
import platform

# Python's 700 would start several collections in every rerun. Rarer ones would pause for longer.
COLLECT_AFTER = (10_000, 2, 15)
M_TRIM_THRESHOLD, M_MMAP_THRESHOLD, M_ARENA_MAX = -1, -3, -8  # from glibc's malloc.h


def tune_memory() -> None:
    """Call it once the large imports are done, and before visitors' threads start."""
    gc.freeze()  # later collections then skip the many objects that torch imported
    gc.set_threshold(*COLLECT_AFTER)
    if platform.libc_ver()[0] == "glibc":
        mallopt = ctypes.CDLL(None).mallopt
        mallopt(M_ARENA_MAX, 1)  # each rerun is a new thread, and would leave holes in its own heap
        # A large graph's rounds are reused memory, rather than new pages from the system.
        mallopt(M_MMAP_THRESHOLD, 32 * 2**20)
        mallopt(M_TRIM_THRESHOLD, 64 * 2**20)
