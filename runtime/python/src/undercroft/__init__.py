"""Generates levels from a pack that `undercroft pack` wrote.

with undercroft.Project("game.ucpack") as project:
    level = project.generate("cavern", 42, size=(80, 50))
"""

from ._level import Art, Cell, Exit, Figure, Layer, Level, Object, Room, Sheet, Tile, World
from ._library import UndercroftError
from ._project import Options, Project

__all__ = [
    "Art",
    "Cell",
    "Exit",
    "Figure",
    "Layer",
    "Level",
    "Object",
    "Options",
    "Project",
    "Room",
    "Sheet",
    "Tile",
    "UndercroftError",
    "World",
]
