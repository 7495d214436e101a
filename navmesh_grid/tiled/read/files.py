"""Opens a Tiled file of either syntax, within the limits on size and nesting."""

from __future__ import annotations

import json
import os
import re
import stat
from pathlib import Path
from typing import Any
from xml.parsers.expat import ExpatError

from navmesh_grid.errors import MapError
from navmesh_grid.phrases import quote
from navmesh_grid.tiled.read.node import TOO_DEEP, Node
from navmesh_grid.tiled.read.tmx import parse_xml

MAX_BYTES = 256 * 2**20

# What may precede the first "<" in any encoding that XML allows.
_XML_START = re.compile(rb"[\xef\xbb\xbf\xfe\xff\0\s]*<")


def resolve(source: str | os.PathLike[str]) -> Path:
    """Return the file that a path or an Arcade handle such as ``:resources:`` names."""
    name = os.fspath(source)
    if not re.match(r":[^:/\\]+:", name):
        return Path(name)
    from arcade import resources

    try:
        return resources.resolve(name)
    except OSError:
        raise MapError(f"{name}: Arcade has no such resource.") from None
    except KeyError:
        raise MapError(
            f"{name}: Arcade has no such handle; see arcade.resources.add_resource_handle."
        ) from None


def beside(file: Path, reference: str) -> Path:
    """Return the file that another refers to."""
    return file.parent / reference.replace("\\", "/")


def read_file(path: Path, where: str) -> Any:
    """Return a file's contents in the shape of Tiled's JSON."""
    try:
        status = path.stat()
        if not stat.S_ISREG(status.st_mode):
            raise MapError(f"{where}: this is not a file; name one map or tileset.")
        if status.st_size > MAX_BYTES:
            raise MapError(f"{where}: the file is past the limit of 256 MiB.")
        content = path.read_bytes()
    except FileNotFoundError:
        raise MapError(f"{where}: there is no file at {str(path.absolute())!r}.") from None
    except (OSError, ValueError) as error:
        raise MapError(f"{where}: the file cannot be read: {error}.") from None
    if not content.strip():
        raise MapError(f"{where}: the file is empty.")
    is_xml = _XML_START.match(content)
    try:
        return parse_xml(content, where) if is_xml else json.loads(content)
    except RecursionError:
        raise MapError(f"{where}: {TOO_DEEP}") from None
    except MemoryError:
        raise MapError(f"{where}: there is not enough memory to read this file.") from None
    except UnicodeDecodeError as error:
        raise MapError(
            f"{where}: byte {error.start} is not UTF-8 text. Save it from Tiled as TMX or JSON."
        ) from None
    except (ExpatError, ValueError, LookupError) as error:
        syntax = "XML" if is_xml else "JSON"
        raise MapError(f"{where}: this is not valid {syntax}: {error}.") from None


def read_record(path: Path, kind: str, where: str) -> Node:
    """Return the root of a file that must hold a `kind`: a map, a tileset or a template."""
    node = Node(read_file(path, where), where)
    found = node.text("type")
    if found and found != kind:
        node.fail(f"this file holds a {quote(found)}, not a Tiled {kind}.")
    return node
