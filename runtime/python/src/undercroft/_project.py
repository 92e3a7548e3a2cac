"""An open pack."""

import ctypes
import json
import operator
import os
import weakref
from collections.abc import Mapping
from pathlib import Path
from typing import Self, SupportsIndex, TypedDict, Unpack

from ._level import Level, World
from ._library import UndercroftError, c_string, checked, library, take


class Options(TypedDict, total=False):
    """The keywords of `Project.generate`, which mean what the command line's flags do."""

    set: Mapping[str, object]
    size: tuple[int, int]
    place: str
    art: bool
    tile_size: int


class Project:
    """A pack, from its bytes or its path. Several threads may use one at once, and run in parallel."""

    def __init__(self, pack: bytes | bytearray | memoryview | str | os.PathLike[str]) -> None:
        content = bytes(pack) if isinstance(pack, bytes | bytearray | memoryview) else _read(pack)
        self._handle = checked(library.uc_open(content, len(content)))
        self._close = weakref.finalize(self, library.uc_close, self._handle)

    @property
    def presets(self) -> list[str]:
        """The names of the pack's presets."""
        names: list[str] = json.loads(take(library.uc_presets(self._handle)))
        return names

    def generate(self, preset: str, seed: SupportsIndex, **options: Unpack[Options]) -> Level:
        """The level of a preset and a seed. A world's preset needs a `place`."""
        text = self.generate_json(preset, seed, **options)
        data = json.loads(text)
        if data["kind"] == "world":
            raise UndercroftError(f"{preset} is a world: name a place, or use generate_world")
        return Level(data, text)

    def generate_world(self, preset: str, seed: SupportsIndex, **options: Unpack[Options]) -> World:
        """Every place of a world, and the ways between them."""
        text = self.generate_json(preset, seed, **options)
        data = json.loads(text)
        if data["kind"] != "world":
            raise UndercroftError(f"{preset} gave one map, not a world: use generate")
        return World(data, text)

    def generate_json(self, preset: str, seed: SupportsIndex, **options: Unpack[Options]) -> str:
        """The map file or the world file, as `undercroft generate --json` prints it."""
        return take(library.uc_generate(self._handle, c_string(preset), _u64(seed), _json(options))).decode()

    def sheet(self, image: str) -> bytes:
        """The PNG of a sheet, by the `image` that a level's art gives it."""
        length = ctypes.c_size_t()
        result = library.uc_sheet(self._handle, c_string(image), ctypes.byref(length))
        return take(result, length.value)

    def close(self) -> None:
        """Frees the pack. Levels that it made stay valid."""
        self._close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()


def _read(path: str | os.PathLike[str]) -> bytes:
    try:
        return Path(path).read_bytes()
    except (OSError, TypeError, ValueError) as error:
        raise UndercroftError(f"cannot read the pack: {error}") from error


def _u64(seed: SupportsIndex) -> int:
    if isinstance(seed, SupportsIndex) and 0 <= (number := operator.index(seed)) < 2**64:
        return number
    raise UndercroftError(f"a seed is a whole number from 0 to 2**64 - 1, not {seed!r}")


def _json(options: Options) -> bytes:
    def plain(value: object) -> object:
        if isinstance(value, Mapping):
            return dict(value)
        if hasattr(value, "tolist"):  # NumPy's numbers and arrays
            return value.tolist()
        raise TypeError(f"{value!r} has no form in JSON")

    try:
        return json.dumps(options, allow_nan=False, default=plain).encode()
    except (TypeError, ValueError) as error:
        raise UndercroftError(f"bad options: {error}") from error
