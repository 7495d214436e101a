"""Decodes the cells of a tile layer, never unpacking more than the layer has room for."""

from __future__ import annotations

import array
import base64
import zlib
from typing import Any

import numpy as np
from numpy.typing import NDArray

from navmesh_grid.phrases import quote
from navmesh_grid.tiled.read.model import Box
from navmesh_grid.tiled.read.node import Node
from navmesh_grid.tiled.read.packing import zstd

MAX_GID = 2**32 - 1
ID_BITS = 28

_SPACE = b" \t\r\n"
_BAD_ID = f"its data is corrupt: a tile id must be a whole number from 0 to {MAX_GID}."


def decode(layer: Node, chunk: Node, box: Box) -> NDArray[np.uint32]:
    """Return the global tile ids of one chunk, or of a whole layer that is its own chunk."""
    data = chunk.fields.get("data")
    encoding = layer.choice("encoding", ("csv", "base64"), "csv")
    if isinstance(data, list):
        gids = _from_list(data, chunk)
    elif not isinstance(data, str):
        chunk.fail("it has no tile data.")
    elif encoding == "csv":
        gids = _from_csv(data.encode(errors="replace"), chunk, box)
    else:
        compression = layer.choice("compression", ("", "gzip", "zlib", "zstd"), "")
        gids = _from_base64(data.encode(errors="replace"), compression, chunk, box)
    _check_count(len(gids), chunk, box)
    return gids.reshape(box.height, box.width)


def distinct(gids: NDArray[np.uint32]) -> tuple[list[int], NDArray[Any]]:
    """Return the distinct ids, and each cell's index among them, in linear time where it can."""
    # With the flip bits moved to the bottom, ids are small enough to index a table.
    keys = gids << 4 | gids >> ID_BITS
    size = int(keys.max(initial=0)) + 1
    if size <= 2**24:
        seen = np.zeros(size, bool)
        seen[keys] = True
        found = np.flatnonzero(seen)
        table = np.zeros(size, np.min_scalar_type(len(found)))
        table[found] = np.arange(len(found))
        slots = table[keys]
    else:
        found, inverse = np.unique(keys, return_inverse=True)
        slots = inverse.reshape(gids.shape)
    return [key >> 4 | (key & 15) << ID_BITS for key in found.tolist()], slots


def _check_count(count: int, chunk: Node, box: Box) -> None:
    needed = box.width * box.height
    if count != needed:
        chunk.fail(
            f"its data is too {'short' if count < needed else 'long'}: {count:,} tiles, "
            f"where {box.width} x {box.height} needs {needed:,}."
        )


def _from_list(data: list[Any], chunk: Node) -> NDArray[np.uint32]:
    try:
        numbers = np.frombuffer(array.array("d", data))
    except (TypeError, OverflowError):
        chunk.fail(_BAD_ID)
    if not ((numbers >= 0) & (numbers <= MAX_GID) & (numbers == np.floor(numbers))).all():
        chunk.fail(_BAD_ID)
    return numbers.astype(np.uint32)


def _from_csv(text: bytes, chunk: Node, box: Box) -> NDArray[np.uint32]:
    text = text.rstrip(_SPACE).removesuffix(b",")
    bare = text.translate(None, _SPACE)
    stray = bare.translate(None, b"0123456789,")
    if stray:
        shown = quote(stray[:12].decode(errors="replace"))
        chunk.fail(f"its CSV data is corrupt: it holds {shown} among the tile ids.")
    _check_count(bare.count(b",") + 1 if bare else 0, chunk, box)
    digits = np.frombuffer(b" " + text, np.uint8) >= ord("0")
    runs = np.count_nonzero(digits[1:] > digits[:-1])
    if runs != box.width * box.height or b",," in b"," + bare + b",":
        chunk.fail("its CSV data is corrupt: a comma or a tile id is missing.")
    numbers = np.fromstring(bare, np.uint64, sep=",")
    if numbers.max() > MAX_GID:
        chunk.fail(_BAD_ID)
    return numbers.astype(np.uint32)


def _from_base64(text: bytes, compression: str, chunk: Node, box: Box) -> NDArray[np.uint32]:
    room = 4 * box.width * box.height
    try:
        raw = base64.b64decode(text.translate(None, _SPACE), validate=True)
    except ValueError as error:
        chunk.fail(f"its base64 data is corrupt: {error}.")
    if compression:
        if compression != "zstd":
            # These window bits accept a zlib or a gzip header, as Tiled does under either name.
            stream, corrupt = zlib.decompressobj(47), zlib.error
        elif zstd():
            stream, corrupt = zstd().ZstdDecompressor(), zstd().ZstdError
        else:
            chunk.fail(
                "its data is packed with Zstandard, which this Python lacks. In Tiled's map "
                "properties, choose another Tile Layer Format."
            )
        try:
            raw = stream.decompress(raw, room + 1)
        except corrupt as error:
            chunk.fail(f"its {compression} data is corrupt: {error}.")
        if len(raw) > room:
            chunk.fail(
                f"its data is too long: it unpacks past the limit of {room:,} bytes "
                f"for {box.width} x {box.height} tiles."
            )
        if not stream.eof:
            chunk.fail(f"its {compression} data is cut short.")
    if len(raw) % 4:
        chunk.fail(f"its data is corrupt: {len(raw):,} bytes are not a whole number of tiles.")
    return np.frombuffer(raw, "<u4")
