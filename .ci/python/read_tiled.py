"""Loads Tiled exports in pytiled-parser and PyTMX, and holds them against our own map files.

Usage: read_tiled.py EXPORT...
Beside each .tmx, .tmj or .world lies the .json of the same map or world.
"""

import json
import sys
from collections import defaultdict
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import pytiled_parser
import pytmx
from pytiled_parser.tiled_object import Tile as TileObject

SIDE = 16
SQUARE = [(0, 0, SIDE, SIDE)]
Json = dict[str, Any]


@dataclass
class Tile:
    properties: Json
    shapes: list[tuple[float, float, float, float]]


@dataclass
class Thing:
    kind: str
    name: str
    # The left, top, right and bottom of its picture, in pixels.
    box: tuple[float, float, float, float]
    properties: Json

    def covers(self, x: int, y: int) -> bool:
        left, top, right, bottom = self.box
        return left <= x * SIDE < right and top <= y * SIDE < bottom


@dataclass
class Reading:
    """What a library made of a map."""

    size: tuple[int, int]
    layers: list[str]
    # The tiles of the layers `Terrain` and `Collision`, row by row.
    terrain: list[list[Tile]]
    collision: list[list[Tile]]
    things: dict[int, Thing]


def with_pytiled_parser(path: Path) -> Reading:
    tiled = pytiled_parser.parse_map(path)
    layers = {layer.name: layer for layer in tiled.layers}
    tiles = {}
    for first, tileset in tiled.tilesets.items():
        assert tileset.image and (path.parent / tileset.image).is_file(), tileset.image
        for number, tile in (tileset.tiles or {}).items():
            group = tile.objects
            shapes = group.tiled_objects if isinstance(group, pytiled_parser.ObjectLayer) else []
            boxes = [(*shape.coordinates, *shape.size) for shape in shapes]
            tiles[first + number] = Tile(tile.properties or {}, boxes)

    def cells(name: str) -> list[list[Tile]]:
        layer = layers[name]
        assert isinstance(layer, pytiled_parser.TileLayer) and layer.data
        return [[tiles[gid] for gid in row] for row in layer.data]

    things, layer = {}, layers["Things"]
    assert isinstance(layer, pytiled_parser.ObjectLayer)
    for thing in layer.tiled_objects:
        assert isinstance(thing, TileObject), thing
        (left, bottom), (width, height) = thing.coordinates, thing.size
        box = (left, bottom - height, left + width, bottom)
        things[thing.id] = Thing(thing.class_, thing.name, box, thing.properties)
    size = (int(tiled.map_size.width), int(tiled.map_size.height))
    return Reading(size, list(layers), cells("Terrain"), cells("Collision"), things)


def with_pytmx(path: Path) -> Reading:
    tiled = pytmx.TiledMap(str(path))
    tiles = {}
    for gid, tile in tiled.tile_properties.items():
        boxes = [(s.x, s.y, s.width, s.height) for s in tile.get("colliders", [])]
        tiles[gid] = Tile(tile, boxes)

    def cells(name: str) -> list[list[Tile]]:
        return [[tiles[gid] for gid in row] for row in tiled.get_layer_by_name(name).data]

    things = {}
    for thing in tiled.get_layer_by_name("Things"):
        box = (thing.x, thing.y, thing.x + thing.width, thing.y + thing.height)
        things[thing.id] = Thing(thing.type, thing.name, box, thing.properties)
    layers = [layer.name for layer in tiled.layers]
    return Reading((tiled.width, tiled.height), layers, cells("Terrain"), cells("Collision"), things)


def check_cells(read: Reading, ours: Json) -> None:
    blocked = {(x, y) for it in ours["objects"] if it["blocks"] for x, y in it["cells"]}
    for y, row in enumerate(ours["rows"]):
        for x, glyph in enumerate(row):
            terrain = ours["legend"][glyph]
            for tile, walkable in (
                (read.terrain[y][x], terrain["walkable"]),
                (read.collision[y][x], terrain["walkable"] and (x, y) not in blocked),
            ):
                assert tile.properties["walkable"] is walkable, (x, y, tile)
                assert tile.properties["opaque"] is terrain["opaque"], (x, y, tile)
                assert tile.shapes == ([] if walkable else SQUARE), (x, y, tile)


def find(read: Reading, ours: Json) -> Thing:
    """The thing that stands for an object of the map file."""
    for thing in read.things.values():
        is_alike = (thing.kind, thing.name) == (ours["kind"], ours["name"])
        if is_alike and all(thing.covers(*cell) for cell in ours["cells"]):
            return thing
    raise AssertionError(f"no thing stands for {ours}")


def check_things(read: Reading, ours: Json) -> None:
    # A prefab need not have a start.
    if ours["kind"] == "map":
        find(read, {"kind": "start", "name": "start", "cells": [ours["start"]]})
    by_id = {it["id"]: it for it in ours["objects"]}
    for it in ours["objects"]:
        properties = find(read, it).properties
        built_in = {name: it[name] for name in ("count", "uses_up", "direction") if name in it}
        for name, value in (built_in | it.get("fields", {})).items():
            found = properties[name]
            if it.get("field_types", {}).get(name) == "link":
                assert read.things[int(found)] is find(read, by_id[value]), (it, name, found)
            elif isinstance(value, list):
                assert json.loads(found) == value, (it, name, found)
            else:
                assert (type(found), found) == (type(value), value), (it, name, found)


def check_map(path: Path, ours: Json) -> Reading:
    # PyTMX reads no JSON.
    for reader in [with_pytiled_parser] + [with_pytmx] * (path.suffix == ".tmx"):
        try:
            read = reader(path)
            assert read.size == (ours["width"], ours["height"]), read.size
            assert {"Terrain", "Objects", "Art 1", "Things", "Collision"} <= set(read.layers)
            check_cells(read, ours)
            check_things(read, ours)
        except Exception as error:
            error.add_note(f"in {path.resolve()}, read {reader.__name__}")
            raise
    return read


def check_world(path: Path, ours: Json) -> None:
    maps = pytiled_parser.parse_world(path).maps
    read = []
    for entry, place in zip(maps, ours["places"], strict=True):
        read.append(check_map(entry.map_file, place["map"]))
        assert entry.size == tuple(SIDE * cells for cells in read[-1].size), entry
    files = {place["name"]: it.map_file.name for it, place in zip(maps, ours["places"], strict=True)}
    ends = defaultdict(set)
    for link in ours["links"]:
        for x, y in link["cells"]:
            ends[link["from"], x, y].add(maps[link["to"]].map_file.name)
    for (place, x, y), there in ends.items():
        things = read[place].things.values()
        ways = [it for it in things if it.covers(x, y) and "map" in it.properties]
        if len(there) == 1:
            assert {it.properties["map"] for it in ways} == there, (maps[place].map_file, ways)
        else:
            # The tower's door leads back to any place. It must not name one and lead to another.
            assert all(it.properties["map"] == files[it.name] for it in ways), (maps[place].map_file, ways)


if __name__ == "__main__":
    for export in map(Path, sys.argv[1:]):
        check = check_world if export.suffix == ".world" else check_map
        check(export, json.loads(export.with_suffix(".json").read_text()))
