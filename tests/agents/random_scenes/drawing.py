"""A picture of a scene that has been played."""

import shapely
from PIL import Image, ImageDraw

SCALE, MARGIN = 2, 8
STATE_COLOURS = {"idle": "silver", "moving": "dodgerblue", "arrived": "limegreen"}
STATE_COLOURS |= {"no_path": "magenta", "stuck": "red"}


def draw(scene, outcome, file):
    """Draw walls in grey, hazards in orange, doors in brown, targets in purple, faults as boxes."""
    floor = scene.floor
    _, _, right, top = floor.extent.bounds
    size = [round((side + 2 * MARGIN) * SCALE) for side in (right, top)]
    image = Image.new("RGB", size, "white")
    pen = ImageDraw.Draw(image)

    def pixels(points):
        return [((x + MARGIN) * SCALE, (top + MARGIN - y) * SCALE) for x, y in points]

    def box(point, half):
        return pixels([(point[0] - half, point[1] + half), (point[0] + half, point[1] - half)])

    for shape, colour in ((floor.hazards, "orange"), (floor.solid, "dimgray")):
        for triangle in shapely.get_parts(shapely.constrained_delaunay_triangles(shape)):
            pen.polygon(pixels(triangle.exterior.coords), colour, colour)
    for ring in shapely.get_rings(shapely.get_parts(floor.solid)):  # So that fences show.
        pen.line(pixels(ring.coords), "dimgray", 2)
    for door in shapely.get_parts(outcome.doors) if outcome.doors else ():
        pen.line(pixels(door.exterior.coords), "saddlebrown", 3)
    for target in scene.targets:
        pen.line(pixels(target.route), "purple")
        pen.ellipse(box(target.route[-1], max(target.radius, 2)), "purple")
    colours = [f"hsl({i * 137 % 360}, 80%, 40%)" for i in range(len(scene.roles))]
    for i, colour in enumerate(colours):
        pen.line(pixels(outcome.trails[:, i]), colour)
    for i, (role, colour) in enumerate(zip(scene.roles, colours, strict=True)):
        last = outcome.trails[-1, i]
        pen.ellipse(box(last, role.radius), STATE_COLOURS[outcome.states[i].name.lower()], colour)
        pen.text(pixels([last])[0], f"{i}{role.order[0]}", "black", anchor="mm")
    for i, (role, colour) in enumerate(zip(scene.roles, colours, strict=True)):
        if role.goal:
            pen.ellipse(box(role.goal, 1.5), colour)
            pen.text(pixels([role.goal])[0], f"  {i}", colour)
    for name, fault in outcome.faults.items():
        pen.rectangle(box(fault.place, scene.roles[fault.agent].radius), outline="red")
        pen.text(box(fault.place, scene.roles[fault.agent].radius)[1], name, "red")
    image.save(file)
