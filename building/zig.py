"""Compiles with Zig's C compiler, which is on PyPI, for a computer that has none of its own."""

import os
import subprocess
import sys
import sysconfig
from dataclasses import dataclass
from pathlib import Path

REQUIREMENT = "ziglang>=0.14,<0.18"
FLAGS = ["-shared", "-s", "-DNDEBUG", "-fwrapv", "-mcpu=baseline"]  # A game is run elsewhere.
WINDOWS_PROCESSORS = {"win-amd64": "x86_64", "win-arm64": "aarch64", "win32": "x86"}


class ZigError(Exception):
    """Its text finishes a sentence about why nothing was compiled.

    Attributes:
        output: All that the failed command printed.
    """

    def __init__(self, text: str, output: str = "") -> None:
        super().__init__(text)
        self.output = output


@dataclass(frozen=True)
class Target:
    """The Python that is to load the modules; by default, this one."""

    platform: str = sysconfig.get_platform()
    headers: Path = Path(sysconfig.get_path("include"))
    home: Path = Path(sys.base_prefix)
    version: str = sysconfig.get_config_var("py_version_nodot")

    def flags(self) -> list[str]:
        flags = [f"-I{self.headers}"]
        if processor := WINDOWS_PROCESSORS.get(self.platform):
            flags += ["-target", f"{processor}-windows-gnu"]
            flags += [f"-L{self.home / 'libs'}", f"-lpython{self.version}"]
            # Python's headers work this out only for Microsoft's compiler.
            return flags if self.platform == "win32" else [*flags, "-DMS_WIN64"]
        if self.platform.startswith("macosx"):
            return [*flags, "-undefined", "dynamic_lookup"]
        return [*flags, "-fPIC"]


class Zig:
    """Installs ziglang in a folder that the caller deletes afterwards.

    It is not named as a requirement of the build, since the install would then fail without it.
    """

    def __init__(self, folder: Path, target: Target) -> None:
        if not (target.headers / "Python.h").is_file():
            raise ZigError("Python's C headers are missing (on Debian, install python3-dev)")
        self._target, cache = target, str(folder / "cache")
        # pip hides the installed packages from a build through PYTHONPATH.
        self._environment = {
            name: text for name, text in os.environ.items() if name != "PYTHONPATH"
        }
        self._environment.update(ZIG_GLOBAL_CACHE_DIR=cache, ZIG_LOCAL_CACHE_DIR=cache)
        self._python = folder / ("Scripts" if os.name == "nt" else "bin") / "python"
        failure = "ziglang could not be fetched"
        self._run([sys.executable, "-m", "venv", folder], failure)
        options = ["--only-binary=:all:", "--disable-pip-version-check", "--no-compile"]
        options += ["--no-user", "--target=", f"--prefix={folder}"]  # Whatever pip is set to do.
        self._run([self._python, "-m", "pip", "install", *options, REQUIREMENT], failure)

    def compile(self, sources: list[str], module: Path, flags: list[str]) -> None:
        module.parent.mkdir(parents=True, exist_ok=True)
        arguments = [*FLAGS, *flags, *sources, *self._target.flags(), "-o", module]
        self._run([self._python, "-m", "ziglang", "cc", *arguments], "ziglang failed too")

    def _run(self, command: list[str | Path], failure: str) -> None:
        try:
            done = subprocess.run(
                command,
                env=self._environment,
                stdin=subprocess.DEVNULL,
                stdout=subprocess.PIPE,
                stderr=subprocess.STDOUT,
                text=True,
                errors="replace",
            )
        except OSError as error:
            raise ZigError(f"{failure} ({error})") from error
        if done.returncode:
            lines = done.stdout.strip().splitlines() or [f"exit code {done.returncode}"]
            cause = next((line for line in lines if "error" in line.lower()), lines[-1])
            raise ZigError(f"{failure} ({cause.strip()})", done.stdout)
