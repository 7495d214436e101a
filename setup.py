"""Compiles each module that has a .pxd beside it. See `building/` for how.

NAVMESH_GRID_CHECKED=1 builds them with Cython's bounds checks on.
"""

import gc
import os
import re
import shutil
import sys
from pathlib import Path

from Cython.Build import cythonize
from setuptools import Extension, setup

sys.path.insert(0, "building")
from compiling import BuildAllOrNothing
from constants import write_enum
from joining import Joiner
from swallowing import refuse_swallowed_exceptions

CHECKED = os.environ.get("NAVMESH_GRID_CHECKED") == "1"
GENERATED = Path("build/checked" if CHECKED else "build/cython")
# Cython's memoryview code is most of what a small module compiles to, so all share one copy.
SHARED_UTILITY = "navmesh_grid.kernels.cython_utility"
# These declare only constants and macros, which go into the modules that use them.
INLINED = Path("navmesh_grid/kernels/inlined")
# The module that each folder's files are joined into. Any other file is compiled by itself.
UNITS = {
    "kernels/(core|graph|lines|search)/": "navmesh_grid.kernels.compiled_search",
    "kernels/(clearance|floors|locomotion|mapf)/": "navmesh_grid.kernels.compiled_crowd",
    "kernels/platforms/": "navmesh_grid.kernels.compiled_platforms",
    "queries/": "navmesh_grid.queries.compiled_queries",
}

homes = {}
for types in sorted(Path("navmesh_grid").rglob("*.pxd")):
    if types.parent != INLINED:
        name = ".".join(types.with_suffix("").parts)
        homes[name] = next((UNITS[at] for at in UNITS if re.search(at, types.as_posix())), name)
joiner = Joiner(homes, Path())
modules = [
    Extension(unit, [joiner.write(unit, GENERATED).as_posix()])
    for unit in sorted(set(homes.values()), key=lambda unit: (unit not in UNITS.values(), unit))
]
# Cython looks for a .pxd under GENERATED before it looks among the sources.
(GENERATED / INLINED).mkdir(parents=True, exist_ok=True)
(GENERATED / INLINED / "__init__.py").touch()
for module in INLINED.glob("[!_]*.py"):
    if not module.with_suffix(".pxd").exists():
        write_enum(module, GENERATED / module.with_suffix(".pxd"))
if CHECKED:
    shutil.copy2("building/checked_pointers.pxd", GENERATED / INLINED / "pointers.pxd")
gc.disable()  # Cython keeps nearly all that it makes, so collecting only takes time.
extensions = cythonize(
    [*modules, Extension(SHARED_UTILITY, [])],
    build_dir=GENERATED,
    include_path=[str(GENERATED), "."],
    shared_utility_qualified_name=SHARED_UTILITY,
    compiler_directives={
        "language_level": 3,
        "infer_types": True,
        "annotation_typing": False,
        "boundscheck": CHECKED,
        "initializedcheck": CHECKED,
        "wraparound": False,
        "cdivision": True,
        "auto_pickle": False,
        "binding": False,
        "emit_code_comments": False,
        "show_performance_hints": False,
    },
)
if not CHECKED:  # With bounds checks, that is how a noexcept function reports a bad index.
    refuse_swallowed_exceptions(Path(extension.sources[0]) for extension in extensions)
setup(cmdclass={"build_ext": BuildAllOrNothing}, ext_modules=extensions)
