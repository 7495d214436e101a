"""Notices when a map is saved."""

from __future__ import annotations

from pathlib import Path

_LOOKS_EVERY = 0.25  # Seconds.
_PART_SUFFIXES = ".tsx", ".tsj", ".tx", ".tj"  # Tilesets and templates.


class SaveWatch:
    """Watches a map, and the tilesets and templates in its folder."""

    def __init__(self, file: Path | str) -> None:
        self._file, self._looked_at = Path(file), 0.0
        self._stamps = self._read_stamps()

    def has_changed(self, now: float) -> bool:
        """Tell, once, that one of the files has been saved."""
        if now < self._looked_at + _LOOKS_EVERY:
            return False
        before, self._stamps, self._looked_at = self._stamps, self._read_stamps(), now
        return self._stamps != before

    def _read_stamps(self) -> dict[Path, tuple[int, int]]:
        try:
            parts = [each for each in self._file.parent.iterdir() if each.suffix in _PART_SUFFIXES]
            found = {file: file.stat() for file in (self._file, *parts)}
        except OSError:  # It is being replaced, or is one of Arcade's resources.
            return {}
        return {file: (status.st_mtime_ns, status.st_size) for file, status in found.items()}
