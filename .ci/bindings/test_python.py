"""Tests the installed Python package, in the folder that .ci/runtime prepares."""

import json
import unittest
from pathlib import Path

import numpy as np
import tcod.map
import tcod.path
from undercroft import Project, UndercroftError


def table(name: str) -> list[list[str]]:
    return [line.split("\t") for line in Path(name).read_text().splitlines()]


class Tests(unittest.TestCase):
    def setUp(self) -> None:
        self.project = self.enterContext(Project("starter.ucpack"))

    def test_maps_are_the_command_lines(self) -> None:
        for file, pack, preset, seed, options in table("maps.tsv"):
            with self.subTest(file), Project(Path(pack).read_bytes()) as project:
                text = project.generate_json(preset, int(seed), **json.loads(options))
                self.assertTrue(text.encode() == Path(file).read_bytes())

    def test_errors_name_their_cause(self) -> None:
        for cause, pack, preset, seed, options in table("errors.tsv"):
            with self.subTest(cause), self.assertRaisesRegex(UndercroftError, cause):
                Project(pack).generate(preset, int(seed), **json.loads(options))

    def test_bad_arguments_are_refused(self) -> None:
        for cause, call in [
            *(("seed", lambda seed=seed: self.project.generate("grove", seed)) for seed in (-1, 2**64, 1.5)),
            ("NUL", lambda: self.project.generate("grove\0more", 0)),
            ("NUL", lambda: self.project.sheet("a\0b")),
            ("UTF-8", lambda: self.project.generate("\ud800", 0)),
            ("place", lambda: self.project.generate("expedition", 0, place="grove\0more")),
            ("options", lambda: self.project.generate("grove", 0, set={"depth": float("nan")})),
            ("generate_world", lambda: self.project.generate("expedition", 0)),
            ("not a world", lambda: self.project.generate_world("grove", 0)),
            ("missing.ucpack", lambda: Project("missing.ucpack")),
            ("pack", lambda: Project(None)),
        ]:
            with self.subTest(cause), self.assertRaisesRegex(UndercroftError, cause):
                call()

    def test_a_closed_project_says_so(self) -> None:
        self.project.close()
        with self.assertRaisesRegex(UndercroftError, "closed"):
            self.project.generate("grove", 0)

    def test_every_preset_is_listed_and_read(self) -> None:
        starters = {preset for _, pack, preset, *_ in table("maps.tsv") if pack == "starter.ucpack"}
        self.assertEqual(set(self.project.presets), starters)
        for preset in starters - {"expedition", "planeswalk"}:
            level = self.project.generate(preset, 7)
            self.assertTrue(level.walkable[level.start[::-1]], preset)

    def test_a_level_has_its_things(self) -> None:
        level = self.project.generate("gaol", 0)
        self.assertEqual(level.json, Path("gaol-0.json").read_text())
        strongbox = next(thing for thing in level.objects if thing.name == "strongbox")
        self.assertEqual(strongbox.fields["gold"], 40)
        self.assertIsNone(level.art)
        self.assertTrue(self.project.generate("stronghold", 0).rooms)

    def test_a_world_has_its_places(self) -> None:
        world = self.project.generate_world("expedition", 1)
        self.assertEqual(json.loads(world.places["cavern"].json), json.loads(Path("place.json").read_text()))

    def test_sheets_are_pngs(self) -> None:
        for project, preset in (self.project, "grove"), (Project("own.ucpack"), "hall"):
            for sheet in project.generate(preset, 1, art=True).art["sheets"]:
                png = project.sheet(sheet["image"])
                self.assertEqual((png[1:4], png[-8:-4]), (b"PNG", b"IEND"))

    def test_numpy_takes_the_grids(self) -> None:
        level = self.project.generate("cavern", np.uint64(1), size=np.array([80, 50]))
        self.assertEqual(level.json, Path("size.json").read_text())
        glyphs = np.array([tile.glyph for tile in level.legend])[np.asarray(level.tiles)]
        self.assertEqual(["".join(row) for row in glyphs], level.rows)
        for grid in np.asarray(level.walkable), np.asarray(level.transparent):
            self.assertEqual((grid.shape, grid.dtype), ((50, 80), np.bool_))

    def test_machines_block(self) -> None:
        level = self.project.generate("garrison", 0)
        expected = np.array([tile.walkable for tile in level.legend])[np.asarray(level.tiles)]
        xs, ys = np.array([cell for thing in level.objects if thing.blocks for cell in thing.cells]).T
        self.assertTrue(expected[ys, xs].any())
        expected[ys, xs] = False
        np.testing.assert_array_equal(level.walkable, expected)

    def test_tcod_takes_the_grids(self) -> None:
        level = self.project.generate("cavern", 1)
        start, goal = level.start[::-1], level.exits[0].at[::-1]
        seen = tcod.map.compute_fov(level.transparent, start)
        self.assertTrue(seen[start] and not seen.all())
        finder = tcod.path.Pathfinder(tcod.path.SimpleGraph(cost=level.walkable, cardinal=1, diagonal=0))
        finder.add_root(start)
        path = [tuple(step) for step in finder.path_to(goal).tolist()]
        self.assertEqual((path[0], path[-1]), (start, goal))
        self.assertTrue(all(level.walkable[step] for step in path))


if __name__ == "__main__":
    unittest.main()
