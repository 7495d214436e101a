"""Broken and hostile files."""

import base64
import json
import re
import subprocess
import sys
import zlib
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from navmesh_grid import MapError, load_tiled
from navmesh_grid.tiled.read.files import read_file
from navmesh_grid.tiled.read.packing import zstd
from tests.tiled.maps import (
    ORIENTATIONS,
    Ref,
    box,
    drawn,
    group,
    layer,
    line,
    objects,
    point,
    props,
    shapes,
    tag,
    tile,
    tileset,
    tmx,
)

ROOT = Path(__file__).parents[2]


def data(content, compression=None, size=(4, 1), copies=1):
    how = {"encoding": "csv"}
    if isinstance(content, bytes):
        content = base64.b64encode(content).decode()
        how = {"encoding": "base64", "compression": compression or ""}
    return tmx(tag("layer", tag("data", content, **how), name="Walls") * copies, size=size)


def nested(depth):
    return tmx("<group>" * depth + layer("Walls", "1...") + "</group>" * depth)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "empty"),
        (b"\x89PNG\r\n\x1a\n", "not UTF-8"),
        (tmx()[:-9], "not valid XML.*line 1"),
        ('{"width": 4,', "not valid JSON.*line 1"),
        ("[1]", "found a list"),
        ('{"name": "x"}', "not a Tiled map"),
        (tileset(), 'holds a "tileset"'),
        (tmx(size=(0, 1)), "width is 0"),
        (tmx(tilewidth="wide"), 'tilewidth is "wide"'),
        (tmx(orientation="round"), 'orientation is "round"'),
        (tmx(orientation="oblique", skewx=16, skewy=16), "skew"),
        (tmx(orientation="hexagonal", hexsidelength=99), "no hexagonal grid"),
        (data("1,0,0"), 'layer "Walls": its data is too short: 3 tiles'),
        (data("1,0,0,0,0"), "too long"),
        (data("1,x,0,0"), '"x" among the tile ids'),
        (data("1 1,,0,0"), "missing"),
        (data("1 1,0,0,0"), "missing"),
        (data("1,0,0," + "9" * 30), "from 0 to 4294967295"),
        (data(bytes(15)), "whole number of tiles"),
        (data(bytes(16)).replace("AAAA", "A!AA", 1), "base64 data is corrupt"),
        (data(bytes(16), "zlib"), "zlib data is corrupt"),
        (data(bytes(16), "zstd"), "zstd data is corrupt"),
        (data(bytes(16), "lzma"), 'compression is "lzma"'),
        (data(zlib.compress(bytes(16))[:-2], "zlib"), "cut short"),
        (tmx(tag("layer", name="Walls")), "no tile data"),
        (tmx(tileset(firstgid=5), layer("A", "1...")), "tile id 1 belongs to no tileset"),
        (
            tmx(tag("tileset", firstgid=1, source="gone.tsx")),
            'tileset "gone.tsx": there is no file',
        ),
        (tmx(tag("tileset", firstgid=1, source="map.tmx")), "not a Tiled tileset"),
        (tmx(tag("tileset", firstgid=1, source=".")), "not a file"),
        (
            tmx(objects("A", point(0, 0, id=3, template="gone.tx"))),
            'layer "A", object 3, template "gone.tx"',
        ),
        (tmx(objects("A", point("nan", 0, name="a\nb"))), r'object "a\\nb": x is nan'),
        (tmx(objects("A", line([(0, "")]))), 'y is ""'),
    ],
    ids=lambda value: re.sub(r"\W+", "-", str(value))[:20],
)
def test_a_broken_map_names_the_file_the_place_and_the_cause(load, text, cause):
    with pytest.raises(MapError, match=rf"map\.tmx.*{cause}") as caught:
        load(text)
    assert "\n" not in str(caught.value)


def test_a_missing_map_or_project(write, tmp_path):
    with pytest.raises(MapError, match=r"gone\.tmx: there is no file"):
        load_tiled(tmp_path / "gone.tmx")
    with pytest.raises(MapError, match="not a Tiled project"):
        load_tiled(write(tmx()), project=write(tmx()))


