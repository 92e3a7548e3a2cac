// Has the engine that the address names draw an export, and posts the picture or the first failure.
// Beside the export lie our own .png and .json of the same map.

/**
 * @typedef {object} Expected
 * @property {number} width In pixels.
 * @property {number} height
 * @property {(isSolid: (x: number, y: number) => boolean) => void} checkWalls Fails unless just the blocked cells are solid.
 */

/**
 * @typedef {object} MapFile
 * @property {string[]} rows
 * @property {Record<string, {walkable: boolean}>} legend
 * @property {{blocks: boolean, cells: number[][]}[]} objects
 */

const query = new URLSearchParams(location.search);
let hasAnswered = false;

/**
 * @param {string} path
 * @param {BodyInit} body
 */
function answer(path, body) {
  if (!hasAnswered) fetch(path, { method: "POST", body });
  hasAnswered = true;
}

/** @param {unknown[]} reasons */
function fail(...reasons) {
  answer("/failure", reasons.join(" "));
}

console.error = fail;
addEventListener("error", (event) => fail(event.message));
addEventListener("unhandledrejection", (event) => fail(event.reason));

const path = query.get("export") ?? "";
const { width, height } = await createImageBitmap(await (await fetch(path.replace(/\w+$/, "png"))).blob());
/** @type {MapFile} */
const ours = await (await fetch(path.replace(/\w+$/, "json"))).json();

/** @type {Expected["checkWalls"]} */
function checkWalls(isSolid) {
  const machines = new Set(ours.objects.flatMap(({ blocks, cells }) => (blocks ? cells.map(String) : [])));
  ours.rows.forEach((row, y) => {
    [...row].forEach((glyph, x) => {
      const isBlocked = !ours.legend[glyph].walkable || machines.has(`${x},${y}`);
      if (isSolid(x, y) !== isBlocked) fail(`cell ${x},${y} should be`, isBlocked ? "solid" : "open");
    });
  });
}

const { draw } = await import(`./${query.get("engine")}.js`);
const drawn = await fetch(await draw(path, { width, height, checkWalls }));
answer("/picture", await drawn.blob());

export {};
