"""Every error that the package raises."""

__all__ = [
    "InvalidAttributeError",
    "InvalidTypeError",
    "InvalidValueError",
    "MapError",
    "NavigationError",
    "OutOfBoundsError",
]


class NavigationError(Exception):
    """The base class of all the errors that this library raises."""


class MapError(NavigationError):
    """A map, tileset, template or project file is missing, is broken or goes over a limit."""


class UnmarkedMapError(MapError):
    """The default rules find neither walls nor costs on a map."""


class InvalidValueError(NavigationError, ValueError):
    """An argument has a value that cannot be used."""


class InvalidTypeError(NavigationError, TypeError):
    """An argument is of the wrong kind, such as a world point where a cell belongs."""


class InvalidAttributeError(NavigationError, AttributeError):
    """You tried to set an attribute, but setting that attribute would have no effect."""


class OutOfBoundsError(InvalidValueError):
    """A cell lies outside the grid."""


class MismatchError(MapError, InvalidValueError):
    """An argument does not fit the map, and either may be the one to change."""


class NoSuchObjectError(InvalidValueError, KeyError):
    """No object or map has the name, or several do."""

    __str__ = InvalidValueError.__str__  # KeyError would put the message in quotes.
