// Walk to the exit with the arrow keys, and the next seed's map is made. `?preset=NAME` chooses the preset.

import { Project, walkable } from "undercroft";
import { paint } from "./art.js";

const ZOOM = 2;
/** @type {Record<string, [number, number] | undefined>} */
const STEPS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

const status = /** @type {HTMLElement} */ (document.querySelector("p"));
const canvas = /** @type {HTMLCanvasElement} */ (document.querySelector("canvas"));
const context = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
addEventListener("error", ({ message }) => status.replaceChildren(message));
addEventListener("unhandledrejection", ({ reason }) => status.replaceChildren(String(reason)));

const project = await Project.open(await (await fetch("game.ucpack")).arrayBuffer());
const preset = new URLSearchParams(location.search).get("preset") ?? project.presets[0];
let level = await enter(1);
let isLeaving = false;
draw();
addEventListener("resize", draw);
addEventListener("keydown", walk);

/** @param {number} seed */
async function enter(seed) {
  const map = project.generate(preset, seed, { art: true });
  const pictures = await paint(project, map);
  status.textContent = `${preset}, seed ${seed}. Walk to the exit with the arrow keys.`;
  return { seed, map, pictures, open: walkable(map), hero: map.start };
}

/** @param {KeyboardEvent} event */
async function walk(event) {
  const step = STEPS[event.key];
  if (!step || isLeaving) return;
  event.preventDefault();
  const [x, y] = [level.hero[0] + step[0], level.hero[1] + step[1]];
  if (!level.open[y]?.[x]) return;
  level.hero = [x, y];
  if (level.map.exits.some(({ at }) => at[0] === x && at[1] === y)) {
    isLeaving = true;
    level = await enter(level.seed + 1);
    isLeaving = false;
  }
  draw();
}

function draw() {
  const side = level.map.art.tile_size;
  const [x, y] = level.hero.map((cell) => (cell + 0.5) * side);
  // Setting its size also clears the canvas.
  canvas.width = innerWidth;
  canvas.height = innerHeight;
  context.imageSmoothingEnabled = false;
  context.translate(Math.floor(canvas.width / 2), Math.floor(canvas.height / 2));
  context.scale(ZOOM, ZOOM);
  context.translate(-x, -y);

  context.drawImage(level.pictures.below, 0, 0);
  context.fillStyle = "gold";
  context.arc(x, y, side * 0.4, 0, 2 * Math.PI);
  context.fill();
  context.stroke();
  context.drawImage(level.pictures.overhead, 0, 0);
}
