"""Map files and world files, as docs/formats.md describes them."""

import json
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, TypedDict

Cell = tuple[int, int]
"""(x, y), from the top left."""


@dataclass(frozen=True)
class Tile:
    glyph: str
    name: str
    walkable: bool
    opaque: bool
    opening: str | None
    fields: dict[str, Any]


@dataclass(frozen=True)
class Exit:
    at: Cell
    held: bool
    """Whether it is not there until a trigger spawns it."""


@dataclass(frozen=True)
class Object:
    id: int
    kind: str
    name: str
    cells: list[Cell]
    blocks: bool
    held: bool
    fields: dict[str, Any]
    data: dict[str, Any] = field(repr=False)
    """Its entry in the map file, with what only its kind has, such as a creature's `count`."""


@dataclass(frozen=True)
class Room:
    name: str
    prefab: str
    bounds: tuple[int, int, int, int]
    """(x, y, width, height), with the walls."""
    visits: int


class Sheet(TypedDict):
    image: str
    columns: int
    margin: int
    spacing: int


class Layer(TypedDict):
    name: str
    sheet: int
    opacity: float
    overhead: bool
    tiles: list[int]


class Figure(TypedDict):
    kind: str
    object: int | None
    bounds: list[int]
    sheet: int
    number: int


class Art(TypedDict):
    tile_size: int
    sheets: list[Sheet]
    layers: list[Layer]
    figures: list[Figure]


class Level:
    """A map. `data` is its whole map file.

    Cells are (x, y), but the grids are indexed [y, x]. They are buffers, which NumPy and tcod take
    without a copy, and a game may write to them.
    """

    def __init__(self, data: dict[str, Any], text: str | None = None) -> None:
        self.data = data
        self._text = text
        self.preset: str = data["preset"]
        self.seed = int(data["seed"])
        self.width: int = data["width"]
        self.height: int = data["height"]
        self.rows: list[str] = data["rows"]
        self.legend = [_tile(glyph, entry) for glyph, entry in data["legend"].items()]
        self.start = _cell(data["start"])
        self.exits = [Exit(_cell(entry["at"]), entry.get("held", False)) for entry in data["exits"]]
        self.objects = [_object(entry) for entry in data["objects"]]
        self.rooms = [_room(entry) for entry in data.get("rooms", [])]
        self.fields: dict[str, Any] = data.get("fields", {})
        self.art: Art | None = data.get("art")

    @property
    def json(self) -> str:
        """The map file's text."""
        return self._text or json.dumps(self.data)

    @cached_property
    def tiles(self) -> "memoryview[int]":
        """Each cell's tile, as an index into `legend`."""
        indices = {ord(tile.glyph): index for index, tile in enumerate(self.legend)}
        cells = bytearray("".join(self.rows).translate(indices), "latin-1")
        return memoryview(cells).cast("B", (self.height, self.width))

    @cached_property
    def walkable(self) -> "memoryview[bool]":
        """Whether each cell's tile is walkable, and no object blocks it. A held object does not yet."""
        grid = self._grid([tile.walkable for tile in self.legend])
        for thing in self.objects:
            if thing.blocks and not thing.held:
                for x, y in thing.cells:
                    grid[y, x] = False
        return grid

    @cached_property
    def transparent(self) -> "memoryview[bool]":
        """Whether each cell's tile lets sight through."""
        return self._grid([not tile.opaque for tile in self.legend])

    def _grid(self, by_tile: list[bool]) -> "memoryview[bool]":
        cells = bytearray(self.tiles).translate(bytes(by_tile).ljust(256, b"\0"))
        return memoryview(cells).cast("?", (self.height, self.width))

    def __repr__(self) -> str:
        return f"<Level {self.preset}, seed {self.seed}, {self.width}x{self.height}>"


class World:
    """Places and the ways between them. `data` is its whole world file, and `json` that file's text."""

    def __init__(self, data: dict[str, Any], text: str) -> None:
        self.data = data
        self.json = text
        self.preset: str = data["preset"]
        self.seed = int(data["seed"])
        self.places: dict[str, Level] = {place["name"]: Level(place["map"]) for place in data["places"]}
        """By name, in the order that links count them. The party starts in the first."""
        self.links: list[dict[str, Any]] = data["links"]
        self.goals: list[dict[str, Any]] = data["goals"]

    def __repr__(self) -> str:
        return f"<World {self.preset}, seed {self.seed}, {len(self.places)} places>"


def _cell(pair: list[int]) -> Cell:
    x, y = pair
    return x, y


def _tile(glyph: str, entry: dict[str, Any]) -> Tile:
    return Tile(
        glyph=glyph,
        name=entry["name"],
        walkable=entry["walkable"],
        opaque=entry["opaque"],
        opening=entry.get("opening"),
        fields=entry.get("fields", {}),
    )


def _object(entry: dict[str, Any]) -> Object:
    return Object(
        id=entry["id"],
        kind=entry["kind"],
        name=entry["name"],
        cells=[_cell(pair) for pair in entry["cells"]],
        blocks=entry["blocks"],
        held=entry.get("held", False),
        fields=entry.get("fields", {}),
        data=entry,
    )


def _room(entry: dict[str, Any]) -> Room:
    return Room(entry["name"], entry["prefab"], tuple(entry["bounds"]), entry["visits"])
