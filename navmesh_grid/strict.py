"""Base classes for public objects, which refuse what would otherwise fail silently or obscurely."""

from __future__ import annotations

import difflib
from typing import TYPE_CHECKING, Any, ClassVar, NoReturn, Protocol, TypeVar

from navmesh_grid.errors import InvalidAttributeError, InvalidTypeError

Inside = TypeVar("Inside", covariant=True)


class _HasInternals(Protocol[Inside]):
    @property
    def _internals(self) -> Inside: ...


def internals(owner: _HasInternals[Inside]) -> Inside:
    """Return the package's own part of a public object, which an IDE must not offer to users."""
    return owner._internals  # noqa: SLF001


class Strict:
    """Raises an error on setting an attribute that would have no effect, such as a misspelt one.

    A game's own subclass may add what attributes it likes.
    """

    _settable: ClassVar[tuple[str, ...]] = ()
    """The attributes that may be set, besides the properties that have setters."""
    _advice: ClassVar[str] = "Options are given when it is made."

    if not TYPE_CHECKING:  # Or a type checker would allow any attribute.

        def __setattr__(self, name: str, value: Any) -> None:
            if name[:1] != "_" and name not in self._settable:
                self._check_attribute(name, value)
            super().__setattr__(name, value)

    def _check_attribute(self, name: str, value: Any) -> None:
        kind = type(self)
        present = getattr(kind, name, None)
        if isinstance(present, property):
            if present.fset is not None:
                return
        elif not kind.__module__.startswith(f"{__package__}."):
            return
        elif callable(present) and callable(value):
            return  # A game's tests may replace a method.
        if callable(present):
            advice = f"It is a method: call {name}(...)."
        else:
            setters = [each for each in dir(kind) if getattr(getattr(kind, each), "fset", None)]
            known = [*self._settable, *setters]
            close = difflib.get_close_matches(name, known, 1, cutoff=0.8)
            advice = f"Did you mean {close[0]}?" if close else self._advice
        raise InvalidAttributeError(f"{kind.__name__}.{name} cannot be set. {advice}")


class Uncopyable:
    """Raises on pickling or copying, since a copy could not be a part of the same running game."""

    _instead: ClassVar[str] = "Make a new one."

    def __reduce_ex__(self, protocol: object) -> NoReturn:
        raise InvalidTypeError(
            f"{type(self).__name__} objects cannot be pickled or copied. {self._instead}"
        )
