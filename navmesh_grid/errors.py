"""Every error that the package raises."""

__all__ = [
    "InvalidTypeError",
    "InvalidValueError",
    "MapError",
    "NavigationError",
    "OutOfBoundsError",
]


class NavigationError(Exception):
    """The base of all errors raised here."""


class MapError(NavigationError):
    """A map, tileset, template or project file is missing, broken or past a limit."""


class InvalidValueError(NavigationError, ValueError):
    """An argument has a value that cannot be used."""


class InvalidTypeError(NavigationError, TypeError):
    """An argument is of the wrong kind, such as a world point where a cell belongs."""


class OutOfBoundsError(InvalidValueError):
    """A cell lies outside the grid."""
