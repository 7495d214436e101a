"""grid.objects, and the links that objects make."""

import pytest
import shapely

from navmesh_grid import MapError, NavigationError, Navigator
from tests.tiled.maps import Ref, box, drawn, group, layer, line, objects, point, props, tag, tmx

TOWN = tmx(
    group(
        "People",
        objects(
            "Guards",
            point(8, 8, props(hp=3), name="Ann", type="guard", id=1),
            point(24, 8, name="twin", type="guard"),
        ),
        objects("Folk", box(32, 0, 16, 16, name="twin"), visible=0),
    ),
    objects(
        "Routes",
        line([(0, 0), (16, 0), (16, 16)], x=8, y=8, name="round"),
        box(48, 0, 16, 16, name="wall"),
    ),
    size=(4, 2),
)


def test_an_object_is_in_world_points(load):
    found = load(TOWN, scaling=2, offset=(100, 10)).objects
    ann, route = found["ann"], found["round"]
    assert (ann.id, ann.class_, ann.layer, ann.groups) == (1, "guard", "Guards", ("People",))
    assert (ann.shape, ann.properties, ann.position, ann.cell) == (
        "point",
        {"hp": 3},
        (116, 58),
        (0, 0),
    )
    assert (route.points, route.position) == (((116, 58), (148, 58), (148, 26)), (116, 58))
    assert found[2].position == (180, 58)
    assert [(each.visible, each.is_wall) for each in found[2:]] == [
        (False, False),
        (True, False),
        (True, True),
    ]


def test_objects_are_found_by_name_class_and_layer(load):
    found = load(TOWN).objects
    assert found.find("TW*") == list(found[1:3])
    assert found.find(class_="guard") == list(found[:2])
    assert found.find(layer="people") == list(found[:3])
    assert found.find("twin", layer="Folk") == [found[2]]
    assert (found.get("Ann"), found.get("Bob"), "ann" in found, "Bob" in found) == (
        found[0],
        None,
        True,
        False,
    )


def test_a_name_must_belong_to_exactly_one_object(load):
    found = load(TOWN).objects
    with pytest.raises(KeyError, match=r'^no object is named "Anne"\. The nearest are "Ann"'):
        found["Anne"]
    with pytest.raises(NavigationError, match='2 objects are named "twin"'):
        found["twin"]


def test_the_position_of_a_bent_room_is_inside_it(load):
    room = line([(0, 0), (64, 0), (64, 4), (4, 4), (4, 64), (0, 64)], kind="polygon")
    item = load(tmx(objects("Rooms", room)), walls=[]).objects[0]
    assert shapely.Polygon(item.points).contains(shapely.Point(item.position))


def stairs(near, far=None):
    ends = box(0, 0, 16, 16, props(link=Ref(2), **near), id=1), box(48, 0, 16, 16, props(far), id=2)
    return tmx(layer("Walls", ".1.."), objects("Stairs", *ends))


@pytest.mark.parametrize(
    ("near", "far", "there", "back", "links"),
    [
        ({}, {}, 1, 1, 1),
        ({"cost": 5}, {}, 5, 5, 1),
        ({"Link Cost": "5", "one_way": True}, {}, 5, None, 1),
        ({"oneWay": "false"}, {}, 1, 1, 1),
        ({}, {"link": Ref(1)}, 1, 1, 1),
        ({"one_way": True}, {"link": Ref(1), "nav_cost": 4}, 4, 4, 1),
        ({"cost": 2}, {"link": Ref(1), "cost": 7}, 2, 7, 2),
    ],
)
def test_links(load, near, far, there, back, links):
    grid = load(stairs(near, far))
    nav = Navigator(grid)
    paths = nav.find_path((0, 0), (3, 0)), nav.find_path((3, 0), (0, 0))
    assert [path and path.cost for path in paths] == [there, back]
    assert (drawn(grid), len(grid.links), len(grid.report.links)) == (".#..", links, links)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (stairs({}, {"link": Ref(7)}), "object 2: link points to object 7"),
        (stairs({"cost": "inf"}), 'object 1: cost is "inf"'),
        (stairs({"one_way": "up"}), 'object 1: one_way is "up"'),
        (stairs({}).replace('x="48"', 'x="480"'), "object 2: this end of a link is off the map"),
    ],
)
def test_a_broken_link_is_named(load, text, cause):
    with pytest.raises(MapError, match=f'layer "Stairs", {cause}'):
        load(text)


def test_links_that_lead_nowhere_are_reported(load):
    held = (
        point(1, 1, props(link=Ref(0))),
        point(1, 1, props(link="cave.tmx")),
        tag("object", props(link=Ref(3)), id=3, x=1, y=1),
    )
    grid = load(tmx(objects("Doors", *held)), walls=[])
    assert (grid.links, len(grid.report.unused)) == ((), 2)