def test_groups_may_be_100_deep(load):
    assert drawn(load(nested(100))) == "#..."
    with pytest.raises(MapError, match="100 levels"):
        load(nested(101))


@pytest.mark.skipif(sys.platform != "linux", reason="caps memory with RLIMIT_AS")
def test_files_past_the_limits_are_refused_under_a_memory_cap(write):
    entities = "".join(f'<!ENTITY e{n + 1} "{f"&e{n};" * 10}">' for n in range(12))
    far = (tag("chunk", "1", x=x, y=x, width=1, height=1) for x in (0, 10**6))
    hostile = [
        (tmx(size=(10**6, 10**6)), "16,777,216"),
        (tmx(layer("Walls", "1", width=10**6, height=10**6)), "16,777,216"),
        (tmx(tag("layer", tag("data", *far, encoding="csv")), infinite=1), "16,777,216"),
        (data(zstd().compress(bytes(2**24)), "zstd", (4096, 4096), copies=65), "1,073,741,824"),
        (data(_zstd_of_zeros(2**32), "zstd"), "limit of 16 bytes"),
        (data(zlib.compress(bytes(2**22)), "zlib"), "limit of 16 bytes"),
        (f'<!DOCTYPE map [<!ENTITY e0 "x">{entities}]><map>&e12;</map>', "entities"),
        ("<map>" + "<group>" * 10**6, "100 levels"),
        ('{"layers":[' * 10**6, "100 levels"),
        ("<", "256 MiB"),
    ]
    paths = [write(text, f"{number}.tmx") for number, (text, _) in enumerate(hostile)]
    with paths[-1].open("r+b") as file:
        file.truncate(2**28 + 1)
    script = """if True:
        import resource, sys, navmesh_grid
        resource.setrlimit(resource.RLIMIT_AS, (2**31, 2**31))
        for path in sys.argv[1:]:
            try:
                print(navmesh_grid.load_tiled(path))
            except navmesh_grid.MapError as error:
                print(error)"""
    output = subprocess.check_output(
        [sys.executable, "-c", script, *paths], cwd=ROOT, text=True, timeout=60
    )
    for message, (_, limit) in zip(output.splitlines(), hostile, strict=True):
        assert limit in message


