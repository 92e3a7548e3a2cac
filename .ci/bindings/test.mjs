// Tests the installed JavaScript package, in the folder that .ci/runtime prepares.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { Project, transparent, walkable } from "undercroft";

/** @param {string} path */
const text = (path) => readFileSync(path, "utf8");
/** @param {string} path */
const open = (path) => Project.open(readFileSync(path));
/** @param {string} cause */
const naming = (cause) => ({ name: "UndercroftError", message: new RegExp(cause) });

/** @param {string} path */
function table(path) {
  const lines = text(path).trim().split("\n");
  return lines.map((line) => line.split("\t"));
}

// The package keeps its instances to itself, so they are noted as they are made.
/** @type {{ memory: WebAssembly.Memory, uc_alloc(length: number): number }} */
let newest;
let trapsNext = false;
Object.assign(WebAssembly, {
  Instance: new Proxy(WebAssembly.Instance, {
    construct(Instance, [module]) {
      const exports = /** @type {typeof newest & { uc_generate: Function }} */ (new Instance(module).exports);
      newest = exports;
      /** @type {(project: number, preset: number, ...rest: unknown[]) => number} */
      const uc_generate = (project, preset, ...rest) => {
        const name = trapsNext ? exports.memory.buffer.byteLength : preset;
        trapsNext = false;
        return exports.uc_generate(project, name, ...rest);
      };
      return { exports: { ...exports, uc_generate } };
    },
  }),
});

test("maps are the command line's", async () => {
  for (const [file, pack, preset, seed, options] of table("maps.tsv")) {
    assert.ok((await open(pack)).generateJson(preset, BigInt(seed), JSON.parse(options)) === text(file), file);
  }
});

test("errors name their cause", async () => {
  for (const [cause, pack, preset, seed, options] of table("errors.tsv")) {
    await assert.rejects(async () => (await open(pack)).generate(preset, +seed, JSON.parse(options)), naming(cause));
  }
});

test("bad arguments are refused", async () => {
  const project = await open("starter.ucpack");
  for (const seed of [-1, -1n, 0.5, 2 ** 53, 2n ** 64n, Number.NaN]) {
    assert.throws(() => project.generate("grove", seed), naming("seed"));
  }
  assert.throws(() => project.generate("grove\0more", 0), naming("NUL"));
  assert.throws(() => project.generate("grove", 0, { set: { backdrop: Number.NaN } }), naming("NaN"));
  assert.throws(() => project.generate("expedition", 0), naming("generateWorld"));
  assert.throws(() => project.generateWorld("grove", 0), naming("not a world"));
  // @ts-expect-error
  await assert.rejects(Project.open(null), naming("pack"));
  await assert.rejects(Project.open(new Uint8Array(), new Uint8Array(4)), naming("WebAssembly"));
  project.close();
  assert.throws(() => project.presets, naming("closed"));
});

test("a project has presets, worlds, grids and sheets", async () => {
  const project = await open("starter.ucpack");
  assert.ok(project.presets.includes("grove"));
  assert.deepEqual(project.generateWorld("expedition", 7), JSON.parse(text("expedition-7.json")));
  const map = project.generate("garrison", 1, { art: true });
  const grid = walkable(map);
  assert.ok(grid[map.start[1]][map.start[0]] && !transparent(map)[0][0]);
  assert.ok(map.objects.every(({ blocks, cells }) => !blocks || cells.every(([x, y]) => !grid[y][x])));
  const { image } = map.art.sheets[0];
  assert.equal(`data:image/png;base64,${Buffer.from(project.sheet(image)).toString("base64")}`, image);
});

test("a trap costs only its own call", async () => {
  const project = await open("starter.ucpack");
  const first = newest;
  trapsNext = true;
  assert.throws(() => project.generate("grove", 7), naming("out of bounds"));
  assert.equal(project.generateJson("grove", 7), text("grove-7.json"));
  assert.notEqual(newest, first);
});

test("addresses above 2 GiB work", async () => {
  const project = await open("starter.ucpack");
  // Pages that the allocator does not know of, so that its next ones lie above them.
  newest.memory.grow(2 ** 15);
  while (newest.uc_alloc(16) > 0);
  const json = project.generateJson("garrison", 1, { art: true });
  assert.ok(json === text("art.json"));
  assert.equal(project.sheet(JSON.parse(json).art.sheets[0].image)[0], 0x89);
  assert.throws(() => project.generate("nowhere", 0), naming("nowhere"));
});

test("10,000 calls leak nothing", async () => {
  const project = await open("starter.ucpack");
  /** @param {number} calls */
  const memoryAfter = (calls) => {
    for (let seed = 0; seed < calls; seed++) {
      project.generateJson("cavern", seed, { size: [48, 30] });
      assert.throws(() => project.generateJson("nowhere", seed));
    }
    return newest.memory.buffer.byteLength;
  };
  const warm = memoryAfter(1000);
  assert.equal(memoryAfter(10000), warm);
});
