"""The warning that the kernels are not compiled."""

from __future__ import annotations

import functools
import warnings
from pathlib import Path

_KERNELS = Path(__file__).with_name("kernels")


@functools.cache
def warn_uncompiled(folder: Path = _KERNELS) -> None:
    """Warn once, with the reason that the build left in place of the compiled modules."""
    note = folder / "why_uncompiled.txt"
    reason = note.read_text("utf-8") if note.is_file() else "it has not been built"
    warnings.warn(
        f"navmesh_grid is not compiled, so it runs far more slowly: {reason}. Mend that, or "
        'install a C compiler (on Windows the "Desktop development with C++" workload of '
        "Microsoft's C++ Build Tools; on macOS, xcode-select --install; on Linux, gcc). Then "
        "uninstall navmesh-grid, and install it again with pip's --no-cache-dir.",
        RuntimeWarning,
        stacklevel=3,
    )