def _zstd_of_zeros(size):
    """Return a frame of run-length blocks, without ever holding what it unpacks to."""
    block = 2**17
    run = (block << 3 | 2).to_bytes(3, "little") + b"\0"
    return b"\x28\xb5\x2f\xfd\x00\x58" + run * (size // block) + b"\x01\0\0"


def test_the_cell_limit_counts_subdivided_cells(load):
    with pytest.raises(MapError, match=r"split 64 x 64.*16,777,216"):
        load(tmx(size=(65, 64)), subdivide=64)


def test_a_class_that_contains_itself(load, write):
    member = {"name": "next", "type": "class", "propertyType": "chain", "value": {}}
    types = write(
        json.dumps([{"name": "chain", "useAs": ["property", "object"], "members": [member]}]),
        "t.json",
    )
    with pytest.raises(MapError, match="100 levels"):
        load(tmx(objects("A", point(0, 0, type="chain"))), project=types)


def busy_map(**header):
    """Return a map that uses most of the format."""
    brush = tag(
        "wangset",
        tag("wangcolor", props(cost=2), name="mud"),
        tag("wangtile", tileid=0, wangid="0,1,0,1,0,1,0,1"),
    )
    shaped = tile(
        3, shapes(box(1, 1, 9, 9, "<ellipse/>"), line([(0, 0), (9, 9)])), terrain="0,0,0,0"
    )
    grid = tag("grid", orientation="isometric", width=16, height=8)
    tiles = tileset(
        tag("tileoffset", x=1, y=2),
        grid,
        tag("terraintypes", tag("terrain")),
        shaped,
        tag("wangsets", brush),
    )
    packed = base64.b64encode(zlib.compress(np.ones(4, "<u4").tobytes())).decode()
    chunk = tag("chunk", packed, x=-2, y=0, width=2, height=2)
    things = [
        box(1, 1, 20, 9, "<capsule/>", props(cost=3), rotation=20),
        box(9, 30, 20, 20, gid=3),
        line([(0, 0), (30, 5), (4, 30), (30, 30)], kind="polygon", name="wall"),
        line([(0, 0), (30, 30)], type="wall"),
        point(12, 20, props(link=Ref(2), one_way=True), id=1),
        point(40, 24, id=2),
    ]
    layers = (
        layer("Ground", "1234/4321"),
        tag("layer", tag("data", chunk, encoding="base64", compression="zlib"), name="Walls"),
    )
    return tmx(
        tiles,
        *layers,
        group("G", objects("Things", *things), offsetx=1),
        size=(4, 2),
        infinite=1,
        **header,
    )


SAMPLES = [
    busy_map(**ORIENTATIONS[name])
    for name in ("orthogonal", "oblique", "isometric", "hexagonal-x-even")
]
ODD_VALUES = [
    None,
    True,
    "",
    "x",
    "\ud800",
    -1,
    0,
    0.5,
    1e-300,
    3,
    999,
    1e9,
    -1e9,
    1e300,
    10**400,
    float("nan"),
    [],
    [[]],
    [1],
    {},
    {"0": 1},
]


def slots(value):
    """Yield each (container, key) in a JSON value."""
    if isinstance(value, dict | list):
        for key in value if isinstance(value, dict) else range(len(value)):
            yield value, key
            yield from slots(value[key])


@pytest.mark.filterwarnings("error")
@settings(max_examples=settings().max_examples * 8)
@given(rng=st.randoms(use_true_random=True))
def test_a_damaged_map_gives_a_grid_or_a_map_error(tmp_path_factory, rng):
    path = tmp_path_factory.getbasetemp() / "damaged"
    text = rng.choice(SAMPLES)
    path.write_text(text)
    kind = rng.choice(["fields", "fields", "attributes", "bytes"])
    if kind == "fields":
        document = read_file(path, "")
        for holder, key in rng.sample(list(slots(document)), 2):
            holder[key] = rng.choice(ODD_VALUES)
        text = json.dumps(document)
    elif kind == "attributes":
        found = rng.choice(list(re.finditer(r'(?<==")[^"]*', text)))
        text = f"{text[: found.start()]}{rng.choice(ODD_VALUES)}{text[found.end() :]}"
    else:
        start = rng.randrange(len(text))
        text = (
            text[:start] + rng.choice(["", "<", "9", "\0", '"']) + text[start + rng.randrange(9) :]
        )
    path.write_bytes(text.encode(errors="surrogatepass"))
    options = rng.choice(
        [{}, {"walls": ["shapes:*", "empty:G*"], "walkable": ["property:*=3"], "coverage": "half"}]
    )
    try:
        grid = load_tiled(path, **options)
    except MapError as error:
        assert str(error).startswith(str(path))
    else:
        assert (grid.costs > 0).all()
        assert np.isfinite([at for item in grid.objects for at in item.points]).all()


@pytest.mark.parametrize("number", range(len(SAMPLES)))
def test_the_maps_to_be_damaged_start_sound(load, number):
    grid = load(SAMPLES[number])
    assert (len(grid.objects), len(grid.links), len(grid.report.costs)) == (6, 1, 3)


def test_a_collision_shape_whose_template_leads_back_to_its_tile(load, write):
    outside = tag("tileset", firstgid=1, source="set.tsx")
    write(tileset(tile(1, shapes(tag("object", template="loop.tx")))), "set.tsx")
    write(tag("template", outside, box(0, 0, 8, 8, gid=1)), "loop.tx")
    assert drawn(load(tmx(outside, layer("Art", ".1..")))) == ".#.."
