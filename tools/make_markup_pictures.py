"""Writes the small map of "Mark up your map", its tileset, and the guide's pictures.

Run it from the repository's root. Tiled's ``tmxrasterizer`` must be on the PATH.
"""

import os
import subprocess
import tempfile
from pathlib import Path

from PIL import Image, ImageDraw, ImageFont

from navmesh_grid.cli import main

MAP, IMAGES = Path("docs/maps/meadow.tmx"), Path("docs/images")
TILE = 32
COLORS = {".": "#8fc46a", "r": "#dcc795", "m": "#8a6a48", "~": "#5ea2dd", "#": "#8d8f99"}

GROUND = """
    ..............~~....
    ..............~~....
    ..............~~....
    ..............~~....
    ...r..........~~....
    ...r...mmm....~~....
    ...r..mmmmm...~~....
    ...r..mmmmm...~~....
    ...r...mmm....~~....
    ...rrrrrrrrrrrrrrr..
    ..............~~....
    ..............~~....
"""
WALLS = """
    ......
    .#####
    .#...#
    .#...#
    .##.##
"""
TEMPLATE = """\
<?xml version="1.0" encoding="UTF-8"?>
<map version="1.8" tiledversion="1.8.2" orientation="orthogonal" renderorder="right-down" \
width="20" height="12" tilewidth="32" tileheight="32" infinite="0" nextlayerid="5" nextobjectid="8">
 <tileset firstgid="1" name="meadow" tilewidth="32" tileheight="32" tilecount="5" columns="5">
  <image source="meadow.png" width="160" height="32"/>
  <tile id="0" type="grass"/>
  <tile id="1" type="road">
   <properties><property name="cost" type="float" value="0.5"/></properties>
  </tile>
  <tile id="2" type="mud">
   <properties><property name="cost" type="float" value="3"/></properties>
  </tile>
  <tile id="3" type="water">
   <properties><property name="solid" type="bool" value="true"/></properties>
  </tile>
 </tileset>
 <layer id="1" name="Ground" width="20" height="12">
  <data encoding="csv">
{ground}
  </data>
 </layer>
 <layer id="2" name="Walls" width="20" height="12">
  <data encoding="csv">
{walls}
  </data>
 </layer>
 <objectgroup id="3" name="Scenery" color="#d01818">
  <object id="1" type="obstacle" x="268" y="28" width="120" height="68" rotation="15">
   <ellipse/>
  </object>
  <object id="2" type="wall" x="544" y="0"><polyline points="0,0 0,128 96,128"/></object>
 </objectgroup>
 <objectgroup id="4" name="Places" color="#7a2ec4">
  <object id="3" name="home" type="spawn" x="112" y="80"><point/></object>
  <object id="4" name="chest" x="592" y="48"><point/></object>
  <object id="5" name="hatch" x="592" y="272">
   <properties>
    <property name="link" type="object" value="6"/>
    <property name="link_cost" type="float" value="2"/>
   </properties>
   <point/>
  </object>
  <object id="6" x="624" y="112"><point/></object>
  <object id="7" name="round" type="patrol" x="48" y="208">
   <polyline points="0,0 0,144 320,144"/>
  </object>
 </objectgroup>
</map>
"""


def csv(drawing: str, empty: str = "") -> str:
    rows = [row.ljust(20, ".") for row in (drawing.split() + [""] * 12)[:12]]
    ids = {symbol: "0" if symbol == empty else str(n) for n, symbol in enumerate(COLORS, 1)}
    return ",\n".join(",".join(ids[symbol] for symbol in row) for row in rows)


def write_map() -> None:
    sheet = Image.new("RGB", (TILE * len(COLORS), TILE))
    pen = ImageDraw.Draw(sheet, "RGBA")
    for number, (symbol, color) in enumerate(COLORS.items()):
        left = number * TILE
        pen.rectangle((left, 0, left + TILE - 1, TILE - 1), color)
        if symbol == "#":
            for x, y in ((0, 0), (16, 0), (8, 16)):
                pen.rectangle((left + x, y, left + x + 15, y + 15), outline="#00000050")
        else:
            for x, y in ((5, 7), (19, 14), (9, 25)):
                pen.line((left + x, y, left + x + 5, y), "#00000020", 2)
    sheet.save(MAP.with_suffix(".png"))
    MAP.write_text(TEMPLATE.format(ground=csv(GROUND), walls=csv(WALLS, ".")), newline="\n")


def draw_markup(scratch: Path) -> None:
    """Draw the map as Tiled shows it, with a note on each piece of markup."""
    shown = scratch / "tiled.png"
    environment = {**os.environ, "QT_QPA_PLATFORM": "offscreen"}
    subprocess.run(["tmxrasterizer", MAP, shown], check=True, env=environment)
    picture = Image.open(shown).convert("RGB")
    pen, font = ImageDraw.Draw(picture), ImageFont.load_default(13)
    notes = {
        'layer "Walls"': (112, 20),
        'class "obstacle"': (318, 78),
        "cost = 3": (272, 222),
        "cost = 0.5": (240, 304),
        "solid = true": (480, 208),
        'polyline, class "wall"': (566, 146),
        "link = object 6": (586, 288),
    }
    for text, at in notes.items():
        left, top, right, bottom = pen.textbbox(at, text, font, "mm")
        pen.rounded_rectangle((left - 5, top - 4, right + 5, bottom + 4), 4, "white", "#333333")
        pen.text(at, text, "black", font, "mm")
    picture.save(IMAGES / "markup-tiled.png")


def render(output: Path, *flags: str) -> None:
    if main(["render", str(MAP), "-o", str(output), *flags]):
        raise SystemExit(f"could not draw {output}")


def draw_coverage(scratch: Path) -> None:
    """Draw the ellipse under each way of turning a shape into cells."""
    choices = ["--coverage any", "--coverage center", "--coverage half", "--subdivide 4"]
    sheet = Image.new("RGB", (204 * len(choices) - 12, 184), "white")
    pen, font = ImageDraw.Draw(sheet), ImageFont.load_default(14)
    for number, flags in enumerate(choices):
        render(scratch / "one.png", "--over", str(scratch / "tiled.png"), *flags.split())
        sheet.paste(Image.open(scratch / "one.png").crop((224, 0, 416, 160)), (204 * number, 0))
        pen.text((204 * number + 96, 173), flags, "black", font, "mm")
    sheet.save(IMAGES / "markup-coverage.png")


if __name__ == "__main__":
    write_map()
    render(IMAGES / "markup-render.png", "--zoom", "1", "--path", "home", "chest")
    with tempfile.TemporaryDirectory() as folder:
        draw_markup(Path(folder))
        draw_coverage(Path(folder))
